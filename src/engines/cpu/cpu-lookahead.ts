import { wrap } from '../../base/geometry.ts';
import { TILE_ROW_WORDS, TILE_SIDE, tileRect } from '../../cells/tiles.ts';
import { compileRule } from '../../rules/circuit/compile.ts';
import { forEachCellBeyond } from '../../topology/regions.ts';
import { hasPlainSeams, type Topology, type Wraps, wrapsOf } from '../../topology/topology.ts';
import type { BinarySetup } from '../engine.ts';
import { bitOf, type CellMemory } from './cell-memory.ts';
import { type Convert, TILE_LINES, TO_PACKED } from './layout-kernels.ts';
import {
  AHEAD,
  COPY_LINES,
  LINE_BYTES,
  type LineKernel,
  LOOKAHEAD_SCRATCH_BYTES,
  MARGIN,
  MERGE_CHANGES,
  NEXT,
  PRESENT,
} from './lookahead-kernels.ts';
import { printStepKernel, type StepBand } from './step-kernel.ts';
import { instantiate, VECTOR_BYTES } from './wasm.ts';

const LINE_WORDS = LINE_BYTES / 4;
/** The tile's lines, and one more above and below, are stepped in two bands. */
const BAND_LINES = TILE_LINES / 2 + 1;
const EVERY_BYTE = 0x01010101;

/**
 * Finds the cells of a two-state world that will be different in two generations, without touching the world: a tile
 * and its margin are copied to scratch memory, laid out as in `CellMemory`, and stepped there.
 */
export class CpuLookahead {
  readonly #cells: CellMemory;
  readonly #wraps: Wraps;
  /** Set if the seams are not plain. A tile is then copied as if the edges were dead, and the rest is gathered. */
  readonly #gatherOn: Topology | undefined;
  /** The address of the scratch memory, which `bytes` and `words` show. */
  readonly #scratch: number;
  readonly #bytes: Uint8Array;
  readonly #words: Int32Array;
  readonly #copy: LineKernel;
  readonly #mergeChanges: LineKernel;
  readonly #toPacked: Convert;
  readonly #world: Uint8Array;
  readonly #phases: StepBand[];

  constructor(cells: CellMemory, setup: BinarySetup) {
    this.#cells = cells;
    this.#gatherOn = hasPlainSeams(setup) ? undefined : setup;
    this.#wraps = this.#gatherOn ? { x: false, y: false } : wrapsOf(setup);
    const { memory } = cells;
    this.#world = new Uint8Array(memory.buffer);
    this.#scratch = cells.scratch.lookahead;
    this.#bytes = new Uint8Array(memory.buffer, this.#scratch, LOOKAHEAD_SCRATCH_BYTES);
    this.#words = new Int32Array(memory.buffer, this.#scratch, LOOKAHEAD_SCRATCH_BYTES / 4);
    this.#copy = instantiate(COPY_LINES, memory);
    this.#mergeChanges = instantiate(MERGE_CHANGES, memory);
    this.#toPacked = instantiate(TO_PACKED, memory);
    const layout = { lines: BAND_LINES, lineBytes: LINE_BYTES, planeBytes: 0 };
    this.#phases = compileRule(setup.rule).map((circuit) =>
      instantiate<StepBand>(printStepKernel(circuit, layout), memory),
    );
  }

  /**
   * The changing cells, packed in `CellMemory`'s tile, with junk beyond the world's edge. Only the first of every
   * `mergedRows` rows is written, and it has the changes of them all. That number divides `TILE_LINES`.
   */
  changesIn(key: number, generation: number, mergedRows: number): Int32Array {
    const { x, y } = tileRect(key);
    const { size, tile } = this.#cells;
    const [width, height] = [Math.min(TILE_SIDE, size.width - x), Math.min(TILE_SIDE, size.height - y)];
    this.#copyTile(x, y, width, height);
    if (this.#gatherOn) this.#gatherMargin(this.#gatherOn, x, y, width, height);
    this.#step(PRESENT, NEXT, generation);
    if (!this.#gatherOn) this.#clearBeyondWalls(x, y, width, height);
    this.#step(NEXT, AHEAD, generation + 1);
    const merged = this.#scratch + NEXT;
    for (let line = 0; line < TILE_LINES; line += mergedRows) {
      this.#mergeChanges(this.#scratch + PRESENT + line * LINE_BYTES, merged, LINE_BYTES, mergedRows);
      this.#toPacked(merged, tile.byteOffset + 4 * TILE_ROW_WORDS * line, LINE_BYTES, 1);
    }
    return tile;
  }

  /** Nothing is born beyond a dead edge. */
  #clearBeyondWalls(x: number, y: number, width: number, height: number): void {
    const { size } = this.#cells;
    if (!this.#wraps.y && y === 0) this.#clearRow(-1);
    if (!this.#wraps.y && y + height === size.height) this.#clearRow(height);
    for (let line = -1; line <= TILE_LINES && !this.#wraps.x; line++) {
      if (x === 0) this.#bytes[NEXT + line * LINE_BYTES - 1] = 0;
      if (x + width === size.width) this.#bytes[NEXT + line * LINE_BYTES + width] = 0;
    }
  }

  #gatherMargin(topology: Topology, left: number, top: number, width: number, height: number): void {
    const cells = this.#cells;
    const patch = {
      x: left - MARGIN,
      y: top - MARGIN,
      width: width + 2 * MARGIN,
      height: height + 2 * MARGIN,
    };
    forEachCellBeyond(topology, patch, (column, row, x, y) => {
      if (((this.#world[cells.front + cells.offsetOf(y) + x] >> bitOf(y)) & 1) === 0) return;
      // A row near the first or the last line is held in a margin line too.
      for (let bit = 0; bit < 8; bit++) {
        const line = row - MARGIN - bit * TILE_LINES;
        if (line >= -MARGIN && line < TILE_LINES + MARGIN)
          this.#bytes[PRESENT + line * LINE_BYTES + column - MARGIN] |= 1 << bit;
      }
    });
  }

  #copyTile(left: number, top: number, width: number, height: number): void {
    const cells = this.#cells;
    this.#copyLines(top, TILE_LINES, left, width, PRESENT);
    const copyRow = (row: number, line: number, bit: number): void => {
      const y = wrap(top + row, cells.size.height);
      this.#copyLines(y, 1, left, width, NEXT);
      const mask = y === top + row || this.#wraps.y ? EVERY_BYTE : 0;
      const from = bitOf(y);
      const [source, target] = [wordAt(NEXT, 0), wordAt(PRESENT, line)];
      const words = this.#words;
      for (let at = 0; at < LINE_WORDS; at++) {
        words[target + at] =
          (words[target + at] & ~(EVERY_BYTE << bit)) | (((words[source + at] >>> from) & mask) << bit);
      }
    };
    // Where the world ends part of the way down the tile, the rows below its last go inside the tile.
    for (let row = height; row < Math.min(TILE_SIDE, height + MARGIN); row++)
      copyRow(row, row % TILE_LINES, bitOf(row));
    // Above the first line come the rows of the last, one bit along, and one row of the tile above. Below likewise.
    for (let line = 0; line < MARGIN; line++) {
      const [above, last] = [wordAt(PRESENT, line - MARGIN), wordAt(PRESENT, TILE_LINES + line - MARGIN)];
      const [below, first] = [wordAt(PRESENT, TILE_LINES + line), wordAt(PRESENT, line)];
      for (let at = 0; at < LINE_WORDS; at++) {
        this.#words[above + at] = this.#words[last + at] << 1;
        this.#words[below + at] = this.#words[first + at] >>> 1;
      }
      copyRow(line - MARGIN, line - MARGIN, 0);
      copyRow(TILE_SIDE + line, TILE_LINES + line, 7);
    }
  }

  /** Copies lines from the one that holds row y. */
  #copyLines(y: number, lines: number, left: number, width: number, target: number): void {
    const { front, size, lineBytes } = this.#cells;
    const start = front + this.#cells.offsetOf(y);
    this.#copy(start + left - VECTOR_BYTES, this.#scratch + target - VECTOR_BYTES, lineBytes, lines);
    for (let step = 0; step < 2 * MARGIN; step++) {
      const column = step < MARGIN ? step - MARGIN : width + step - MARGIN;
      if (left + column >= 0 && left + column < size.width) continue;
      const source = start + wrap(left + column, size.width);
      for (let line = 0; line < lines; line++)
        this.#bytes[target + line * LINE_BYTES + column] = this.#wraps.x
          ? this.#world[source + line * lineBytes]
          : 0;
    }
  }

  /** Clears a row of the next generation, from every line that holds it. */
  #clearRow(row: number): void {
    for (let bit = 0; bit < 8; bit++) {
      const line = row - bit * TILE_LINES;
      if (line < -1 || line > TILE_LINES) continue;
      for (let at = wordAt(NEXT, line); at < wordAt(NEXT, line + 1); at++)
        this.#words[at] &= ~(EVERY_BYTE << bit);
    }
  }

  #step(from: number, to: number, generation: number): void {
    const stepBand = this.#phases[generation % this.#phases.length];
    for (let line = -1; line < TILE_LINES; line += BAND_LINES) {
      const offset = this.#scratch + line * LINE_BYTES - VECTOR_BYTES;
      stepBand(from + offset - LINE_BYTES - 1, to + offset, LINE_BYTES / VECTOR_BYTES);
    }
  }
}

/** The first word of a line of a patch, with its margin. */
function wordAt(patch: number, line: number): number {
  return (patch + line * LINE_BYTES - VECTOR_BYTES) / 4;
}
