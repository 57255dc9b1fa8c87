import type { RangeRule } from '../../../rules/rule.ts';
import { type Code, LANE_OPS, load, op, store, VECTOR_BYTES, ZERO, type Kernel } from '../wasm.ts';
import { alongRow, eachVector, type SumBytes } from './row-kernels.ts';

/** For the cells that are born or survive, sets the bit of `line` that `mask` has. */
export type Decide = (
  line: number,
  sums: number,
  totals: number,
  cells: number,
  mask: number,
  chunks: number,
) => void;

/** For a square, whose sums come from two `totals` a side apart. Other shapes have theirs ready in `sums`. */
export interface Square {
  readonly side: number;
  /** Whether the totals are `TotalGains`. Their difference is then added to the row above's `sums`, in place. */
  readonly isOfGains: boolean;
}

const [LINE, SUMS, TOTALS, CELLS, MASK, CHUNKS, MASKS, FIRST_SUM] = [0, 1, 2, 3, 4, 5, 6, 7];

export function printDecide(sumBytes: SumBytes, intervals: RangeRule['sums'], square?: Square): Kernel {
  const { add, subtract, signedLess } = LANE_OPS[sumBytes];
  const constant = (value: number): Code => op.vector((lane) => (value >> (8 * (lane % sumBytes))) & 255);
  const signBit = 1 << (8 * sumBytes - 1);
  /** The locals that hold the sums of 16 cells. */
  const sumLocals = Array.from({ length: sumBytes }, (_, index) => FIRST_SUM + index);

  function findSums(cell: number): Code[] {
    const offsetOf = (index: number): number => cell * sumBytes + index * VECTOR_BYTES;
    if (!square) return sumLocals.flatMap((sum, index) => [load(SUMS, offsetOf(index)), op.set(sum)]);
    const across = (at: number, bytes: number): Code =>
      load(TOTALS, at + square.side * bytes).concat(load(TOTALS, at));
    if (!square.isOfGains)
      return sumLocals.flatMap((sum, index) => [across(offsetOf(index), sumBytes), subtract, op.set(sum)]);
    const gains = FIRST_SUM + sumBytes;
    const addGains = (widen: Code, half: number): Code[] => [
      [op.get(gains), widen, load(SUMS, offsetOf(half)), add, op.set(sumLocals[half])].flat(),
      store(SUMS, offsetOf(half), op.get(sumLocals[half])),
    ];
    return [across(cell, 1), op.subtract8, op.set(gains), ...[op.widenLow8, op.widenHigh8].flatMap(addGains)];
  }

  /** With the interval's start moved to the lowest signed number, one comparison will do. */
  function isWithin(kind: keyof typeof intervals): Code {
    const [a, b, c, d] = sumLocals.map((sum) =>
      intervals[kind]
        .map(([least, most]) =>
          op
            .get(sum)
            .concat(constant(least + signBit), subtract, constant(most - least + 1 + signBit), signedLess),
        )
        .reduce((others, test) => (others === ZERO ? test : others.concat(test, op.or)), ZERO),
    );
    const halves = sumBytes === 2 ? [a, b] : [a, b, op.narrow32To16, c, d, op.narrow32To16];
    return [...halves, op.narrow16To8].flat();
  }

  const ignoresOwnState = intervals.birth.join() === intervals.survival.join();
  const body = eachVector(1, (cell) => {
    const lives = ignoresOwnState
      ? [isWithin('birth')]
      : [isWithin('survival'), isWithin('birth'), load(CELLS, cell), op.bitSelect];
    return [...findSums(cell), store(LINE, cell, ...lives, op.get(MASKS), op.and, load(LINE, cell), op.or)];
  });
  const cellBytes = [1, sumBytes, square?.isOfGains ? 1 : sumBytes, 1];
  return alongRow(cellBytes, CHUNKS, body, [op.get(MASK), op.splat8, op.set(MASKS)]);
}
