// One soup of any size on any surface, by the engine, the `settled` and the census that the page has.

import type { Classifier } from '../../analysis/census/classifier.ts';
import { classifierFor } from '../../analysis/census/plot-counter.ts';
import { censusWorldOf } from '../../analysis/census/types.ts';
import { settlingTimeOf } from '../../analysis/stop/settling-time.ts';
import { type Settlement, SettlingWatcher } from '../../analysis/stop/settling.ts';
import { hasCode } from '../../base/errors.ts';
import { throwIfCancelled } from '../../base/tasks.ts';
import type { Setup } from '../../engines/engine.ts';
import { centred } from '../../topology/topology.ts';
import type { PlacedCells } from '../../cells/placed-cells.ts';
import type { PlacedSoup } from '../../world/universe.ts';
import { advanceTo, createUnseenUniverse } from '../../world/unseen.ts';
import { countSoup } from './soup-counter.ts';
import type { CountedSoup, GivenUpSoup, Seed, SoupOutcome } from './types.ts';

export interface GeneralSoup {
  readonly seed: Seed;
  readonly setup: Setup;
  readonly contents: PlacedSoup | PlacedCells;
  /** It is given up if it has not settled by then. */
  readonly generations: number;
}

/** An explosive rule would take hours to fill the open plane. A soup is given up at this many cells more than its area. */
export const MOST_GROWTH = 100_000;
const LONGEST_TRACE = 240;

/** Its engine, kernels and known shapes serve soup after soup, under one rule. */
export class GeneralPath {
  readonly #world = createUnseenUniverse();
  #classifier: Classifier | undefined;

  async run(soup: GeneralSoup, signal?: AbortSignal): Promise<SoupOutcome> {
    const { seed } = soup;
    const ending = await this.#settle(soup, signal);
    if (typeof ending === 'string')
      return { seed, generation: Number(this.#world.generation), reason: ending };
    return this.#count(seed, signal);
  }

  /** The census of what a soup is known to have settled into, at that generation. */
  async countAsh(soup: GeneralSoup, generation: number, signal?: AbortSignal): Promise<CountedSoup> {
    await this.#world.restore(centred(soup.setup), soup.contents, BigInt(generation));
    return this.#count(soup.seed, signal);
  }

  async lifespanOf(soup: GeneralSoup, signal?: AbortSignal): Promise<number | undefined> {
    const world = this.#world;
    const ending = await this.#settle(soup, signal);
    if (typeof ending === 'string') return undefined;
    const populationAt = async (generation: number): Promise<number> => {
      if (generation < world.generation) await this.#restart(soup);
      await advanceTo(world, BigInt(generation), () => throwIfCancelled(signal));
      return Number(await world.population());
    };
    async function countEach(start: number, end: number): Promise<number[]> {
      const counts = [await populationAt(start)];
      while (world.generation < end) {
        const prints = await world.trace(Math.min(LONGEST_TRACE, end - Number(world.generation)));
        counts.push(...prints.map(({ population }) => population));
      }
      return counts;
    }
    return settlingTimeOf(ending, { now: Number(world.generation), floor: 0, populationAt, countEach });
  }

  async #count(seed: Seed, signal?: AbortSignal): Promise<CountedSoup> {
    const settled = await censusWorldOf(this.#world);
    return countSoup(settled, seed, (this.#classifier ??= classifierFor(settled)), signal);
  }

  #restart({ setup, contents }: GeneralSoup): Promise<void> {
    return this.#world.restore(centred(setup), contents, 0n);
  }

  /** Steps until the world has settled, or says why it is given up. */
  async #settle(soup: GeneralSoup, signal?: AbortSignal): Promise<Settlement | GivenUpSoup['reason']> {
    const { width, height } = soup.setup.size;
    await this.#restart(soup);
    const watcher = new SettlingWatcher(this.#world);
    try {
      for (let target = watcher.nextCheck; target <= soup.generations; target = watcher.nextCheck) {
        await advanceTo(this.#world, BigInt(target), () => throwIfCancelled(signal));
        const settlement = await watcher.check();
        if (settlement) return settlement;
        if (watcher.population > width * height + MOST_GROWTH) return 'growth';
      }
    } catch (error) {
      if (hasCode(error, 'out-of-room')) return 'growth';
      throw error;
    }
    return 'limit';
  }
}
