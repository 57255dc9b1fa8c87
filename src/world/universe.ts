// The present: a world's cells and its generation, with no history. It is the seam between how cells are kept and all
// that is done with them.
//
// Above it, a place is in Golly's coordinates and never moves, and generations and populations are exact at any size.
// Work on tiles, such as an edit or a census, is done in a `CellWindow`, which is good until the world next changes.
// `dense/` is a universe that is kept in an engine's grid, `hashed/` one that HashLife keeps, and `switching/` moves a
// world between the two.

import type { Point, Rect, Size } from '../base/geometry.ts';
import type { CellMap } from '../cells/cell-map.ts';
import type { PlacedCells } from '../cells/placed-cells.ts';
import type { Soup } from '../cells/soup.ts';
import type { Quadtree } from '../cells/tree/quadtree.ts';
import type { Fingerprint, Setup } from '../engines/engine.ts';
import type { Pace } from '../engines/hashlife/leap-sizer.ts';
import type { Sample, SampleRequest } from '../engines/sampling.ts';

/** A world's rule and surface. Its corner is where Golly has it, and an endless side is `ENDLESS` long: see `centred`. */
export interface WorldSetup extends Setup {
  readonly corner: Point;
}

/** It lies about (0, 0). On a bounded side it fills the world. */
export interface PlacedSoup extends Soup {
  readonly size: Size;
}

/**
 * All the cells of a world. On a bounded side their origin is the world's corner. A soup costs no memory, however large.
 * Only the open plane may have a tree.
 */
export type Contents = PlacedSoup | PlacedCells | Quadtree;

export function isSoup(contents: Contents): contents is PlacedSoup {
  return 'seed' in contents;
}

/** What a window is for. Without this, it must hold all the life there is. */
export interface WindowNeeds {
  /** Any life in here must be in the window. */
  readonly reads?: Rect;
  /** All of this must be in it. */
  readonly draws?: Rect;
}

/** A grid of at most 65536 cells a side, counted from its own corner. */
export interface CellWindow extends Setup {
  /** Golly's coordinates of its top left cell. */
  readonly origin: Point;
  /** The keys of the tiles that are not empty, in reading order. */
  occupiedTiles(): Promise<number[]>;
  readTiles(keys: readonly number[]): Promise<CellMap>;
}

export interface AreaRequest extends Omit<SampleRequest, 'window'> {
  /** It may wrap as on a plain torus. Nothing is asked for where it is missing. */
  readonly area: Rect | undefined;
  /** A block is 2^level cells on a side. */
  readonly level: number;
}

/** Its window is counted from `origin`, in a grid of `worldSize`, beyond which there is no life. */
export interface PlacedSample extends Sample {
  readonly origin: Point;
}

/** A number for each block of a rectangle, row by row. The first block has its corner at `origin`. */
export interface Blocks extends Size {
  readonly origin: Point;
  readonly values: Uint32Array | Float64Array;
}

/** What can be asked without waiting for a step to end. */
export interface Glance {
  readonly setup: WorldSetup;
  sample(request: AreaRequest): Promise<PlacedSample>;
  /** See `Engine.readBlocks`. The blocks cover `area`, which crosses no seam. */
  blocks(area: Rect, level: number, oddOnly?: boolean): Promise<Blocks>;
}

/** Calls must not overlap, but for `peek`. */
export interface Universe {
  readonly setup: WorldSetup;
  readonly generation: bigint;
  /** False while the cells cannot be trusted: before the first world, and after losing the device. */
  readonly isIntact: boolean;
  /** The world's rectangle or, along an endless side, some space round its life as that was last measured. */
  readonly extent: Rect;
  /** Fingerprints can be compared only while this stays the same. */
  readonly hashScheme: unknown;

  /** Replaces everything. If that cannot be done, nothing changes. `isReturn` says that it is a moment of this same world. */
  restore(setup: WorldSetup, contents: Contents, generation: bigint, isReturn?: boolean): Promise<void>;
  /** Changes size, rule or edges. Cells keep their place, plus `shift`, if it still exists. */
  reconfigure(setup: WorldSetup, shift?: Point): Promise<void>;
  /** Advances by at most `by`, in about that time. In the middle of a leap that may be by nothing yet. */
  advance(by: bigint, milliseconds: number, pace?: Pace): Promise<void>;
  /** Advances by at most `count` generations, and fingerprints each. */
  trace(count: number): Promise<Fingerprint[]>;
  /** Inverts those bits of the cells' states. */
  flip(flips: PlacedCells): Promise<void>;

  population(): Promise<bigint>;
  /** The box of the cells, if there are any. */
  bounds(): Promise<Rect | undefined>;
  fingerprint(): Promise<Fingerprint>;
  /** A copy of all the cells, in whatever form they are kept, unless it would be larger than that. */
  contents(mostBytes?: number): Promise<PlacedCells | Quadtree | undefined>;
  /** Rejects with `too-large` if no window is wide enough. */
  window(needs?: WindowNeeds): Promise<CellWindow>;
  /** The universe is not replaced meanwhile. One that is not intact gives nothing. */
  peek<T>(use: (glance: Glance) => Promise<T>): Promise<T | undefined>;
}
