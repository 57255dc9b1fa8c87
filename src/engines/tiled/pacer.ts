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
  #sliceStart = 0;
  #lastFinish = 0;
  #running: Promise<void> = Promise.resolve();

  constructor(finish: () => Promise<void>, clock: Clock, audience?: Audience) {
    this.#audience = audience;
    this.#clock = clock;
    this.#finish = finish;
  }

  async run(tiles: TileList, work: (part: TileList) => void): Promise<void> {
    const parts = Math.ceil(tiles.length / Math.min(MOST_TILES, this.#tilesPerSlice));
    const length = Math.ceil(tiles.length / parts);
    for (let start = 0; start < tiles.length; start += length) {
      const part = parts === 1 ? tiles : tiles.subarray(start, start + length);
      if (this.#tilesInSlice === 0) this.#sliceStart = this.#clock.now();
      work(part);
      this.#tilesInSlice += part.length + PASS_OVERHEAD;
      if (this.#tilesInSlice + length > this.#tilesPerSlice) await this.#endSlice();
    }
  }

  /** Resolves when all the work is done. */
  async drain(): Promise<void> {
    if (this.#tilesInSlice > 0) await this.#endSlice();
    await this.#running;
  }

  #endSlice(): Promise<void> {
    const [previous, tiles, start] = [this.#running, this.#tilesInSlice, this.#sliceStart];
    this.#tilesInSlice = 0;
    this.#running = this.#finish().then(() => {
      const now = this.#clock.now();
      const wasQueued = start < this.#lastFinish;
      const elapsed = now - Math.max(start, this.#lastFinish);
      this.#lastFinish = now;
      const target = this.#audience?.isWatching ? WATCHED_SLICE_MS : SLICE_MS;
      // Latency alone can make a slice miss the shorter target, and to shrink it then would only leave the device idle.
      // So a slice is believed to be too long only if it was queued behind another, or if it misses both.
      const isTooLong = elapsed > SLICE_MS || (elapsed > target && wasQueued);
      const floor = isTooLong ? FEWEST_TILES : this.#tilesPerSlice;
      this.#tilesPerSlice = Math.max(floor, clamp((tiles * target) / elapsed, 0, tiles * 4));
    });
    // A failure is reported to whoever awaits next; this only stops it counting as unhandled meanwhile.
    this.#running.catch(() => undefined);
    return previous;
  }
}
