import type { Audience } from '../../base/audience.ts';
import type { Clock } from '../../base/clock.ts';
import { clamp } from '../../base/geometry.ts';
import type { TileList } from './backend.ts';

/** Far below the time after which a system resets a busy GPU. */
const SLICE_MS = 20;
/** A picture waits behind two slices, and that is to fit in a frame of a 60 Hz display. */
const WATCHED_SLICE_MS = 7;
const FEWEST_TILES = 64;
/** Well within the limit on workgroups in one dispatch. */
const MOST_TILES = 16384;
/** What sending a pass costs however few tiles it has, in tiles. */
const PASS_OVERHEAD = 4;

/**
 * Cuts one kind of work into slices by measured time, with back-pressure: one slice runs while the next waits,
 * so the device is never idle and never has a backlog.
 */
export class Pacer {
  readonly #finish: () => Promise<void>;
  readonly #clock: Clock;
  readonly #audience: Audience | undefined;
  #tilesPerSlice = 2 * FEWEST_TILES;
  #tilesInSlice = 0;
  #shortestRoundTrip = Infinity;
  #sliceStart = 0;
  #lastFinish = 0;
  #running: Promise<void> = Promise.resolve();

  constructor(finish: () => Promise<void>, clock: Clock, audience?: Audience) {
    this.#audience = audience;
    this.#clock = clock;
    this.#finish = finish;
  }

  async run(tiles: TileList, work: (part: TileList) => void): Promise<void> {
    const limit = (): number => Math.max(FEWEST_TILES, this.#tilesPerSlice * this.#share);
    const parts = Math.ceil(tiles.length / Math.min(MOST_TILES, limit()));
    const length = Math.ceil(tiles.length / parts);
    for (let start = 0; start < tiles.length; start += length) {
      const part = parts === 1 ? tiles : tiles.subarray(start, start + length);
      if (this.#tilesInSlice === 0) this.#sliceStart = this.#clock.now();
      work(part);
      this.#tilesInSlice += part.length + PASS_OVERHEAD;
      if (this.#tilesInSlice + length > limit()) await this.#endSlice();
    }
  }

  /** Resolves when all the work is done. */
  async drain(): Promise<void> {
    if (this.#tilesInSlice > 0) await this.#endSlice();
    await this.#running;
  }

  /** Of a full slice, to send at once. One shorter than the wait to hear of its end would leave the device idle. */
  get #share(): number {
    return this.#audience?.isWatching
      ? clamp(this.#shortestRoundTrip, WATCHED_SLICE_MS, SLICE_MS) / SLICE_MS
      : 1;
  }

  #endSlice(): Promise<void> {
    const [previous, tiles, start] = [this.#running, this.#tilesInSlice, this.#sliceStart];
    this.#tilesInSlice = 0;
    this.#running = this.#finish().then(() => {
      const now = this.#clock.now();
      const elapsed = now - Math.max(start, this.#lastFinish);
      this.#lastFinish = now;
      this.#shortestRoundTrip = Math.min(this.#shortestRoundTrip, now - start);
      // A short slice mostly measures latency, so it may raise the estimate but not lower it.
      const floor = elapsed > SLICE_MS ? FEWEST_TILES : this.#tilesPerSlice;
      this.#tilesPerSlice = Math.max(
        floor,
        clamp((tiles * SLICE_MS) / elapsed, 0, (tiles * 4) / this.#share),
      );
    });
    // A failure is reported to whoever awaits next; this only stops it counting as unhandled meanwhile.
    this.#running.catch(() => undefined);
    return previous;
  }
}
