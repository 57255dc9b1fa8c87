// How a block gets its tone. It is all whole numbers, so that `sample` in `shaders/` can repeat it exactly, and the
// conformance suite holds it to that. A table with colours, and a History rule, have `state-tones.ts` instead.
//
// - A cell is changing if it will be different two generations on, which still lifes and blinkers never are. That
//   needs no history, so a paused or newly loaded world shows it too. In a rule with dying states, those are the
//   changing cells. Under a two-state table or Larger than Life rule, all live cells are.
//   The fast engines look ahead on the unrolled surface, so under a rule with no mirror symmetry they may shade the
//   cells along a twisted seam otherwise than the reference does.
// - A block's activity is how many columns hold a changing cell, added up over its bands (see `bandsAt`).
// - Its flame is its activity beside what is typical in view, and its warmth is the light round it (see `warmth.ts`).
// - Its memory, which is kept for the next sample, is its freshness and whether it had life in it.

import type { Rule } from '../rules/rule.ts';
import { type ColourMeaning, FRESH, type Sequel, TONES } from './sampling.ts';

const { TRAIL, DYING, SETTLED } = TONES;
export const HAD_LIFE = 128;
/** Added to the freshness of a block that was not in the previous sample as such, so may have had life or not. */
export const UNKNOWN = 256;

/** From 0 to 255, and 0 only for an empty block. */
export function densityOf(count: number, area: number): number {
  return Math.min(255, ((count * 255 + area - 1) / area) | 0);
}

/** Ash is dim and even, but never as dark as empty space. */
export function ashOf(density: number): number {
  return density > 0 ? 22 + Math.min(density, 10) + Math.min(density >> 2, 24) : 0;
}

/** From 0 to 255. It rises as a square, so that in a crowd only the fiercest fires stand out. */
export function flameOf(activity: number, typical: number): number {
  return ((240 * activity * activity) / (activity * activity + typical * typical)) | 0;
}

/** The freshness that a block with life in it earns. A single cell earns all of it by any change. */
export function stirOf(flame: number): number {
  return Math.min(FRESH, flame + (flame >> 1));
}

/**
 * Whether a cell is fresh for having been born or having died. Activity uses that too where it cannot tell which live
 * cells are changing, and takes them all to be.
 */
export function isTimed(colourBy: ColourMeaning, { kind, states }: Rule): boolean {
  return colourBy === 'age' || (colourBy === 'activity' && (states > 2 || kind !== 'binary'));
}

export function nextMemory(
  hasLife: boolean,
  stir: number,
  memory: number,
  byAge: boolean,
  sequel: Omit<Sequel, 'follows'>,
): number {
  const isKnown = memory < UNKNOWN;
  const hasFlipped = isKnown && hasLife !== memory >= HAD_LIFE;
  const faded = Math.max(0, (memory & FRESH) - sequel.fade);
  if (hasFlipped && !hasLife && !sequel.isLater) return 0;
  // A cell of unknown age is taken to be young if it is changing.
  const freshness = byAge && isKnown ? (hasFlipped ? FRESH : faded) : Math.max(hasLife ? stir : 0, faded);
  return (hasLife ? HAD_LIFE : 0) + freshness;
}

export function toneOfDyingCell(state: number, states: number): number {
  return DYING - Math.floor(((DYING - TRAIL) * (state - 2)) / (states - 2));
}

/** For a live or a dead cell, which its new memory tells apart. */
export function toneOfCell(memory: number, warmth: number, colourBy: ColourMeaning): number {
  const freshness = memory & FRESH;
  if (memory < HAD_LIFE)
    return (brighten((freshness * 3) >> 1, colourBy === 'age' ? 0 : warmth) * TRAIL) >> 8;
  if (colourBy === 'age') return SETTLED + ((freshness * 96) >> 7);
  if (colourBy === 'density') return SETTLED + ((warmth * 96) >> 8);
  return SETTLED + Math.min(95, (freshness * 3 + warmth * 2) >> 3);
}

export function toneByActivity(ash: number, flame: number, freshness: number, warmth: number): number {
  return brighten(brighten(larger(ash, (freshness * 7) >> 3), (warmth * 5) >> 3), flame);
}

export function toneByDensity(ash: number, freshness: number, warmth: number): number {
  return brighten(larger(ash, freshness >> 1), warmth);
}

/** `Math.max` without a branch, which a CPU would guess wrongly for half the blocks of a soup. */
export function larger(a: number, b: number): number {
  return a - ((a - b) & ((a - b) >> 31));
}

/** Goes that many 256ths of the way to the brightest tone. */
function brighten(tone: number, share: number): number {
  return tone + (((255 - tone) * share) >> 8);
}
