// A bounded world in a `QuadGrid`, with a spare strip on each side and a spare quad above and below.
//
// Across a plain seam, the spare cells repeat those of the far side, and so do any in the last strip and the last quad that lie
// beyond the world. Those last are stepped like any others, and come out the same as the cells that they repeat. At any other
// kind of edge, the world can be stepped only while nothing is awake there.

import { lowBits, lowestBit } from '../../../base/bits.ts';
import type { Size } from '../../../base/geometry.ts';
import { TILE_ROW_WORDS, TILE_SIDE, tileColumn, tileKey, tileRow } from '../../../cells/tiles.ts';
import { hasPlainSeams, type Wraps, wrapsOf } from '../../../topology/topology.ts';
import type { BinarySetup } from '../../engine.ts';
import { QuadGrid } from './quad-grid.ts';
import { BLOCK_QUADS, BLOCK_ROWS, PASS, QUAD_ROWS, STRIP_CELLS, STRIP_WIDTH } from './quad-layout.ts';

export class QuadWorld {
  readonly #grid: QuadGrid;
  readonly #size: Size;
  readonly #wraps: Wraps;
  /** The last strip and the last quad that have cells of the world. The first of each is 1. */
  readonly #lastStrip: number;
  readonly #lastQuad: number;
  readonly #stripBlocks: number;
  readonly #stripRows: number;
  /** For each block, the quads that are not spare. */
  readonly #real: Int32Array;

  constructor(setup: BinarySetup) {
    this.#size = setup.size;
    this.#wraps = hasPlainSeams(setup) ? wrapsOf(setup) : { x: false, y: false };
    this.#lastStrip = Math.ceil(setup.size.width / STRIP_WIDTH);
    this.#lastQuad = Math.ceil(setup.size.height / QUAD_ROWS);
    // With an odd number, strips side by side do not compete for the same lines of the cache.
    const stripBlocks = (this.#stripBlocks = Math.ceil((this.#lastQuad + 2) / BLOCK_QUADS) | 1);
    this.#stripRows = stripBlocks * BLOCK_ROWS;
    this.#grid = new QuadGrid(setup.rule, { strips: this.#lastStrip + 2, stripBlocks });
    this.#real = this.#grid.awake.map((_, block) => {
      const [strip, first] = [Math.floor(block / stripBlocks), (block % stripBlocks) * BLOCK_QUADS];
      return strip < 1 || strip > this.#lastStrip
        ? 0
        : lowBits(this.#lastQuad + 1 - first) & ~lowBits(1 - first);
    });
  }

  countAwake(): number {
    return this.#grid.countAwake();
  }

  /** Replaces all the cells. `read` gives a tile in the usual packed form, and other tiles than these are empty. */
  load(keys: Iterable<number>, read: (key: number) => Int32Array): void {
    const grid = this.#grid;
    grid.keepAwake();
    grid.forgetUse();
    for (let block = 0; block < grid.occupied.length; block++) grid.erase(block, -1);
    for (const key of keys) this.#addTile(key, read(key));
    this.#repeatFarSides();
    grid.wakeAll();
    grid.forgetUse();
  }

  /** Says how many passes it made. That is fewer if life has come to an edge that it cannot cross. */
  run(passes: number): number {
    const grid = this.#grid;
    for (let done = 0; done < passes && grid.woken.length > 0; done++) {
      if (!this.#joinSides() || !this.#joinEnds()) return done;
      grid.keepAwake(this.#real);
      grid.runPasses(1);
    }
    return passes;
  }

  /** The tiles that have been stepped since this was last asked. */
  takeSteppedTiles(): Set<number> {
    const { used } = this.#grid;
    const { width, height } = this.#size;
    const tiles = new Set<number>();
    for (let index = 0; index < used.length; index++) {
      const strip = Math.floor(used.at(index) / this.#stripBlocks);
      const x = (strip - 1) * STRIP_WIDTH;
      const y = (used.at(index) - strip * this.#stripBlocks) * BLOCK_ROWS - QUAD_ROWS;
      const [right, bottom] = [Math.min(width, x + STRIP_WIDTH) - 1, Math.min(height, y + BLOCK_ROWS) - 1];
      for (let row = Math.max(0, y) >> 8; row <= bottom >> 8; row++)
        for (let column = x >> 8; column <= right >> 8; column++) tiles.add(tileKey(column, row));
    }
    this.#grid.forgetUse();
    return tiles;
  }

  /** Fills a tile in the packed form. Beyond the world's right edge it may have junk. */
  readTile(key: number, tile: Int32Array): void {
    const { rows } = this.#grid;
    const [left, top] = [tileColumn(key) * TILE_SIDE, tileRow(key) * TILE_SIDE];
    const words = Math.min(TILE_ROW_WORDS, Math.ceil((this.#size.width - left) / 32));
    const height = Math.min(TILE_SIDE, this.#size.height - top);
    if (words * height < tile.length) tile.fill(0);
    for (let word = 0; word < words; word++) {
      // A word begins at most 16 cells into a strip, so the next strip has the rest of it.
      const x = left + 32 * word;
      const shift = x % STRIP_WIDTH;
      const first = (Math.floor(x / STRIP_WIDTH) + 1) * this.#stripRows + QUAD_ROWS + top;
      const second = first + this.#stripRows;
      for (let y = 0; y < height; y++)
        tile[y * TILE_ROW_WORDS + word] =
          (rows[first + y] >> (PASS + shift)) | (rows[second + y] << (STRIP_WIDTH - PASS - shift));
    }
  }

  #addTile(key: number, tile: Int32Array): void {
    const [left, top] = [tileColumn(key) * TILE_SIDE, tileRow(key) * TILE_SIDE];
    const right = Math.min(this.#size.width, left + TILE_SIDE);
    const height = Math.min(TILE_SIDE, this.#size.height - top);
    for (let strip = Math.floor(left / STRIP_WIDTH); strip * STRIP_WIDTH < right; strip++) {
      const first = (strip + 1) * this.#stripRows + QUAD_ROWS + top;
      // The first strip may begin in the tile before.
      const x = strip * STRIP_WIDTH - left;
      const [word, shift] = [x >> 5, x & 31];
      for (let y = 0, at = word; y < height; y++, at += TILE_ROW_WORDS) {
        const low = word >= 0 ? tile[at] >>> shift : 0;
        const high = word < TILE_ROW_WORDS - 1 ? (tile[at + 1] << 1) << (31 - shift) : 0;
        const cells = ((low | high) << PASS) & STRIP_CELLS;
        if (cells !== 0) this.#grid.addRow(first + y, cells);
      }
    }
  }

  /** A row's cells from column x on, as a strip would hold them. The row is counted down a strip. */
  #cellsFrom(x: number, row: number): number {
    const { rows } = this.#grid;
    const at = (Math.floor(x / STRIP_WIDTH) + 1) * this.#stripRows + row;
    const shift = x % STRIP_WIDTH;
    return (
      ((rows[at] >> shift) & STRIP_CELLS) |
      ((rows[at + this.#stripRows] << (STRIP_WIDTH - shift)) & STRIP_CELLS)
    );
  }

  #setRow(row: number, cells: number): void {
    this.#grid.rows[row] = cells;
    this.#grid.occupied[row >> 7] |= 1 << (row >> 2);
  }

  /** Fills the parts of the last strip and of the last quads that lie beyond the world. */
  #repeatFarSides(): void {
    const grid = this.#grid;
    const { width, height } = this.#size;
    const inLastStrip = width - (this.#lastStrip - 1) * STRIP_WIDTH;
    for (let row = QUAD_ROWS; this.#wraps.x && row < QUAD_ROWS + height; row++) {
      const cells = (this.#cellsFrom(0, row) << inLastStrip) & STRIP_CELLS;
      if (cells !== 0) grid.addRow(this.#lastStrip * this.#stripRows + row, cells);
    }
    for (let strip = 1; this.#wraps.y && strip <= this.#lastStrip; strip++) {
      const top = strip * this.#stripRows + QUAD_ROWS;
      for (let y = height; y < this.#lastQuad * QUAD_ROWS; y++)
        if (grid.rows[top + y - height] !== 0) grid.addRow(top + y, grid.rows[top + y - height]);
    }
  }

  /** Whatever is awake at one side wakes the other, and the spare cells beside both are brought up to date. */
  #joinSides(): boolean {
    const grid = this.#grid;
    const { width } = this.#size;
    const lastStrip = this.#lastStrip;
    for (let down = 0; down < this.#stripBlocks; down++) {
      const [left, right] = [this.#stripBlocks + down, lastStrip * this.#stripBlocks + down];
      const awake = (grid.awake[left] | grid.awake[right]) & this.#real[left];
      if (awake === 0) continue;
      if (!this.#wraps.x) return false;
      grid.wake(left, awake);
      grid.wake(right, awake);
      for (let quads = awake; quads !== 0; quads &= quads - 1) {
        const first = (down * BLOCK_QUADS + lowestBit(quads)) * QUAD_ROWS;
        for (let row = first; row < first + QUAD_ROWS; row++) {
          this.#setRow(row, this.#cellsFrom(width - STRIP_WIDTH, row));
          this.#setRow(
            (lastStrip + 1) * this.#stripRows + row,
            this.#cellsFrom(lastStrip * STRIP_WIDTH - width, row),
          );
        }
      }
    }
    return true;
  }

  /** The same for the top and the bottom. It comes second, so that it serves the corners too. */
  #joinEnds(): boolean {
    const grid = this.#grid;
    const [lastBlock, lastBit] = [this.#lastQuad >> 5, 1 << this.#lastQuad];
    for (
      let strip = 1, block = this.#stripBlocks;
      strip <= this.#lastStrip;
      strip++, block += this.#stripBlocks
    ) {
      if (((grid.awake[block] & 2) | (grid.awake[block + lastBlock] & lastBit)) === 0) continue;
      if (!this.#wraps.y) return false;
      grid.wake(block, 2);
      grid.wake(block + lastBlock, lastBit);
      this.#repeatEnds(strip);
      if (strip === 1) this.#repeatEnds(0);
      if (strip === this.#lastStrip) this.#repeatEnds(strip + 1);
    }
    return true;
  }

  #repeatEnds(strip: number): void {
    const { rows } = this.#grid;
    const { height } = this.#size;
    for (let y = 0; y < QUAD_ROWS; y++) {
      const above = strip * this.#stripRows + y;
      const below = above + (this.#lastQuad + 1) * QUAD_ROWS;
      this.#setRow(above, rows[above + height]);
      this.#setRow(below, rows[below - height]);
    }
  }
}
