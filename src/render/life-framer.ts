// Keeps the life in view as it grows or travels. The view glides after it, and jumps only as far as it must when the
// life itself has leapt.

import { contains, enclosing, grown, type Rect } from '../base/geometry.ts';
import { frameOf, unboundedAxesOf } from '../topology/topology.ts';
import type { Camera, Pose } from './camera.ts';
import { flightTo } from './flight.ts';

/** At rest the life is this share of the clear area from each of its sides. It is never let past them. */
const MARGIN = 0.12;
const CLOSEST_ZOOM = 12;
const GLIDE_MS = 350;
/** The frame holds the last two spans of this length, so that it does not breathe with an oscillator. */
const MEMORY_MS = 1500;
/** A pause between pictures counts for no more than this, or the first after it would jump. */
const LONGEST_FRAME_MS = 100;
/** In octaves of flight: about a pixel. */
const NEAR_ENOUGH = 0.003;
/** A frame that is this many times wider than the life is not an oscillator's, and is forgotten at once. */
const MOST_SLACK = 8;

export class LifeFramer {
  /** Whether more pictures are needed to arrive, though the cells should stay as they are. */
  isGliding = false;
  readonly #camera: Camera;
  readonly #glideMs: number;
  #earlier: Rect | undefined;
  #recent: Rect | undefined;
  #recentFrom = -Infinity;
  #lastTime = -Infinity;
  /** Until the life has once been in view, the camera is on its way there, and never jumps. */
  #hasArrived = false;

  constructor(camera: Camera, isGentle: boolean) {
    this.#camera = camera;
    this.#glideMs = isGentle ? GLIDE_MS : Number.MIN_VALUE;
  }

  /** For a new world. */
  forget(): void {
    this.#earlier = undefined;
    this.#recent = undefined;
  }

  /** `area` is the part of the screen that nothing covers. */
  poseFor(life: Rect | undefined, area: Rect, time: number): Pose {
    const camera = this.#camera;
    const elapsed = Math.min(LONGEST_FRAME_MS, time - this.#lastTime);
    this.#lastTime = time;
    const box = this.#boxOf(life);
    this.isGliding = false;
    if (!box) return camera.pose;
    const inner = grown(area, -MARGIN * area.width, -MARGIN * area.height);
    const goal = camera.poseWithin(this.#remember(box, time), inner, 1, CLOSEST_ZOOM);
    const flight = flightTo(camera, goal);
    this.isGliding = flight.octaves > NEAR_ENOUGH;
    const shows = (share: number): boolean => this.#shows(flight.poseAt(share), box, area);
    let share = 1 - Math.exp(-elapsed / this.#glideMs);
    if (!this.#hasArrived) this.#hasArrived = shows(share);
    else if (!shows(share)) {
      let enough = 1;
      while ((enough - share) * flight.octaves > NEAR_ENOUGH) {
        const middle = (share + enough) / 2;
        if (shows(middle)) enough = middle;
        else share = middle;
      }
      share = enough;
    }
    return flight.poseAt(share);
  }

  /** Along a side that has an end, all of the world is kept in view. */
  #boxOf(life: Rect | undefined): Rect | undefined {
    const world = frameOf(this.#camera.setup);
    const unbounded = unboundedAxesOf(this.#camera.setup);
    const across = unbounded.x ? life : world;
    const down = unbounded.y ? life : world;
    return across && down && { x: across.x, y: down.y, width: across.width, height: down.height };
  }

  #remember(box: Rect, time: number): Rect {
    if (time - this.#recentFrom > MEMORY_MS) {
      this.#earlier = this.#recent;
      this.#recent = undefined;
      this.#recentFrom = time;
    }
    this.#recent = enclosing(this.#recent ?? box, box);
    const all = enclosing(this.#earlier ?? box, this.#recent);
    if (Math.max(all.width, all.height) <= MOST_SLACK * Math.max(box.width, box.height)) return all;
    this.forget();
    return box;
  }

  #shows(pose: Pose, { x, y, width, height }: Rect, area: Rect): boolean {
    const camera = this.#camera.movedTo(pose);
    return [x, x + width]
      .flatMap((across) => [y, y + height].map((down) => camera.project({ x: across, y: down })))
      .every((pixel) => contains(area, { ...pixel, width: 0, height: 0 }));
  }
}
