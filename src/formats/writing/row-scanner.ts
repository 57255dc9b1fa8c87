import { lowBits, lowestBit } from '../../base/bits.ts';
import type { CellMap } from '../../cells/cell-map.ts';
import {
  occupiedWord,
  planesOf,
  stateInTile,
  TILE_LEVEL,
  TILE_ROW_WORDS,
  TILE_SIDE,
  type Tile,
  tileColumn,
  tileRow,
} from '../../cells/tiles.ts';
import type { AnyPattern } from '../pattern.ts';
import { scanTree } from './tree-scanner.ts';
import type { RunVisitor } from './writer.ts';

/** Visits every run in reading order, and pauses with the row reached, at least once in 65536 cells. */
export function* scanPattern(pattern: AnyPattern, visit: RunVisitor, mayCutRuns = false): Generator<number> {
  if ('tree' in pattern) return yield* scanTree(pattern.tree, visit, mayCutRuns);
  const scanner = new RowScanner(pattern.cells);
  for (const y of scanner.rows()) {
    scanner.scan(y, visit);
    yield y;
  }
}

/** Reads a cell map row by row, a word at a time, at no cost for the tiles that it lacks. */
export class RowScanner {
  /** The tiles of each row of tiles, from left to right. */
  readonly #bands = new Map<number, { left: number; tile: Tile }[]>();

  constructor(cells: CellMap) {
    for (const [key, tile] of [...cells.tiles].sort(([a], [b]) => a - b)) {
      const band = this.#bands.get(tileRow(key)) ?? [];
      band.push({ left: tileColumn(key) * TILE_SIDE, tile });
      this.#bands.set(tileRow(key), band);
    }
  }

  /** The rows that may hold cells, from the top. */
  *rows(): Generator<number> {
    for (const band of this.#bands.keys()) {
      for (let row = 0; row < TILE_SIDE; row++) yield band * TILE_SIDE + row;
    }
  }

  /** Visits each longest run of cells in one state other than 0, from the left. */
  scan(y: number, visit: RunVisitor): void {
    const firstWord = (y % TILE_SIDE) * TILE_ROW_WORDS;
    let [start, end, state] = [0, 0, 0];
    for (const { left, tile } of this.#bands.get(y >> TILE_LEVEL) ?? []) {
      const twoState = planesOf(tile) === 1;
      for (let column = 0; column < TILE_ROW_WORDS; column++) {
        let word = occupiedWord(tile, firstWord + column) | 0;
        while (word !== 0) {
          const bit = lowestBit(word);
          const gaps = ~(word >>> bit);
          const length = !twoState ? 1 : gaps === 0 ? 32 : lowestBit(gaps);
          const found = twoState ? 1 : stateInTile(tile, firstWord + column, bit);
          const x = left + column * 32 + bit;
          if (x !== end || found !== state) {
            if (state !== 0) visit(start, end - start, state, y);
            start = x;
            state = found;
          }
          end = x + length;
          word &= ~lowBits(bit + length);
        }
      }
    }
    if (state !== 0) visit(start, end - start, state, y);
  }
}
