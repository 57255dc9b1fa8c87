import { lowBits } from '../../core/bits.ts';
import { LifeError } from '../../core/errors.ts';
import type { Edges, Size } from '../../core/geometry.ts';
import { sizeInTiles, TILE_ROW_WORDS } from '../../core/tiles.ts';
import { BAND_ROWS, VECTOR_BYTES } from './step-kernel.ts';

const PAGE_BYTES = 65536;
const MOST_PAGES = 65536;
const MARGIN_WORDS = VECTOR_BYTES / 4;

/**
 * The two ping-pong buffers, in WebAssembly memory. Rows have a margin all round, where `fillMargins` puts the
 * cells from across the seam, so the kernel knows nothing of edges. Whatever lies outside the world is junk to
 * everyone else: read through `wordAt`, or apply `maskOf`.
 */
export class CellMemory {
  readonly memory: WebAssembly.Memory;
  readonly words: Int32Array;
  readonly size: Size;
  readonly planes: number;
  readonly rowWords: number;
  readonly planeWords: number;
  /** Where each buffer's cell (0, 0) is, in words. */
  front: number;
  back: number;

  constructor(size: Size, planes: number) {
    this.size = size;
    this.planes = planes;
    this.rowWords = sizeInTiles(size).width * TILE_ROW_WORDS + 2 * MARGIN_WORDS;
    this.planeWords = this.rowWords * (Math.ceil(size.height / BAND_ROWS) * BAND_ROWS + 2);
    this.front = this.rowWords + MARGIN_WORDS;
    this.back = this.front + planes * this.planeWords;
    const pages = Math.ceil((2 * planes * this.planeWords * 4) / PAGE_BYTES);
    if (pages > MOST_PAGES) throw new LifeError('too-large', 'WebAssembly addresses at most 4 GiB.');
    try {
      this.memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    } catch (cause) {
      throw new LifeError('too-large', 'There is not enough memory.', { cause });
    }
    this.words = new Int32Array(this.memory.buffer);
  }

  indexOf(wordX: number, y: number, plane = 0): number {
    return this.front + plane * this.planeWords + y * this.rowWords + wordX;
  }

  /** Which bits of a column of words are inside the world. */
  maskOf(wordX: number): number {
    return lowBits(this.size.width - wordX * 32);
  }

  wordAt(wordX: number, y: number, plane: number): number {
    return this.words[this.indexOf(wordX, y, plane)] & this.maskOf(wordX);
  }

  /** Sets the cells just outside the world for the rows from `top - 1` to `bottom`, inclusive. */
  fillMargins(top: number, bottom: number, edges: Edges): void {
    const { words, rowWords } = this;
    const { width, height } = this.size;
    const wraps = edges === 'torus' ? -1 : 0;
    if (top === 0) this.#copyRow(height - 1, -1, edges);
    if (bottom === height) this.#copyRow(0, height, edges);
    const lastWord = (width - 1) >> 5;
    const seamWord = width >> 5;
    const toLastBit = 31 - ((width - 1) & 31);
    const seamBit = width & 31;
    // `| 0` keeps this loop in integer registers; it runs for every row of every generation.
    const end = this.indexOf(0, bottom) | 0;
    for (let row = this.indexOf(0, top - 1) | 0; row <= end; row = (row + rowWords) | 0) {
      words[row - 1] = (words[row + lastWord] << toLastBit) & wraps;
      words[row + seamWord] = (words[row + seamWord] & ~(-1 << seamBit)) | ((words[row] << seamBit) & wraps);
    }
  }

  #copyRow(from: number, to: number, edges: Edges): void {
    const [source, target] = [this.indexOf(-MARGIN_WORDS, from), this.indexOf(-MARGIN_WORDS, to)];
    if (edges === 'torus') this.words.copyWithin(target, source, source + this.rowWords);
    else this.words.fill(0, target, target + this.rowWords);
  }
}
