// Cells as a quadtree, in which a square that recurs is held once. It has no limit of width, and a few thousand squares
// can stand for more cells than could ever be listed.
//
// A square of level n is 2ⁿ cells on a side. Those of level 4 are leaves, and each above has four quarters, in the order
// NW, NE, SW, SE. As in Golly's files, the root's centre is the top left corner of cell (0, 1).

import type { Point } from '../../base/geometry.ts';
import { withRoomFor } from '../../base/growing.ts';
import { TILE_LEVEL } from '../tiles.ts';

export const LEAF_LEVEL = 4;
export const LEAF_SIDE = 1 << LEAF_LEVEL;
/** A root's quarters are made of whole tiles. */
export const LOWEST_ROOT_LEVEL = TILE_LEVEL + 1;
/** A plain number can still say roughly how wide such a root is. */
export const HIGHEST_ROOT_LEVEL = 1000;
export const TREE_CENTRE: Point = { x: 0, y: 1 };

/** Names a square to whoever holds it. 0 is empty space at every level, and no other square is empty. */
export type Square = number;

export interface Root {
  readonly level: number;
  readonly root: Square;
}

/** A tree that can be read: a file's, a `Quadtree`, or the one that HashLife is working on. */
export interface Tree extends Root {
  /** As a tile has them. */
  readonly planes: number;
  quarter(square: Square, index: number): Square;
  /** Sixteen rows for each plane, with the leftmost cell in the lowest bit. They last until the next call. */
  rows(leaf: Square): Uint16Array;
}

export interface SquareMaker {
  readonly planes: number;
  /** Planes that are missing are empty, and any beyond its own must be. */
  leaf(rows: Uint16Array): Square;
  join(nw: Square, ne: Square, sw: Square, se: Square): Square;
}

/** A tree as plain data, which is never changed. Leaves are numbered from -1 down, and branches from 1 up. */
export interface Quadtree extends Root {
  readonly planes: number;
  readonly leaves: Uint16Array<ArrayBuffer>;
  /** Four quarters for each. A quarter comes before any branch that has it. */
  readonly branches: Int32Array<ArrayBuffer>;
}

export function isQuadtree(value: object): value is Quadtree {
  return 'branches' in value;
}

export function bytesOfQuadtree({ leaves, branches }: Quadtree): number {
  return leaves.byteLength + branches.byteLength;
}

export function leafCountOf({ leaves, planes }: Quadtree): number {
  return leaves.length / (planes * LEAF_SIDE);
}

export function treeOf({ level, root, planes, leaves, branches }: Quadtree): Tree {
  const length = planes * LEAF_SIDE;
  return {
    level,
    root,
    planes,
    quarter: (square, index) => square && branches[4 * square - 4 + index],
    rows: (leaf) => leaves.subarray((-leaf - 1) * length, -leaf * length),
  };
}

/** Makes a `Quadtree`. It does not look for squares that are alike, so its caller makes each once. */
export class QuadtreeMaker implements SquareMaker {
  readonly planes: number;
  #leaves = new Uint16Array(1024);
  #branches = new Int32Array(1024);
  #leafCount = 0;
  #branchCount = 0;

  constructor(planes: number) {
    this.planes = planes;
  }

  leaf(rows: Uint16Array): Square {
    const length = this.planes * LEAF_SIDE;
    const at = this.#leafCount * length;
    const leaves = (this.#leaves = withRoomFor(at + length, this.#leaves));
    let occupied = 0;
    for (let index = Math.min(length, rows.length) - 1; index >= 0; index--)
      occupied |= leaves[at + index] = rows[index];
    if (occupied === 0) return 0;
    return -++this.#leafCount;
  }

  join(nw: Square, ne: Square, sw: Square, se: Square): Square {
    if ((nw | ne | sw | se) === 0) return 0;
    const at = 4 * this.#branchCount;
    this.#branches = withRoomFor(at + 4, this.#branches);
    this.#branches[at] = nw;
    this.#branches[at + 1] = ne;
    this.#branches[at + 2] = sw;
    this.#branches[at + 3] = se;
    return ++this.#branchCount;
  }

  finish({ level, root }: Root): Quadtree {
    const { planes } = this;
    const leaves = this.#leaves.slice(0, this.#leafCount * planes * LEAF_SIDE);
    return { level, root, planes, leaves, branches: this.#branches.slice(0, 4 * this.#branchCount) };
  }
}

/** Makes each of a tree's squares once. `change` may alter a leaf's cells on the way. */
export function copyTree(tree: Tree, maker: SquareMaker, change?: (rows: Uint16Array) => Uint16Array): Root {
  const copies = new Map<Square, Square>([[0, 0]]);
  const copy = (square: Square, level: number): Square => {
    let made = copies.get(square);
    if (made !== undefined) return made;
    if (level === LEAF_LEVEL) made = maker.leaf(change?.(tree.rows(square)) ?? tree.rows(square));
    else {
      made = maker.join(
        copy(tree.quarter(square, 0), level - 1),
        copy(tree.quarter(square, 1), level - 1),
        copy(tree.quarter(square, 2), level - 1),
        copy(tree.quarter(square, 3), level - 1),
      );
    }
    copies.set(square, made);
    return made;
  };
  return { level: tree.level, root: copy(tree.root, tree.level) };
}

export function quadtreeOf(tree: Tree): Quadtree {
  const maker = new QuadtreeMaker(tree.planes);
  return maker.finish(copyTree(tree, maker));
}
