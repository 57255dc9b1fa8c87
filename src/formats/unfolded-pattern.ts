import { treeOf } from '../cells/tree/quadtree.ts';
import { boundsOfTree, isPlain } from '../cells/tree/tree-measures.ts';
import { unfolded } from '../cells/tree/unfolded.ts';
import type { AnyPattern, Pattern } from './pattern.ts';

/** The pattern with its cells in a map. A tree that does not fit one is refused at once. */
export function unfoldedPattern(pattern: AnyPattern, whenFarOut: 'refuse' | 'centre' = 'centre'): Pattern {
  if (!('tree' in pattern)) return pattern;
  const { tree, ...facts } = pattern;
  const placed = { ...facts, ...unfolded(tree, whenFarOut) };
  const bounds = boundsOfTree(treeOf(tree));
  if (!bounds || isPlain(bounds)) return placed;
  const warning = 'The pattern lies too far out for its position to be kept, so it was centred.';
  return { ...placed, positioned: false, warnings: [...facts.warnings, warning] };
}
