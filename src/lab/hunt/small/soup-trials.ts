// The questions that a hunt asks of one small soup. Each runs it from its seed, which takes a fraction of a millisecond.

import { periodicSince } from '../../../analysis/identity/periods.ts';
import { growsSteadily, MOST_POPULATIONS } from '../../../analysis/stop/periodic-population.ts';
import { leastCommonMultiple } from '../../../base/divisors.ts';
import { forEachCellOf, SeedHasher, type SoupLayout } from '../../../cells/catagolue-soups.ts';
import type { ReportReader } from '../../../engines/soups/reports.ts';
import { PASS } from '../../../engines/cpu/quads/quad-layout.ts';
import { LOOK_INTERVAL } from '../../../engines/soups/room-layout.ts';
import type { BinaryRule } from '../../../rules/rule.ts';
import { type Counting, type Limits, Settler, type Verdict } from './settler.ts';

/** The gaps beyond which ships are taken out, in cells. After a mistake, the soup is run again with the next. */
const GAPS = [20, 96, 288];
/** The search for a lifespan first counts so many generations before the end. */
const FIRST_SPAN = 1024;

export class SoupTrials {
  readonly settler: Settler;
  readonly #hasher = new SeedHasher();
  readonly #layout: SoupLayout;
  readonly #sow = (x: number, y: number): void => this.settler.room.add(x, y);
  readonly #limits: Limits;

  constructor(rule: BinaryRule, layout: SoupLayout, limits: Limits) {
    this.settler = new Settler(rule);
    this.#layout = layout;
    this.#limits = limits;
  }

  /** Afterwards the settler holds the soup as it ended. `phase` generations, fewer than a pass, are made first. */
  settle(seed: string, counting?: Counting, phase: number = 0): Verdict {
    const { settler } = this;
    const { room } = settler;
    const digest = this.#hasher.digestOf(seed);
    for (const gap of GAPS) {
      settler.clear();
      forEachCellOf(this.#layout, digest, this.#sow);
      if (phase > 0) {
        room.wakeAll();
        room.run(1, phase);
        room.generation = phase;
      }
      if (counting) counting.populations.length = 0;
      if (counting && counting.from < phase) counting.populations.push(room.population());
      const verdict = settler.settle(gap, this.#limits, counting);
      if (verdict !== 'mistaken') return verdict;
    }
    return 'mistaken';
  }

  /** Goes on from where a GPU left a soup. Says whether its guesses about ships were right, and the soup then settled. */
  finish(report: ReportReader): boolean {
    const { settler } = this;
    const { room, fleet } = settler;
    settler.clear();
    while (report.readLook()) {
      room.generation += LOOK_INTERVAL;
      if (!fleet.keptOutside(report.box, room.generation)) return false;
      if (report.side < 0) continue;
      report.readQuadsInto(room);
      // Nothing else is in the room, so all of it counts as the outpost.
      if (!settler.takeShips(report.side, report.box[report.side ^ 2], true)) return false;
    }
    room.generation = report.passes * PASS;
    report.readQuadsInto(room);
    return settler.settle(GAPS[0], this.#limits) === 'settled';
  }

  /** For a soup that did not settle: whether its population was by then rising steadily. */
  grows(seed: string): boolean {
    const populations: number[] = [];
    this.settle(seed, { from: 0, stride: LOOK_INTERVAL, populations });
    return growsSteadily(populations.slice(-MOST_POPULATIONS));
  }

  /**
   * The first generation from which the population is periodic, for a soup that had settled by `end`. If that is no more
   * than `floor`, so is the answer. There is none if the soup outgrows the room when its looks come at other times.
   */
  lifespanOf(seed: string, end: number, floor: number): number | undefined {
    for (let span = FIRST_SPAN; ; span *= 4) {
      const from = Math.max(end - span, floor) - PASS;
      let lifespan = 0;
      // A pass skips three generations, so the soup is run four times, a generation apart.
      for (let phase = 0; phase < PASS; phase++) {
        const last = this.#lastIrregularity(seed, Math.max(from, lifespan - PASS), phase);
        if (last === undefined) return undefined;
        lifespan = Math.max(lifespan, last + 1);
      }
      if (lifespan > from || from < floor) return lifespan;
    }
  }

  /** Of the generations in one phase of the passes, from about `from` on. It is -1 if they are all regular. */
  #lastIrregularity(seed: string, from: number, phase: number): number | undefined {
    const { settler } = this;
    const counting = { from, stride: PASS, populations: [] };
    if (this.settle(seed, counting, phase) !== 'settled') return undefined;
    const { shapes, count } = settler.fleet;
    const period = shapes
      .slice(0, count)
      .reduce((all, { flight }) => leastCommonMultiple(all, flight!.period), settler.period);
    settler.countOn(period, counting);
    const since = periodicSince(counting.populations, period / PASS);
    return since === 0 ? -1 : settler.room.generation - PASS * (counting.populations.length - since);
  }
}
