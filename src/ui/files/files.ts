import { FolderOpen } from 'lucide';
import type { Simulation } from '../../simulation/simulation.ts';
import { hasCode } from '../../base/errors.ts';
import { formatSize, sameSize, type Size } from '../../base/geometry.ts';
import type { Format } from '../../formats/write.ts';
import type { App } from '../shell/app.ts';
import { download, element, isTyping } from '../shell/dom.ts';
import { tellOfNewSetup } from '../world/setup-notices.ts';

const FORMAT_CHOICES: Record<string, Format> = {
  RLE: 'rle',
  Plaintext: 'cells',
  'Life 1.06': 'life106',
  Macrocell: 'mc',
  CSV: 'csv',
};

/** A name for something saved from the world as it is now, with no extension. */
export function fileNameOf(simulation: Simulation): string {
  const name = simulation.origin.info.name
    ?.replace(/\.\w+$/, '')
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .slice(0, 60);
  return `${name || 'torus-life'}-${simulation.generation}`;
}

/** Makes a pattern the world. If its rule cannot be run, the cells alone are offered. */
export async function openPattern(app: App, source: Blob | string): Promise<void> {
  const { simulation, messages } = app;
  const before = simulation.setup;
  let matrix: Size | undefined;
  const stopListening = simulation.on('cells', (event) => event.cause === 'begin' && ({ matrix } = event));
  try {
    await simulation.load(source).finally(stopListening);
    tellOfNewSetup(app, before);
    if (matrix && !sameSize(matrix, simulation.setup.size)) {
      const size = formatSize(matrix);
      const run = (): Promise<unknown> => simulation.load(source, { size });
      const text = `The ${size} matrix is in the middle of a ${formatSize(simulation.setup.size)} world.`;
      messages.notice(text, { label: `Make the world ${size}`, run });
    }
  } catch (error) {
    const isAboutRule = hasCode(error, 'unsupported-rule') || hasCode(error, 'invalid-rule');
    messages.error(
      error,
      isAboutRule
        ? { label: 'Load the cells alone', run: () => simulation.loadCellsAlone(source) }
        : undefined,
    );
  }
}

export async function savePattern(simulation: Simulation, format: Format): Promise<void> {
  // Blobs, so that the browser can keep a huge file out of the page's memory.
  const pieces: Blob[] = [];
  const saving = simulation.exportTo(format, (piece) => pieces.push(new Blob([piece])));
  const name = saving.then(() => fileNameOf(simulation));
  const [{ FORMATS }] = await Promise.all([import('../../formats/write.ts'), name]);
  download(`${await name}.${FORMATS[format].extension}`, new Blob(pieces, { type: 'text/plain' }));
}

function acceptDropsAndPastes(app: App): void {
  const open = (data: DataTransfer | null): void => {
    const [file, ...others] = data?.files ?? [];
    const source = file ?? data?.getData('text/plain');
    if (others.length > 0) app.messages.notice(`A world holds one pattern, so only ${file.name} is opened.`);
    if (source) void openPattern(app, source);
  };
  const showTarget = (isShown: boolean): boolean => document.body.classList.toggle('dropping', isShown);
  addEventListener('dragover', (event) => {
    event.preventDefault();
    showTarget(true);
  });
  addEventListener('dragleave', ({ relatedTarget }) => relatedTarget || showTarget(false));
  addEventListener('drop', (event) => {
    event.preventDefault();
    showTarget(false);
    open(event.dataTransfer);
  });
  addEventListener('paste', (event) => {
    if (!event.defaultPrevented && !isTyping(event)) open(event.clipboardData);
  });
}

export function installFiles(app: App): void {
  const { simulation, commands, panel } = app;
  const chooser = element('input', { type: 'file' });
  chooser.onchange = (): void => {
    if (chooser.files?.[0]) void openPattern(app, chooser.files[0]);
    // Otherwise choosing the same file again would do nothing.
    chooser.value = '';
  };
  let format: Format = 'rle';
  commands.add(
    {
      label: 'Open a pattern',
      group: 'Files',
      keys: ['Ctrl+O'],
      run: () => chooser.click(),
      button: { section: 'more', icon: FolderOpen },
    },
    {
      label: 'Save the pattern',
      group: 'Files',
      keys: ['Ctrl+S'],
      run: () => savePattern(simulation, format),
    },
  );
  const section = panel.section('Files and sharing');
  section.field(
    'Format',
    () => format,
    (value) => (format = value),
    { options: FORMAT_CHOICES },
  );
  section.buttons({ 'Open…': () => chooser.click(), Save: () => savePattern(simulation, format) });
  acceptDropsAndPastes(app);
}
