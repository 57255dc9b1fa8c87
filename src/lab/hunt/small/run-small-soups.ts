// Hands out Catagolue's soups to every core, with or without a GPU's help. The census is the same either way.

import { misuse } from '../../../base/errors.ts';
import { runJobs } from '../../../base/run-jobs.ts';
import { coreCount } from '../../../base/thread-budget.ts';
import type { Gpu } from '../../../engines/gpu/gpu.ts';
import { openGpu, withBestGpu } from '../../../engines/open-device.ts';
import { phaseCount } from '../../../rules/binary/phases.ts';
import type { SoupBatch } from '../types.ts';
import { EngineTrial, type SoupEngine } from './engine-trial.ts';
import type { GpuHelper } from './gpu-helper.ts';
import { JobSizer } from './job-sizer.ts';
import {
  createSmallSoupRunner,
  type SmallSoupJob,
  type SmallSoupRecipe,
  type TimedBatch,
} from './small-soup-runner.ts';

export interface SmallSoupRun {
  readonly recipe: SmallSoupRecipe;
  readonly engine: SoupEngine | 'auto';
  /** The soups' numbers are from the first to just before the end. */
  readonly firstSeed: number;
  readonly endSeed: number;
  /** By default, one for each core. */
  readonly workers?: number;
  readonly signal?: AbortSignal;
  /** That of the hunt so far. */
  readonly lifespanToBeat: () => number;
  /** Called in the order of the seeds. */
  readonly onBatch: (batch: SoupBatch, engine: SoupEngine) => void;
  readonly onNotice?: (message: string) => void;
}

const CPU_JOB = { milliseconds: 200, mostSoups: 4096 };

/** As for a world, a named GPU that is missing is an error, and `auto` takes one only if it is real. */
async function openHelper({
  engine,
  recipe,
  onNotice = () => {},
}: SmallSoupRun): Promise<GpuHelper | undefined> {
  if (phaseCount(recipe.rule) > 1) {
    if (engine === 'auto') return undefined;
    throw misuse(
      `WebGPU cannot hunt under ${recipe.rule.name}, which has B0. Choose the engine auto or cpu.`,
    );
  }
  // The loss of a GPU needs no listener, as the work that it interrupts notices it.
  const onLost = (): void => {};
  const use = async (gpu: Gpu): Promise<GpuHelper | undefined> =>
    (await import('./gpu-helper.ts')).GpuHelper.open(gpu, recipe, onNotice);
  return engine === 'auto'
    ? withBestGpu(use, onLost, new Set(['webgl2']))
    : use(await openGpu('webgpu', onLost));
}

export async function runSmallSoups(run: SmallSoupRun): Promise<void> {
  const { recipe, endSeed, lifespanToBeat } = run;
  const sizer = new JobSizer(CPU_JOB.milliseconds, 1, CPU_JOB.mostSoups);
  const trial = run.engine === 'auto' ? new EngineTrial() : undefined;
  let opening = run.engine === 'webgpu' ? openHelper(run) : undefined;
  let helper = await opening;

  function* jobs(runnerCount: number): Generator<SmallSoupJob | Promise<SmallSoupJob>> {
    for (let next = run.firstSeed; next < endSeed;) {
      const gpu = helper?.isLost || trial?.wanted === 'cpu' ? undefined : helper;
      // Jobs get shorter near the end, so that no core is left with much to do alone.
      const count = Math.min((gpu?.sizer ?? sizer).soups, Math.ceil((endSeed - next) / runnerCount));
      const firstSeed = next;
      const jobWith = (reports?: Uint32Array): SmallSoupJob => ({
        recipe,
        firstSeed,
        count,
        lifespanToBeat: lifespanToBeat(),
        reports,
      });
      next += count;
      yield gpu ? gpu.reportsOf(firstSeed, count).then(jobWith) : jobWith();
    }
  }

  function onResult(batch: TimedBatch, { reports }: SmallSoupJob): void {
    const engine = reports ? 'webgpu' : 'cpu';
    if (!reports) sizer.note(batch.count, batch.milliseconds);
    trial?.note(engine, batch.count, performance.now());
    if (trial?.wanted === 'webgpu') opening ??= openHelper(run).then((opened) => (helper = opened));
    else if (trial?.isOver) helper?.dispose();
    run.onBatch(batch, engine);
  }

  try {
    await runJobs<SmallSoupJob, TimedBatch>({
      start: (Worker) => new Worker(new URL('./small-soup-worker.ts', import.meta.url), { type: 'module' }),
      work: createSmallSoupRunner(),
      workers: run.workers ?? coreCount(),
      signal: run.signal,
      // While a worker finishes one job, the GPU is at its next.
      jobsInHand: 2,
      jobs,
      onResult,
    });
  } finally {
    void opening?.then((opened) => opened?.dispose());
  }
}
