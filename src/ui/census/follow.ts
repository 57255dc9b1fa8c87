import { tickOf } from '../../base/generations.ts';
import { clamp, middleOf, type Point } from '../../base/geometry.ts';
import { wayAsSeen } from '../../topology/unrolled.ts';
import type { App } from '../shell/app.ts';
import { prefersReducedMotion } from '../shell/dom.ts';
import { boxAt, type TrackedObject } from './tracked-object.ts';

const APPROACH_MS = 700;
/** In slow play the camera glides after the ship, and does not jump with each generation. */
const GLIDE_MS = 160;
/** In generations. Beyond it the camera is locked to the ship, which is what keeps it still at speed. */
const LONGEST_LAG = 2;

/** Keeps a spaceship in the middle of the screen, until the function returned is called. */
export function follow({ simulation, view }: App, ship: TrackedObject): () => void {
  const placeAt = (generation: number): Point => middleOf(boxAt(ship, generation, simulation.setup));
  const start = performance.now();
  const first = tickOf(simulation.generation);
  const offset = wayAsSeen(simulation.setup, placeAt(first), view.camera.pose);
  const isGentle = !prefersReducedMotion();
  let last = { time: start, generation: first, lag: 0 };

  view.track((generation) => {
    const time = performance.now();
    const fading = last.lag * Math.exp((last.time - time) / GLIDE_MS);
    const behind = clamp(fading + generation - last.generation, -LONGEST_LAG, LONGEST_LAG);
    const lag = isGentle && Math.abs(behind) > 0.02 ? behind : 0;
    last = { time, generation, lag };
    const ahead = isGentle ? Math.max(0, 1 - (time - start) / APPROACH_MS) : 0;
    if (lag !== 0 || ahead > 0) view.repaint();
    const [{ x, y }, eased] = [placeAt(generation - lag), ahead * ahead * (3 - 2 * ahead)];
    return { x: x + offset.x * eased, y: y + offset.y * eased };
  });
  return () => view.track(undefined);
}
