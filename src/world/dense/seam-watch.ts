import type { Rect } from '../../base/geometry.ts';
import type { EngineGrid } from './grid.ts';
import { clearanceOf } from './room.ts';

/**
 * Notices when a small pattern's life first reaches a seam of its torus. It lets the world step only as far as life
 * cannot get there, so up to that generation the torus has shown just what the plane would have.
 */
export class SeamWatch {
  readonly #grid: EngineGrid;
  readonly #onReach: (lastExact: bigint) => void;
  /** Those of the world while it was near a seam. One that comes round again never will reach it, and runs free. */
  readonly #fingerprints = new Set<string>();
  #isOver = false;

  /** `onReach` is given a generation at which nothing had yet crossed. */
  constructor(grid: EngineGrid, onReach: (lastExact: bigint) => void) {
    this.#grid = grid;
    this.#onReach = onReach;
  }

  /** The world was edited or rewound, so life that is now at a seam did not get there by itself. */
  startOver(): void {
    this.#fingerprints.clear();
  }

  /** How many generations may pass before life is measured again. */
  async safeGenerations(wanted: number): Promise<number> {
    if (this.#isOver) return Infinity;
    const { setup, room, generation } = this.#grid.now;
    const generationsToSeam = (box: Rect): number =>
      Math.floor(clearanceOf({ edges: 'open' }, room, box) / setup.rule.range);
    const isFirst = this.#fingerprints.size === 0;
    const rough = await this.#grid.roughBounds();
    if (!rough) return Infinity;
    if (!isFirst && generationsToSeam(rough) >= wanted) return generationsToSeam(rough);

    const life = (await this.#grid.bounds())!;
    const safe = generationsToSeam(life);
    this.#isOver = safe === 0 || (isFirst && (2 * life.width > room.width || 2 * life.height > room.height));
    if (this.#isOver && !isFirst) this.#onReach(generation);
    if (this.#isOver) return Infinity;
    const { population, hash } = await this.#grid.engine.fingerprint();
    const key = `${population} ${hash} ${generation % 2n}`;
    if (this.#fingerprints.has(key)) return Infinity;
    this.#fingerprints.add(key);
    return safe;
  }
}
