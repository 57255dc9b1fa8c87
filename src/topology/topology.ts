// The shape of a world: its size, and how its edges join. Only this folder tells one kind of edge from another.
// Everyone else passes a `Topology` along and asks it questions, so a new surface is added here.

import { clamp, cornerOf, type Point, type Rect, sameSize, type Size } from '../base/geometry.ts';
import { compose, IDENTITY, inverseOf, type Isometry, mapCell, mapPoint } from './isometry.ts';
import {
  type EdgePair,
  type Edges,
  ENDLESS,
  expanseOf,
  frameOf,
  FURTHEST,
  surfaceOf,
  type Topology,
} from './surfaces.ts';
import { copiesUnder, copyAt } from './tiling.ts';

export { type Edges, ENDLESS, expanseOf, frameOf, FURTHEST, type Topology };

/** A world as it is above the universe: about (0, 0), where Golly has it, and with no end to an endless side. */
export function centred<World extends Topology>(world: World): World & { readonly corner: Point } {
  const { x, y } = unboundedAxesOf(world);
  const size = { width: x ? ENDLESS : world.size.width, height: y ? ENDLESS : world.size.height };
  return { ...world, size, corner: cornerOf(size) };
}

/** A fact about each axis: about the left and right edges, and about the top and bottom ones. */
export interface Wraps {
  readonly x: boolean;
  readonly y: boolean;
}

export function torusOf(size: Size): Topology {
  return { size, edges: 'torus' };
}

/** The topology alone, of something that has more to it. */
export function topologyOf({ size, edges, corner }: Topology): Topology {
  return { size, edges, ...(corner && { corner }) };
}

export function sameEdges(a: Pick<Topology, 'edges'>, b: Pick<Topology, 'edges'>): boolean {
  return a.edges === b.edges;
}

export function sameTopology(a: Topology, b: Topology): boolean {
  return sameSize(a.size, b.size) && sameEdges(a, b);
}

function alongAxes(topology: Pick<Topology, 'edges'>, holds: (pair: EdgePair) => boolean): Wraps {
  const { x, y } = surfaceOf(topology);
  return { x: holds(x), y: holds(y) };
}

/** Whether what leaves the world along each axis comes back at all, however twisted or shifted. */
export function wrapsOf(topology: Topology): Wraps {
  return alongAxes(topology, ({ kind }) => kind === 'joined');
}

/** Whether it comes back straight across the world, as on a plain torus. */
export function plainWrapsOf(topology: Topology): Wraps {
  const { joinsAdjacent } = surfaceOf(topology);
  return alongAxes(
    topology,
    ({ kind, twisted, shift }) => kind === 'joined' && !twisted && !shift && !joinsAdjacent,
  );
}

/** Whether each axis wraps plainly or ends, so that code may work along one axis at a time. */
export function hasPlainSeams(topology: Topology): boolean {
  const [wraps, plain] = [wrapsOf(topology), plainWrapsOf(topology)];
  return wraps.x === plain.x && wraps.y === plain.y;
}

/** The axes along which the world has no end. */
export function unboundedAxesOf(topology: Pick<Topology, 'edges'>): Wraps {
  return alongAxes(topology, ({ kind }) => kind === 'unbounded');
}

export function isUnbounded(topology: Topology | Pick<Topology, 'edges'>): boolean {
  const { x, y } = unboundedAxesOf(topology);
  return x || y;
}

/** Whether it has no end in any direction. Only there can a pattern be of any size. */
export function isOpenPlane(topology: Pick<Topology, 'edges'>): boolean {
  const { x, y } = unboundedAxesOf(topology);
  return x && y;
}

/** A size, by default the world's, with 0 along each endless side. */
export function boundedSizeOf(world: Topology, { width, height }: Size = world.size): Size {
  const { x, y } = unboundedAxesOf(world);
  return { width: x ? 0 : width, height: y ? 0 : height };
}

/** The width and the height, for a person to read. */
export function sidesOf(topology: Topology): string[] {
  const { x, y } = unboundedAxesOf(topology);
  return [x ? '∞' : String(topology.size.width), y ? '∞' : String(topology.size.height)];
}

/** The edges of a world that has stopped growing. A tube is closed into a torus, and a plane gets dead edges. */
export function boundedEdgesOf(topology: Pick<Topology, 'edges'>): Edges {
  const { x, y } = unboundedAxesOf(topology);
  if (!x && !y) return topology.edges;
  return surfaceOf(topology).letter === 'T' ? 'torus' : 'dead';
}

/** The world's rectangle, if the world ends anywhere. A tube ends along one axis only: see `wrapsOf`. */
export function wallsOf(topology: Topology): Rect | undefined {
  const { x, y } = wrapsOf(topology);
  return x && y ? undefined : frameOf(topology);
}

/** What takes the plane into the world, near a point or a cell. Beyond a wall there is nothing. */
export function toWorldAt(topology: Topology, point: Point): Isometry | undefined {
  const copy = copyAt(topology, point);
  return copy && inverseOf(copy.fromWorld);
}

/** The cell of the world that a cell beyond its edges stands for. Beyond a wall there is none. */
export function resolve(topology: Topology, cell: Point): Point | undefined {
  const { x, y } = cell;
  const world = frameOf(topology);
  if (x >= world.x && x < world.x + world.width && y >= world.y && y < world.y + world.height)
    return { x, y };
  const toWorld = toWorldAt(topology, cell);
  return toWorld && mapCell(toWorld, cell);
}

/** Holds a cell back at a wall. It may pass a seam, and is then not wrapped. */
export function stopAtWalls(topology: Topology, { x, y }: Point): Point {
  const world = expanseOf(topology);
  const wraps = wrapsOf(topology);
  return {
    x: wraps.x ? x : clamp(x, world.x, world.x + world.width - 1),
    y: wraps.y ? y : clamp(y, world.y, world.y + world.height - 1),
  };
}

/** The move, by whole worlds, that brings `point` nearest to `target`. */
export function lapTowards(topology: Topology, point: Point, target: Point): Isometry {
  const { width, height } = topology.size;
  const toWorld = toWorldAt(topology, stopAtWalls(topology, point))!;
  const { x, y } = stopAtWalls(topology, target);
  const around = { x: x - width, y: y - height, width: 2 * width, height: 2 * height };
  const distanceAfter = (lap: Isometry): number => {
    const image = mapPoint(lap, point);
    return Math.hypot(image.x - target.x, image.y - target.y);
  };
  return copiesUnder(topology, around)
    .map(({ fromWorld }) => compose(toWorld, fromWorld))
    .reduce((best, lap) => (distanceAfter(lap) < distanceAfter(best) ? lap : best), IDENTITY);
}

/** The short way, which may cross a seam. */
export function wayBetween(topology: Topology, from: Point, to: Point): Point {
  const { x, y } = mapPoint(lapTowards(topology, to, from), to);
  return { x: x - from.x, y: y - from.y };
}
