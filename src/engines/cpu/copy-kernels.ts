// SIMD routines that copy one plane of a tile, and mend it from that copy. `CellMemory` describes the layout.

import { TILE_SIDE } from '../../cells/tiles.ts';
import { TILE_LINES } from './layout-kernels.ts';
import { assemble, type Code, increase, load, op, repeat, store, VECTOR_BYTES, ZERO } from './wasm.ts';

/** Places in the scratch memory: a byte for each column, and a vector for each line. */
export const SCRATCH = {
  columnMasks: 0,
  columnMarks: TILE_SIDE,
  lineMasks: 2 * TILE_SIDE,
  lineMarks: 2 * TILE_SIDE + TILE_LINES * VECTOR_BYTES,
  end: 2 * TILE_SIDE + 2 * TILE_LINES * VECTOR_BYTES,
};

export type Keep = (line: number, copy: number, lineBytes: number, lines: number) => void;

/**
 * Writes to `target` the tile's cells where both masks are set, and the copy's elsewhere. The marks get the bits in
 * which that differs from the copy.
 */
export type Mend = (...parameters: [...Parameters<Keep>, target: number, scratch: number]) => void;

const [LINE, COPY, LINE_BYTES, LINES, TARGET, LINE_SCRATCH, FIRST_SCRATCH] = [0, 1, 2, 3, 4, 5, 6];
const [LINE_MASK, LINE_MARK, OLD, DIFFERENCE, FIRST_COLUMN_MARK] = [7, 8, 9, 10, 11];
const VECTORS = TILE_SIDE / VECTOR_BYTES;
const NEXT_LINE = [increase(LINE, op.get(LINE_BYTES)), increase(COPY, op.integer(TILE_SIDE))];

function forEachVector(print: (offset: number, columnMark: number) => Code[]): Code {
  return Array.from({ length: VECTORS }, (_, index) =>
    print(index * VECTOR_BYTES, FIRST_COLUMN_MARK + index),
  ).flat(2);
}

export const KEEP = assemble(
  LINES + 1,
  0,
  repeat(LINES, forEachVector((offset) => [store(COPY, offset, load(LINE, offset))]).concat(...NEXT_LINE)),
);

const mark = (local: number): Code => [op.get(local), op.get(DIFFERENCE), op.or, op.set(local)].flat();

const MEND_LINE = [
  [op.get(LINE_SCRATCH), op.load16Splat(SCRATCH.lineMasks), op.set(LINE_MASK)],
  [ZERO, op.set(LINE_MARK)],
  forEachVector((offset, columnMark) => [
    [...load(COPY, offset), ...op.set(OLD)],
    [...load(LINE, offset), ...op.get(OLD), ...op.xor, ...op.get(LINE_MASK), ...op.and],
    [...op.get(FIRST_SCRATCH), ...op.load(SCRATCH.columnMasks + offset), ...op.and, ...op.set(DIFFERENCE)],
    [...op.get(TARGET), ...op.get(OLD), ...op.get(DIFFERENCE), ...op.xor, ...op.store(offset)],
    mark(LINE_MARK),
    mark(columnMark),
  ]),
  [op.get(LINE_SCRATCH), op.get(LINE_MARK), op.store(SCRATCH.lineMarks)],
  [...NEXT_LINE, increase(TARGET, op.get(LINE_BYTES)), increase(LINE_SCRATCH, op.integer(VECTOR_BYTES))],
].flat(2);

export const MEND = assemble(LINE_MASK, FIRST_COLUMN_MARK - LINE_MASK + VECTORS, [
  ...op.get(LINE_SCRATCH),
  ...op.set(FIRST_SCRATCH),
  ...repeat(LINES, MEND_LINE),
  ...forEachVector((offset, marks) => [
    op.get(FIRST_SCRATCH),
    op.get(marks),
    op.store(SCRATCH.columnMarks + offset),
  ]),
]);
