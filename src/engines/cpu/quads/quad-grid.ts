import { lowestBit, popCount } from '../../../base/bits.ts';
import { compileRule } from '../../../rules/circuit/compile.ts';
import type { BinaryRule } from '../../../rules/rule.ts';
import { PAGE_BYTES } from '../wasm.ts';
import { addressesFor, printQuadKernel, type QuadKernel } from './quad-kernel.ts';
import { BLOCK_QUADS, BLOCK_ROWS, PASS, QUAD_ROWS, type QuadShape } from './quad-layout.ts';

/** A list of blocks in the kernel's memory, which holds four times each one's number, and four times their count. */
export class BlockList {
  readonly #count: Int32Array;
  readonly #entries: Int32Array;

  constructor(count: Int32Array, entries: Int32Array) {
    this.#count = count;
    this.#entries = entries;
  }

  get length(): number {
    return this.#count[0] >> 2;
  }

  set length(length: number) {
    this.#count[0] = length << 2;
  }

  at(index: number): number {
    return this.#entries[index] >> 2;
  }

  push(block: number): void {
    this.#entries[this.length++] = block << 2;
  }
}

/**
 * Cells in the layout of `quad-layout.ts`, under a rule that is isotropic, with two states and no B0. The kernel knows of no
 * edges, so no quad of the outermost strips, or at either end of a strip, may be awake when it runs.
 */
export class QuadGrid {
  /** Every row of every strip. */
  readonly rows: Int32Array;
  /** For each block, a mask of its quads. `addressesFor` says what each means. */
  readonly awake: Int32Array;
  readonly occupied: Int32Array;
  readonly seen: Int32Array;
  /** The blocks that have a quad awake, and those that have been written to or stepped since `forgetUse`. */
  readonly woken: BlockList;
  readonly used: BlockList;
  readonly #isUsed: Int32Array;
  readonly #kernel: QuadKernel;

  constructor(rule: BinaryRule, shape: QuadShape) {
    const blocks = shape.strips * shape.stripBlocks;
    const addresses = addressesFor(shape);
    const memory = new WebAssembly.Memory({ initial: Math.ceil(addresses.end / PAGE_BYTES) });
    const instance = new WebAssembly.Instance(printQuadKernel(compileRule(rule)[0], shape), {
      host: { memory },
    });
    const part = (address: number, length: number = blocks): Int32Array =>
      new Int32Array(memory.buffer, address, length);
    this.#kernel = instance.exports as unknown as QuadKernel;
    this.rows = part(addresses.cells, blocks * BLOCK_ROWS);
    this.awake = part(addresses.awake);
    this.occupied = part(addresses.occupied);
    this.seen = part(addresses.seen);
    this.#isUsed = part(addresses.isUsed);
    this.woken = new BlockList(part(addresses.wokenBytes, 1), part(addresses.woken));
    this.used = new BlockList(part(addresses.usedBytes, 1), part(addresses.used));
  }

  /** Adds live cells to a row. Call `wakeAll` afterwards. */
  addRow(row: number, cells: number): void {
    const block = row >> 7;
    this.rows[row] |= cells;
    this.occupied[block] |= 1 << (row >> 2);
    if (this.#isUsed[block] !== 0) return;
    this.#isUsed[block] = 1;
    this.used.push(block);
  }

  /** Empties some of a block's quads. They must be awake, or all must be woken afterwards. */
  erase(block: number, mask: number): void {
    const { rows } = this;
    for (let left = this.occupied[block] & mask; left !== 0; left &= left - 1) {
      const row = (block * BLOCK_QUADS + lowestBit(left)) * QUAD_ROWS;
      rows[row] = rows[row + 1] = rows[row + 2] = rows[row + 3] = 0;
    }
    this.occupied[block] &= ~mask;
    this.seen[block] &= ~mask;
  }

  forgetUse(): void {
    for (let index = 0; index < this.used.length; index++) this.#isUsed[this.used.at(index)] = 0;
    this.used.length = 0;
  }

  wake(block: number, mask: number): void {
    if (this.awake[block] === 0 && mask !== 0) this.woken.push(block);
    this.awake[block] |= mask;
  }

  /**
   * Wakes the life in the used blocks, and all round it. A quad sleeps while nothing near it differs from a pass ago, so
   * call this too when the length of a pass changes.
   */
  wakeAll(): void {
    for (let index = 0; index < this.used.length; index++) {
      const block = this.used.at(index);
      if (this.occupied[block] !== 0) this.#kernel.wakeRound(block << 2, this.occupied[block]);
    }
  }

  /** Leaves awake only the quads in each block's mask, or none. */
  keepAwake(masks?: Int32Array): void {
    const { woken, awake } = this;
    const count = woken.length;
    woken.length = 0;
    for (let index = 0; index < count; index++) {
      const block = woken.at(index);
      if ((awake[block] &= masks ? masks[block] : 0) !== 0) woken.push(block);
    }
  }

  countAwake(): number {
    let count = 0;
    for (let index = 0; index < this.woken.length; index++)
      count += popCount(this.awake[this.woken.at(index)]);
    return count;
  }

  /** Says how many passes it made. It stops early if all falls asleep, which means that it comes back after each pass. */
  runPasses(passes: number, generations: number = PASS): number {
    return this.#kernel.run(passes, generations);
  }
}
