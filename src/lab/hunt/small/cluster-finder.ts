import { cellAt } from '../../../analysis/census/cells.ts';
import { LARGEST_SIDE } from '../../../analysis/census/limits.ts';
import { lowestBit } from '../../../base/bits.ts';
import { BLOCK_QUADS, PASS, QUAD_ROWS, STRIP_WIDTH } from '../../../engines/cpu/quads/quad-layout.ts';
import { BLOCKS, MIDDLE, STRIP_ROWS } from '../../../engines/soups/room-layout.ts';
import type { Room } from '../../../engines/soups/room.ts';

/** No object is larger. */
const MOST_MARKS = LARGEST_SIDE ** 2;

function shifted(bits: number, by: number): number {
  return by >= 0 ? bits << by : bits >> -by;
}

/** Marks cells of a room, and then hands them out in clusters, with no garbage. */
export class ClusterFinder {
  /** The last cluster's cells that are alive now, as the census counts cells, but in the order that they were met. */
  readonly cells = new Int32Array(MOST_MARKS);
  count = 0;
  readonly #room: Room;
  /** Laid out as the room's cells are, with a mask for each block of the quads that may have any. */
  readonly #marks: Int32Array;
  readonly #marked = new Int32Array(BLOCKS);
  /** The marks of the cluster so far, each as 32 times its row, plus its bit. */
  readonly #met = new Int32Array(MOST_MARKS + 1024);
  #metCount = 0;
  #usedIndex = 0;

  constructor(room: Room) {
    this.#room = room;
    this.#marks = new Int32Array(room.rows.length);
  }

  /** Marks the live cells in some quads of a block. */
  mark(block: number, mask: number): void {
    const { rows, occupied } = this.#room;
    const marks = this.#marks;
    this.#usedIndex = 0;
    this.#marked[block] |= occupied[block] & mask;
    for (let left = occupied[block] & mask; left !== 0; left &= left - 1) {
      const first = (block * BLOCK_QUADS + lowestBit(left)) * QUAD_ROWS;
      for (let row = first; row < first + QUAD_ROWS; row++) marks[row] |= rows[row];
    }
  }

  /** Takes the next cluster of marks, chained by steps of up to `reach` cells. One that is too large has a `count` of 0. */
  next(reach: number): boolean {
    const room = this.#room;
    const marks = this.#marks;
    for (; this.#usedIndex < room.used.length; this.#usedIndex++) {
      const block = room.used.at(this.#usedIndex);
      for (let left = this.#marked[block]; left !== 0; this.#marked[block] = left &= left - 1) {
        const first = (block * BLOCK_QUADS + lowestBit(left)) * QUAD_ROWS;
        for (let row = first; row < first + QUAD_ROWS; row++) {
          if (marks[row] === 0) continue;
          this.#flood(row, marks[row] & -marks[row], reach);
          return true;
        }
      }
    }
    return false;
  }

  /** Drops the marks that are left. */
  clear(): void {
    for (let index = this.#usedIndex; index < this.#room.used.length; index++) {
      const block = this.#room.used.at(index);
      for (let left = this.#marked[block]; left !== 0; left &= left - 1) {
        const row = (block * BLOCK_QUADS + lowestBit(left)) * QUAD_ROWS;
        this.#marks[row] = this.#marks[row + 1] = this.#marks[row + 2] = this.#marks[row + 3] = 0;
      }
      this.#marked[block] = 0;
    }
  }

  #flood(startRow: number, startBit: number, reach: number): void {
    const { rows } = this.#room;
    const span = (2 << (2 * reach)) - 1;
    let count = 0;
    this.#metCount = 0;
    this.#take(startRow, 0, startBit);
    for (let index = 0; index < this.#metCount; index++) {
      if (this.#metCount > MOST_MARKS) return void (this.count = 0);
      const row = this.#met[index] >> 5;
      const bit = this.#met[index] & 31;
      const strip = (row / STRIP_ROWS) | 0;
      if ((rows[row] >>> bit) & 1)
        this.cells[count++] = cellAt(
          strip * STRIP_WIDTH + bit - PASS - MIDDLE.x,
          row - strip * STRIP_ROWS - MIDDLE.y,
        );
      const low = bit - reach;
      this.#take(row, reach, shifted(span, low));
      if (low < PASS) this.#take(row - STRIP_ROWS, reach, shifted(span, low + STRIP_WIDTH));
      if (bit + reach >= PASS + STRIP_WIDTH)
        this.#take(row + STRIP_ROWS, reach, shifted(span, low - STRIP_WIDTH));
    }
    this.count = count;
  }

  /** Moves into the cluster the marks in some columns of the rows round one. */
  #take(middle: number, reach: number, columns: number): void {
    const marks = this.#marks;
    for (let row = middle - reach; row <= middle + reach; row++) {
      let found = marks[row] & columns;
      if (found === 0) continue;
      marks[row] ^= found;
      for (; found !== 0; found &= found - 1) this.#met[this.#metCount++] = 32 * row + lowestBit(found);
    }
  }
}
