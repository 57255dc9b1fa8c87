import type { Change, Origin } from '../../simulation/history/journal.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { Emitter } from '../../base/emitter.ts';
import type { StatusFeed } from '../shell/status-feed.ts';
import { PopulationSeries, type Sample } from './population-series.ts';

/** Play up to this speed is counted at every generation. Any faster, and counting would hold it up. */
export const FASTEST_EXACT_SPEED = 30;

interface Ledger {
  readonly series: PopulationSeries;
  /** The edits and changes of setup that the series is true of. */
  changes: ReadonlySet<Change>;
}

/** The population of the world so far. It is kept by origin, so undoing a new world brings back the old one's. */
export class PopulationLog extends Emitter<{ change: undefined }> {
  readonly #simulation: Simulation;
  readonly #ledgers = new WeakMap<Origin, Ledger>();
  #isCounting = false;

  constructor(simulation: Simulation, statusFeed: StatusFeed) {
    super();
    this.#simulation = simulation;
    let { generation } = simulation;
    simulation.on('cells', ({ cause }) => {
      // Play says `edit` when it passes one.
      if (cause !== 'step' || !simulation.playing) this.#forgetWhatChanged();
      const { speed } = simulation.playback.settings;
      const isSlow = !simulation.playing || (speed !== 'max' && speed <= FASTEST_EXACT_SPEED);
      const hasStepped = cause !== 'jump' && simulation.generation !== generation;
      ({ generation } = simulation);
      // Edits and jumps are left to the feed. Whatever makes a count fail is reported by the user's own work.
      if ((isSlow && hasStepped) || cause === 'begin') this.#countNow().catch(() => undefined);
    });
    statusFeed.on('reading', ({ status }) => this.#add(status));
  }

  /** A rewind hides the samples that lie ahead, but keeps them for the way back. */
  get samples(): Sample[] {
    return this.#ledger.series.upTo(this.#simulation.generation);
  }

  get #ledger(): Ledger {
    const { origin } = this.#simulation;
    if (!this.#ledgers.has(origin))
      this.#ledgers.set(origin, { series: new PopulationSeries(), changes: new Set() });
    return this.#ledgers.get(origin)!;
  }

  #add(sample: Sample): void {
    this.#ledger.series.record(sample);
    this.emit('change', undefined);
  }

  /** Takes the next turn in the queue, and so comes before the next step. */
  async #countNow(): Promise<void> {
    if (this.#isCounting) return;
    this.#isCounting = true;
    this.#add(await this.#simulation.status().finally(() => (this.#isCounting = false)));
  }

  /** From the first change that was made or unmade, the samples are of another history. */
  #forgetWhatChanged(): void {
    const ledger = this.#ledger;
    const [before, now] = [ledger.changes, new Set(this.#simulation.journal('beginning').changes)];
    const { earliest } = this.#simulation.timeline;
    for (const change of now) if (!before.has(change)) ledger.series.forgetFrom(change.generation);
    // A change that has only slipped out of the timeline's reach still happened.
    for (const change of before)
      if (!now.has(change) && change.generation >= earliest) ledger.series.forgetFrom(change.generation);
    ledger.changes = now;
  }
}
