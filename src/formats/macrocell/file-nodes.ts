// A macrocell file's nodes, which go down to 8×8 drawings or to single cells, and their way into a `Quadtree`.

import { tooLarge } from '../../base/errors.ts';
import { withRoomFor } from '../../base/growing.ts';
import { planeBitsOf, planesFor } from '../../cells/tiles.ts';
import type { Gradual } from '../../cells/tree/assembly.ts';
import {
  LEAF_LEVEL,
  LEAF_SIDE,
  LOWEST_ROOT_LEVEL,
  type Quadtree,
  QuadtreeMaker,
} from '../../cells/tree/quadtree.ts';
import { MAX_CELL_BYTES } from '../../cells/tree/unfolded.ts';
import { MEBIBYTE } from '../limits.ts';

export const DRAWING_LEVEL = 3;
export const DRAWING_SIDE = 1 << DRAWING_LEVEL;
/** Stands for the level of a node that is a drawing. */
export const DRAWN = 0;
const NODES_BETWEEN_PAUSES = 4096;

/** Nodes are numbered from 1, and 0 is empty at every level. */
export class FileNodes {
  count = 0;
  #levels = new Uint16Array(1024);
  /** Four for each node: its quarters, which at level 1 are states, or first a drawing's two halves, a byte to a row. */
  #parts = new Int32Array(4096);

  add(level: number, nw: number, ne: number, sw: number, se: number): number {
    const node = ++this.count;
    if (node === this.#levels.length) {
      this.#levels = withRoomFor(2 * node, this.#levels);
      this.#parts = withRoomFor(8 * node, this.#parts);
    }
    const parts = this.#parts;
    this.#levels[node] = level;
    parts[4 * node] = nw;
    parts[4 * node + 1] = ne;
    parts[4 * node + 2] = sw;
    parts[4 * node + 3] = se;
    return node;
  }

  levelOf(node: number): number {
    return this.#levels[node] || DRAWING_LEVEL;
  }

  /** The tree whose root is the last node. */
  *toQuadtree(): Gradual<Quadtree> {
    while (this.levelOf(this.count) < LOWEST_ROOT_LEVEL) this.#widenRoot();
    const { isUsed, planes } = this.#survey();
    const parts = this.#parts;
    const maker = new QuadtreeMaker(planes);
    const rows = new Uint16Array(planes * LEAF_SIDE);
    const squares = new Int32Array(this.count + 1);
    for (let node = 1; node <= this.count; node++) {
      if (node % NODES_BETWEEN_PAUSES === 0) yield node / this.count;
      const level = this.#levels[node];
      if (!isUsed[node] || level < LEAF_LEVEL) continue;
      const at = 4 * node;
      if (level > LEAF_LEVEL) {
        squares[node] = maker.join(
          squares[parts[at]],
          squares[parts[at + 1]],
          squares[parts[at + 2]],
          squares[parts[at + 3]],
        );
      } else {
        this.#draw(node, rows.fill(0), 0, 0);
        squares[node] = maker.leaf(rows);
      }
    }
    return maker.finish({ level: this.levelOf(this.count), root: squares[this.count] });
  }

  /** Adds a root of twice the width, about the same centre. */
  #widenRoot(): void {
    const root = this.count;
    const level = this.#levels[root];
    const [nw, ne, sw, se] = [0, 1, 2, 3].map((index) => {
      if (level === DRAWN) {
        const half = this.#parts[4 * root + (index >> 1)];
        const corner = index & 1 ? (half >>> 4) & 0x0f0f0f0f : (half & 0x0f0f0f0f) << 4;
        return this.add(DRAWN, index & 2 ? corner : 0, index & 2 ? 0 : corner, 0, 0);
      }
      const node = this.add(level, 0, 0, 0, 0);
      this.#parts[4 * node + 3 - index] = this.#parts[4 * root + index];
      return node;
    });
    this.add(this.levelOf(root) + 1, nw, ne, sw, se);
  }

  /** Finds the nodes that the root leads to, as a timeline has others, and the planes that they need. */
  #survey(): { isUsed: Uint8Array; planes: number } {
    const isUsed = new Uint8Array(this.count + 1);
    let highestState = 1;
    let leafCount = 0;
    isUsed[this.count] = 1;
    for (let node = this.count; node > 0; node--) {
      const level = this.#levels[node];
      if (!isUsed[node] || level === DRAWN) continue;
      if (level === LEAF_LEVEL) leafCount++;
      for (let at = 4 * node; at < 4 * node + 4; at++) {
        if (level > 1) isUsed[this.#parts[at]] = 1;
        else highestState = Math.max(highestState, this.#parts[at]);
      }
    }
    const planes = planesFor(highestState + 1);
    if (leafCount * planes * LEAF_SIDE * 2 > MAX_CELL_BYTES) {
      throw tooLarge(
        `The macrocell is too large: its states need more memory than the limit of ${MAX_CELL_BYTES / MEBIBYTE} MiB.`,
      );
    }
    return { isUsed, planes };
  }

  #draw(node: number, rows: Uint16Array, x: number, y: number): void {
    const level = this.#levels[node];
    const parts = this.#parts;
    if (level === DRAWN) {
      for (let row = 0; row < DRAWING_SIDE; row++)
        rows[y + row] |= ((parts[4 * node + (row >> 2)] >>> (8 * (row & 3))) & 255) << x;
      return;
    }
    for (let index = 0; index < 4; index++) {
      const part = parts[4 * node + index];
      if (part === 0) continue;
      const left = x + ((index & 1) << (level - 1));
      const top = y + ((index >> 1) << (level - 1));
      if (level > 1) this.#draw(part, rows, left, top);
      else {
        for (let bits = planeBitsOf(part), at = top; bits !== 0; bits >>= 1, at += LEAF_SIDE)
          rows[at] |= (bits & 1) << left;
      }
    }
  }
}
