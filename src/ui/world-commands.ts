import { Dices, Maximize, Pause, Play, Redo2, StepBack, StepForward, Trash2, Undo2 } from 'lucide';
import { rectOf } from '../core/geometry.ts';
import type { Pose } from '../render/camera.ts';
import type { App } from './app.ts';
import { clearArea } from './clear-area.ts';
import { type Command, wayOfArrow } from './commands.ts';
import { SPEEDS, stopOf } from './speeds.ts';

const PAN_PIXELS = 90;

function playCommands({ life }: App): Command[] {
  const group = 'Play';
  let isBusy = false;
  // A held key must not queue up more steps than the engine can take.
  const paused = (move: () => Promise<void>) => async (event?: KeyboardEvent) => {
    if (isBusy && event?.repeat) return;
    life.pause();
    isBusy = true;
    await move().finally(() => (isBusy = false));
  };
  const shiftSpeed = (by: number) => () =>
    life.configure({ speed: SPEEDS[stopOf(life.playback.settings.speed) + by] });
  return [
    {
      label: 'Step back',
      group,
      keys: [','],
      repeats: true,
      run: paused(() => life.stepBack()),
      button: { section: 'play', icon: StepBack },
    },
    {
      label: 'Play or pause',
      group,
      keys: ['Space'],
      run: () => (life.playing ? life.pause() : life.play()),
      button: {
        section: 'play',
        icon: Play,
        isPrimary: true,
        alternate: () => (life.playing ? { icon: Pause, label: 'Pause' } : { icon: Play, label: 'Play' }),
      },
    },
    {
      label: 'Step',
      group,
      keys: ['.'],
      repeats: true,
      run: paused(() => life.step()),
      button: { section: 'play', icon: StepForward },
    },
    { label: 'Step 100', group, keys: ['>'], repeats: true, run: paused(() => life.step(100)) },
    { label: 'Step back 100', group, keys: ['<'], repeats: true, run: paused(() => life.stepBack(100)) },
    { label: 'Back to the beginning', group, keys: ['Home'], run: paused(() => life.stepBack(Infinity)) },
    { label: 'Slower', group, keys: ['['], repeats: true, run: shiftSpeed(-1) },
    { label: 'Faster', group, keys: [']'], repeats: true, run: shiftSpeed(1) },
    {
      label: 'Randomize',
      group: 'World',
      keys: ['R'],
      run: () => life.randomize(),
      button: { section: 'world', icon: Dices },
    },
    {
      label: 'Clear',
      group: 'World',
      keys: ['C'],
      run: () => life.reset({ start: 'empty', paused: true }),
      button: { section: 'world', icon: Trash2 },
    },
    {
      label: 'Undo',
      group: 'World',
      keys: ['Ctrl+Z'],
      repeats: true,
      run: paused(() => life.undo()),
      isEnabled: () => life.timeline.canUndo,
      button: { section: 'history', icon: Undo2 },
    },
    {
      label: 'Redo',
      group: 'World',
      keys: ['Ctrl+Shift+Z', 'Ctrl+Y'],
      repeats: true,
      run: paused(() => life.redo()),
      isEnabled: () => life.timeline.canRedo,
      button: { section: 'history', icon: Redo2 },
    },
  ];
}

function viewCommands({ life, view, motion, pointer }: App): Command[] {
  const group = 'View';
  const wholeWorld = (): Pose =>
    view.isPartlyCovered
      ? view.camera.poseFor(rectOf(life.setup.size), 1, clearArea())
      : view.wholeWorldPose();
  const pan = (event: KeyboardEvent): void => {
    const { x, y } = wayOfArrow(event);
    pointer.emit('pan', undefined);
    motion.panBy(-PAN_PIXELS * x, -PAN_PIXELS * y);
  };
  return [
    {
      label: 'Move',
      group,
      keys: ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'],
      repeats: true,
      run: (event) => pan(event!),
    },
    {
      label: 'Zoom in',
      group,
      keys: ['+', '='],
      repeats: true,
      run: () => motion.zoomAbout(motion.middle, Math.SQRT2),
    },
    {
      label: 'Zoom out',
      group,
      keys: ['-'],
      repeats: true,
      run: () => motion.zoomAbout(motion.middle, Math.SQRT1_2),
    },
    {
      label: 'Show the whole world',
      group,
      keys: ['F'],
      run: () => motion.flyTo(wholeWorld()),
      button: { section: 'more', icon: Maximize },
    },
    {
      label: 'Grid lines',
      group,
      keys: ['G'],
      run: () => life.setAppearance({ grid: !life.appearance.grid }),
    },
    {
      label: 'Trails',
      group,
      keys: ['T'],
      run: () => life.setAppearance({ trails: !life.appearance.trails }),
    },
  ];
}

export function installWorldCommands(app: App): void {
  app.commands.add(...playCommands(app), ...viewCommands(app));
}
