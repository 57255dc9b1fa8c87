// A whole tree as a cell map, for whatever cannot work on squares.

import { tooLarge } from '../../base/errors.ts';
import { cornerOf, MAX_SIDE, type Point, sizeOf } from '../../base/geometry.ts';
import { CellMap } from '../cell-map.ts';
import type { PlacedCells } from '../placed-cells.ts';
import { type Tile, TILE_LEVEL, TILE_PLANE_WORDS, TILE_SIDE, tileKey, withoutEmptyPlanes } from '../tiles.ts';
import { type Quadtree, type Square, treeOf } from './quadtree.ts';
import { boundsOfTree, isPlain, plainRect, tileCountOf } from './tree-measures.ts';
import { offsetInTile, squaresIn, squaresOver, tileOfSquare } from './tree-tiles.ts';

/** The most memory for one pattern's cells. Within a map's width, only patterns with many states can reach it. */
export const MAX_CELL_BYTES = 2 ** 30;
const TILES_ACROSS_MAP = MAX_SIDE / TILE_SIDE;

/**
 * A tree that is too wide or too full is refused before any cell is made. So is one that lies too far out for plain
 * numbers to place it, unless it may be centred.
 */
export function unfolded(quadtree: Quadtree, whenFarOut: 'refuse' | 'centre' = 'refuse'): PlacedCells {
  const tree = treeOf(quadtree);
  const bounds = boundsOfTree(tree);
  if (!bounds) return { cells: new CellMap(), origin: { x: 0, y: 0 } };
  if (bounds.width > MAX_SIDE || bounds.height > MAX_SIDE) {
    throw tooLarge(
      `The pattern is too large: it is ${bounds.width} cells wide and ${bounds.height} high, and the limit is ${MAX_SIDE}x${MAX_SIDE}.`,
    );
  }
  if (tileCountOf(tree) * tree.planes * TILE_PLANE_WORDS * 4 > MAX_CELL_BYTES) {
    throw tooLarge(
      `The pattern is too large: its states need more memory than the limit of ${MAX_CELL_BYTES / 2 ** 20} MiB.`,
    );
  }
  if (!isPlain(bounds) && whenFarOut === 'refuse')
    throw tooLarge('The pattern lies too far out: the limit is 2^53 cells from the middle.');

  const corner: Point = isPlain(bounds) ? plainRect(bounds) : cornerOf(sizeOf(plainRect(bounds)));
  const { first, size } = squaresOver(bounds, TILE_LEVEL);
  // The tree's own tiles are quickest to make, but the widest patterns reach into one more of them than a map has.
  const isAligned = size.width <= TILES_ACROSS_MAP && size.height <= TILES_ACROSS_MAP;
  const margin = offsetInTile(bounds);
  const cells = new CellMap();
  const drawn = new Map<Square, Tile>();
  squaresIn(tree, TILE_LEVEL, first, size).forEach((square, index) => {
    if (square === 0) return;
    const [column, row] = [index % size.width, Math.floor(index / size.width)];
    const tile = drawn.get(square)?.slice() ?? withoutEmptyPlanes(tileOfSquare(tree, square));
    drawn.set(square, tile);
    if (isAligned) cells.tiles.set(tileKey(column, row), tile);
    else
      cells.add(new CellMap([[0, tile]]), {
        x: column * TILE_SIDE - margin.x,
        y: row * TILE_SIDE - margin.y,
      });
  });
  const before = isAligned ? margin : { x: 0, y: 0 };
  return { cells, origin: { x: corner.x - before.x, y: corner.y - before.y } };
}
