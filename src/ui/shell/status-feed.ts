import type { Status } from '../../api/life.ts';
import type { CellsEvent } from '../../simulation/events.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { Emitter } from '../../base/emitter.ts';
import { sleep } from '../../base/clock.ts';

export interface Reading {
  readonly status: Status;
  /** The most drastic thing that happened since the reading before. */
  readonly cause: CellsEvent['cause'];
}

const SHORTEST_GAP_MS = 80;
/** Counting may take no more than about a tenth of the time, or it would slow a giant world. */
const REST_PER_COUNT = 10;
const LONGEST_GAP_MS = 2000;
const DRASTICNESS: CellsEvent['cause'][] = ['step', 'edit', 'jump', 'begin'];

/** Counts the population after the cells change, once for everything that shows it. */
export class StatusFeed extends Emitter<{ reading: Reading }> {
  readonly #simulation: Simulation;
  #cause: CellsEvent['cause'] | undefined;
  #isCounting = false;

  constructor(simulation: Simulation) {
    super();
    this.#simulation = simulation;
    simulation.on('cells', ({ cause }) => this.#request(cause));
    this.#request('begin');
  }

  #request(cause: CellsEvent['cause']): void {
    if (DRASTICNESS.indexOf(cause) > DRASTICNESS.indexOf(this.#cause!)) this.#cause = cause;
    // Whatever made a count fail has made the user's own work fail too, and is reported there.
    if (!this.#isCounting) this.#count().catch(() => (this.#isCounting = false));
  }

  async #count(): Promise<void> {
    this.#isCounting = true;
    while (this.#cause) {
      await this.#simulation.idle();
      const start = performance.now();
      const status = await this.#simulation.status();
      const elapsed = performance.now() - start;
      this.emit('reading', { status, cause: this.#cause });
      this.#cause = undefined;
      await sleep(
        SHORTEST_GAP_MS + (this.#simulation.playing ? Math.min(LONGEST_GAP_MS, REST_PER_COUNT * elapsed) : 0),
      );
    }
    this.#isCounting = false;
  }
}
