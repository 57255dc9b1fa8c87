import { LifeError } from '../base/errors.ts';
import { cornerOf, sameSize, type Size } from '../base/geometry.ts';
import { isSoftwareRenderer, rendererOf } from '../engines/gpu/renderer-name.ts';
import type { Pose } from '../render/camera.ts';
import { CanvasView, type Scene } from '../render/canvas-view.ts';
import type { Simulation } from '../simulation/simulation.ts';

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
export function attachView(simulation: Simulation, context: CanvasRenderingContext2D): CanvasView {
  const scene: Scene = {
    get setup() {
      return simulation.setup;
    },
    get generation() {
      return simulation.generation;
    },
    get appearance() {
      return simulation.appearance;
    },
    paint: (requestFor, inTurn) => simulation.read.paint(requestFor, inTurn),
  };
  const view = new CanvasView(context, scene);
  const { box: firstBox } = simulation.opening;
  let { generation } = simulation;
  let wasPattern = firstBox !== undefined;
  /** In fast play they show where the action is. Frozen, they would only blur the world that play stopped at. */
  let hasGhosts = false;
  const firstPose = simulation.bookmark.viewing.pose ?? view.firstPose(firstBox);
  view.camera.on('move', (pose) => simulation.notePose(pose));
  view.camera.moveTo(firstPose);
  simulation.on('pose', (pose) => view.camera.moveTo(pose));

  simulation.on('cells', ({ cause, box, setupBefore: setup }) => {
    const { pose } = view.camera;
    const resized = !sameSize(setup.size, simulation.setup.size);
    if (setup !== simulation.setup) view.reshape();
    if (cause === 'begin') {
      // One soup after another keeps the view that the user chose.
      if (resized || box || (wasPattern && simulation.origin.start === 'random'))
        view.camera.moveTo(view.firstPose(box));
      wasPattern = box !== undefined;
    } else if (resized) {
      view.camera.moveTo(poseAfterResize(pose, setup.size, simulation.setup.size, view.wholeWorldPose()));
    }
    const isLeap = simulation.generation - generation > LONGEST_TRAIL;
    hasGhosts = isLeap && simulation.playing;
    view.repaint((cause === 'step' || cause === 'edit') && (simulation.playing || !isLeap));
    ({ generation } = simulation);
  });
  simulation.on('settings', (changed) => {
    if (changed === 'appearance') view.repaint();
    if (hasGhosts && !simulation.playing) {
      hasGhosts = false;
      view.repaint(false);
    }
  });
  simulation.on('dispose', () => view.dispose());
  return view;
}
