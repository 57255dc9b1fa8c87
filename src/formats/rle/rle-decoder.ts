// The runs of an RLE file: `2bo$3o!` is two dead cells, a live one, a new row, three live cells and the end.

import { quoted } from '../../base/errors.ts';
import { MAX_SIDE, type Size } from '../../base/geometry.ts';
import { LooseLeaves } from '../../cells/tree/loose-leaves.ts';
import { CellWriter } from '../reading/cell-writer.ts';
import { checkWideReach, damaged } from '../refusals.ts';
import { NEWLINE, textOf } from '../text/lines.ts';

// A byte's meaning is a state from 0 to 24, or one of these.
const DIGIT = 32;
const ROW_END = 33;
const SPACE = 34;
const LINE_END = 35;
/** `p` to `y` add 24 each to the letter after them. Alone they are live cells, as in Golly. */
const PREFIX = 36;
const END = 37;
const INVALID = 38;

export const LETTER_STATES = 24;
const [ZERO, FIRST_LETTER, FIRST_PREFIX] = new TextEncoder().encode('0Ap');

function meanings(dead: string, alive: string): Uint8Array {
  const table = new Uint8Array(256).fill(INVALID);
  const define = (chars: string, meaning: number): void => {
    for (const char of chars) table[char.charCodeAt(0)] = meaning;
  };
  for (let state = 1; state <= LETTER_STATES; state++) table[FIRST_LETTER + state - 1] = state;
  define(dead, 0);
  define(alive, 1);
  define('0123456789', DIGIT);
  define('$', ROW_END);
  define(' \t>', SPACE);
  define('\n\r', LINE_END);
  define('pqrstuvwxy', PREFIX);
  define('!', END);
  return table;
}

/** LifeViewer and Mark Niemiec's catalogue pick out some live cells as `x`, `y` and `z`. */
const USUAL = meanings('b.', 'oz');
const CAPITALS = meanings('B', 'O');

/** About a millisecond of work, counted in bytes read and words written. */
const SLICE = 1 << 16;
/** A word of prose shows a foreign letter well within this many bytes. */
const LOOK_AHEAD = 24;

/** Why decoding stopped. A `foreign` line starts with something other than runs, and the caller decides. */
export type DecoderPause = 'slice' | 'foreign' | 'bang' | 'end';

export interface DecoderOptions {
  readonly stateFor?: (state: number, line: number) => number;
  /** Reads B and O as b and o. */
  readonly capitals?: boolean;
}

export class RleDecoder {
  readonly writer = new CellWriter();
  /** The runs that reach beyond the writer's map, if there are any. */
  beyond?: LooseLeaves;
  offset = 0;
  line = 1;
  /** The row reached, counted from 0. */
  y = 0;
  /** Digits that still wait for their letter; a line may end between the two. */
  count = 0;
  #x = 0;
  readonly #bytes: Uint8Array;
  readonly #meanings: Uint8Array;
  readonly #stateFor: DecoderOptions['stateFor'];
  readonly #knownStates: number[] = [0, 1];

  constructor(bytes: Uint8Array, { stateFor, capitals }: DecoderOptions = {}) {
    this.#bytes = bytes;
    this.#meanings = capitals ? CAPITALS : USUAL;
    this.#stateFor = stateFor;
  }

  /** The box from (0, 0) that holds every cell so far. */
  get reach(): Size {
    const { width, height } = this.writer.reach;
    const far = this.beyond?.reach ?? { width, height };
    return { width: Math.max(width, far.width), height: Math.max(height, far.height) };
  }

  /** Decodes a slice. Call it again until it stops for another reason. */
  decode(): DecoderPause {
    const [bytes, table] = [this.#bytes, this.#meanings];
    let { offset, count, y } = this;
    let x = this.#x;
    let stop: DecoderPause | undefined;
    let limit = Math.min(bytes.length, offset + SLICE);
    while (offset < limit && !stop) {
      const byte = bytes[offset++];
      let meaning = table[byte];
      if (meaning === DIGIT) {
        count = count * 10 + (byte - ZERO);
        continue;
      }
      const run = count || 1;
      if (meaning === PREFIX) {
        const letter = bytes[offset] - FIRST_LETTER + 1;
        const paired = letter >= 1 && letter <= LETTER_STATES;
        if (paired) offset++;
        this.#addRun(x, y, run, paired ? (byte - FIRST_PREFIX + 1) * LETTER_STATES + letter : 1);
        limit -= run >> 2;
        meaning = 0;
      }
      if (meaning <= LETTER_STATES) {
        if (meaning !== 0) {
          this.#addRun(x, y, run, meaning);
          limit -= run >> 4;
        }
        x += run;
        count = 0;
      } else if (meaning === ROW_END) {
        y += run;
        x = count = 0;
      } else if (meaning === LINE_END) {
        this.line++;
        if (this.#isForeign(offset)) stop = 'foreign';
      } else if (meaning === END) {
        stop = 'bang';
      } else if (meaning === INVALID) {
        const [char] = textOf(bytes, offset - 1, offset + 3);
        throw damaged(this.line, `${quoted(char)} has no meaning in an RLE pattern.`);
      }
    }
    [this.offset, this.count, this.y, this.#x] = [offset, count, y, x];
    return stop ?? (offset >= bytes.length ? 'end' : 'slice');
  }

  #addRun(x: number, y: number, run: number, written: number): void {
    const state = (this.#knownStates[written] ??= this.#stateFor?.(written, this.line) ?? written);
    if (state === 0) return;
    if (x + run > MAX_SIDE || y >= MAX_SIDE) this.#addFarRun(x, y, run, state);
    else this.writer.addRun(x, y, run, state);
  }

  #addFarRun(x: number, y: number, run: number, state: number): void {
    checkWideReach(x + (run - 1), y, this.line);
    (this.beyond ??= new LooseLeaves()).addRun(x, y, run, state);
  }

  #isForeign(offset: number): boolean {
    const bytes = this.#bytes;
    const limit = Math.min(bytes.length, offset + LOOK_AHEAD);
    for (let at = offset; at < limit && bytes[at] !== NEWLINE; at++) {
      const meaning = this.#meanings[bytes[at]];
      if (meaning >= END) return meaning === INVALID;
    }
    return false;
  }
}
