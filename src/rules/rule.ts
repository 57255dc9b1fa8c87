import { scramble } from '../base/bits.ts';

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
}

/** Each of a cell's 3×3 neighbours is alive or not. With more than two states, a cell that dies ages through them. */
export interface BinaryRule extends RuleBase {
  readonly kind: 'binary';
  /**
   * Whether a cell lives next, for each of the 512 neighbourhoods. The index's bits, from high to low, are
   * NW N NE W C E SW S SE. This is the rule as written, before Golly's convention for B0 is applied.
   */
  readonly table: Uint8Array;
  readonly neighbourhood: Neighbourhood;
}

/** One member for each family. Code that reads a family's own fields stops compiling when another joins. */
export type Rule = BinaryRule;

/** 64 bits, as two runs of a 32-bit scramble from different starts. */
function hashOf(bytes: Iterable<number>): string {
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

/** Whether they are the same to a user too: in what they do, and in how they are named and drawn. */
export function sameRule(a: Rule, b: Rule): boolean {
  return a.id === b.id && a.name === b.name;
}
