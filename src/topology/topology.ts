// The shape of a world: its size, and how its edges join. Only this folder tells one kind of edge from another.
// Everyone else passes a `Topology` along and asks it questions, so a new surface is added here.

import { clamp, type Point, type Rect, rectOf, sameSize, type Size, wrap } from '../base/geometry.ts';

/** Whether what leaves the world along each axis comes back on the other side. */
export interface Wraps {
  readonly x: boolean;
  readonly y: boolean;
}

interface Surface {
  /** For a list of choices. */
  readonly label: string;
  /** Completes "The world has…". */
  readonly phrase: string;
  /** The letter of Golly's grid suffix. */
  readonly letter: string;
  readonly wraps: Wraps;
}

export const SURFACES = {
  torus: { label: 'Torus', phrase: 'edges that wrap', letter: 'T', wraps: { x: true, y: true } },
  dead: { label: 'Dead', phrase: 'dead edges', letter: 'P', wraps: { x: false, y: false } },
} as const satisfies Record<string, Surface>;

/** A surface's name in options, saves and links. */
export type Edges = keyof typeof SURFACES;
export const EDGE_NAMES = Object.keys(SURFACES) as Edges[];

/** Plain data, so that it can cross to a worker. */
export interface Topology {
  readonly size: Size;
  readonly edges: Edges;
}

export function torusOf(size: Size): Topology {
  return { size, edges: 'torus' };
}

/** The topology alone, of something that has more to it. */
export function topologyOf({ size, edges }: Topology): Topology {
  return { size, edges };
}

export function sameEdges(a: Topology, b: Topology): boolean {
  return a.edges === b.edges;
}

export function sameTopology(a: Topology, b: Topology): boolean {
  return sameSize(a.size, b.size) && sameEdges(a, b);
}

/** For code that works along one axis at a time, as the kernel generators do. */
export function wrapsOf({ edges }: Topology): Wraps {
  return SURFACES[edges].wraps;
}

/** The rectangle beyond which there are no cells, if the world ends anywhere. */
export function wallsOf(topology: Topology): Rect | undefined {
  const { x, y } = wrapsOf(topology);
  return x && y ? undefined : rectOf(topology.size);
}

/** The place in the world that a point beyond its edges stands for. Beyond a dead edge there is none. */
export function resolve(topology: Topology, point: Point): Point | undefined {
  const [{ width, height }, wraps] = [topology.size, wrapsOf(topology)];
  const x = wraps.x ? wrap(point.x, width) : point.x;
  const y = wraps.y ? wrap(point.y, height) : point.y;
  return x >= 0 && x < width && y >= 0 && y < height ? { x, y } : undefined;
}

/** Holds a cell back at a dead edge. It may pass a seam, and is then not wrapped. */
export function stopAtWalls(topology: Topology, { x, y }: Point): Point {
  const [{ width, height }, wraps] = [topology.size, wrapsOf(topology)];
  return { x: wraps.x ? x : clamp(x, 0, width - 1), y: wraps.y ? y : clamp(y, 0, height - 1) };
}

/** The shift, by whole worlds, that brings `point` nearest to `target`. */
export function lapTowards(topology: Topology, point: Point, target: Point): Point {
  const [{ width, height }, wraps] = [topology.size, wrapsOf(topology)];
  return {
    x: wraps.x ? width * Math.round((target.x - point.x) / width) : 0,
    y: wraps.y ? height * Math.round((target.y - point.y) / height) : 0,
  };
}

/** The short way, which may cross a seam. */
export function wayBetween(topology: Topology, from: Point, to: Point): Point {
  const lap = lapTowards(topology, from, to);
  return { x: to.x - from.x - lap.x, y: to.y - from.y - lap.y };
}
