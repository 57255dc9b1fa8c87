import { LONGEST_RANGE } from '../../../rules/range/range-notation.ts';
import { TILE_LINES } from '../layout-kernels.ts';
import { instantiate, PAGE_BYTES } from '../wasm.ts';
import { CHUNK_CELLS, type PickRow, printPickRow, printSlideBand, type SlideBand } from './row-kernels.ts';

/** A world is stepped in blocks no wider than this, so that the workspace does not grow with it. */
export const WIDEST_BLOCK = 2048;
/** A run needs the total from before its start, which is up to this many cells beyond the range. */
export const LONGEST_STRIDE = 2;

export function chunksFor(cells: number): number {
  return ((cells + CHUNK_CELLS - 1) / CHUNK_CELLS) | 0;
}

/** How many cells apart a block's rows are: it has a margin on each side, and kernels overrun by up to a chunk. */
export function pitchFor(width: number, range: number): number {
  return CHUNK_CELLS * (chunksFor(width + 2 * range + LONGEST_STRIDE) + 1);
}

export const LONGEST_ROW = pitchFor(WIDEST_BLOCK, LONGEST_RANGE);
const MOST_ROWS = 2 * LONGEST_RANGE + 2;

export const MOST_RUNS_AT_ONCE = 64;

// Where each part of the workspace begins.
export const EMPTY_ROW = 0;
/** 16-bit counts that are carried from each row of a block to the next. */
export const COLUMNS = EMPTY_ROW + LONGEST_ROW;
export const SUMS = COLUMNS + 2 * LONGEST_ROW;
/** The addresses that `AddRuns` reads. */
export const RUNS = SUMS + 4 * LONGEST_ROW;
export const ALIGNED_LINE = RUNS + 8 * MOST_RUNS_AT_ONCE;
export const LINES_IN = ALIGNED_LINE + LONGEST_ROW;
export const LINES_OUT = LINES_IN + TILE_LINES * LONGEST_ROW;
export const CELL_ROWS = LINES_OUT + TILE_LINES * LONGEST_ROW;
export const TOTAL_ROWS = CELL_ROWS + MOST_ROWS * LONGEST_ROW;
const END = TOTAL_ROWS + 4 * MOST_ROWS * LONGEST_ROW;

/** 16 MB, of which a short range touches very little, and the kernels that serve every rule. */
export class Workspace {
  readonly memory = new WebAssembly.Memory({ initial: Math.ceil(END / PAGE_BYTES) });
  readonly bytes = new Uint8Array(this.memory.buffer);
  readonly runs = new Int32Array(this.memory.buffer, RUNS, 2 * MOST_RUNS_AT_ONCE);
  readonly pickRow = instantiate<PickRow>(printPickRow(), this.memory);
  readonly slideBand = instantiate<SlideBand>(printSlideBand(), this.memory);
}

let shared: Workspace | undefined;

/** Nothing is kept in it from one block to the next, so all of a thread's worlds share one. */
export function sharedWorkspace(): Workspace {
  return (shared ??= new Workspace());
}
