import { wrap } from '../../base/geometry.ts';
import { TILE_SIDE } from '../../cells/tiles.ts';
import { hasPlainSeams, type Topology, type Wraps, wrapsOf } from '../../topology/topology.ts';
import { bitOf, type BitPlane } from './cell-memory.ts';
import { EdgeGatherer } from './edge-gatherer.ts';
import { printSplice, type Splice, TILE_LINES } from './layout-kernels.ts';
import { instantiate, VECTOR_BYTES } from './wasm.ts';

/** Fills the spare lines and bytes of a `CellMemory`'s front buffer with the cells that lie beyond them. */
export class Margins {
  readonly #cells: BitPlane;
  readonly #bytes: Uint8Array;
  readonly #wraps: Wraps;
  /** Only where a seam is twisted or shifted. Plain ones are copied eight rows at a time. */
  readonly #gatherer: EdgeGatherer | undefined;
  readonly #splices = new Map<number, Splice>();

  constructor(cells: BitPlane, topology: Topology) {
    this.#cells = cells;
    this.#bytes = new Uint8Array(cells.memory.buffer);
    this.#wraps = wrapsOf(topology);
    this.#gatherer = hasPlainSeams(topology) ? undefined : new EdgeGatherer(cells, topology);
  }

  /**
   * Puts the neighbours of the columns from `left` up to `right`, in the row of tiles at `top`, round them. Other threads
   * may be at the strips beside it, so it writes only in its own row of tiles, and where they do too, the same bits.
   */
  fill(left: number, right: number, top: number): void {
    const cells = this.#cells;
    const { lineBytes, size } = cells;
    const bottom = Math.min(size.height, top + TILE_SIDE);
    const first = cells.front + cells.offsetOf(top);
    const last = first + (TILE_LINES - 1) * lineBytes;
    if (left === 0) this.#fillEnds(-1, top);
    if (right === size.width) this.#fillEnds(size.width, top);
    if (bottom < top + TILE_SIDE) {
      // The world ends part of the way down the tile, so the row below its last goes inside the tile.
      const line = cells.front + cells.offsetOf(bottom);
      this.#spliceRow(line, line, 0, bitOf(bottom), bottom, left, right);
    }
    // Above the first line come the rows of the last, one bit along, and one row of the tile above. Below likewise.
    this.#spliceRow(first - lineBytes, last, 1, 0, top - 1, left, right);
    this.#spliceRow(last + lineBytes, first, -1, 7, bottom, left, right);
  }

  /** Makes some columns of a line, and one more at each side, from `base` and from row y, which may be just outside the world. */
  #spliceRow(
    target: number,
    base: number,
    shift: number,
    toBit: number,
    y: number,
    left: number,
    right: number,
  ): void {
    const cells = this.#cells;
    const { width, height } = cells.size;
    const row = wrap(y, height);
    const start = left - VECTOR_BYTES;
    const vectors = Math.ceil((right - start + 1) / VECTOR_BYTES);
    const end = Math.min(width + 1, start + vectors * VECTOR_BYTES);
    const isInWorld = row === y || (this.#wraps.y && !this.#gatherer);
    const source = isInWorld
      ? cells.front + cells.offsetOf(row)
      : (this.#gatherer?.gatherRow(y, Math.max(-1, start), end) ?? cells.spareLines.empty);
    const fromBit = isInWorld ? bitOf(row) : 0;
    this.#splice(shift, fromBit, toBit)(target + start, base + start, source + start, vectors);
    if (!isInWorld) return;
    // The ends of the source's line are for its own row of tiles to fill, which may not have happened yet.
    if (left === 0) this.#setBit(target - 1, toBit, this.#cellBeside(-1, row));
    if (right === width) this.#setBit(target + width, toBit, this.#cellBeside(width, row));
  }

  #setBit(address: number, bit: number, state: number): void {
    this.#bytes[address] = (this.#bytes[address] & ~(1 << bit)) | (state << bit);
  }

  /** `x` is the column just beyond the left or the right edge. */
  #cellBeside(x: number, y: number): number {
    const cells = this.#cells;
    if (this.#gatherer) return this.#gatherer.cellBeside(x, y);
    if (!this.#wraps.x) return 0;
    return (
      (this.#bytes[cells.front + cells.offsetOf(y) + (x < 0 ? cells.size.width - 1 : 0)] >> bitOf(y)) & 1
    );
  }

  /** Fills that column in each line of the row of tiles at `top`. */
  #fillEnds(x: number, top: number): void {
    if (this.#gatherer) return this.#gatherer.gatherEnds(x, top);
    const [bytes, cells] = [this.#bytes, this.#cells];
    const { lineBytes } = cells;
    const first = cells.front + cells.offsetOf(top);
    const opposite = x < 0 ? cells.size.width - 1 : 0;
    const keep = this.#wraps.x ? 255 : 0;
    for (let line = first; line < first + TILE_LINES * lineBytes; line += lineBytes)
      bytes[line + x] = bytes[line + opposite] & keep;
  }

  #splice(shift: number, fromBit: number, toBit: number): Splice {
    const key = 64 * shift + 8 * fromBit + toBit;
    let splice = this.#splices.get(key);
    if (!splice) {
      splice = instantiate<Splice>(printSplice(shift, fromBit, toBit), this.#cells.memory);
      this.#splices.set(key, splice);
    }
    return splice;
  }
}
