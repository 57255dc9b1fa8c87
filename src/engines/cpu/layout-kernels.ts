// Small SIMD routines that maintain the CPU's layout of cells, which `CellMemory` describes.

import { TILE_SIDE } from '../../cells/tiles.ts';
import {
  assemble,
  type Code,
  increase,
  load,
  nextVector,
  op,
  repeat,
  store,
  VECTOR_BYTES,
  type Kernel,
} from './wasm.ts';

/** A tile is this many lines, each holding eight of its rows. */
export const TILE_LINES = TILE_SIDE / 8;

const PACKED_ROW_BYTES = TILE_SIDE / 8;
export const BITS_FROM_THE_TOP = [7, 6, 5, 4, 3, 2, 1, 0];

/** Converts one plane of a tile, between its lines and the packed form of `cells/tiles.ts`. */
export type Convert = (line: number, packed: number, lineBytes: number, lines: number) => void;

const [LINE, PACKED, LINE_BYTES, LINES, CELLS] = [0, 1, 2, 3, 4];

/** `convert` is given a vector's offset in the line, and the offset of the 16 packed cells in each of its bits. */
function converter(convert: (offset: number, packedOffsetOf: (bit: number) => number) => Code[]): Kernel {
  const vectors = Array.from({ length: TILE_SIDE / VECTOR_BYTES }, (_, index) =>
    convert(index * VECTOR_BYTES, (bit) => bit * TILE_LINES * PACKED_ROW_BYTES + 2 * index),
  );
  const nextLine = [increase(LINE, op.get(LINE_BYTES)), increase(PACKED, op.integer(PACKED_ROW_BYTES))];
  return assemble(CELLS, 1, repeat(LINES, [...vectors.flat(), ...nextLine].flat()));
}

/** One instruction gathers the top bits of 16 bytes, and doubling the bytes brings up the next row. */
export const TO_PACKED = converter((offset, packedOffsetOf) => [
  [...load(LINE, offset), ...op.set(CELLS)],
  ...BITS_FROM_THE_TOP.flatMap((bit) => [
    [...op.get(PACKED), ...op.get(CELLS), ...op.topBits8, ...op.store16(packedOffsetOf(bit))],
    [...op.get(CELLS), ...op.get(CELLS), ...op.add8, ...op.set(CELLS)],
  ]),
]);

const BYTE_OF_LANE = op.vector((lane) => lane >> 3);
const BIT_OF_LANE = op.vector((lane) => 1 << (lane & 7));

/** Each lane tests its own bit of 16 packed cells. A match is -1, so subtracting it shifts a 1 in. */
export const FROM_PACKED = converter((offset, packedOffsetOf) => [
  ...BITS_FROM_THE_TOP.flatMap((bit) => [
    [...op.get(CELLS), ...op.get(CELLS), ...op.add8],
    [...op.get(PACKED), ...op.load16Splat(packedOffsetOf(bit)), ...BYTE_OF_LANE, ...op.swizzle],
    [...BIT_OF_LANE, ...op.and, ...BIT_OF_LANE, ...op.equal8, ...op.subtract8, ...op.set(CELLS)],
  ]),
  [...op.get(LINE), ...op.get(CELLS), ...op.store(offset)],
]);

/** Makes a line, `vectors` × 16 bytes long, from two others. */
export type Splice = (target: number, base: number, patch: number, vectors: number) => void;

/**
 * The bits of `base` move up by `shift`, and bit `toBit` is replaced by bit `fromBit` of `patch`. A world needs only
 * a few of these, and a shift by a constant is much the cheaper kind.
 */
export function printSplice(shift: number, fromBit: number, toBit: number): Kernel {
  const [target, base, patch, vectors] = [0, 1, 2, 3];
  const shifted = (source: number, places: number): Code =>
    load(source, 0).concat(op.integer(Math.abs(places)), places < 0 ? op.shiftRight16 : op.shiftLeft16);
  const mask = op.vector(() => 1 << toBit);
  const body = store(target, 0, shifted(patch, toBit - fromBit), shifted(base, shift), mask, op.bitSelect);
  return assemble(vectors + 1, 0, repeat(vectors, body.concat(nextVector(target, base, patch))));
}
