// The fate of one soup: an ordinary world, run until it repeats.

import { systemClock } from '../../base/clock.ts';
import { throwIfCancelled, yieldToEventLoop } from '../../base/tasks.ts';
import type { Soup } from '../../cells/soup.ts';
import type { Fate } from '../../engines/batch/fates.ts';
import type { Setup } from '../../engines/engine.ts';
import { History } from '../../simulation/history/history.ts';
import { momentOf } from '../../simulation/history/timeline.ts';
import { GoalWatcher } from '../../simulation/playback/goal-watcher.ts';
import { centred } from '../../topology/topology.ts';
import type { Universe } from '../../world/universe.ts';

export interface LoneRun {
  readonly setup: Setup;
  readonly soup: Soup;
  readonly limit: number;
}

const SLICE = { count: Infinity, milliseconds: 50, isCounted: false, isSlow: false };

/** The start of a cycle is found by going back, so unlike other unseen worlds this one has a history. */
export async function fateOf(
  world: Universe,
  { setup, soup, limit }: LoneRun,
  signal?: AbortSignal,
): Promise<Fate | undefined> {
  const history = new History(world, { clock: systemClock });
  const origin = { ...soup, start: 'random', loaded: false, info: { comments: [] } };
  const base = { generation: 0n, setup: centred(setup), contents: { ...soup, size: setup.size } };
  await history.goTo(momentOf({ origin, base, changes: [], generation: 0n }));
  const watcher = new GoalWatcher({ repeat: true, generation: limit }, { world, history }, (work) =>
    work({ signal }),
  );
  let stop = await watcher.checkNow();
  while (!stop) {
    await yieldToEventLoop();
    throwIfCancelled(signal);
    stop = await watcher.advance(SLICE);
  }
  const { stableSince: lifespan, period } = stop;
  if (lifespan === undefined || period === undefined) return undefined;
  // After a repeat the world is one period into its cycle, and so just as it was at the cycle's start.
  return { lifespan, period, population: Number(await world.population()) };
}
