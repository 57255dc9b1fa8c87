// Every surface, unrolled, is a plane tiled with copies of the world. On a torus they all lie the same way, and on
// other surfaces some are mirrored, turned or staggered. Across a dead or an unbounded edge there are none.
//
// All else follows from the copies: which cell a far one stands for, the parts of a rectangle across a seam, and which
// tiles life can reach. The reference engine crosses one edge at a time instead, and is held to `bgolly`. A plain torus
// and dead edges have kernels of their own, and pay nothing for the others. Fused kernels step the cells beyond an
// edge too, so across a twist only a rule with mirror symmetry is fused.

import { moved, type Point, type Rect, relativeTo } from '../base/geometry.ts';
import type { Isometry } from './isometry.ts';
import { type EdgePair, ENDLESS, expanseOf, frameOf, surfaceOf, type Topology } from './surfaces.ts';

/** One copy of the world. */
export interface WorldCopy {
  /** Where it lies in the plane. */
  readonly frame: Rect;
  readonly fromWorld: Isometry;
}

/**
 * How far the copies that are `laps` seams away are slid along those seams. A twist undoes the shift before it.
 * On a shifted Klein bottle, column x so meets column width − 2 − x, as in Golly.
 */
function staggerOf({ twisted, shift = 0 }: EdgePair, laps: number): number {
  return -shift * (twisted ? laps & 1 : laps);
}

/** The copy that is so many laps to the right and down. */
function copyAfter(topology: Topology, across: number, down: number): WorldCopy {
  const world = frameOf(topology);
  const { width, height } = world;
  const surface = surfaceOf(topology);
  const x = world.x + across * width + staggerOf(surface.y, down);
  const y = world.y + down * height + staggerOf(surface.x, across);
  // On a sphere each lap is a quarter turn, which is a transposition and a mirror.
  const isTransposed = surface.joinsAdjacent && (across + down) & 1;
  const flipsX = (surface.y.twisted ?? false) ? down & 1 : surface.joinsAdjacent && across & 1;
  const flipsY = (surface.x.twisted ?? false) ? across & 1 : surface.joinsAdjacent && down & 1;
  const [signX, signY] = [flipsX ? -1 : 1, flipsY ? -1 : 1];
  const [xx, xy, yx, yy] = isTransposed ? [0, signX, signY, 0] : [signX, 0, 0, signY];
  return {
    frame: moved(expanseOf(topology), { x: x - world.x, y: y - world.y }),
    fromWorld: {
      xx,
      xy,
      yx,
      yy,
      x: x + (flipsX ? width : 0) - xx * world.x - xy * world.y,
      y: y + (flipsY ? height : 0) - yx * world.x - yy * world.y,
    },
  };
}

/** The laps along one axis that a span meets. A span of no length is a point. */
function lapsUnder(start: number, length: number, side: number, { kind }: EdgePair): number[] {
  if (side === ENDLESS) return [0];
  const first = Math.floor(start / side);
  const last = Math.max(first, Math.ceil((start + length) / side) - 1);
  if (kind !== 'joined') return first <= 0 && last >= 0 ? [0] : [];
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** The copies that a rectangle of the plane meets. */
export function copiesUnder(topology: Topology, rect: Rect): WorldCopy[] {
  const { x, y, width, height } = relativeTo(frameOf(topology), rect);
  const { size } = topology;
  const surface = surfaceOf(topology);
  const columnsIn = (row: number): number[] =>
    lapsUnder(x - staggerOf(surface.y, row), width, size.width, surface.x);
  const rowsIn = (column: number): number[] =>
    lapsUnder(y - staggerOf(surface.x, column), height, size.height, surface.y);
  return surface.x.shift
    ? columnsIn(0).flatMap((column) => rowsIn(column).map((row) => copyAfter(topology, column, row)))
    : rowsIn(0).flatMap((row) => columnsIn(row).map((column) => copyAfter(topology, column, row)));
}

/** The copy that a point or a cell is in. Beyond a wall there is none. */
export function copyAt(topology: Topology, { x, y }: Point): WorldCopy | undefined {
  return copiesUnder(topology, { x, y, width: 0, height: 0 })[0];
}

/** The plane's pattern of copies, as a few of them that repeat. */
export interface Cover {
  /** The shifts that leave the pattern as it is: one for each pair of joined edges. */
  readonly periods: readonly Point[];
  /** One copy of each way that the world can lie. The first is the world itself. */
  readonly images: readonly Isometry[];
}

export function coverOf(topology: Topology): Cover {
  const surface = surfaceOf(topology);
  const lapsToReturn = ({ twisted }: EdgePair): number => (twisted || surface.joinsAdjacent ? 2 : 1);
  const across = lapsToReturn(surface.x);
  const down = lapsToReturn(surface.y);
  return {
    periods: [
      ...(surface.x.kind === 'joined' ? [copyAfter(topology, across, 0).fromWorld] : []),
      ...(surface.y.kind === 'joined' ? [copyAfter(topology, 0, down).fromWorld] : []),
    ],
    images: Array.from(
      { length: across * down },
      (_, index) => copyAfter(topology, index % across, Math.floor(index / across)).fromWorld,
    ),
  };
}
