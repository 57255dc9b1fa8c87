import { tickOf } from '../../base/generations.ts';
import type { Point, Rect } from '../../base/geometry.ts';
import type { CellMap } from '../../cells/cell-map.ts';
import type { Rule } from '../../rules/rule.ts';
import type { Topology } from '../../topology/topology.ts';
import type { Universe } from '../../world/universe.ts';

/** Everything about a world but its cells, as plain data that can cross to a worker. */
export interface Habitat extends Topology {
  readonly rule: Rule;
  readonly generation: number;
  /** Golly's coordinates of the top left cell, from which the census itself counts. */
  readonly origin: Point;
}

/** A world that holds still while it is examined. */
export interface CensusWorld extends Habitat {
  /** The keys of the tiles that are not empty, in reading order. */
  readonly occupiedTiles: readonly number[];
  /** Called with batches of occupied tiles, one call at a time. The tiles are only read. */
  readTiles(keys: readonly number[]): Promise<CellMap>;
}

/** All of a world, or at least what lies in `reads`. */
export async function censusWorldOf(world: Universe, reads?: Rect): Promise<CensusWorld> {
  const grid = await world.window(reads && { reads });
  return { ...grid, generation: tickOf(world.generation), occupiedTiles: await grid.occupiedTiles() };
}

export type ObjectKind = 'still-life' | 'oscillator' | 'spaceship';

/** What all copies of an object share, in any phase and orientation. */
export interface Species {
  readonly apgcode: string;
  readonly name?: string;
  readonly kind: ObjectKind;
  readonly period: number;
  /** Of a spaceship: `c/4 diagonal`, `2c/5 orthogonal`, `(2,1)c/6 oblique`. */
  readonly speed?: string;
}

/** Where a copy is, in Golly's coordinates. The corner is in the world; the box may run on across a seam. */
export interface CensusExample extends Rect {
  /** How far this copy of a spaceship moves in one period. */
  readonly dx?: number;
  readonly dy?: number;
}

export interface CensusEntry extends Species {
  readonly count: number;
  /** The live cells of all copies, in this generation. */
  readonly cells: number;
  readonly examples: readonly CensusExample[];
}

export interface Unsettled {
  readonly regions: number;
  readonly cells: number;
  readonly examples: readonly CensusExample[];
  /** Present if none of it is changing: it is too large to be an object, or an edge holds it in shape. */
  readonly still?: true;
}

/** Plain JSON data. The `cells` of all objects and of `unsettled` add up to `population`. */
export interface Census {
  /** Rounded past 2⁵³, as in `Status`. */
  readonly generation: number;
  readonly population: number;
  /** Commonest first, and then by apgcode. */
  readonly objects: readonly CensusEntry[];
  readonly unsettled: Unsettled;
}

interface Found {
  /** In Golly's coordinates. The corner is in the world; the box may run on across a seam. */
  readonly box: Rect;
  /** With the box's corner at (0, 0). */
  readonly cells: CellMap;
  readonly population: number;
}

export type FoundObject =
  | (Found & Species & { /** In one period; zero unless it is a spaceship. */ readonly displacement: Point })
  | (Found & { readonly kind: 'unsettled'; readonly isStill: boolean });
