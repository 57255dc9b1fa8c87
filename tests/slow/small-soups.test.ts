// The small-soup engine beside the general path, soup by soup. SOUPS_TIMES=10 runs ten times as many.

import { expect, test } from 'vitest';
import { disagreements, recipeOf } from '../support/small-soups.ts';

const TIMES = Number(process.env.SOUPS_TIMES ?? 1);

test.each([
  ['C1', 'B3/S23', 1000],
  ['D8_1', 'B3/S23', 400],
  ['D2_x', 'B3/S23', 200],
  ['C1', 'B3/S2-i34q', 300],
  ['C2_4', 'B368/S245', 200],
] as const)(
  '%s soups under %s leave the same objects',
  async (symmetry, rule, count) =>
    expect(await disagreements(recipeOf('k_thousands', symmetry, rule), count * TIMES)).toEqual([]),
  180_000 * TIMES,
);
