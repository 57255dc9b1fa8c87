// A birth takes cells that touch their child, so the pieces of a periodic pattern that never touch can affect
// each other in one way only: by crowding an empty cell in which one of them, left alone, would cause a birth.

import { DisjointSets } from './disjoint-sets.ts';

/** An empty cell that borders several pieces and stays empty. */
export interface Truce {
  readonly table: Uint8Array;
  /** For each piece, the bits that it sets in the cell's neighbourhood. */
  readonly shares: ReadonlyMap<number, number>;
}

/** The search is exponential at worst. A pattern that outlasts this many steps is not named. */
const SEARCH_STEPS = 50_000;

/** The pieces are all one object, or else the search for a way to part them was given up. */
export type Unparted = 'whole' | 'undecided';

/** The same truce between groups of pieces. */
function regrouped({ table, shares }: Truce, groupOf: (piece: number) => number): Truce {
  const sums = new Map<number, number>();
  for (const [piece, bits] of shares) sums.set(groupOf(piece), (sums.get(groupOf(piece)) ?? 0) | bits);
  return { table, shares: sums };
}

function isBroken({ table, shares }: Truce): boolean {
  for (const bits of shares.values()) if (table[bits] === 1) return true;
  return false;
}

/** Joins the sides of every broken truce that has at most so many, until none is left. Returns the groups. */
function joinBroken(pieces: number, truces: readonly Truce[], mostSides: number): number[] {
  const sets = new DisjointSets(pieces);
  for (let changed = true; changed;) {
    changed = false;
    for (const truce of truces) {
      const now = regrouped(truce, (piece) => sets.find(piece));
      if (now.shares.size > mostSides || !isBroken(now)) continue;
      const [first, ...others] = now.shares.keys();
      for (const other of others) sets.join(first, other);
      changed = true;
    }
  }
  return sets.numbered();
}

/** Backtracks for two or more groups that keep every truce, trying each piece in a group of its own first. */
function searchGroups(pieces: number, truces: readonly Truce[]): number[] | Unparted {
  const decidedBy = Array.from({ length: pieces }, (): Truce[] => []);
  for (const truce of truces) decidedBy[Math.max(...truce.shares.keys())].push(truce);
  const groups: number[] = [];
  let steps = 0;

  function place(piece: number, used: number): boolean {
    if (piece === pieces) return used > 1;
    for (let group = used; group >= 0 && steps++ < SEARCH_STEPS; group--) {
      groups[piece] = group;
      if (decidedBy[piece].some((truce) => isBroken(regrouped(truce, (other) => groups[other])))) continue;
      if (place(piece + 1, Math.max(used, group + 1))) return true;
    }
    return false;
  }
  if (place(0, 0)) return groups;
  return steps > SEARCH_STEPS ? 'undecided' : 'whole';
}

/** Gives each piece one of two or more groups that each run alone as they do together, if there are such. */
export function partition(pieces: number, truces: readonly Truce[]): number[] | Unparted {
  // Where just two sides meet, a broken truce leaves no choice.
  const bundleOf = joinBroken(pieces, truces, 2);
  const bundles = Math.max(...bundleOf) + 1;
  if (bundles === 1) return 'whole';
  const open = truces.map((truce) => regrouped(truce, (piece) => bundleOf[piece]));

  // Joining all sides is quick and always safe, but may join more than it must.
  const safe = joinBroken(bundles, open, Infinity);
  const groups = safe.some((group) => group > 0) ? safe : searchGroups(bundles, open);
  return typeof groups === 'string' ? groups : bundleOf.map((bundle) => groups[bundle]);
}
