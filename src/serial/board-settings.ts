// What a board keeps through a power cut, and its bytes: firmware/torus_life/settings.h.

import { misuse } from '../base/errors.ts';
import { BRIGHTEST, type Chain, countOf, MAX_MODULES, ORIENTATIONS, WIRINGS } from './chain.ts';

export const STICK_MODES = ['position', 'nudge'] as const;
export type StickMode = (typeof STICK_MODES)[number];

/** About how many generations a second the board plays alone, at each of its speeds. */
export const SPEEDS = [1, 2, 4, 8, 16, 32];

export interface BoardSettings extends Chain {
  /** 0 to 15. Even 0 is lit. */
  readonly brightness: number;
  readonly stickMode: StickMode;
  readonly invertX: boolean;
  readonly invertY: boolean;
  /** An index into `SPEEDS`. */
  readonly speed: number;
  /** Whether the modules are fed by something other than USB. */
  readonly hasOwnSupply: boolean;
}

/** A new board's. Firmware before revision 2 knows only the first five, and the others stand for what it does. */
export const DEFAULT_SETTINGS: BoardSettings = {
  orientation: 0,
  brightness: 4,
  stickMode: 'position',
  invertX: false,
  invertY: false,
  across: 1,
  down: 1,
  wiring: 0,
  speed: 2,
  hasOwnSupply: false,
};

export const BASIC_BYTES = 4;
export const SETTINGS_BYTES = 9;

export function problemWith(settings: BoardSettings): string | undefined {
  const ranges = {
    orientation: [0, ORIENTATIONS - 1],
    brightness: [0, BRIGHTEST],
    across: [1, MAX_MODULES],
    down: [1, MAX_MODULES],
    wiring: [0, WIRINGS - 1],
    speed: [0, SPEEDS.length - 1],
  };
  for (const [name, [least, most]] of Object.entries(ranges)) {
    const value = settings[name as keyof typeof ranges];
    if (!Number.isInteger(value) || value < least || value > most)
      return `The ${name} must be a whole number from ${least} to ${most}, not ${value}.`;
  }
  if (countOf(settings) > MAX_MODULES) return `A chain has at most ${MAX_MODULES} modules.`;
  if (STICK_MODES.includes(settings.stickMode)) return undefined;
  return `The joystick mode must be position or nudge, not ${settings.stickMode}.`;
}

export function checkSettings(settings: BoardSettings): void {
  const problem = problemWith(settings);
  if (problem) throw misuse(problem);
}

export function bytesOfSettings(settings: BoardSettings): number[] {
  const { orientation, brightness, stickMode, invertX, invertY, across, down, wiring, speed } = settings;
  const basics = [orientation, brightness, STICK_MODES.indexOf(stickMode), +invertX + 2 * +invertY];
  return [...basics, across, down, wiring, speed, +settings.hasOwnSupply];
}

export function settingsOfBytes(bytes: readonly number[]): BoardSettings {
  const [orientation, brightness, mode, inversion, across, down, wiring, speed, supply] = bytes;
  const basics: BoardSettings = {
    ...DEFAULT_SETTINGS,
    orientation,
    brightness,
    stickMode: STICK_MODES[mode & 1],
    invertX: (inversion & 1) > 0,
    invertY: (inversion & 2) > 0,
  };
  const all: BoardSettings = { ...basics, across, down, wiring, speed, hasOwnSupply: supply === 1 };
  return problemWith(all) ? basics : all;
}

export function sameSettings(a: BoardSettings, b: BoardSettings): boolean {
  return bytesOfSettings(a).join() === bytesOfSettings(b).join();
}
