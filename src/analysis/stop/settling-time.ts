// A world is proved to have settled some time after it has. This finds when it did.

import { SETTLE_INTERVAL } from './check-times.ts';
import { periodicTail } from './periodic-population.ts';
import type { Settlement } from './settling.ts';

/** A way back through a world's past. */
export interface Replay {
  /** The generation of the proof. */
  readonly now: number;
  /** Before this generation it was another pattern. */
  readonly floor: number;
  populationAt(generation: number): Promise<number>;
  /** The population of each generation from `start` to `end`. */
  countEach(start: number, end: number): Promise<number[]>;
}

/** A world that had settled more than this many counts before the stop gives no answer. */
const MOST_COUNTS_BACK = 4096;

/** A spaceship's last collision may have left as many cells as it found, and so not show in the counts. */
async function findLateUpset(
  { doubtedAt, provenFrom }: Settlement,
  replay: Replay,
): Promise<number | undefined> {
  if (doubtedAt === undefined) return undefined;
  const end = Math.min(replay.now, provenFrom + 2 * SETTLE_INTERVAL);
  const counts = await replay.countEach(doubtedAt, end);
  const tail = periodicTail(counts, SETTLE_INTERVAL / 2);
  return tail && tail.length < counts.length ? end - tail.length + 1 : undefined;
}

async function findStartOfTail({ populations }: Settlement, replay: Replay): Promise<number | undefined> {
  const { now, floor } = replay;
  /** The generation of the oldest of so many counts. */
  const reachOf = (count: number): number => now - (count - 1) * SETTLE_INTERVAL;
  const reachable = Math.floor((now - floor) / SETTLE_INTERVAL) + 1;

  // The world may have settled before anyone began to count it.
  let counts = populations.slice(-reachable);
  let tail = periodicTail(counts);
  while (tail?.length === counts.length && counts.length < Math.min(reachable, MOST_COUNTS_BACK)) {
    const older: number[] = [];
    for (let count = Math.min(reachable, 2 * counts.length); count > counts.length; count--)
      older.push(await replay.populationAt(reachOf(count)));
    counts = [...older, ...counts];
    tail = periodicTail(counts);
  }

  if (!tail || (tail.length === counts.length && counts.length < reachable)) return undefined;
  // Counts can agree by chance while the world is still active, so a good stretch after them is counted too.
  const start = Math.max(floor, reachOf(tail.length + 1));
  const end = Math.min(now, reachOf(tail.length - 2 * tail.order - 4));
  const exact = periodicTail(await replay.countEach(start, end), SETTLE_INTERVAL);
  return exact && end - exact.length + 1;
}

/** The first generation from which the population is periodic. */
export async function settlingTimeOf(settlement: Settlement, replay: Replay): Promise<number | undefined> {
  return (await findLateUpset(settlement, replay)) ?? findStartOfTail(settlement, replay);
}
