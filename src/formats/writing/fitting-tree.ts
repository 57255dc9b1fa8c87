// A few squares can stand for more than any disk holds, so only macrocell takes every tree.

import { hasCode, type LifeError, tooLarge } from '../../base/errors.ts';
import { MAX_SIDE } from '../../base/geometry.ts';
import { treeOf } from '../../cells/tree/quadtree.ts';
import { boundsOfTree } from '../../cells/tree/tree-measures.ts';
import { MAX_FILE_BYTES, MEBIBYTE } from '../limits.ts';
import type { Pattern, TreePattern } from '../pattern.ts';
import { unfoldedPattern } from '../unfolded-pattern.ts';
import type { PatternStats } from './pattern-stats.ts';

/** Twice as many as the largest cell map has. They are scanned in some seconds. */
const MOST_SCANNED_LEAVES = 1 << 25;
const WIDEST_RUNS = 2n ** 53n;

function needsMacrocell(label: string, finding: string): LifeError {
  return tooLarge(`The pattern is too large to write as ${label}: ${finding}. Use macrocell (mc).`);
}

/** For a format that spells out a whole box. */
export function unfoldedToWrite(pattern: TreePattern, label: string): Pattern {
  try {
    return unfoldedPattern(pattern, 'refuse');
  } catch (error) {
    if (!hasCode(error, 'too-large')) throw error;
    const finding = error.message.replace(/^[^:]*: |\.$/g, '');
    throw needsMacrocell(label, finding);
  }
}

/** For a format that lists runs or cells. */
export function checkScannable(
  { tree }: TreePattern,
  stats: PatternStats,
  leastLength: number,
  label: string,
): void {
  const bounds = boundsOfTree(treeOf(tree));
  if (bounds && (bounds.width > WIDEST_RUNS || bounds.height > WIDEST_RUNS))
    throw needsMacrocell(label, 'it is over 2^53 cells across');
  if (leastLength > MAX_FILE_BYTES)
    throw needsMacrocell(label, `the file would be over ${MAX_FILE_BYTES / MEBIBYTE} MiB`);
  if (stats.leafCount! > MOST_SCANNED_LEAVES)
    throw needsMacrocell(label, 'its cells cover too great an area');
}

export function isWide({ bounds }: PatternStats): boolean {
  return bounds.width > MAX_SIDE || bounds.height > MAX_SIDE;
}
