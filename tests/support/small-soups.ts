import { catagolueSoup } from '../../src/cells/catagolue-soups.ts';
import type { Symmetry } from '../../src/cells/catagolue-symmetries.ts';
import { GeneralPath } from '../../src/lab/hunt/general-path.ts';
import {
  createSmallSoupRunner,
  type SmallSoupJob,
  type SmallSoupRecipe,
} from '../../src/lab/hunt/small/small-soup-runner.ts';
import type { HuntEntry } from '../../src/lab/hunt/types.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import type { BinaryRule } from '../../src/rules/rule.ts';

export function recipeOf(root: string, symmetry: Symmetry = 'C1', rule = 'B3/S23', generations = 100_000) {
  return { root, symmetry, rule: parseRule(rule) as BinaryRule, generations };
}

export function countsOf(objects: readonly HuntEntry[]) {
  const counts: Record<string, number> = {};
  for (const { apgcode, count } of objects) counts[apgcode] = (counts[apgcode] ?? 0) + count;
  return counts;
}

/** By default it lists no long-lived soups. */
export function quickRunner(recipe: SmallSoupRecipe) {
  const work = createSmallSoupRunner();
  return async (firstSeed: number, count: number, more?: Partial<SmallSoupJob>) =>
    work({ recipe, firstSeed, count, lifespanToBeat: Infinity, ...more }, { report() {} });
}

export function generalSoupOf({ root, symmetry, rule, generations }: SmallSoupRecipe, number: number) {
  const setup = { size: { width: 0, height: 0 }, edges: 'open' as const, rule };
  return { seed: root + number, setup, generations, contents: catagolueSoup(symmetry, root + number) };
}

/** The seeds of the soups that the small-soup engine and the general path count differently. */
export async function disagreements(recipe: SmallSoupRecipe, count: number) {
  const [quick, general] = [quickRunner(recipe), new GeneralPath()];
  const textOf = (objects: readonly HuntEntry[]) =>
    Object.entries(countsOf(objects)).map(String).sort().join();
  const seeds: string[] = [];
  for (let number = 0; number < count; number++) {
    const batch = await quick(number, 1);
    // The general path would take seconds to give up on each of these, so a few thousand generations must do.
    const generations = batch.givenUp[0]?.generation ?? recipe.generations;
    const outcome = await general.run({ ...generalSoupOf(recipe, number), generations });
    const isSame =
      'reason' in outcome
        ? batch.givenUp.length === 1
        : batch.givenUp.length === 0 && textOf(batch.objects) === textOf(outcome.objects);
    if (!isSame) seeds.push(recipe.root + number);
  }
  return seeds;
}
