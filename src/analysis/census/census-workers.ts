// Runs a census on every core: in module workers in a browser, and in worker threads in Node.

import { isNode } from '../../base/runtime.ts';
import type { TaskControl } from '../../base/tasks.ts';
import { coreCount } from '../../base/thread-budget.ts';
import { occupiedPlots, takeCensus } from './census.ts';
import { createPlotCounter } from './plot-counter.ts';
import type { Census, CensusWorld } from './types.ts';

export interface CensusControl extends TaskControl {
  /** By default, one for each core. With 0 the work is done in this thread. */
  readonly workers?: number;
  /** Told of a worker that failed, as under a strict content security policy. This thread takes over from it. */
  readonly onWorkerFailure?: (cause: unknown) => void;
}

/** Each worker learns the common shapes for itself, so more than this gain little. */
const MOST_WORKERS = 8;
/** So that a worker need not wait for a read. */
const PLOTS_IN_HAND = 3;

function workersFor(world: CensusWorld): number {
  const plots = occupiedPlots(world).length;
  // A page always wants its own thread free. In Node a lone worker would only add its start-up.
  return isNode() && plots === 1 ? 0 : Math.min(plots, coreCount(), MOST_WORKERS);
}

export function takeCensusInWorkers(world: CensusWorld, control: CensusControl = {}): Promise<Census> {
  return takeCensus(world, control, {
    start: (Worker) => new Worker(new URL('./census-worker.ts', import.meta.url), { type: 'module' }),
    work: createPlotCounter(),
    workers: control.workers ?? workersFor(world),
    jobsInHand: PLOTS_IN_HAND,
    onWorkerFailure: control.onWorkerFailure,
  });
}
