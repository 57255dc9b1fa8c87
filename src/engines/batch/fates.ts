// Finds where each of many runs ends, by comparing cells alone.
//
// Each generation is compared with the one before last, which settles the usual ends, of period 1 or 2, at once. It is
// also compared with a copy that is renewed at growing intervals, as in Brent's algorithm, which finds any other
// period. `cycle-starts.ts` then finds where those cycles began. A lane takes the next run as soon as it is free.

import { createYielder, type TaskControl } from '../../base/tasks.ts';
import { isBlinking } from '../../rules/binary/life-like.ts';
import type { Circuit } from '../../rules/circuit/circuit.ts';
import type { Topology } from '../../topology/topology.ts';
import type { BatchDevice } from './batch-device.ts';
import { cpuLanesUnder } from './cpu-lanes.ts';
import {
  type Fate,
  type FateListener,
  findCycleStarts,
  generationsToCycleStart,
  type LaneRun,
  type PeriodicRun,
} from './cycle-starts.ts';
import { type BatchWorld, firstMatch, type Lanes, type LaneSource, withLanes } from './lanes.ts';

export type { Fate };

export interface FateRequest {
  readonly topology: Topology;
  readonly runs: readonly BatchWorld[];
  /** For a rule that has no code. The CPU runs this in its place, and the runs' own codes are 0. */
  readonly circuit?: Circuit;
  /** A run has a fate if its lifespan plus its period is at most this. One that has none costs twice as many steps. */
  readonly limit: number;
}

interface WatchedRun extends LaneRun {
  /** The generation of the copy that it is compared with. */
  keptAt: number;
}

const SHORTEST_KEEP = 64;
/** Long cycles wait for this many others, so that those of like age can be replayed together. */
const CYCLES_TO_GATHER = 64;

class FateSearch {
  readonly #request: FateRequest;
  readonly #lanes: Lanes;
  readonly #report: FateListener;
  readonly #running = new Set<WatchedRun>();
  readonly #freeLanes: number[];
  /** Runs whose period is known, and longer than 2. */
  readonly cycles: PeriodicRun[] = [];

  constructor(request: FateRequest, lanes: Lanes, report: FateListener) {
    [this.#request, this.#lanes, this.#report] = [request, lanes, report];
    this.#freeLanes = Array.from({ length: lanes.capacity }, (_, lane) => lane);
  }

  get isBusy(): boolean {
    return this.#running.size > 0;
  }

  /** Takes runs from the end of `waiting`. */
  refill(waiting: number[]): void {
    const lanes = this.#freeLanes.splice(0, waiting.length);
    if (lanes.length === 0) return;
    const started = lanes.map((lane) => ({ index: waiting.pop()!, lane, generation: 0, keptAt: 0 }));
    this.#lanes.load(started.map(({ index, lane }) => ({ ...this.#request.runs[index], lane })));
    this.#lanes.keep(lanes);
    for (const run of started) this.#running.add(run);
  }

  async advance(): Promise<void> {
    // An odd number of steps shows each phase of a blinking world in turn, so the right one can be counted.
    const count = (this.#lanes.stride - 1) | 1;
    const [twoBefore, kept] = await this.#lanes.trace(count, ['twoBefore', 'kept']);
    const toKeep: number[] = [];
    let populations: Uint32Array | undefined;
    for (const run of this.#running) {
      const hadLifespan = run.lifespan !== undefined;
      this.#readLogs(run, twoBefore, kept);
      run.generation += count;
      const { index, lane, lifespan, period } = run;
      if (generationsToCycleStart(run) === 0) {
        populations ??= await this.#lanes.count('alive');
        this.#free(run);
        this.#report(index, { lifespan: lifespan!, period: period!, population: populations[lane] });
      } else if (period !== undefined) {
        if (period <= 2) continue;
        this.#free(run);
        this.cycles.push({ index, period, world: this.#request.runs[index], reachedBy: run.keptAt });
      } else if (lifespan === undefined ? this.#isKeepSpent(run) : !hadLifespan) {
        if (lifespan === undefined && run.keptAt >= this.#request.limit) {
          this.#free(run);
          this.#report(index, undefined);
        } else {
          run.keptAt = run.generation;
          toKeep.push(lane);
        }
      }
    }
    if (toKeep.length > 0) this.#lanes.keep(toKeep);
  }

  #readLogs(run: WatchedRun, twoBefore: Uint8Array, kept: Uint8Array): void {
    const { lane, generation, keptAt } = run;
    const { capacity } = this.#lanes;
    const phases = isBlinking(this.#request.runs[run.index].rule) ? 2 : 1;
    const toShortCycle = firstMatch(twoBefore, capacity, lane, (steps) => generation + steps >= 2);
    if (toShortCycle > 0) run.lifespan ??= generation + toShortCycle - 2;
    const toCopy = firstMatch(kept, capacity, lane, (steps) => (generation + steps - keptAt) % phases === 0);
    if (toCopy > 0) run.period ??= generation + toCopy - keptAt;
  }

  /** The last copy is made at the limit, and watched for as long again, so that no cycle within it is missed. */
  #isKeepSpent({ generation, keptAt }: WatchedRun): boolean {
    const { limit } = this.#request;
    if (keptAt >= limit) return generation >= keptAt + limit;
    return generation >= Math.min(limit, keptAt + Math.max(SHORTEST_KEEP, keptAt / 2));
  }

  #free(run: WatchedRun): void {
    this.#running.delete(run);
    this.#freeLanes.push(run.lane);
  }
}

/** Each run's exact lifespan, period and population, as they are found. */
export async function findFates(
  device: BatchDevice,
  request: FateRequest,
  onFate: FateListener,
  control: TaskControl = {},
): Promise<void> {
  const { topology, runs, circuit, limit } = request;
  const unfinished = new Set(runs.keys());
  const yielder = createYielder(control);
  const pause = (): Promise<void> => yielder(1 - unfinished.size / runs.length);
  const report: FateListener = (index, fate) => {
    unfinished.delete(index);
    onFate(index, fate && fate.lifespan + fate.period <= limit ? fate : undefined);
  };

  async function search(source: LaneSource): Promise<void> {
    const waiting = [...unfinished].reverse();
    await withLanes(source, topology, waiting.length, async (lanes) => {
      const fates = new FateSearch(request, lanes, report);
      for (fates.refill(waiting); fates.isBusy; await pause()) {
        await fates.advance();
        fates.refill(waiting);
        if (fates.cycles.length >= (fates.isBusy ? Math.max(CYCLES_TO_GATHER, lanes.capacity / 2) : 1))
          await findCycleStarts(source, topology, fates.cycles.splice(0), report, pause);
      }
    });
  }

  if (runs.length > 0) await (circuit ? search(cpuLanesUnder(circuit)) : device.run(topology, search));
}
