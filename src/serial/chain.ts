// A chain of modules as it lies on the desk. firmware/torus_life/chain.h and power.h are the board's side of this.

import type { Point, Size } from '../base/geometry.ts';
import { isLit, type LedPicture, MODULE_SIDE, ONE_MODULE, pictureWhere, type Rows } from './leds.ts';

export const MAX_MODULES = 16;
export const BRIGHTEST = 15;

/** With none of these, the chain runs as one reads, from the top left. */
export const WIRING = { fromRight: 1, fromBottom: 2, inColumns: 4, snakes: 8, turnsOver: 16 } as const;
export const WIRINGS = 32;
export const ORIENTATIONS = 8;

export interface Modules {
  readonly across: number;
  readonly down: number;
}

export interface Chain extends Modules {
  /** A sum of `WIRING`. The last two are of every second row or column: it runs back, or is upside down. */
  readonly wiring: number;
  /** Of each module: 0 to 3 quarter turns clockwise, plus 4 to mirror left and right first. */
  readonly orientation: number;
}

export function countOf({ across, down }: Modules): number {
  return across * down;
}

export function ledsOf({ across, down }: Modules): Size {
  return { width: across * MODULE_SIDE, height: down * MODULE_SIDE };
}

/** Where a chip's module lies, counted in modules, and which way up. */
export interface Mounting extends Point {
  readonly orientation: number;
}

/** Chip 0 is the one that is wired to the Uno. */
export function mountingOf({ across, down, wiring, orientation }: Chain, chip: number): Mounting {
  const inColumns = wiring & WIRING.inColumns;
  const lineLength = inColumns ? down : across;
  const line = Math.floor(chip / lineLength);
  const secondLine = line % 2 === 1 ? wiring : 0;
  const along = secondLine & WIRING.snakes ? lineLength - 1 - (chip % lineLength) : chip % lineLength;
  const x = inColumns ? line : along;
  const y = inColumns ? along : line;
  return {
    x: wiring & WIRING.fromRight ? across - 1 - x : x,
    y: wiring & WIRING.fromBottom ? down - 1 - y : y,
    orientation: secondLine & WIRING.turnsOver ? orientation ^ 2 : orientation,
  };
}

/** The chip at each place of the display, in reading order. */
export function chipsByPlace(chain: Chain): number[] {
  const chips: number[] = [];
  for (let chip = 0; chip < countOf(chain); chip++) {
    const { x, y } = mountingOf(chain, chip);
    chips[y * chain.across + x] = chip;
  }
  return chips;
}

function isSeenLit(digits: Rows, orientation: number, column: number, row: number): boolean {
  const last = MODULE_SIDE - 1;
  let led: Point = { x: orientation & 4 ? last - column : column, y: row };
  for (let turn = 0; turn < orientation % 4; turn++) led = { x: last - led.y, y: led.x };
  return isLit({ ...ONE_MODULE, rows: digits }, led.x, led.y);
}

/** What a person sees, given the eight digit registers of each chip. A chip that is left out is dark. */
export function pictureSeen(chain: Chain, chips: readonly (Rows | undefined)[]): LedPicture {
  const modules = chipsByPlace(chain).map((chip) => ({ ...mountingOf(chain, chip), digits: chips[chip] }));
  return pictureWhere(ledsOf(chain), (x, y) => {
    const { digits, orientation } = modules[(y >> 3) * chain.across + (x >> 3)];
    return digits !== undefined && isSeenLit(digits, orientation, x & 7, y & 7);
  });
}

// In milliamps. The last two are from the MAX7219's datasheet, for the usual resistor of 10 kΩ.
const USB_GIVES = 500;
const UNO_TAKES = 50;
const CHIP_TAKES = 8;
const ROW_TAKES = 8 * 40;

/** The modules' mean current in milliamps, with every LED lit. A chip lights one row at a time. */
export function currentOf(modules: Modules, brightness: number): number {
  return countOf(modules) * (CHIP_TAKES + (ROW_TAKES * (2 * brightness + 1)) / 32);
}

/** The board goes no brighter than this, unless it is told that the modules have their own supply. */
export function brightestOnUsb(modules: Modules): number {
  let brightness = BRIGHTEST;
  while (brightness > 0 && UNO_TAKES + currentOf(modules, brightness) > USB_GIVES) brightness--;
  return brightness;
}
