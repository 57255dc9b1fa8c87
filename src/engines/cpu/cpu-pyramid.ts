import { lowBits, lowestBit, popCount, scramble } from '../../core/bits.ts';
import {
  sizeInTiles,
  stateOfPlaneBits,
  TILE_LEVEL,
  TILE_ROW_WORDS,
  tileColumn,
  tileRow,
} from '../../core/tiles.ts';
import { type BlockWindow, sizeInBlocks } from '../engine.ts';
import { PYRAMID_LEVEL, type TileList } from '../tiled/backend.ts';
import type { CellMemory } from './cell-memory.ts';

const BLOCK_SIDE = 1 << PYRAMID_LEVEL;

/** The density pyramid on the CPU, and the reading of blocks from it or, close up, from the cells. */
export class CpuPyramid {
  /** A population and a hash for each tile. */
  readonly tileStats: Uint32Array;
  readonly #cells: CellMemory;
  readonly #tilesAcross: number;
  readonly #blockCounts: Uint16Array;

  constructor(cells: CellMemory) {
    const tiles = sizeInTiles(cells.size);
    this.#cells = cells;
    this.#tilesAcross = tiles.width;
    this.tileStats = new Uint32Array(2 * tiles.width * tiles.height);
    this.#blockCounts = new Uint16Array(tiles.width * tiles.height * TILE_ROW_WORDS ** 2);
  }

  measure(tiles: TileList): void {
    for (const key of tiles) this.#measureTile(tileColumn(key), tileRow(key));
  }

  readBlocks(window: BlockWindow): Uint32Array {
    const world = sizeInBlocks(this.#cells.size, window.level);
    const blocks = new Uint32Array(window.width * window.height);
    const beforeSeam = Math.min(window.width, world.width - window.x);
    for (let row = 0; row < window.height; row++) {
      const y = (window.y + row) % world.height;
      const start = row * window.width;
      this.#readRow(window.level, window.x, y, blocks.subarray(start, start + beforeSeam));
      this.#readRow(window.level, 0, y, blocks.subarray(start + beforeSeam, start + window.width));
    }
    return blocks;
  }

  #measureTile(column: number, row: number): void {
    const cells = this.#cells;
    const { words, rowWords, planeWords, planes } = cells;
    let [population, tileHash] = [0, 0];
    for (let blockY = row * TILE_ROW_WORDS; blockY < (row + 1) * TILE_ROW_WORDS; blockY++) {
      const rows = Math.min(BLOCK_SIDE, cells.size.height - blockY * BLOCK_SIDE);
      for (let wordX = column * TILE_ROW_WORDS; wordX < (column + 1) * TILE_ROW_WORDS; wordX++) {
        const block = blockY * this.#tilesAcross * TILE_ROW_WORDS + wordX;
        const mask = cells.maskOf(wordX);
        let count = 0;
        let hash = scramble(block + 1) | 0;
        for (let y = 0, at = cells.indexOf(wordX, blockY * BLOCK_SIDE); y < rows; y++, at += rowWords) {
          let occupied = 0;
          for (let plane = 0; plane < planes; plane++) {
            const word = words[at + plane * planeWords] & mask;
            occupied |= word;
            hash = Math.imul(hash ^ (hash >>> 15) ^ word, 0x9e3779b1);
          }
          count += popCount(occupied);
        }
        this.#blockCounts[block] = count;
        population += count;
        if (count > 0) tileHash = (tileHash + scramble(hash)) | 0;
      }
    }
    this.tileStats.set([population, tileHash], 2 * (row * this.#tilesAcross + column));
  }

  #readRow(level: number, x: number, y: number, blocks: Uint32Array): void {
    if (level < PYRAMID_LEVEL) {
      this.#readCellRow(level, x, y, blocks);
    } else if (level === TILE_LEVEL) {
      for (let i = 0; i < blocks.length; i++) blocks[i] = this.tileStats[2 * (y * this.#tilesAcross + x + i)];
    } else {
      const shift = level - PYRAMID_LEVEL;
      for (let blockY = y << shift; blockY < (y + 1) << shift; blockY++) {
        const start = blockY * this.#tilesAcross * TILE_ROW_WORDS + (x << shift);
        for (let i = 0; i < blocks.length << shift; i++) blocks[i >> shift] += this.#blockCounts[start + i];
      }
    }
  }

  /** Visits only the blocks of each word that hold something, which in most worlds is few. */
  #readCellRow(level: number, x: number, y: number, blocks: Uint32Array): void {
    const cells = this.#cells;
    const { words, planeWords, planes } = cells;
    const left = x << level;
    const right = Math.min(cells.size.width, (x + blocks.length) << level);
    const blockMask = lowBits(1 << level);
    for (let cellY = y << level; cellY < Math.min(cells.size.height, (y + 1) << level); cellY++) {
      const row = cells.indexOf(0, cellY);
      for (let start = left & ~31; start < right; start += 32) {
        const at = row + (start >> 5);
        let occupied = words[at];
        for (let plane = 1; plane < planes; plane++) occupied |= words[at + plane * planeWords];
        if (occupied !== 0) occupied &= lowBits(right - start) & ~lowBits(left - start);
        while (occupied !== 0) {
          const bit = (lowestBit(occupied) >> level) << level;
          const field = occupied & (blockMask << bit);
          blocks[(start + bit - left) >> level] += level === 0 ? this.#stateAt(at, bit) : popCount(field);
          occupied ^= field;
        }
      }
    }
  }

  #stateAt(index: number, bit: number): number {
    const { words, planeWords, planes } = this.#cells;
    let bits = 0;
    for (let plane = 0; plane < planes; plane++)
      bits |= ((words[index + plane * planeWords] >>> bit) & 1) << plane;
    return stateOfPlaneBits(bits);
  }
}
