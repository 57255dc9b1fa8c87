import type { Point } from '../../base/geometry.ts';
import type { Pose } from '../../render/camera.ts';

/**
 * The pose at a share of the time of a flight that moves by `way` and ends at `zoom`. The closer end of the flight
 * crosses the screen in a straight line, so it never leaves the view, however deep the dive.
 */
export function poseInFlight(from: Pose, way: Point, zoom: number, time: number): Pose {
  const eased = (1 - Math.cos(Math.PI * time)) / 2;
  const now = from.zoom * (zoom / from.zoom) ** eased;
  const share = zoom > from.zoom ? 1 - ((1 - eased) * from.zoom) / now : (eased * zoom) / now;
  return { x: from.x + way.x * share, y: from.y + way.y * share, zoom: now };
}
