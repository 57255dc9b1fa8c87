import { LifeError } from '../../base/errors.ts';
import { isIsotropic } from '../../rules/binary/properties.ts';
import type { BinaryRule, Rule } from '../../rules/rule.ts';
import { surfaceOf } from '../../topology/surfaces.ts';
import { hasPlainSeams, type Topology } from '../../topology/topology.ts';

function refusal(reason: string): LifeError {
  return new LifeError('unsupported-rule', `A census ${reason}.`);
}

/**
 * The rule that objects are run under: for a History rule, its base. An apgcode stands for two-state cells in all
 * eight orientations, so it means nothing under other rules, and they are refused.
 */
export function censusRuleOf(given: Rule): BinaryRule {
  const rule = (given.kind === 'tree' && given.base) || given;
  if (rule.kind !== 'binary') {
    const family = rule.kind === 'tree' ? 'a rule table' : 'Larger than Life';
    throw refusal(
      `needs a two-state rule on the 3×3 neighbourhood, or its History or Super, and ${rule.name} is ${family}`,
    );
  }
  if (rule.states > 2) throw refusal(`needs a rule with two states, and ${rule.name} has ${rule.states}`);
  if (isIsotropic(rule)) return rule;
  const culprit = rule.neighbourhood === 'hexagonal' ? `the hexagonal rule ${rule.name}` : 'this rule';
  throw refusal(
    `needs a rule that is the same when the square grid is turned or mirrored, and ${culprit} is not`,
  );
}

/** Refuses a world that can have no census, whatever its cells. */
export function checkCensusSetup(setup: Topology & { readonly rule: Rule }): void {
  censusRuleOf(setup.rule);
  if (hasPlainSeams(setup)) return;
  throw refusal(
    `cannot follow objects across twisted or shifted edges, and this world has ${surfaceOf(setup).phrase}. Give it a plain torus, dead edges or the open plane`,
  );
}
