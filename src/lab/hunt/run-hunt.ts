import { type HuntRecord, recordOf } from './record.ts';
import type { RunningCensus } from './running-census.ts';
import type { HuntTotals, SoupOutcome } from './types.ts';
import { whileSaving } from '../saving.ts';
import { clamp } from '../../base/geometry.ts';
import { runJobs } from '../../base/run-jobs.ts';
import { coreCount } from '../../base/thread-budget.ts';
import { seedCount } from '../options.ts';
import type { HuntPlan } from './hunt-plan.ts';
import { createSoupRunner, type SoupJob } from './soup-runner.ts';

export interface HuntProgress extends HuntTotals {
  /** From 0 to 1, if the hunt has a last seed. */
  readonly share: number | undefined;
  /** Since this run began. The soups include those given up. */
  readonly soupsPerSecond: number;
  readonly objectsPerSecond: number;
}

export interface HuntControl {
  readonly signal?: AbortSignal;
  /** By default, one for each core. With 0 the work is done in this thread. */
  readonly workers?: number;
  /** Called whenever soups have been added. */
  readonly onProgress?: (progress: HuntProgress) => void;
  /** Given the hunt so far about once a second, and when it ends or is cancelled. If it fails, the hunt stops. */
  readonly onSave?: (record: HuntRecord) => unknown;
}

const LAST_SEED = 2 ** 32 - 1;
/** Small soups go to a worker several at a time, so that messages cost little. */
const JOB = { cells: 2 ** 18, mostSoups: 8 };
/** All the workers' worlds together have at most this many cells, which take about 2 GiB. */
const MOST_CELLS = 2 ** 32;

/** Returns a function that tells how the run that begins now is going. */
function createMeter(census: RunningCensus, { seeds }: HuntPlan): () => HuntProgress {
  const before = { seed: census.nextSeed, objects: census.totals.objects, time: performance.now() };
  return () => {
    const { totals, nextSeed } = census;
    const seconds = (performance.now() - before.time) / 1000;
    return {
      ...totals,
      share: seeds && (nextSeed - seeds.first) / seedCount(seeds),
      soupsPerSecond: (nextSeed - before.seed) / seconds,
      objectsPerSecond: (totals.objects - before.objects) / seconds,
    };
  };
}

function* soupJobs({ recipe, seeds }: HuntPlan, firstSeed: number, runnerCount: number): Generator<SoupJob> {
  const { width, height } = recipe.setup.size;
  const end = (seeds?.last ?? LAST_SEED) + 1;
  while (firstSeed < end) {
    // Jobs get shorter near the end, so that no core is left with much to do alone.
    const fairShare = (end - firstSeed) / (2 * runnerCount);
    const count = clamp(Math.floor(Math.min(JOB.cells / (width * height), fairShare)), 1, JOB.mostSoups);
    yield { recipe, firstSeed, count };
    firstSeed += count;
  }
}

/** Adds the plan's remaining seeds to a census, in their order, and hands its record to `onSave` as it grows. */
export function runHunt(plan: HuntPlan, census: RunningCensus, control: HuntControl = {}): Promise<void> {
  const { width, height } = plan.recipe.setup.size;
  const measure = createMeter(census, plan);
  const save = (): unknown => control.onSave?.(recordOf(census.findings()));
  return whileSaving(save, control.signal, (signal, onChange) =>
    runJobs<SoupJob, SoupOutcome[]>({
      start: (Worker) => new Worker(new URL('./hunt-worker.ts', import.meta.url), { type: 'module' }),
      work: createSoupRunner(),
      workers: control.workers ?? clamp(Math.floor(MOST_CELLS / (width * height)), 1, coreCount()),
      signal,
      jobs: (runnerCount) => soupJobs(plan, census.nextSeed, runnerCount),
      onResult(soups) {
        try {
          for (const soup of soups) census.add(soup);
        } finally {
          onChange();
        }
        control.onProgress?.(measure());
      },
    }),
  );
}
