import { Ellipsis } from 'lucide';
import type { App } from '../shell/app.ts';

export function installCommandList(app: App): void {
  app.commands.add('View', {
    commandList: {
      label: 'More commands',
      keys: ['?', '/', 'Ctrl+K'],
      isKeyOnly: true,
      keywords: 'help keys search',
      run: async () => (await import('./command-list.ts')).showCommandList(app),
      button: { section: 'more', icon: Ellipsis, caption: 'More', isOnPhone: true },
    },
  });
}
