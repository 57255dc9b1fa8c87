// To find a place, the autopilot counts the cells in a grid of bins twice, picks a bin by how much its count changed, and
// does the same within that bin. Still lifes and blinkers keep their counts, so it passes over ash.

import { sleep } from '../../base/clock.ts';
import { intersect, type Point, type Rect } from '../../base/geometry.ts';
import { type Pose, samePose } from '../../render/camera.ts';
import { eased, flightTo } from '../../render/flight.ts';
import type { App } from '../shell/app.ts';
import { prefersReducedMotion } from '../shell/dom.ts';
import { type ActivitySearch, findActivity } from './find-activity.ts';

/** How long it keeps still after the user has moved the camera, and after anything else has. */
const REST_MS = { user: 20_000, other: 2000 };
const DRIFT_MS = 8000;
/** A flight takes this long, and as long again for each tenfold change of zoom. */
const FLIGHT_MS = 4000;
const COUNT_GAP_MS = 400;
/** About how long a search takes: it counts twice at each of up to three scales. */
const SEARCH_MS = 1500;
/** A page that was hidden or stalled carries on from where it was, with no jump. */
const LONGEST_FRAME_MS = 250;
/** The least and the most CSS pixels to a cell at the bottom of a dive. */
const DIVE_ZOOMS = [4, 7];
/** The zoom at the end of each stage of a dive, as a share of that. */
const DIVE_STAGES = [0.55, 1, 0.85];

const between = (low: number, high: number): number => low + Math.random() * (high - low);

export interface Autopilot {
  isOn(): boolean;
  turn(on: boolean): void;
}

/** Drifts over the whole world, dives to where things are happening, and pulls back out. It flies only during play, until `signal` aborts. */
export function startAutopilot(app: App, signal: AbortSignal): Autopilot {
  let isOn = !prefersReducedMotion();
  let tour: AbortController | undefined;
  let restUntil = 0;
  let timer = 0;
  let isMoving = false;
  const { simulation, view, messages } = app;
  const { camera } = view;
  const options = { signal, passive: true };
  const yieldToUser = (): void => rest(REST_MS.user);
  view.canvas.addEventListener('pointerdown', yieldToUser, options);
  view.canvas.addEventListener('wheel', yieldToUser, options);
  view.canvas.addEventListener('pointermove', ({ buttons }) => buttons && yieldToUser(), options);
  let lastKeyAt = -Infinity;
  addEventListener('keydown', () => (lastKeyAt = performance.now()), { signal, capture: true });
  let before = camera.pose;
  const restAfterMove = (pose: Pose): void => {
    // A new world reports a move to where the camera already is, and must not interrupt a flight.
    const hasMoved = !samePose(pose, before);
    before = pose;
    if (!hasMoved || isMoving) return;
    rest(performance.now() - lastKeyAt < REST_MS.other ? REST_MS.user : REST_MS.other);
  };
  const restAfterPlayOrPause = (changed: string): unknown => changed === 'playing' && rest(REST_MS.other);
  signal.addEventListener('abort', camera.on('move', restAfterMove));
  signal.addEventListener('abort', simulation.on('settings', restAfterPlayOrPause));
  signal.addEventListener('abort', () => turn(false));
  rest(REST_MS.other);

  function turn(on: boolean): void {
    isOn = on;
    restUntil = 0;
    rest(0);
  }

  /** Stops at once, and starts again when every rest that was asked for is over. */
  function rest(milliseconds: number): void {
    tour?.abort();
    clearTimeout(timer);
    restUntil = Math.max(restUntil, performance.now() + milliseconds);
    if (!isOn || !simulation.playing) return;
    const { signal } = (tour = new AbortController());
    const start = (): void => messages.attempt(() => flyTours(signal), 'autopilot');
    timer = window.setTimeout(start, restUntil - performance.now());
  }

  async function flyTours(signal: AbortSignal): Promise<void> {
    // The camera is following an object, or all the life.
    if (camera.pin ?? view.framer) return rest(REST_MS.other);
    while (!signal.aborted) {
      await flyTo(widePose(), signal);
      let place = await flyAndSearch(widePose(), camera.extent, signal, DRIFT_MS);
      const closest = Math.max(between(DIVE_ZOOMS[0], DIVE_ZOOMS[1]), 2 * view.wholeWorldPose().zoom);
      // A fire lasts only seconds, so the dive is in stages, and each aims at what is burning when it begins.
      for (const share of DIVE_STAGES) {
        if (!place) break;
        const target = { ...place, zoom: share * closest };
        place = await flyAndSearch(target, surroundingsOf(target), signal);
      }
    }
  }

  /** What the screen would show at that pose, and half as much again. */
  function surroundingsOf({ x, y, zoom }: Pose): Rect {
    const { screen, extent } = camera;
    const [width, height] = [screen.width, screen.height].map((side) => Math.ceil((1.5 * side) / zoom));
    const around = { x: Math.round(x - width / 2), y: Math.round(y - height / 2), width, height };
    return intersect(around, extent) ?? extent;
  }

  /** All of the world, never quite the same way twice. A torus is turned; a flat world stays near the middle. */
  function widePose(): Pose {
    const { width, height } = simulation.extent;
    const { pose, torus } = camera;
    const whole = view.wholeWorldPose();
    if (torus)
      return {
        x: pose.x + width / 8,
        y: whole.y - height * between(0, 0.06),
        zoom: whole.zoom * between(0.95, 1.1),
      };
    const [right, down] = [width, height].map((side) => side * between(-0.04, 0.04));
    return { x: whole.x + right, y: whole.y + down, zoom: whole.zoom * between(1.15, 1.5) };
  }

  /** The search begins late in the flight, so that what it finds is fresh when the flight ends. */
  async function flyAndSearch(
    target: Pose,
    rect: Rect,
    signal: AbortSignal,
    duration = timeTo(target),
  ): Promise<Point | undefined> {
    const { read } = simulation;
    const search: ActivitySearch = {
      counts: async (...parameters) => (signal.aborted ? undefined : read.counts(...parameters)),
      wait: () => sleep(COUNT_GAP_MS),
      random: Math.random,
    };
    const finding = sleep(duration - SEARCH_MS).then(() => findActivity(rect, search));
    return (await Promise.all([finding, flyTo(target, signal, duration)]))[0];
  }

  function timeTo({ zoom }: Pose): number {
    return FLIGHT_MS * (1 + Math.abs(Math.log10(zoom / camera.pose.zoom)));
  }

  async function flyTo(target: Pose, signal: AbortSignal, duration = timeTo(target)): Promise<void> {
    const flight = flightTo(camera, target);
    for (let [elapsed, before] = [0, performance.now()]; elapsed < duration;) {
      await new Promise(requestAnimationFrame);
      if (signal.aborted) return;
      elapsed = Math.min(duration, elapsed + Math.min(LONGEST_FRAME_MS, performance.now() - before));
      before = performance.now();
      isMoving = true;
      camera.moveTo(flight.poseAt(eased(elapsed / duration)));
      isMoving = false;
    }
  }
  return { isOn: () => isOn, turn };
}
