import type { App } from '../shell/app.ts';
import { element } from '../shell/dom.ts';
import { acceptDropsAndPastes, offerSizeOfMatrices, openPattern } from './open-pattern.ts';
import { savePattern } from './save-pattern.ts';

export function installFiles(app: App): void {
  const { commands } = app;
  const chooser = element('input', { type: 'file' });
  chooser.onchange = (): void => {
    if (chooser.files?.[0]) void openPattern(app, chooser.files[0]);
    // Otherwise choosing the same file again would do nothing.
    chooser.value = '';
  };
  commands.add(
    {
      label: 'Open a pattern',
      group: 'Files',
      keys: ['Ctrl+O'],
      keywords: 'import load',
      run: () => chooser.click(),
    },
    {
      label: 'Save the pattern',
      group: 'Files',
      keys: ['Ctrl+S'],
      keywords: 'export download',
      run: () => savePattern(app),
    },
  );
  acceptDropsAndPastes(app);
  offerSizeOfMatrices(app);
}
