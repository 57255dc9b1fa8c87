// Builds a tree over pieces that are scattered anywhere, by sorting them into quarters, level by level.

import { withRoomFor } from '../../base/growing.ts';
import type { Yielder } from '../../base/tasks.ts';
import { LOWEST_ROOT_LEVEL, type Root, type Square, type SquareMaker } from './quadtree.ts';
import type { BigPoint } from './tree-measures.ts';

/** Work that pauses now and then, with the share done. */
export type Gradual<Result> = Generator<number, Result, void>;

export function atOnce<Result>(work: Gradual<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

export async function gradually<Result>(work: Gradual<Result>, yieldIfDue: Yielder): Promise<Result> {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    await yieldIfDue(step.value);
  }
}

/** Squares that are at most this many levels above the pieces are placed with plain numbers. */
const PLAIN_LEVELS = 40;
const PIECES_BETWEEN_PAUSES = 256;

/** Each piece has a name, and lies in one square of a level. A square may have several. */
export class Assembly {
  readonly #level: number;
  /** The square that the pieces' places are counted from, itself counted from the tree's centre. */
  readonly #first: BigPoint;
  #count = 0;
  /** The x, y and name of each. */
  #pieces = new Float64Array(3 * 64);

  constructor(level: number, first: BigPoint) {
    this.#level = level;
    this.#first = first;
  }

  add(x: number, y: number, name: number): void {
    const at = 3 * this.#count++;
    const pieces = (this.#pieces = withRoomFor(at + 3, this.#pieces));
    pieces[at] = x;
    pieces[at + 1] = y;
    pieces[at + 2] = name;
  }

  /** Each piece of a square is given to `draw`, and then `take` makes the square of all that was drawn. */
  *build(maker: SquareMaker, draw: (name: number) => void, take: () => Square): Gradual<Root> {
    const make = (from: number, to: number, side: number, left: number, top: number): Square => {
      if (from === to) return 0;
      if (side === 1) {
        for (let piece = from; piece < to; piece++) draw(this.#pieces[3 * piece + 2]);
        return take();
      }
      const half = side / 2;
      const south = this.#divide(from, to, 1, top + half);
      const northEast = this.#divide(from, south, 0, left + half);
      const southEast = this.#divide(south, to, 0, left + half);
      return maker.join(
        make(from, northEast, half, left, top),
        make(northEast, south, half, left + half, top),
        make(south, southEast, half, left, top + half),
        make(southEast, to, half, left + half, top + half),
      );
    };
    const divide = this.#divide.bind(this);
    const count = this.#count;
    function* approach(from: number, to: number, above: number, left: bigint, top: bigint): Gradual<Square> {
      if (from === to) return 0;
      if (above === 0 || (above <= PLAIN_LEVELS && to - from <= PIECES_BETWEEN_PAUSES)) {
        yield from / count;
        return make(from, to, 2 ** above, Number(left), Number(top));
      }
      const half = 1n << BigInt(above - 1);
      // A line that is rounded lies far from every piece, so it still divides them rightly.
      const south = divide(from, to, 1, Number(top + half));
      const northEast = divide(from, south, 0, Number(left + half));
      const southEast = divide(south, to, 0, Number(left + half));
      return maker.join(
        yield* approach(from, northEast, above - 1, left, top),
        yield* approach(northEast, south, above - 1, left + half, top),
        yield* approach(south, southEast, above - 1, left, top + half),
        yield* approach(southEast, to, above - 1, left + half, top + half),
      );
    }
    const level = this.#rootLevel();
    const half = 1n << BigInt(level - this.#level - 1);
    const root = yield* approach(0, count, level - this.#level, -half - this.#first.x, -half - this.#first.y);
    return { level, root };
  }

  #rootLevel(): number {
    let level = LOWEST_ROOT_LEVEL;
    for (const [axis, first] of [this.#first.x, this.#first.y].entries()) {
      let least = Infinity;
      let most = -Infinity;
      for (let at = axis; at < 3 * this.#count; at += 3) {
        least = Math.min(least, this.#pieces[at]);
        most = Math.max(most, this.#pieces[at]);
      }
      if (least <= most) level = levelToHold(first + BigInt(least), first + BigInt(most), this.#level, level);
    }
    return level;
  }

  /** Moves the pieces that lie before a line to the front of a range, and says where the others begin. */
  #divide(from: number, to: number, axis: number, line: number): number {
    const pieces = this.#pieces;
    for (;;) {
      while (from < to && pieces[3 * from + axis] < line) from++;
      while (from < to && pieces[3 * to - 3 + axis] >= line) to--;
      if (from === to) return from;
      for (let field = 0; field < 3; field++) {
        const value = pieces[3 * from + field];
        pieces[3 * from + field] = pieces[3 * to - 3 + field];
        pieces[3 * to - 3 + field] = value;
      }
    }
  }
}

/** The lowest level, from `lowest` up, of a root that holds a row or column of squares, counted from its centre. */
export function levelToHold(first: bigint, last: bigint, squareLevel: number, lowest: number): number {
  let level = lowest;
  for (let half = 1n << BigInt(level - squareLevel - 1); first < -half || last >= half; half *= 2n) level++;
  return level;
}
