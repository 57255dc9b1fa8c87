// From tiles to a tree, and back.

import { type Point, type Rect, type Size } from '../../base/geometry.ts';
import { CellMap } from '../cell-map.ts';
import type { PlacedCells } from '../placed-cells.ts';
import {
  isEmptyTile,
  planesOf,
  type Tile,
  TILE_LEVEL,
  TILE_PLANE_WORDS,
  TILE_ROW_WORDS,
  TILE_SIDE,
  tileColumn,
  tileKey,
  tileRow,
} from '../tiles.ts';
import { Assembly, atOnce, type Gradual } from './assembly.ts';
import {
  LEAF_LEVEL,
  LEAF_SIDE,
  type Root,
  type Square,
  type SquareMaker,
  type Tree,
  TREE_CENTRE,
} from './quadtree.ts';
import type { BigPoint, BigRect } from './tree-measures.ts';

/** Places that are fewer squares apart than 2 to this power are kept in plain numbers. */
const PLAIN_LEVELS = 30;
const LEAVES_ACROSS_TILE = TILE_SIDE / LEAF_SIDE;

/** The square of a level that holds a cell, counted from the tree's centre. */
export function squareHolding(cell: Point | BigPoint, level: number): BigPoint {
  const along = (axis: 'x' | 'y'): bigint =>
    (BigInt(cell[axis]) - BigInt(TREE_CENTRE[axis])) >> BigInt(level);
  return { x: along('x'), y: along('y') };
}

/** Where a cell lies within the tree's tile that holds it. */
export function offsetInTile(cell: Point | BigPoint): Point {
  const along = (axis: 'x' | 'y'): number =>
    Number(BigInt.asUintN(TILE_LEVEL, BigInt(cell[axis]) - BigInt(TREE_CENTRE[axis])));
  return { x: along('x'), y: along('y') };
}

/** Golly's coordinates of such a square's top left cell. */
export function cornerOfSquare({ x, y }: BigPoint, level: number): Point {
  const side = 2 ** level;
  return { x: Number(x) * side + TREE_CENTRE.x, y: Number(y) * side + TREE_CENTRE.y };
}

/** The fewest squares of a level that cover a rectangle of cells. */
export function squaresOver(cells: Rect | BigRect, level: number): { first: BigPoint; size: Size } {
  const first = squareHolding(cells, level);
  const x = BigInt(cells.x) + BigInt(cells.width) - 1n;
  const last = squareHolding({ x, y: BigInt(cells.y) + BigInt(cells.height) - 1n }, level);
  return { first, size: { width: Number(last.x - first.x) + 1, height: Number(last.y - first.y) + 1 } };
}

/** A rectangle of the squares of a level below the root's, row by row. It costs what is in it, and no more. */
export function squaresIn(tree: Tree, level: number, first: BigPoint, { width, height }: Size): Int32Array {
  const squares = new Int32Array(width * height);
  const fill = (square: Square, side: number, x: number, y: number): void => {
    if (square === 0 || x >= width || y >= height || x + side <= 0 || y + side <= 0) return;
    if (side === 1) return void (squares[y * width + x] = square);
    const half = side >> 1;
    fill(tree.quarter(square, 0), half, x, y);
    fill(tree.quarter(square, 1), half, x + half, y);
    fill(tree.quarter(square, 2), half, x, y + half);
    fill(tree.quarter(square, 3), half, x + half, y + half);
  };
  const approach = (square: Square, above: number, x: bigint, y: bigint): void => {
    const half = 1n << BigInt(above - 1);
    if (square === 0 || x >= width || y >= height || x <= -2n * half || y <= -2n * half) return;
    if (above <= PLAIN_LEVELS) return fill(square, 2 ** above, Number(x), Number(y));
    for (let index = 0; index < 4; index++)
      approach(tree.quarter(square, index), above - 1, index & 1 ? x + half : x, index & 2 ? y + half : y);
  };
  const half = 1n << BigInt(tree.level - level - 1);
  approach(tree.root, tree.level - level, -half - first.x, -half - first.y);
  return squares;
}

/** The squares that are not empty among a rectangle of tiles, at most 256 a side, by their keys within it. */
export function tileSquaresIn(tree: Tree, first: BigPoint, size: Size): Map<number, Square> {
  const squares = new Map<number, Square>();
  squaresIn(tree, TILE_LEVEL, first, size).forEach((square, index) => {
    if (square !== 0) squares.set(tileKey(index % size.width, Math.floor(index / size.width)), square);
  });
  return squares;
}

export function tileOfSquare(tree: Tree, square: Square): Tile {
  const tile = new Uint32Array(tree.planes * TILE_PLANE_WORDS);
  const halves = new Uint16Array(tile.buffer);
  const draw = (part: Square, side: number, x: number, y: number): void => {
    if (part === 0) return;
    if (side > 1) {
      for (let index = 0, half = side >> 1; index < 4; index++)
        draw(tree.quarter(part, index), half, x + (index & 1) * half, y + (index >> 1) * half);
      return;
    }
    const rows = tree.rows(part);
    for (let at = 0; at < rows.length; at++) {
      const row = (at >> LEAF_LEVEL) * TILE_SIDE + y * LEAF_SIDE + (at % LEAF_SIDE);
      halves[row * LEAVES_ACROSS_TILE + x] = rows[at];
    }
  };
  draw(square, LEAVES_ACROSS_TILE, 0, 0);
  return tile;
}

/** The cells of a rectangle of tiles, at most 256 a side, counted from its corner. */
export function cellsIn(tree: Tree, first: BigPoint, size: Size): CellMap {
  const squares = [...tileSquaresIn(tree, first, size)];
  return new CellMap(squares.map(([key, square]) => [key, tileOfSquare(tree, square)]));
}

/** Tiles with no limit to their number across or down. Tile (0, 0) has its corner at `origin`. */
export interface LooseTiles {
  readonly origin: Point;
  readonly tiles: Iterable<Point & { readonly tile: Tile }>;
}

export function looseTilesOf({ cells, origin }: PlacedCells): LooseTiles {
  return {
    origin,
    tiles: [...cells.tiles].map(([key, tile]) => ({ x: tileColumn(key), y: tileRow(key), tile })),
  };
}

/** Adds the cells of a tile, moved right and down, as far as they land on another. */
function addMoved(tile: Tile, right: number, down: number, target: Tile): void {
  const words = right >> 5;
  const bit = right & 31;
  const top = Math.max(0, -down) * TILE_ROW_WORDS;
  const bottom = Math.min(TILE_SIDE, TILE_SIDE - down) * TILE_ROW_WORDS;
  for (let plane = 0; plane < tile.length; plane += TILE_PLANE_WORDS) {
    for (let index = plane + top; index < plane + bottom; index++) {
      const bits = tile[index];
      if (bits === 0) continue;
      const word = (index % TILE_ROW_WORDS) + words;
      const to = index + down * TILE_ROW_WORDS + words;
      if (word >= 0 && word < TILE_ROW_WORDS) target[to] |= bits << bit;
      if (bit > 0 && word >= -1 && word < TILE_ROW_WORDS - 1) target[to + 1] |= bits >>> (32 - bit);
    }
  }
}

function squareOfTile(tile: Tile, maker: SquareMaker): Square {
  const halves = new Uint16Array(tile.buffer, tile.byteOffset, 2 * tile.length);
  const rows = new Uint16Array(planesOf(tile) * LEAF_SIDE);
  const make = (side: number, x: number, y: number): Square => {
    const half = side >> 1;
    if (half > 0) {
      return maker.join(
        make(half, x, y),
        make(half, x + half, y),
        make(half, x, y + half),
        make(half, x + half, y + half),
      );
    }
    let any = 0;
    for (let at = 0; at < rows.length; at++) {
      const row = (at >> LEAF_LEVEL) * TILE_SIDE + y * LEAF_SIDE + (at % LEAF_SIDE);
      any |= rows[at] = halves[row * LEAVES_ACROSS_TILE + x];
    }
    return any && maker.leaf(rows);
  };
  return make(LEAVES_ACROSS_TILE, 0, 0);
}

/** Makes the tree of some tiles. */
export function plant(tiles: LooseTiles, maker: SquareMaker): Root {
  return atOnce(planting(tiles, maker));
}

/** Unless the origin is the corner of one of the tree's tiles, each tile falls into four of those. */
export function planting({ origin, tiles }: LooseTiles, maker: SquareMaker): Gradual<Root> {
  const shift = offsetInTile(origin);
  const assembly = new Assembly(TILE_LEVEL, squareHolding(origin, TILE_LEVEL));
  const sources: Tile[] = [];
  for (const { x, y, tile } of tiles) {
    if (isEmptyTile(tile)) continue;
    for (let down = 0; down <= Math.sign(shift.y); down++) {
      for (let right = 0; right <= Math.sign(shift.x); right++)
        assembly.add(x + right, y + down, 4 * sources.length + 2 * down + right);
    }
    sources.push(tile);
  }
  const aligned = new Uint32Array(maker.planes * TILE_PLANE_WORDS);
  const draw = (piece: number): void =>
    addMoved(
      sources[piece >> 2],
      shift.x - (piece & 1) * TILE_SIDE,
      shift.y - ((piece >> 1) & 1) * TILE_SIDE,
      aligned,
    );
  return assembly.build(maker, draw, () => {
    const square = squareOfTile(aligned, maker);
    aligned.fill(0);
    return square;
  });
}
