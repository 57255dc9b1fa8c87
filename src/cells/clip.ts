// Cells that have been lifted out of a world. Long work here goes a tile at a time, and lets the page run between.

import { tooLarge } from '../base/errors.ts';
import { type Point, type Rect, rectOf, type Size } from '../base/geometry.ts';
import { createYielder } from '../base/tasks.ts';
import { CellMap } from './cell-map.ts';
import { TILE_SIDE, tileKey } from './tiles.ts';

/** Cells counted from the corner of a box, which may have blank margins. */
export interface Clip {
  readonly cells: CellMap;
  readonly size: Size;
}

/** A clip, and the place of its corner. */
export interface Stamping extends Clip {
  readonly corner: Point;
}

const LARGEST_FULL_SIDE = 8192;
/** Empty tiles are free, so a clip may span the largest world if it is sparse. */
export const MOST_CLIP_TILES = (LARGEST_FULL_SIDE / TILE_SIDE) ** 2;

export function checkClipTiles(count: number): void {
  if (count <= MOST_CLIP_TILES) return;
  throw tooLarge(
    `That is too much to edit at once. The limit is an area of ${LARGEST_FULL_SIDE}x${LARGEST_FULL_SIDE} cells, not counting empty space.`,
  );
}

/** As `CellMap.add`, but it yields between tiles, so that a large map does not freeze the page. */
export async function addGradually(
  onto: CellMap,
  source: CellMap,
  shift: Point,
  { region, signal }: { region?: Rect; signal?: AbortSignal } = {},
): Promise<CellMap> {
  const yieldIfDue = createYielder({ signal });
  for (const tile of source.tiles) {
    onto.add(new CellMap([tile]), shift, region);
    await yieldIfDue(0);
  }
  return onto;
}

/** Reads a row of tiles at a time, so that too large a clip is refused before much of it is in memory. */
export async function readClip(read: (rect: Rect) => Promise<CellMap>, rect: Rect): Promise<Clip> {
  const [cells, yieldIfDue] = [new CellMap(), createYielder()];
  for (let top = 0; top < rect.height; top += TILE_SIDE) {
    const band = await read({ ...rect, y: rect.y + top, height: Math.min(TILE_SIDE, rect.height - top) });
    for (const [column, tile] of band.tiles) cells.tiles.set(tileKey(column, top / TILE_SIDE), tile);
    checkClipTiles(cells.tiles.size);
    await yieldIfDue(0);
  }
  return { cells, size: { width: rect.width, height: rect.height } };
}

export async function cropClip(cells: CellMap, rect: Rect): Promise<Clip> {
  return {
    cells: await addGradually(new CellMap(), cells, { x: -rect.x, y: -rect.y }, { region: rect }),
    size: { width: rect.width, height: rect.height },
  };
}

/** Without its blank margins. An empty clip stays as it is. */
export function trimClip({ cells, size }: Clip): Promise<Clip> {
  return cropClip(cells, cells.bounds() ?? rectOf(size));
}

/** The rectangle of that size about the same middle. Rounding towards zero means that turning twice causes no drift. */
export function centredOn(rect: Rect, { width, height }: Size): Rect {
  const [right, down] = [Math.trunc((rect.width - width) / 2), Math.trunc((rect.height - height) / 2)];
  return { x: rect.x + right, y: rect.y + down, width, height };
}
