import { GraduationCap } from 'lucide';
import type { App } from '../shell/app.ts';
import { loadOnce } from '../shell/lazy-parts.ts';
import type { ExplainMode } from './explain-mode.ts';

export function installExplain(app: App): void {
  let mode: ExplainMode | undefined;
  const load = loadOnce(async () => (mode = (await import('./explain-mode.ts')).createExplainMode(app)));
  app.commands.add('View', {
    explain: {
      label: 'Explain',
      keys: ['Shift+E'],
      keywords: 'why rules neighbours count learn',
      run: async () => (await load()).toggle(),
      isPressed: () => mode?.isOn() ?? false,
      button: { section: 'study', icon: GraduationCap },
    },
  });
}
