// Shares out the runs of the rules, surfaces and sizes that no batch takes.

import { type RunListener, workersFor } from './in-batches.ts';
import { fateOf, type LoneRun } from './lone-fate.ts';
import { liveSetupOf, runsLeftIn, type SweepGroup, type SweepPlan } from './sweep-table.ts';
import { hasCode } from '../../base/errors.ts';
import { runJobs } from '../../base/run-jobs.ts';
import { isNode } from '../../base/runtime.ts';
import type { Fate } from '../../engines/batch/fates.ts';
import { openDevice } from '../../engines/open-device.ts';
import { createUnseenUniverse } from '../../world/unseen.ts';

/** In a smaller world, waiting for a GPU's answers takes longer than the CPU takes to step it. */
const LEAST_CELLS_FOR_GPU = 2 ** 20;
/** Starting a thread takes about as long as this many small runs. */
const RUNS_WORTH_A_THREAD = 8;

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
  const runs = runsLeftIn(plan, groups);
  // A large world is shared among the cores by its own engine.
  const isShared = engine === 'cpu' && isSmall && runs.length >= RUNS_WORTH_A_THREAD;
  let ended = 0;
  try {
    await runJobs<LoneRun, Fate | undefined>({
      start: (Worker) => new Worker(new URL('./lone-fate-worker.ts', import.meta.url), { type: 'module' }),
      workers: isShared ? workersFor(runs.length / RUNS_WORTH_A_THREAD) : 0,
      joinsIn: isNode(),
      // This thread hands out runs only between slices of its own.
      jobsInHand: isShared ? 2 : 1,
      signal,
      jobs: () =>
        runs
          .map(({ group, seed }) => ({ setup, soup: { density: group.density, seed }, limit: plan.limit }))
          .values(),
      work: (run, job) => fateOf(world, run, job.signal),
      onResult(fate) {
        const { group, seed } = runs[ended++];
        onRun(group, seed, fate);
      },
    });
  } catch (error) {
    if (!hasCode(error, 'device-lost')) throw error;
    onNotice?.('The graphics device was lost, so the CPU does what is left.');
    await runOneAtATime(groups, { ...plan, engine: 'cpu' }, onRun, { signal, onNotice });
  } finally {
    await world.dispose();
  }
}
