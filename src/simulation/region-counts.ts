import { type Rect, type Size, wrap } from '../base/geometry.ts';
import { TILE_LEVEL } from '../cells/tiles.ts';
import { sizeInBlocks, windowOver } from '../engines/block-window.ts';
import type { Engine } from '../engines/engine.ts';

/** For each bin of a grid, row by row: the cells in it that are not in state 0, and all its cells. */
export interface RegionCounts {
  readonly counts: number[];
  readonly areas: number[];
}

/** Bins are made of whole blocks. With this many to a bin's side, their edges are close to where they should be. */
const BLOCKS_PER_BIN = 8;
const MOST_BLOCKS = 256 * 256;

/** Counts a rectangle, which may cross the seams, in a grid of bins. The engine does the counting, in blocks. */
export async function countRegion(engine: Engine, size: Size, rect: Rect, bins: Size): Promise<RegionCounts> {
  const binSide = Math.min(rect.width / bins.width, rect.height / bins.height);
  let level = 0;
  const isTooFine = (side: number): boolean =>
    2 * side * BLOCKS_PER_BIN <= binSide ||
    (rect.width / side) * Math.max(1, rect.height / side) > MOST_BLOCKS;
  while (level < TILE_LEVEL && isTooFine(2 ** level)) level++;
  const window = windowOver(rect, size, level);
  const blocks = await engine.readBlocks(window);

  const side = 2 ** level;
  const binsAlong = (axis: 'x' | 'y', length: 'width' | 'height'): { bin: number; cells: number }[] =>
    Array.from({ length: window[length] }, (_, index) => {
      const start = ((window[axis] + index) % sizeInBlocks(size, level)[length]) * side;
      const cells = Math.min(side, size[length] - start);
      const middle = wrap(start + (cells >> 1) - rect[axis], size[length]);
      // Bin i begins at floor(i × length / bins).
      return { bin: Math.ceil(((middle + 1) * bins[length]) / rect[length]) - 1, cells };
    });
  const columns = binsAlong('x', 'width');
  const counts = Array<number>(bins.width * bins.height).fill(0);
  const areas = [...counts];
  binsAlong('y', 'height').forEach((row, y) => {
    columns.forEach((column, x) => {
      if (row.bin >= bins.height || column.bin >= bins.width) return;
      const [bin, value] = [row.bin * bins.width + column.bin, blocks[y * window.width + x]];
      counts[bin] += level === 0 ? Math.min(1, value) : value;
      areas[bin] += row.cells * column.cells;
    });
  });
  return { counts, areas };
}
