// Finds how a chain is wired from what its owner sees. One chip at a time shows a letter, and each answer rules out
// the chains that would have shown it in another place or another way up.

import { samePoint } from '../base/geometry.ts';
import {
  type Chain,
  countOf,
  ledsOf,
  type Modules,
  type Mounting,
  mountingOf,
  ORIENTATIONS,
  pictureSeen,
  WIRINGS,
} from './chain.ts';
import { type LedPicture, MODULE_SIDE, pictureWhere, type Rows } from './leds.ts';

/** An F, which looks different in each of the eight orientations. */
const LETTER: Rows = [0x00, 0x3e, 0x20, 0x3c, 0x20, 0x20, 0x20, 0x00];
/** 0 to 9, as five rows of three LEDs, an octal digit to a row. */
const DIGITS = [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];

export interface Question {
  /** The chip that shows the letter. */
  readonly chip: number;
  /** All that its owner might see. */
  readonly answers: readonly Mounting[];
}

const sameMounting = (a: Mounting, b: Mounting): boolean =>
  samePoint(a, b) && a.orientation === b.orientation;

/** The simplest come first. */
export function possibleChains({ across, down }: Modules): Chain[] {
  return Array.from({ length: WIRINGS * ORIENTATIONS }, (_, index) => ({
    across,
    down,
    wiring: Math.floor(index / ORIENTATIONS),
    orientation: index % ORIENTATIONS,
  }));
}

/** There is none once the chains that are left all look alike. */
export function nextQuestion(chains: readonly Chain[]): Question | undefined {
  for (let chip = 0; chip < countOf(chains[0]); chip++) {
    const answers = chains
      .map((chain) => mountingOf(chain, chip))
      .filter((answer, index, all) => all.findIndex((other) => sameMounting(answer, other)) === index);
    if (answers.length > 1) return { chip, answers };
  }
  return undefined;
}

export function chainsThatGive(chains: readonly Chain[], chip: number, answer: Mounting): Chain[] {
  return chains.filter((chain) => sameMounting(mountingOf(chain, chip), answer));
}

/** The frame that puts the letter into one chip's registers as it is, on a board that is set up for `chain`. */
export function letterOn(chain: Chain, chip: number): LedPicture {
  return pictureSeen(chain, [...Array<undefined>(chip), LETTER]);
}

/** Each module with its number, in reading order. It reads right only if all is set up right. */
export function numberedModules(modules: Modules): LedPicture {
  return pictureWhere(ledsOf(modules), (x, y) => {
    const digits = String((y >> 3) * modules.across + (x >> 3) + 1);
    const column = (x % MODULE_SIDE) - (digits.length === 1 ? 2 : 0);
    const row = (y % MODULE_SIDE) - 1;
    if (column < 0 || column >= 4 * digits.length || column % 4 === 3 || row < 0 || row > 4) return false;
    return ((DIGITS[Number(digits[column >> 2])] >> (14 - 3 * row - (column % 4))) & 1) === 1;
  });
}
