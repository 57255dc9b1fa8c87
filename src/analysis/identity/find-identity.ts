// What a pattern is, taken as one thing. It is run alone on the open plane; now and then a period is guessed from its
// populations, and `prove-repeating.ts` or `prove-growing.ts` then tests that guess cell for cell.

import { hasCode, tooLarge } from '../../base/errors.ts';
import { throwIfCancelled } from '../../base/tasks.ts';
import type { JobControl } from '../../base/worker-pool.ts';
import { CellMap } from '../../cells/cell-map.ts';
import { phaseCount } from '../../rules/binary/phases.ts';
import { proveGrowing } from './prove-growing.ts';
import { periodOfChanges } from './periods.ts';
import { proveRepeating } from './prove-repeating.ts';
import { type Inquiry, longestSideOf, PlaneRunner, type PlaneState } from './plane-state.ts';
import type { Subject } from './subject.ts';
import type { Identity, IdentityProgress, NoIdentity } from './types.ts';

const USUAL_LIMIT = 200_000;
/** Without a limit from the caller, a run also ends after this long, which leaves time to start and to answer in five seconds. */
const USUAL_MS = 4000;
const TRACE_SLICE_MS = 50;
const LONGEST_TRACE = 240;
const FIRST_ATTEMPT = 32;
/** Each attempt to find a period comes this many times later than the last. */
const ATTEMPT_SPACING = 1.4;
/** A spaceship's period is looked for among this many multiples of its population's. */
const MOST_LAPS = 64;
/** A producer is looked for cell by cell, which takes too long among more cells than this. */
const MOST_CELLS_TO_PART = 300_000;
/** With more cells than the first, a grid is quicker at single generations. With more than the second, it is most likely chaos. */
const MOST_CELLS_TO_TRACE_HASHED = 20_000;
const MOST_CELLS_TO_LEAP = 200_000;
/** Parts have flown apart when the pattern is this much longer than twice what it began as. */
const SCATTERED = 2048;

export interface Question extends Subject {
  /** How many generations to watch for. */
  readonly limit: number | undefined;
}

/** Looks at the population for a period, and at the cells for proof of it. */
async function provePeriod(inquiry: Inquiry, now: PlaneState): Promise<Identity | undefined> {
  const { populations, rule, start } = inquiry;
  const period = periodOfChanges(populations);
  if (period === undefined) return undefined;
  const rhythm = period % phaseCount(rule) === 0 ? period : period * phaseCount(rule);
  const [generations, population] = [populations.length - 1, populations.at(-1)!];
  const gain = population - populations.at(-1 - rhythm)!;
  if (gain > 0 && population <= MOST_CELLS_TO_PART) return proveGrowing(inquiry, now, rhythm);
  if (gain !== 0) return undefined;
  const tries = Math.min(MOST_LAPS, Math.floor(generations / 2 / rhythm));
  const identity = await proveRepeating(inquiry, now, rhythm, tries);
  if (identity || longestSideOf(now) < 2 * longestSideOf(start) + SCATTERED) return identity;
  return { kind: 'unidentified', generations, reason: 'scatters' };
}

/** Says what a pattern is, alone on the open plane. One runner goes on, while another makes trials. */
export async function findIdentity(
  { rule, tiles: startTiles, generation, limit }: Question,
  { signal, report }: JobControl<IdentityProgress>,
): Promise<Identity> {
  const start = { cells: new CellMap(startTiles), origin: { x: 0, y: 0 }, generation };
  const populations = [start.cells.population()];
  if (populations[0] === 0) return { kind: 'dies', after: 0 };
  const last = limit ?? USUAL_LIMIT;
  const begun = performance.now();
  const shareOfTime = (): number => (limit === undefined ? (performance.now() - begun) / USUAL_MS : 0);
  const checkIn = (): void => {
    throwIfCancelled(signal);
    if (shareOfTime() > 1) throw tooLarge('The time is up.');
  };
  const main = await PlaneRunner.open(rule, populations[0] <= MOST_CELLS_TO_TRACE_HASHED, checkIn);
  const inquiry: Inquiry = {
    rule,
    start,
    populations,
    runner: await PlaneRunner.open(rule, populations[0] <= MOST_CELLS_TO_LEAP, checkIn),
  };
  const giveUp = (reason: NoIdentity['reason']): Identity => ({
    kind: 'unidentified',
    generations: populations.length - 1,
    reason,
  });
  const phases = phaseCount(rule);
  const lastSeen = new Map<number, number>();
  let nextAttempt = FIRST_ATTEMPT;
  let traceLength = 1;
  try {
    await main.load(start);
    while (populations.length <= last) {
      checkIn();
      const wanted = Math.min(nextAttempt, last) + 1 - populations.length;
      const traceStart = performance.now();
      const prints = await main.world.trace(Math.min(wanted, traceLength));
      const isQuick = performance.now() - traceStart < TRACE_SLICE_MS;
      traceLength = isQuick ? Math.min(2 * traceLength, LONGEST_TRACE) : Math.ceil(traceLength / 2);
      let repeat: number | undefined;
      for (const { population, hash } of prints) {
        const time = populations.push(population) - 1;
        if (population === 0) return { kind: 'dies', after: time };
        const key = ((population % 2 ** 19) * 2 + (time % phases)) * 2 ** 32 + (hash >>> 0);
        repeat = lastSeen.has(key) ? time - lastSeen.get(key)! : undefined;
        lastSeen.set(key, time);
      }
      report({
        share: Math.min(1, Math.max(populations.length / last, shareOfTime())),
        generations: populations.length - 1,
      });
      const isDue = populations.length > Math.min(nextAttempt, last);
      if (!isDue && repeat === undefined) continue;
      const now = await main.advance(0);
      const identity =
        (repeat && (await proveRepeating(inquiry, now, repeat, 1))) ||
        (isDue && (await provePeriod(inquiry, now)));
      if (identity) return identity;
      if (isDue) nextAttempt = Math.ceil(nextAttempt * ATTEMPT_SPACING);
    }
  } catch (error) {
    if (hasCode(error, 'out-of-room') || hasCode(error, 'too-large'))
      return giveUp(shareOfTime() > 1 ? 'limit' : 'size');
    throw error;
  }
  return giveUp('limit');
}
