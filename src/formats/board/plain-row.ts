// A fast path for rows spelt exactly as we write them. It makes no strings, as such files run to hundreds of megabytes.

import type { CellWriter } from '../reading/cell-writer.ts';
import { LINE_BYTES, type Lines } from '../text/lines.ts';

export interface RowSpelling {
  readonly dead: number;
  readonly live: number;
  readonly separator?: number;
}

const [DOT, CAPITAL_O, ZERO, ONE, COMMA] = new TextEncoder().encode('.O01,');
export const PLAINTEXT_ROW: RowSpelling = { dead: DOT, live: CAPITAL_O };
export const CSV_ROW: RowSpelling = { dead: ZERO, live: ONE, separator: COMMA };

/** How many cells the current line has, or 0 if it is spelt in any other way. */
export function plainRowWidth(lines: Lines, { dead, live, separator }: RowSpelling): number {
  const { bytes, start } = lines;
  const length = lines.length(LINE_BYTES);
  const step = separator ? 2 : 1;
  if (separator && length % 2 === 0) return 0;
  for (let at = start, end = start + length; at < end; at += step) {
    if (bytes[at] !== dead && bytes[at] !== live) return 0;
    if (step === 2 && bytes[at + 1] !== separator && at + 1 < end) return 0;
  }
  return Math.ceil(length / step);
}

/** Adds the current line, which `plainRowWidth` has measured, as row `y`. */
export function addPlainRow(
  { bytes, start }: Lines,
  { live, separator }: RowSpelling,
  width: number,
  writer: CellWriter,
  y: number,
): void {
  const step = separator ? 2 : 1;
  for (let x = 0, at = start; x < width; x += 32) {
    let bits = 0;
    for (let bit = 0, count = Math.min(32, width - x); bit < count; bit++, at += step) {
      if (bytes[at] === live) bits |= 1 << bit;
    }
    writer.addBits(x, y, bits);
  }
}
