// How rectangles are kept within a world.

import { clamp, intersect, type Point, type Rect, rectOf, wrap } from '../../base/geometry.ts';
import type { Topology } from '../../topology/regions.ts';

/** The same size, with its corner wrapped into a torus, or pushed back from a dead edge. */
export function movedInside({ x, y, width, height }: Rect, { size, edges }: Topology): Rect {
  const place = (start: number, length: number, side: number): number =>
    edges === 'torus' ? wrap(start, side) : clamp(start, 0, side - length);
  return { x: place(x, width, size.width), y: place(y, height, size.height), width, height };
}

/** The part that is in the world, going at most once round a torus. */
export function partInside(rect: Rect, topology: Topology): Rect | undefined {
  if (topology.edges === 'dead') return intersect(rect, rectOf(topology.size));
  const [width, height] = [
    Math.min(rect.width, topology.size.width),
    Math.min(rect.height, topology.size.height),
  ];
  return movedInside({ ...rect, width, height }, topology);
}

export function covers(rect: Rect, cell: Point, { size, edges }: Topology): boolean {
  const within = (offset: number, length: number, side: number): boolean =>
    edges === 'torus' ? wrap(offset, side) < length : offset >= 0 && offset < length;
  return within(cell.x - rect.x, rect.width, size.width) && within(cell.y - rect.y, rect.height, size.height);
}
