// A hunt's work on Catagolue's soups. Nearly all are settled and named by `settler.ts`. The few that it cannot finish, and
// all soups under B0, take the general path of `../general-path.ts`, which gives the same objects.

import { createYielder, JobQueue } from '../../../base/tasks.ts';
import type { Work } from '../../../base/worker-pool.ts';
import { catagolueSoup, layoutOf } from '../../../cells/catagolue-soups.ts';
import type { Symmetry } from '../../../cells/catagolue-symmetries.ts';
import { ReportReader } from '../../../engines/soups/reports.ts';
import { phaseCount } from '../../../rules/binary/phases.ts';
import type { BinaryRule } from '../../../rules/rule.ts';
import { batchOf, lifespanToBeat, longestLivedOf } from '../batches.ts';
import { GeneralPath, type GeneralSoup, MOST_GROWTH } from '../general-path.ts';
import type { GivenUpSoup, LongLivedSoup, SoupBatch, SoupOutcome } from '../types.ts';
import { BatchTally } from './batch-tally.ts';
import { SoupTrials } from './soup-trials.ts';

export interface SmallSoupRecipe {
  readonly root: string;
  readonly symmetry: Symmetry;
  readonly rule: BinaryRule;
  /** A soup whose lifespan is longer is given up. */
  readonly generations: number;
}

export interface SmallSoupJob {
  readonly recipe: SmallSoupRecipe;
  readonly firstSeed: number;
  readonly count: number;
  /** Only soups that outlive this are wanted among the longest-lived. */
  readonly lifespanToBeat: number;
  /** What a GPU has done of them, if anything. */
  readonly reports?: Uint32Array;
}

export interface TimedBatch extends SoupBatch {
  readonly milliseconds: number;
}

/** A soup that was counted, and whose lifespan is at most `end`. */
interface Candidate {
  readonly number: number;
  readonly end: number;
}

/** A job in the caller's own thread lets other work in after so many soups. */
const SOUPS_BETWEEN_YIELDS = 16;

class SmallSoupRunner {
  readonly #recipe: SmallSoupRecipe;
  readonly #trials: SoupTrials | undefined;
  readonly #general = new GeneralPath();

  constructor(recipe: SmallSoupRecipe) {
    // A soup is seen to have settled some time after it has, so the limit is held to its exact lifespan instead.
    const limits = { generations: 2 * recipe.generations + 10_000, population: MOST_GROWTH };
    this.#recipe = recipe;
    if (phaseCount(recipe.rule) === 1)
      this.#trials = new SoupTrials(recipe.rule, layoutOf(recipe.symmetry, recipe.root), limits);
  }

  async run(job: SmallSoupJob, signal?: AbortSignal): Promise<SoupBatch> {
    const { firstSeed, count } = job;
    const tally = new BatchTally();
    const reader = job.reports && new ReportReader(job.reports);
    const others: SoupOutcome[] = [];
    const candidates: Candidate[] = [];
    const yieldIfDue = createYielder({ signal });
    for (let number = firstSeed; number < firstSeed + count; number++) {
      if (signal && number % SOUPS_BETWEEN_YIELDS === 0) await yieldIfDue(0);
      const seed = this.#recipe.root + number;
      const ending = this.#settleQuickly(seed, reader?.open(number - firstSeed) ? reader : undefined);
      const settler = this.#trials?.settler;
      let outcome: SoupOutcome | undefined;
      if (ending !== 'settled') outcome = ending ?? (await this.#general.run(this.#soupOf(seed), signal));
      else {
        const { room, ash, fleet } = settler!;
        if (settler!.nameAsh()) tally.addSightings(ash, seed);
        else
          outcome = await this.#general.countAsh(
            { ...this.#soupOf(seed), contents: room.cells() },
            room.generation,
            signal,
          );
        tally.addSightings(fleet, seed);
      }
      if (outcome) others.push(outcome);
      if (outcome && 'reason' in outcome) continue;
      if (outcome) tally.addEntries(outcome.objects);
      const end = outcome?.generation ?? settler!.room.generation;
      if (end > job.lifespanToBeat) candidates.push({ number, end });
    }
    return {
      ...batchOf(firstSeed, others),
      count,
      soups: [],
      objects: tally.entries(),
      longestLived: await this.#longestLivedOf(candidates, job.lifespanToBeat, signal),
    };
  }

  /** Leaves the soup settled in the room, or says why it is given up, or gives nothing if it cannot tell. */
  #settleQuickly(seed: string, report?: ReportReader): 'settled' | GivenUpSoup | undefined {
    const trials = this.#trials;
    if (!trials) return undefined;
    const { settler } = trials;
    const limit = this.#recipe.generations;
    const verdict = report && trials.finish(report) ? 'settled' : trials.settle(seed);
    const { generation } = settler.room;
    if (verdict !== 'settled') {
      const isGrowing =
        verdict === 'exploded' || (verdict === 'outgrown' && settler.isSpreading()) || trials.grows(seed);
      if (isGrowing) return { seed, generation, reason: 'growth' };
      return verdict === 'limit' ? { seed, generation: limit, reason: 'limit' } : undefined;
    }
    if (generation > limit) {
      const lifespan = trials.lifespanOf(seed, generation, limit);
      if (lifespan === undefined) return undefined;
      if (lifespan > limit) return { seed, generation: limit, reason: 'limit' };
      trials.settle(seed);
    }
    return 'settled';
  }

  /** An exact lifespan is dear, so the likeliest soups go first, and raise the bar for the rest. */
  async #longestLivedOf(
    candidates: Candidate[],
    floor: number,
    signal?: AbortSignal,
  ): Promise<LongLivedSoup[]> {
    const found: (LongLivedSoup & Candidate)[] = [];
    for (const candidate of candidates.sort((a, b) => b.end - a.end)) {
      // Of equals the earlier soup is listed, so one that only ties may still get in.
      const bar = Math.max(floor, lifespanToBeat(longestLivedOf(found)) - 1);
      if (candidate.end <= bar) break;
      const seed = this.#recipe.root + candidate.number;
      const lifespan =
        this.#trials?.lifespanOf(seed, candidate.end, bar) ??
        (await this.#general.lifespanOf(this.#soupOf(seed), signal));
      if (lifespan !== undefined && lifespan > bar) found.push({ ...candidate, seed, lifespan });
    }
    return longestLivedOf(found.sort((a, b) => a.number - b.number)).map(({ seed, lifespan }) => ({
      seed,
      lifespan,
    }));
  }

  #soupOf(seed: string): GeneralSoup {
    const { rule, symmetry, generations } = this.#recipe;
    const setup = { size: { width: 0, height: 0 }, edges: 'open' as const, rule };
    return { seed, setup, generations, contents: catagolueSoup(symmetry, seed) };
  }
}

/** The work for one hunt, in one thread. Its room and known shapes serve every job, so the jobs take turns. */
export function createSmallSoupRunner(): Work<SmallSoupJob, TimedBatch> {
  const turns = new JobQueue();
  let runner: SmallSoupRunner | undefined;
  return (job, { signal }) =>
    turns.run(async () => {
      const begun = performance.now();
      const batch = await (runner ??= new SmallSoupRunner(job.recipe)).run(job, signal);
      return { ...batch, milliseconds: performance.now() - begun };
    });
}
