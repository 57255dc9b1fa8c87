// A selection that has been moved, turned or pasted floats over other cells, which it must not carry off.

import type { Point } from '../../base/geometry.ts';
import { CellMap } from '../../cells/cell-map.ts';
import { isEmptyTile, occupiedWord, TILE_PLANE_WORDS } from '../../cells/tiles.ts';

/** The cells in a selection's rectangle, counted from its corner. A cell may be in both, and then `own` shows. */
export interface Layers {
  readonly own: CellMap;
  readonly beneath: CellMap;
}

/** Cells this near share a neighbour, and so are parts of one pattern. */
const GROUP_REACH = 2;
/** Groups are found a cell at a time, so more cells than this are not told apart. */
const MOST_CELLS_TO_GROUP = 50_000;

/** The cells that are not at a place where `mask` has one. */
export function without(cells: CellMap, mask: CellMap): CellMap {
  const rest = new CellMap();
  for (const [key, tile] of cells.tiles) {
    const cover = mask.tiles.get(key);
    const kept = tile.map(
      (word, index) => word & ~(cover ? occupiedWord(cover, index % TILE_PLANE_WORDS) : 0),
    );
    if (!isEmptyTile(kept)) rest.tiles.set(key, kept);
  }
  return rest;
}

export function flatten({ own, beneath }: Layers): CellMap {
  return without(beneath, own).add(own, { x: 0, y: 0 });
}

function liveCellsNear(cells: CellMap, { x, y }: Point, reach: number): Point[] {
  const near: Point[] = [];
  for (let row = Math.max(0, y - reach); row <= y + reach; row++) {
    for (let column = Math.max(0, x - reach); column <= x + reach; column++)
      if (cells.get(column, row) !== 0) near.push({ x: column, y: row });
  }
  return near;
}

/** The groups of cells that touch a place where a cell lay beneath, and none where the selection had its own. */
function groupsStillBeneath(cells: CellMap, { own, beneath }: Layers): CellMap {
  const [unseen, found] = [new CellMap().add(cells, { x: 0, y: 0 }), new CellMap()];
  const takeNear = (cell: Point, reach: number): Point[] => {
    const near = liveCellsNear(unseen, cell, reach);
    for (const { x, y } of near) unseen.set(x, y, 0);
    return near;
  };
  beneath.forEachCell((x, y) => {
    const group = takeNear({ x, y }, 1);
    for (let index = 0; index < group.length; index++) group.push(...takeNear(group[index], GROUP_REACH));
    if (group.some((cell) => liveCellsNear(own, cell, 1).length > 0)) return;
    for (const cell of group) found.set(cell.x, cell.y, cells.get(cell.x, cell.y));
  });
  return found;
}

/**
 * Tells which of the cells now in a selection are its own, given its layers as they were left. That is exact if the
 * cells are as they were. After a step or a stroke, what lay beneath stays there if it has kept its place and kept
 * clear of the selection's cells, as a block or a blinker does. Everything else is the selection's. So is
 * everything, if there are too many cells to tell apart; `onTooMany` then hears of it.
 */
export function separate(cells: CellMap, left: Layers | undefined, onTooMany?: () => void): Layers {
  if (left && cells.equals(flatten(left))) return left;
  const canGroup = left && cells.population() + left.beneath.population() <= MOST_CELLS_TO_GROUP;
  if (left && !canGroup) onTooMany?.();
  if (!canGroup) return { own: cells, beneath: new CellMap() };
  const beneath = groupsStillBeneath(cells, left);
  return { own: without(cells, beneath), beneath };
}
