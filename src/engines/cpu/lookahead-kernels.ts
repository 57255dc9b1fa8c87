// The scratch memory of `CpuLookahead`, which is three patches of a tile and its margin, and the routines that fill and
// compare them.

import { TILE_SIDE } from '../../cells/tiles.ts';
import { TILE_LINES } from './layout-kernels.ts';
import { assemble, type Code, increase, load, op, repeat, store, VECTOR_BYTES } from './wasm.ts';

/** Two generations feel this many cells beyond the tile. */
export const MARGIN = 2;
export const LINE_BYTES = TILE_SIDE + 2 * VECTOR_BYTES;
const PATCH_BYTES = (TILE_LINES + 2 * MARGIN + 2) * LINE_BYTES;
export const LOOKAHEAD_SCRATCH_BYTES = 3 * PATCH_BYTES;
/** Where cell (0, 0) of each patch is in the scratch memory. */
export const [PRESENT, NEXT, AHEAD] = [0, 1, 2].map(
  (patch) => patch * PATCH_BYTES + (MARGIN + 1) * LINE_BYTES + VECTOR_BYTES,
);

/** Makes lines of a patch from some that are `lineBytes` apart. */
export type LineKernel = (source: number, target: number, lineBytes: number, lines: number) => void;
const [SOURCE, TARGET, SOURCE_LINE_BYTES, LINES, FIRST_LOCAL] = [0, 1, 2, 3, 4];

function forEachVector(bytes: number, print: (offset: number, local: number) => Code): Code {
  return Array.from({ length: bytes / VECTOR_BYTES }, (_, index) =>
    print(index * VECTOR_BYTES, FIRST_LOCAL + index),
  ).flat();
}

const nextSourceLine = increase(SOURCE, op.get(SOURCE_LINE_BYTES));

/** Its addresses are those of the margins, a vector before the tile. */
export const COPY_LINES = assemble(
  FIRST_LOCAL,
  0,
  repeat(LINES, [
    ...forEachVector(LINE_BYTES, (offset) => store(TARGET, offset, load(SOURCE, offset))),
    ...nextSourceLine,
    ...increase(TARGET, op.integer(LINE_BYTES)),
  ]),
);

/** Makes one line, of the bits in which any of those lines of `PRESENT` differs from its line of `AHEAD`. */
export const MERGE_CHANGES = assemble(FIRST_LOCAL, TILE_SIDE / VECTOR_BYTES, [
  ...repeat(LINES, [
    ...forEachVector(TILE_SIDE, (offset, changes) => {
      const differences = load(SOURCE, offset).concat(load(SOURCE, AHEAD - PRESENT + offset), op.xor);
      return differences.concat(op.get(changes), op.or, op.set(changes));
    }),
    ...nextSourceLine,
  ]),
  ...forEachVector(TILE_SIDE, (offset, changes) => store(TARGET, offset, op.get(changes))),
]);
