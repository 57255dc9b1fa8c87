// The way from one pose to another that seems shortest, after van Wijk and Nuij's "Smooth and efficient zooming and
// panning": it pulls back until both places are in sight, and has its goal in the middle early in a dive.

import { shiftedNear } from '../topology/unrolled.ts';
import type { Camera, Pose } from './camera.ts';
import { nudged, offsetBetween } from './fine-points.ts';

/** A journey of this many pixels is as long as a zoom by a factor of e. */
const PIXELS_FOR_A_ZOOM = 500;
/** The curve needs some distance, so a zoom on the spot is taken to move by this share of the wider view. */
const LEAST_DISTANCE = 1e-6;

export interface Flight {
  /** Its length, in doublings of the zoom. */
  readonly octaves: number;
  /** From 0 to 1, at an even pace. */
  poseAt(share: number): Pose;
}

/** Starts and ends a flight gently. */
export function eased(time: number): number {
  return time * time * (3 - 2 * time);
}

/** From where the camera is. It goes the short way round a torus. */
export function flightTo(camera: Camera, goal: Pose): Flight {
  const from = camera.pose;
  const to = { ...shiftedNear(camera.setup, goal, from), zoom: camera.limitZoom(goal.zoom, goal) };
  const way = offsetBetween(from, to);
  const firstSpan = PIXELS_FOR_A_ZOOM / from.zoom;
  const lastSpan = PIXELS_FOR_A_ZOOM / to.zoom;
  const distance = Math.max(Math.hypot(way.x, way.y), LEAST_DISTANCE * Math.max(firstSpan, lastSpan));
  const lean = ((firstSpan - lastSpan) / distance) * (firstSpan + lastSpan);
  // Along the curve, 0 is where the view is widest.
  const start = Math.asinh((lean - distance) / (2 * firstSpan));
  const end = Math.asinh((lean + distance) / (2 * lastSpan));
  const poseAt = (share: number): Pose => {
    if (share >= 1) return to;
    const now = start + (end - start) * share;
    const gone = (firstSpan / distance) * (Math.sinh(now - start) / Math.cosh(now));
    const left = (lastSpan / distance) * (Math.sinh(end - now) / Math.cosh(now));
    // It is measured from the nearer end, or a dive would miss by many screens.
    const [near, part] = gone < left ? [from, gone] : [to, -left];
    const zoom = from.zoom * (Math.cosh(now) / Math.cosh(start));
    return { ...nudged(near, { x: way.x * part, y: way.y * part }), zoom };
  };
  return { octaves: (end - start) / Math.LN2, poseAt };
}
