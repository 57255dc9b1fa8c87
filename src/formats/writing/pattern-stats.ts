import { popCount } from '../../base/bits.ts';
import type { Rect } from '../../base/geometry.ts';
import { occupiedWord, TILE_PLANE_WORDS } from '../../cells/tiles.ts';
import type { Yielder } from '../../base/tasks.ts';
import { LEAF_SIDE, type Quadtree, treeOf } from '../../cells/tree/quadtree.ts';
import {
  type BigPoint,
  boundsOfTree,
  occupiedRow,
  occurrencesOfLeaves,
} from '../../cells/tree/tree-measures.ts';
import type { AnyPattern, Pattern } from '../pattern.ts';

const LEAVES_BETWEEN_PAUSES = 4096;

/** What a writer must know before its first line. */
export interface PatternStats {
  /** The place that `bounds` and the runs are counted from. */
  readonly origin: BigPoint;
  /** The smallest rectangle round the cells; it has no size if there are none. */
  readonly bounds: Rect;
  readonly population: number;
  /** How often a row changes between dead and not, at least. Each change costs RLE a character. */
  readonly changes: number;
  readonly multiState: boolean;
  /** For a tree, how many leaves it would unfold to. */
  readonly leafCount?: number;
}

export function statsOf(pattern: AnyPattern, yieldIfDue: Yielder): Promise<PatternStats> {
  return 'tree' in pattern ? statsOfTree(pattern.tree, yieldIfDue) : statsOfCells(pattern, yieldIfDue);
}

/** Each leaf is looked at once, however often it occurs. */
async function statsOfTree(quadtree: Quadtree, yieldIfDue: Yielder): Promise<PatternStats> {
  const tree = treeOf(quadtree);
  const { x, y, width, height } = boundsOfTree(tree) ?? { x: 0n, y: 0n, width: 0n, height: 0n };
  const sums = { population: 0, changes: 0, leafCount: 0, multiState: false };
  const occurrences = occurrencesOfLeaves(quadtree);
  for (let leaf = 0; leaf < occurrences.length; leaf++) {
    const rows = tree.rows(-1 - leaf);
    const times = occurrences[leaf];
    for (let row = 0; row < LEAF_SIDE && times > 0; row++) {
      const bits = occupiedRow(rows, row);
      if (bits === 0) continue;
      sums.population += times * popCount(bits);
      sums.changes += times * popCount((bits ^ (bits >> 1)) & 0x7fff);
      sums.multiState ||= bits !== rows[row];
    }
    sums.leafCount += times;
    if (leaf % LEAVES_BETWEEN_PAUSES === 0) await yieldIfDue(leaf / occurrences.length);
  }
  return { origin: { x, y }, bounds: { x: 0, y: 0, width: Number(width), height: Number(height) }, ...sums };
}

/** Counts in one pass, and unlike the cell map's own count, lets other work run. */
async function statsOfCells({ cells, origin }: Pattern, yieldIfDue: Yielder): Promise<PatternStats> {
  let [population, changes, done] = [0, 0, 0];
  let multiState = false;
  for (const tile of cells.tiles.values()) {
    for (let index = 0; index < TILE_PLANE_WORDS; index++) {
      const word = occupiedWord(tile, index) | 0;
      if (word === 0) continue;
      population += popCount(word);
      changes += popCount((word ^ (word >>> 1)) & 0x7fffffff);
      multiState ||= word !== (tile[index] | 0);
    }
    await yieldIfDue(++done / cells.tiles.size);
  }
  const bounds = cells.bounds() ?? { x: 0, y: 0, width: 0, height: 0 };
  return { origin: { x: BigInt(origin.x), y: BigInt(origin.y) }, bounds, population, changes, multiState };
}
