import type { Clock } from '../../base/clock.ts';
import type { Pace } from '../../engines/hashlife/leap-sizer.ts';
import type { HashedUniverse } from '../hashed/hashed-universe.ts';

const SLICE_MS = 25;

/** HashLife at work on a copy of a world, to see whether it beats the grid. It works only when it is told to. */
export class Trial {
  verdict: 'won' | 'lost' | undefined;
  milliseconds = 0;
  /** The copy, once it is made. */
  copy: HashedUniverse | undefined;
  readonly #clock: Clock;
  readonly #allowedMs: number;
  readonly #msToBeat: number;
  #msSinceProgress = 0;
  #work: Promise<void> | undefined;

  /** `msToBeat` is for each generation. */
  constructor(makeCopy: () => Promise<HashedUniverse>, clock: Clock, allowedMs: number, msToBeat: number) {
    this.#clock = clock;
    this.#allowedMs = allowedMs;
    this.#msToBeat = msToBeat;
    this.#begin(async () => void (this.copy = await makeCopy()));
  }

  /** Resolves when it is not at work. It never rejects: a trial that fails is lost. */
  async idle(): Promise<void> {
    await this.#work;
  }

  /** Goes on by up to so many generations, unless it is at work already. */
  proceed(by: bigint, pace: Pace): void {
    if (!this.#work && !this.verdict) this.#begin(() => this.#slice(this.copy!, by, pace));
  }

  #begin(work: () => Promise<void>): void {
    const start = this.#clock.now();
    this.#work = work()
      .catch(() => void (this.verdict = 'lost'))
      .then(() => {
        this.#work = undefined;
        this.milliseconds += this.#clock.now() - start;
      });
  }

  async #slice(copy: HashedUniverse, by: bigint, pace: Pace): Promise<void> {
    const from = copy.generation;
    const start = this.#clock.now();
    await copy.advance(by, SLICE_MS, pace);
    this.#msSinceProgress += this.#clock.now() - start;
    const generations = Number(copy.generation - from);
    if (this.#msSinceProgress < generations * this.#msToBeat) this.verdict = 'won';
    else if (this.milliseconds + SLICE_MS >= this.#allowedMs) this.verdict = 'lost';
    if (generations > 0) this.#msSinceProgress = 0;
  }
}
