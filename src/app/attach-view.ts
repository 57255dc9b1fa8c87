import { LifeError } from '../core/errors.ts';
import { cornerOf, sameSize, type Size } from '../core/geometry.ts';
import { isSoftwareRenderer, rendererOf } from '../engines/gpu/renderer-name.ts';
import type { Pose } from '../render/camera.ts';
import { CanvasView } from '../render/canvas-view.ts';
import type { Life } from './life.ts';

/** After a single step longer than this, the picture before it is no trail but a ghost. */
const LONGEST_TRAIL = 8;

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

/** Stays on the same cells, unless the new world is small enough to be seen whole. */
function poseAfterResize(pose: Pose, from: Size, to: Size, whole: Pose): Pose {
  if (whole.zoom >= pose.zoom) return whole;
  const [before, after] = [cornerOf(from), cornerOf(to)];
  return { ...pose, x: pose.x + before.x - after.x, y: pose.y + before.y - after.y };
}

/** Shows a world on a canvas, and keeps it shown until the world is disposed of. */
export function attachView(life: Life, context: CanvasRenderingContext2D): CanvasView {
  const view = new CanvasView(context, life);
  let { setup, appearance, generation } = life;
  let wasPattern = life.firstBox !== undefined;
  /** In fast play they show where the action is. Frozen, they would only blur the world that play stopped at. */
  let hasGhosts = false;
  life.isWatched = true;
  view.camera.moveTo(view.firstPose(life.firstBox));
  view.on('error', (error) => life.emit('error', error));

  life.on('cells', ({ cause, box }) => {
    const { pose } = view.camera;
    const resized = !sameSize(setup.size, life.setup.size);
    if (setup !== life.setup) view.reshape();
    if (cause === 'begin') {
      // One soup after another keeps the view that the user chose.
      if (resized || box || (wasPattern && life.origin.start === 'random'))
        view.camera.moveTo(view.firstPose(box));
      wasPattern = box !== undefined;
    } else if (resized) {
      view.camera.moveTo(poseAfterResize(pose, setup.size, life.setup.size, view.wholeWorldPose()));
    }
    const isLeap = life.generation - generation > LONGEST_TRAIL;
    hasGhosts = isLeap && life.playing;
    view.repaint((cause === 'step' || cause === 'edit') && (life.playing || !isLeap));
    ({ setup, generation } = life);
  });
  life.on('settings', () => {
    if (appearance !== life.appearance) view.repaint();
    appearance = life.appearance;
    if (hasGhosts && !life.playing) {
      hasGhosts = false;
      view.repaint(false);
    }
  });
  life.on('dispose', () => view.dispose());
  return view;
}
