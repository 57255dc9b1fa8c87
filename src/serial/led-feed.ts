import { Emitter } from '../base/emitter.ts';
import { type Rect, sameRect, sameSize, type Size } from '../base/geometry.ts';
import { Refresher } from '../base/refresher.ts';
import type { Simulation } from '../simulation/simulation.ts';
import { ledsFor, onWholeDisplay } from './led-region.ts';
import { LedView } from './led-view.ts';
import { type LedPicture, ONE_MODULE } from './leds.ts';

/** The board takes no more than a frame in this time. */
const SHORTEST_GAP_MS = 20;
/** Counting this many cells is next to free: the time that it takes is spent waiting for the engine's turn. */
const CHEAP_CELLS = 2048 ** 2;
/** While a larger region plays, counting takes about a tenth of the time. */
const REST_PER_COUNT = 9;
const LONGEST_REST_MS = 3000;

function isCheap({ width, height }: Rect): boolean {
  return width * height <= CHEAP_CELLS;
}

/** Keeps the LEDs' picture of a region of the world. It counts only after a change, and one count at a time. */
export class LedFeed extends Emitter<{ picture: LedPicture; error: unknown }> {
  /** Missing until the first count of a region is in. */
  picture: LedPicture | undefined;
  readonly #simulation: Simulation;
  readonly #view = new LedView();
  #region: Rect | undefined;
  #display = ONE_MODULE;
  #followsOn = false;
  #wasCheap = true;
  readonly #refresher: Refresher;

  constructor(simulation: Simulation) {
    super();
    this.#simulation = simulation;
    this.#refresher = new Refresher({
      refresh: () => this.#count(this.#region!, this.#display),
      restAfter: (elapsed) => {
        const rest = this.#wasCheap ? 0 : elapsed * (simulation.playing ? REST_PER_COUNT : 1);
        return Math.max(SHORTEST_GAP_MS - elapsed, Math.min(rest, LONGEST_REST_MS));
      },
      isWanted: () => this.#region !== undefined,
      onError: (error) => this.emit('error', error),
    });
    simulation.on('cells', ({ cause }) => this.#request(cause === 'step' || cause === 'edit'));
    simulation.on('settings', () => simulation.playing || this.#request(true));
  }

  /** The region may cross the seams. With none, nothing is counted. */
  watch(region: Rect | undefined, display: Size): void {
    const isSameDisplay = sameSize(display, this.#display);
    if (isSameDisplay && region && this.#region && sameRect(region, this.#region)) return;
    this.#region = region;
    this.#display = display;
    if (!region || !isSameDisplay) this.picture = undefined;
    if (region && isCheap(region) && !this.#wasCheap) this.#refresher.endRest();
    this.#request(false);
  }

  #request(followsOn: boolean): void {
    this.#followsOn &&= followsOn;
    this.#refresher.markStale();
  }

  async #count(region: Rect, display: Size): Promise<void> {
    // Smoothing is for a moving picture. A paused one is shown as it is, and so needs no more frames to settle.
    if (!this.#followsOn || !this.#simulation.playing) this.#view.reset();
    this.#wasCheap = isCheap(region);
    this.#followsOn = true;
    const leds = ledsFor(region, display);
    const counted = await this.#simulation.read.counts(region, leds);
    // An engine that is being rebuilt gives nothing, and tells of its cells when it is back.
    if (!counted || !this.#region || !sameSize(display, this.#display)) return;
    this.picture = this.#view.update(onWholeDisplay(counted, leds, display), display, performance.now());
    this.emit('picture', this.picture);
  }
}
