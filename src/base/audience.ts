import type { Clock } from './clock.ts';

/** A viewer counts as gone after this long without a picture. A slow view rests up to 200 ms between pictures. */
const PATIENCE_MS = 500;

/** Whether anyone is taking pictures of a world. A hidden tab takes none, and so gets the longer, faster slices. */
export class Audience {
  readonly #clock: Clock;
  #lastPicture = -Infinity;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get isWatching(): boolean {
    // This is asked at every pass, and a small world's is as quick as reading the clock.
    return this.#lastPicture > -Infinity && this.#clock.now() - this.#lastPicture < PATIENCE_MS;
  }

  notePicture(): void {
    this.#lastPicture = this.#clock.now();
  }
}
