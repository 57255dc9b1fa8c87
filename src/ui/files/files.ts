import { FolderOpen } from 'lucide';
import type { Format } from '../../formats/write.ts';
import type { App } from '../shell/app.ts';
import { element } from '../shell/dom.ts';
import { acceptDropsAndPastes, offerSizeOfMatrices, openPattern } from './open-pattern.ts';
import { savePattern } from './save-pattern.ts';

const FORMAT_CHOICES: Record<string, Format> = {
  RLE: 'rle',
  Plaintext: 'cells',
  'Life 1.06': 'life106',
  Macrocell: 'mc',
  CSV: 'csv',
};

export function installFiles(app: App): void {
  const { commands, panel } = app;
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
      run: () => savePattern(app, format),
    },
  );
  const section = panel.section('Files and sharing');
  section.field(
    'Format',
    () => format,
    (value) => (format = value),
    { options: FORMAT_CHOICES },
  );
  section.buttons({ 'Open…': () => chooser.click(), Save: () => savePattern(app, format) });
  acceptDropsAndPastes(app);
  offerSizeOfMatrices(app);
}
