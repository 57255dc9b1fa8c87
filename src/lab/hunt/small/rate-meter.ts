/** An engine's jobs grow and its code is compiled in the first of these times, and it is measured in the second. */
const WARM_UP_MS = 1000;
const MEASURE_MS = 1500;

/** How fast a hunt goes once it is under way. */
export class RateMeter {
  #firstResult: number | undefined;
  #measuredFrom: number | undefined;
  #soups = 0;

  /** More soups have been counted. Once it has seen enough, it gives the soups a second. */
  note(soups: number, now: number): number | undefined {
    this.#firstResult ??= now;
    if (this.#measuredFrom === undefined) {
      if (now - this.#firstResult >= WARM_UP_MS) this.#measuredFrom = now;
      return undefined;
    }
    this.#soups += soups;
    const milliseconds = now - this.#measuredFrom;
    return milliseconds >= MEASURE_MS ? (1000 * this.#soups) / milliseconds : undefined;
  }
}
