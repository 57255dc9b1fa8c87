// When life nears a wall, the room is centred on it again. If that is not enough the room grows to about twice the
// life's extent, or to less if the device refuses; for a moment it must fit beside the room before. The room is not
// the same in every run, and no cell depends on it. Growing is not a change, and cannot be undone.

import { hasCode, LifeError, tooLarge } from '../../base/errors.ts';
import { enclosing, fits, formatSize, MAX_SIDE, type Rect, type Size } from '../../base/geometry.ts';
import { allCellsOf } from '../reading.ts';
import type { EngineGrid } from './grid.ts';
import { clearanceOf, roomsAround } from './room.ts';

/** Room is made for at least this many generations, however few are asked for. */
const FEWEST_GENERATIONS = 16;
/** A rule of long range is measured more often, and not given a vast room. Its generations cost far more than measuring. */
const WIDEST_MARGIN = 512;

/**
 * Keeps a world's endless sides ahead of its life. To an engine they are walls. Nothing travels further than the
 * rule's range in a generation, so while life is n ranges from every wall, the next n generations are the plane's own.
 * That holds for B0 rules too, as Golly's convention keeps their background empty.
 */
export class RoomGrowth {
  readonly #grid: EngineGrid;
  /** Sizes that an engine could not hold. Asking again is slow, and may cost the device. */
  #refusals: { readonly engine: string; readonly size: Size }[] = [];

  constructor(grid: EngineGrid) {
    this.#grid = grid;
  }

  /** Makes room for about `wanted` generations, and says how many are certain to be right: at least one. */
  async safeGenerations(wanted: number): Promise<number> {
    const grid = this.#grid;
    const { setup, room, generation } = grid.now;
    const { range } = setup.rule;
    const margin = Math.max(range, Math.min(Math.max(wanted, FEWEST_GENERATIONS) * range, WIDEST_MARGIN));
    const rough = await grid.roughBounds();
    if (!rough) return Infinity;
    let clearance = clearanceOf(setup, room, rough);
    if (clearance >= margin) return Math.floor(clearance / range);

    const life = (await grid.bounds())!;
    clearance = clearanceOf(setup, room, life);
    // Near a limit a move gains little, so it waits until it would double the clearance, or nothing else is left.
    const worthwhile = clearance < range ? range : Math.min(2 * clearance, 2 * margin);
    if (clearance < margin) clearance = (await this.#moveAround(life, margin, worthwhile)) ?? clearance;
    if (clearance >= range) return Math.floor(clearance / range);
    throw new LifeError(
      'out-of-room',
      `Stopped at generation ${generation.toLocaleString('en')}, as the next might be wrong: the pattern is ${formatSize(life)}, and ${this.#limitOn(life, range)}. It can go on with dead edges.`,
    );
  }

  /** Makes the room take in a rectangle, as well as its life. */
  async takeIn(rect: Rect): Promise<void> {
    const { setup, room } = this.#grid.now;
    if (clearanceOf(setup, room, rect) >= 0) return;
    const life = await this.#grid.bounds();
    const all = life ? enclosing(life, rect) : rect;
    if ((await this.#moveAround(all, FEWEST_GENERATIONS, 0)) !== undefined) return;
    const message = `With that the pattern would be ${formatSize(all)}, and ${this.#limitOn(all, 0)}.`;
    throw tooLarge(message);
  }

  /** Moves to the best room to be had that leaves the box `least` cells clear, and gives the clearance there. */
  async #moveAround(box: Rect, margin: number, least: number): Promise<number | undefined> {
    const grid = this.#grid;
    const engine = grid.device.engineName;
    for (const room of roomsAround(grid.now.setup, grid.now.room, box, margin)) {
      const clearance = clearanceOf(grid.now.setup, room, box);
      const isRefused = this.#refusals.some((past) => past.engine === engine && fits(past.size, room));
      if (clearance < least || isRefused) continue;
      try {
        await grid.fill({ ...grid.now, room }, await allCellsOf({ window: async () => grid.window }));
        return clearance;
      } catch (error) {
        if (!hasCode(error, 'too-large')) throw error;
        this.#refusals.push({ engine, size: room });
        // The attempt killed the device. The queue rebuilds the world, and a smaller room is tried then.
        if (hasCode(error.cause, 'device-lost')) throw error.cause;
      }
    }
    return undefined;
  }

  /** Says which limit was met. Memory may be free by the next try, so refusals are forgotten. */
  #limitOn(box: Rect, margin: number): string {
    this.#refusals = [];
    return Math.max(box.width, box.height) + 2 * margin > MAX_SIDE
      ? `no side of a world can be more than ${MAX_SIDE}`
      : `the ${this.#grid.device.engineName} engine has no memory for a larger world`;
  }
}
