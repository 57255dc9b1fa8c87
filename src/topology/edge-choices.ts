// A world's edges as three things to choose, one after another: a kind of surface, a pair of edges, and a shift.

import type { Size } from '../base/geometry.ts';
import { type Edges, shiftedEdges, surfaceOf } from './surfaces.ts';
import type { Topology } from './topology.ts';

interface EdgeKind {
  readonly label: string;
  /** Where the label in small letters will not do. */
  readonly inASentence?: string;
  /** What is special about one pair of edges, where there is a pair to choose. */
  readonly pairLabel?: string;
  readonly note: string;
}

const KINDS = {
  torus: { label: 'Torus', note: 'Each edge wraps round to the opposite one.' },
  dead: {
    label: 'Dead',
    inASentence: 'dead edges',
    note: 'Nothing wraps: past the edges, every cell is dead.',
  },
  open: { label: 'Open plane', note: 'No edges: the world grows ahead of its life.' },
  shifted: { label: 'Shifted torus', pairLabel: 'Shifted', note: 'Life comes back further along the edge.' },
  klein: {
    label: 'Klein bottle',
    inASentence: 'Klein bottle',
    pairLabel: 'Twisted',
    note: 'Life comes back mirrored across the twist.',
  },
  cross: { label: 'Cross-surface', note: 'Life comes back mirrored across every edge.' },
  sphere: { label: 'Sphere', note: 'The top edge joins the left, and the bottom the right.' },
  tube: { label: 'Endless tube', pairLabel: 'Joined', note: 'Two edges join, and the other way has no end.' },
  strip: {
    label: 'Endless strip',
    pairLabel: 'Dead',
    note: 'Two edges are dead, and the other way has no end.',
  },
} satisfies Record<string, EdgeKind>;

export type SurfaceKind = keyof typeof KINDS;
export const SURFACE_KINDS: Record<SurfaceKind, EdgeKind> = KINDS;

export interface EdgeChoice {
  readonly kind: SurfaceKind;
  /** `x` is the left and right edges, and `y` the top and bottom. */
  readonly pair: 'x' | 'y';
  readonly shift: number;
}

export function choiceOf(topology: Pick<Topology, 'edges'>): EdgeChoice {
  const { x, y } = surfaceOf(topology);
  const [name] = /^[a-z]+/.exec(topology.edges)!;
  const shift = x.shift ?? y.shift ?? 0;
  const isSides =
    x.shift !== undefined || (x.twisted && !y.twisted) || (y.kind === 'unbounded' && x.kind !== y.kind);
  return {
    kind: name === 'torus' && shift ? 'shifted' : (name as SurfaceKind),
    pair: isSides ? 'x' : 'y',
    shift,
  };
}

export function edgesOf({ kind, pair, shift }: EdgeChoice): Edges {
  if (kind === 'shifted' || kind === 'klein')
    return shiftedEdges(kind === 'klein' ? kind : 'torus', pair, shift);
  return kind === 'tube' || kind === 'strip' ? `${kind}-${pair === 'x' ? 'y' : 'x'}` : kind;
}

/** What a kind is when it is first chosen. A shift of a quarter of the way is easy to see. */
export function firstChoiceOf(kind: SurfaceKind, { width }: Size): EdgeChoice {
  return { kind, pair: 'y', shift: kind === 'shifted' ? Math.ceil(width / 4) : 0 };
}

/** The least size that holds this one and suits a sphere, or a shifted Klein bottle. */
export function sizeToSuit(topology: Topology): Size {
  const [{ width, height }, { x, y, joinsAdjacent }] = [topology.size, surfaceOf(topology)];
  if (joinsAdjacent) return { width: Math.max(width, height), height: Math.max(width, height) };
  return {
    width: y.twisted && y.shift ? width + (width % 2) : width,
    height: x.twisted && x.shift ? height + (height % 2) : height,
  };
}
