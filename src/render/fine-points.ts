// Places between cells, far out. At 2⁵⁰ a plain number has only quarters of a cell, which are 24 pixels close up.

import type { Point } from '../base/geometry.ts';

export interface FinePoint extends Point {
  /** What `x` and `y` had no digits for: never more than half a cell, and missing where it could not be seen. */
  readonly fine?: Point;
}

/** Nearer than this, a plain number is finer than any pixel. */
const NEAR = 2 ** 32;

/** A sum, and what was lost in rounding it, by Knuth's TwoSum. */
function sumOf(a: number, b: number): [sum: number, lost: number] {
  const sum = a + b;
  if (Math.abs(sum) < NEAR || Math.abs(sum) > Number.MAX_SAFE_INTEGER) return [sum, 0];
  const fromB = sum - a;
  return [sum, a - (sum - fromB) + (b - fromB)];
}

/** A place moved by so many cells, with no fraction lost. */
export function nudged(place: FinePoint, by: Point): FinePoint {
  const [x, lostX] = sumOf(place.x, by.x + (place.fine?.x ?? 0));
  const [y, lostY] = sumOf(place.y, by.y + (place.fine?.y ?? 0));
  return lostX === 0 && lostY === 0 ? { x, y } : { x, y, fine: { x: lostX, y: lostY } };
}

/** In cells. It is exact for places that are near each other, however far out. */
export function offsetBetween(from: FinePoint, to: FinePoint): Point {
  const along = (axis: 'x' | 'y'): number =>
    to[axis] - from[axis] + ((to.fine?.[axis] ?? 0) - (from.fine?.[axis] ?? 0));
  return { x: along('x'), y: along('y') };
}
