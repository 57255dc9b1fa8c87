// Reads a tree row by row. The squares that lie side by side form a band, which is split into its upper and lower
// halves until it is a row of leaves, so empty space costs nothing.

import { lowBits, lowestBit } from '../../base/bits.ts';
import {
  LEAF_LEVEL,
  LEAF_SIDE,
  type Quadtree,
  type Square,
  TREE_CENTRE,
  treeOf,
} from '../../cells/tree/quadtree.ts';
import { boundsOfTree, stateInLeaf } from '../../cells/tree/tree-measures.ts';
import { squaresIn, squaresOver } from '../../cells/tree/tree-tiles.ts';
import type { RunVisitor } from './writer.ts';

/** Plain numbers are exact for the corner of any square of this level that touches a box 2⁵³ wide. */
const HIGHEST_BAND_LEVEL = 50;
const ROWS_BETWEEN_PAUSES = 2048;

interface Band {
  readonly level: number;
  readonly top: number;
  /** None is empty. */
  readonly squares: Square[];
  readonly lefts: number[];
}

/** From the top, with places counted from the corner of the cells' box. */
function* bandsOfLeaves(quadtree: Quadtree): Generator<Band> {
  const tree = treeOf(quadtree);
  const bounds = boundsOfTree(tree);
  if (!bounds) return;
  const level = Math.min(tree.level - 1, HIGHEST_BAND_LEVEL);
  const { first, size } = squaresOver(bounds, level);
  const grid = squaresIn(tree, level, first, size);
  const startOf = (axis: 'x' | 'y', index: number): number =>
    Number(((first[axis] + BigInt(index)) << BigInt(level)) + BigInt(TREE_CENTRE[axis]) - bounds[axis]);
  const waiting: Band[] = [];
  for (let row = size.height - 1; row >= 0; row--) {
    const band: Band = { level, top: startOf('y', row), squares: [], lefts: [] };
    for (let column = 0; column < size.width; column++)
      addTo(band, grid[row * size.width + column], startOf('x', column));
    waiting.push(band);
  }
  for (let band = waiting.pop(); band; band = waiting.pop()) {
    if (band.level === LEAF_LEVEL) {
      yield band;
      continue;
    }
    const half = 2 ** (band.level - 1);
    for (let down = 1; down >= 0; down--) {
      const part: Band = { level: band.level - 1, top: band.top + down * half, squares: [], lefts: [] };
      for (let index = 0; index < band.squares.length; index++) {
        addTo(part, tree.quarter(band.squares[index], 2 * down), band.lefts[index]);
        addTo(part, tree.quarter(band.squares[index], 2 * down + 1), band.lefts[index] + half);
      }
      if (part.squares.length > 0) waiting.push(part);
    }
  }
}

function addTo({ squares, lefts }: Band, square: Square, left: number): void {
  if (square === 0) return;
  squares.push(square);
  lefts.push(left);
}

/**
 * Visits the runs of a tree that is at most 2⁵³ cells wide and high, and pauses now and then with the row reached. A row
 * can hold more than fits in memory, so it also pauses within one, and there it cuts a run if it may.
 */
export function* scanTree(quadtree: Quadtree, visit: RunVisitor, mayCutRuns: boolean): Generator<number> {
  const { leaves, planes } = quadtree;
  const tree = treeOf(quadtree);
  const leafLength = planes * LEAF_SIDE;
  const run = { start: 0, end: 0, y: 0, state: 0 };
  const endRun = (): void => {
    if (run.state !== 0) visit(run.start, run.end - run.start, run.state, run.y);
    run.state = 0;
  };
  const scan = ({ squares, lefts, top }: Band, row: number, from: number, to: number): void => {
    for (let index = from; index < to; index++) {
      const at = (-squares[index] - 1) * leafLength + row;
      let dying = 0;
      for (let plane = 1; plane < planes; plane++) dying |= leaves[at + plane * LEAF_SIDE];
      const rows = dying === 0 ? undefined : tree.rows(squares[index]);
      for (let bits = leaves[at] | dying; bits !== 0;) {
        const bit = lowestBit(bits);
        const length = rows ? 1 : lowestBit(~(bits >> bit));
        const state = rows ? stateInLeaf(rows, bit, row) : 1;
        const x = lefts[index] + bit;
        if (x !== run.end || state !== run.state) {
          endRun();
          run.start = x;
          run.y = top + row;
          run.state = state;
        }
        run.end = x + length;
        bits &= ~lowBits(bit + length);
      }
    }
  };
  let scanned = 0;
  for (const band of bandsOfLeaves(quadtree)) {
    for (let row = 0; row < LEAF_SIDE; row++) {
      for (let from = 0; from < band.squares.length;) {
        const to = Math.min(band.squares.length, from + ROWS_BETWEEN_PAUSES - scanned);
        scan(band, row, from, to);
        scanned = (scanned + to - from) % ROWS_BETWEEN_PAUSES;
        from = to;
        if (scanned > 0) continue;
        if (mayCutRuns) endRun();
        yield band.top + row;
      }
      endRun();
    }
  }
}
