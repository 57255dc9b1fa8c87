// A tree as saves and links hold it: a header, its leaves and then its branches, just as a `Quadtree` has them.
// The header is six words: 0, the root's level, the root, the planes, and how many leaves and branches there are.

import type { Words } from '../packed-cells.ts';
import { planesFor } from '../tiles.ts';
import {
  HIGHEST_ROOT_LEVEL,
  LEAF_LEVEL,
  LEAF_SIDE,
  leafCountOf,
  LOWEST_ROOT_LEVEL,
  type Quadtree,
} from './quadtree.ts';

/** No cell map begins so, as its first tile has at least one plane. */
const MARK = 0;
const HEADER_WORDS = 6;
const LEAF_PLANE_WORDS = LEAF_SIDE / 2;

export function holdsTree(words: Words): boolean {
  return words[0] === MARK;
}

export function treeToWords(quadtree: Quadtree): Words {
  const { level, root, planes, leaves, branches } = quadtree;
  const words = new Uint32Array(HEADER_WORDS + leaves.length / 2 + branches.length);
  words.set([MARK, level, root, planes, leafCountOf(quadtree), branches.length / 4]);
  new Uint16Array(words.buffer).set(leaves, 2 * HEADER_WORDS);
  words.set(branches, HEADER_WORDS + leaves.length / 2);
  return words;
}

/** Trusts nothing, and takes time in proportion to the words. The tree shares their memory. */
export function wordsToTree(words: Words): Quadtree {
  const [, level, root, planes, leafCount, branchCount] = words;
  const leafWords = leafCount * planes * LEAF_PLANE_WORDS;
  if (words.length !== HEADER_WORDS + leafWords + 4 * branchCount) throw new Error('its tree is cut short');
  const isHeaderSound =
    level >= LOWEST_ROOT_LEVEL &&
    level <= HIGHEST_ROOT_LEVEL &&
    root <= branchCount &&
    planes >= 1 &&
    planes <= planesFor(256);
  const start = words.byteOffset + 4 * HEADER_WORDS;
  const leaves = new Uint16Array(words.buffer, start, 2 * leafWords);
  const branches = new Int32Array(words.buffer, start + 4 * leafWords, 4 * branchCount);
  const quadtree = { level, root, planes, leaves, branches };
  if (isHeaderSound && hasSoundBranches(quadtree) && hasSoundLeaves(quadtree)) return quadtree;
  throw new Error('its tree is garbled');
}

/** None is empty, each comes after its quarters, and each that the root leads to has one level. */
function hasSoundBranches(quadtree: Quadtree): boolean {
  const { root, branches } = quadtree;
  const lastLeaf = -leafCountOf(quadtree);
  const levels = new Uint16Array(branches.length / 4 + 1);
  levels[root] = quadtree.level;
  for (let branch = levels.length - 1; branch > 0; branch--) {
    const level = levels[branch];
    let isEmpty = true;
    for (let at = 4 * branch - 4; at < 4 * branch; at++) {
      const quarter = branches[at];
      if (quarter >= branch || quarter < lastLeaf) return false;
      isEmpty &&= quarter === 0;
      if (quarter === 0 || level === 0) continue;
      if (quarter < 0 !== (level === LEAF_LEVEL + 1)) return false;
      if (quarter > 0 && (levels[quarter] ||= level - 1) !== level - 1) return false;
    }
    if (isEmpty) return false;
  }
  return true;
}

/** None is empty, and no cell is both alive and in a higher state. */
function hasSoundLeaves({ leaves, planes }: Quadtree): boolean {
  for (let start = 0; start < leaves.length; start += planes * LEAF_SIDE) {
    let occupied = 0;
    for (let at = 0; at < planes * LEAF_SIDE; at++) {
      occupied |= leaves[start + at];
      if (at >= LEAF_SIDE && (leaves[start + at] & leaves[start + (at % LEAF_SIDE)]) !== 0) return false;
    }
    if (occupied === 0) return false;
  }
  return true;
}
