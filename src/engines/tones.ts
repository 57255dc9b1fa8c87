// How a block gets its tone. It is all whole numbers, so that `heat`, `contrast` and `sample` in `shaders/` can
// repeat it exactly, and the conformance suite holds them to that.
//
// - A cell is changing if it will be different two generations on, which still lifes and blinkers never are. That
//   needs no history, so a paused or newly loaded world shows it too. In a rule with dying states, those are the
//   changing cells.
// - A block's activity is how many columns hold a changing cell, added up over its bands (see `bandsAt`).
// - Heat is activity, or density, added up over a square of blocks. Warmth is heat after automatic contrast, spread
//   smoothly from square to square: it draws a fire as one shape, where its cells alone would look like static.
// - A block's memory, which is kept for the next sample, is its freshness and whether it had life in it.

import { type ColourMeaning, FRESH, type Sequel, TONES } from './sampling.ts';

const { TRAIL, DYING, SETTLED } = TONES;
const HAD_LIFE = 128;
/** Stands for the memory of a block that was not in the previous sample. */
export const NO_MEMORY = 256;
/** Contrast is judged from this many squares of heat across, and as many down. */
const PROBES = 32;

export interface Contrast {
  /** Heat up to this has no warmth. */
  readonly low: number;
  /** Heat this far above `low` has half of full warmth. */
  readonly span: number;
  /** A block with this much activity is half way to the brightest tone. */
  readonly typical: number;
}

/** Stretches what is in view over the range of warmth, but not so far as to make something of nothing. */
export function contrastOf(
  heat: Int32Array,
  width: number,
  level: number,
  colourBy: ColourMeaning,
): Contrast {
  const height = heat.length / width;
  const place = (probe: number, length: number): number =>
    Math.floor(((2 * probe + 1) * length) / (2 * PROBES));
  const probes = new Int32Array(PROBES ** 2).map(
    (_, probe) => heat[place(Math.floor(probe / PROBES), height) * width + place(probe % PROBES, width)],
  );
  const mean = probes.reduce((sum, value) => sum + value) >> 10;
  const deviation = probes.reduce((sum, value) => sum + Math.abs(value - mean), 0) >> 10;
  const low = Math.max(0, mean - 2 * deviation - (mean >> 4));
  const least = colourBy === 'density' ? 1024 >> Math.min(level, 4) : 6 + 8 * level;
  return { low, span: Math.max(least, mean - low + deviation), typical: 2 + 2 * level + (mean >> 2) };
}

/** From 0 to 255. */
export function warmthOf(heat: number, { low, span }: Contrast): number {
  const above = Math.max(0, heat - low);
  return ((255 * above) / (above + span)) | 0;
}

/** For each place in a square, the weights of the square before, its own and the next: a quadratic B-spline, in 128ths. */
export const SPREAD = [
  [49, 78, 1],
  [25, 94, 9],
  [9, 94, 25],
  [1, 78, 49],
] as const;

/** From 0 to 255, and 0 only for an empty block. */
export function densityOf(count: number, area: number): number {
  return ((count * 255 + area - 1) / area) | 0;
}

/** What a block of another level passes on. It cannot say which cells were alive. */
export function memoryAfterZoom(memory: number): number {
  return NO_MEMORY + (memory & FRESH);
}

/** `stir` is the freshness that the block earns now. */
export function nextMemory(
  hasLife: boolean,
  stir: number,
  memory: number,
  byAge: boolean,
  sequel: Sequel,
): number {
  const isKnown = memory < NO_MEMORY;
  const hasFlipped = isKnown && hasLife !== memory >= HAD_LIFE;
  const faded = Math.max(0, (memory & FRESH) - sequel.fade);
  if (hasFlipped && !hasLife && !sequel.isLater) return 0;
  // A cell of unknown age is taken to be young if it is changing.
  const freshness = byAge && isKnown ? (hasFlipped ? FRESH : faded) : Math.max(stir, faded);
  return (hasLife ? HAD_LIFE : 0) + freshness;
}

export function toneOfCell(
  state: number,
  states: number,
  freshness: number,
  warmth: number,
  colourBy: ColourMeaning,
): number {
  if (state > 1) return DYING - ((((DYING - TRAIL) * (state - 2)) / (states - 2)) | 0);
  if (state === 0) return (brighten((freshness * 3) >> 1, colourBy === 'age' ? 0 : warmth) * TRAIL) >> 8;
  if (colourBy === 'age') return SETTLED + ((freshness * 96) >> 7);
  if (colourBy === 'density') return SETTLED + ((warmth * 96) >> 8);
  return SETTLED + Math.min(95, (freshness * 3 + warmth * 2) >> 3);
}

/** `flame` is the block's own activity, from 0 to 255. Ash is dim and even, but never as dark as empty space. */
export function toneOfBlock(
  density: number,
  flame: number,
  freshness: number,
  warmth: number,
  colourBy: ColourMeaning,
): number {
  const ash = density > 0 ? 24 + Math.min(density, 10) + Math.min(density >> 2, 32) : 0;
  if (colourBy === 'density') return Math.min(255, Math.max(ash, freshness >> 2) + ((warmth * 7) >> 3));
  const glow = brighten(Math.max(ash, (freshness * 3) >> 2), (warmth * 5) >> 3);
  return brighten(glow, flame);
}

/** Goes that many 256ths of the way to the brightest tone. */
function brighten(tone: number, share: number): number {
  return tone + (((255 - tone) * share) >> 8);
}
