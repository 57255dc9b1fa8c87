export type SoupEngine = 'cpu' | 'webgpu';

/** An engine's jobs grow and its code is compiled in the first of these times, and it is measured in the second. */
const WARM_UP_MS = 1000;
const MEASURE_MS = 1500;

/** What `auto` does: it times the hunt on the CPU and then with the GPU, and keeps the quicker. No soup is wasted on it. */
export class EngineTrial {
  wanted: SoupEngine = 'cpu';
  isOver = false;
  #cpuRate = 0;
  #firstResult: number | undefined;
  #measuredFrom: number | undefined;
  #soups = 0;

  /** Soups that an engine ran have been counted. */
  note(engine: SoupEngine, soups: number, now: number): void {
    if (this.isOver || engine !== this.wanted) return;
    this.#firstResult ??= now;
    if (this.#measuredFrom === undefined) {
      if (now - this.#firstResult >= WARM_UP_MS) this.#measuredFrom = now;
      return;
    }
    this.#soups += soups;
    if (now - this.#measuredFrom < MEASURE_MS) return;
    const rate = this.#soups / (now - this.#measuredFrom);
    this.isOver = engine === 'webgpu';
    this.wanted = engine === 'cpu' || rate > this.#cpuRate ? 'webgpu' : 'cpu';
    this.#cpuRate = rate;
    this.#firstResult = this.#measuredFrom = undefined;
    this.#soups = 0;
  }
}
