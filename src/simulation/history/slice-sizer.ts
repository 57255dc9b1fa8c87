import type { Size } from '../../base/geometry.ts';

/** Until it is measured, an engine is taken to be this slow. */
const CAUTIOUS_CELLS_PER_MS = 2e6;
/** A slice may run this long for the sake of filling a fused kernel. */
const LONGEST_FUSED_MS = 400;
const FUSED_COUNTS = [16, 8, 4];

/** Says how many generations fit in a stretch of time, from how long the last slices took. */
export class SliceSizer {
  /** The quicker of the last two is believed, as one may have included compiling a shader. */
  #millisecondsEach: [number, number];
  #largest = FUSED_COUNTS[0];

  constructor({ width, height }: Size) {
    const guess = (width * height) / CAUTIOUS_CELLS_PER_MS;
    this.#millisecondsEach = [guess, guess];
  }

  countFor(milliseconds: number): number {
    const each = Math.min(...this.#millisecondsEach);
    const fused = FUSED_COUNTS.find((count) => count * each <= LONGEST_FUSED_MS) ?? 1;
    return Math.max(1, Math.floor(Math.min(milliseconds / each, 8 * this.#largest) / fused)) * fused;
  }

  record(count: number, milliseconds: number): void {
    this.#millisecondsEach = [this.#millisecondsEach[1], milliseconds / count];
    this.#largest = Math.max(this.#largest, count);
  }
}
