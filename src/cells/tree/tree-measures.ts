// What can be found out about a tree at the cost of its squares, however many cells they stand for.

import { lowestBit, popCount } from '../../base/bits.ts';
import type { Rect } from '../../base/geometry.ts';
import { stateOfPlaneBits, TILE_LEVEL, TILE_SIDE } from '../tiles.ts';
import {
  LEAF_LEVEL,
  LEAF_SIDE,
  leafCountOf,
  type Quadtree,
  type Square,
  type Tree,
  TREE_CENTRE,
  treeOf,
} from './quadtree.ts';

export interface BigPoint {
  readonly x: bigint;
  readonly y: bigint;
}

export interface BigRect extends BigPoint {
  readonly width: bigint;
  readonly height: bigint;
}

/** It is rounded past 2⁵³. */
export function plainRect({ x, y, width, height }: BigRect): Rect {
  return { x: Number(x), y: Number(y), width: Number(width), height: Number(height) };
}

/** Whether plain numbers are exact for its size, and for every place in the tiles that it touches. */
export function isPlain({ x, y, width, height }: BigRect): boolean {
  const limit = 2 ** 53 - 2 * TILE_SIDE;
  return [x, y, x + width, y + height, width, height].every((value) => value >= -limit && value <= limit);
}

/** The cells of a leaf's row that are in any state but 0. */
export function occupiedRow(rows: Uint16Array, y: number): number {
  let row = 0;
  for (let at = y; at < rows.length; at += LEAF_SIDE) row |= rows[at];
  return row;
}

export function stateInLeaf(rows: Uint16Array, x: number, y: number): number {
  let bits = 0;
  for (let plane = 0, at = y; at < rows.length; plane++, at += LEAF_SIDE)
    bits |= ((rows[at] >> x) & 1) << plane;
  return stateOfPlaneBits(bits);
}

export function populationOfLeaf(rows: Uint16Array): number {
  let count = 0;
  for (let y = 0; y < LEAF_SIDE; y++) count += popCount(occupiedRow(rows, y));
  return count;
}

/** One of a square's four sides. */
interface Side {
  /** The two quarters along it, and then the other two. */
  readonly near: readonly number[];
  readonly far: readonly number[];
  /** How many empty rows or columns of a leaf lie along it, given a bit for each that is not empty. */
  readonly gap: (columns: number, rows: number) => number;
}

const SIDES: readonly Side[] = [
  { near: [0, 2], far: [1, 3], gap: (columns) => lowestBit(columns) },
  { near: [0, 1], far: [2, 3], gap: (_, rows) => lowestBit(rows) },
  { near: [1, 3], far: [0, 2], gap: (columns) => Math.clz32(columns) - LEAF_SIDE },
  { near: [2, 3], far: [0, 1], gap: (_, rows) => Math.clz32(rows) - LEAF_SIDE },
];

/** The empty space along one side of a tree. Only the squares that are nearest to that side are followed down. */
function gapAlong(tree: Tree, { near, far, gap }: Side): bigint {
  let nearest = new Set([tree.root]);
  let width = 0n;
  const quartersAt = (indices: readonly number[]): Set<Square> => {
    const quarters = new Set<Square>();
    for (const square of nearest) for (const index of indices) quarters.add(tree.quarter(square, index));
    quarters.delete(0);
    return quarters;
  };
  for (let level = tree.level; level > LEAF_LEVEL; level--) {
    const quarters = quartersAt(near);
    if (quarters.size === 0) width += 1n << BigInt(level - 1);
    nearest = quarters.size > 0 ? quarters : quartersAt(far);
  }
  let occupiedColumns = 0;
  let occupiedRows = 0;
  for (const leaf of nearest) {
    const rows = tree.rows(leaf);
    for (let y = 0; y < LEAF_SIDE; y++) {
      occupiedColumns |= occupiedRow(rows, y);
      if (occupiedRow(rows, y) !== 0) occupiedRows |= 1 << y;
    }
  }
  return width + BigInt(gap(occupiedColumns, occupiedRows));
}

/** The box of the cells in Golly's coordinates, if there are any. */
export function boundsOfTree(tree: Tree): BigRect | undefined {
  if (tree.root === 0) return undefined;
  const [left, top, right, bottom] = SIDES.map((side) => gapAlong(tree, side));
  const half = 1n << BigInt(tree.level - 1);
  return {
    x: BigInt(TREE_CENTRE.x) - half + left,
    y: BigInt(TREE_CENTRE.y) - half + top,
    width: 2n * half - left - right,
    height: 2n * half - top - bottom,
  };
}

/** Adds up a value of each square of one level that is not empty. The sum is rounded past 2⁵³. */
export function sumOver(tree: Tree, level: number, valueOf: (square: Square) => number): number {
  const sums = new Map<Square, number>([[0, 0]]);
  const sumIn = (square: Square, at: number): number => {
    let sum = sums.get(square);
    if (sum !== undefined) return sum;
    sum = at === level ? valueOf(square) : 0;
    for (let index = 0; at > level && index < 4; index++) sum += sumIn(tree.quarter(square, index), at - 1);
    sums.set(square, sum);
    return sum;
  };
  return sumIn(tree.root, tree.level);
}

/** How many tiles its cells would take. */
export function tileCountOf(tree: Tree): number {
  return sumOver(tree, TILE_LEVEL, () => 1);
}

/** How often each leaf occurs, in the order of `leaves`. It is rounded past 2⁵³. */
export function occurrencesOfLeaves(quadtree: Quadtree): Float64Array {
  const { root, branches } = quadtree;
  const ofLeaves = new Float64Array(leafCountOf(quadtree));
  const ofBranches = new Float64Array(root + 1);
  ofBranches[root] = 1;
  for (let at = 4 * root - 1; at >= 0; at--) {
    const quarter = branches[at];
    if (quarter > 0) ofBranches[quarter] += ofBranches[(at >> 2) + 1];
    else if (quarter < 0) ofLeaves[-quarter - 1] += ofBranches[(at >> 2) + 1];
  }
  return ofLeaves;
}

/** The same tree, with every cell that is in any state but 0 alive. */
export function withAllAlive(quadtree: Quadtree): Quadtree {
  const tree = treeOf(quadtree);
  const leaves = new Uint16Array(leafCountOf(quadtree) * LEAF_SIDE);
  for (let at = 0; at < leaves.length; at += LEAF_SIDE) {
    const rows = tree.rows(-1 - at / LEAF_SIDE);
    for (let y = 0; y < LEAF_SIDE; y++) leaves[at + y] = occupiedRow(rows, y);
  }
  return { ...quadtree, planes: 1, leaves };
}

export function highestStateOf({ leaves, planes }: Quadtree): number {
  let highest = Math.min(1, leaves.length);
  for (let at = 0; planes > 1 && at < leaves.length; at += planes * LEAF_SIDE) {
    const rows = leaves.subarray(at, at + planes * LEAF_SIDE);
    for (let y = 0; y < LEAF_SIDE; y++) {
      // Narrow the row to its cells in the highest state: from the top plane down, keep those with that plane's bit.
      let leaders = occupiedRow(rows, y);
      if (leaders === 0) continue;
      for (let plane = planes - 1; plane >= 0; plane--)
        leaders = leaders & rows[plane * LEAF_SIDE + y] || leaders;
      highest = Math.max(highest, stateInLeaf(rows, lowestBit(leaders), y));
    }
  }
  return highest;
}
