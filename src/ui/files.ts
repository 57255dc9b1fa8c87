import { FolderOpen } from 'lucide';
import type { Life } from '../app/life.ts';
import { hasCode } from '../core/errors.ts';
import { formatSize, sameSize, type Size } from '../core/geometry.ts';
import type { Format } from '../formats/write.ts';
import type { App } from './app.ts';
import { download, element, isTyping } from './dom.ts';
import { tellOfNewSetup } from './setup-notices.ts';

const FORMAT_CHOICES: Record<string, Format> = {
  RLE: 'rle',
  Plaintext: 'cells',
  'Life 1.06': 'life106',
  Macrocell: 'mc',
  CSV: 'csv',
};

/** A name for something saved from the world as it is now, with no extension. */
export function fileNameOf(life: Life): string {
  const name = life.origin.info.name
    ?.replace(/\.\w+$/, '')
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .slice(0, 60);
  return `${name || 'torus-life'}-${life.generation}`;
}

/** Makes a pattern the world. If its rule cannot be run, the cells alone are offered. */
export async function openPattern(app: App, source: Blob | string): Promise<void> {
  const { life, messages } = app;
  const before = life.setup;
  let matrix: Size | undefined;
  const stopListening = life.on('cells', (event) => event.cause === 'begin' && ({ matrix } = event));
  try {
    await life.load(source).finally(stopListening);
    tellOfNewSetup(app, before);
    if (matrix && !sameSize(matrix, life.setup.size)) {
      const size = formatSize(matrix);
      const run = (): Promise<unknown> => life.load(source, { size });
      const text = `The ${size} matrix is in the middle of a ${formatSize(life.setup.size)} world.`;
      messages.notice(text, { label: `Make the world ${size}`, run });
    }
  } catch (error) {
    const isAboutRule = hasCode(error, 'unsupported-rule') || hasCode(error, 'invalid-rule');
    messages.error(
      error,
      isAboutRule ? { label: 'Load the cells alone', run: () => life.loadCellsAlone(source) } : undefined,
    );
  }
}

export async function savePattern(life: Life, format: Format): Promise<void> {
  // Blobs, so that the browser can keep a huge file out of the page's memory.
  const pieces: Blob[] = [];
  const saving = life.exportTo(format, (piece) => pieces.push(new Blob([piece])));
  const name = saving.then(() => fileNameOf(life));
  const [{ FORMATS }] = await Promise.all([import('../formats/write.ts'), name]);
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
  const { life, commands, panel } = app;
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
    { label: 'Save the pattern', group: 'Files', keys: ['Ctrl+S'], run: () => savePattern(life, format) },
  );
  const section = panel.section('Files and sharing');
  section.field(
    'Format',
    () => format,
    (value) => (format = value),
    { options: FORMAT_CHOICES },
  );
  section.buttons({ 'Open…': () => chooser.click(), Save: () => savePattern(life, format) });
  acceptDropsAndPastes(app);
}
