// Counts and hashes cells where they lie, in the layout that `CellMemory` describes. A bit of a line's bytes is one
// row of blocks, so a strip 32 bytes wide holds a tile's column of eight blocks, one in each bit.

import { scramble } from '../../base/bits.ts';
import { sizeInTiles, TILE_ROW_WORDS, TILE_SIDE, tileColumn, tileRow } from '../../cells/tiles.ts';
import { BitLogic, type Bits, NONE } from './bit-logic.ts';
import type { CellMemory } from './cell-memory.ts';
import type { Chore } from './crew/board.ts';
import { TILE_LINES } from './layout-kernels.ts';
import { assemble, type Code, instantiate, type Kernel, op, VECTOR_BYTES } from './wasm.ts';

const STRIP_WIDTH = 2 * VECTOR_BYTES;
const STRIP_BLOCKS = 8;

/** Places in the scratch memory. The masks hide the junk that stepping leaves outside the world. */
const LINE_MASKS = 0;
const COLUMN_MASKS = LINE_MASKS + TILE_LINES * VECTOR_BYTES;
/** A count for each block, and then four words of a hash. */
const RESULTS = COLUMN_MASKS + TILE_SIDE;
const HASHES = 4;
const MULTIPLIERS = [0x9e3779b1, 0x85ebca6b, 0xc2b2ae35, 0x27d4eb2f];

type MeasureStrip = (line: number, scratch: number, columnMask: number) => void;
const [LINE, SCRATCH, COLUMN_MASK, FIRST_LOCAL] = [0, 1, 2, 3];

const repeated = (word: number): Code => op.vector((lane) => (word >>> (8 * (lane % 4))) & 255);
const shifted = (instruction: Code, by: number): Code => op.integer(by).concat(instruction);
const STIRRING_SHIFT = shifted(op.shiftRight32, 15);

/**
 * Adds up each bit of many vectors at once, as a circuit would: three bits of one weight make one of that weight and one of
 * the next. So a vector costs five gates, where counting its eight bits apart would take 24 instructions.
 */
class BitCounter {
  readonly #logic: BitLogic;
  /** The vectors of each weight that are not yet added. */
  readonly #pending: Bits[][] = [];

  constructor(logic: BitLogic) {
    this.#logic = logic;
  }

  add(bits: Bits, weight: number = 0): void {
    const pending = (this.#pending[weight] ??= []);
    if (pending.push(bits) === 3) this.#carry(weight);
  }

  /** The binary digits of the sums, from the lowest. */
  digits(): Bits[] {
    const digits: Bits[] = [];
    for (let weight = 0; weight < this.#pending.length; weight++) {
      if (this.#pending[weight].length === 2) this.#carry(weight);
      digits.push(this.#pending[weight][0]);
    }
    return digits;
  }

  #carry(weight: number): void {
    const logic = this.#logic;
    const [a, b, c = NONE] = this.#pending[weight];
    const differ = logic.xor(a, b);
    this.#pending[weight] = [logic.xor(differ, c)];
    this.add(logic.or(logic.and(a, b), logic.and(differ, c)), weight + 1);
  }
}

function printMeasureKernel({ planes, planeBytes, lineBytes }: CellMemory, isMasked: boolean): Kernel {
  const logic = new BitLogic(FIRST_LOCAL);
  const counter = new BitCounter(logic);
  // There are several hashes, so that one's multiplication need not wait for another's.
  const hashes = Array<Bits>(HASHES).fill(NONE);
  const multiplier = logic.gate(repeated(MULTIPLIERS[0]));
  // A product carries bits only upwards, so the high ones are first copied down.
  const stirIn = (hash: Bits, bits: Bits): Bits => {
    const stirred = logic.xor(bits, logic.gate(STIRRING_SHIFT, bits));
    return logic.gate(op.multiply32, logic.xor(hash, stirred), multiplier);
  };
  for (let vector = 0; vector < 2 * TILE_LINES; vector++) {
    const [line, offset] = [vector >> 1, (vector % 2) * VECTOR_BYTES];
    let occupied = NONE;
    for (let plane = 0; plane < planes; plane++) {
      let cells = logic.load(LINE, plane * planeBytes + line * lineBytes + offset);
      if (isMasked)
        cells = logic.and(
          cells,
          logic.and(logic.load(SCRATCH, LINE_MASKS + line * VECTOR_BYTES), logic.load(COLUMN_MASK, offset)),
        );
      hashes[vector % HASHES] = stirIn(hashes[vector % HASHES], cells);
      occupied = logic.or(occupied, cells);
    }
    counter.add(occupied);
  }

  // Each byte now has eight sums of up to 64, with their digits in seven vectors. Transposing gives each its own byte.
  const sums = [...counter.digits(), NONE];
  for (const [span, mask] of [
    [4, 0x0f0f0f0f],
    [2, 0x33333333],
    [1, 0x55555555],
  ]) {
    for (let low = 0; low < STRIP_BLOCKS; low++) {
      if (low & span) continue;
      const differences = logic.and(
        logic.xor(logic.gate(shifted(op.shiftRight32, span), sums[low]), sums[low + span]),
        logic.gate(repeated(mask)),
      );
      sums[low + span] = logic.xor(sums[low + span], differences);
      sums[low] = logic.xor(sums[low], logic.gate(shifted(op.shiftLeft32, span), differences));
    }
  }
  const addUp = (vectors: Bits[]): Bits[] =>
    vectors.flatMap((vector, index) =>
      index % 2 ? logic.gate([...op.narrow32To16, ...op.addPairs16], vectors[index - 1], vector) : [],
    );
  const counts = addUp(addUp(sums.map((sum) => logic.gate([...op.addPairs8, ...op.addPairs16], sum))));
  const results = [...counts, hashes.reduce(stirIn, NONE)];
  results.forEach((result, index) => logic.store(SCRATCH, RESULTS + index * VECTOR_BYTES, result));
  return assemble(FIRST_LOCAL, logic.size, logic.take());
}

/** Brings the density pyramid up to date. A piece is a tile's key. */
export function measureChore(cells: CellMemory): Chore {
  const { size, tileStats, blockCounts } = cells;
  const scratch = cells.scratch.measure;
  const kernels: MeasureStrip[] = [];
  const bytes = new Uint8Array(cells.memory.buffer, scratch, RESULTS);
  const results = new Int32Array(cells.memory.buffer, scratch + RESULTS, STRIP_BLOCKS + MULTIPLIERS.length);
  const tilesAcross = sizeInTiles(size).width;
  const blocksAcross = tilesAcross * TILE_ROW_WORDS;
  let masked = 0;

  function setMasks(width: number, height: number): void {
    const wholeBlocks = (1 << Math.floor(height / TILE_LINES)) - 1;
    bytes
      .fill(wholeBlocks, LINE_MASKS, COLUMN_MASKS)
      .fill(2 * wholeBlocks + 1, LINE_MASKS, LINE_MASKS + (height % TILE_LINES) * VECTOR_BYTES)
      .fill(255, COLUMN_MASKS, COLUMN_MASKS + width)
      .fill(0, COLUMN_MASKS + width);
    masked = 512 * width + height;
  }

  return (pieces, at) => {
    const [column, row] = [tileColumn(pieces[at]), tileRow(pieces[at])];
    const width = Math.min(TILE_SIDE, size.width - column * TILE_SIDE);
    const height = Math.min(TILE_SIDE, size.height - row * TILE_SIDE);
    const isMasked = width < TILE_SIDE || height < TILE_SIDE;
    if (isMasked && masked !== 512 * width + height) setMasks(width, height);
    const measureStrip = (kernels[Number(isMasked)] ??= instantiate(
      printMeasureKernel(cells, isMasked),
      cells.memory,
    ));
    const firstLine = cells.front + cells.offsetOf(row * TILE_SIDE) + column * TILE_SIDE;
    let population = 0;
    let hash = 0;
    for (let strip = 0; strip < TILE_ROW_WORDS; strip++) {
      const topBlock = row * STRIP_BLOCKS * blocksAcross + column * TILE_ROW_WORDS + strip;
      const before = population;
      measureStrip(firstLine + strip * STRIP_WIDTH, scratch, scratch + COLUMN_MASKS + strip * STRIP_WIDTH);
      for (let block = 0; block < STRIP_BLOCKS; block++)
        population += blockCounts[topBlock + block * blocksAcross] = results[block];
      // An empty strip adds nothing, so that it is the same as one that was never measured.
      if (population === before) continue;
      let own = Math.imul(topBlock + 1, MULTIPLIERS[3]);
      for (let word = 0; word < MULTIPLIERS.length; word++)
        own = Math.imul(own ^ (own >>> 16) ^ results[STRIP_BLOCKS + word], MULTIPLIERS[word]);
      hash = (hash + scramble(own)) | 0;
    }
    tileStats[2 * (row * tilesAcross + column)] = population;
    tileStats[2 * (row * tilesAcross + column) + 1] = hash;
  };
}
