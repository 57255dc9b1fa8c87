// Cells out of any universe.

import { type Rect, relativeTo } from '../base/geometry.ts';
import type { CellMap } from '../cells/cell-map.ts';
import type { PlacedCells } from '../cells/placed-cells.ts';
import { tilesUnder } from '../cells/tiles.ts';
import { splitAtSeams } from '../topology/regions.ts';
import { liftFromWorld } from '../topology/transfer.ts';
import type { CellWindow, Universe } from './universe.ts';

/** Up to this many tiles, reading them all is quicker than first asking which are empty. */
const FEW_TILES = 64;

/** The tiles under some rectangles of a window, which may cross its seams. If there are many, the empty ones are left out. */
export async function tilesThatMatter(cellWindow: CellWindow, rects: readonly Rect[]): Promise<number[]> {
  const parts = rects.flatMap((rect) => splitAtSeams(cellWindow, rect));
  const keys = new Set(parts.flatMap(({ inWorld }) => tilesUnder(inWorld)));
  return keys.size <= FEW_TILES
    ? [...keys]
    : (await cellWindow.occupiedTiles()).filter((key) => keys.has(key));
}

export async function allCellsOf(universe: Pick<Universe, 'window'>): Promise<PlacedCells> {
  const cellWindow = await universe.window();
  return { origin: cellWindow.origin, cells: await cellWindow.readTiles(await cellWindow.occupiedTiles()) };
}

/** The cells of a rectangle, which may cross the seams, counted from its corner. */
export async function readRegion(universe: Universe, rect: Rect): Promise<CellMap> {
  const cellWindow = await universe.window({ reads: rect });
  const inWindow = relativeTo(cellWindow.origin, rect);
  return liftFromWorld(
    cellWindow,
    await cellWindow.readTiles(await tilesThatMatter(cellWindow, [inWindow])),
    inWindow,
  );
}
