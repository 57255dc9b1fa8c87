// A stop comes some time after a world has died or become periodic. These go back through history to find when it did.
// They look no further than the last thing done to the world: before that, it was another pattern.

import { settlingTimeOf } from '../../analysis/stop/settling-time.ts';
import type { Settlement } from '../../analysis/stop/settling.ts';
import { type TaskControl, throwIfCancelled } from '../../base/tasks.ts';
import type { Fingerprint } from '../../engines/engine.ts';
import { sameContents } from '../../world/same-contents.ts';
import { powerOfTwoUpTo } from './leaps.ts';
import type { Run } from './run.ts';

const TRACE_SLICE_MS = 100;
/** A longer stretch is halved first. */
const LONGEST_COUNTED_STRETCH = 1024;

export interface SuspectedCycle {
  /** Two generations that seem equal, and so a whole number of periods apart. */
  readonly earlier: number;
  readonly later: number;
  /** The rule's. A period is a multiple of this. */
  readonly phases: number;
  /** The generation of the last thing done to the world before them. */
  readonly floor: number;
  /** How far before `earlier` to look first for the cycle's start. */
  readonly likelyLateness: number;
}

export interface Cycle {
  readonly period: number;
  readonly stableSince: number;
}

/** In rising order. */
function divisorsOf(number: number): number[] {
  const divisors = new Set<number>();
  for (let small = 1; small * small <= number; small++) {
    if (number % small === 0) divisors.add(small).add(number / small);
  }
  return [...divisors].sort((a, b) => a - b);
}

/** A search comes back to the same places, so it leaves a checkpoint wherever it has been. */
async function visit(run: Run, generation: number, control: TaskControl): Promise<void> {
  await run.seek(generation, control);
  await run.history.checkpoint();
}

/** Notes the cells as they are now. The function says whether the world has them again. */
async function rememberCells({ world }: Run): Promise<() => Promise<boolean>> {
  const { hashScheme } = world;
  const cells = (await world.contents())!;
  const then = await world.fingerprint();
  return async () => {
    const now = await world.fingerprint();
    const differs =
      now.population !== then.population || (hashScheme === world.hashScheme && now.hash !== then.hash);
    return !differs && sameContents(cells, (await world.contents())!);
  };
}

async function findPeriod(
  run: Run,
  { earlier, later, phases }: SuspectedCycle,
  control: TaskControl,
): Promise<number | undefined> {
  await visit(run, earlier, control);
  const isBack = await rememberCells(run);
  for (const period of divisorsOf(later - earlier).filter((divisor) => divisor % phases === 0)) {
    await run.seek(earlier + period, control);
    if (await isBack()) return period;
  }
  return undefined;
}

/** The shortest period and the first generation of the cycle, if it really is one. The world is left anywhere. */
export async function findCycle(
  run: Run,
  suspected: SuspectedCycle,
  control: TaskControl,
): Promise<Cycle | undefined> {
  // One replay passes both places that the search goes to first.
  await visit(run, Math.max(suspected.floor, suspected.earlier - suspected.likelyLateness), control);
  const period = await findPeriod(run, suspected, control);
  if (period === undefined) return undefined;
  const repeats = async (start: number): Promise<boolean> => {
    await visit(run, start, control);
    const isBack = await rememberCells(run);
    await visit(run, start + period, control);
    return isBack();
  };
  // The start is nearly always close by, so the strides back begin small. Once one is too long, they halve.
  let [low, high, stride] = [suspected.floor, suspected.earlier, suspected.likelyLateness];
  while (low < high) {
    const probe = Math.max(high - stride, low + Math.floor((high - low) / 2));
    if (await repeats(probe)) [high, stride] = [probe, 2 * stride];
    else low = probe + 1;
  }
  return { period, stableSince: high };
}

/** Advances to `end`, and returns the fingerprint of each generation computed. */
export async function traceTo(run: Run, end: number, control: TaskControl): Promise<Fingerprint[]> {
  const count = end - run.generation;
  const fingerprints: Fingerprint[] = [];
  while (run.generation < end) {
    throwIfCancelled(control.signal);
    for (const fingerprint of await run.history.trace(BigInt(end - run.generation), TRACE_SLICE_MS))
      fingerprints.push(fingerprint);
    control.onProgress?.(fingerprints.length / count);
  }
  return fingerprints;
}

/** The population of each generation from `start` to `end`. */
async function countEach(run: Run, start: number, end: number, control: TaskControl): Promise<number[]> {
  await visit(run, start, control);
  const first = await run.population();
  return [first, ...(await traceTo(run, end, control)).map(({ population }) => population)];
}

/** The first empty generation after `before`, given that `empty` is one. The world is left anywhere. */
export async function findExtinction(
  run: Run,
  before: number,
  empty: number,
  control: TaskControl,
): Promise<number> {
  let low = before;
  let high = empty;
  while (high - low > LONGEST_COUNTED_STRETCH) {
    const middle = low + powerOfTwoUpTo((high - low) / 2);
    await visit(run, middle, control);
    if ((await run.population()) === 0) high = middle;
    else low = middle;
  }
  return low + (await countEach(run, low, high, control)).indexOf(0, 1);
}

/** The first generation from which the population is periodic. The world is brought back to where it is now. */
export async function findSettlingTime(
  run: Run,
  settlement: Settlement,
  control: TaskControl,
): Promise<number | undefined> {
  const now = run.generation;
  const since = await settlingTimeOf(settlement, {
    now,
    floor: run.floor,
    populationAt: (generation) => run.seek(generation, control).then(() => run.population()),
    countEach: (start, end) => countEach(run, start, end, control),
  });
  await run.seek(now, control);
  return since;
}
