// Netpbm bitmaps: `P1`, a width and a height, then a digit for each pixel; or `P4`, with eight pixels in a byte.
// Black pixels are alive. Line ends among the pixels mean nothing.

import { lowBits, reversedBits } from '../../base/bits.ts';
import { quoted } from '../../base/errors.ts';
import { formatSize, type Size } from '../../base/geometry.ts';
import type { Yielder } from '../../base/tasks.ts';
import type { Pattern } from '../pattern.ts';
import { CellWriter } from '../reading/cell-writer.ts';
import type { Draft } from '../reading/draft.ts';
import { badPattern, checkReach } from '../refusals.ts';
import { charactersOf } from '../text/bytes.ts';
import { NEWLINE, textOf } from '../text/lines.ts';

const HEADER_BYTES = 4096;
const GAP = String.raw`(?:\s|#[^\n]*\n)+`;
const HEADER = new RegExp(String.raw`^P([1-6])${GAP}(\d+)${GAP}(\d+)\s`);
const [SPACE, HASH, ZERO, ONE] = new TextEncoder().encode(' #01');
/** PBM has the leftmost pixel in a byte's highest bit, and a cell map has it in the lowest. */
const REVERSED_BYTES = Uint8Array.from({ length: 256 }, (_, byte) => reversedBits(byte) >>> 24);

interface Header extends Size {
  readonly type: number;
  /** The offset of the pixels. */
  readonly end: number;
}

function headerOf(bytes: Uint8Array): Header | undefined {
  const text = charactersOf(bytes, 0, HEADER_BYTES);
  const [whole, type, width, height] = HEADER.exec(text) ?? [];
  if (!whole) return undefined;
  if (!'14'.includes(type) && /^\s*255\s/.test(text.slice(whole.length)))
    throw badPattern('This is a grey or colour Netpbm image. Save it as PBM or PNG.');
  return { type: Number(type), width: Number(width), height: Number(height), end: whole.length };
}

/** "P1" could also be a name above a drawing in other marks. */
export function isPlainPbm(bytes: Uint8Array): boolean {
  const header = headerOf(bytes);
  return header?.type === 1 && /^\s*(#\s*\w|[01]|$)/.test(textOf(bytes, header.end, header.end + 80));
}

/** "P4" could be a name as well, but then the file would not have the length that its header implies. */
export function isBinaryPbm(bytes: Uint8Array): boolean {
  const header = headerOf(bytes);
  if (header?.type !== 4) return false;
  const spare = bytes.length - header.end - Math.ceil(header.width / 8) * header.height;
  return spare === 0 || (spare === 1 && bytes.at(-1) === NEWLINE);
}

export async function readPbm(bytes: Uint8Array, draft: Draft, yieldIfDue: Yielder): Promise<Pattern> {
  const header = headerOf(bytes)!;
  const { width, height } = header;
  checkReach(width, height, 1);
  const writer = new CellWriter();
  const readRow = header.type === 4 ? readBinaryRow : readPlainRow;
  let at = header.end;
  for (let y = 0; y < height; y++) {
    at = readRow(bytes, at, header, y, writer);
    await yieldIfDue(y / height);
  }
  if (header.type === 1 && textOf(bytes, at, at + HEADER_BYTES).trim() !== '')
    draft.warn(`What follows the ${formatSize(header)} pixels of the PBM image was ignored.`);
  return { ...draft.centred(writer.cells, { width, height }), isMatrix: true };
}

/** Both kinds of row return the offset after them. */
function readBinaryRow(bytes: Uint8Array, at: number, size: Size, y: number, writer: CellWriter): number {
  for (let x = 0; x < size.width; x += 32) {
    let bits = 0;
    for (let bit = 0; bit < 32 && x + bit < size.width; bit += 8) bits |= REVERSED_BYTES[bytes[at++]] << bit;
    writer.addBits(x, y, bits & lowBits(size.width - x));
  }
  return at;
}

function readPlainRow(bytes: Uint8Array, at: number, size: Size, y: number, writer: CellWriter): number {
  for (let x = 0; x < size.width; at++) {
    const byte = bytes[at];
    if (byte === ONE) writer.addBits(x++, y, 1);
    else if (byte === ZERO) x++;
    else if (byte === HASH && bytes.includes(NEWLINE, at)) at = bytes.indexOf(NEWLINE, at);
    else if (!(byte <= SPACE)) {
      const fault = at < bytes.length ? `has ${quoted(textOf(bytes, at, at + 1))}` : 'is cut short';
      throw badPattern(`The ${formatSize(size)} PBM image ${fault} in row ${y + 1}.`);
    }
  }
  return at;
}
