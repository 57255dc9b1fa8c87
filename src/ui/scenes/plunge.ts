import { eased, flightTo } from '../../render/flight.ts';
import type { App } from '../shell/app.ts';
import { prefersReducedMotion } from '../shell/dom.ts';
import type { Plunge } from './scenes.ts';

const GROWTH_MS = 16_000;
/** Time to take in the whole, as the view comes to rest. */
const REST_MS = 2000;
const DIVE_MS = 16_000;
/** A page that was hidden or stalled carries on from where it was, with no jump. */
const LONGEST_FRAME_MS = 200;
/** In CSS pixels to a cell. */
const LAST_ZOOM = 7;
/** In the dive the goal is this share of the screen from its middle, so that the pattern behind it fills the view. */
const LEAN = 0.38;
/** The share of the dive that it takes to get there, and to come back. */
const LEAN_TIME = 0.2;
/** A leap is quick if it is few powers of two, so the generations on the way keep only this many leading bits. */
const LEADING_BITS = 5;

/** Slowly at first, so that single generations can be seen. */
function generationAt(share: number, last: number): bigint {
  if (share === 1) return BigInt(last);
  const wanted = last ** (0.35 * share + 0.65 * share ** 2);
  const grain = 2 ** Math.max(0, Math.ceil(Math.log2(wanted)) - LEADING_BITS);
  return BigInt(Math.floor(wanted / grain) * grain);
}

/** Shows each share of a time, from near 0 up to 1. */
async function during(
  milliseconds: number,
  signal: AbortSignal,
  show: (share: number) => unknown,
): Promise<void> {
  let before = performance.now();
  for (let share = 0; share < 1;) {
    await new Promise(requestAnimationFrame);
    if (signal.aborted) return;
    const elapsed = Math.min(LONGEST_FRAME_MS, performance.now() - before);
    before = performance.now();
    share = prefersReducedMotion() ? 1 : Math.min(1, share + elapsed / milliseconds);
    await show(share);
  }
}

/** The first leaps are so short that `auto` would keep a grid, which is then too large to leave in good time. */
async function onHashLife({ simulation, messages }: App, work: () => Promise<void>): Promise<void> {
  const chosen = simulation.engineChoice;
  if (chosen === 'hashlife') return work();
  if (chosen !== 'auto')
    messages.notice('No grid can hold this scene, so the engine is now chosen automatically.');
  await simulation.configure({ engine: 'hashlife' });
  try {
    await work();
  } finally {
    if (simulation.engineChoice === 'hashlife') await simulation.configure({ engine: 'auto' });
  }
}

/** Grows, dives and plays, until `control` is aborted. It does that itself when the user takes over the world or the view. */
export function runPlunge(app: App, plunge: Plunge, control: AbortController): Promise<void> {
  return onHashLife(app, async () => {
    if (!control.signal.aborted) await growAndDive(app, plunge, control);
  });
}

async function growAndDive(app: App, { generation, place }: Plunge, control: AbortController): Promise<void> {
  const { simulation, view, motion, pointer, commands, statusFeed } = app;
  const { signal } = control;
  const stop = (): void => control.abort();
  const stopFraming = (): unknown => view.framer && commands.runById('keepInView');
  let reached = simulation.generation;
  commands.runById('keepInView');
  let { framer } = view;
  const stopUnlessOurs = (): unknown => view.framer === framer || stop();
  for (const stopListening of [
    pointer.on('pan', stop),
    pointer.on('tool', stop),
    motion.on('start', stop),
    view.on('frame', stopUnlessOurs),
    simulation.on('cells', ({ cause }) => (cause === 'step' && simulation.generation <= reached) || stop()),
    simulation.on('settings', () => (simulation.playing || simulation.appearance.view === 'torus') && stop()),
    (): unknown => view.framer === framer && stopFraming(),
  ])
    signal.addEventListener('abort', stopListening);
  view.canvas.addEventListener('pointerdown', stop, { signal });

  const grow = async (share: number): Promise<void> => {
    const leap = generationAt(share, generation) - reached;
    if (leap <= 0n) return;
    reached += leap;
    await simulation.step(leap, signal);
  };

  try {
    await statusFeed.whileLeaping(() => during(GROWTH_MS, signal, grow));
    await during(REST_MS, signal, () => undefined);
    if (signal.aborted) return;
    stopFraming();
    framer = undefined;
    const { width, height } = view.clearArea();
    const flight = flightTo(view.camera, { ...place, zoom: LAST_ZOOM });
    await during(DIVE_MS, signal, (share) => {
      view.camera.moveTo(flight.poseAt(eased(share)));
      const lean = LEAN * eased(Math.min(1, Math.min(share, 1 - share) / LEAN_TIME));
      view.camera.panBy(lean * width * Math.sign(place.x), lean * height * Math.sign(place.y));
    });
    if (!signal.aborted) simulation.play();
  } finally {
    stop();
  }
}
