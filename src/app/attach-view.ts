import { LifeError } from '../core/errors.ts';
import { sameSize } from '../core/geometry.ts';
import { isSoftwareRenderer, rendererOf } from '../engines/gpu/renderer-name.ts';
import { CanvasView } from '../render/canvas-view.ts';
import type { Life } from './life.ts';

function isGpuEmulated(): boolean {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  const isEmulated = gl !== null && isSoftwareRenderer(rendererOf(gl));
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return isEmulated;
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  // `willReadFrequently` keeps a canvas off the GPU, which is quicker when that GPU is itself software.
  const context = canvas?.getContext?.('2d', { alpha: false, willReadFrequently: isGpuEmulated() });
  if (context) return context;
  throw new LifeError(
    'invalid-option',
    'The canvas must be a canvas element that has no WebGL or WebGPU context.',
  );
}

/** Shows a world on a canvas, and keeps it shown until the world is disposed of. */
export function attachView(life: Life, context: CanvasRenderingContext2D): CanvasView {
  const view = new CanvasView(context, life);
  let { setup, appearance } = life;
  let wasPattern = life.firstBox !== undefined;
  life.isWatched = true;
  view.camera.moveTo(view.firstPose(life.firstBox));
  view.on('error', (error) => life.emit('error', error));

  life.on('cells', ({ cause, box }) => {
    const resized = !sameSize(setup.size, life.setup.size);
    if (setup !== life.setup) view.reshape();
    setup = life.setup;
    // One soup after another keeps the view that the user chose.
    if (resized || box || (cause === 'begin' && wasPattern && life.origin.start === 'random')) {
      view.camera.moveTo(view.firstPose(box));
    }
    if (cause === 'begin') wasPattern = box !== undefined;
    view.repaint(cause === 'step' || cause === 'edit');
  });
  life.on('settings', () => {
    if (appearance !== life.appearance) view.repaint();
    appearance = life.appearance;
  });
  life.on('dispose', () => view.dispose());
  return view;
}
