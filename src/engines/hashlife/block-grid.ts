import { popCount } from '../../base/bits.ts';
import type { Point, Rect, Size } from '../../base/geometry.ts';
import { LEAF_LEVEL, LEAF_SIDE, type Root, type Square } from '../../cells/tree/quadtree.ts';
import { type BigPoint, occupiedRow, stateInLeaf } from '../../cells/tree/tree-measures.ts';
import { cornerOfSquare, squaresIn, squaresOver } from '../../cells/tree/tree-tiles.ts';
import { padded } from './roots.ts';
import { oddCellsIn, oddRow } from './square-facts.ts';
import type { Store } from './store.ts';

type Values = Uint8Array | Uint16Array | Uint32Array | Float64Array;

/** The squares that `fill` remembers are 2 to this power. */
const MEMO_BITS = 14;
/** The tree is read in patches, of 2 to this power squares on a side, and a patch that recurs is read once. */
const PATCH_LEVELS = 4;
const PATCH: Size = { width: 1 << PATCH_LEVELS, height: 1 << PATCH_LEVELS };
const PATCH_CORNER: BigPoint = { x: BigInt(-PATCH.width / 2), y: BigInt(-PATCH.height / 2) };

function paste(
  patch: Int32Array,
  left: number,
  top: number,
  squares: Int32Array,
  { width, height }: Size,
): void {
  const right = Math.min(PATCH.width, width - left);
  const bottom = Math.min(PATCH.height, height - top);
  for (let y = Math.max(0, -top); y < bottom; y++) {
    const rowStart = (top + y) * width + left;
    for (let x = Math.max(0, -left); x < right; x++) squares[rowStart + x] = patch[(y << PATCH_LEVELS) + x];
  }
}

/** Blocks of 2^level cells that cover an area. Those that are smaller than a leaf come in whole leaves. */
export class BlockGrid implements Size {
  readonly level: number;
  readonly width: number;
  readonly height: number;
  /** The first block, counted from the tree's centre, and the place of its corner. */
  readonly first: BigPoint;
  readonly origin: Point;
  readonly #store: Store;
  readonly #squareLevel: number;
  readonly #squares: { readonly first: BigPoint; readonly size: Size };
  /** Blocks to the side of a square. */
  readonly #across: number;

  constructor(store: Store, area: Rect, level: number) {
    this.level = level;
    this.#store = store;
    this.#squareLevel = Math.max(level, LEAF_LEVEL);
    this.#across = 2 ** (this.#squareLevel - level);
    this.#squares = squaresOver(area, this.#squareLevel);
    const { first, size } = this.#squares;
    this.width = size.width * this.#across;
    this.height = size.height * this.#across;
    this.first = { x: first.x * BigInt(this.#across), y: first.y * BigInt(this.#across) };
    this.origin = cornerOfSquare(first, this.#squareLevel);
  }

  /** Whether each block is a whole square. */
  get isCoarse(): boolean {
    return this.level >= LEAF_LEVEL;
  }

  get length(): number {
    return this.width * this.height;
  }

  /** The blocks of a tree or, if they are smaller, its leaves. */
  squaresOf(root: Root): Int32Array {
    const level = this.#squareLevel + PATCH_LEVELS;
    const { first, size } = this.#squares;
    const left = Number(BigInt.asUintN(PATCH_LEVELS, first.x));
    const top = Number(BigInt.asUintN(PATCH_LEVELS, first.y));
    const across = Math.ceil((left + size.width) / PATCH.width);
    const patches = squaresIn(
      this.#store.treeOf(padded(this.#store, root, level + 1)),
      level,
      { x: first.x >> BigInt(PATCH_LEVELS), y: first.y >> BigInt(PATCH_LEVELS) },
      { width: across, height: Math.ceil((top + size.height) / PATCH.height) },
    );
    const squares = new Int32Array(size.width * size.height);
    const known = new Map<Square, Int32Array>();
    patches.forEach((patch, index) => {
      if (patch === 0) return;
      if (!known.has(patch))
        known.set(
          patch,
          squaresIn(this.#store.treeOf({ level, root: patch }), this.#squareLevel, PATCH_CORNER, PATCH),
        );
      const x = (index % across) * PATCH.width - left;
      paste(known.get(patch)!, x, Math.floor(index / across) * PATCH.height - top, squares, size);
    });
    return squares;
  }

  /** Where the first block of a square is among the blocks. */
  placeOf(index: number): number {
    const { width } = this.#squares.size;
    return (Math.floor(index / width) * this.width + (index % width)) * this.#across;
  }

  /** Adds the cells of one row of a leaf to the blocks that they are in. */
  addRow(values: Values, place: number, y: number, cells: number): void {
    const side = 1 << this.level;
    for (let at = place + (y >> this.level) * this.width; cells !== 0; at++, cells >>= side)
      values[at] += popCount(cells & ((1 << side) - 1));
  }

  /**
   * Has `work` give the blocks of a square their values, except where it is the same as its counterpart among `others`,
   * which by default are empty. A pattern that suits HashLife has few different squares, so most are only copied.
   */
  fill(
    values: Values,
    squares: Int32Array,
    others: Int32Array | undefined,
    work: (index: number) => void,
  ): void {
    const memo = new Int32Array(1 << MEMO_BITS).fill(-1);
    const { isCoarse } = this;
    for (let index = 0; index < squares.length; index++) {
      const square = squares[index];
      const other = others ? others[index] : 0;
      if (square === other) continue;
      const slot = Math.imul(square + Math.imul(other, 31), 0x9e3779b1) >>> (32 - MEMO_BITS);
      const twin = memo[slot];
      if (twin < 0 || squares[twin] !== square || (others && others[twin] !== other)) {
        work(index);
        memo[slot] = index;
      } else if (isCoarse) values[index] = values[twin];
      else this.#copyLeaf(values, this.placeOf(twin), this.placeOf(index));
    }
  }

  /** See `Engine.readBlocks`. A block's count is given to `scaled` first. */
  count<Counts extends Values>(
    counts: Counts,
    squares: Int32Array,
    oddOnly: boolean,
    scaled = (count: number): number => count,
  ): Counts {
    const store = this.#store;
    const countOf = (square: Square): number =>
      oddOnly ? oddCellsIn(store, square, this.level) : store.count(square);
    this.fill(counts, squares, undefined, (index) => {
      if (this.isCoarse) counts[index] = scaled(countOf(squares[index]));
      else this.#countLeaf(counts, this.placeOf(index), store.rows(squares[index]), oddOnly);
    });
    return counts;
  }

  #copyLeaf(values: Values, from: number, to: number): void {
    const across = this.#across;
    for (let y = 0, row = 0; y < across; y++, row += this.width)
      for (let x = 0; x < across; x++) values[to + row + x] = values[from + row + x];
  }

  #countLeaf(counts: Values, place: number, rows: Uint16Array, oddOnly: boolean): void {
    for (let y = 0; y < LEAF_SIDE; y++) {
      const cells = oddOnly ? oddRow(rows, y) : occupiedRow(rows, y);
      if (this.level > 0 || rows.length === LEAF_SIDE) this.addRow(counts, place, y, cells);
      else
        for (let x = 0; cells >> x !== 0; x++) counts[place + y * this.width + x] = stateInLeaf(rows, x, y);
    }
  }
}
