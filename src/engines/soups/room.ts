// One small soup at a time on the open plane, in memory that is used again and again. `room-layout.ts` has the words.

import { lowestBit, popCount } from '../../base/bits.ts';
import type { Rect } from '../../base/geometry.ts';
import { CellMap } from '../../cells/cell-map.ts';
import type { PlacedCells } from '../../cells/placed-cells.ts';
import { compileRule } from '../../rules/circuit/compile.ts';
import type { BinaryRule } from '../../rules/rule.ts';
import { PAGE_BYTES } from '../cpu/wasm.ts';
import { ADDRESSES, printRoomKernel, type RoomKernel } from './room-kernel.ts';
import {
  BLOCK_QUADS,
  BLOCK_ROWS,
  BLOCKS,
  MIDDLE,
  PASS,
  QUAD_ROWS,
  STRIP_BLOCKS,
  STRIP_QUADS,
  STRIP_ROWS,
  STRIP_WIDTH,
  STRIPS,
} from './room-layout.ts';

export function stripAt(x: number): number {
  return ((x + MIDDLE.x) / STRIP_WIDTH) | 0;
}

/** Counted down a strip. */
export function quadAt(y: number): number {
  return (y + MIDDLE.y) >> 2;
}

/** The rule must be isotropic, with two states and no B0. Nothing may come near the walls: see `Survey`. */
export class Room {
  /** Every row of every strip. */
  readonly rows: Int32Array;
  /** For each block, a mask of its quads. `ADDRESSES` says what each means. */
  readonly awake: Int32Array;
  readonly occupied: Int32Array;
  readonly seen: Int32Array;
  generation = 0;
  readonly #words: Int32Array;
  readonly #kernel: RoomKernel;

  constructor(rule: BinaryRule) {
    const memory = new WebAssembly.Memory({ initial: Math.ceil(ADDRESSES.end / PAGE_BYTES) });
    const instance = new WebAssembly.Instance(printRoomKernel(compileRule(rule)[0]), { host: { memory } });
    const part = (address: number, length: number): Int32Array =>
      new Int32Array(memory.buffer, address, length);
    this.#kernel = instance.exports as unknown as RoomKernel;
    this.#words = new Int32Array(memory.buffer);
    this.rows = part(ADDRESSES.cells, STRIPS * STRIP_ROWS);
    this.awake = part(ADDRESSES.awake, BLOCKS);
    this.occupied = part(ADDRESSES.occupied, BLOCKS);
    this.seen = part(ADDRESSES.seen, BLOCKS);
  }

  get isAsleep(): boolean {
    return this.#words[ADDRESSES.wokenBytes >> 2] === 0;
  }

  /** No other block has held life since the room was cleared. */
  get usedCount(): number {
    return this.#words[ADDRESSES.usedBytes >> 2] >> 2;
  }

  usedBlock(index: number): number {
    return this.#words[(ADDRESSES.used >> 2) + index] >> 2;
  }

  clear(): void {
    const words = this.#words;
    for (let index = 0; index < this.usedCount; index++) {
      const block = this.usedBlock(index);
      this.erase(block, -1);
      words[(ADDRESSES.isUsed >> 2) + block] = 0;
    }
    for (let at = 0; at < words[ADDRESSES.wokenBytes >> 2] >> 2; at++)
      this.awake[words[(ADDRESSES.woken >> 2) + at] >> 2] = 0;
    words[ADDRESSES.wokenBytes >> 2] = words[ADDRESSES.usedBytes >> 2] = this.generation = 0;
  }

  /** After this or `addRow`, call `wakeAll`. */
  add(x: number, y: number): void {
    const strip = stripAt(x);
    this.addRow(strip * STRIP_ROWS + y + MIDDLE.y, 1 << (x + MIDDLE.x - strip * STRIP_WIDTH + PASS));
  }

  addRow(row: number, cells: number): void {
    const [words, block] = [this.#words, row >> 7];
    this.rows[row] |= cells;
    this.occupied[block] |= 1 << (row >> 2);
    if (words[(ADDRESSES.isUsed >> 2) + block] !== 0) return;
    words[(ADDRESSES.isUsed >> 2) + block] = 1;
    words[(ADDRESSES.used >> 2) + this.usedCount] = block << 2;
    words[ADDRESSES.usedBytes >> 2] += 4;
  }

  /** Empties some of a block's quads. They must be awake, or all of the room must be woken afterwards. */
  erase(block: number, mask: number): void {
    const { rows } = this;
    for (let left = this.occupied[block] & mask; left !== 0; left &= left - 1) {
      const row = (block * BLOCK_QUADS + lowestBit(left)) * QUAD_ROWS;
      rows[row] = rows[row + 1] = rows[row + 2] = rows[row + 3] = 0;
    }
    this.occupied[block] &= ~mask;
    this.seen[block] &= ~mask;
  }

  /** A quad sleeps while nothing near it differs from a pass ago, so call this too when the length of a pass changes. */
  wakeAll(): void {
    for (let index = 0; index < this.usedCount; index++) {
      const block = this.usedBlock(index);
      if (this.occupied[block] !== 0) this.#kernel.wakeRound(block << 2, this.occupied[block]);
    }
  }

  /** Stops early if everything falls asleep, which means that it comes back after each pass. */
  run(passes: number, generations: number = PASS): void {
    this.generation += generations * this.#kernel.run(passes, generations);
  }

  /** From now on, a quad has been seen only if it is or becomes occupied. */
  forgetSeen(): void {
    for (let index = 0; index < this.usedCount; index++)
      this.seen[this.usedBlock(index)] = this.occupied[this.usedBlock(index)];
  }

  population(): number {
    let count = 0;
    for (let index = 0; index < this.usedCount; index++) {
      const block = this.usedBlock(index);
      for (let left = this.occupied[block]; left !== 0; left &= left - 1) {
        const first = (block * BLOCK_QUADS + lowestBit(left)) * QUAD_ROWS;
        for (let row = first; row < first + QUAD_ROWS; row++) count += popCount(this.rows[row]);
      }
    }
    return count;
  }

  cells(): PlacedCells {
    const cells = new CellMap();
    for (let index = 0; index < this.usedCount; index++) {
      const first = this.usedBlock(index) * BLOCK_ROWS;
      for (let row = first; row < first + BLOCK_ROWS; row++)
        for (let left = this.rows[row]; left !== 0; left &= left - 1)
          cells.set(Math.floor(row / STRIP_ROWS) * STRIP_WIDTH + lowestBit(left) - PASS, row % STRIP_ROWS, 1);
    }
    return { cells, origin: { x: -MIDDLE.x, y: -MIDDLE.y } };
  }

  /** Whether a quad that has been seen meets a rectangle, which may lie outside the room. */
  hasSeenIn({ x, y, width, height }: Rect): boolean {
    const [lastStrip, lastQuad] = [
      Math.min(STRIPS - 1, stripAt(x + width - 1)),
      Math.min(STRIP_QUADS - 1, quadAt(y + height - 1)),
    ];
    for (let strip = Math.max(0, stripAt(x)); strip <= lastStrip; strip++)
      for (let quad = Math.max(0, quadAt(y)); quad <= lastQuad; quad++)
        if ((this.seen[strip * STRIP_BLOCKS + (quad >> 5)] >>> quad) & 1) return true;
    return false;
  }
}
