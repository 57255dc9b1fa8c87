import { FolderOpen } from 'lucide';
import type { App } from '../shell/app.ts';
import { element } from '../shell/dom.ts';
import { acceptDropsAndPastes, openFiles } from './open-pattern.ts';
import { savePattern } from './save-pattern.ts';

export function installFiles(app: App): void {
  const { commands } = app;
  const chooser = element('input', { type: 'file', multiple: true });
  chooser.onchange = (): void => {
    const files = [...(chooser.files ?? [])];
    app.messages.attempt(() => openFiles(app, files));
    // Otherwise choosing the same file again would do nothing.
    chooser.value = '';
  };
  commands.add('Files', {
    open: {
      label: 'Open a pattern',
      keys: ['Ctrl+O'],
      keywords: 'import load file rle matrix matlab octave numpy csv image rule table',
      run: () => chooser.click(),
      button: { section: 'more', icon: FolderOpen, caption: 'Open' },
    },
    save: {
      label: 'Save the pattern',
      keys: ['Ctrl+S'],
      keywords: 'export download',
      run: () => savePattern(app),
    },
    collections: {
      label: 'Collections of patterns',
      keywords: 'add open remove folder zip gallery Golly LifeWiki',
      run: async () => (await import('../collections/collections-dialog.ts')).showCollections(app),
    },
    ruleFiles: {
      label: 'Rule files',
      keywords: 'tables forget',
      run: async () => (await import('../rule-files/rule-files-dialog.ts')).showRuleFiles(app),
    },
  });
  acceptDropsAndPastes(app);
}
