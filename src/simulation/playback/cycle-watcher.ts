import { RepeatFinder } from '../../analysis/stop/repeat-finder.ts';
import type { TaskControl } from '../../base/tasks.ts';
import type { Fingerprint } from '../../engines/engine.ts';
import { phaseCount } from '../../rules/binary/phases.ts';
import type { Stop } from '../events.ts';
import { findCycle, traceTo } from './looking-back.ts';
import { LAST_WATCHED_GENERATION, type Run } from './run.ts';

/** Watches one unbroken run of the rule, from the present generation, for a repeat or a still life. */
export class CycleWatcher {
  readonly finder: RepeatFinder;
  readonly #reason: 'repeat' | 'still';
  readonly #run: Run;
  /** Under a rule with two phases, only generations of the same phase can be compared. */
  readonly #phases: number;
  /** The generation of the last thing done to the world. */
  readonly #floor: number;
  readonly #hashScheme: unknown;
  #seemsPeriodic = false;

  constructor(reason: 'repeat' | 'still', run: Run, first: Fingerprint) {
    const { world } = run;
    this.#reason = reason;
    this.#run = run;
    this.#phases = phaseCount(world.setup.rule);
    this.#floor = run.floor;
    this.#hashScheme = world.hashScheme;
    this.finder = new RepeatFinder(run.generation);
    this.add(run.generation, first);
  }

  /** Whether a repeat may have gone unnoticed: generations were skipped, or fingerprinted in ways that cannot be compared. */
  get mayHaveMissed(): boolean {
    return this.finder.hasGaps || this.#hashScheme !== this.#run.world.hashScheme;
  }

  /** Returns an earlier generation that is worth giving to `confirm`, if there is one. */
  add(generation: number, fingerprint: Fingerprint): number | undefined {
    const earlier = this.finder.add(generation, fingerprint, generation % this.#phases);
    if (earlier === undefined || this.#wouldStop(earlier, generation)) return earlier;
    // Only neighbouring generations tell a still life from a longer cycle.
    if (!this.#seemsPeriodic) this.finder.startScan();
    this.#seemsPeriodic = true;
    return undefined;
  }

  /** Two fingerprints can be equal by chance, so the cells themselves are compared. The world is left anywhere. */
  async confirm(earlier: number, later: number, control: TaskControl): Promise<Stop | undefined> {
    const { hasGaps, stride, firstGeneration } = this.finder;
    const likelyLateness = hasGaps ? stride : 1;
    const suspected = { earlier, later, phases: this.#phases, floor: this.#floor, likelyLateness };
    const cycle = await findCycle(this.#run, suspected, control);
    if (!cycle) return undefined;
    // The stop is the first repeat that this run could have seen, though the cycle may be older than the run.
    const generation = BigInt(Math.max(cycle.stableSince, firstGeneration) + cycle.period);
    return { reason: this.#reason, generation, ...cycle };
  }

  /**
   * A stop up to the present generation that has gone unnoticed, which a scan beyond the present must show. The
   * world is left at that stop, or else where it was.
   */
  async findMissedStop(control: TaskControl): Promise<Stop | undefined> {
    const { world, history } = this.#run;
    const now = this.#run.generation;
    const end = now + (this.#reason === 'repeat' ? this.finder.stride : this.#phases);
    await history.checkpoint();
    const last = Math.min(end, LAST_WATCHED_GENERATION);
    let scan = await traceTo(this.#run, last, control);
    if (this.#hashScheme !== world.hashScheme) {
      // No earlier fingerprint can match, so the present stands in for them, hashed as the generations after it are.
      await this.#run.seek(now, control);
      this.finder.add(now, await world.fingerprint(), now % this.#phases);
      scan = await traceTo(this.#run, last, control);
    }
    let stop: Stop | undefined;
    for (let generation = now + 1; generation <= now + scan.length && !stop; generation++) {
      const earlier = this.finder.find(scan[generation - now - 1], generation % this.#phases);
      if (earlier !== undefined && this.#wouldStop(earlier, generation))
        stop = await this.confirm(earlier, generation, control);
    }
    await this.#run.seek(Math.min(now, Number(stop?.generation ?? now)), control);
    return stop && stop.generation <= now ? stop : undefined;
  }

  #wouldStop(earlier: number, later: number): boolean {
    return this.#reason === 'repeat' || later - earlier === this.#phases;
  }
}
