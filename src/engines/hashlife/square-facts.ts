// What is known of a square as a whole. Each fact is worked out once for a square, wherever and whenever it turns up.

import { lowestBit, popCount, scramble } from '../../base/bits.ts';
import { LEAF_LEVEL, LEAF_SIDE, type Root, type Square } from '../../cells/tree/quadtree.ts';
import { occupiedRow, stateInLeaf } from '../../cells/tree/tree-measures.ts';
import type { Store } from './store.ts';

const QUARTERS = [0, 1, 2, 3];

export function exactPopulationOf(store: Store, { root }: Root): bigint {
  const counts = new Map<Square, bigint>();
  const countIn = (square: Square): bigint => {
    const rough = store.count(square);
    if (Number.isSafeInteger(rough)) return BigInt(rough);
    if (!counts.has(square))
      counts.set(
        square,
        QUARTERS.reduce((sum, index) => sum + countIn(store.quarter(square, index)), 0n),
      );
    return counts.get(square)!;
  };
  return countIn(root);
}

/** Of the cells themselves, so it outlasts a collection. It has 28 bits. */
export function hashOfSquare(store: Store, square: Square, level: number): number {
  if (square === 0) return 0;
  return store.recall('hash', square, 0, () => {
    let hash = level;
    if (level === LEAF_LEVEL) for (const row of store.rows(square)) hash = scramble(hash + row);
    else
      for (const index of QUARTERS)
        hash = scramble(hash + hashOfSquare(store, store.quarter(square, index), level - 1));
    return 1 + (hash >>> 4);
  });
}

/** How many cells of the first plane differ between two squares. */
export function changesBetween(store: Store, now: Square, later: Square, level: number): number {
  if (now === later) return 0;
  if (now === 0 || later === 0) return store.count(now || later);
  return store.recall('changes', now, later, () => {
    let changes = 0;
    if (level === LEAF_LEVEL) {
      const rows = store.rows(now).slice();
      for (const [y, row] of store.rows(later).entries()) changes += popCount(row ^ rows[y]);
    } else {
      for (const index of QUARTERS)
        changes += changesBetween(store, store.quarter(now, index), store.quarter(later, index), level - 1);
    }
    return changes;
  });
}

/** The cells of a leaf's row that are in odd states, which are a History rule's live ones. */
export function oddRow(rows: Uint16Array, y: number): number {
  return occupiedRow(rows, y) & ~(rows[LEAF_SIDE + y] ?? 0);
}

export function oddCellsIn(store: Store, square: Square, level: number): number {
  if (square === 0) return 0;
  // One more is kept, as there may be none.
  const kept = store.recall('oddCells', square, 0, () => {
    let count = 1;
    if (level === LEAF_LEVEL) {
      const rows = store.rows(square);
      for (let y = 0; y < LEAF_SIDE; y++) count += popCount(oddRow(rows, y));
    } else {
      for (const index of QUARTERS) count += oddCellsIn(store, store.quarter(square, index), level - 1);
    }
    return count;
  });
  return kept - 1;
}

/** The state of some occupied cell in a block of a leaf, or 0. `dice` says where the search begins. */
export function stateInBlock(
  rows: Uint16Array,
  left: number,
  top: number,
  side: number,
  dice: number,
): number {
  for (let turn = 0; turn < side; turn++) {
    const y = top + ((dice + turn) & (side - 1));
    const occupied = (occupiedRow(rows, y) >> left) & ((1 << side) - 1);
    if (occupied !== 0)
      return stateInLeaf(
        rows,
        left + lowestBit(occupied & (-1 << ((dice >> 8) & (side - 1))) || occupied),
        y,
      );
  }
  return 0;
}

/** The state of one of a square's occupied cells, each about as likely as another. See `state-tones.ts`. */
export function typicalStateOf(store: Store, square: Square, level: number): number {
  if (square === 0) return 0;
  return store.recall('state', square, 0, () => {
    const dice = scramble(hashOfSquare(store, square, level));
    if (level === LEAF_LEVEL) return stateInBlock(store.rows(square), 0, 0, LEAF_SIDE, dice);
    let place = (dice / 2 ** 32) * store.count(square);
    const parts = QUARTERS.map((index) => store.quarter(square, index)).filter((part) => part !== 0);
    const part = parts.find((each) => (place -= store.count(each)) < 0) ?? parts[0];
    return typicalStateOf(store, part, level - 1);
  });
}
