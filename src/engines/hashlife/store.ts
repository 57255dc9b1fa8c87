import { popCount } from '../../base/bits.ts';
import { planeBitsOf, planesFor } from '../../cells/tiles.ts';
import {
  LEAF_LEVEL,
  LEAF_SIDE,
  type Root,
  type Square,
  type SquareMaker,
  type Tree,
} from '../../cells/tree/quadtree.ts';
import { stateInLeaf } from '../../cells/tree/tree-measures.ts';
import type { BinaryRule, TreeRule } from '../../rules/rule.ts';
import { PAGE_BYTES, VECTOR_BYTES } from '../cpu/wasm.ts';
import { collect } from './collector.ts';
import {
  BRANCH_BYTES,
  COUNT_SHIFT,
  FRAME_BYTES,
  FRAMES,
  HEADER,
  IS_LEAF,
  KEY,
  NEW_LEAF,
  REGISTERS,
  RULE_TREE,
  STACK_BYTES,
} from './layout.ts';
import { type LeafKind, leafKindOf } from './leaf-kinds.ts';
import { printRecursion, type Recursion } from './recursion.ts';

/** Thrown through the recursion, which then loses nothing but its place. */
export const FULL = new Error('The memory must be collected.');
export const LATE = new Error('The time is up.');

/** Squares that are begun between two checks of the clock and the memory. Each makes at most so many slots of each kind. */
const FUEL = 128;
const SLOTS_FOR_A_SQUARE = 16;
const FIRST_SLOT_BYTES = 2 << 20;
/** With a bucket for this many bytes of slots, the table is at most half full. */
const BYTES_TO_A_BUCKET = BRANCH_BYTES / 2;
/** A search does not wrap round, so the table runs on for a while. */
const TABLE_OVERRUN_BYTES = PAGE_BYTES;
const LARGEST_COUNT_IN_HEADER = 2 ** (32 - COUNT_SHIFT) - 1;

const FACT_LABELS = { hash: 1, changes: 3, oddCells: 5, state: 7 };

type Fact = keyof typeof FACT_LABELS;
export type Stack = 'world' | 'picture';

/** Every square that HashLife knows under one rule, each held once, with what it becomes. */
export class Store implements SquareMaker {
  readonly planes: number;
  collections = 0;
  readonly #leaves: LeafKind;
  readonly #leafBytes: number;
  readonly #memory: WebAssembly.Memory;
  readonly #recursion: Recursion;
  readonly #first: number;
  /** The recursion may make this much before it next asks. */
  readonly #reserveBytes: number;
  readonly #rows: Uint16Array;
  readonly #largeCounts = new Map<Square, number>();
  #mostSlotBytes: number;
  #slotBytes = 0;
  #words!: Int32Array;
  #halves!: Uint16Array;
  #bytes!: Uint8Array;
  #deadline = Infinity;

  constructor(rule: BinaryRule | TreeRule, mostBytes: number) {
    this.planes = planesFor(rule.states);
    this.#rows = new Uint16Array(this.planes * LEAF_SIDE);
    this.#leaves = leafKindOf(rule);
    this.#leafBytes = KEY + this.#leaves.vectors * VECTOR_BYTES;
    this.#first = RULE_TREE + 8 * Math.ceil(this.#leaves.ruleTree.length / 2);
    this.#reserveBytes =
      SLOTS_FOR_A_SQUARE * (FUEL * this.#leafBytes + (FUEL + STACK_BYTES / FRAME_BYTES) * BRANCH_BYTES);
    const spare = mostBytes - this.#first - TABLE_OVERRUN_BYTES - PAGE_BYTES;
    this.#mostSlotBytes = Math.max(FIRST_SLOT_BYTES, 8 * Math.floor(spare / (1 + 4 / BYTES_TO_A_BUCKET) / 8));
    this.#memory = new WebAssembly.Memory({ initial: Math.ceil(this.#first / PAGE_BYTES) });
    const host = { memory: this.#memory, refuel: (): void => this.#refuel() };
    this.#recursion = new WebAssembly.Instance(printRecursion(this.#leaves), { host })
      .exports as unknown as Recursion;
    new Uint32Array(this.#memory.buffer).set(this.#leaves.ruleTree, RULE_TREE >> 2);
    new Int32Array(this.#memory.buffer)[REGISTERS.top >> 2] = this.#first;
    this.#growTo(FIRST_SLOT_BYTES);
  }

  get byteLength(): number {
    return this.#bytes.length;
  }

  treeOf({ level, root }: Root): Tree {
    return {
      level,
      root,
      planes: this.planes,
      quarter: (square, index) => this.#words[((square + KEY) >> 2) + index],
      rows: (leaf) => this.rows(leaf),
    };
  }

  quarter(square: Square, index: number): Square {
    return this.#words[((square + KEY) >> 2) + index];
  }

  /** Whatever makes a square may throw `FULL`. */
  join(nw: Square, ne: Square, sw: Square, se: Square): Square {
    this.#makeRoom();
    return this.#recursion.join(nw, ne, sw, se);
  }

  leaf(rows: Uint16Array): Square {
    this.#makeRoom();
    if (this.#leaves.level < LEAF_LEVEL) return this.#squareOfBytes(rows, LEAF_SIDE, 0, 0);
    for (let at = 0; at < this.#rows.length; at++)
      this.#halves[(NEW_LEAF >> 1) + at] = at < rows.length ? rows[at] : 0;
    return this.#recursion.leaf();
  }

  /** See `Tree`. */
  rows(leaf: Square): Uint16Array {
    const rows = this.#rows;
    if (this.#leaves.level < LEAF_LEVEL) this.#drawBytes(leaf, rows.fill(0), LEAF_SIDE, 0, 0);
    else for (let at = 0; at < rows.length; at++) rows[at] = this.#halves[((leaf + KEY) >> 1) + at];
    return rows;
  }

  /** The middle of a root, 2 to that power generations on. It throws `LATE` after the deadline. */
  leap({ level, root }: Root, power: number, stack: Stack, deadline: number): Square {
    this.#makeRoom();
    this.#deadline = deadline;
    this.#words[REGISTERS.fuel >> 2] = FUEL;
    this.#words[REGISTERS.power >> 2] = power;
    const place = this.#stack(stack).byteOffset;
    const result = this.#recursion.leap(root, level, place + FRAME_BYTES, place);
    this.abandon(stack, level);
    return result;
  }

  /** What a leap that was cut short has found is no longer protected. */
  abandon(stack: Stack, levels = Infinity): void {
    this.#stack(stack).fill(0, 0, (levels * FRAME_BYTES) / 4);
  }

  /** The cells in any state but 0. It is rounded past 2⁵³. */
  count(square: Square): number {
    const known = this.#words[(square + HEADER) >> 2] >>> COUNT_SHIFT;
    return known > 0 || square === 0 ? known : this.#remember(square, () => this.#countAfresh(square));
  }

  /** A number above 0 about one square or two, which is worked out once. */
  recall(fact: Fact, square: Square, other: Square, workOut: () => number): number {
    return this.#remember(this.join(square, other, FACT_LABELS[fact], 0), workOut);
  }

  /** Keeps up to that share of the memory, besides what is needed, and renames `roots`. Says whether there is room to go on. */
  collect(roots: Int32Array, share: number): boolean {
    const [words, first] = [this.#words, this.#first];
    const heap = {
      words,
      first,
      top: words[REGISTERS.top >> 2],
      leafBytes: this.#leafBytes,
      spare: this.#table,
    };
    const usable = this.#slotBytes - this.#reserveBytes;
    const top = collect(heap, [roots, this.#stack('world'), this.#stack('picture')], share * usable);
    words[REGISTERS.top >> 2] = top;
    this.collections++;
    this.#largeCounts.clear();
    this.#rehash();
    return top - first < 0.9 * usable;
  }

  get #table(): Int32Array {
    return this.#words.subarray((this.#first + this.#slotBytes) / 4);
  }

  #stack(stack: Stack): Int32Array {
    return new Int32Array(
      this.#memory.buffer,
      FRAMES + (stack === 'world' ? 0 : STACK_BYTES),
      STACK_BYTES / 4,
    );
  }

  #remember(slot: number, workOut: () => number): number {
    const known = this.#words[(slot + HEADER) >> 2] >>> COUNT_SHIFT || this.#largeCounts.get(slot);
    if (known) return known;
    const count = workOut();
    if (count > LARGEST_COUNT_IN_HEADER) this.#largeCounts.set(slot, count);
    else this.#words[(slot + HEADER) >> 2] |= count << COUNT_SHIFT;
    return count;
  }

  #refuel(): void {
    this.#words[REGISTERS.fuel >> 2] = FUEL;
    this.#makeRoom();
    if (performance.now() > this.#deadline) throw LATE;
  }

  #makeRoom(): void {
    if (this.#words[REGISTERS.top >> 2] + this.#reserveBytes <= this.#first + this.#slotBytes) return;
    if (this.#slotBytes === this.#mostSlotBytes) throw FULL;
    try {
      this.#growTo(Math.min(this.#mostSlotBytes, (this.#slotBytes < 128 << 20 ? 4 : 2) * this.#slotBytes));
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      // The system has less to give than was allowed.
      this.#mostSlotBytes = this.#slotBytes;
    }
    this.#makeRoom();
  }

  /** Slots stay where they are, and spread over the old table. A new one is made beyond them. */
  #growTo(slotBytes: number): void {
    const buckets = Math.floor(slotBytes / BYTES_TO_A_BUCKET);
    const end = this.#first + slotBytes + 4 * buckets + TABLE_OVERRUN_BYTES;
    this.#memory.grow(Math.ceil((end - this.#memory.buffer.byteLength) / PAGE_BYTES));
    const { buffer } = this.#memory;
    this.#words = new Int32Array(buffer);
    this.#halves = new Uint16Array(buffer);
    this.#bytes = new Uint8Array(buffer);
    this.#slotBytes = slotBytes;
    this.#words[REGISTERS.table >> 2] = this.#first + slotBytes;
    this.#words[REGISTERS.buckets >> 2] = buckets;
    this.#rehash();
  }

  #rehash(): void {
    this.#table.fill(0);
    this.#recursion.rehash(this.#first);
  }

  #countAfresh(square: Square): number {
    const key = (square + KEY) >> 2;
    let count = 0;
    if (!(this.#words[(square + HEADER) >> 2] & IS_LEAF)) {
      for (let index = 0; index < 4; index++) count += this.count(this.#words[key + index]);
    } else if (this.#leaves.level < LEAF_LEVEL) {
      for (let cell = 0; cell < VECTOR_BYTES; cell++) count += Math.sign(this.#bytes[square + KEY + cell]);
    } else {
      for (let pair = 0; pair < LEAF_SIDE / 2; pair++) {
        let occupied = 0;
        for (let plane = 0; plane < this.planes; plane++)
          occupied |= this.#words[key + (plane * LEAF_SIDE) / 2 + pair];
        count += popCount(occupied);
      }
    }
    return count;
  }

  #squareOfBytes(rows: Uint16Array, side: number, x: number, y: number): Square {
    const half = side / 2;
    if (side > 2 ** this.#leaves.level) {
      const part = (index: number): Square =>
        this.#squareOfBytes(rows, half, x + (index & 1) * half, y + (index >> 1) * half);
      return this.#recursion.join(part(0), part(1), part(2), part(3));
    }
    for (let cell = 0; cell < VECTOR_BYTES; cell++)
      this.#bytes[NEW_LEAF + cell] = stateInLeaf(rows, x + (cell & 3), y + (cell >> 2));
    return this.#recursion.leaf();
  }

  #drawBytes(square: Square, rows: Uint16Array, side: number, x: number, y: number): void {
    if (square === 0) return;
    if (side > 2 ** this.#leaves.level) {
      for (let index = 0, half = side / 2; index < 4; index++)
        this.#drawBytes(
          this.quarter(square, index),
          rows,
          half,
          x + (index & 1) * half,
          y + (index >> 1) * half,
        );
      return;
    }
    for (let cell = 0; cell < VECTOR_BYTES; cell++) {
      let bits = planeBitsOf(this.#bytes[square + KEY + cell]);
      for (let at = y + (cell >> 2); bits !== 0; bits >>= 1, at += LEAF_SIDE)
        rows[at] |= (bits & 1) << (x + (cell & 3));
    }
  }
}
