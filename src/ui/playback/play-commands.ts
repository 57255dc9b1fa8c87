// The commands that move the world through time, and those that undo or replace it.

import { Dices, type IconNode, Pause, Play, Redo2, StepBack, StepForward, Trash2, Undo2 } from 'lucide';
import type { Direction } from '../../simulation/history/undo-stack.ts';
import type { App } from '../shell/app.ts';
import type { CommandDetails } from '../shell/commands.ts';
import { retrace } from '../world/history-notices.ts';
import { installLeapNotice } from './leap-notice.ts';
import { SPEEDS, stopOf } from './speeds.ts';

export function installPlayCommands(app: App): void {
  const { simulation, commands } = app;
  let isBusy = false;
  // A held key must not queue up more steps than the engine can take.
  const oneAtATime = (move: () => Promise<void>) => async (event?: KeyboardEvent) => {
    if (isBusy && event?.repeat) return;
    isBusy = true;
    await move().finally(() => (isBusy = false));
  };
  const stepCommand = (
    label: string,
    key: string,
    move: () => Promise<void>,
    button?: { readonly icon: IconNode; readonly caption: string },
  ): CommandDetails => ({
    label,
    keys: [key],
    repeats: true,
    run: oneAtATime(() => {
      simulation.pause();
      return move();
    }),
    button: button && { section: 'play', isOnPhone: true, ...button },
  });
  const historyCommand = (
    direction: Direction,
    label: string,
    icon: IconNode,
    keys: string[],
  ): CommandDetails => ({
    label,
    keys,
    repeats: true,
    run: oneAtATime(() => retrace(app, direction)),
    isEnabled: () => simulation.nextStep(direction) !== undefined,
    button: {
      section: 'history',
      icon,
      isOnPhone: true,
      detail: () => simulation.nextStep(direction)?.label,
    },
  });
  const shiftSpeed = (by: number) => () =>
    simulation.configure({ speed: SPEEDS[stopOf(simulation.playback.settings.speed) + by] });
  installLeapNotice(app);
  commands.add('Play', {
    stepBack: stepCommand('Step back', ',', () => simulation.stepBack(), { icon: StepBack, caption: 'Back' }),
    play: {
      label: 'Play or pause',
      keys: ['Space'],
      keywords: 'run start stop go',
      run: () => (simulation.playing ? simulation.pause() : simulation.play()),
      button: {
        section: 'play',
        icon: Play,
        isPrimary: true,
        isOnPhone: true,
        alternate: () =>
          simulation.playing ? { icon: Pause, label: 'Pause' } : { icon: Play, label: 'Play' },
      },
    },
    step: stepCommand('Step', '.', () => simulation.step(), { icon: StepForward, caption: 'Step' }),
    step100: stepCommand('Step 100', '>', () => simulation.step(100)),
    stepBack100: stepCommand('Step back 100', '<', () => simulation.stepBack(100)),
    rewind: {
      ...stepCommand('Rewind to the beginning', 'Home', () => simulation.stepBack(Infinity)),
      keywords: 'reset restart again go back to the start',
      repeats: false,
    },
    slower: { label: 'Slower', keys: ['['], repeats: true, run: shiftSpeed(-1) },
    faster: { label: 'Faster', keys: [']'], repeats: true, run: shiftSpeed(1) },
  });
  commands.add('World', {
    randomize: {
      label: 'Randomize',
      keys: ['R'],
      keywords: 'new soup shuffle reseed reset',
      run: () => simulation.start.randomize(),
      button: { section: 'world', icon: Dices, caption: 'Random', repeats: true, isOnPhone: true },
    },
    undo: historyCommand('undo', 'Undo', Undo2, ['Ctrl+Z']),
    redo: historyCommand('redo', 'Redo', Redo2, ['Ctrl+Shift+Z', 'Ctrl+Y']),
    clearWorld: {
      label: 'Clear',
      keys: ['C'],
      keywords: 'new empty blank erase delete reset',
      run: () => simulation.start.clear(),
      button: { section: 'history', icon: Trash2 },
    },
  });
}
