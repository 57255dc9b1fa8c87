import { scramble } from '../base/bits.ts';
import type { Point } from '../base/geometry.ts';

export type Neighbourhood = 'moore' | 'hexagonal' | 'vonNeumann';

/** What a rule of any family has. A rule is plain data, so that it can cross to a worker. */
interface RuleBase {
  /** A hash of what the rule does. It keys every cache, since two rules may share a name, or one have two. */
  readonly id: string;
  /** For people and for files: Golly's canonical spelling, without a grid suffix, as in `B3/S23` or `345/2/4`. */
  readonly name: string;
  /** Text from which `parseRule` makes this very rule. It is what saves and links hold. */
  readonly source: string;
  /** Cells are in states from 0 up to one less than this. */
  readonly states: number;
  /** How many cells away a cell can be felt in one generation. */
  readonly range: number;
  /** Of the nearest neighbours. A hexagonal rule is drawn on hexagons. */
  readonly neighbourhood: Neighbourhood;
}

/** Each of a cell's 3×3 neighbours is alive or not. With more than two states, a cell that dies ages through them. */
export interface BinaryRule extends RuleBase {
  readonly kind: 'binary';
  /**
   * Whether a cell lives next, for each of the 512 neighbourhoods. The index's bits, from high to low, are
   * NW N NE W C E SW S SE. This is the rule as written, before Golly's convention for B0 is applied.
   */
  readonly table: Uint8Array;
}

/** The whole numbers from `least` to `most`, both included. */
export type Interval = readonly [least: number, most: number];

/** A Larger than Life rule as people write it. */
export interface RangeTerms {
  readonly range: number;
  readonly states: number;
  /** What follows the N: a key of `SHAPES`, or `@` or `W` and their digits. */
  readonly shape: string;
  /** The M of MCell's notation: 1 if a cell counts itself. HROT, the notation with lists of counts, has none. */
  readonly middle?: number;
  readonly birth: readonly Interval[];
  readonly survival: readonly Interval[];
}

/** Larger than Life: the live cells within `range` are added up. A cell that dies ages, as under a binary rule. */
export interface RangeRule extends RuleBase {
  readonly kind: 'range';
  /**
   * What a live cell adds to the sum, for each place in the square of side 2 × range + 1 round the middle cell, row
   * by row. Absent if every place adds 1, the middle one too.
   */
  readonly weights?: Int8Array;
  /** Whether a dead cell is born, for each sum from `leastSum` up to the greatest. As written, if it has B0. */
  readonly birth: Uint8Array;
  /** Whether a live cell stays alive, likewise. */
  readonly survival: Uint8Array;
  /** Below 0 only if some weights are. */
  readonly leastSum: number;
  /** The sums at which the two tables hold 1, in rising order. Most rules have one interval of each. */
  readonly sums: Pick<RangeTerms, 'birth' | 'survival'>;
  readonly terms: RangeTerms;
}

/** One more than the highest state. */
export const NEXT_TREE = 256;

/** Any function of a cell's state and its neighbours', as a decision tree: a rule table, or a History or Super rule. */
export interface TreeRule extends RuleBase {
  readonly kind: 'tree';
  /** The cells that are looked at, in order, as offsets from the middle one. */
  readonly inputs: readonly Point[];
  /**
   * A node is `states` entries, one for each state of the cell being looked at. Begin with `at = 0`, and for each
   * input set `at = nodes[at + state]`. After the last, `at` is the next state, or else `NEXT_TREE` and the root of
   * another tree, which is to be walked in the same way. Empty space stays empty.
   */
  readonly nodes: Uint32Array;
  /** How many trees are in `nodes`. Only a table with many wild cards needs more than one. */
  readonly trees: number;
  /** Red, green and blue for each state, if the rule has colours of its own. */
  readonly colours?: Uint8Array;
  /** For each state, its name or nothing. */
  readonly stateNames?: readonly string[];
  /** For a History or Super rule: the two-state rule that its odd states follow. */
  readonly base?: BinaryRule;
}

/** One member for each family. Code that reads a family's own fields stops compiling when another joins. */
export type Rule = BinaryRule | RangeRule | TreeRule;

/** 64 bits, as two runs of a 32-bit scramble from different starts. */
export function hashOf(bytes: Iterable<number>): string {
  let halves = [1, 2];
  for (const byte of bytes) halves = halves.map((half) => scramble(half + byte + 1));
  return halves.map((half) => half.toString(16).padStart(8, '0')).join('');
}

export function binaryRule(
  parts: Pick<BinaryRule, 'name' | 'table' | 'states' | 'neighbourhood'>,
): BinaryRule {
  const id = `binary-${parts.states}-${hashOf(parts.table)}`;
  return { ...parts, kind: 'binary', id, source: parts.name, range: 1 };
}

/** The text that must travel with a rule, if its name alone does not say what it does. */
export function ruleFileOf({ source }: Rule): string | undefined {
  return source.startsWith('@RULE') ? source : undefined;
}

/** Whether they are the same to a user too: in what they do, and in how they are named and drawn. */
export function sameRule(a: Rule, b: Rule): boolean {
  return a.id === b.id && a.name === b.name;
}
