// A hunt's work on soups that fill a world of a given size.

import type { Work } from '../../base/worker-pool.ts';
import type { Soup } from '../../cells/soup.ts';
import type { Setup } from '../../engines/engine.ts';
import { batchOf } from './batches.ts';
import { GeneralPath } from './general-path.ts';
import type { SoupBatch, SoupOutcome } from './types.ts';

/** What all the soups of a hunt share. */
export interface SoupRecipe extends Omit<Soup, 'seed'> {
  readonly setup: Setup;
  readonly generations: number;
}

export interface SoupJob {
  readonly recipe: SoupRecipe;
  readonly firstSeed: number;
  readonly count: number;
}

/** The work for one hunt, in one thread. */
export function createSoupRunner(): Work<SoupJob, SoupBatch> {
  const path = new GeneralPath();
  return async ({ recipe: { setup, generations, density, shape }, firstSeed, count }, { signal }) => {
    const outcomes: SoupOutcome[] = [];
    for (let seed = firstSeed; seed < firstSeed + count; seed++) {
      const contents = { seed, density, shape, size: setup.size };
      outcomes.push(await path.run({ seed, setup, generations, contents }, signal));
    }
    return batchOf(firstSeed, outcomes);
  };
}
