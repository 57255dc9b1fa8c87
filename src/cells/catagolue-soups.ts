// Catagolue's soups, exactly as apgsearch makes them: the 256 bits of a seed's SHA-256, laid out with a symmetry.

import { sha256 } from '@noble/hashes/sha2.js';
import type { Symmetry } from './catagolue-symmetries.ts';
import { CellMap } from './cell-map.ts';
import type { PlacedCells } from './placed-cells.ts';

/** Takes (x, y) to (ax + by + e, cx + dy + f). */
type Image = readonly [a: number, b: number, e: number, c: number, d: number, f: number];

interface Layout {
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

const LAYOUTS: Record<Symmetry, Layout> = {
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
const SIDEWAYS_C2_2: { prefix: string; layout: Layout } = { prefix: 'l_', layout: { images: [halfTurn(-1, 0)] } };

const BITS = 256;
const MOST_CELLS = 8 * BITS;

/** Makes soup after soup in the same memory. */
export class SoupMaker {
  /** The live cells of the last soup, which lies round (0, 0). A cell may be listed twice. */
  readonly xs = new Int32Array(MOST_CELLS);
  readonly ys = new Int32Array(MOST_CELLS);
  count = 0;
  readonly #encoder = new TextEncoder();
  readonly #digest = new Uint8Array(BITS / 8);
  readonly #freshHash = sha256.create();
  readonly #hash = sha256.create();

  make(symmetry: Symmetry, seed: string): this {
    const isSideways = symmetry === 'C2_2' && seed.startsWith(SIDEWAYS_C2_2.prefix);
    const { width = 16, lowerHalf, images } = isSideways ? SIDEWAYS_C2_2.layout : LAYOUTS[symmetry];
    this.#freshHash._cloneInto(this.#hash).update(this.#encoder.encode(seed)).digestInto(this.#digest);
    this.count = 0;
    for (let byte = 0; byte < BITS / 8; byte++) {
      for (let bits = this.#digest[byte]; bits !== 0; bits &= bits - 1) {
        const bit = 8 * byte + Math.clz32(bits & -bits) - 24;
        const [x, y] = [bit % width, Math.floor(bit / width)];
        if (!lowerHalf || x >= y) this.#add(x, y);
        if (typeof lowerHalf === 'object' && x <= y) this.#addImage(lowerHalf, x, y);
      }
    }
    for (const image of images ?? [])
      for (let index = 0, end = this.count; index < end; index++)
        this.#addImage(image, this.xs[index], this.ys[index]);
    // Catagolue shows all this mirrored.
    const [right, top] = images ? [0, 0] : [width / 2 - 1, -(BITS / width >> 1)];
    for (let index = 0; index < this.count; index++) {
      this.xs[index] = right - this.xs[index];
      this.ys[index] += top;
    }
    return this;
  }

  #add(x: number, y: number): void {
    this.xs[this.count] = x;
    this.ys[this.count++] = y;
  }

  #addImage(image: Image, x: number, y: number): void {
    this.#add(image[0] * x + image[1] * y + image[2], image[3] * x + image[4] * y + image[5]);
  }
}

export function catagolueSoup(symmetry: Symmetry, seed: string): PlacedCells {
  const { xs, ys, count } = new SoupMaker().make(symmetry, seed);
  const origin = { x: Math.min(0, ...xs), y: Math.min(0, ...ys) };
  const cells = new CellMap();
  for (let index = 0; index < count; index++) cells.set(xs[index] - origin.x, ys[index] - origin.y, 1);
  return { cells, origin };
}
