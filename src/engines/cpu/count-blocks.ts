import { HALVES, lowBits, lowestBit } from '../../base/bits.ts';
import { TILE_PLANE_WORDS, TILE_ROW_WORDS } from '../../cells/tiles.ts';
import type { BlockWindow } from '../block-window.ts';
import type { WindowTile } from '../window-tiles.ts';

type Counts = Uint16Array | Uint32Array;

/** A word is counted in groups of bits: one for each block, or for each half if a block is no narrower than the word. */
const WIDEST_GROUP_LEVEL = 4;

/** From level 1, replaces each group of 2 ** `level` bits by how many of them are set: the first stages of `popCount`. */
function sumsInGroups(word: number, level: number): number {
  word = (word - ((word >>> 1) & 0x55555555)) | 0;
  if (level > 1) word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
  if (level > 2) word = (word + (word >>> 4)) & 0x0f0f0f0f;
  return level > 3 ? (word + (word >>> 8)) & 0x00ff00ff : word;
}

/** A block of one cell needs no sums, so only the bits that are set are visited. */
function markCells(plane: Int32Array, { part, start }: WindowTile, stride: number, marks: Counts): void {
  const [right, bottom] = [part.x + part.width, part.y + part.height];
  for (let y = part.y; y < bottom; y++) {
    for (let left = part.x; left < right; left = (left | 31) + 1) {
      const word = plane[(y & 255) * TILE_ROW_WORDS + ((left & 255) >> 5)];
      const first = start + y * stride + left;
      for (let bits = (word >>> (left & 31)) & lowBits(right - left); bits !== 0; bits &= bits - 1)
        marks[first + lowestBit(bits)] = 1;
    }
  }
}

/** Adds to each block the bits that it has in a packed plane, of which only every `rowStep`th row is read. */
export function countBlocks(
  plane: Int32Array,
  place: WindowTile,
  { level, width: stride }: BlockWindow,
  counts: Counts,
  rowStep: number = 1,
): void {
  if (level === 0) return markCells(plane, place, stride, counts);
  const { part, start } = place;
  const groupLevel = Math.min(level, WIDEST_GROUP_LEVEL);
  const [side, group, everyOtherGroup] = [
    1 << level,
    1 << groupLevel,
    HALVES[WIDEST_GROUP_LEVEL - groupLevel],
  ];
  const [right, bottom, sumMask] = [part.x + part.width, part.y + part.height, lowBits(2 * group)];
  for (let top = part.y; top < bottom; top += side) {
    const first = (top & 255) * TILE_ROW_WORDS;
    const end = first + Math.min(side, bottom - top) * TILE_ROW_WORDS;
    const row = start + (top >> level) * stride;
    for (let left = part.x; left < right; left = (left | 31) + 1) {
      const wanted = lowBits(right - left);
      // Apart, the even groups and the odd have room for the sums of all of a block's rows.
      let even = 0;
      let odd = 0;
      for (let at = first + ((left & 255) >> 5); at < end; at += rowStep * TILE_ROW_WORDS) {
        const sums = sumsInGroups((plane[at] >>> (left & 31)) & wanted, groupLevel);
        even = (even + (sums & everyOtherGroup)) | 0;
        odd = (odd + ((sums >>> group) & everyOtherGroup)) | 0;
      }
      for (let x = left; (even | odd) !== 0; x += 2 * group) {
        counts[row + (x >> level)] += even & sumMask;
        if (odd !== 0) counts[row + ((x + group) >> level)] += odd & sumMask;
        even = (even >>> group) >>> group;
        odd = (odd >>> group) >>> group;
      }
    }
  }
}

/** Sets in the first plane every bit that any has. */
export function mergePlanes(planes: Int32Array): Int32Array {
  for (let at = TILE_PLANE_WORDS; at < planes.length; at++) planes[at % TILE_PLANE_WORDS] |= planes[at];
  return planes;
}
