import { popCount } from '../../base/bits.ts';
import type { Point, Rect, Size } from '../../base/geometry.ts';
import { LEAF_LEVEL, LEAF_SIDE, type Root, type Square } from '../../cells/tree/quadtree.ts';
import { type BigPoint, occupiedRow, stateInLeaf } from '../../cells/tree/tree-measures.ts';
import { cornerOfSquare, squaresIn, squaresOver } from '../../cells/tree/tree-tiles.ts';
import { padded } from './roots.ts';
import { oddCellsIn, oddRow } from './square-facts.ts';
import type { Store } from './store.ts';

type Values = Uint8Array | Uint16Array | Uint32Array | Float64Array;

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
    const tree = this.#store.treeOf(padded(this.#store, root, this.#squareLevel + 1));
    return squaresIn(tree, this.#squareLevel, this.#squares.first, this.#squares.size);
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
    for (let index = 0; index < squares.length; index++) {
      if (squares[index] === 0) continue;
      if (this.isCoarse) counts[index] = scaled(countOf(squares[index]));
      else this.#countLeaf(counts, this.placeOf(index), store.rows(squares[index]), oddOnly);
    }
    return counts;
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
