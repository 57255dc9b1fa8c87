import type { AnyPattern } from '../pattern.ts';
import { NEWLINE, textOf } from '../text/lines.ts';
import type { PatternStats } from '../writing/pattern-stats.ts';
import { scanPattern } from '../writing/row-scanner.ts';
import {
  boxToWrite,
  type Chunk,
  infoLines,
  ruleToWrite,
  usesStates,
  type Writer,
} from '../writing/writer.ts';
import { LETTER_STATES } from './rle-decoder.ts';

const LINE_LENGTH = 70;
const PIECE_LENGTH = 1 << 16;
/** A piece and then one row of 65536 two-letter cells, with their line ends. */
const BUFFER_LENGTH = 4 * PIECE_LENGTH;
const ZERO = 48;

const TWO_STATE_TAGS = ['b', 'o'];
const MANY_STATE_TAGS = Array.from({ length: 256 }, (_, state) => {
  if (state === 0) return '.';
  const prefix = ['', ...'pqrstuvwxy'.split('')][Math.floor((state - 1) / LETTER_STATES)];
  return prefix + String.fromCharCode(65 + ((state - 1) % LETTER_STATES));
});

/** Spells runs into bytes, as a string for each would be many times slower, and wraps the lines. */
class RunBuffer {
  length = 0;
  #column = 0;
  readonly #bytes = new Uint8Array(BUFFER_LENGTH);

  add(count: number, tag: string): void {
    if (count === 0) return;
    const bytes = this.#bytes;
    const digits = count === 1 ? 0 : count < 10 ? 1 : String(count).length;
    let at = this.length;
    this.#column += digits + tag.length;
    if (this.#column > LINE_LENGTH) {
      bytes[at++] = NEWLINE;
      this.#column = digits + tag.length;
    }
    if (digits === 1) bytes[at] = ZERO + count;
    else {
      for (let place = digits - 1, rest = count; place >= 0; place--, rest = Math.floor(rest / 10))
        bytes[at + place] = ZERO + (rest % 10);
    }
    at += digits;
    for (let index = 0; index < tag.length; index++) bytes[at++] = tag.charCodeAt(index);
    this.length = at;
  }

  take(): string {
    const text = textOf(this.#bytes, 0, this.length);
    this.length = 0;
    return text;
  }
}

function headerOf(pattern: AnyPattern, stats: PatternStats): string {
  const { positioned, generation } = pattern;
  const { origin } = stats;
  const box = boxToWrite(pattern, stats);
  const position = positioned ? ` Pos=${origin.x + BigInt(box.x)},${origin.y + BigInt(box.y)}` : '';
  const extension = positioned || generation > 0 ? `#CXRLE${position} Gen=${generation}\n` : '';
  const rule = ruleToWrite(pattern, stats);
  const sizes = `x = ${box.width}, y = ${box.height}`;
  return `${extension}${infoLines(pattern.info, '#N ', '#O ', '#C ')}${sizes}${rule && `, rule = ${rule}`}\n`;
}

function* write(pattern: AnyPattern, stats: PatternStats): Generator<Chunk> {
  yield [headerOf(pattern, stats), 0];
  const box = boxToWrite(pattern, stats);
  const tags = usesStates(pattern, stats) ? MANY_STATE_TAGS : TWO_STATE_TAGS;
  const buffer = new RunBuffer();
  let atX = box.x;
  let atY = box.y;
  let pauses = 0;
  const addRun = (x: number, length: number, state: number, y: number): void => {
    if (y > atY) {
      buffer.add(y - atY, '$');
      atX = box.x;
      atY = y;
    }
    buffer.add(x - atX, tags[0]);
    buffer.add(length, tags[state]);
    atX = x + length;
  };
  for (const y of scanPattern(pattern, addRun)) {
    if (buffer.length >= PIECE_LENGTH || ++pauses % 256 === 0)
      yield [buffer.take(), (y - box.y) / box.height];
  }
  buffer.add(1, '!');
  yield [`${buffer.take()}\n${pattern.ruleFile ?? ''}`, 1];
}

export const rleWriter: Writer<AnyPattern> = { leastLength: (_, stats) => stats.changes, write };
