import { type Size, wrap } from '../base/geometry.ts';
import { type BlockWindow, sizeInBlocks } from './block-window.ts';
import { type Film, FRESH, type SampleRequest } from './sampling.ts';
import { HAD_LIFE, UNKNOWN } from './tones.ts';

/** What a sample leaves for the next: a memory for each block of its window. */
export interface BlockMemories {
  readonly window: BlockWindow;
  readonly memories: Uint8Array;
}

/** The last sample of each film, in whatever form an engine keeps it. */
export class LastSamples<Kept> {
  #kept: Partial<Record<Film, Kept>> = {};

  get all(): Kept[] {
    return Object.values(this.#kept);
  }

  followedBy({ sequel }: SampleRequest): Kept | undefined {
    return sequel && this.#kept[sequel.follows];
  }

  /** Returns those that are no longer needed. A clip is over once the screen has a new picture. */
  keep(film: Film, sample: Kept): Kept[] {
    const before = this.all;
    this.#kept = film === 'screen' ? { screen: sample } : { ...this.#kept, clip: sample };
    return before.filter((old) => !this.all.includes(old));
  }
}

/**
 * Gives the memories of a row's blocks, from wherever the previous sample had the same cells, so that ages and trails
 * survive panning and zooming out. Zooming in leaves them behind, as nothing says which of a block's cells they belong
 * to, but an enlargement spreads a trail over its whole block. A row lasts until the next is asked for.
 * `recall` in `shaders/` repeats this.
 */
export function recallerFor(
  window: BlockWindow,
  world: Size,
  previous: BlockMemories | undefined,
  isEnlargement: boolean,
): (y: number) => Uint16Array {
  const row = new Uint16Array(window.width).fill(UNKNOWN);
  if (!previous || (previous.window.level > window.level && !isEnlargement)) return () => row;
  const { window: before, memories } = previous;
  const [blocksNow, blocksBefore] = [sizeInBlocks(world, window.level), sizeInBlocks(world, before.level)];
  /** Where the previous sample had the cell that is `offset` into each block, or -1. */
  const places = (axis: 'x' | 'y', side: keyof Size, offset: number): Int32Array =>
    new Int32Array(window[side]).map((_, index) => {
      const cell = Math.min(
        (((window[axis] + index) % blocksNow[side]) << window.level) + offset,
        world[side] - 1,
      );
      const place = wrap((cell >> before.level) - before[axis], blocksBefore[side]);
      return place < before[side] ? place : -1;
    });
  const [lefts, tops] = [places('x', 'width', 0), places('y', 'height', 0)];

  if (before.level === window.level) {
    const stretches = stretchesOf(lefts);
    return (y) => {
      if (tops[y] < 0) return row.fill(UNKNOWN);
      for (const { start, length } of stretches) {
        const from = tops[y] * before.width + lefts[start];
        row.set(memories.subarray(from, from + length), start);
      }
      return row;
    };
  }
  // After a zoom, a block takes the freshest of its four quarters.
  const half = (1 << window.level) >> 1;
  const [rights, bottoms] = [places('x', 'width', half), places('y', 'height', half)];
  // The freshness of a block with life in it is its live cells', and is no trail for its dead ones.
  const ignoredFrom = before.level > window.level ? HAD_LIFE : UNKNOWN;
  const freshness = (x: number, y: number): number => {
    const memory = x < 0 || y < 0 ? 0 : memories[y * before.width + x];
    return memory < ignoredFrom ? memory & FRESH : 0;
  };
  const freshest = (x: number, y: number): number =>
    Math.max(freshness(lefts[x], y), freshness(rights[x], y));
  return (y) => {
    for (let x = 0; x < row.length; x++)
      row[x] = UNKNOWN + Math.max(freshest(x, tops[y]), freshest(x, bottoms[y]));
    return row;
  };
}

/** The stretches of a row whose places follow one another. */
function stretchesOf(places: Int32Array): { start: number; length: number }[] {
  const stretches: { start: number; length: number }[] = [];
  places.forEach((place, index) => {
    if (place > 0 && places[index - 1] === place - 1) stretches.at(-1)!.length++;
    else if (place >= 0) stretches.push({ start: index, length: 1 });
  });
  return stretches;
}
