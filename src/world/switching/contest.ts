import type { Clock } from '../../base/clock.ts';
import { hasCode } from '../../base/errors.ts';
import type { Pace } from '../../engines/hashlife/leap-sizer.ts';
import { LONGEST_STEP } from '../../engines/hashlife/reach.ts';
import type { HashedUniverse } from '../hashed/hashed-universe.ts';
import { allCellsOf } from '../reading.ts';
import { type Homes, isLackOfRoom } from './homes.ts';
import { guessGridMs, MARGIN, Referee, type Stint, suitsGrid } from './referee.ts';
import { Trial } from './trial.ts';

/** An engine that does all that it is asked in less than this is holding nobody up, and is left alone. */
const NOTICEABLE_MS = 8;

/** What `auto` does for one world: it times the engine at work, tries the other, and moves the world to the quicker. */
export class Contest {
  readonly #homes: Homes;
  readonly #clock: Clock;
  readonly #referee = new Referee();
  #trial: Trial | undefined;

  constructor(homes: Homes, clock: Clock) {
    this.#homes = homes;
    this.#clock = clock;
  }

  /** Does `step`, which is to advance the world by `by`, unless a trial takes its turn. */
  async advance(step: () => Promise<void>, by: bigint, pace: Pace): Promise<void> {
    if (this.#trial && (await this.#followTrial(this.#trial, by, pace))) return;
    const stint = await this.#timed(step);
    if (!stint) return;
    const left = Number(by) - stint.generations;
    if (left <= 0 && stint.milliseconds < NOTICEABLE_MS) return;
    if (this.#homes.isHashed) await this.#considerGrid(stint);
    // Only a grid can take a world that repeats any further than that.
    else if (!this.#trial && by <= LONGEST_STEP) await this.#considerTrial(stint, left, pace);
  }

  /** HashLife gains little when every generation is counted, so it is not tried, though it may lose its place. */
  async trace(step: () => Promise<void>): Promise<void> {
    await this.endTrial();
    const stint = await this.#timed(step);
    if (stint && this.#homes.isHashed && stint.milliseconds >= NOTICEABLE_MS) await this.#considerGrid(stint);
  }

  /** Call it before the cells change in any other way, and before HashLife is given any. */
  async endTrial(): Promise<void> {
    const trial = this.#trial;
    if (!trial) return;
    this.#trial = undefined;
    await trial.idle();
    if (trial.verdict !== 'won') this.#referee.noteLostTrial(trial.milliseconds);
  }

  /** It gives nothing if the world has moved meanwhile, to a larger grid or to HashLife, as that takes time too. */
  async #timed(step: () => Promise<void>): Promise<Stint | undefined> {
    const homes = this.#homes;
    const { generation, hashScheme } = homes.active;
    const start = this.#clock.now();
    await step();
    const milliseconds = this.#clock.now() - start;
    if (hashScheme === homes.active.hashScheme)
      return { generations: Number(homes.active.generation - generation), milliseconds };
    if (!homes.isHashed && !(await homes.gridStillSuits())) await this.#tryToCross();
    return undefined;
  }

  async #considerTrial(stint: Stint, left: number, pace: Pace): Promise<void> {
    const { dense } = this.#homes;
    const allowedMs = this.#referee.noteGrid(stint, left, pace);
    if (allowedMs === 0 || !this.#referee.canAfford(allowedMs, await dense.tileCount())) return;
    const { setup, generation } = dense;
    const cells = await allCellsOf(dense);
    const makeCopy = (): Promise<HashedUniverse> => this.#homes.copyToHashLife(setup, cells, generation);
    this.#trial = new Trial(makeCopy, this.#clock, allowedMs, this.#referee.gridMs / MARGIN);
  }

  /**
   * A world that is watched plays on in the grid meanwhile, so that nothing stalls. In a jump the grid waits, and what
   * HashLife has done then counts if it wins. Says whether this turn has been used up.
   */
  async #followTrial(trial: Trial, by: bigint, pace: Pace): Promise<boolean> {
    const now = this.#homes.dense.generation;
    const leadOf = (): bigint => (trial.copy?.generation ?? now) - now;
    if (pace === 'smooth') trial.proceed(by, pace);
    else {
      await trial.idle();
      if (leadOf() < by) trial.proceed(by - leadOf(), pace);
      await trial.idle();
    }
    const lead = pace === 'jump' ? leadOf() : 0n;
    if (lead === by || (trial.verdict === 'won' && lead > 0n && lead < by)) {
      this.#trial = undefined;
      await this.#homes.adopt(trial.copy!);
      return true;
    }
    if (trial.verdict === 'won') await this.#tryToCross();
    else if (trial.verdict === 'lost' || lead > by) await this.endTrial();
    return pace === 'jump' && this.#trial !== undefined;
  }

  async #considerGrid(stint: Stint): Promise<void> {
    const hashed = this.#homes.hashed!;
    const all = this.#referee.noteHashLife(stint);
    const life = all && (await hashed.bounds());
    if (!life || !suitsGrid(life, Infinity)) return;
    const tiles = await hashed.tileCount();
    const gridMs = guessGridMs(this.#homes.dense.device, hashed.setup.rule, tiles);
    if (suitsGrid(life, tiles) && this.#referee.favoursGrid(all, Number(hashed.pending), gridMs, tiles))
      await this.#tryToCross();
  }

  /** Only speed is at stake, so a world that does not fit the other engine, or cannot download it, stays where it is. */
  async #tryToCross(): Promise<void> {
    await this.endTrial();
    await this.#homes.cross().catch((error: unknown) => {
      if (!isLackOfRoom(error) && !hasCode(error, 'download-failed')) throw error;
    });
  }
}
