import { lowBits } from '../../base/bits.ts';
import { tooLarge } from '../../base/errors.ts';
import type { Point, Size } from '../../base/geometry.ts';
import { withRoomFor } from '../../base/growing.ts';
import { Numbering } from '../../base/numbering.ts';
import type { CellMap } from '../cell-map.ts';
import { planeBitsOf, TILE_PLANE_WORDS, TILE_ROW_WORDS, TILE_SIDE, tileRect } from '../tiles.ts';
import { Assembly, type Gradual } from './assembly.ts';
import { LEAF_LEVEL, LEAF_SIDE, type Quadtree, QuadtreeMaker } from './quadtree.ts';
import type { BigPoint } from './tree-measures.ts';
import { offsetInTile, squareHolding } from './tree-tiles.ts';

/** Each plane of a leaf counts as one. So many take about a gigabyte on their way into a tree. */
export const MOST_LOOSE_LEAVES = 1 << 23;
const WORD = 2 ** 32;
const ROW_MASK = lowBits(LEAF_SIDE);
const LEAVES_BETWEEN_PAUSES = 4096;

/**
 * Gathers cells at coordinates from 0 to 2⁵³, in any order, before it is known where their corner lies. A tile for each
 * glider of a long stream would be far too much, so they are kept as leaves, a plane at a time.
 */
export class LooseLeaves {
  /** The low and high words of a leaf's column and of its row, and the plane. */
  readonly #places = new Numbering();
  #rows = new Uint16Array(1024);
  #planes = 1;
  #width = 0;
  #height = 0;

  /** The box from (0, 0) that holds every run so far. */
  get reach(): Size {
    return { width: this.#width, height: this.#height };
  }

  addRun(x: number, y: number, length: number, state: number): void {
    this.#checkRoom(length / LEAF_SIDE);
    const end = x + length;
    for (let left = x - (x % LEAF_SIDE); left < end; left += LEAF_SIDE) {
      const row = lowBits(end - left) & ~lowBits(x - left) & ROW_MASK;
      for (let bits = planeBitsOf(state), plane = 0; bits !== 0; bits >>= 1, plane++)
        if (bits & 1) this.#addRow(left, y, plane, row);
    }
    this.#width = Math.max(this.#width, end);
    this.#height = Math.max(this.#height, y + 1);
  }

  *addMap(cells: CellMap): Gradual<void> {
    for (const [key, tile] of cells.tiles) {
      const corner = tileRect(key);
      for (let index = 0; index < tile.length; index++) {
        const word = tile[index];
        if (word === 0) continue;
        const x = corner.x + (index % TILE_ROW_WORDS) * 32;
        const y = corner.y + (Math.floor(index / TILE_ROW_WORDS) % TILE_SIDE);
        const plane = Math.floor(index / TILE_PLANE_WORDS);
        this.#addRow(x, y, plane, word & ROW_MASK);
        this.#addRow(x + LEAF_SIDE, y, plane, word >>> LEAF_SIDE);
      }
      yield 0;
    }
  }

  /** `origin` is the place of (0, 0). Unless that is the corner of a leaf, each falls into four of the tree's. */
  *plant(origin: Point | BigPoint): Gradual<Quadtree> {
    const places = this.#places;
    const offset = offsetInTile(origin);
    const shift = { x: offset.x % LEAF_SIDE, y: offset.y % LEAF_SIDE };
    const rows = new Uint16Array(this.#planes * LEAF_SIDE);
    /** A piece is one corner of a loose leaf. It gives 0 if that is empty. */
    const draw = (piece: number): number => {
      const up = piece & 2 ? LEAF_SIDE - shift.y : -shift.y;
      const from = (piece >> 2) * LEAF_SIDE + up;
      const to = places.wordOf(piece >> 2, 4) * LEAF_SIDE;
      let drawn = 0;
      for (let y = Math.max(0, -up); y < Math.min(LEAF_SIDE, LEAF_SIDE - up); y++) {
        const row = ((this.#rows[from + y] << shift.x) >>> (piece & 1 ? LEAF_SIDE : 0)) & ROW_MASK;
        rows[to + y] |= row;
        drawn |= row;
      }
      return drawn;
    };
    const assembly = new Assembly(LEAF_LEVEL, squareHolding(origin, LEAF_LEVEL));
    for (let leaf = 0; leaf < places.count; leaf++) {
      const x = (places.wordOf(leaf, 0) >>> 0) + places.wordOf(leaf, 1) * WORD;
      const y = (places.wordOf(leaf, 2) >>> 0) + places.wordOf(leaf, 3) * WORD;
      for (let corner = 0; corner < 4; corner++)
        if (draw(4 * leaf + corner) !== 0)
          assembly.add(x + (corner & 1), y + (corner >> 1), 4 * leaf + corner);
      if (leaf % LEAVES_BETWEEN_PAUSES === 0) yield 0;
    }
    rows.fill(0);
    const maker = new QuadtreeMaker(this.#planes);
    return maker.finish(
      yield* assembly.build(maker, draw, () => {
        const leaf = maker.leaf(rows);
        rows.fill(0);
        return leaf;
      }),
    );
  }

  #addRow(left: number, y: number, plane: number, bits: number): void {
    if (bits === 0) return;
    const column = left / LEAF_SIDE;
    const row = Math.floor(y / LEAF_SIDE);
    const leaf = this.#places.numberOf(column | 0, (column / WORD) | 0, row | 0, (row / WORD) | 0, plane);
    this.#checkRoom(leaf + 1);
    this.#rows = withRoomFor((leaf + 1) * LEAF_SIDE, this.#rows);
    this.#rows[leaf * LEAF_SIDE + (y - row * LEAF_SIDE)] |= bits;
    this.#planes = Math.max(this.#planes, plane + 1);
  }

  #checkRoom(leaves: number): void {
    if (leaves <= MOST_LOOSE_LEAVES) return;
    throw tooLarge(
      `The pattern is too large: the limit for one so wide is ${MOST_LOOSE_LEAVES} squares of ${LEAF_SIDE}x${LEAF_SIDE} with cells in them. Use macrocell (mc).`,
    );
  }
}
