import type { PageOptions } from '../../simulation/page-options.ts';
import type { App } from '../shell/app.ts';
import { keepDisplayGoing } from './keep-going.ts';

/**
 * The wall: the world alone, with no controls. Hiding and showing them needs no download, so there is always a way
 * back. The rest is in `wall.ts`.
 */
export function installWall(app: App, { hidesControls }: PageOptions): void {
  const root = document.documentElement;
  let showing: AbortController | undefined;

  function leave(): void {
    showing?.abort();
    showing = undefined;
    delete root.dataset.wall;
    if (document.fullscreenElement) void document.exitFullscreen();
  }

  async function enter(): Promise<void> {
    const { signal } = (showing = new AbortController());
    root.dataset.wall = '';
    try {
      const { runWall } = await import('./wall.ts');
      if (!signal.aborted) runWall(app, leave, signal);
    } catch (error) {
      leave();
      throw error;
    }
  }

  function enterFullScreen(): Promise<void> {
    // An iPhone has no full screen, and a frame may forbid it. The wall then fills the window.
    root.requestFullscreen?.().catch(() => undefined);
    return enter();
  }

  app.commands.add('View', {
    wall: {
      label: 'Full screen, with no controls',
      keys: ['Shift+F'],
      keywords: 'fullscreen wall present kiosk screensaver autopilot hide',
      run: () => (showing ? leave() : enterFullScreen()),
    },
  });
  keepDisplayGoing(app);
  if (hidesControls) app.messages.attempt(enter);
}
