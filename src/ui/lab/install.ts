import { FlaskConical } from 'lucide';
import type { App } from '../shell/app.ts';
import { loadOnce } from '../shell/lazy-parts.ts';
import type { Lab } from './lab.ts';
import { wasRunning } from './running-flag.ts';
import { LAB_TABS } from './tabs.ts';

/** The lab's button, and a command for each tool. The lab itself is loaded when one is first used. */
export function installLab(app: App): void {
  let lab: Lab | undefined;
  const load = loadOnce(async () => (lab = new (await import('./lab.ts')).Lab(app)));
  for (const tab of LAB_TABS)
    if (tab.keptAs && wasRunning(tab.keptAs)) app.messages.attempt(async () => (await load()).prepare(tab));
  app.commands.add('Lab', {
    lab: {
      label: 'Lab',
      run: async () => (await load()).open(),
      button: {
        section: 'study',
        icon: FlaskConical,
        detail: () => lab?.activity,
        isBusy: () => !!lab?.activity,
      },
    },
  });
  for (const tab of LAB_TABS) {
    const { name, command: label, startCommand, keywords } = tab;
    app.commands.add('Lab', {
      [name.toLowerCase()]: { label, keywords, run: async () => (await load()).open(tab) },
    });
    if (startCommand)
      app.commands.add('Lab', {
        [`start${name}`]: { label: startCommand, keywords, run: async () => (await load()).start(tab) },
      });
  }
}
