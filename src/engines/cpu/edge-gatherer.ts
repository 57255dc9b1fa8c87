import type { Rect } from '../../base/geometry.ts';
import { TILE_SIDE } from '../../cells/tiles.ts';
import { forEachCellBeyond } from '../../topology/regions.ts';
import type { Topology } from '../../topology/topology.ts';
import { bitOf, type BitPlane } from './cell-memory.ts';
import { TILE_LINES } from './layout-kernels.ts';

/** For each cell along a line beyond an edge, where the cell that it stands for is kept in a buffer. */
interface Sources {
  readonly offsets: Uint32Array;
  readonly bits: Uint8Array;
}

/** Fetches the cells round a world one by one, from tables, for seams that are twisted, shifted or turned. */
export class EdgeGatherer {
  readonly #cells: BitPlane;
  readonly #bytes: Uint8Array;
  /** Rows begin at column -1, and columns at row 0. */
  readonly #sources: Record<'above' | 'below' | 'left' | 'right', Sources>;

  constructor(cells: BitPlane, topology: Topology) {
    const { width, height } = topology.size;
    const sourcesOf = (line: Rect): Sources => {
      const length = line.width * line.height;
      const [offsets, bits] = [new Uint32Array(length), new Uint8Array(length)];
      forEachCellBeyond(topology, line, (column, row, x, y) => {
        offsets[column + row] = cells.offsetOf(y) + x;
        bits[column + row] = bitOf(y);
      });
      return { offsets, bits };
    };
    this.#cells = cells;
    this.#bytes = new Uint8Array(cells.memory.buffer);
    this.#sources = {
      above: sourcesOf({ x: -1, y: -1, width: width + 2, height: 1 }),
      below: sourcesOf({ x: -1, y: height, width: width + 2, height: 1 }),
      left: sourcesOf({ x: -1, y: 0, width: 1, height }),
      right: sourcesOf({ x: width, y: 0, width: 1, height }),
    };
  }

  /** Puts some columns of the row above or below the world in bit 0 of a spare line, and gives that line. */
  gatherRow(y: number, from: number, to: number): number {
    const [bytes, { front, spareLines }] = [this.#bytes, this.#cells];
    const side = y < 0 ? 'above' : 'below';
    const [line, { offsets, bits }] = [spareLines[side], this.#sources[side]];
    for (let x = from; x < to; x++) bytes[line + x] = bytes[front + offsets[x + 1]] >> bits[x + 1];
    return line;
  }

  /** `x` is the column just beyond the left or the right edge. */
  cellBeside(x: number, y: number): number {
    const { offsets, bits } = x < 0 ? this.#sources.left : this.#sources.right;
    return (this.#bytes[this.#cells.front + offsets[y]] >> bits[y]) & 1;
  }

  /** Fills that column in each line of the row of tiles at `top`. */
  gatherEnds(x: number, top: number): void {
    const cells = this.#cells;
    const bottom = Math.min(cells.size.height, top + TILE_SIDE);
    for (let first = top; first < top + TILE_LINES; first++) {
      let byte = 0;
      for (let y = first, bit = 0; y < bottom; y += TILE_LINES, bit++) byte |= this.cellBeside(x, y) << bit;
      this.#bytes[cells.front + cells.offsetOf(first) + x] = byte;
    }
  }
}
