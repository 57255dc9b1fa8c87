import { checkAfter } from '../../analysis/stop/check-times.ts';
import type { Settlement, SettlingWatcher } from '../../analysis/stop/settling.ts';
import {
  dependsOnCells,
  type Goal,
  hasLastingCondition,
  hasPopulationBound,
  reasonInPopulation,
  type StopReason,
} from '../../analysis/stop/stop-conditions.ts';
import { greatest, least } from '../../base/generations.ts';
import type { Size } from '../../base/geometry.ts';
import type { TaskControl } from '../../base/tasks.ts';
import type { Fingerprint } from '../../engines/engine.ts';
import type { Pace } from '../../engines/hashlife/leap-sizer.ts';
import { isUnbounded } from '../../topology/topology.ts';
import type { Universe } from '../../world/universe.ts';
import type { Stop } from '../events.ts';
import type { History } from '../history/history.ts';
import type { Moment } from '../history/timeline.ts';
import type { Parts } from '../parts.ts';
import type { CycleWatcher } from './cycle-watcher.ts';
import { checkGenerationFor, checkSettlingIsProvable, checkSpread } from './goal-limits.ts';
import { LAST_WATCHED_GENERATION, Run } from './run.ts';

/** A whole run of such a world may be over before history's first checkpoint, so it is given more of them. */
const MOST_CELLS_OFTEN_CHECKPOINTED = 2 ** 20;
const CHECKS_PER_CHECKPOINT = 4;

export interface Slice {
  /** The most generations to advance by. */
  readonly count: number;
  readonly milliseconds: number;
  /** Whether every generation is counted even though the goal does not need it. */
  readonly isCounted: boolean;
  /** Whether play is so slow that running past a stop and going back would be seen. */
  readonly isSlow: boolean;
  readonly pace?: Pace;
  /** Whether HashLife has the world, which may then be of any size, and go any distance in one slice. */
  readonly isHashed?: boolean;
}

/** Runs work that goes through history to find an exact generation, which may take long. */
export type LookBack = <T>(work: (control: TaskControl) => Promise<T>) => Promise<T>;

/** What has been seen since the world was last changed by anything but the rule. */
interface Observations {
  readonly start: Moment;
  /** Where the last slice left the world. */
  left: Moment;
  /** The last generation examined. */
  examined: number;
  checks: number;
  readonly cycles: CycleWatcher | undefined;
  /** The pattern's at the start, if it has no bounds and is watched for a cycle. */
  readonly firstSize: Size | undefined;
  readonly settling: SettlingWatcher | undefined;
}

/**
 * Advances a world until a goal is met. A condition that lasts once it is met is looked for only now and then,
 * between plain steps. Others need every generation, and get them in batches. Either way the world runs past the
 * stop, and is taken back to exactly that generation. Plain play loads none of the code that does that.
 */
export class GoalWatcher {
  readonly goal: Goal;
  readonly #run: Run;
  readonly #lookBack: LookBack;
  readonly #world: Universe;
  readonly #history: History;
  #seen: Observations | undefined;

  constructor(goal: Goal, { world, history }: Parts<'world' | 'history'>, lookBack: LookBack) {
    this.goal = goal;
    this.#run = new Run(world, history);
    this.#lookBack = lookBack;
    this.#world = world;
    this.#history = history;
  }

  /** The stop, if the goal is met without a step. */
  async checkNow(): Promise<Stop | undefined> {
    const { generation } = this.#world;
    if (generation >= (this.goal.generation ?? Infinity)) return { reason: 'generation', generation };
    if (!this.goal.extinct && !hasPopulationBound(this.goal)) return undefined;
    const reason = reasonInPopulation(this.goal, await this.#run.population());
    return reason && { reason, generation };
  }

  async advance(slice: Slice): Promise<Stop | undefined> {
    checkGenerationFor(this.goal, this.#world.generation);
    const seen = await this.#observations(slice);
    const nextCheck = seen.settling?.nextCheck ?? Infinity;
    const fingerprints = await this.#step(slice, seen, nextCheck);
    // Until this slice has been examined, what was seen is incomplete: a failure or a stop starts it afresh.
    this.#seen = undefined;
    let stop = await this.#examine(fingerprints, seen);
    if (!stop) {
      if (slice.isHashed) await this.#checkSize(seen, nextCheck, fingerprints.length > 0);
      const settlement = this.#run.generation === nextCheck ? await seen.settling?.check() : undefined;
      seen.left = this.#history.now;
      this.#seen = seen;
      stop = await this.#stopByCounting(seen, settlement);
    }
    if (stop) this.#history.shortenTo(greatest(seen.start.furthest, stop.generation));
    return stop;
  }

  async #checkSize({ firstSize }: Observations, nextCheck: number, wasExamined: boolean): Promise<void> {
    if (this.goal.settled && this.#run.generation === nextCheck)
      await checkSettlingIsProvable(this.#world, 'out-of-room');
    if (firstSize && wasExamined) await checkSpread(this.goal, this.#world, firstSize);
  }

  async #observations({ isHashed }: Slice): Promise<Observations> {
    const { now } = this.#history;
    const seen = this.#seen;
    const fields = ['head', 'tip', 'generation', 'furthest'] as const;
    if (seen?.start.head === now.head && fields.every((field) => seen.left[field] === now[field]))
      return seen;
    if (this.goal.settled && isHashed) await checkSettlingIsProvable(this.#world, 'too-large');
    const reason = (['repeat', 'still'] as const).find((name) => this.goal[name]);
    let cycles: CycleWatcher | undefined;
    if (reason) {
      const { CycleWatcher } = await import('./cycle-watcher.ts');
      cycles = new CycleWatcher(reason, this.#run, await this.#world.fingerprint());
    }
    // With an edit still ahead of a rewind, more is going to happen.
    const settling =
      this.goal.settled && now.head === now.tip
        ? new (await import('../../analysis/stop/settling.ts')).SettlingWatcher(this.#world)
        : undefined;
    const firstSize = cycles && isUnbounded(this.#world.setup) ? await this.#world.bounds() : undefined;
    return { start: now, left: now, examined: this.#run.generation, checks: 0, cycles, firstSize, settling };
  }

  /** Returns the fingerprints of the last generations, as many as must be examined. */
  async #step(slice: Slice, seen: Observations, nextCheck: number): Promise<Fingerprint[]> {
    const { goal } = this;
    const { world, history } = this.#run;
    const { start, cycles } = seen;
    const from = this.#run.generation;
    const toGoal = BigInt(goal.generation ?? 0) - world.generation;
    const countUpTo = (last: number): bigint => {
      const count = Math.min(slice.count, last === Infinity ? last : last - from);
      if (count === Infinity) return toGoal;
      return toGoal > 0n ? least(toGoal, BigInt(count)) : BigInt(count);
    };
    const target = Math.min(
      dependsOnCells(goal) ? LAST_WATCHED_GENERATION : Infinity,
      nextCheck,
      // A run of the rule that may settle begins at the last edit.
      goal.settled && start.head !== start.tip
        ? Math.max(from + 1, Number(start.tip.change.generation))
        : Infinity,
    );
    const isLasting = hasLastingCondition(goal);
    // An edit that lies ahead ends the run of the rule, and nothing after it shows what was met before it.
    const mustNotBeLate = isLasting && (slice.isSlow || start.head !== start.tip);
    if (slice.isCounted || hasPopulationBound(goal) || mustNotBeLate)
      return history.trace(countUpTo(target), slice.milliseconds);

    // HashLife finds an extinction again by halving, however late it is noticed, so the end of each slice will do.
    const isStrided = isLasting && (cycles !== undefined || !slice.isHashed);
    const end = Math.min(target, isStrided ? checkAfter(seen.examined, Number(start.generation)) : Infinity);
    const count = countUpTo(end);
    if (cycles?.finder.isScanning) return history.trace(count, slice.milliseconds);
    await history.advance(count, slice.milliseconds, slice.pace);
    const isAtGoal = toGoal > 0n && world.generation === BigInt(goal.generation!);
    if (!isLasting || world.generation < (isStrided && !isAtGoal ? end : from + 1)) return [];
    const { width, height } = world.extent;
    if (++seen.checks % CHECKS_PER_CHECKPOINT === 0 && width * height <= MOST_CELLS_OFTEN_CHECKPOINTED)
      await history.checkpoint();
    return [await world.fingerprint()];
  }

  async #examine(fingerprints: Fingerprint[], seen: Observations): Promise<Stop | undefined> {
    const end = this.#run.generation;
    const { cycles } = seen;
    // A replayed edit has changed the last generation since its fingerprint was taken.
    const trusted = this.#history.head === seen.start.head ? fingerprints : fingerprints.slice(0, -1);
    for (const [index, fingerprint] of trusted.entries()) {
      const generation = end - fingerprints.length + index + 1;
      const reason = reasonInPopulation(this.goal, fingerprint.population);
      if (reason) return this.#goBackTo(reason, generation, seen.examined);
      seen.examined = generation;
      const earlier = cycles?.add(generation, fingerprint);
      if (!cycles || earlier === undefined) continue;
      const stop = await this.#lookBack(async (control) => {
        const found = await cycles.confirm(earlier, generation, control);
        await this.#run.seek(Number(found?.generation ?? end), control);
        return found;
      });
      if (stop) return stop;
    }
    const reason =
      trusted === fingerprints ? undefined : reasonInPopulation(this.goal, await this.#run.population());
    return reason && { reason, generation: this.#world.generation };
  }

  /** The population met the goal at `generation`, and had not at `before`. Only extinction can lie between them. */
  #goBackTo(reason: StopReason, generation: number, before: number): Promise<Stop> {
    return this.#lookBack(async (control) => {
      let first = generation;
      if (generation > before + 1) {
        const { findExtinction } = await import('./looking-back.ts');
        first = await findExtinction(this.#run, before, generation, control);
      }
      await this.#run.seek(first, control);
      return { reason, generation: BigInt(first) };
    });
  }

  /** The stop at this generation for `settled` or `generation`, unless a repeat turns out to have come first. */
  async #stopByCounting({ start, cycles }: Observations, settlement?: Settlement): Promise<Stop | undefined> {
    const { goal } = this;
    const { generation } = this.#world;
    if (!settlement && generation !== BigInt(goal.generation ?? -1)) return undefined;
    if (cycles?.mayHaveMissed && start.head === start.tip) {
      const missed = await this.#lookBack((control) => cycles.findMissedStop(control));
      if (missed) {
        this.#seen = undefined;
        return missed;
      }
    }
    if (!settlement) return { reason: 'generation', generation };
    const { findSettlingTime } = await import('./looking-back.ts');
    const stableSince = await this.#lookBack((control) => findSettlingTime(this.#run, settlement, control));
    return { reason: 'settled', generation, stableSince };
  }
}
