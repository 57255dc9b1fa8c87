// How far a stop condition can be followed. A grid's own limits end a run that leads nowhere, but HashLife has none.

import { dependsOnCells, type Goal } from '../../analysis/stop/stop-conditions.ts';
import { hasCode, LifeError, type LifeErrorCode, tooLarge } from '../../base/errors.ts';
import { MAX_SIDE, type Size } from '../../base/geometry.ts';
import { formatGeneration, formatLargeSize } from '../../base/large-numbers.ts';
import { planesFor, TILE_PLANE_WORDS } from '../../cells/tiles.ts';
import type { Universe } from '../../world/universe.ts';
import { LAST_WATCHED_GENERATION } from './run.ts';

/** A run with a generation to end at may look for a repeat in any pattern, if that generation is no further off. */
const LONGEST_HOPELESS_RUN = 1e9;
/** A proof of `settled` copies the cells in each of many generations. */
const MOST_BYTES_TO_PROVE = 2 ** 30;

const ADVICE = 'Stop at a generation instead.';

export function checkGenerationFor(goal: Goal, generation: bigint): void {
  if (!dependsOnCells(goal) || generation < LAST_WATCHED_GENERATION) return;
  throw tooLarge(
    `The world is at generation ${formatGeneration(generation)}, and a condition on its cells is followed only up to 2⁵³. ${ADVICE}`,
  );
}

async function fitsProof(world: Universe): Promise<boolean> {
  try {
    const tiles = await (await world.window()).occupiedTiles();
    return tiles.length * planesFor(world.setup.rule.states) * TILE_PLANE_WORDS * 4 <= MOST_BYTES_TO_PROVE;
  } catch (error) {
    if (hasCode(error, 'too-large')) return false;
    throw error;
  }
}

/** `settled` is proved cell by cell. A pattern is `too-large` for that from the start, or runs `out-of-room` on the way. */
export async function checkSettlingIsProvable(world: Universe, code: LifeErrorCode): Promise<void> {
  if (await fitsProof(world)) return;
  const size = formatLargeSize((await world.bounds())!);
  const state =
    code === 'too-large' ? `This one is ${size}` : `This one has grown to ${size} without settling`;
  throw new LifeError(
    code,
    `A pattern can be proved settled only within about 65,000 cells a side, 1 GiB, and 2⁵¹ of the middle. ${state}. ${ADVICE}`,
  );
}

/** A pattern that keeps spreading never repeats, though that cannot be known for sure. */
export async function checkSpread(goal: Goal, world: Universe, first: Size): Promise<void> {
  if (Number(goal.generation ?? Infinity) - Number(world.generation) <= LONGEST_HOPELESS_RUN) return;
  const now = await world.bounds();
  if (!now || Math.max(now.width - first.width, now.height - first.height) <= MAX_SIDE) return;
  throw new LifeError(
    'out-of-room',
    `The pattern has grown from ${formatLargeSize(first)} to ${formatLargeSize(now)} without ${goal.repeat ? 'repeating' : 'coming to rest'}, and may never stop. Run it again to look further, or stop at a generation.`,
  );
}
