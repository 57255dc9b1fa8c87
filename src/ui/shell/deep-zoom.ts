// What makes tens of octaves practical with a wheel or a key: a zoom that is kept up gathers speed, and from afar it holds
// on to life near the pointer. A pixel would not do, as an error of half of one fills the screen ten octaves later.

import { clamp, type Point } from '../../base/geometry.ts';
import { TILE_LEVEL } from '../../cells/tiles.ts';
import type { Camera } from '../../render/camera.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { nearestLife } from './nearest-life.ts';

/** After a gap this long, a zoom begins slowly again. */
const LONGEST_GAP_MS = 400;
/** The speed rises by the usual speed for each so many octaves that are asked for, or that lie above a tile's size. */
const OCTAVES_FOR_A_GEAR = { asked: 1.5, above: 2 };
const TOP_GEAR = 5;
/** In CSS pixels: how far from the pointer life is looked for, and how far the pointer may stray and still hold it. */
const REACH = 24;
const TREMOR = 6;

interface ZoomHold {
  readonly pixel: Point;
  /** Missing until it is found. */
  cell?: Point;
}

export class DeepZoom {
  readonly #camera: Camera;
  readonly #simulation: Simulation;
  /** In octaves, inwards. */
  #asked = 0;
  #lastTime = -Infinity;
  #hold: ZoomHold | undefined;

  constructor(camera: Camera, simulation: Simulation) {
    this.#camera = camera;
    this.#simulation = simulation;
  }

  /** The cell to zoom about in place of the pointer's pixel, once one has been found. */
  get anchor(): Point | undefined {
    return this.#hold?.cell;
  }

  /** Gives the factor to zoom by. */
  note(pixel: Point, factor: number): number {
    const octaves = Math.log2(factor);
    const isKeptUp = performance.now() - this.#lastTime < LONGEST_GAP_MS && octaves * this.#asked > 0;
    this.#lastTime = performance.now();
    this.#asked = octaves + (isKeptUp ? this.#asked : 0);
    const above = this.#camera.sampleLevel - TILE_LEVEL;
    const held = this.#hold?.pixel;
    const hasStrayed = held && Math.hypot(held.x - pixel.x, held.y - pixel.y) > TREMOR;
    if (hasStrayed || octaves < 0) this.letGo();
    if (!this.#hold && octaves > 0 && above > 0) this.#takeHold(pixel);
    const gears = Math.min(
      Math.abs(this.#asked - octaves) / OCTAVES_FOR_A_GEAR.asked,
      above / OCTAVES_FOR_A_GEAR.above,
    );
    return factor ** clamp(1 + gears, 1, TOP_GEAR);
  }

  letGo(): void {
    this.#hold = undefined;
  }

  #takeHold(pixel: Point): void {
    const camera = this.#camera;
    const hold: ZoomHold = { pixel };
    this.#hold = hold;
    const reach = Math.ceil(REACH / camera.pose.zoom);
    const { x, y } = camera.pick(pixel);
    const area = { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach };
    // Without it the zoom is about the pixel, so a failure is not worth a message.
    nearestLife(this.#simulation.read, area).then(
      (cell) => (hold.cell = cell),
      () => undefined,
    );
  }
}
