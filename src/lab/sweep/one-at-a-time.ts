// For the rules, surfaces and sizes that no batch takes: an ordinary world, run until it repeats.

import type { RunListener } from './in-batches.ts';
import { liveSetupOf, runsLeftIn, type SweepGroup, type SweepPlan } from './sweep-table.ts';
import { systemClock } from '../../base/clock.ts';
import { hasCode } from '../../base/errors.ts';
import { runJobs } from '../../base/run-jobs.ts';
import { throwIfCancelled, yieldToEventLoop } from '../../base/tasks.ts';
import type { Soup } from '../../cells/soup.ts';
import type { Fate } from '../../engines/batch/fates.ts';
import type { Setup } from '../../engines/engine.ts';
import { openDevice } from '../../engines/open-device.ts';
import { History } from '../../simulation/history/history.ts';
import { momentOf } from '../../simulation/history/timeline.ts';
import { GoalWatcher } from '../../simulation/playback/goal-watcher.ts';
import { centred } from '../../topology/topology.ts';
import type { Universe } from '../../world/universe.ts';
import { createUnseenUniverse } from '../../world/unseen.ts';

const SLICE = { count: Infinity, milliseconds: 50, isCounted: false, isSlow: false };
/** In a smaller world, waiting for a GPU's answers takes longer than the CPU takes to step it. */
const LEAST_CELLS_FOR_GPU = 2 ** 20;

/** The start of a cycle is found by going back, so unlike other unseen worlds this one has a history. */
async function fateOf(
  world: Universe,
  setup: Setup,
  soup: Soup,
  limit: number,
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

/** `groups` are those of one setup. */
export async function runOneAtATime(
  groups: readonly SweepGroup[],
  plan: SweepPlan,
  onRun: RunListener,
  { signal, onNotice }: { signal?: AbortSignal; onNotice?: (message: string) => void },
): Promise<void> {
  const setup = liveSetupOf(groups[0].setup);
  const isSmall = setup.size.width * setup.size.height < LEAST_CELLS_FOR_GPU;
  const engine = plan.engine === 'auto' && isSmall ? 'cpu' : plan.engine;
  const listener = { onNotice: onNotice ?? ((): void => undefined), onLost: (): void => undefined };
  const world = createUnseenUniverse(await openDevice(engine, listener));
  try {
    await runJobs({
      signal,
      jobs: () => runsLeftIn(plan, groups).values(),
      work: ({ group, seed }, job) =>
        fateOf(world, setup, { density: group.density, seed }, plan.limit, job.signal),
      onResult: (fate, { group, seed }) => onRun(group, seed, fate),
    });
  } catch (error) {
    if (!hasCode(error, 'device-lost')) throw error;
    onNotice?.('The graphics device was lost, so the CPU does what is left.');
    await runOneAtATime(groups, { ...plan, engine: 'cpu' }, onRun, { signal, onNotice });
  } finally {
    await world.dispose();
  }
}
