// The world that a newcomer meets. Left alone, a soup is ash within a minute, so until somebody takes over, one follows another.

import type { App } from '../shell/app.ts';

/** By then a kaleidoscope has burnt down to a few fires. */
const LAST_GENERATION = 900;
const FADE_MS = 900;

/** With a whole number of the device's pixels to a cell, so that all cells are the same size. */
function fillWindow({ view: { camera, canvas }, simulation: { extent } }: App): void {
  const pixels = Math.ceil(Math.max(canvas.width / extent.width, canvas.height / extent.height));
  camera.moveTo({ ...camera.poseFor(extent), zoom: (pixels * camera.screen.width) / canvas.width });
}

async function showNext(app: App, signal: AbortSignal): Promise<void> {
  const fades = [...document.querySelectorAll('#world, .gpu-picture')].map((picture) =>
    picture.animate({ filter: 'opacity(0)' }, { duration: FADE_MS, fill: 'both', easing: 'ease-in-out' }),
  );
  const fadeIn = (): void => {
    for (const fade of fades) {
      fade.onfinish = (): void => fade.cancel();
      fade.updatePlaybackRate(-1);
      fade.play();
    }
  };
  signal.addEventListener('abort', fadeIn);
  try {
    await fades[0].finished;
    if (!signal.aborted) await app.simulation.start.nextOpening();
    if (!signal.aborted) fillWindow(app);
  } finally {
    signal.removeEventListener('abort', fadeIn);
    if (!signal.aborted) fadeIn();
  }
}

/** Its signal aborts when the user, or a program, takes over. The offer of scenes can be closed without that. */
export function runOpening(app: App): AbortSignal {
  const { simulation, view, messages } = app;
  const control = new AbortController();
  const { signal } = control;
  let isChanging = false;
  fillWindow(app);
  const onCells = ({ cause }: { readonly cause: string }): void => {
    if (cause !== 'step' && cause !== 'begin') return control.abort();
    if (isChanging || !simulation.playing || simulation.generation < LAST_GENERATION) return;
    isChanging = true;
    messages.attempt(() => showNext(app, signal).finally(() => (isChanging = false)));
  };
  const resizes = new ResizeObserver(() => fillWindow(app));
  resizes.observe(view.canvas);
  for (const stopListening of [
    simulation.on('cells', onCells),
    simulation.on('replace', ({ by }) => by === 'reseed' || control.abort()),
    simulation.on('settings', () => isChanging || control.abort()),
    (): void => resizes.disconnect(),
  ])
    signal.addEventListener('abort', stopListening);
  const onInput = ({ target }: Event): unknown =>
    (target instanceof Element && target.closest('.scene-card')) || control.abort();
  for (const type of ['pointerdown', 'keydown', 'wheel'])
    addEventListener(type, onInput, { signal, capture: true, passive: true });
  return signal;
}
