import { hasSettled, SETTLE_INTERVAL, SETTLE_SAMPLES } from '../../analysis/stop/settling.ts';
import {
  type Goal,
  needsEveryGeneration,
  reasonInPopulation,
  RepeatFinder,
  type StopReason,
} from '../../analysis/stop/stop-conditions.ts';
import type { Fingerprint } from '../../engines/engine.ts';
import { phaseTables } from '../../rules/binary/phases.ts';
import type { History } from '../history/history.ts';
import type { Entry } from '../history/timeline.ts';
import type { Scheduler } from '../scheduler.ts';
import type { World } from '../world.ts';

export interface Stop {
  readonly reason: StopReason;
  readonly generation: number;
  readonly period?: number;
}

/** What has been seen since the world was last changed by anything but the rule. */
interface Observations {
  readonly head: Entry;
  generation: number;
  readonly repeats: RepeatFinder;
  readonly recent: Fingerprint[];
  readonly populations: number[];
}

/**
 * Advances a world until a goal is met. Generations are fingerprinted in batches, so that the GPU never waits for
 * the CPU; when one of them meets the goal, the world is taken back to exactly that one.
 */
export class GoalWatcher {
  readonly goal: Goal;
  readonly #scheduler: Scheduler;
  readonly #world: World;
  readonly #history: History;
  #seen: Observations | undefined;

  constructor(goal: Goal, scheduler: Scheduler) {
    this.goal = goal;
    this.#scheduler = scheduler;
    this.#world = scheduler.world;
    this.#history = scheduler.history;
  }

  /** The stop, if the goal is met without a step. */
  async checkNow(): Promise<Stop | undefined> {
    const { generation } = this.#world;
    if (generation >= (this.goal.generation ?? Infinity)) return { reason: 'generation', generation };
    if (!needsEveryGeneration(this.goal)) return undefined;
    const reason = reasonInPopulation(this.goal, await this.#world.population());
    return reason && { reason, generation };
  }

  /** Advances by at most `count` generations, in about that time. */
  async advance(count: number, milliseconds: number): Promise<Stop | undefined> {
    const { goal } = this;
    const world = this.#world;
    const seen = await this.#observations();
    const toGeneration = (goal.generation ?? Infinity) - world.generation;
    const toSample = goal.settled ? SETTLE_INTERVAL - (world.generation % SETTLE_INTERVAL) : Infinity;
    const limit = Math.min(count, toSample, toGeneration > 0 ? toGeneration : Infinity);

    if (needsEveryGeneration(goal)) {
      const stop = await this.#examine(await this.#history.trace(limit, milliseconds), seen);
      if (stop) return stop;
    } else {
      await this.#history.advance(limit, milliseconds);
    }
    const { generation } = world;
    seen.generation = generation;
    if (goal.settled && generation % SETTLE_INTERVAL === 0) {
      if (seen.populations.push(await world.population()) > SETTLE_SAMPLES) seen.populations.shift();
      if (hasSettled(seen.populations)) return { reason: 'settled', generation };
    }
    return generation === goal.generation ? { reason: 'generation', generation } : undefined;
  }

  /** A world too large for checkpoints is replayed from its beginning, so this too can be watched and cancelled. */
  #seek(generation: number): Promise<void> {
    return this.#scheduler.track('Finding the exact generation', (control) =>
      this.#history.seek(generation, control),
    );
  }

  async #observations(): Promise<Observations> {
    const [{ head }, { generation }] = [this.#history, this.#world];
    if (this.#seen?.head === head && this.#seen.generation === generation) return this.#seen;
    const seen: Observations = {
      head,
      generation,
      repeats: new RepeatFinder(generation),
      recent: [],
      populations: [],
    };
    if (this.goal.repeat || this.goal.still)
      this.#lookalikeOf(generation, await this.#world.fingerprint(), seen);
    return (this.#seen = seen);
  }

  async #examine(fingerprints: Fingerprint[], seen: Observations): Promise<Stop | undefined> {
    const end = this.#world.generation;
    // A replayed edit has changed the last generation since its fingerprint was taken.
    const trusted = this.#history.head === seen.head ? fingerprints : fingerprints.slice(0, -1);
    for (const [index, fingerprint] of trusted.entries()) {
      const generation = end - fingerprints.length + index + 1;
      const reason = reasonInPopulation(this.goal, fingerprint.population);
      const earlier = this.#lookalikeOf(generation, fingerprint, seen);
      if (!reason && earlier === undefined) continue;
      const stop = reason ? { reason, generation } : await this.#confirmCycle(earlier!, generation, seen);
      await this.#seek(stop?.generation ?? end);
      if (stop) return stop;
    }
    const reason =
      trusted === fingerprints ? undefined : reasonInPopulation(this.goal, await this.#world.population());
    return reason && { reason, generation: end };
  }

  #lookalikeOf(
    generation: number,
    fingerprint: Fingerprint,
    { repeats, recent }: Observations,
  ): number | undefined {
    // Under a rule with two phases, only generations of the same phase can be compared.
    const phases = phaseTables(this.#world.setup.rule).length;
    if (this.goal.repeat) return repeats.add(generation, fingerprint, generation % phases);
    if (!this.goal.still || recent.push(fingerprint) <= phases) return undefined;
    const { hash, population } = recent.shift()!;
    return hash === fingerprint.hash && population === fingerprint.population
      ? generation - phases
      : undefined;
  }

  /** Compares the cells themselves, and finds the very first generation of the cycle. */
  async #confirmCycle(
    earlier: number,
    generation: number,
    { repeats }: Observations,
  ): Promise<Stop | undefined> {
    const period = generation - earlier;
    const isOnCycle = async (start: number): Promise<boolean> => {
      if (start < this.#history.earliest) return false;
      await this.#seek(start);
      const cells = await this.#world.snapshot();
      await this.#seek(start + period);
      return cells.equals(await this.#world.snapshot());
    };
    if (!(await isOnCycle(earlier))) return undefined;
    let [low, high] = [this.goal.repeat ? repeats.earliestStartFor(earlier) : earlier, earlier];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (await isOnCycle(middle)) high = middle;
      else low = middle + 1;
    }
    return { reason: this.goal.repeat ? 'repeat' : 'still', generation: high + period, period };
  }
}
