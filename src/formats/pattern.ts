import type { Point, Size } from '../base/geometry.ts';
import type { CellMap } from '../cells/cell-map.ts';
import type { Quadtree } from '../cells/tree/quadtree.ts';
import type { Grid } from '../topology/grid-suffix.ts';

/** What a file says about itself. It is users' text: show it as text, never as markup. */
export interface PatternInfo {
  readonly name?: string;
  readonly author?: string;
  readonly comments: readonly string[];
}

/** A pattern whose cells fit a map. */
export interface Pattern {
  readonly cells: CellMap;
  /** Golly's coordinates of the cell map's (0, 0). */
  readonly origin: Point;
  /** Whether the file fixed the position; otherwise `origin` centres the pattern as Golly does. */
  readonly positioned: boolean;
  /**
   * The box that the file drew, from the cell map's (0, 0), blank margins included: a matrix's size, or an RLE
   * header's. It always holds every cell. Unlike a grid, it says nothing about the world's size or edges.
   */
  readonly extent?: Size;
  /** A matrix is often meant as a whole world, though it cannot say so. */
  readonly isMatrix?: boolean;
  /** The canonical rule, without its grid suffix, if the file names one. */
  readonly rule?: string;
  /** The text of the rule's file, if it is not built in. It counts before any other file of that name. */
  readonly ruleFile?: string;
  readonly grid?: Grid;
  readonly generation: bigint;
  readonly info: PatternInfo;
  /** What the user should be told: anything assumed, ignored or changed while reading. */
  readonly warnings: readonly string[];
}

/** All that is known of a pattern besides its cells. */
export type PatternFacts = Omit<Pattern, 'cells' | 'origin' | 'extent'>;

/** A pattern of any width. Its tree says where its cells are. */
export interface TreePattern extends PatternFacts {
  readonly tree: Quadtree;
}

/** What readers return and writers take. */
export type AnyPattern = Pattern | TreePattern;
