// The keys of editing. They load with the page, for the command list; what they do is in `editor.ts`.

import type { Command } from '../shell/commands.ts';

const ARROWS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'];
const PHASE_WORDS = 'phase advance selection stamp paste generation timing';

export const ACTIONS = {
  size: { label: 'Brush size', group: 'Draw', keys: ['1', '2', '3', '4', '5', '6'], isKeyOnly: true },
  nextState: { label: 'Draw with the next state', group: 'Draw', keys: ['Z'], repeats: true },
  previousState: { label: 'Draw with the previous state', group: 'Draw', keys: ['Shift+Z'], repeats: true },
  moveCursor: { label: 'Move the cell cursor', group: 'Draw', keys: ARROWS, repeats: true, isKeyOnly: true },
  dragCursor: {
    label: 'Draw or select',
    group: 'Draw',
    keys: ARROWS.map((key) => `Shift+${key}`),
    repeats: true,
    isKeyOnly: true,
  },
  press: { label: 'Use the tool at the cursor', group: 'Draw', keys: ['Enter'], isKeyOnly: true },
  overwrite: { label: 'Stamp over what is there', group: 'Draw', keys: ['O'] },
  escape: { label: 'Cancel or deselect', group: 'Draw', keys: ['Escape'] },
  selectAll: { label: 'Select all', group: 'Selection', keys: ['Ctrl+A'] },
  cut: { label: 'Cut', group: 'Selection', keys: ['Ctrl+X'] },
  copy: { label: 'Copy', group: 'Selection', keys: ['Ctrl+C'] },
  paste: { label: 'Paste', group: 'Selection', keys: ['Ctrl+V'] },
  anticlockwise: { label: 'Rotate left', group: 'Selection', keys: ['Q'] },
  clockwise: { label: 'Rotate right', group: 'Selection', keys: ['W'] },
  leftToRight: { label: 'Flip left to right', group: 'Selection', keys: ['X'] },
  topToBottom: { label: 'Flip top to bottom', group: 'Selection', keys: ['Y'] },
  phaseBack: {
    label: 'Step back by itself',
    group: 'Selection',
    keys: ['Shift+Q'],
    keywords: PHASE_WORDS,
    repeats: true,
  },
  phaseOn: {
    label: 'Step on by itself',
    group: 'Selection',
    keys: ['Shift+W'],
    keywords: PHASE_WORDS,
    repeats: true,
  },
  clear: { label: 'Clear the selection', group: 'Selection', keys: ['Delete', 'Backspace'] },
  fill: { label: 'Fill at random', group: 'Selection', keys: ['Shift+R'] },
} as const satisfies Record<string, Omit<Command, 'id' | 'run'>>;

export type ActionName = keyof typeof ACTIONS;

/** What each action would do just now. One that is missing leaves its key to the page or the browser. */
export type Handlers = Partial<Record<ActionName, false | ((event: KeyboardEvent) => unknown)>>;
