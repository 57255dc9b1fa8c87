import { lowBits, lowestBit, popCount } from '../base/bits.ts';
import { intersect, MAX_SIDE, type Point, type Rect, type Size } from '../base/geometry.ts';
import {
  isEmptyTile,
  occupiedWord,
  outermostTiles,
  planeBitsOf,
  planesFor,
  planesOf,
  stateInTile,
  TILE_LEVEL,
  TILE_PLANE_WORDS,
  TILE_ROW_WORDS,
  TILE_SIDE,
  type Tile,
  tileKey,
  tileRect,
  withPlanes,
} from './tiles.ts';

export interface Cell extends Point {
  readonly state: number;
}

const EVERYWHERE: Rect = { x: 0, y: 0, width: MAX_SIDE, height: MAX_SIDE };

function keyAt(x: number, y: number): number {
  return tileKey(x >> TILE_LEVEL, y >> TILE_LEVEL);
}

function wordAt(x: number, y: number): number {
  return (y % TILE_SIDE) * TILE_ROW_WORDS + ((x % TILE_SIDE) >> 5);
}

/**
 * Packed cells at coordinates from 0 to 65535, holding only the tiles that were touched. Patterns, snapshots,
 * edits and saves are all cell maps, so each costs what it contains and not what its world could.
 */
export class CellMap {
  /** A missing tile, or a missing plane of a tile, is all zeros. */
  readonly tiles: Map<number, Tile>;

  constructor(tiles: Iterable<readonly [number, Tile]> = []) {
    this.tiles = new Map(tiles);
  }

  get byteLength(): number {
    let bytes = 0;
    for (const tile of this.tiles.values()) bytes += tile.byteLength;
    return bytes;
  }

  get(x: number, y: number): number {
    const tile = this.tiles.get(keyAt(x, y));
    return tile ? stateInTile(tile, wordAt(x, y), x & 31) : 0;
  }

  set(x: number, y: number, state: number): void {
    this.setRun(x, y, 1, state);
  }

  /** Sets `length` cells of a row, from x rightwards. */
  setRun(x: number, y: number, length: number, state: number): void {
    const bits = planeBitsOf(state);
    for (const end = x + length; x < end; x = (x | 31) + 1) {
      const key = keyAt(x, y);
      const tile = state === 0 ? this.tiles.get(key) : this.tileToWrite(key, planesFor(state + 1));
      if (!tile) continue;
      const mask = lowBits(end - x) << (x & 31);
      for (let plane = 0, at = wordAt(x, y); at < tile.length; plane++, at += TILE_PLANE_WORDS) {
        tile[at] = (bits >> plane) & 1 ? tile[at] | mask : tile[at] & ~mask;
      }
    }
  }

  /** The tile at a key, made or widened so that it has at least that many planes. */
  tileToWrite(key: number, planes: number): Tile {
    const found = this.tiles.get(key);
    if (found && planesOf(found) >= planes) return found;
    const tile = found ? withPlanes(found, planes) : new Uint32Array(planes * TILE_PLANE_WORDS);
    this.tiles.set(key, tile);
    return tile;
  }

  /** Counts the cells in any state but 0. */
  population(): number {
    let count = 0;
    for (const tile of this.tiles.values()) {
      for (let index = 0; index < TILE_PLANE_WORDS; index++) count += popCount(occupiedWord(tile, index));
    }
    return count;
  }

  highestState(): number {
    let highest = 0;
    for (const tile of this.tiles.values()) {
      if (highest > 0 && planesOf(tile) === 1) continue;
      for (let index = 0; index < TILE_PLANE_WORDS; index++) {
        // Narrow the word to its cells in the highest state: from the top plane down, keep those with that plane's bit.
        let leaders = occupiedWord(tile, index);
        if (leaders === 0) continue;
        for (let at = tile.length - TILE_PLANE_WORDS + index; at >= 0; at -= TILE_PLANE_WORDS) {
          leaders = leaders & tile[at] || leaders;
        }
        highest = Math.max(highest, stateInTile(tile, index, lowestBit(leaders)));
      }
    }
    return highest;
  }

  /** The smallest rectangle round the cells, if there are any. */
  bounds(): Rect | undefined {
    let [left, top, right, bottom] = [MAX_SIDE, MAX_SIDE, -1, -1];
    for (const key of outermostTiles(
      [...this.tiles.keys()].filter((at) => !isEmptyTile(this.tiles.get(at)!)),
    )) {
      const tile = this.tiles.get(key)!;
      const corner = tileRect(key);
      for (let index = 0; index < TILE_PLANE_WORDS; index++) {
        const word = occupiedWord(tile, index);
        if (word === 0) continue;
        const x = corner.x + (index % TILE_ROW_WORDS) * 32;
        const y = corner.y + Math.floor(index / TILE_ROW_WORDS);
        left = Math.min(left, x + lowestBit(word));
        right = Math.max(right, x + 31 - Math.clz32(word));
        top = Math.min(top, y);
        bottom = Math.max(bottom, y);
      }
    }
    return right < 0 ? undefined : { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
  }

  /** Visits every cell that is not in state 0, tile by tile. */
  forEachCell(visit: (x: number, y: number, state: number) => void): void {
    for (const [key, tile] of this.tiles) {
      const { x, y } = tileRect(key);
      for (let index = 0; index < TILE_PLANE_WORDS; index++) {
        for (let word = occupiedWord(tile, index); word !== 0; word &= word - 1) {
          const bit = lowestBit(word);
          const row = Math.floor(index / TILE_ROW_WORDS);
          visit(x + (index % TILE_ROW_WORDS) * 32 + bit, y + row, stateInTile(tile, index, bit));
        }
      }
    }
  }

  /** A byte to a cell, row by row, for a box at (0, 0) that holds them all. */
  states({ width, height }: Size): Uint8Array {
    const states = new Uint8Array(width * height);
    for (const [key, tile] of this.tiles) {
      const { x, y } = tileRect(key);
      const hasAges = planesOf(tile) > 1;
      for (let index = 0; index < TILE_PLANE_WORDS; index++) {
        const start = (y + Math.floor(index / TILE_ROW_WORDS)) * width + x + (index % TILE_ROW_WORDS) * 32;
        for (let word = occupiedWord(tile, index); word !== 0; word &= word - 1) {
          const bit = lowestBit(word);
          states[start + bit] = hasAges ? stateInTile(tile, index, bit) : 1;
        }
      }
    }
    return states;
  }

  /**
   * Copies the cells of `source` that lie in `region`, moved by `shift`, a word at a time. They must land on
   * empty cells, and within the map's coordinates.
   */
  add(source: CellMap, shift: Point, region: Rect = EVERYWHERE): this {
    for (const [key, tile] of source.tiles) {
      const part = intersect(tileRect(key), region);
      if (!part) continue;
      const right = part.x + part.width;
      for (let plane = 0; plane < planesOf(tile); plane++) {
        for (let y = part.y; y < part.y + part.height; y++) {
          for (let x = part.x; x < right; x = (x | 31) + 1) {
            const word = (tile[plane * TILE_PLANE_WORDS + wordAt(x, y)] >>> (x & 31)) & lowBits(right - x);
            if (word === 0) continue;
            const toX = x + shift.x;
            const bit = toX & 31;
            this.#orWord(plane, toX - bit, y + shift.y, word << bit);
            if (bit !== 0) this.#orWord(plane, toX - bit + 32, y + shift.y, word >>> (32 - bit));
          }
        }
      }
    }
    return this;
  }

  /** The same cells, moved to places that are all within a map. A move by whole tiles shares them, and copies none. */
  shifted(shift: Point): CellMap {
    if (shift.x % TILE_SIDE !== 0 || shift.y % TILE_SIDE !== 0) return new CellMap().add(this, shift);
    const shifted = new CellMap();
    for (const [key, tile] of this.tiles) {
      const { x, y } = tileRect(key);
      if (!isEmptyTile(tile)) shifted.tiles.set(keyAt(x + shift.x, y + shift.y), tile);
    }
    return shifted;
  }

  /** A copy of the cells in a rectangle, with the rectangle's corner at (0, 0). */
  crop(region: Rect): CellMap {
    return new CellMap().add(this, { x: -region.x, y: -region.y }, region);
  }

  equals(other: CellMap): boolean {
    const covers = (a: CellMap, b: CellMap): boolean =>
      [...a.tiles].every(([key, tile]) => {
        const twin = b.tiles.get(key);
        return twin ? tile.every((word, index) => word === (twin[index] ?? 0)) : isEmptyTile(tile);
      });
    return covers(this, other) && covers(other, this);
  }

  #orWord(plane: number, x: number, y: number, word: number): void {
    if (word !== 0) this.tileToWrite(keyAt(x, y), plane + 1)[plane * TILE_PLANE_WORDS + wordAt(x, y)] |= word;
  }
}
