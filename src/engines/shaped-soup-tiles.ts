// Draws a shaped soup in blocks of 32×32 cells. Nearly every block is a square of the box, perhaps flipped or transposed,
// so its rows share their work on the map, and where the map is empty no chance need be drawn.

import { transposeBlock } from '../base/bits.ts';
import type { Size } from '../base/geometry.ts';
import { foldOf, type ShapedSoup, shapedSoupCells, StretchedMap } from '../cells/shaped-soup.ts';
import { TILE_ROW_WORDS, tileRect } from '../cells/tiles.ts';
import { wordDrawerOn } from './shaped-soup-kernel.ts';

const SIDE = 32;
const LAST = SIDE - 1;

/** The places in the box of a block's columns, or of its rows. They are in order if `step` is 1 or -1. */
interface Span {
  readonly first: number;
  readonly step: number;
}

function spanOf(placeOf: (cell: number) => number, start: number): Span {
  return { first: placeOf(start), step: Math.trunc((placeOf(start + LAST) - placeOf(start)) / LAST) | 0 };
}

/** A tile of a large world lies on fewer of the map's rows. */
const KEPT_MAP_ROWS = 16;
const STRIP_BYTES = 4 * SIDE;

/** The thresholds of a block's columns on a row of the map. The latest are kept, as the blocks nearby need them too. */
class Strips {
  readonly memory = new WebAssembly.Memory({ initial: 1 });
  readonly #thresholds = new Int32Array(this.memory.buffer);
  readonly #tags = new Int32Array(KEPT_MAP_ROWS * TILE_ROW_WORDS);
  readonly #isEmpty = new Uint8Array(this.#tags.length);
  readonly #map: StretchedMap;

  constructor(map: StretchedMap) {
    this.#map = map;
  }

  /** The strip lasts while the next row's is asked for. */
  addressOf({ first, step }: Span, mapRow: number): number {
    const slot = (mapRow % KEPT_MAP_ROWS) * TILE_ROW_WORDS + ((first >> 5) & (TILE_ROW_WORDS - 1));
    // It is never 0, which marks a slot that is unused.
    const tag = (first << 11) | (mapRow << 2) | (step & 3);
    if (this.#tags[slot] !== tag) {
      let any = 0;
      for (let bit = 0; bit < SIDE; bit++)
        any |= this.#thresholds[slot * SIDE + bit] = this.#map.thresholdAt(first + bit * step, mapRow);
      this.#tags[slot] = tag;
      this.#isEmpty[slot] = Number(any === 0);
    }
    return slot * STRIP_BYTES;
  }

  isEmpty(address: number): boolean {
    return this.#isEmpty[address / STRIP_BYTES] === 1;
  }
}

/** Returns a function that draws a tile's first plane. */
export function shapedSoupTiles(soup: ShapedSoup, size: Size): (key: number, tile: Int32Array) => void {
  const map = new StretchedMap(soup);
  const { across, along, isExchanged } = foldOf(soup, size);
  const stateAt = shapedSoupCells(soup, size);
  const block = new Uint32Array(SIDE);
  const strips = new Strips(map);
  const drawWord = wordDrawerOn(strips.memory);
  const soupKey = soup.key | 0;

  function drawSquareOfBox(columns: Span, rows: Span): void {
    let mapRow = -1;
    let above = 0;
    let below = 0;
    let mayLive = false;
    for (let row = 0, y = rows.first; row < SIDE; row++, y += rows.step) {
      block[row] = 0;
      if (y < 0 || y >= map.rows.length) continue;
      if (map.rows[y] >> 8 !== mapRow) {
        mapRow = map.rows[y] >> 8;
        above = strips.addressOf(columns, mapRow);
        below = strips.addressOf(columns, mapRow + 1);
        mayLive = !strips.isEmpty(above) || !strips.isEmpty(below);
      }
      if (mayLive)
        block[row] = drawWord(
          soupKey,
          ((y << 16) + columns.first) | 0,
          columns.step,
          above,
          below,
          map.rows[y] & 255,
        );
    }
  }

  function drawCellByCell(left: number, top: number): void {
    block.fill(0);
    for (let row = 0; row < SIDE; row++)
      for (let bit = 0; bit < SIDE; bit++) block[row] |= stateAt(left + bit, top + row) << bit;
  }

  function drawBlock(x: number, y: number): void {
    const columns = spanOf(across, x);
    const rows = spanOf(along, y);
    const isTransposed = isExchanged(x, y);
    // Folds are straight, so one that crosses the block parts its corners.
    const isFolded =
      columns.step * rows.step === 0 ||
      isExchanged(x + LAST, y) !== isTransposed ||
      isExchanged(x, y + LAST) !== isTransposed ||
      isExchanged(x + LAST, y + LAST) !== isTransposed;
    if (isFolded) return drawCellByCell(x, y);
    if (!isTransposed) return drawSquareOfBox(columns, rows);
    drawSquareOfBox(rows, columns);
    transposeBlock(block);
  }

  return (key, tile) => {
    const { x, y } = tileRect(key);
    for (let down = 0; down < TILE_ROW_WORDS; down++) {
      for (let right = 0; right < TILE_ROW_WORDS; right++) {
        drawBlock(x + SIDE * right, y + SIDE * down);
        for (let row = 0; row < SIDE; row++) tile[(SIDE * down + row) * TILE_ROW_WORDS + right] = block[row];
      }
    }
  };
}
