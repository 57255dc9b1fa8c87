// Shares a sweep's runs under 3×3 rules among the CPU's cores, or hands Life-like ones to a GPU.

import { clamp } from '../../base/geometry.ts';
import { runJobs } from '../../base/run-jobs.ts';
import { isNode } from '../../base/runtime.ts';
import { coreCount } from '../../base/thread-budget.ts';
import { type BatchDevice, canBatch, isBatchSurface } from '../../engines/batch/batch-device.ts';
import { type Fate, type FateRequest, findFates } from '../../engines/batch/fates.ts';
import type { Setup } from '../../engines/engine.ts';
import type { EngineChoice } from '../../engines/open-device.ts';
import { ruleCodeOf } from '../../rules/binary/life-like.ts';
import { phaseCount } from '../../rules/binary/phases.ts';
import { compileRule } from '../../rules/circuit/compile.ts';
import { topologyOf } from '../../topology/topology.ts';
import { liveSetupOf, runsLeftIn, type SweepGroup, type SweepPlan, type SweepRun } from './sweep-table.ts';

export type RunListener = (group: SweepGroup, seed: number, fate: Fate | undefined) => void;
/** A run's place in its job, and its fate unless it reached the limit. */
type FateNews = readonly [index: number, fate: Fate | undefined];

/** A larger world is quicker alone, as its settled parts then sleep. */
const MOST_CELLS_IN_A_BATCH = 512 ** 2;
/** A job ends with idle lanes, so short ones waste time. Long ones leave cores idle at the end. */
const CPU_JOB = { least: 32, most: 1024 };
const GPU_JOB = 2 ** 16;
/** Starting a thread takes about as long as running soups of this many cells. */
const CELLS_WORTH_A_THREAD = 500_000;

/** The engine whose batches take such worlds, if any does. */
export function batchEngineFor(setup: Setup, asked: EngineChoice): EngineChoice | undefined {
  // The reference engine is asked for as a check, so it shares no code with the batches.
  if (asked === 'reference' || setup.size.width * setup.size.height > MOST_CELLS_IN_A_BATCH) return undefined;
  const { rule } = liveSetupOf(setup);
  if (canBatch(rule, setup)) return asked;
  // Lanes start at different times, so they can share only a circuit that is the same in every generation.
  const hasOneCircuit = rule.kind === 'binary' && phaseCount(rule) === 1;
  return hasOneCircuit && isBatchSurface(setup) && (asked === 'auto' || asked === 'cpu') ? 'cpu' : undefined;
}

/** In Node this thread works too. A page keeps it, and a core, for drawing. */
export function workersFor(threadsWorth: number): number {
  const workers = Math.min(coreCount() - 1, Math.floor(threadsWorth));
  return isNode() ? workers : Math.max(1, workers);
}

function cellsLeftIn(groups: readonly SweepGroup[], { seedCount }: SweepPlan): number {
  let cells = 0;
  for (const { setup, rows } of groups)
    cells += setup.size.width * setup.size.height * (seedCount - rows.length);
  return cells;
}

function requestFor(runs: readonly SweepRun[], limit: number): FateRequest {
  const setup = liveSetupOf(runs[0].group.setup);
  const code = ruleCodeOf(setup.rule);
  const circuit = code === undefined && setup.rule.kind === 'binary' ? compileRule(setup.rule)[0] : undefined;
  const worlds = runs.map(({ group, seed }) => ({
    rule: code ?? 0,
    start: { density: group.density, seed },
  }));
  return { topology: topologyOf(setup), runs: worlds, circuit, limit };
}

/** `series` are the groups of each setup. */
export function runInBatches(
  device: BatchDevice,
  series: readonly (readonly SweepGroup[])[],
  plan: SweepPlan,
  onRun: RunListener,
  signal?: AbortSignal,
): Promise<void> {
  const isOnGpu = device.engineName !== 'cpu';
  const runsOf = new WeakMap<FateRequest, SweepRun[]>();

  function* jobs(runnerCount: number): Generator<FateRequest> {
    // Each list has its next run last.
    const waiting = series.map((groups) => runsLeftIn(plan, groups).reverse());
    let runsLeft = waiting.reduce((sum, { length }) => sum + length, 0);
    for (const list of waiting) {
      while (list.length > 0) {
        const fairShare = Math.ceil(runsLeft / runnerCount / 1.5);
        const length = isOnGpu ? GPU_JOB : clamp(fairShare, CPU_JOB.least, CPU_JOB.most);
        const runs = list.splice(-length).reverse();
        runsLeft -= runs.length;
        const request = requestFor(runs, plan.limit);
        runsOf.set(request, runs);
        yield request;
      }
    }
  }

  return runJobs<FateRequest, void, FateNews>({
    start: (Worker) => new Worker(new URL('./sweep-worker.ts', import.meta.url), { type: 'module' }),
    work: (request, control) => findFates(device, request, (...news) => control.report(news), control),
    workers: isOnGpu ? 0 : workersFor(cellsLeftIn(series.flat(), plan) / CELLS_WORTH_A_THREAD),
    joinsIn: isNode(),
    signal,
    jobs,
    onNews([index, fate], request) {
      const { group, seed } = runsOf.get(request)![index];
      onRun(group, seed, fate);
    },
  });
}
