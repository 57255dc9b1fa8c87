// How rectangles are kept within a world.

import { clamp, intersect, type Point, type Rect, rectOf, wrap } from '../../core/geometry.ts';
import type { Shape } from '../../core/seams.ts';

/** The same size, with its corner wrapped into a torus, or pushed back from a dead edge. */
export function movedInside({ x, y, width, height }: Rect, { size, edges }: Shape): Rect {
  const place = (start: number, length: number, side: number): number =>
    edges === 'torus' ? wrap(start, side) : clamp(start, 0, side - length);
  return { x: place(x, width, size.width), y: place(y, height, size.height), width, height };
}

/** The part that is in the world, going at most once round a torus. */
export function partInside(rect: Rect, shape: Shape): Rect | undefined {
  if (shape.edges === 'dead') return intersect(rect, rectOf(shape.size));
  const [width, height] = [Math.min(rect.width, shape.size.width), Math.min(rect.height, shape.size.height)];
  return movedInside({ ...rect, width, height }, shape);
}

export function covers(rect: Rect, cell: Point, { size, edges }: Shape): boolean {
  const within = (offset: number, length: number, side: number): boolean =>
    edges === 'torus' ? wrap(offset, side) < length : offset >= 0 && offset < length;
  return within(cell.x - rect.x, rect.width, size.width) && within(cell.y - rect.y, rect.height, size.height);
}
