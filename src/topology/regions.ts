// Rectangles and patterns that hang over the edge of a world: on a torus they come in at the other side.

import { CellMap } from '../cells/cell-map.ts';
import { type Edges, type Point, type Rect, type Size, wrap } from '../base/geometry.ts';

export interface Topology {
  readonly size: Size;
  readonly edges: Edges;
}

/** A part of a rectangle that lies in the world in one piece. */
export interface RectPart {
  readonly inWorld: Rect;
  /** Its corner, counted from the whole rectangle's. */
  readonly offset: Point;
}

interface Stretch {
  readonly start: number;
  readonly length: number;
  readonly offset: number;
}

function stretchesOf(start: number, length: number, worldLength: number, edges: Edges): Stretch[] {
  if (edges === 'dead') {
    const [from, to] = [Math.max(0, start), Math.min(worldLength, start + length)];
    return to > from ? [{ start: from, length: to - from, offset: from - start }] : [];
  }
  const from = wrap(start, worldLength);
  const whole = Math.min(length, worldLength);
  const first = Math.min(whole, worldLength - from);
  const stretches = [
    { start: from, length: first, offset: 0 },
    { start: 0, length: whole - first, offset: first },
  ];
  return stretches.filter((stretch) => stretch.length > 0);
}

/** Up to four pieces. What is beyond a dead edge, or more than one lap round a torus, is left out. */
export function splitAtSeams(rect: Rect, { size, edges }: Topology): RectPart[] {
  return stretchesOf(rect.y, rect.height, size.height, edges).flatMap((rows) =>
    stretchesOf(rect.x, rect.width, size.width, edges).map((columns) => ({
      inWorld: { x: columns.start, y: rows.start, width: columns.length, height: rows.length },
      offset: { x: columns.offset, y: rows.offset },
    })),
  );
}

/** The cells of a world that lie in `rect`, counted from its corner. */
export function liftFromWorld(world: CellMap, rect: Rect, topology: Topology): CellMap {
  const lifted = new CellMap();
  for (const { inWorld, offset } of splitAtSeams(rect, topology)) {
    lifted.add(world, { x: offset.x - inWorld.x, y: offset.y - inWorld.y }, inWorld);
  }
  return lifted;
}

/** The short way, which on a torus may cross a seam. */
export function wayBetween(from: Point, to: Point, { size, edges }: Topology): Point {
  const along = (distance: number, length: number): number =>
    edges === 'torus' ? wrap(distance + length / 2, length) - length / 2 : distance;
  return { x: along(to.x - from.x, size.width), y: along(to.y - from.y, size.height) };
}
