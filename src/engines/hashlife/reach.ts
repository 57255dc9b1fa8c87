// What HashLife can run. This is all of it that is loaded before it is wanted.

import { isNode } from '../../base/runtime.ts';
import { phaseCount } from '../../rules/binary/phases.ts';
import type { BinaryRule, TreeRule } from '../../rules/rule.ts';
import { unboundedAxesOf } from '../../topology/topology.ts';
import type { Setup } from '../engine.ts';

export type HashableRule = BinaryRule | TreeRule;

/** In MiB. An address must fit 31 bits, and a tab has less to spare than a command. */
export const MEMORY = { least: 8, usual: isNode() ? 2048 : 512, most: 2048 };

/** A longer leap would need a root that is wider than any may be. */
export const LONGEST_STEP = 1n << 990n;

/** Why HashLife cannot run a world, if it cannot. */
export function obstacleToHashLife({ rule, edges }: Pick<Setup, 'rule' | 'edges'>): string | undefined {
  const { x, y } = unboundedAxesOf({ edges });
  if (!x || !y) return 'HashLife runs only the open plane';
  if (rule.kind === 'range') return 'HashLife does not run Larger than Life rules';
  return phaseCount(rule) > 1 ? 'HashLife does not run rules with B0' : undefined;
}
