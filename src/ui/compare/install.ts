import type { App } from '../shell/app.ts';
import { element } from '../shell/dom.ts';
import { loadOnce } from '../shell/lazy-parts.ts';

export function installCompare(app: App): void {
  const chooser = element('input', { type: 'file' });
  const chooseFile = (): void => chooser.click();
  const load = loadOnce(async () => new (await import('./compare-mode.ts')).CompareMode(app, chooseFile));
  chooser.onchange = (): void => {
    const file = chooser.files?.[0];
    // Otherwise choosing the same file again, with a program's next answer in it, would do nothing.
    chooser.value = '';
    if (file) app.messages.attempt(async () => (await load()).compareWith(file), 'comparison');
  };
  app.commands.add('Files', {
    compareWithFile: {
      label: 'Compare with a file',
      keywords: 'difference check program homework matrix matlab numpy csv',
      run: chooseFile,
    },
    pinGeneration: {
      label: 'Compare with this generation',
      keywords: 'pin difference changes',
      run: async () => (await load()).pin(),
    },
  });
}
