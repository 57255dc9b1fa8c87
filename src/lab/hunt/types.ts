import type { Point, Rect } from '../../base/geometry.ts';
import type { Species } from '../../analysis/census/types.ts';
import type { Symmetry } from '../../cells/catagolue-symmetries.ts';

/** Of soups that fill a world of a given size, which is usually a torus. */
export interface TorusSettings {
  readonly size: string;
  readonly rule: string;
  readonly edges: string;
  readonly start: string;
  readonly density: number;
  /** A soup that has not settled by this generation is given up. */
  readonly generations: number;
}

/** Of Catagolue's soups, on the open plane. */
export interface CatagolueSettings extends Pick<TorusSettings, 'rule' | 'generations'> {
  readonly root: string;
  readonly symmetry: Symmetry;
}

/** Whatever decides a soup's result besides its number, spelled as options are. */
export type HuntSettings = TorusSettings | CatagolueSettings;

/** A number, or for Catagolue's soups the whole text: the root, and then a number. */
export type Seed = number | string;

/** A haul names up to so many soups for each kind. */
export const MOST_SAMPLES = 10;

export interface LongLivedSoup {
  readonly seed: Seed;
  /** The first generation from which its population is periodic. */
  readonly lifespan: number;
}

export interface SoupMoment {
  readonly seed: Seed;
  readonly generation: number;
}

/** One copy of an object. `x` and `y` are a live cell of it, and `box` holds it, in Golly's coordinates. */
export interface Find extends SoupMoment, Point {
  readonly box: Rect;
}

export interface GivenUpSoup extends SoupMoment {
  /** It reached the limit of generations, or spread too far along an unbounded side. */
  readonly reason: 'limit' | 'growth';
}

export interface HuntEntry extends Species {
  readonly count: number;
  /** The first one found. */
  readonly example: Find;
  /** The first one in each of the next few soups that had any. */
  readonly laterExamples: readonly Find[];
}

/** Cells that the census of a settled soup could not name. */
export interface Unidentified {
  readonly regions: number;
  /** The largest region of each of the first soups that had any. */
  readonly examples: readonly (SoupMoment & { readonly box: Rect })[];
}

export interface CountedSoup extends SoupMoment {
  readonly objects: readonly HuntEntry[];
  readonly unidentified: Unidentified;
}

export type SoupOutcome = CountedSoup | GivenUpSoup;

/** What `count` consecutive soups left. */
export interface SoupBatch {
  readonly firstSeed: number;
  readonly count: number;
  /** Those that were counted. Catagolue's soups are too many to list. */
  readonly soups: readonly SoupMoment[];
  readonly givenUp: readonly GivenUpSoup[];
  /** A kind may be here more than once. */
  readonly objects: readonly HuntEntry[];
  readonly unidentified: Unidentified;
  readonly longestLived: readonly LongLivedSoup[];
}

export interface HuntTotals {
  /** Those that settled and were counted. */
  readonly soups: number;
  readonly givenUp: number;
  readonly objects: number;
  /** The objects among those that are in no row. Only a record from a release that listed 20,000 kinds can have any. */
  readonly unlistedObjects: number;
}

/** A hunt so far, as plain JSON data. Each soup's number from `firstSeed` to just before `nextSeed` is in it once. */
export interface HuntFindings {
  readonly settings: HuntSettings;
  readonly firstSeed: number;
  readonly nextSeed: number;
  readonly totals: HuntTotals;
  /** The first of those counted, each with the generation at which it was. Catagolue's soups are not listed. */
  readonly soups: readonly SoupMoment[];
  /** The first of those given up. */
  readonly givenUp: readonly GivenUpSoup[];
  /** Of Catagolue's soups, longest first. */
  readonly longestLived: readonly LongLivedSoup[];
  /** Commonest first, and then by apgcode. */
  readonly objects: readonly HuntEntry[];
  readonly unidentified: Unidentified;
}
