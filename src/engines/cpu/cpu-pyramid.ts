import { lowBits, lowestBit } from '../../base/bits.ts';
import { rectOf } from '../../base/geometry.ts';
import {
  sizeInTiles,
  stateInTile,
  TILE_LEVEL,
  TILE_PLANE_WORDS,
  TILE_ROW_WORDS,
  tileColumn,
  tileRow,
  tilesUnder,
} from '../../cells/tiles.ts';
import { splitAtSeams, tilesNear } from '../../topology/regions.ts';
import { type Topology, torusOf } from '../../topology/topology.ts';
import { type BlockWindow, sizeInBlocks } from '../block-window.ts';
import { PYRAMID_LEVEL, type TileList } from '../tiled/backend.ts';
import { tilesInWindow, type WindowTile } from '../window-tiles.ts';
import type { CellMemory } from './cell-memory.ts';
import { countBlocks, mergePlanes } from './count-blocks.ts';
import { type Helpers, piecesOf, Task } from './tasks.ts';

/** The density pyramid on the CPU, and the reading of blocks from it or, close up, from the cells. */
export class CpuPyramid {
  readonly #tileStats: Uint32Array;
  readonly #cells: CellMemory;
  readonly #tilesAcross: number;
  readonly #measure: Task;

  constructor(cells: CellMemory, helpers: Helpers | undefined) {
    this.#cells = cells;
    this.#measure = new Task(cells, { kind: 'measure' }, helpers);
    this.#tilesAcross = sizeInTiles(cells.size).width;
    this.#tileStats = cells.tileStats;
  }

  measure(tiles: TileList): void {
    this.#measure.run(piecesOf(tiles), tiles.length * this.#cells.planes);
  }

  readTileStats(firstRow: number, rows: number): Uint32Array {
    const rowWords = 2 * this.#tilesAcross;
    return this.#tileStats.slice(firstRow * rowWords, (firstRow + rows) * rowWords);
  }

  /** Tells whether a tile has life in it, or within the two cells that two generations can cross. */
  nearLife(topology: Topology): (key: number) => boolean {
    const hasLife = (key: number): boolean =>
      this.#tileStats[2 * (tileRow(key) * this.#tilesAcross + tileColumn(key))] > 0;
    let near: Set<number> | undefined;
    const findNear = (): Set<number> =>
      new Set(
        tilesUnder(rectOf(topology.size))
          .filter(hasLife)
          .flatMap((key) => tilesNear(topology, key, 2)),
      );
    return (key) => hasLife(key) || (near ??= findNear()).has(key);
  }

  readBlocks(window: BlockWindow): Uint32Array {
    const blocks = new Uint32Array(window.width * window.height);
    if (window.level >= PYRAMID_LEVEL) return this.#readFromPyramid(window, blocks);
    for (const place of tilesInWindow(window, this.#cells.size)) {
      const tile = this.#cells.readTile(place.key);
      if (window.oddOnly) countBlocks(oddCellsOf(tile), place, window, blocks);
      else if (window.level === 0 && this.#cells.planes > 1) readStates(tile, place, window.width, blocks);
      else countBlocks(mergePlanes(tile), place, window, blocks);
    }
    return blocks;
  }

  #readFromPyramid(window: BlockWindow, blocks: Uint32Array): Uint32Array {
    const { level, width: stride } = window;
    const [counts, shift, spacing, across] =
      level === TILE_LEVEL
        ? [this.#tileStats, 0, 2, this.#tilesAcross]
        : [this.#cells.blockCounts, level - PYRAMID_LEVEL, 1, this.#tilesAcross * TILE_ROW_WORDS];
    const world = torusOf(sizeInBlocks(this.#cells.size, level));
    for (const { inWorld: part, offset } of splitAtSeams(world, window)) {
      const start = (offset.y - part.y) * stride + offset.x - part.x;
      for (let y = part.y << shift; y < (part.y + part.height) << shift; y++) {
        for (let x = part.x << shift; x < (part.x + part.width) << shift; x++) {
          blocks[start + (y >> shift) * stride + (x >> shift)] += counts[spacing * (y * across + x)];
        }
      }
    }
    return blocks;
  }
}

/** The cells in odd states, as one plane. It overwrites the tile. Plane 1 is set in the even states, and in no others. */
function oddCellsOf(tile: Int32Array): Int32Array {
  for (let at = 2 * TILE_PLANE_WORDS; at < tile.length; at++)
    tile[at % TILE_PLANE_WORDS] |= tile[at] & ~tile[TILE_PLANE_WORDS + (at % TILE_PLANE_WORDS)];
  return tile.subarray(0, TILE_PLANE_WORDS);
}

/** Visits only the cells of each word that are not dead, which in most worlds is few. */
function readStates(
  tile: Int32Array,
  { part, start }: WindowTile,
  stride: number,
  states: Uint32Array,
): void {
  for (let x = part.x & ~31; x < part.x + part.width; x += 32) {
    const wanted = lowBits(part.x + part.width - x) & ~lowBits(part.x - x);
    for (let y = part.y; y < part.y + part.height; y++) {
      const index = (y & 255) * TILE_ROW_WORDS + ((x & 255) >> 5);
      let occupied = 0;
      for (let at = index; at < tile.length; at += TILE_PLANE_WORDS) occupied |= tile[at] & wanted;
      for (; occupied !== 0; occupied &= occupied - 1) {
        const bit = lowestBit(occupied);
        states[start + y * stride + x + bit] = stateInTile(tile, index, bit);
      }
    }
  }
}
