// A hunt's work on each soup.

import { countSoup } from './soup-counter.ts';
import type { GivenUpSoup, SoupOutcome } from './types.ts';
import type { Classifier } from '../../analysis/census/classifier.ts';
import { classifierFor } from '../../analysis/census/plot-counter.ts';
import { censusWorldOf } from '../../analysis/census/types.ts';
import { SettlingWatcher } from '../../analysis/stop/settling.ts';
import { hasCode } from '../../base/errors.ts';
import { throwIfCancelled } from '../../base/tasks.ts';
import type { Work } from '../../base/worker-pool.ts';
import type { Soup } from '../../cells/soup.ts';
import type { Setup } from '../../engines/engine.ts';
import { centred } from '../../topology/topology.ts';
import type { Universe } from '../../world/universe.ts';
import { advanceTo, createUnseenUniverse } from '../../world/unseen.ts';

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

/** An explosive rule would take hours to fill the open plane. A soup is given up at this many cells more than its area. */
const MOST_GROWTH = 100_000;

/** Steps until the world has settled, or says why it is given up. */
async function settle(
  world: Universe,
  { setup: { size }, generations }: SoupRecipe,
  signal?: AbortSignal,
): Promise<GivenUpSoup['reason'] | undefined> {
  const watcher = new SettlingWatcher(world);
  for (let target = watcher.nextCheck; target <= generations; target = watcher.nextCheck) {
    await advanceTo(world, BigInt(target), () => throwIfCancelled(signal));
    if (await watcher.check()) return undefined;
    if (watcher.population > size.width * size.height + MOST_GROWTH) return 'growth';
  }
  return 'limit';
}

/** The work for one hunt, in one thread. Its engine, kernels and known shapes serve every job. */
export function createSoupRunner(): Work<SoupJob, SoupOutcome[]> {
  const world = createUnseenUniverse();
  let classifier: Classifier | undefined;

  async function run(recipe: SoupRecipe, seed: number, signal?: AbortSignal): Promise<SoupOutcome> {
    const { setup, density, shape } = recipe;
    await world.restore(centred(setup), { seed, density, shape, size: setup.size }, 0n);
    const reason = await settle(world, recipe, signal).catch((error: unknown) => {
      if (hasCode(error, 'out-of-room')) return 'growth' as const;
      throw error;
    });
    if (reason) return { seed, generation: Number(world.generation), reason };
    const settled = await censusWorldOf(world);
    classifier ??= classifierFor(settled);
    return countSoup(settled, seed, classifier, signal);
  }

  return async ({ recipe, firstSeed, count }, { signal }) => {
    const outcomes: SoupOutcome[] = [];
    for (let index = 0; index < count; index++) outcomes.push(await run(recipe, firstSeed + index, signal));
    return outcomes;
  };
}
