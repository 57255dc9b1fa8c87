// Keeping and mending tiles, for `CpuTileCopies`. A piece is a tile's key, its slot, its trusted `Box`, and the answer.

import { lowBits, lowestBit } from '../../base/bits.ts';
import { TILE_SIDE, tileColumn, tileRow } from '../../cells/tiles.ts';
import {
  bottomOf,
  type Box,
  boxOf,
  boxRound,
  EMPTY_BOX,
  leftOf,
  rightOf,
  topOf,
} from '../tiled/tile-boxes.ts';
import type { CellMemory } from './cell-memory.ts';
import { KEEP, type Keep, MEND, type Mend, SCRATCH } from './copy-kernels.ts';
import type { Chore } from './crew/board.ts';
import { TILE_LINES } from './layout-kernels.ts';
import { instantiate, VECTOR_BYTES } from './wasm.ts';

export const [KEY, SLOT, TRUSTED, CHANGED] = [0, 1, 2, 3];
const SLOT_PLANE_BYTES = TILE_LINES * TILE_SIDE;

function offsetOf(cells: CellMemory, key: number, plane: number): number {
  return plane * cells.planeBytes + cells.offsetOf(tileRow(key) * TILE_SIDE) + tileColumn(key) * TILE_SIDE;
}

function slotOf(cells: CellMemory, slot: number, plane: number): number {
  return cells.slots + (slot * cells.planes + plane) * SLOT_PLANE_BYTES;
}

export function keepChore(cells: CellMemory): Chore {
  const keep = instantiate<Keep>(KEEP, cells.memory);
  return (pieces, at) => {
    for (let plane = 0; plane < cells.planes; plane++)
      keep(
        cells.front + offsetOf(cells, pieces[at + KEY], plane),
        slotOf(cells, pieces[at + SLOT], plane),
        cells.lineBytes,
        TILE_LINES,
      );
  };
}

/** The argument is 1 if the mended tile is to go into the back buffer. */
export function mendChore(cells: CellMemory): Chore {
  const mend = instantiate<Mend>(MEND, cells.memory);
  const scratch = cells.scratch.mend;
  const words = new Int32Array(cells.memory.buffer, scratch, SCRATCH.end / 4);
  let masked: Box | undefined;

  function setMasks(box: Box): void {
    const [left, right, top, bottom] = [leftOf(box), rightOf(box) + 1, topOf(box), bottomOf(box) + 1];
    for (let x = 0; x < TILE_SIDE; x += 4)
      words[(SCRATCH.columnMasks + x) >> 2] = lowBits(8 * (right - x)) & ~lowBits(8 * (left - x));
    for (let line = 0; line < TILE_LINES; line++) {
      // Bit b of a line's bytes is row `line + 32 b`.
      const mask =
        lowBits((bottom - line + TILE_LINES - 1) >> 5) & ~lowBits((top - line + TILE_LINES - 1) >> 5);
      words[(SCRATCH.lineMasks + line * VECTOR_BYTES) >> 2] = 0x0101 * mask;
    }
    masked = box;
  }

  function markedBox(): Box {
    let [top, bottom] = [TILE_SIDE, -1];
    for (let line = 0, at = SCRATCH.lineMarks >> 2; line < TILE_LINES; line++, at += 4) {
      let bits = words[at] | words[at + 1] | words[at + 2] | words[at + 3];
      if (bits === 0) continue;
      bits = (bits | (bits >> 8) | (bits >> 16) | (bits >> 24)) & 255;
      top = Math.min(top, line + TILE_LINES * lowestBit(bits));
      bottom = Math.max(bottom, line + TILE_LINES * (31 - Math.clz32(bits)));
    }
    if (bottom < 0) return EMPTY_BOX;
    const marks = SCRATCH.columnMarks >> 2;
    let [first, last] = [0, TILE_SIDE / 4 - 1];
    while (words[marks + first] === 0) first++;
    while (words[marks + last] === 0) last--;
    return boxOf(
      4 * first + (lowestBit(words[marks + first]) >> 3),
      top,
      4 * last + 3 - (Math.clz32(words[marks + last]) >> 3),
      bottom,
    );
  }

  return (pieces, at, isIntoBack) => {
    if (pieces[at + TRUSTED] !== masked) setMasks(pieces[at + TRUSTED]);
    let changed = EMPTY_BOX;
    for (let plane = 0; plane < cells.planes; plane++) {
      const offset = offsetOf(cells, pieces[at + KEY], plane);
      const target = (isIntoBack ? cells.back : cells.front) + offset;
      mend(
        cells.front + offset,
        slotOf(cells, pieces[at + SLOT], plane),
        cells.lineBytes,
        TILE_LINES,
        target,
        scratch,
      );
      changed = boxRound(changed, markedBox());
    }
    pieces[at + CHANGED] = changed;
  };
}
