import { lowBits } from '../../base/bits.ts';
import { tooLarge } from '../../base/errors.ts';
import type { Size } from '../../base/geometry.ts';
import { CellMap } from '../../cells/cell-map.ts';
import {
  planeBitsOf,
  planesFor,
  type Tile,
  TILE_LEVEL,
  TILE_PLANE_WORDS,
  TILE_ROW_WORDS,
  TILE_SIDE,
  tileKey,
} from '../../cells/tiles.ts';
import { MAX_CELL_BYTES } from '../../cells/tree/unfolded.ts';
import { MEBIBYTE } from '../limits.ts';

/** Fills an empty cell map. It remembers the last tile, which makes it much quicker than `CellMap.setRun`. */
export class CellWriter {
  readonly cells = new CellMap();
  #width = 0;
  #height = 0;
  #key = -1;
  #tile: Tile = new Uint32Array(0);
  #planes = 1;
  /** The highest state that `#tile` is known to have the planes for. */
  #highestState = 0;

  /** The box from (0, 0) that holds every cell so far. */
  get reach(): Size {
    return { width: this.#width, height: this.#height };
  }

  addRun(x: number, y: number, length: number, state: number): void {
    for (const end = x + length; x < end; x = (x | 31) + 1) {
      this.#addWord(x & ~31, y, lowBits(end - x) << (x & 31), state);
    }
  }

  /** Adds up to 32 cells in one state, with the lowest bit at x. */
  addBits(x: number, y: number, bits: number, state: number = 1): void {
    const shift = x & 31;
    const low = bits << shift;
    const high = shift === 0 ? 0 : bits >>> (32 - shift);
    if (low !== 0) this.#addWord(x - shift, y, low, state);
    if (high !== 0) this.#addWord(x - shift + 32, y, high, state);
  }

  #addWord(x: number, y: number, word: number, state: number): void {
    const key = tileKey(x >> TILE_LEVEL, y >> TILE_LEVEL);
    if (key !== this.#key || state > this.#highestState) this.#openTile(key, state);
    let at = (y & (TILE_SIDE - 1)) * TILE_ROW_WORDS + ((x & (TILE_SIDE - 1)) >> 5);
    for (let bits = planeBitsOf(state); bits !== 0; bits >>= 1, at += TILE_PLANE_WORDS) {
      if (bits & 1) this.#tile[at] |= word;
    }
    const right = x + 32 - Math.clz32(word);
    if (right > this.#width) this.#width = right;
    if (y >= this.#height) this.#height = y + 1;
  }

  #openTile(key: number, state: number): void {
    const planes = planesFor(state + 1);
    this.#planes = Math.max(this.#planes, planes);
    if (this.cells.tiles.size * this.#planes * TILE_PLANE_WORDS * 4 > MAX_CELL_BYTES) {
      throw tooLarge(
        `The pattern is too large: its states need more memory than the limit of ${MAX_CELL_BYTES / MEBIBYTE} MiB.`,
      );
    }
    this.#key = key;
    this.#highestState = state;
    this.#tile = this.cells.tileToWrite(key, planes);
  }
}
