// Whether a plan can go on from earlier findings, so that no census is ever of two kinds of soup.

import { censusRuleOf } from '../../analysis/census/check-rule.ts';
import { misuse } from '../../base/errors.ts';
import { randomSeed } from '../../cells/soup.ts';
import { parseRule } from '../../rules/parse-rule.ts';
import type { HuntPlan } from './hunt-plan.ts';
import { noFindings, RunningCensus } from './running-census.ts';
import type { HuntFindings, HuntSettings } from './types.ts';

/** A History rule and its base leave the same objects. */
function isSameRule(one: string, other: string): boolean {
  return censusRuleOf(parseRule(one)).id === censusRuleOf(parseRule(other)).id;
}

function soupsOf(settings: HuntSettings): string {
  return 'root' in settings ? "Catagolue's soups" : `soups of size ${settings.size}`;
}

function differencesFrom(earlier: HuntFindings, { settings, seeds }: HuntPlan): string[] {
  if ('root' in earlier.settings !== 'root' in settings)
    return [`${soupsOf(earlier.settings)}, not ${soupsOf(settings)}`];
  const differences = (Object.keys(settings) as (keyof HuntSettings)[])
    .filter((key) =>
      key === 'rule'
        ? !isSameRule(earlier.settings.rule, settings.rule)
        : earlier.settings[key] !== settings[key],
    )
    .map((key) => `${key} ${earlier.settings[key]}, not ${settings[key]}`);
  const { firstSeed, nextSeed } = earlier;
  if (seeds && (seeds.first < firstSeed || seeds.first > nextSeed))
    differences.push(`seeds that begin at ${firstSeed} and go on at ${nextSeed}, not at ${seeds.first}`);
  else if (seeds && seeds.last < nextSeed - 1)
    differences.push(
      'root' in settings
        ? `${nextSeed} soups in one census, and cannot give that of the first ${seeds.last + 1} alone`
        : `seeds ${firstSeed}..${nextSeed - 1} in one census, and cannot give that of ${seeds.first}..${seeds.last} alone`,
    );
  return differences;
}

/** What a hunt begins with: nothing, or earlier findings that it can go on from. `name` is what a refusal calls those. */
export function censusToResume(
  plan: HuntPlan,
  earlier: HuntFindings | undefined,
  name: string,
): RunningCensus {
  const { settings, seeds } = plan;
  if (!earlier) {
    // Half of all seeds lie above a random first one, which is more than any hunt on tori gets through.
    const firstSeed = 'root' in settings ? 0 : (seeds?.first ?? randomSeed() >>> 1);
    return new RunningCensus(noFindings(settings, firstSeed));
  }
  const differences = differencesFrom(earlier, plan);
  if (differences.length === 0) return new RunningCensus(earlier);
  throw misuse(`${name} has ${differences.join('; ')}. It is left as it is.`);
}
