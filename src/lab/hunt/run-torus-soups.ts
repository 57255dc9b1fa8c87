// Hands out soups that fill a world of a given size to every core.

import { clamp } from '../../base/geometry.ts';
import { runJobs } from '../../base/run-jobs.ts';
import { coreCount } from '../../base/thread-budget.ts';
import { createSoupRunner, type SoupJob, type SoupRecipe } from './soup-runner.ts';
import type { SoupBatch } from './types.ts';

export interface TorusSoupRun {
  readonly recipe: SoupRecipe;
  /** The seeds are from the first to just before the end. */
  readonly firstSeed: number;
  readonly endSeed: number;
  readonly workers?: number;
  readonly signal?: AbortSignal;
  /** Called in the order of the seeds. */
  readonly onBatch: (batch: SoupBatch) => void;
}

/** Small soups go to a worker several at a time, so that messages cost little. */
const JOB = { cells: 2 ** 18, mostSoups: 8 };
/** All the workers' worlds together have at most this many cells, which take about 2 GiB. */
const MOST_CELLS = 2 ** 32;

export function runTorusSoups(run: TorusSoupRun): Promise<void> {
  const { recipe, endSeed } = run;
  const cells = recipe.setup.size.width * recipe.setup.size.height;

  function* jobs(runnerCount: number): Generator<SoupJob> {
    for (let firstSeed = run.firstSeed; firstSeed < endSeed;) {
      // Jobs get shorter near the end, so that no core is left with much to do alone.
      const fairShare = (endSeed - firstSeed) / (2 * runnerCount);
      const count = clamp(Math.floor(Math.min(JOB.cells / cells, fairShare)), 1, JOB.mostSoups);
      yield { recipe, firstSeed, count };
      firstSeed += count;
    }
  }

  return runJobs<SoupJob, SoupBatch>({
    start: (Worker) => new Worker(new URL('./hunt-worker.ts', import.meta.url), { type: 'module' }),
    work: createSoupRunner(),
    workers: run.workers ?? clamp(Math.floor(MOST_CELLS / cells), 1, coreCount()),
    signal: run.signal,
    jobs,
    onResult: (batch) => run.onBatch(batch),
  });
}
