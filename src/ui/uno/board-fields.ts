import type { BoardSettings } from '../../serial/protocol.ts';
import type { UnoLink } from '../../serial/uno-link.ts';
import type { FieldOptions, Section } from '../panel/section.ts';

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

/** What the board keeps in its EEPROM. */
export function addBoardFields(section: Section, link: UnoLink): void {
  const add = (label: string, name: keyof BoardSettings, options?: FieldOptions): unknown =>
    section.field(
      label,
      () => (link.settings ?? UNKNOWN)[name],
      (value) => link.changeSettings({ [name]: value }),
      { ...options, isShown: () => link.settings !== undefined },
    );
  add('Orientation', 'orientation', { options: ORIENTATIONS });
  add('Brightness', 'brightness', { min: 0, max: 15, step: 1, live: true });
  add('Stick mode', 'stickMode', { options: STICK_MODES });
  add('Invert X', 'invertX');
  add('Invert Y', 'invertY');
}
