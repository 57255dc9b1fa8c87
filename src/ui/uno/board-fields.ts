import type { BoardSettings } from '../../serial/protocol.ts';
import type { UnoLink } from '../../serial/uno-link.ts';
import type { FieldOptions, Section } from '../panel/section.ts';
import type { App } from '../shell/app.ts';

const ORIENTATIONS = {
  'Not turned': 0,
  'Turned right': 1,
  'Upside down': 2,
  'Turned left': 3,
  Mirrored: 4,
  'Mirrored, turned right': 5,
  'Mirrored, upside down': 6,
  'Mirrored, turned left': 7,
};
const STICK_MODES = { 'Position picks a cell': 'position', 'Each push nudges': 'nudge' };
/** Gives the hidden fields their types until a board has told its own. */
const UNKNOWN: BoardSettings = {
  orientation: 0,
  brightness: 0,
  stickMode: 'position',
  invertX: false,
  invertY: false,
};

/** A board that is listening confirms a change well within this time, so it needs no words. */
const CONFIRMATION_MS = 400;
const NOT_SAVED = 'Not saved yet: the board has not answered. The change is sent again when it does.';

/** What the board keeps in its EEPROM. */
export function addBoardFields({ panel, messages }: App, section: Section, link: UnoLink): void {
  let isOverdue = false;
  let timer = 0;
  const change = (changes: Partial<BoardSettings>): void => {
    isOverdue &&= link.hasUnsavedSettings;
    link.changeSettings(changes);
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      isOverdue = true;
      panel.refresh();
    }, CONFIRMATION_MS);
  };
  const add = (label: string, name: keyof BoardSettings, options?: FieldOptions): unknown =>
    section.field(
      label,
      () => (link.settings ?? UNKNOWN)[name],
      (value) => change({ [name]: value }),
      { ...options, isShown: () => link.settings !== undefined },
    );
  add('Orientation', 'orientation', { options: ORIENTATIONS });
  add('Brightness', 'brightness', { min: 0, max: 15, step: 1, live: true });
  add('Stick mode', 'stickMode', { options: STICK_MODES });
  add('Invert X', 'invertX');
  add('Invert Y', 'invertY');
  section.note(() => (isOverdue && link.hasUnsavedSettings ? NOT_SAVED : ''));
  link.on('settingsLost', () =>
    messages.notice('Arduino Uno: The board did not confirm the last change to its settings.'),
  );
}
