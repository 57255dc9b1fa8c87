// Rectangles that hang over the edge of a world: across a seam they come in somewhere else.

import { clamp, intersect, type Point, type Rect, relativeTo } from '../base/geometry.ts';
import { TILE_SIDE, tileRect, tilesUnder } from '../cells/tiles.ts';
import { compose, inverseOf, type Isometry, isShift, mapCell, mapRect } from './isometry.ts';
import { surfaceOf } from './surfaces.ts';
import { copiesUnder } from './tiling.ts';
import {
  expanseOf,
  frameOf,
  plainWrapsOf,
  stopAtWalls,
  type Topology,
  toWorldAt,
  wrapsOf,
} from './topology.ts';

/** A part of a rectangle that lies in the world in one piece. */
export interface RectPart {
  readonly inWorld: Rect;
  /** The same part, counted from the whole rectangle's corner. On a sphere its sides may be exchanged. */
  readonly offset: Rect;
  /** Takes the part from where it lies in the plane to `inWorld`. */
  readonly toWorld: Isometry;
}

function partsOf(topology: Topology, rect: Rect): RectPart[] {
  return copiesUnder(topology, rect).flatMap(({ frame, fromWorld }) => {
    const [part, toWorld] = [intersect(frame, rect), inverseOf(fromWorld)];
    if (!part) return [];
    const offset = { ...part, x: part.x - rect.x, y: part.y - rect.y };
    return { inWorld: mapRect(toWorld, part), offset, toWorld };
  });
}

/** No longer than the world, along the axes that are named. */
function oneLapOf({ size }: Topology, { x, y, width, height }: Rect, axes: { x: boolean; y: boolean }): Rect {
  return {
    x,
    y,
    width: axes.x ? Math.min(width, size.width) : width,
    height: axes.y ? Math.min(height, size.height) : height,
  };
}

/**
 * Up to four parts. What is beyond a wall, or more than one lap round the world, is left out. Round a corner of a
 * sphere or a cross-surface the parts may overlap in the world.
 */
export function splitAtSeams(topology: Topology, rect: Rect): RectPart[] {
  return partsOf(topology, oneLapOf(topology, rect, wrapsOf(topology)));
}

/** Rectangles of the world that hold every cell under `rect`, however many laps it goes. They may hold more. */
export function rectsReached(topology: Topology, rect: Rect): Rect[] {
  const part = withinWalls(topology, rect);
  if (!part) return [];
  if (part.width >= topology.size.width && part.height >= topology.size.height) return [frameOf(topology)];
  // A second lap across a twisted or shifted seam reaches other cells than the first.
  return partsOf(topology, oneLapOf(topology, part, plainWrapsOf(topology))).map(({ inWorld }) => inWorld);
}

/**
 * Visits the cells of a rectangle that are across a seam, with their place in the rectangle and the cell of the world
 * that they stand for. It is `resolve` for many cells, and much quicker.
 */
export function forEachCellBeyond(
  topology: Topology,
  rect: Rect,
  visit: (column: number, row: number, x: number, y: number) => void,
): void {
  for (const { offset, toWorld } of partsOf(topology, rect)) {
    if (isShift(toWorld) && toWorld.x === 0 && toWorld.y === 0) continue;
    const [{ xx, xy, yx, yy }, { x, y }] = [toWorld, mapCell(toWorld, rect)];
    for (let row = offset.y; row < offset.y + offset.height; row++) {
      for (let column = offset.x; column < offset.x + offset.width; column++)
        visit(column, row, x + xx * column + xy * row, y + yx * column + yy * row);
    }
  }
}

/** The part that is not beyond a wall. It is not wrapped, and may go many times round the world. */
export function withinWalls(topology: Topology, rect: Rect): Rect | undefined {
  const [wraps, world] = [wrapsOf(topology), expanseOf(topology)];
  const [{ x, width }, { y, height }] = [wraps.x ? rect : world, wraps.y ? rect : world];
  return intersect(rect, { x, y, width, height });
}

/** The corner of a rectangle once it is pushed back from the walls. A point is a rectangle of no size. */
export function offWalls(topology: Topology, { x, y, width, height }: Rect): Point {
  const world = expanseOf(topology);
  const wraps = wrapsOf(topology);
  return {
    x: wraps.x ? x : clamp(x, world.x, world.x + world.width - width),
    y: wraps.y ? y : clamp(y, world.y, world.y + world.height - height),
  };
}

/**
 * The same cells, with the rectangle moved by whole worlds so that some of it is in the world: its corner, unless
 * it was mirrored or turned on the way. From beyond a wall it is pushed back.
 */
export function movedInside(topology: Topology, { x, y, width, height }: Rect): Rect {
  const corner = offWalls(topology, { x, y, width, height });
  return mapRect(toWorldAt(topology, stopAtWalls(topology, corner))!, { ...corner, width, height });
}

/** The part that is in the world, at most one lap long, and moved inside. */
export function partInside(topology: Topology, rect: Rect): Rect | undefined {
  const part = withinWalls(topology, rect);
  return part && movedInside(topology, oneLapOf(topology, part, { x: true, y: true }));
}

/** The moves, by whole worlds, after which a rectangle meets `visible`. Sides under `shortestSide` are not repeated. */
export function copies(topology: Topology, rect: Rect, visible: Rect, shortestSide = 0): Isometry[] {
  const { width, height } = topology.size;
  const toWorld = toWorldAt(topology, stopAtWalls(topology, rect))!;
  const home = relativeTo(frameOf(topology), mapRect(toWorld, rect));
  // A copy of the world that is out of sight may still have the rectangle's overhang in sight.
  let across = Math.max(0, -home.x, home.x + home.width - width);
  let down = Math.max(0, -home.y, home.y + home.height - height);
  if (surfaceOf(topology).joinsAdjacent) across = down = Math.max(across, down);
  const [isThin, isFlat] = [width < shortestSide, height < shortestSide];
  const near = {
    x: isThin ? rect.x : visible.x - across,
    y: isFlat ? rect.y : visible.y - down,
    width: isThin ? 0 : visible.width + 2 * across,
    height: isFlat ? 0 : visible.height + 2 * down,
  };
  return copiesUnder(topology, near)
    .map(({ fromWorld }) => compose(toWorld, fromWorld))
    .filter((move) => intersect(mapRect(move, rect), visible));
}

/** The keys of the tiles under a rectangle that may cross the seams. One may be listed twice. */
export function tilesIn(topology: Topology, rect: Rect): number[] {
  return splitAtSeams(topology, rect).flatMap(({ inWorld }) => tilesUnder(inWorld));
}

/** The tiles that come within `reach` cells of a tile, itself included. One may be listed twice. */
export function tilesNear(topology: Topology, key: number, reach: number): number[] {
  const { x, y } = tileRect(key);
  const { width, height } = topology.size;
  const near = {
    x: x - reach,
    y: y - reach,
    width: Math.min(TILE_SIDE, width - x) + 2 * reach,
    height: Math.min(TILE_SIDE, height - y) + 2 * reach,
  };
  // Most tiles are far from any seam, and there may be tens of thousands.
  if (x >= reach && y >= reach && near.x + near.width <= width && near.y + near.height <= height)
    return tilesUnder(near);
  return rectsReached(topology, near).flatMap((rect) => tilesUnder(rect));
}
