// Rectangles that hang over the edge of a world: across a seam they come in at the other side.

import { clamp, intersect, type Point, type Rect, wrap } from '../base/geometry.ts';
import { TILE_SIDE, tileRect, tilesUnder } from '../cells/tiles.ts';
import { type Topology, wallsOf, wrapsOf } from './topology.ts';

/** A part of a rectangle that lies in the world in one piece. */
export interface RectPart {
  readonly inWorld: Rect;
  /** Its corner, counted from the whole rectangle's. */
  readonly offset: Point;
}

/** A rectangle along one axis, with the world's side there. */
interface Span {
  readonly start: number;
  readonly length: number;
  readonly side: number;
  readonly wraps: boolean;
}

function spansOf(topology: Topology, { x, y, width, height }: Rect): [across: Span, down: Span] {
  const wraps = wrapsOf(topology);
  return [
    { start: x, length: width, side: topology.size.width, wraps: wraps.x },
    { start: y, length: height, side: topology.size.height, wraps: wraps.y },
  ];
}

function partsOf({ start, length, side, wraps }: Span): { start: number; length: number; offset: number }[] {
  if (!wraps) {
    const [from, to] = [Math.max(0, start), Math.min(side, start + length)];
    return to > from ? [{ start: from, length: to - from, offset: from - start }] : [];
  }
  const from = wrap(start, side);
  const whole = Math.min(length, side);
  const first = Math.min(whole, side - from);
  const parts = [
    { start: from, length: first, offset: 0 },
    { start: 0, length: whole - first, offset: first },
  ];
  return parts.filter((part) => part.length > 0);
}

/** Up to four parts. What is beyond a dead edge, or more than one lap round a torus, is left out. */
export function splitAtSeams(topology: Topology, rect: Rect): RectPart[] {
  const [across, down] = spansOf(topology, rect).map(partsOf);
  return down.flatMap((rows) =>
    across.map((columns) => ({
      inWorld: { x: columns.start, y: rows.start, width: columns.length, height: rows.length },
      offset: { x: columns.offset, y: rows.offset },
    })),
  );
}

/** The part that is not beyond a dead edge. It is not wrapped, and may go many times round a torus. */
export function withinWalls(topology: Topology, rect: Rect): Rect | undefined {
  return intersect(rect, wallsOf(topology) ?? rect);
}

/** The same size, with its corner wrapped into the world, or pushed back from a dead edge. */
export function movedInside(topology: Topology, rect: Rect): Rect {
  const [x, y] = spansOf(topology, rect).map(({ start, length, side, wraps }) =>
    wraps ? wrap(start, side) : clamp(start, 0, side - length),
  );
  return { x, y, width: rect.width, height: rect.height };
}

/** The part that is in the world, with each cell in it once. Its corner is in the world too. */
export function partInside(topology: Topology, rect: Rect): Rect | undefined {
  const part = withinWalls(topology, rect);
  const { width, height } = topology.size;
  return (
    part &&
    movedInside(topology, {
      ...part,
      width: Math.min(part.width, width),
      height: Math.min(part.height, height),
    })
  );
}

export function covers(topology: Topology, rect: Rect, cell: Point): boolean {
  return spansOf(topology, rect).every(({ start, length, side, wraps }, axis) => {
    const offset = (axis === 0 ? cell.x : cell.y) - start;
    return wraps ? wrap(offset, side) < length : offset >= 0 && offset < length;
  });
}

/** The shifts, by whole worlds, at which a rectangle meets `visible`. Sides under `shortestSide` are not repeated. */
export function copies(topology: Topology, rect: Rect, visible: Rect, shortestSide = 0): Point[] {
  const view = spansOf(topology, visible);
  const [across, down] = spansOf(topology, rect).map(({ start, length, side, wraps }, axis) => {
    if (!wraps || side < shortestSide) return [0];
    const first = Math.ceil((view[axis].start - start - length) / side);
    const last = Math.floor((view[axis].start + view[axis].length - start) / side);
    return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * side);
  });
  return down
    .flatMap((y) => across.map((x) => ({ x, y })))
    .filter(({ x, y }) => intersect({ ...rect, x: rect.x + x, y: rect.y + y }, visible));
}

/** The keys of the tiles under a rectangle that may cross the seams. One may be listed twice. */
export function tilesIn(topology: Topology, rect: Rect): number[] {
  return splitAtSeams(topology, rect).flatMap(({ inWorld }) => tilesUnder(inWorld));
}

/** The tiles that come within `reach` cells of a tile, itself included. */
export function tilesNear(topology: Topology, key: number, reach: number): number[] {
  const { x, y } = tileRect(key);
  const { width, height } = topology.size;
  return tilesIn(topology, {
    x: x - reach,
    y: y - reach,
    width: Math.min(TILE_SIDE, width - x) + 2 * reach,
    height: Math.min(TILE_SIDE, height - y) + 2 * reach,
  });
}
