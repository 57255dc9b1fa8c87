import type { Clock } from './clock.ts';

/** A slow picture may rest for a fifth of a second, and its viewer has not left. */
const PATIENCE_MS = 500;

/** Whether anyone is taking pictures of a world. A hidden tab takes none, and so gets the longer, faster slices. */
export class Audience {
  readonly #clock: Clock;
  #lastPicture = -Infinity;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get isWatching(): boolean {
    return this.#clock.now() - this.#lastPicture < PATIENCE_MS;
  }

  notePicture(): void {
    this.#lastPicture = this.#clock.now();
  }
}
