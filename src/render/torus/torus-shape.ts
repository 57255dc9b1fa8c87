// The doughnut's geometry for one pose, in CSS pixels and double precision.
//
// The pose's place is at the origin and faces the viewer. The world is bent twice about it: across, into a tube, and
// along, into a ring. Each bend is an arc whose curvature grows from nothing, which is all there is to rolling up.

import { clamp, type Point, relativeTo, type Size } from '../../base/geometry.ts';
import type { Setup } from '../../engines/engine.ts';
import { frameOf, wallsOf, wrapsOf } from '../../topology/topology.ts';
import { latticeOf } from '../camera.ts';
import type { Pose } from '../curved-view.ts';

const TURN = 2 * Math.PI;
/** The ring's radius over the tube's, from afar. Square cells would close a square world's hole, or thin a long one away. */
const PROPORTIONS = { fattest: 2, thinnest: 6 };
/** Close up, a tube's radius is still at least this share of the screen. */
const THINNEST_TUBE = 0.04;
/** In radians: how far above the ring's plane the viewer is at first, and the middle and reach of an orbit. */
const TILT = { first: 0.76, middle: 0.15, swing: 1.2 };
/** In radians: how the ring leans on the screen. */
const LEAN = 0.2;
/** In radians: how far the tube is turned while it forms, to show its open end. */
const YAW = 0.8;
/** The share of a full turn that is made between dead edges, so that a gap shows where they are. */
const OPEN_BEND = 0.93;
/** Between these multiples of the whole view's zoom, the viewer comes down to face the rim and cells become square. */
const APPROACH = { from: 1.1, to: 2.5 };

/** A point of the surface as it is seen. */
export interface Seen extends Point {
  /** From the eye, in units of the pose's own distance. */
  readonly depth: number;
  /** The unit normal, with x right, y down and z towards the viewer. */
  readonly normal: readonly [number, number, number];
  /** The cosine between the normal and the way to the eye. It is negative where the inside is turned to the viewer. */
  readonly facing: number;
  /** From 0 on the outer rim to 1 in the hole, where less light reaches. */
  readonly enclosure: number;
}

interface Angle {
  readonly sin: number;
  readonly cos: number;
}

function turnOf(angle: number): Angle {
  return { sin: Math.sin(angle), cos: Math.cos(angle) };
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** Rises smoothly from 0 at `from` to 1 at `to`. */
export function smoothstep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** How far the tube has bent into a ring, which takes the second half of a roll. */
export function ringShareOf(roll: number): number {
  return smoothstep(0.48, 1, roll);
}

/**
 * Spreads rows out on the rim and crowds them in the hole, just as columns are, so that every cell has the same
 * shape. The opposite `crowding` undoes it.
 */
function conformalAngle(angle: number, crowding: number): number {
  return angle + 2 * Math.atan2(crowding * Math.sin(angle), 1 - crowding * Math.cos(angle));
}

/** A world's longer side goes round the ring, so a tall world's ring stands upright. */
function axesOf(setup: Setup): { isUpright: boolean; along: number; across: number } {
  const [width, height] = [setup.size.width, setup.size.height * latticeOf(setup).pitch];
  const isUpright = height > 1.25 * width;
  return { isUpright, along: isUpright ? height : width, across: isUpright ? width : height };
}

/** The zoom at which the whole ring fits in an area. */
export function wholeZoom(setup: Setup, { width, height }: Size): number {
  const { isUpright, along } = axesOf(setup);
  const [long, short] = isUpright ? [height, width] : [width, height];
  const turn = wallsOf(setup) ? OPEN_BEND * TURN : TURN;
  return (turn * Math.min(0.48 * long, 0.57 * short)) / along;
}

export class TorusShape {
  readonly screen: Size;
  readonly pose: Pose;
  readonly roll: number;
  /** From 0 where the whole ring is in view to 1 where only its rim is. */
  readonly closeness: number;
  readonly tubeRadius: number;
  /** Pixels to a cell at the pose, along each axis of the world. */
  readonly scale: Point;
  readonly #isUpright: boolean;
  readonly #eyeDistance: number;
  /** Radians of a full turn to a cell, along each axis of the world. */
  readonly #radians: Point;
  readonly #shear: { amount: number; closed: number };
  readonly #ring: { radius: number; bend: number; share: number; lift: number };
  readonly #tube: { bend: number; crowding: number; start: number; tilt: number };
  readonly #tilt: Angle;
  readonly #yaw: Angle;
  readonly #lean: Angle;

  constructor(setup: Setup, screen: Size, pose: Pose, roll: number) {
    const { isUpright, along, across } = axesOf(setup);
    const [{ size }, wraps] = [setup, wrapsOf(setup)];
    const [tubeShare, ringShare] = [smoothstep(0, 0.52, roll), ringShareOf(roll)];
    const closeness = smoothstep(
      Math.log(APPROACH.from),
      Math.log(APPROACH.to),
      Math.log(pose.zoom / wholeZoom(setup, screen)),
    );
    // A view from inside the hole would be blocked. So the ring tips only so far, and the cells slide round the tube.
    const inWorld = relativeTo(frameOf(setup), pose);
    const lap = isUpright ? inWorld.x / size.width : inWorld.y / size.height;
    const phase = Math.asin((TILT.first - TILT.middle) / TILT.swing) - TURN * (lap - 0.5);
    const tilt = (TILT.middle + TILT.swing * Math.sin(phase)) * (1 - closeness);

    const flatRadius = (along * pose.zoom) / TURN;
    const square = Math.hypot(1, along / across);
    const afar = clamp(square, PROPORTIONS.fattest, PROPORTIONS.thinnest);
    const thinnest = Math.max(afar, flatRadius / (THINNEST_TUBE * Math.min(screen.width, screen.height)));
    const ratio = Math.min(afar * (square / afar) ** closeness, thinnest);
    // The ring draws back a little as it tips face on, and so stays on the screen.
    const rim = flatRadius * (1 - 0.21 * smoothstep(TILT.first - 0.1, 1.3, Math.abs(tilt)));
    const tube = rim / (ratio + Math.cos(TILT.first * (1 - closeness)));
    const radius = lerp(flatRadius, tube * (ratio + Math.cos(tilt)), ringShare);
    const crowding = ringShare * (ratio - Math.sqrt(ratio * ratio - 1));
    const bendOf = (share: number, wrapsRound: boolean): number =>
      Math.max(1e-6, share * (wrapsRound ? 1 : OPEN_BEND));

    this.closeness = closeness;
    this.tubeRadius = lerp((across * pose.zoom) / TURN, tube, ringShare);
    this.screen = screen;
    this.pose = pose;
    this.roll = roll;
    this.#isUpright = isUpright;
    this.#eyeDistance = 1.5 * Math.max(screen.width, screen.height);
    this.#radians = { x: TURN / size.width, y: TURN / size.height };
    this.#shear = { amount: latticeOf(setup).shear, closed: isUpright ? ringShare : tubeShare };
    this.#ring = {
      radius,
      bend: bendOf(ringShare, isUpright ? wraps.y : wraps.x),
      share: ringShare,
      lift: 0.8 * ratio * tube * Math.sin(tilt) * ringShare ** 2,
    };
    this.#tube = {
      bend: bendOf(tubeShare, isUpright ? wraps.x : wraps.y),
      crowding,
      start: conformalAngle(tilt, -crowding),
      tilt,
    };
    this.#tilt = turnOf(tilt);
    this.#yaw = turnOf(YAW * (1 - closeness) * smoothstep(0, 0.35, roll) * smoothstep(0.85, 0.45, roll));
    this.#lean = turnOf(LEAN * (1 - closeness) * smoothstep(0, 1, roll));
    const spread = (1 + 2 * crowding * Math.cos(tilt) + crowding ** 2) / (1 - crowding ** 2);
    const [x, y] = isUpright ? [this.tubeRadius * spread, radius] : [radius, this.tubeRadius * spread];
    this.scale = { x: x * this.#radians.x, y: y * this.#radians.y };
  }

  /** How the point that many cells right of the pose and below it is seen. */
  see(right: number, down: number): Seen {
    const [ring, tube, tilt] = [this.#ring, this.#tube, this.#tilt];
    const angleY = down * this.#radians.y;
    // A hexagonal world's rows must meet again, so their shear is right at the front and undone at the back.
    const shear = this.#shear.amount * lerp(angleY, Math.sin(angleY), this.#shear.closed);
    const angleX = (right - shear / this.#radians.y) * this.#radians.x;
    const [along, across] = this.#isUpright ? [angleY, angleX] : [angleX, angleY];

    // The tube's section, turned into the ring's own axes: out from its middle, and up its axis.
    const round = (conformalAngle(tube.start - across, tube.crowding) - tube.tilt) * tube.bend;
    const [sin, cos, arc] = [Math.sin(round), Math.cos(round), this.tubeRadius / tube.bend];
    const [normalOut, normalUp] = [cos * tilt.cos - sin * tilt.sin, cos * tilt.sin + sin * tilt.cos];
    const [sectionOut, up] = [arc * (normalOut - tilt.cos), arc * (normalUp - tilt.sin)];

    const [swingSin, swingCos] = [Math.sin(along * ring.bend), Math.cos(along * ring.bend)];
    const reach = ring.radius / ring.bend + sectionOut;
    const out = reach * swingCos - ring.radius / ring.bend;
    const [x, y, z] = this.#onScreenAxes(
      reach * swingSin,
      out * tilt.sin - up * tilt.cos + ring.lift,
      out * tilt.cos + up * tilt.sin,
    );
    const normal = this.#onScreenAxes(
      normalOut * swingSin,
      normalOut * swingCos * tilt.sin - normalUp * tilt.cos,
      normalOut * swingCos * tilt.cos + normalUp * tilt.sin,
    );
    const fromEye = this.#eyeDistance - z;
    const depth = fromEye / this.#eyeDistance;
    return {
      x: this.screen.width / 2 + x / depth,
      y: this.screen.height / 2 + y / depth,
      depth,
      normal,
      facing:
        (normal[2] * fromEye - normal[0] * x - normal[1] * y) / Math.sqrt(x * x + y * y + fromEye * fromEye),
      enclosure: (ring.share * (1 - normalOut)) / 2,
    };
  }

  #onScreenAxes(along: number, across: number, forwards: number): [x: number, y: number, z: number] {
    const [yaw, lean] = [this.#yaw, this.#lean];
    const [turned, z] = [along * yaw.cos - forwards * yaw.sin, forwards * yaw.cos + along * yaw.sin];
    const [first, second] = [turned * lean.cos + across * lean.sin, across * lean.cos - turned * lean.sin];
    return this.#isUpright ? [second, first, z] : [first, second, z];
  }
}
