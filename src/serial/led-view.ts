// Turns the populations of blocks into a picture for LEDs that are either on or off.
//
// No fixed threshold would do: a fresh soup is thirteen times as dense as its ash, and a glider in a giant world
// is next to nothing. So the denser half of the blocks is lit, or every occupied block if those are fewer.

import type { Size } from '../base/geometry.ts';
import { type LedPicture, pictureWhere } from './leds.ts';

/** A block for each LED, in reading order: how many cells of each are alive, and how many it has. */
export interface BlockCounts {
  readonly counts: ArrayLike<number>;
  readonly areas: ArrayLike<number>;
}

const SMOOTHING_MS = 400;
/** How long a block must stay empty to go dark, so that an oscillator on its border does not strobe. */
const AFTERGLOW_MS = 150;
/** How far past the median a block must go to change, as a share of the spread between the quartiles. */
const HYSTERESIS = 0.3;

interface Block {
  density: number;
  occupiedAt: number;
  isLit: boolean;
}

/** A giant's block can have more cells than a number holds, and its life must not come to nothing for that. */
function densityOf(count: number, area: number): number {
  return count > 0 ? Math.min(count, Number.MAX_VALUE) / Math.min(area, Number.MAX_VALUE) : 0;
}

export class LedView {
  #blocks?: Block[];
  #updatedAt = 0;

  /** Forgets the past, so that the next picture has no lag. Call it for a new world or another view. */
  reset(): void {
    this.#blocks = undefined;
  }

  /** Call it with every count, changed or not, so that the smoothing can settle. */
  update({ counts, areas }: BlockCounts, display: Size, nowMs: number): LedPicture {
    const densities = Array.from(counts, (count, index) => densityOf(count, areas[index]));
    const isExact = Array.from(areas).every((area) => area <= 1);
    if (isExact || densities.every((density) => density === 0)) {
      this.reset();
      return pictureWhere(display, (x, y) => densities[y * display.width + x] > 0);
    }

    const isFresh = !this.#blocks;
    const blocks = this.#smooth(densities, nowMs);
    const sorted = blocks
      .filter((_, index) => areas[index] > 0)
      .map(({ density }) => density)
      .sort((a, b) => a - b);
    const [below, above] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
    const median = (below + above) / 2;
    const isSparse = below === 0;
    const spread = sorted[(sorted.length * 3) >> 2] - sorted[sorted.length >> 2];
    const margin = isFresh ? 0 : HYSTERESIS * spread;
    for (const block of blocks) {
      const threshold = isSparse ? 0 : median + (block.isLit ? -margin : margin);
      block.isLit = block.density > 0 && block.density >= threshold;
    }
    return pictureWhere(display, (x, y) => blocks[y * display.width + x].isLit);
  }

  #smooth(densities: number[], nowMs: number): Block[] {
    const weight = 1 - Math.exp(-Math.max(0, nowMs - this.#updatedAt) / SMOOTHING_MS);
    this.#updatedAt = nowMs;
    this.#blocks ??= densities.map((density) => ({ density, occupiedAt: nowMs, isLit: false }));
    this.#blocks.forEach((block, index) => {
      block.density += weight * (densities[index] - block.density);
      if (densities[index] > 0) block.occupiedAt = nowMs;
      else if (nowMs - block.occupiedAt > AFTERGLOW_MS) block.density = 0;
    });
    return this.#blocks;
  }
}
