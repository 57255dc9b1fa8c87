import { hasSettled, SETTLE_INTERVAL, SETTLE_SAMPLES } from '../../analysis/stop/settling.ts';
import {
  type Goal,
  needsEveryGeneration,
  reasonInPopulation,
  RepeatFinder,
} from '../../analysis/stop/stop-conditions.ts';
import { hasCode } from '../../base/errors.ts';
import type { TaskControl } from '../../base/tasks.ts';
import type { Fingerprint } from '../../engines/engine.ts';
import { phaseTables } from '../../rules/binary/phases.ts';
import type { Stop } from '../events.ts';
import type { History } from '../history/history.ts';
import type { Entry } from '../history/timeline.ts';
import type { SimulationParts } from '../parts.ts';
import type { World } from '../world.ts';
import { findCycleStart, findSettlingTime } from './stable-since.ts';

export interface Slice {
  /** The most generations to advance by. */
  readonly count: number;
  readonly milliseconds: number;
  /** Whether every generation is counted even though the goal does not need it. */
  readonly isCounted: boolean;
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
  readonly #parts: SimulationParts;
  readonly #signal: AbortSignal | undefined;
  readonly #world: World;
  readonly #history: History;
  #seen: Observations | undefined;

  constructor(goal: Goal, parts: SimulationParts, signal?: AbortSignal) {
    this.goal = goal;
    this.#parts = parts;
    this.#signal = signal;
    this.#world = parts.world;
    this.#history = parts.history;
  }

  /** The stop, if the goal is met without a step. */
  async checkNow(): Promise<Stop | undefined> {
    const { generation } = this.#world;
    if (generation >= (this.goal.generation ?? Infinity)) return { reason: 'generation', generation };
    if (!needsEveryGeneration(this.goal)) return undefined;
    const reason = reasonInPopulation(this.goal, await this.#world.population());
    return reason && { reason, generation };
  }

  async advance({ count, milliseconds, isCounted }: Slice): Promise<Stop | undefined> {
    const { goal } = this;
    const world = this.#world;
    const seen = await this.#observations();
    const toGeneration = (goal.generation ?? Infinity) - world.generation;
    const toSample = goal.settled ? SETTLE_INTERVAL - (world.generation % SETTLE_INTERVAL) : Infinity;
    const limit = Math.min(count, toSample, toGeneration > 0 ? toGeneration : Infinity);

    if (needsEveryGeneration(goal) || isCounted) {
      const { furthest } = this.#history.now;
      const stop = await this.#examine(await this.#history.trace(limit, milliseconds), seen);
      if (stop) {
        this.#history.shortenTo(Math.max(furthest, stop.generation));
        return stop;
      }
    } else {
      await this.#history.advance(limit, milliseconds);
    }
    const { generation } = world;
    seen.generation = generation;
    if (goal.settled && generation % SETTLE_INTERVAL === 0) {
      if (seen.populations.push(await world.population()) > SETTLE_SAMPLES) seen.populations.shift();
      if (hasSettled(seen.populations)) {
        const find = (control: TaskControl): Promise<number | undefined> =>
          findSettlingTime(this.#parts, seen.populations, control);
        return { reason: 'settled', generation, stableSince: await this.#lookBack(find) };
      }
    }
    return generation === goal.generation ? { reason: 'generation', generation } : undefined;
  }

  /** A world too large for checkpoints is replayed from its beginning, so this too can be watched and cancelled. */
  #lookBack<T>(work: (control: TaskControl) => Promise<T>): Promise<T> {
    const { scheduler, history, world, events } = this.#parts;
    const task = { label: 'Finding the exact generation', signal: this.#signal, isMove: true };
    const target = world.generation;
    return scheduler
      .track(task, (control) => history.travel(() => work(control)))
      .catch((error: unknown) => {
        if (hasCode(error, 'cancelled')) events.emit('interrupted', { generation: world.generation, target });
        throw error;
      });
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
      const stop = await this.#lookBack(async (control) => {
        const found = reason
          ? { reason, generation }
          : await this.#confirmCycle(earlier!, generation, seen, control);
        await this.#history.seek(found?.generation ?? end, control);
        return found;
      });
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

  /** Two fingerprints can be equal by chance, so the cells themselves are compared. */
  async #confirmCycle(
    earlier: number,
    generation: number,
    { repeats, head }: Observations,
    control: TaskControl,
  ): Promise<Stop | undefined> {
    const period = generation - earlier;
    const cycle = { onCycle: earlier, period, floor: head.change.generation };
    const stableSince = await findCycleStart(this.#parts, cycle, control);
    if (stableSince === undefined) return undefined;
    // The stop is the first repeat that this run could have seen, though the cycle may be older than the run.
    const first = this.goal.repeat ? Math.max(stableSince, repeats.earliestStartFor(earlier)) : earlier;
    return { reason: this.goal.repeat ? 'repeat' : 'still', generation: first + period, period, stableSince };
  }
}
