// The one place that knows about encodings, line ends and odd spaces. Readers see only UTF-8 with "\n" and plain
// spaces. It stays in bytes because a typed array is quick to scan, and does not count against the heap.

import { LifeError } from '../../base/errors.ts';
import { type Yielder, concatenate, startsWith } from './bytes.ts';
import { NEWLINE } from './lines.ts';

const PIECE = 1 << 18;

/** Two CRs before an LF are one line end that was converted twice. */
const LINE_ENDS = /\r\r\n|\r\n?|[\u2028\u2029]/g;
const ODD_SPACES = /[\f\v\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]/g;
/** Byte order marks, soft hyphens, direction marks, zero-width spaces and DOS's end-of-file mark. */
// oxlint-disable-next-line no-control-regex
const INVISIBLES = /[\ufeff\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\x1a]/g;
// oxlint-disable-next-line no-control-regex
const BINARY = /[\0-\x08]/;
const UNUSUAL = /[^\n\r\t -~]/;

export async function cleanText(content: string | Uint8Array, yieldIfDue: Yielder): Promise<Uint8Array> {
  if (typeof content === 'string')
    return tidy(content.length, (from, to) => content.slice(from, to), yieldIfDue);
  if (startsWith(content, 'PK\x03\x04')) {
    throw new LifeError(
      'invalid-pattern',
      'This is a zip archive or a workbook, not a pattern. Unpack it, or save the sheet as CSV.',
    );
  }
  if (startsWith(content, 'MATLAB ') && content.subarray(0, 128).includes(0)) {
    throw new LifeError('invalid-pattern', 'This is a binary MAT-file. Save the matrix with writematrix.');
  }

  if (await isCleanAlready(content, yieldIfDue)) return content;

  const decodeAs = (encoding: string, fatal: boolean): Promise<Uint8Array> => {
    const decoder = new TextDecoder(encoding, { fatal });
    const piece = (from: number, to: number): string =>
      decoder.decode(content.subarray(from, to), { stream: to < content.length });
    return tidy(content.length, piece, yieldIfDue);
  };
  const declared = declaredEncoding(content);
  if (declared) return decodeAs(declared, false);
  try {
    return await decodeAs('utf-8', true);
  } catch (error) {
    if (error instanceof LifeError) throw error;
    return decodeAs('windows-1252', false);
  }
}

/** Most large files are printable ASCII and line feeds, which is much quicker to check than to decode and encode. */
async function isCleanAlready(bytes: Uint8Array, yieldIfDue: Yielder): Promise<boolean> {
  for (let from = 0; from < bytes.length; from += PIECE) {
    if (!isPrintable(bytes.subarray(from, from + PIECE))) return false;
    await yieldIfDue(0);
  }
  return true;
}

function isPrintable(bytes: Uint8Array): boolean {
  // oxlint-disable-next-line prefer-for-of -- an iterator is several times slower here
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte < 0x20 ? byte !== NEWLINE : byte > 0x7e) return false;
  }
  return true;
}

/** A byte order mark, or the zero in every other byte that gives away UTF-16 without one. */
function declaredEncoding(bytes: Uint8Array): string | undefined {
  if (startsWith(bytes, '\xef\xbb\xbf')) return 'utf-8';
  if (startsWith(bytes, '\xff\xfe')) return 'utf-16le';
  if (startsWith(bytes, '\xfe\xff')) return 'utf-16be';
  const sample = bytes.subarray(0, 512);
  const zeros = [0, 0];
  for (const [index, byte] of sample.entries()) if (byte === 0) zeros[index & 1]++;
  if (Math.max(...zeros) <= sample.length / 4) return undefined;
  return zeros[1] > zeros[0] ? 'utf-16le' : 'utf-16be';
}

async function tidy(
  length: number,
  pieceOf: (from: number, to: number) => string,
  yieldIfDue: Yielder,
): Promise<Uint8Array> {
  const encoder = new TextEncoder();
  const parts: Uint8Array[] = [];
  let held = '';
  for (let from = 0; from < length; from += PIECE) {
    let text = held + pieceOf(from, from + PIECE);
    // Half a line end or half a surrogate pair waits for the next piece.
    held = from + PIECE < length ? (/(\r+|[\ud800-\udbff])$/.exec(text.slice(-2))?.[0] ?? '') : '';
    text = text.slice(0, text.length - held.length);
    if (UNUSUAL.test(text)) {
      // A C program may write the zero that ends its string.
      if (from + PIECE >= length && text.endsWith('\0')) text = text.slice(0, -1);
      if (BINARY.test(text)) {
        throw new LifeError('invalid-pattern', 'This is a binary file, not a pattern in a known format.');
      }
      text = text.replace(ODD_SPACES, ' ').replace(INVISIBLES, '');
    }
    parts.push(encoder.encode(text.replace(LINE_ENDS, '\n')));
    await yieldIfDue(from / length);
  }
  return concatenate(parts, yieldIfDue);
}
