import { intersect, type Rect, rectOf, type Size } from '../../../base/geometry.ts';
import { TILE_SIDE, tileColumn, tileKey, tileRow } from '../../../cells/tiles.ts';
import type { TileList } from '../../tiled/backend.ts';

/** Larger chunks spend less on their margins. At this size and range 500 every table is within 4096 entries a side. */
const CHUNK_TILES = 8;
const CHUNK_SIDE = CHUNK_TILES * TILE_SIDE;
/** As in `range-chunk.wgsl`. */
const BAND_ROWS = 32;

export interface RangeChunk {
  readonly tiles: TileList;
  /** The cells of the world in the rectangle round those tiles. */
  readonly rect: Rect;
}

/** Groups tiles by the square of the world that they lie in, so that a chunk's tables have a largest size. */
export function chunksOf(tiles: TileList, world: Size): RangeChunk[] {
  const groups = new Map<number, number[]>();
  for (const key of tiles) {
    const square = tileKey(Math.floor(tileColumn(key) / CHUNK_TILES), Math.floor(tileRow(key) / CHUNK_TILES));
    if (!groups.has(square)) groups.set(square, []);
    groups.get(square)!.push(key);
  }
  return [...groups.values()].map((keys) => {
    const columns = keys.map(tileColumn);
    const rows = keys.map(tileRow);
    const x = TILE_SIDE * Math.min(...columns);
    const y = TILE_SIDE * Math.min(...rows);
    const right = TILE_SIDE * (Math.max(...columns) + 1);
    const bottom = TILE_SIDE * (Math.max(...rows) + 1);
    const rect = intersect({ x, y, width: right - x, height: bottom - y }, rectOf(world))!;
    return { tiles: Uint32Array.from(keys), rect };
  });
}

export function largestChunkOf({ width, height }: Size): Size {
  return { width: Math.min(width, CHUNK_SIDE), height: Math.min(height, CHUNK_SIDE) };
}

export type TableSizes = Record<'texels' | 'words' | 'bands' | 'sums' | 'decided', Size>;

/** In entries, for a chunk of that many cells. Threads take whole bands and fours of columns, so it is rounded up. */
export function tableSizesOf({ width, height }: Size, range: number): TableSizes {
  const fours = Math.ceil(width / 4);
  const bands = Math.ceil(height / BAND_ROWS);
  const bandsWithMargin = bands + Math.ceil((2 * range) / BAND_ROWS);
  // A run ends a stride after its last cell, and four cells may go on into the next word.
  const words = Math.ceil((4 * fours + 2 * range + 2) / 32);
  return {
    texels: { width: Math.ceil((words + 1) / 4), height: BAND_ROWS * bandsWithMargin },
    words: { width: words, height: BAND_ROWS * bandsWithMargin },
    bands: { width: fours, height: bandsWithMargin },
    sums: { width: fours, height },
    decided: { width: fours, height: bands },
  };
}
