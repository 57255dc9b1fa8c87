import { lowBits, lowestBit } from '../../base/bits.ts';
import type { Rect } from '../../base/geometry.ts';
import { cellAt, type Cells, xOf, yOf } from './cells.ts';

/** A set of cells inside a rectangle, packed as tiles are. Callers keep inside the rectangle. */
export class BitGrid {
  readonly area: Rect;
  readonly rowWords: number;
  readonly words: Int32Array;

  constructor(area: Rect) {
    this.area = area;
    // One spare word lets `run` read past a row's last cell.
    this.rowWords = Math.ceil(area.width / 32) + 1;
    this.words = new Int32Array(this.rowWords * area.height);
  }

  copy(): BitGrid {
    const copy = new BitGrid(this.area);
    copy.words.set(this.words);
    return copy;
  }

  /** The 32 cells from (x, y) rightwards. */
  run(x: number, y: number): number {
    const index = this.#indexOf(x, y);
    const bit = (x - this.area.x) & 31;
    // Two shifts, because one of 32 would wrap round to none.
    return (this.words[index] >>> bit) | ((this.words[index + 1] << 1) << (31 - bit));
  }

  has(cell: number): boolean {
    return (this.run(xOf(cell), yOf(cell)) & 1) === 1;
  }

  add(cell: number): void {
    this.words[this.#indexOf(xOf(cell), yOf(cell))] |= 1 << (xOf(cell) - this.area.x);
  }

  delete(cell: number): void {
    this.words[this.#indexOf(xOf(cell), yOf(cell))] &= ~(1 << (xOf(cell) - this.area.x));
  }

  cellsIn({ x: left, y: top, width, height }: Rect): Cells {
    const cells: number[] = [];
    for (let y = top; y < top + height; y++) {
      for (let x = left; x < left + width; x += 32) {
        for (let word = this.run(x, y) & lowBits(left + width - x); word !== 0; word &= word - 1) {
          cells.push(cellAt(x + lowestBit(word), y));
        }
      }
    }
    return cells;
  }

  #indexOf(x: number, y: number): number {
    return (y - this.area.y) * this.rowWords + ((x - this.area.x) >> 5);
  }
}
