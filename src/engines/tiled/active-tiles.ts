import { rectOf, type Size } from '../../base/geometry.ts';
import { TILE_SIDE, tilesUnder } from '../../cells/tiles.ts';
import { tilesNear } from '../../topology/regions.ts';
import type { Setup } from '../engine.ts';
import type { TileList } from './backend.ts';

/** Up to this many tiles, finding out what is empty costs more than stepping it. */
const FEW_TILES = 16;
/** A full world is looked at again after this many generations, and less often the longer it stays full. */
const DENSE_PLAN = { first: 1024, longest: 4096 };

/**
 * Decides which tiles need stepping. Nothing travels faster than a cell a generation, so a tile with no life
 * within 256 cells stays empty for 256 generations, and the kernels need no bookkeeping of their own. This holds
 * for B0 rules too, as Golly's convention keeps their background empty.
 */
export class ActiveTiles {
  readonly all: TileList;
  #active: TileList = new Uint32Array(0);
  /** No longer active, but the back buffer may still hold old cells there. One more pass wipes them. */
  #leftovers: number[] = [];
  #generationsLeft = 0;
  #densePlanLength = DENSE_PLAN.first;

  constructor(size: Size) {
    this.all = Uint32Array.from(tilesUnder(rectOf(size)));
    if (this.all.length <= FEW_TILES) this.activateAll();
  }

  needsPlanFor(generations: number): boolean {
    return this.all.length > FEW_TILES && this.#generationsLeft < generations;
  }

  plan(setup: Setup, occupied: readonly number[]): void {
    const isDense = occupied.length * 2 > this.all.length;
    const needed = isDense ? undefined : new Set(occupied.flatMap((key) => tilesNear(setup, key, TILE_SIDE)));
    if (!needed || needed.size === this.all.length) {
      this.activateAll();
      this.#densePlanLength = Math.min(DENSE_PLAN.longest, this.#densePlanLength * 2);
      return;
    }
    this.#leftovers = [...this.#active, ...this.#leftovers].filter((key) => !needed.has(key));
    this.#active = Uint32Array.from(needed).sort();
    this.#generationsLeft = Math.floor(TILE_SIDE / setup.rule.range);
    this.#densePlanLength = DENSE_PLAN.first;
  }

  activateAll(): void {
    this.#active = this.all;
    this.#leftovers = [];
    this.#generationsLeft = this.#densePlanLength;
  }

  /** Cells were written, or the edges joined anew. Life may now reach outside the plan, unless it covers everything. */
  noteWrite(): void {
    if (this.#active !== this.all) this.#generationsLeft = 0;
  }

  noteClear(): void {
    this.#generationsLeft = 0;
  }

  /** The tiles for the next pass, which must then be run. */
  take(generations: number): TileList {
    this.#generationsLeft -= generations;
    if (this.#leftovers.length === 0) return this.#active;
    return Uint32Array.from([...this.#active, ...this.#leftovers.splice(0)]).sort();
  }
}
