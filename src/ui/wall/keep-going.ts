// A display has nobody to press Play. This is in the page's first download, as it must work with no network.

import { hasCode } from '../../base/errors.ts';
import type { App } from '../shell/app.ts';
import { isOnWall } from '../shell/layout.ts';

const RETRY_MS = 5000;

/** The code that finds a stop would otherwise be downloaded only at the first one, which may be hours away. */
function downloadStopFinders(): Promise<unknown> {
  return Promise.allSettled([
    import('../../simulation/playback/cycle-watcher.ts'),
    import('../../simulation/playback/looking-back.ts'),
    import('../../analysis/stop/settling.ts'),
  ]);
}

/** A display is the wall, or any world that reseeds. */
export function keepDisplayGoing({ simulation, messages }: App): void {
  const { playback } = simulation;
  const prepare = (): void => void (Object.keys(playback.settings.goal).length > 0 && downloadStopFinders());
  let retry = 0;
  prepare();
  simulation.on('settings', (changed) => {
    if (changed === 'playback') prepare();
    if (changed === 'playing' && simulation.playing) clearTimeout(retry);
  });
  // An error in play pauses it, just after this event.
  simulation.on('error', (error) => {
    if (!simulation.playing) return;
    if (hasCode(error, 'download-failed') && (isOnWall() || playback.settings.reseed))
      retry = window.setTimeout(() => simulation.play(), RETRY_MS);
    else if (hasCode(error, 'out-of-room') && playback.settings.reseed)
      messages.attempt(() => simulation.start.randomize('reseed').then(() => simulation.play()));
  });
}
