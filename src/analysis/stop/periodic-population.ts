// Tells from its population alone when a world seems to have nothing left but still lifes, oscillators and spaceships.
//
// That population is a sum of cycles. Together they may take an age to come round, but any sum of cycles obeys a
// linear recurrence no longer than their lengths added up, and a world that is still active obeys none. The
// Berlekamp–Massey algorithm finds the shortest recurrence that a sequence has.

/** Enough for cycles whose lengths add up to about 250 intervals. */
export const MOST_POPULATIONS = 512;
/** Any 2n terms fit some recurrence of length n. It is believed once it has foretold this many more. */
const CONFIRMATIONS = 5;
const GROWTH_CONFIRMATIONS = 32;
/** Nothing periodic is this intricate, and each further population would cost as many steps. */
const HIGHEST_ORDER = 4096;
/** Arithmetic is exact modulo this prime, whose square still fits in a double. */
const PRIME = 67_108_859;

/** Adding the same again and again is a recurrence too. It shows as a double root at 1. */
function describesGrowth(recurrence: readonly number[]): boolean {
  const value = recurrence.reduce((sum, factor) => sum + factor, 0);
  const slope = recurrence.reduce((sum, factor, power) => sum + factor * power, 0);
  return value % PRIME === 0 && slope % PRIME === 0;
}

/** A recurrence that the latest populations obey. */
export interface Tail {
  /** How many of them obey it. */
  readonly length: number;
  /** How many it needs to foretell the next. */
  readonly order: number;
  readonly isPeriodic: boolean;
  readonly isGrowing: boolean;
}

/** Ever longer tails, each with its shortest recurrence, if that has foretold enough populations to be believed. */
function* believedTails(populations: readonly number[], confirmations: number): Generator<Tail, undefined> {
  // Newest first, so that the active past comes last.
  const terms = populations.map((count) => count % PRIME).reverse();
  let recurrence = [1];
  let lastFailed = { recurrence, miss: 1, at: -1 };
  for (let at = 0; at < terms.length && recurrence.length <= HIGHEST_ORDER; at++) {
    const current = recurrence;
    const miss = current.reduce((sum, factor, back) => (sum + factor * terms[at - back]) % PRIME, 0);
    if (miss !== 0) {
      // The right multiple of the last recurrence that failed cancels this miss.
      const { recurrence: failed, miss: itsMiss } = lastFailed;
      const shift = at - lastFailed.at;
      recurrence = Array.from(
        { length: Math.max(current.length, shift + failed.length) },
        (_, back) => ((current[back] ?? 0) * itsMiss - (failed[back - shift] ?? 0) * miss) % PRIME,
      );
      if (recurrence.length > current.length) lastFailed = { recurrence: current, miss, at };
    } else if (at + 1 >= 2 * (current.length - 1) + confirmations) {
      // With no last factor, the newest term has broken the pattern.
      const isUnbroken = current.at(-1) !== 0;
      const isGrowing = isUnbroken && describesGrowth(current) && terms[0] > terms[at];
      const isPeriodic = isUnbroken && !describesGrowth(current);
      yield { length: at + 1, order: current.length - 1, isPeriodic, isGrowing };
    }
  }
}

/** Whether the latest of some populations, taken `SETTLE_INTERVAL` apart, are a sum of cycles. */
export function looksPeriodic(populations: readonly number[]): boolean {
  return believedTails(populations, CONFIRMATIONS).next().value?.isPeriodic ?? false;
}

/** Whether the latest populations rise by the same in every cycle, as those of a gun or a puffer do. It is no proof. */
export function growsSteadily(populations: readonly number[]): boolean {
  return believedTails(populations, GROWTH_CONFIRMATIONS).next().value?.isGrowing ?? false;
}

/** The longest run of the latest populations that is a sum of cycles. */
export function periodicTail(
  populations: readonly number[],
  confirmations = CONFIRMATIONS,
): Tail | undefined {
  return [...believedTails(populations, confirmations)].findLast(({ isPeriodic }) => isPeriodic);
}
