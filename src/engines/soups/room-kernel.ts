// The step of a small soup, in WebAssembly SIMD. Most of a soup is soon still lifes and blinkers, so only the quads
// that are awake are stepped: those beside one that the last pass changed. A pass has three parts.
//
// 1. Gather the quads that are awake, and one more above and below, into one line. Their spare bits are filled from the
//    strips on each side.
// 2. Step the line four times, as if it were one tall strip. Junk creeps in from its sides and joins, a cell each time,
//    and so spoils only what was added in the first part.
// 3. Scatter the quads back, and wake the neighbours of those that have changed.

import type { Circuit } from '../../rules/circuit/circuit.ts';
import { BitLogic, type Bits } from '../cpu/bit-logic.ts';
import {
  block,
  type Declare,
  define,
  i32,
  i64,
  indexOf,
  jump,
  loop,
  sequence,
  set,
  v128,
  type Value,
  when,
} from '../cpu/expressions.ts';
import { printGates, printRowSignal } from '../cpu/step-kernel.ts';
import { assembleAll, type Code, op, VECTOR_BYTES } from '../cpu/wasm.ts';
import { BLOCK_QUADS, BLOCKS, STRIP_BLOCKS, STRIP_CELLS, STRIP_QUADS, STRIP_WIDTH } from './room-layout.ts';

const ROW_BYTES = 4;
const STRIP_BYTES = STRIP_QUADS * VECTOR_BYTES;
/** An entry of a table or a list is a word. The kernel knows a block by its place in a table: four times its number. */
const TABLE_BYTES = 4 * (BLOCKS + 1);
const STRIP_ENTRIES = 4 * STRIP_BLOCKS;
const LINE_BYTES = (BLOCKS * (BLOCK_QUADS + 2) + 4) * VECTOR_BYTES;

function laidOut<Name extends string>(sizes: Record<Name, number>): Record<Name | 'end', number> {
  const starts: Record<string, number> = { end: 0 };
  for (const [name, bytes] of Object.entries<number>(sizes)) {
    starts[name] = starts.end;
    starts.end += 64 * Math.ceil(bytes / 64 + 1);
  }
  return starts;
}

/** Where each thing begins in the kernel's memory. */
export const ADDRESSES = laidOut({
  /** The bytes that each list has. */
  wokenBytes: 4,
  usedBytes: 4,
  /** The blocks that have a quad awake, and all that ever had. */
  woken: TABLE_BYTES,
  used: TABLE_BYTES,
  isUsed: TABLE_BYTES,
  /** The masks. A quad is seen if it has been occupied after any pass since the host last cleared that mask. */
  awake: TABLE_BYTES,
  occupied: TABLE_BYTES,
  seen: TABLE_BYTES,
  /** For each block of a pass: which it is, its quads that are awake, and where they are in the line. */
  workBlock: TABLE_BYTES,
  workMask: TABLE_BYTES,
  workPlace: TABLE_BYTES,
  cells: STRIP_BYTES * (BLOCKS / STRIP_BLOCKS),
  line: LINE_BYTES,
  otherLine: LINE_BYTES,
});

export interface RoomKernel {
  /** Makes up to so many passes, of one to four generations each. Says how many it made before all was asleep. */
  run(passes: number, generations: number): number;
  /** Wakes some quads of a block, and all their neighbours. `entry` is four times the block's number. */
  wakeRound(entry: number, mask: number): void;
}

/** Of a quad's 16 bytes, those that hold the cells within reach of the next strip. */
const EDGE_BYTES = { left: 0x1111, right: 0x8888, any: 0xffff };

const increase = (local: Code, amount: Value): Code => set(local, i32.add(local, amount));
const firstQuadOf = (entry: Code): Code => i32.shiftLeft(entry, Math.log2((BLOCK_QUADS * VECTOR_BYTES) / 4));

/** Bit 0 of the result is the quad above the block, and bit 33 the one below. */
function withNeighbours(mask: Code): Code {
  const shifted = (by: bigint): Code => i64.shiftLeft(i64.widened(mask), i64.constant(by));
  return i64.or(i64.or(shifted(0n), shifted(1n)), shifted(2n));
}

/** It has no branch, as none could be foreseen. `listed` holds the length of the list of woken blocks. */
function printWake(declare: Declare, listed: Code, entry: Code, mask: Code): Code {
  const before = declare('i32');
  const isNew = i32.and(i32.isZero(before), i32.unequal(mask, 0));
  return sequence(
    set(before, i32.load(entry, ADDRESSES.awake)),
    i32.store(entry, ADDRESSES.awake, i32.or(before, mask)),
    i32.store(listed, ADDRESSES.woken, entry),
    increase(listed, i32.shiftLeft(isNew, 2)),
  );
}

/** Leaves the line's length in `end`. */
function printGather(declare: Declare, blocks: Code, end: Code): Code {
  const [at, entry, mask, first, quad, used] = Array.from({ length: 6 }, () => declare('i32'));
  const left = declare('i64');
  const inStrip = (across: number): Code =>
    v128.load(quad, ADDRESSES.cells - VECTOR_BYTES + (1 + across) * STRIP_BYTES);
  const sides = v128.or(
    v128.shiftRight32(inStrip(-1), STRIP_WIDTH),
    v128.shiftLeft32(inStrip(1), STRIP_WIDTH),
  );
  return sequence(
    set(at, 0),
    set(end, 0),
    loop(
      set(entry, i32.load(at, ADDRESSES.woken)),
      set(mask, i32.load(entry, ADDRESSES.awake)),
      i32.store(entry, ADDRESSES.awake, 0),
      i32.store(at, ADDRESSES.workBlock, entry),
      i32.store(at, ADDRESSES.workMask, mask),
      i32.store(at, ADDRESSES.workPlace, end),
      when(i32.isZero(i32.load(entry, ADDRESSES.isUsed)), [
        i32.store(entry, ADDRESSES.isUsed, 1),
        set(used, i32.load(ADDRESSES.usedBytes)),
        i32.store(used, ADDRESSES.used, entry),
        i32.store(ADDRESSES.usedBytes, 0, i32.add(used, 4)),
      ]),
      set(first, i32.subtract(firstQuadOf(entry), STRIP_BYTES)),
      set(left, withNeighbours(mask)),
      loop(
        set(quad, i32.add(first, i32.shiftLeft(i32.lowHalfOf(i64.lowestBit(left)), 4))),
        v128.store(end, ADDRESSES.line, v128.or(inStrip(0), sides)),
        increase(end, VECTOR_BYTES),
        set(left, i64.and(left, i64.add(left, i64.constant(-1n)))),
        jump(0, i32.isZero(i64.isZero(left))),
      ),
      increase(at, 4),
      jump(0, i32.less(at, blocks)),
    ),
  );
}

/**
 * The rule is isotropic, so its circuit is run on its side. Its rows are then columns, whose cells are summed from three
 * loads, a word apart, and only those sums are shifted.
 */
function printGeneration(declare: Declare, circuit: Circuit, from: Code, to: Code, length: Code): Code {
  const [source, target, end] = Array.from({ length: 3 }, () => declare('i32'));
  const logic = new BitLogic(indexOf(declare('v128')));
  const quadsAtOnce = 2;
  for (let offset = 0; offset < quadsAtOnce * VECTOR_BYTES; offset += VECTOR_BYTES) {
    const [next] = printGates(logic, circuit, (node): Bits => {
      if (node.kind === 'age') throw new Error('A small soup has two states.');
      const sum = printRowSignal(logic, node.signal, (down) =>
        logic.load(indexOf(source), offset + (1 + down) * ROW_BYTES),
      );
      if (node.row === 'middle') return sum;
      return logic.gate(
        [...op.integer(1), ...(node.row === 'above' ? op.shiftLeft32 : op.shiftRight32)],
        sum,
      );
    });
    logic.store(indexOf(target), offset, next);
  }
  for (let count = 1; count < logic.size; count++) declare('v128');
  return sequence(
    set(source, i32.subtract(from, ROW_BYTES)),
    set(target, to),
    set(end, i32.add(to, length)),
    loop(
      logic.take(),
      increase(source, quadsAtOnce * VECTOR_BYTES),
      increase(target, quadsAtOnce * VECTOR_BYTES),
      jump(0, i32.less(target, end)),
    ),
  );
}

/** Wakes the quads beside some that have changed, in a block and perhaps in those above and below it. */
function printWakeRound(declare: Declare, listed: Code, entry: Code, changed: Code): Code {
  const [own, mask] = [declare('i32'), declare('i32')];
  return sequence(
    set(own, entry),
    set(mask, i32.or(changed, i32.or(i32.shiftLeft(changed, 1), i32.shiftRight(changed, 1)))),
    printWake(declare, listed, own, mask),
    when(i32.and(changed, 1 | (1 << 31)), [
      printWake(declare, listed, i32.subtract(own, 4), i32.shiftLeft(changed, 31)),
      printWake(declare, listed, i32.add(own, 4), i32.shiftRight(changed, 31)),
    ]),
  );
}

function printScatter(declare: Declare, line: Code, blocks: Code, listed: Code): Code {
  const [at, entry, left, place, first, index, quad, differs, occupied] = Array.from({ length: 9 }, () =>
    declare('i32'),
  );
  const changed = { left: declare('i32'), any: declare('i32'), right: declare('i32') };
  const [gathered, cells] = [declare('i64'), declare('v128')];
  const edges = Object.keys(changed) as (keyof typeof changed)[];
  const flag = (mask: Code, isSet: Code): Code => set(mask, i32.or(mask, i32.shiftLeft(isSet, index)));
  const quadsBefore = i64.popCount(i64.shiftLeft(gathered, i64.widened(i32.subtract(63, index))));
  const stripCells = op.vector((byte) => (STRIP_CELLS >>> (8 * (byte % ROW_BYTES))) & 255);
  return sequence(
    set(at, 0),
    set(listed, 0),
    loop(
      set(entry, i32.load(at, ADDRESSES.workBlock)),
      set(left, i32.load(at, ADDRESSES.workMask)),
      set(place, i32.add(line, i32.load(at, ADDRESSES.workPlace))),
      set(first, firstQuadOf(entry)),
      set(gathered, withNeighbours(left)),
      set(occupied, i32.and(i32.load(entry, ADDRESSES.occupied), i32.xor(left, -1))),
      ...edges.map((edge) => set(changed[edge], 0)),
      loop(
        set(index, i32.lowestBit(left)),
        set(quad, i32.add(first, i32.shiftLeft(index, 4))),
        set(
          cells,
          v128.and(v128.load(i32.add(place, i32.shiftLeft(i32.lowHalfOf(quadsBefore), 4))), stripCells),
        ),
        set(differs, i32.xor(v128.equalBytes(cells, v128.load(quad, ADDRESSES.cells)), EDGE_BYTES.any)),
        v128.store(quad, ADDRESSES.cells, cells),
        flag(occupied, v128.hasAnyBit(cells)),
        ...edges.map((edge) => flag(changed[edge], i32.unequal(i32.and(differs, EDGE_BYTES[edge]), 0))),
        set(left, i32.and(left, i32.subtract(left, 1))),
        jump(0, left),
      ),
      i32.store(entry, ADDRESSES.occupied, occupied),
      i32.store(entry, ADDRESSES.seen, i32.or(i32.load(entry, ADDRESSES.seen), occupied)),
      ...edges.map((edge, side) =>
        printWakeRound(declare, listed, i32.add(entry, (side - 1) * STRIP_ENTRIES), changed[edge]),
      ),
      increase(at, 4),
      jump(0, i32.less(at, blocks)),
    ),
  );
}

/** Nothing here looks out for the room's walls. The host must stop before life comes near one. */
export function printRoomKernel(circuit: Circuit): WebAssembly.Module {
  const wake = define('wakeRound', ['i32', 'i32'], undefined, (declare, entry, mask) => {
    const listed = declare('i32');
    return [
      set(listed, i32.load(ADDRESSES.wokenBytes)),
      ...[-1, 0, 1].map((across) =>
        printWakeRound(declare, listed, i32.add(entry, across * STRIP_ENTRIES), mask),
      ),
      i32.store(ADDRESSES.wokenBytes, 0, listed),
    ];
  });
  const run = define('run', ['i32', 'i32'], 'i32', (declare, passes, generations) => {
    const [done, listed, blocks, length, line, other, time] = Array.from({ length: 7 }, () => declare('i32'));
    const pass = [
      set(blocks, listed),
      printGather(declare, blocks, length),
      set(line, ADDRESSES.line),
      set(time, generations),
      loop(
        set(other, i32.xor(line, ADDRESSES.line ^ ADDRESSES.otherLine)),
        printGeneration(declare, circuit, line, other, length),
        set(line, other),
        increase(time, -1),
        jump(0, time),
      ),
      printScatter(declare, line, blocks, listed),
    ];
    return [
      set(listed, i32.load(ADDRESSES.wokenBytes)),
      block(
        loop(
          jump(1, i32.or(i32.isZero(listed), i32.equal(done, passes))),
          ...pass,
          increase(done, 1),
          jump(0),
        ),
      ),
      i32.store(ADDRESSES.wokenBytes, 0, listed),
      done,
    ];
  });
  return assembleAll([wake, run]);
}
