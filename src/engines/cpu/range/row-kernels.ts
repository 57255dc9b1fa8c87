// The steps of Larger than Life as WebAssembly SIMD. Each goes along one row, in chunks of 64 cells. A cell is a
// byte, -1 if it is alive and 0 if not.

import { i32 } from '../expressions.ts';
import {
  assemble,
  type Code,
  increase,
  LANE_OPS,
  load,
  op,
  repeat,
  store,
  VECTOR_BYTES,
  ZERO,
  type Kernel,
} from '../wasm.ts';

/** With fewer cells than this in each turn of a loop, the loop would cost as much as the work. */
export const CHUNK_CELLS = 64;

/** How many bytes a sum takes. Totals may wrap round: the difference of two is still right, if it fits. */
export type SumBytes = keyof typeof LANE_OPS;

const VECTOR_LOCALS = 5;

/** The code for each of the vectors that a chunk fills, given its offset in bytes. */
export function eachVector(cellBytes: number, code: (offset: number) => Code[]): Code {
  const length = (CHUNK_CELLS * cellBytes) / VECTOR_BYTES;
  return Array.from({ length }, (_, index) => code(index * VECTOR_BYTES)).flat(2);
}

/** The first parameters are addresses, whose cells take `cellBytes`. The last, `chunks`, counts the turns. */
export function alongRow(cellBytes: number[], chunks: number, body: Code, before: Code[] = []): Kernel {
  const advance = cellBytes.map((bytes, address) => increase(address, op.integer(bytes * CHUNK_CELLS)));
  return assemble(chunks + 1, VECTOR_LOCALS, before.flat().concat(repeat(chunks, body.concat(...advance))));
}

/** Makes a row from the bit that `mask` has, in a line laid out as in `CellMemory`. */
export type PickRow = (row: number, line: number, mask: number, chunks: number) => void;

export function printPickRow(): Kernel {
  const [row, line, mask, chunks, masks] = [0, 1, 2, 3, 4];
  const body = eachVector(1, (offset) => [
    store(row, offset, load(line, offset), op.get(masks), op.and, op.get(masks), op.equal8),
  ]);
  return alongRow([1, 1], chunks, body, [op.get(mask), op.splat8, op.set(masks)]);
}

/** Keeps a 16-bit count of each column's live cells, as one row enters a band and another leaves it. */
export type SlideBand = (columns: number, entering: number, leaving: number, chunks: number) => void;

export function printSlideBand(): Kernel {
  const [columns, entering, leaving, chunks, gains] = [0, 1, 2, 3, 4];
  const body = eachVector(1, (offset) => [
    [load(leaving, offset), load(entering, offset), op.subtract8, op.set(gains)].flat(),
    ...[op.widenLow8, op.widenHigh8].map((widen, half) => {
      const at = 2 * offset + half * VECTOR_BYTES;
      return store(columns, at, load(columns, at), op.get(gains), widen, LANE_OPS[2].add);
    }),
  ]);
  return alongRow([2, 1, 1], chunks, body);
}

/** Gives each column the total of its count and those to its left: all of them, or every other one. */
export type TotalUp = (totals: number, columns: number, chunks: number) => void;

/** Stores the running totals of the vector in the local `counts`. The next local carries them on to the next vector. */
function storeTotals(totals: number, offset: number, counts: number, add: Code, strideBytes: number): Code[] {
  const carried = counts + 1;
  // Adding copies that are moved along by 1, 2, 4 and 8 strides gives the totals within one vector.
  const addMoved = (bytes: number): Code[] => [
    [ZERO, op.get(counts), op.shuffle((lane) => VECTOR_BYTES - bytes + lane)].flat(),
    [op.get(counts), add, op.set(counts)].flat(),
  ];
  const repeatLast = op.shuffle((lane) => VECTOR_BYTES - strideBytes + (lane % strideBytes));
  return [
    ...[1, 2, 4, 8].filter((bytes) => bytes >= strideBytes).flatMap(addMoved),
    store(totals, offset, op.get(counts), op.get(carried), add),
    [op.get(counts), op.get(counts), repeatLast, op.get(carried), add, op.set(carried)].flat(),
  ];
}

export function printTotalUp(sumBytes: SumBytes, stride: number): Kernel {
  const [totals, columns, chunks, counts] = [0, 1, 2, 3];
  const body = eachVector(sumBytes, (offset) => [
    [op.get(columns), sumBytes === 2 ? op.load(offset) : op.load16To32(offset / 2), op.set(counts)].flat(),
    ...storeTotals(totals, offset, counts, LANE_OPS[sumBytes].add, stride * sumBytes),
  ]);
  return alongRow([sumBytes, 2], chunks, body);
}

/** Running totals, a byte each, of the live cells in the row that enters a band less those in the row that leaves. */
export type TotalGains = (totals: number, entering: number, leaving: number, chunks: number) => void;

export function printTotalGains(stride: number): Kernel {
  const [totals, entering, leaving, chunks, gains] = [0, 1, 2, 3, 4];
  const body = eachVector(1, (offset) => [
    [load(leaving, offset), load(entering, offset), op.subtract8, op.set(gains)].flat(),
    ...storeTotals(totals, offset, gains, op.add8, stride),
  ]);
  return alongRow([1, 1, 1], chunks, body);
}

/**
 * Adds to each cell's sum the live cells of some runs of one weight. `runs` is the address of two addresses for each: of the
 * total at its end, and of the total before its start. Their sum must fit in a total.
 */
export type AddRuns = (sums: number, runs: number, count: number, weight: number, chunks: number) => void;

/** `totalBytes` is 1 or `sumBytes`. */
export function printAddRuns(sumBytes: SumBytes, totalBytes: number): Kernel {
  const [sums, runs, count, weight, chunks, run, left, along, end, before, weights] = Array(11).keys();
  const wide = LANE_OPS[sumBytes];
  const { add, subtract } = totalBytes === 1 ? { add: op.add8, subtract: op.subtract8 } : wide;
  const partOf = (offset: number): number => weights + 1 + offset / VECTOR_BYTES;
  const addressAt = (offset: number): Code => i32.add(i32.load(op.get(run), offset), op.get(along));
  const addTo = (offset: number, ...part: Code[]): Code =>
    store(sums, offset, ...part, op.get(weights), wide.multiply, load(sums, offset), wide.add);

  const addRun = [
    [addressAt(0), op.set(end), addressAt(4), op.set(before)].flat(),
    eachVector(totalBytes, (offset) => [
      [
        load(end, offset),
        load(before, offset),
        subtract,
        op.get(partOf(offset)),
        add,
        op.set(partOf(offset)),
      ].flat(),
    ]),
    increase(run, op.integer(8)),
  ];
  const chunk = [
    [op.get(runs), op.set(run), op.get(count), op.set(left)].flat(),
    eachVector(totalBytes, (offset) => [ZERO, op.set(partOf(offset))]),
    repeat(left, addRun.flat()),
    eachVector(totalBytes, (offset) =>
      totalBytes === sumBytes
        ? [addTo(offset, op.get(partOf(offset)))]
        : [op.widenLowUnsigned8, op.widenHighUnsigned8].map((widen, half) =>
            addTo(2 * offset + half * VECTOR_BYTES, op.get(partOf(offset)), widen),
          ),
    ),
    increase(sums, op.integer(sumBytes * CHUNK_CELLS)),
    increase(along, op.integer(totalBytes * CHUNK_CELLS)),
  ];
  const body = [op.get(weight), wide.splat, op.set(weights), repeat(chunks, chunk.flat())];
  return assemble(weights, 1 + (CHUNK_CELLS * totalBytes) / VECTOR_BYTES, body.flat());
}
