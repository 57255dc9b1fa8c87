// A soup whose density varies from place to place. Links and saves store only a start, a seed and a density, so this
// definition must never change; `seed-shaped.wgsl` and `seed-shaped.glsl` repeat it, and the conformance suite holds
// them to it. The maps are made in `shapes/`.

import { scramble } from '../base/bits.ts';
import type { Rect, Size } from '../base/geometry.ts';
import { TILE_PLANE_WORDS, TILE_ROW_WORDS, tileRect } from './tiles.ts';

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

/** For each cell along a side of the box, its position on the map in 256ths of a point. */
function positionsAlong(cells: number, points: number): Int32Array {
  return Int32Array.from({ length: cells }, (_, cell) => Math.floor((cell * points * 256) / cells));
}

/** Returns a function that gives a cell's state, 0 or 1, from its position alone. */
export function shapedSoupCells(
  { map, box, symmetry, key }: ShapedSoup,
  { width, height }: Size,
): (x: number, y: number) => number {
  const { thresholds, width: mapWidth, height: mapHeight } = map;
  const [columns, rows] = [positionsAlong(box.width, mapWidth), positionsAlong(box.height, mapHeight)];
  const mix = (from: number, to: number, share: number): number => (from * (256 - share) + to * share) >> 8;

  /** The map is interpolated, and wraps round. */
  function stateInBox(x: number, y: number): number {
    if (x < 0 || y < 0 || x >= columns.length || y >= rows.length) return 0;
    const left = columns[x] >> 8;
    const right = left + 1 === mapWidth ? 0 : left + 1;
    const top = (rows[y] >> 8) * mapWidth;
    const bottom = top + mapWidth === thresholds.length ? 0 : top + mapWidth;
    const above = mix(thresholds[top + left], thresholds[top + right], columns[x] & 255);
    const below = mix(thresholds[bottom + left], thresholds[bottom + right], columns[x] & 255);
    const threshold = mix(above, below, rows[y] & 255);
    // The sign bit of the difference says "less than", with no branch for the processor to guess wrongly.
    return threshold && ((scramble(scramble((y << 16) | x) ^ key) >>> 16) - threshold) >>> 31;
  }

  if (symmetry === SYMMETRY.none) return (x, y) => stateInBox(x - box.x, y - box.y);
  return (x, y) => {
    // In half cells, since the middle of an even side lies between two cells.
    const right = 2 * x + 1 - width;
    const down = 2 * y + 1 - height;
    const across = Math.abs(right) >> 1;
    const along = Math.abs(down) >> 1;
    // A quarter turn exchanges the two distances. On an axis there is no quarter to go by, so the longer comes first.
    const isTurned = symmetry === SYMMETRY.pinwheel && right !== 0 && down !== 0;
    const isExchanged = isTurned ? right < 0 !== down < 0 : symmetry !== SYMMETRY.mirrored && along > across;
    return isExchanged ? stateInBox(along, across) : stateInBox(across, along);
  };
}

/** Returns a function that draws a tile's first plane. */
export function shapedSoupTiles(soup: ShapedSoup, size: Size): (key: number, tile: Int32Array) => void {
  const stateAt = shapedSoupCells(soup, size);
  return (key, tile) => {
    const corner = tileRect(key);
    for (let index = 0; index < TILE_PLANE_WORDS; index++) {
      const [x, y] = [
        corner.x + 32 * (index % TILE_ROW_WORDS),
        corner.y + Math.floor(index / TILE_ROW_WORDS),
      ];
      let word = 0;
      for (let bit = 0; bit < 32; bit++) word |= stateAt(x + bit, y) << bit;
      tile[index] = word;
    }
  };
}
