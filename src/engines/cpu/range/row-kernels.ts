// The steps of Larger than Life as WebAssembly SIMD. Each goes along one row, in chunks of 64 cells. A cell is a
// byte, -1 if it is alive and 0 if not.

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

export function printTotalGains(): Kernel {
  const [totals, entering, leaving, chunks, gains] = [0, 1, 2, 3, 4];
  const body = eachVector(1, (offset) => [
    [load(leaving, offset), load(entering, offset), op.subtract8, op.set(gains)].flat(),
    ...storeTotals(totals, offset, gains, op.add8, 1),
  ]);
  return alongRow([1, 1, 1], chunks, body);
}

/** Adds to each cell's sum the live cells of one run: the total at its end, less the total before its start. */
export type AddRun = (sums: number, end: number, before: number, weight: number, chunks: number) => void;

export function printAddRun(sumBytes: SumBytes): Kernel {
  const [sums, end, before, weight, chunks, weights] = [0, 1, 2, 3, 4, 5];
  const { splat, add, subtract, multiply } = LANE_OPS[sumBytes];
  const body = eachVector(sumBytes, (offset) => {
    const run = [load(end, offset), load(before, offset), subtract, op.get(weights), multiply];
    return [store(sums, offset, ...run, load(sums, offset), add)];
  });
  return alongRow([sumBytes, sumBytes, sumBytes], chunks, body, [op.get(weight), splat, op.set(weights)]);
}
