// Says so when a change to the world has done more than was asked for.

import { formatSize } from '../../base/geometry.ts';
import { soupStartOf } from '../../simulation/history/journal.ts';
import type { LifeOptions } from '../../simulation/options.ts';
import type { App } from '../shell/app.ts';
import { formatCount } from '../shell/wording.ts';
import { LAST_CHANGE } from './history-notices.ts';

/** Resizing keeps the pattern, which for a soup is seldom all that the user wants to know. */
export async function configureAndTell({ simulation, messages }: App, options: LifeOptions): Promise<void> {
  const [before] = await Promise.all([simulation.status(), simulation.configure(options)]);
  const after = await simulation.status();
  const fill = { label: 'Fill with a soup', run: () => simulation.start.randomize() };
  if (after.width < before.width || after.height < before.height) {
    // A playing world's population changes by itself, so a loss is only certain when it is paused.
    const lost = before.population - after.population;
    const cut =
      after.generation === before.generation
        ? `${formatCount(lost)} cells outside it were`
        : 'Anything outside it was';
    if (lost > 0)
      messages.notice(`The middle of the world was kept. ${cut} cut off; Undo brings them back.`, {
        cause: LAST_CHANGE,
      });
  } else if (soupStartOf(simulation.origin) && formatSize(after) !== formatSize(before)) {
    messages.notice('The pattern was kept, in the middle of the larger world.', {
      cause: LAST_CHANGE,
      offer: fill,
    });
  }
}
