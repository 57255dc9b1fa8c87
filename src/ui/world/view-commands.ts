import { Maximize, Torus } from 'lucide';
import { closestZoomAt } from '../../render/camera.ts';
import { isRolledUp } from '../../render/torus-loader.ts';
import { isUnbounded } from '../../topology/topology.ts';
import type { App } from '../shell/app.ts';
import { wayOfArrow } from '../shell/keys.ts';
import { lifeInView } from './life-in-view.ts';
import { toggleTorusView } from './surface-view.ts';

const PAN_PIXELS = 90;
/** In CSS pixels to a cell. */
const DIVE_ZOOM = 8;
const OUT_OF_REACH =
  'This is as close as the view comes so far out. Single cells are within reach up to 2⁵¹ from the middle.';
const RETELL_AFTER_MS = 10_000;

async function dive(app: App): Promise<void> {
  const { view, motion, messages } = app;
  const cell = await lifeInView(app);
  if (!cell) return messages.notice('There is no life in view to dive to.', { cause: 'dive' });
  motion.flyTo({ ...cell, zoom: Math.max(DIVE_ZOOM, view.camera.pose.zoom) });
  if (closestZoomAt(cell) < DIVE_ZOOM) messages.notice(OUT_OF_REACH, { cause: OUT_OF_REACH });
}

/** An endless world may have leapt since it was last measured. A long jump is not waited for. */
async function showWholeWorld({ simulation, view, motion }: App): Promise<void> {
  const isInLongJump = simulation.isBusy && !simulation.playing;
  if (isUnbounded(simulation.setup) && !isInLongJump) await simulation.read.bounds();
  motion.flyTo(view.wholeWorldPose());
}

export function installViewCommands(app: App): void {
  const { simulation, view, motion, pointer, commands } = app;
  const pan = (event: KeyboardEvent): void => {
    const { x, y } = wayOfArrow(event);
    pointer.notePan();
    motion.panBy(-PAN_PIXELS * x, -PAN_PIXELS * y);
  };
  const zoomBy = (factor: number) => (): void => motion.zoomAbout(motion.middle, factor);
  const toggle = (name: 'grid' | 'trails') => (): void =>
    simulation.setAppearance({ [name]: !simulation.appearance[name] });
  // Each frame of a zoom meets the limit again.
  let toldAt = -Infinity;
  view.camera.on('outOfReach', () => {
    if (performance.now() - toldAt < RETELL_AFTER_MS) return;
    toldAt = performance.now();
    app.messages.notice(OUT_OF_REACH, { cause: OUT_OF_REACH });
  });
  commands.add('View', {
    pan: {
      label: 'Move',
      keys: ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'],
      repeats: true,
      isKeyOnly: true,
      run: (event) => pan(event!),
    },
    zoomIn: { label: 'Zoom in', keys: ['+', '='], repeats: true, run: zoomBy(Math.SQRT2) },
    zoomOut: { label: 'Zoom out', keys: ['-'], repeats: true, run: zoomBy(Math.SQRT1_2) },
    fit: {
      label: 'Fit the whole world',
      keys: ['F'],
      keywords: 'show all zoom centre center home',
      run: () => showWholeWorld(app),
      button: { section: 'view', icon: Maximize, caption: 'Fit', isOnPhone: true },
    },
    dive: {
      label: 'Dive to the nearest cells',
      keys: ['Shift+D'],
      keywords: 'zoom in',
      run: () => dive(app),
    },
    torusView: {
      label: 'Roll into a doughnut',
      keys: ['D'],
      keywords: 'torus donut 3d flat',
      run: () => toggleTorusView(app),
      isPressed: () => isRolledUp(simulation.appearance, simulation.setup),
      button: { section: 'view', icon: Torus, caption: 'Doughnut' },
    },
    grid: { label: 'Grid lines', keys: ['G'], run: toggle('grid') },
    trails: { label: 'Trails', keys: ['T'], run: toggle('trails') },
  });
}
