// Catagolue's soups, exactly as apgsearch makes them: the 256 bits of a seed's SHA-256, laid out with a symmetry.

import { sha256 } from '@noble/hashes/sha2.js';
import { lowestBit } from '../base/bits.ts';
import type { Point } from '../base/geometry.ts';
import type { Symmetry } from './catagolue-symmetries.ts';
import { CellMap } from './cell-map.ts';
import type { PlacedCells } from './placed-cells.ts';

/** Takes (x, y) to (ax + by + e, cx + dy + f). */
type Image = readonly [a: number, b: number, e: number, c: number, d: number, f: number];

interface Recipe {
  /** The length of the rows that the bits are laid in. */
  readonly width?: number;
  /** What becomes of the cells with x ≤ y, if they are not simply kept. The diagonal is also kept where it is. */
  readonly lowerHalf?: Image | 'dropped';
  /** Each is added in turn, and is of all that is there so far. */
  readonly images?: readonly Image[];
}

// A symmetry's centre is a cell if e is 0, and a corner if it is -1.
const flipX = (e: number): Image => [-1, 0, e, 0, 1, 0];
const flipY = (e: number): Image => [1, 0, 0, 0, -1, e];
const halfTurn = (e: number, f: number = e): Image => [-1, 0, e, 0, -1, f];
const quarterTurn = (e: number): Image => [0, 1, 0, -1, 0, e];
const TRANSPOSE: Image = [0, 1, 0, 1, 0, 0];

const RECIPES: Record<Symmetry, Recipe> = {
  C1: {},
  '8x32': { width: 32 },
  '4x64': { width: 64 },
  '2x128': { width: 128 },
  '1x256': { width: 256 },
  C2_1: { images: [halfTurn(0)] },
  C2_2: { images: [halfTurn(0, -1)] },
  C2_4: { images: [halfTurn(-1)] },
  C4_1: { images: [halfTurn(0), quarterTurn(0)] },
  C4_4: { images: [halfTurn(-1), quarterTurn(-1)] },
  'D2_+1': { images: [flipY(0)] },
  'D2_+2': { images: [flipY(-1)] },
  D2_x: { lowerHalf: 'dropped', images: [TRANSPOSE] },
  'D4_+1': { images: [flipY(0), flipX(0)] },
  'D4_+2': { images: [flipY(0), flipX(-1)] },
  'D4_+4': { images: [flipY(-1), flipX(-1)] },
  D4_x1: { lowerHalf: quarterTurn(0), images: [TRANSPOSE, halfTurn(0)] },
  D4_x4: { lowerHalf: quarterTurn(-1), images: [TRANSPOSE, halfTurn(-1)] },
  D8_1: { lowerHalf: 'dropped', images: [TRANSPOSE, halfTurn(0), quarterTurn(0)] },
  D8_4: { lowerHalf: 'dropped', images: [TRANSPOSE, halfTurn(-1), quarterTurn(-1)] },
};
/** One version of apgsearch, whose roots begin so, turned this symmetry on its side. */
const SIDEWAYS_C2_2: { prefix: string; recipe: Recipe } = {
  prefix: 'l_',
  recipe: { images: [halfTurn(-1, 0)] },
};

const BITS = 256;

/** The cells that each bit of a digest stands for, round (0, 0). Bits are counted as in a word, from each byte's lowest. */
export type SoupLayout = readonly (readonly Point[])[];

function imageOf([a, b, e, c, d, f]: Image, { x, y }: Point): Point {
  return { x: a * x + b * y + e, y: c * x + d * y + f };
}

/** Of the seed, only its beginning matters, so a root will do. */
export function layoutOf(symmetry: Symmetry, seed: string): SoupLayout {
  const isSideways = symmetry === 'C2_2' && seed.startsWith(SIDEWAYS_C2_2.prefix);
  const { width = 16, lowerHalf, images } = isSideways ? SIDEWAYS_C2_2.recipe : RECIPES[symmetry];
  const [right, top] = images ? [0, 0] : [width / 2 - 1, -((BITS / width) >> 1)];
  return Array.from({ length: BITS }, (_, bit) => {
    // Catagolue counts from each byte's highest bit.
    const cell = { x: (bit ^ 7) % width, y: Math.floor(bit / width) };
    const cells = !lowerHalf || cell.x >= cell.y ? [cell] : [];
    if (typeof lowerHalf === 'object' && cell.x <= cell.y) cells.push(imageOf(lowerHalf, cell));
    for (const image of images ?? []) cells.push(...cells.map((each) => imageOf(image, each)));
    // It shows all this mirrored.
    return cells.map(({ x, y }) => ({ x: right - x, y: top + y }));
  });
}

/** A cell may be visited twice. */
export function forEachCellOf(
  layout: SoupLayout,
  digest: Uint8Array,
  visit: (x: number, y: number) => void,
): void {
  for (let byte = 0; byte < BITS / 8; byte++)
    for (let bits = digest[byte]; bits !== 0; bits &= bits - 1)
      for (const { x, y } of layout[8 * byte + lowestBit(bits)]) visit(x, y);
}

/** Hashes seed after seed in the same memory. */
export class SeedHasher {
  readonly #encoder = new TextEncoder();
  readonly #digest = new Uint8Array(BITS / 8);
  readonly #freshHash = sha256.create();
  readonly #hash = sha256.create();

  /** The next call overwrites it. */
  digestOf(seed: string): Uint8Array {
    this.#freshHash._cloneInto(this.#hash).update(this.#encoder.encode(seed)).digestInto(this.#digest);
    return this.#digest;
  }
}

export function catagolueSoup(symmetry: Symmetry, seed: string): PlacedCells {
  const layout = layoutOf(symmetry, seed);
  const all = layout.flat();
  const origin = { x: Math.min(...all.map(({ x }) => x)), y: Math.min(...all.map(({ y }) => y)) };
  const cells = new CellMap();
  forEachCellOf(layout, new SeedHasher().digestOf(seed), (x, y) => cells.set(x - origin.x, y - origin.y, 1));
  return { cells, origin };
}
