// A soup whose density varies from place to place. Links and saves store only a start, a seed and a density, so this
// definition must never change; `seed-shaped.wgsl`, `seed-shaped.glsl` and `shaped-soup-kernel.ts` repeat it, and the
// conformance suite holds them to it. The maps are made in `shapes/`.

import { scramble } from '../base/bits.ts';
import type { Rect, Size } from '../base/geometry.ts';

/** The shaders know these by their numbers. */
export const SYMMETRY = { none: 0, mirrored: 1, pinwheel: 2, kaleidoscope: 3 } as const;

/** No side of a map is longer, so that a position on it fits 32 bits. */
export const LONGEST_MAP_SIDE = 256;

/** The chance of life at each point of a small grid, row by row, in 65536ths. */
export interface DensityMap extends Size {
  readonly thresholds: Uint32Array<ArrayBuffer>;
}

export interface SoupShape {
  readonly map: DensityMap;
  /** The map is stretched over this, and no cell outside it lives. */
  readonly box: Rect;
  /** With a symmetry, a cell's place in the box is its distance from the world's middle, which its images share. */
  readonly symmetry: number;
}

/** A shape for one size of world, with the key of its seed. */
export interface ShapedSoup extends SoupShape {
  readonly key: number;
}

/** How the world lies on the box. Cell (x, y) is at (across, along), or at (along, across) where they are exchanged. */
export interface Fold {
  readonly across: (x: number) => number;
  readonly along: (y: number) => number;
  readonly isExchanged: (x: number, y: number) => boolean;
}

export function foldOf({ box, symmetry }: SoupShape, { width, height }: Size): Fold {
  if (symmetry === SYMMETRY.none)
    return { across: (x) => x - box.x, along: (y) => y - box.y, isExchanged: () => false };
  // In half cells, since the middle of an even side lies between two cells.
  const right = (x: number): number => 2 * x + 1 - width;
  const down = (y: number): number => 2 * y + 1 - height;
  const across = (x: number): number => Math.abs(right(x)) >> 1;
  const along = (y: number): number => Math.abs(down(y)) >> 1;
  // A quarter turn exchanges the two distances. On an axis there is no quarter to go by, so the longer comes first.
  const isExchanged = (x: number, y: number): boolean =>
    symmetry === SYMMETRY.pinwheel && right(x) !== 0 && down(y) !== 0
      ? right(x) < 0 !== down(y) < 0
      : symmetry !== SYMMETRY.mirrored && along(y) > across(x);
  return { across, along, isExchanged };
}

/** For each cell along a side of the box, its position on the map in 256ths of a point. */
function positionsAlong(cells: number, points: number): Int32Array {
  return new Int32Array(cells).map((_, cell) => Math.floor((cell * points * 256) / cells));
}

/** `share` is in 256ths. */
function mix(from: number, to: number, share: number): number {
  return (Math.imul(from, 256 - share) + Math.imul(to, share)) >> 8;
}

/** The map, stretched over the box. It is interpolated, and wraps round. */
export class StretchedMap {
  /** For each of the box's rows, its position on the map in 256ths of a point. */
  readonly rows: Int32Array;
  readonly #columns: Int32Array;
  readonly #map: DensityMap;

  constructor({ map, box }: SoupShape) {
    this.#map = map;
    this.#columns = positionsAlong(box.width, map.width);
    this.rows = positionsAlong(box.height, map.height);
  }

  /** The threshold where one of the box's columns crosses one of the map's rows. It is 0 beside the box. */
  thresholdAt(x: number, mapRow: number): number {
    if (x < 0 || x >= this.#columns.length) return 0;
    const { thresholds, width, height } = this.#map;
    const start = mapRow === height ? 0 : mapRow * width;
    const left = this.#columns[x] >> 8;
    const right = left + 1 === width ? 0 : left + 1;
    return mix(thresholds[start + left], thresholds[start + right], this.#columns[x] & 255);
  }
}

/** Returns a function that gives a cell's state, 0 or 1, from its position alone. */
export function shapedSoupCells(soup: ShapedSoup, size: Size): (x: number, y: number) => number {
  const map = new StretchedMap(soup);
  const { across, along, isExchanged } = foldOf(soup, size);

  function stateInBox(x: number, y: number): number {
    if (y < 0 || y >= map.rows.length) return 0;
    const mapRow = map.rows[y] >> 8;
    const threshold = mix(map.thresholdAt(x, mapRow), map.thresholdAt(x, mapRow + 1), map.rows[y] & 255);
    // The sign bit of the difference says "less than", with no branch for the processor to guess wrongly.
    return threshold && ((scramble(scramble((y << 16) | x) ^ soup.key) >>> 16) - threshold) >>> 31;
  }

  return (x, y) => (isExchanged(x, y) ? stateInBox(along(y), across(x)) : stateInBox(across(x), along(y)));
}
