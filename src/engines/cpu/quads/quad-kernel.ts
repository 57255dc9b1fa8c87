// The step of a `QuadGrid`, in WebAssembly SIMD. Most of a soup is soon still lifes and blinkers, so only the quads
// that are awake are stepped: those beside one that the last pass changed. A pass has three parts.
//
// 1. Gather the quads that are awake, and one more above and below, into one line. Their spare bits are filled from the
//    strips on each side.
// 2. Step the line four times, as if it were one tall strip. Junk creeps in from its sides and joins, a cell each time,
//    and so spoils only what was added in the first part.
// 3. Scatter the quads back, and wake the neighbours of those that have changed.

import type { Circuit } from '../../../rules/circuit/circuit.ts';
import { BitLogic, type Bits } from '../bit-logic.ts';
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
} from '../expressions.ts';
import { printGates, printRowSignal } from '../step-kernel.ts';
import { assembleAll, type Code, op, VECTOR_BYTES } from '../wasm.ts';
import { BLOCK_QUADS, type QuadShape, STRIP_CELLS, STRIP_WIDTH } from './quad-layout.ts';

const ROW_BYTES = 4;

function laidOut<Name extends string>(sizes: Record<Name, number>): Record<Name | 'end', number> {
  const starts: Record<string, number> = { end: 0 };
  for (const [name, bytes] of Object.entries<number>(sizes)) {
    starts[name] = starts.end;
    starts.end += 64 * Math.ceil(bytes / 64 + 1);
  }
  return starts;
}

type Part =
  | 'wokenBytes'
  | 'usedBytes'
  | 'woken'
  | 'used'
  | 'isUsed'
  | 'awake'
  | 'occupied'
  | 'seen'
  | 'workBlock'
  | 'workMask'
  | 'workPlace'
  | 'cells'
  | 'line'
  | 'otherLine';

/** Where each thing begins in the kernel's memory, and how far apart two strips are in `cells` and in a table. */
type Addresses = Record<Part | 'end' | 'stripBytes' | 'stripEntries', number>;

export function addressesFor({ strips, stripBlocks }: QuadShape): Addresses {
  const blocks = strips * stripBlocks;
  // An entry of a table or a list is a word. The kernel knows a block by its place in a table: four times its number.
  const table = 4 * (blocks + 1);
  const line = (blocks * (BLOCK_QUADS + 2) + 4) * VECTOR_BYTES;
  const starts = laidOut({
    /** The bytes that each list has. */
    wokenBytes: 4,
    usedBytes: 4,
    /** The blocks that have a quad awake, and all that have had. */
    woken: table,
    used: table,
    isUsed: table,
    /** The masks. A quad is seen if it has been occupied after any pass since the host last cleared that mask. */
    awake: table,
    occupied: table,
    seen: table,
    /** For each block of a pass: which it is, its quads that are awake, and where they are in the line. */
    workBlock: table,
    workMask: table,
    workPlace: table,
    cells: blocks * BLOCK_QUADS * VECTOR_BYTES,
    line,
    otherLine: line,
  });
  return { ...starts, stripBytes: stripBlocks * BLOCK_QUADS * VECTOR_BYTES, stripEntries: 4 * stripBlocks };
}

export interface QuadKernel {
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
function printWake(places: Addresses, declare: Declare, listed: Code, entry: Code, mask: Code): Code {
  const before = declare('i32');
  const isNew = i32.and(i32.isZero(before), i32.unequal(mask, 0));
  return sequence(
    set(before, i32.load(entry, places.awake)),
    i32.store(entry, places.awake, i32.or(before, mask)),
    i32.store(listed, places.woken, entry),
    increase(listed, i32.shiftLeft(isNew, 2)),
  );
}

/** Leaves the line's length in `end`. */
function printGather(places: Addresses, declare: Declare, blocks: Code, end: Code): Code {
  const [at, entry, mask, first, quad, used] = Array.from({ length: 6 }, () => declare('i32'));
  const left = declare('i64');
  const inStrip = (across: number): Code =>
    v128.load(quad, places.cells - VECTOR_BYTES + (1 + across) * places.stripBytes);
  const sides = v128.or(
    v128.shiftRight32(inStrip(-1), STRIP_WIDTH),
    v128.shiftLeft32(inStrip(1), STRIP_WIDTH),
  );
  return sequence(
    set(at, 0),
    set(end, 0),
    loop(
      set(entry, i32.load(at, places.woken)),
      set(mask, i32.load(entry, places.awake)),
      i32.store(entry, places.awake, 0),
      i32.store(at, places.workBlock, entry),
      i32.store(at, places.workMask, mask),
      i32.store(at, places.workPlace, end),
      when(i32.isZero(i32.load(entry, places.isUsed)), [
        i32.store(entry, places.isUsed, 1),
        set(used, i32.load(places.usedBytes)),
        i32.store(used, places.used, entry),
        i32.store(places.usedBytes, 0, i32.add(used, 4)),
      ]),
      set(first, i32.subtract(firstQuadOf(entry), places.stripBytes)),
      set(left, withNeighbours(mask)),
      loop(
        set(quad, i32.add(first, i32.shiftLeft(i32.lowHalfOf(i64.lowestBit(left)), 4))),
        v128.store(end, places.line, v128.or(inStrip(0), sides)),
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
      if (node.kind === 'age') throw new Error('Quads have two states.');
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
function printWakeRound(places: Addresses, declare: Declare, listed: Code, entry: Code, changed: Code): Code {
  const [own, mask] = [declare('i32'), declare('i32')];
  return sequence(
    set(own, entry),
    set(mask, i32.or(changed, i32.or(i32.shiftLeft(changed, 1), i32.shiftRight(changed, 1)))),
    printWake(places, declare, listed, own, mask),
    when(i32.and(changed, 1), [
      printWake(places, declare, listed, i32.subtract(own, 4), op.integer(1 << 31)),
    ]),
    when(i32.shiftRight(changed, 31), [printWake(places, declare, listed, i32.add(own, 4), op.integer(1))]),
  );
}

function printScatter(places: Addresses, declare: Declare, line: Code, blocks: Code, listed: Code): Code {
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
      set(entry, i32.load(at, places.workBlock)),
      set(left, i32.load(at, places.workMask)),
      set(place, i32.add(line, i32.load(at, places.workPlace))),
      set(first, firstQuadOf(entry)),
      set(gathered, withNeighbours(left)),
      set(occupied, i32.and(i32.load(entry, places.occupied), i32.xor(left, -1))),
      ...edges.map((edge) => set(changed[edge], 0)),
      loop(
        set(index, i32.lowestBit(left)),
        set(quad, i32.add(first, i32.shiftLeft(index, 4))),
        set(
          cells,
          v128.and(v128.load(i32.add(place, i32.shiftLeft(i32.lowHalfOf(quadsBefore), 4))), stripCells),
        ),
        set(differs, i32.xor(v128.equalBytes(cells, v128.load(quad, places.cells)), EDGE_BYTES.any)),
        v128.store(quad, places.cells, cells),
        flag(occupied, v128.hasAnyBit(cells)),
        ...edges.map((edge) => flag(changed[edge], i32.unequal(i32.and(differs, EDGE_BYTES[edge]), 0))),
        set(left, i32.and(left, i32.subtract(left, 1))),
        jump(0, left),
      ),
      i32.store(entry, places.occupied, occupied),
      i32.store(entry, places.seen, i32.or(i32.load(entry, places.seen), occupied)),
      ...edges.map((edge, side) =>
        printWakeRound(
          places,
          declare,
          listed,
          i32.add(entry, (side - 1) * places.stripEntries),
          changed[edge],
        ),
      ),
      increase(at, 4),
      jump(0, i32.less(at, blocks)),
    ),
  );
}

export function printQuadKernel(circuit: Circuit, shape: QuadShape): WebAssembly.Module {
  const places = addressesFor(shape);
  const wake = define('wakeRound', ['i32', 'i32'], undefined, (declare, entry, mask) => {
    const listed = declare('i32');
    return [
      set(listed, i32.load(places.wokenBytes)),
      ...[-1, 0, 1].map((across) =>
        printWakeRound(places, declare, listed, i32.add(entry, across * places.stripEntries), mask),
      ),
      i32.store(places.wokenBytes, 0, listed),
    ];
  });
  const run = define('run', ['i32', 'i32'], 'i32', (declare, passes, generations) => {
    const [done, listed, blocks, length, line, other, time] = Array.from({ length: 7 }, () => declare('i32'));
    const pass = [
      set(blocks, listed),
      printGather(places, declare, blocks, length),
      set(line, places.line),
      set(time, generations),
      loop(
        set(other, i32.xor(line, places.line ^ places.otherLine)),
        printGeneration(declare, circuit, line, other, length),
        set(line, other),
        increase(time, -1),
        jump(0, time),
      ),
      printScatter(places, declare, line, blocks, listed),
    ];
    return [
      set(listed, i32.load(places.wokenBytes)),
      block(
        loop(
          jump(1, i32.or(i32.isZero(listed), i32.equal(done, passes))),
          ...pass,
          increase(done, 1),
          jump(0),
        ),
      ),
      i32.store(places.wokenBytes, 0, listed),
      done,
    ];
  });
  return assembleAll([wake, run]);
}
