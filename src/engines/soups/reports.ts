// What a GPU says of the soups that it has run. It is all 32-bit words:
//
//   for each soup, where its report begins, or 0 if it has none | reports, in any order
//   a report:  passes made | the log's length | the log | quads: the room as it was left
//   the log:   for each look, a word with the box that life has been in since the last, and the side that an outpost was
//              taken from, if one was | quads: that outpost
//   quads:     their number | for each, its number in the room and its four rows

import { BLOCK_QUADS, QUAD_ROWS } from '../cpu/quads/quad-layout.ts';
import { STRIP_QUADS, STRIPS } from './room-layout.ts';
import type { Room } from './room.ts';

/** A GPU's room is the middle of the CPU's. */
export const GPU_ROOM = { strips: 32, stripBlocks: 6 };
const GPU_STRIP_QUADS = GPU_ROOM.stripBlocks * BLOCK_QUADS;
export const GPU_CORNER = {
  strip: (STRIPS >> 1) - GPU_ROOM.strips / 2,
  quad: (STRIP_QUADS - GPU_STRIP_QUADS) / 2,
};

/** Reads report after report, with no garbage. */
export class ReportReader {
  /** The box of the look last read, in the strips and quads of the CPU's room: left, top, right and bottom. */
  readonly box = new Int32Array(4);
  /** The side whose outpost is to be read next, or -1. */
  side = -1;
  passes = 0;
  readonly #words: Uint32Array;
  #at = 0;
  #logEnd = 0;

  constructor(words: Uint32Array) {
    this.#words = words;
  }

  /** Says whether that soup has a report. */
  open(index: number): boolean {
    const start = this.#words[index];
    if (start === 0) return false;
    this.passes = this.#words[start];
    this.#at = start + 2;
    this.#logEnd = this.#at + this.#words[start + 1];
    return true;
  }

  /** Says whether there was another look. */
  readLook(): boolean {
    if (this.#at >= this.#logEnd) return false;
    const word = this.#words[this.#at++];
    this.box[0] = GPU_CORNER.strip + (word & 31);
    this.box[1] = GPU_CORNER.quad + ((word >> 5) & 255);
    this.box[2] = GPU_CORNER.strip + ((word >> 13) & 31);
    this.box[3] = GPU_CORNER.quad + ((word >> 18) & 255);
    this.side = (word >> 26) - 1;
    return true;
  }

  readQuadsInto(room: Room): void {
    const words = this.#words;
    for (let left = words[this.#at++]; left > 0; left--) {
      const quad = words[this.#at++];
      const strip = (quad / GPU_STRIP_QUADS) | 0;
      const first =
        QUAD_ROWS *
        ((GPU_CORNER.strip + strip) * STRIP_QUADS + GPU_CORNER.quad + quad - strip * GPU_STRIP_QUADS);
      for (let row = first; row < first + QUAD_ROWS; row++) room.addRow(row, words[this.#at++]);
    }
  }
}

/** The place that `settle-soups.wgsl` knows a cell by. */
export function placeOnGpu(strip: number, row: number, bit: number): number {
  return (
    32 * ((strip - GPU_CORNER.strip) * GPU_STRIP_QUADS * QUAD_ROWS + row - GPU_CORNER.quad * QUAD_ROWS) + bit
  );
}
