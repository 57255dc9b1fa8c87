import { misuse } from '../base/errors.ts';
import { sameSize } from '../base/geometry.ts';
import { drawsOnGpu } from '../engines/gpu/renderer-name.ts';
import { Canvas2dPresenter } from '../render/canvas-2d-presenter.ts';
import { CanvasView, type Display } from '../render/canvas-view.ts';
import { poseAfterResize } from '../render/poses.ts';
import type { ShownSimulation } from '../render/shown-simulation.ts';
import { isUnbounded } from '../topology/topology.ts';
import { isRushing } from '../simulation/playback/leaps.ts';
import { followView } from './follow-view.ts';

/** After a step longer than this, trails show where cells were long ago, and not the way that they came. */
const LONGEST_TRAIL = 8;

/** `willReadFrequently` keeps a canvas off the GPU, which is quicker when that GPU is itself software. */
export function context2dOf(canvas: HTMLCanvasElement, alpha = false): CanvasRenderingContext2D {
  const context = canvas?.getContext?.('2d', { alpha, willReadFrequently: !drawsOnGpu() });
  if (context) return context;
  const message = 'The canvas must be a canvas element that has no WebGL or WebGPU context.';
  throw misuse(message);
}

/** A display that draws with Canvas 2D, and has no overlays. */
export function displayOn(canvas: HTMLCanvasElement): Display {
  const context = context2dOf(canvas);
  return { canvas, createPresenter: (camera) => new Canvas2dPresenter(context, camera) };
}

/** Shows a world on a canvas, and keeps it shown until the world is disposed of. */
export function attachView(simulation: ShownSimulation, display: Display): CanvasView {
  const view = new CanvasView(display, simulation);
  const { box: firstBox } = simulation.opening;
  let { generation } = simulation;
  let wasPattern = firstBox !== undefined;
  /** Trails across long steps show where the action is in fast play, but would only blur a paused world. */
  let hasLongTrails = false;
  const firstPose = simulation.pose ?? view.firstPose(firstBox);
  view.camera.on('move', (pose) => (simulation.pose = pose));
  view.camera.moveTo(firstPose);
  followView(simulation, view);

  simulation.on('cells', ({ cause, box, setupBefore: setup }) => {
    const { pose } = view.camera;
    const resized = !sameSize(setup.size, simulation.setup.size);
    if (setup !== simulation.setup) view.reshape();
    if (cause === 'begin') {
      // One soup after another keeps the view that the user chose.
      if (resized || box || isUnbounded(setup) || (wasPattern && simulation.origin.start === 'random'))
        view.camera.moveTo(view.firstPose(box));
      wasPattern = box !== undefined;
    } else if (resized) {
      view.camera.moveTo(poseAfterResize(pose, setup, simulation.moment.head.change, view.wholeWorldPose()));
    }
    const isLeap =
      simulation.generation - generation > Math.max(LONGEST_TRAIL, simulation.appearance.trailLength / 4);
    hasLongTrails = isLeap && simulation.playing;
    view.repaint((cause === 'step' || cause === 'edit') && (simulation.playing || !isLeap));
    ({ generation } = simulation);
  });
  simulation.on('settings', (changed) => {
    if (changed === 'appearance') view.repaint();
    if (changed === 'pose') view.camera.moveTo(simulation.pose!);
    if (hasLongTrails && !simulation.playing) {
      hasLongTrails = false;
      view.repaint(false);
    }
  });
  const noteSpeed = (): void => {
    const wasRushing = view.isRushing;
    view.isRushing = simulation.playing && isRushing(simulation.playback.settings.speed);
    if (wasRushing && !view.isRushing) view.repaint();
  };
  noteSpeed();
  simulation.on('settings', noteSpeed);
  simulation.on('dispose', () => view.dispose());
  return view;
}
