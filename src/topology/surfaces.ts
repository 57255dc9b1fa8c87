// The surfaces that a world can have, and their names in options, saves and links.

import type { Point, Rect, Size } from '../base/geometry.ts';

/** What happens at one pair of opposite edges. */
export interface EdgePair {
  /** An `unbounded` edge is moved back before life reaches it, so to an engine it is a dead one. */
  readonly kind: 'joined' | 'dead' | 'unbounded';
  /** One edge is reversed before they are joined. */
  readonly twisted?: boolean;
  /** What leaves by the right or the bottom edge comes back this many cells further along the other, before any twist. */
  readonly shift?: number;
}

export interface Surface {
  /** For a list of choices. */
  readonly label: string;
  /** Completes "The world has…". */
  readonly phrase: string;
  /** The letter of Golly's grid suffix. */
  readonly letter: 'T' | 'P' | 'K' | 'C' | 'S';
  /** The left and right edges, which are crossed by moving along x. */
  readonly x: EdgePair;
  /** The top and bottom edges. */
  readonly y: EdgePair;
  /** On a sphere it is adjacent edges that are joined: the top to the left, and the bottom to the right. */
  readonly joinsAdjacent?: boolean;
}

const JOINED: EdgePair = { kind: 'joined' };
const TWISTED: EdgePair = { kind: 'joined', twisted: true };
const DEAD: EdgePair = { kind: 'dead' };
const UNBOUNDED: EdgePair = { kind: 'unbounded' };

function surface(letter: Surface['letter'], label: string, phrase: string, x: EdgePair, y = x): Surface {
  return { letter, label, phrase, x, y };
}

const KLEIN = "a Klein bottle's edges";

/** A name with `-sides` twists or shifts the left and right edges. A tube or a strip is named for its endless axis. */
const SURFACES = {
  torus: surface('T', 'Torus', 'edges that wrap', JOINED),
  dead: surface('P', 'Dead', 'dead edges', DEAD),
  open: surface('P', 'Open plane', 'no edges', UNBOUNDED),
  klein: surface('K', 'Klein bottle', KLEIN, JOINED, TWISTED),
  'klein-sides': surface('K', 'Klein bottle, sides twisted', KLEIN, TWISTED, JOINED),
  cross: surface('C', 'Cross-surface', "a cross-surface's edges", TWISTED),
  sphere: { ...surface('S', 'Sphere', "a sphere's edges", JOINED), joinsAdjacent: true },
  'tube-x': surface('T', 'Level tube', 'the shape of an endless tube', UNBOUNDED, JOINED),
  'tube-y': surface('T', 'Upright tube', 'the shape of an endless tube', JOINED, UNBOUNDED),
  'strip-x': surface('P', 'Level strip', 'the shape of an endless strip', UNBOUNDED, DEAD),
  'strip-y': surface('P', 'Upright strip', 'the shape of an endless strip', DEAD, UNBOUNDED),
} satisfies Record<string, Surface>;

export type UnshiftedEdges = keyof typeof SURFACES;
export const EDGE_NAMES = Object.keys(SURFACES) as UnshiftedEdges[];

/** Says everything about a world's shape but its size. Each surface has one spelling, which `parseEdges` gives. */
export type Edges =
  UnshiftedEdges | `${'torus' | 'torus-sides'}${'+' | '-'}${number}` | `${'klein' | 'klein-sides'}+1`;

/** Plain data, so that it can cross to a worker. */
export interface Topology {
  readonly size: Size;
  readonly edges: Edges;
  /** The place of the top left cell: see `centred`. Without it that is (0, 0), as in an engine's grid. */
  readonly corner?: Point;
}

/** No coordinate that is given may be further from 0, so that sums of them stay exact, and the middles of cells too. */
export const FURTHEST = 2 ** 51;
/** The length of an endless side. No cell that can be named is beyond it, so code for dead edges works on the plane. */
export const ENDLESS = 4 * FURTHEST;
/** Wider than any pattern, and still a plain number. */
const BEYOND_ALL_LIFE = 2 ** 1010;

/** The world's rectangle, widened along an endless side for patterns and views that have outgrown whole numbers. */
export function expanseOf(topology: Topology): Rect {
  const { x, y, width, height } = frameOf(topology);
  return {
    x: width === ENDLESS ? -BEYOND_ALL_LIFE : x,
    y: height === ENDLESS ? -BEYOND_ALL_LIFE : y,
    width: width === ENDLESS ? 2 * BEYOND_ALL_LIFE : width,
    height: height === ENDLESS ? 2 * BEYOND_ALL_LIFE : height,
  };
}

/** The world's rectangle. */
export function frameOf({ corner, size }: Topology): Rect {
  return { x: corner?.x ?? 0, y: corner?.y ?? 0, width: size.width, height: size.height };
}

/** In a URL's query a plus sign arrives as a space. */
const SHIFTED = /^(torus|klein)(-sides)?([+ -]\d{1,5})$/;

export function shiftedEdges(base: 'torus' | 'klein', axis: 'x' | 'y', shift: number): Edges {
  const sides = axis === 'x' ? '-sides' : '';
  // As in Golly, any shift of a Klein bottle is a shift of 1: the others only renumber its columns or rows.
  if (base === 'klein') return `klein${sides}${shift === 0 ? '' : '+1'}`;
  return shift === 0 ? 'torus' : `torus${sides}${shift < 0 ? '-' : '+'}${Math.abs(shift)}`;
}

export function parseEdges(text: string): Edges | undefined {
  const [, base, sides, shift] = SHIFTED.exec(text) ?? [];
  if (base) return shiftedEdges(base as 'torus' | 'klein', sides ? 'x' : 'y', Number(shift));
  return EDGE_NAMES.find((name) => name === text);
}

const surfaces = new Map<string, Surface>(Object.entries(SURFACES));

export function surfaceOf({ edges }: { readonly edges: Edges }): Surface {
  if (!surfaces.has(edges)) {
    const [, base, sides = '', shift] = SHIFTED.exec(edges)!;
    const [plain, axis] = [surfaces.get(base + sides) ?? SURFACES.torus, sides ? 'x' : 'y'] as const;
    surfaces.set(edges, {
      ...plain,
      label: `${plain.label}, ${sides && !plain.x.twisted ? 'sides ' : ''}shifted by ${Number(shift)}`,
      phrase: `${plain.phrase}, with a shift`,
      [axis]: { ...plain[axis], shift: Number(shift) },
    });
  }
  return surfaces.get(edges)!;
}
