// Keeps the life in view as it grows or travels. The view glides after it, and jumps only as far as it must when the
// life itself has leapt.

import { clamp, contains, grown, type Point, type Rect, type Size } from '../base/geometry.ts';
import { frameOf, unboundedAxesOf } from '../topology/topology.ts';
import type { Camera, Pose } from './camera.ts';
import { nudged, offsetBetween } from './fine-points.ts';
import { flightTo } from './flight.ts';

/** At rest the frame is this share of the clear area from each of its sides. The life is never let past them. */
const MARGIN = 0.1;
/** The frame is larger than the life by this share, and by a few cells, so that it does not sway with an oscillator. */
const SLACK = { share: 0.08, cells: 4 };
/** It is sized for the last two spans of this length, so that it does not breathe with one. */
const MEMORY_MS = 1500;
/** Life that has shrunk by this many times is no oscillator, and its past is forgotten at once. */
const MOST_SHRINKING = 8;
const CLOSEST_ZOOM = 12;
const GLIDE_MS = 350;
/** A glide alone would never catch life that is leaping, so the first flight has this long. */
const ARRIVAL_MS = 2000;
/** In CSS pixels: how far the view may trail behind a fast spaceship. */
const LONGEST_LAG = 80;
/** A pause between pictures counts for no more than this, or the first after it would jump. */
const LONGEST_FRAME_MS = 100;
/** In octaves of flight: about a pixel. */
const NEAR_ENOUGH = 0.003;
const HALVINGS = 30;
const NO_SIZE: Size = { width: 0, height: 0 };

function largerOf(a: Size, b: Size): Size {
  return { width: Math.max(a.width, b.width), height: Math.max(a.height, b.height) };
}

/** A share of the straight way. Unlike a flight it never pulls back, which would make the zoom waver with each picture. */
function poseBetween(from: Pose, to: Pose, share: number): Pose {
  const growth = Math.log(to.zoom / from.zoom);
  const left = growth === 0 ? 1 - share : Math.expm1(growth * (1 - share)) / Math.expm1(growth);
  const { x, y } = offsetBetween(to, from);
  return { ...nudged(to, { x: x * left, y: y * left }), zoom: from.zoom * Math.exp(growth * share) };
}

export class LifeFramer {
  /** Whether more pictures are needed to arrive, though the cells should stay as they are. */
  isGliding = false;
  readonly #camera: Camera;
  readonly #glideMs: number;
  #frame: Rect | undefined;
  #earlier = NO_SIZE;
  #recent = NO_SIZE;
  #recentFrom = -Infinity;
  #lastTime = -Infinity;
  /** Until it has once caught up with the life, the camera flies there, and never jumps. */
  #hasArrived = false;
  #msToArrive = ARRIVAL_MS;

  constructor(camera: Camera, isGentle: boolean) {
    this.#camera = camera;
    this.#glideMs = isGentle ? GLIDE_MS : Number.MIN_VALUE;
  }

  /** For a new world. */
  forget(): void {
    this.#frame = undefined;
    this.#earlier = NO_SIZE;
    this.#recent = NO_SIZE;
  }

  /** `area` is the part of the screen that nothing covers. */
  poseFor(life: Rect | undefined, area: Rect, time: number): Pose {
    const camera = this.#camera;
    const elapsed = clamp(time - this.#lastTime, 1, LONGEST_FRAME_MS);
    this.#lastTime = time;
    const box = this.#boxOf(life);
    this.isGliding = false;
    if (!box) return camera.pose;
    const inner = grown(area, -MARGIN * area.width, -MARGIN * area.height);
    const flight = flightTo(camera, camera.poseWithin(this.#frameRound(box, time), inner, 1, CLOSEST_ZOOM));
    const goal = flight.poseAt(1);
    this.isGliding = flight.octaves > NEAR_ENOUGH;
    const share = 1 - Math.exp(-elapsed / this.#glideMs);
    if (!this.#hasArrived) {
      const pose = flight.poseAt(Math.max(share, elapsed / Math.max(elapsed, this.#msToArrive)));
      this.#msToArrive -= elapsed;
      this.#hasArrived = this.#shows(pose, box, area);
      return pose;
    }
    const serves = (pose: Pose): boolean => {
      const { x, y } = offsetBetween(pose, goal);
      return Math.hypot(x, y) * goal.zoom <= LONGEST_LAG && this.#shows(pose, box, area);
    };
    let tooLittle = share;
    let enough = serves(poseBetween(camera.pose, goal, share)) ? share : 1;
    for (let turn = 0; turn < HALVINGS && enough > tooLittle; turn++) {
      const middle = (tooLittle + enough) / 2;
      if (serves(poseBetween(camera.pose, goal, middle))) enough = middle;
      else tooLittle = middle;
    }
    return poseBetween(camera.pose, goal, enough);
  }

  /** Along a side that has an end, all of the world is kept in view. */
  #boxOf(life: Rect | undefined): Rect | undefined {
    const world = frameOf(this.#camera.setup);
    const unbounded = unboundedAxesOf(this.#camera.setup);
    const across = unbounded.x ? life : world;
    const down = unbounded.y ? life : world;
    return across && down && { x: across.x, y: down.y, width: across.width, height: down.height };
  }

  /** It stays where it is until the life pushes it. */
  #frameRound(box: Rect, time: number): Rect {
    const before = largerOf(this.#earlier, this.#recent);
    if (Math.max(before.width, before.height) > MOST_SHRINKING * Math.max(box.width, box.height))
      this.forget();
    if (time - this.#recentFrom > MEMORY_MS) {
      this.#earlier = this.#recent;
      this.#recent = NO_SIZE;
      this.#recentFrom = time;
    }
    this.#recent = largerOf(this.#recent, box);
    const size = largerOf(this.#earlier, this.#recent);
    const last = this.#frame ?? box;
    const along = (axis: keyof Point, side: keyof Size): number[] => {
      const length = size[side] * (1 + SLACK.share) + SLACK.cells;
      return [
        clamp(last[axis] + (last[side] - length) / 2, box[axis] + box[side] - length, box[axis]),
        length,
      ];
    };
    const [x, width] = along('x', 'width');
    const [y, height] = along('y', 'height');
    this.#frame = { x, y, width, height };
    return this.#frame;
  }

  #shows(pose: Pose, { x, y, width, height }: Rect, area: Rect): boolean {
    const camera = this.#camera.movedTo(pose);
    return [x, x + width]
      .flatMap((across) => [y, y + height].map((down) => camera.project({ x: across, y: down })))
      .every((pixel) => contains(area, { ...pixel, width: 0, height: 0 }));
  }
}
