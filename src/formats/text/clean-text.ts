// The one door from bytes to text, for patterns and rule files alike. What comes through has "\n" and plain spaces.

import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import type { Yielder } from '../../base/tasks.ts';
import { badPattern } from '../refusals.ts';
import { concatenate } from './bytes.ts';
import { NEWLINE } from './lines.ts';

const PIECE = 1 << 18;

/** Two CRs before an LF are one line end that was converted twice. */
const LINE_ENDS = /\r\r\n|\r\n?|[\u2028\u2029]/g;
const ODD_SPACES = /[\f\v\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]/g;
/** Lone zeros, byte order marks, soft hyphens, direction marks, zero-width spaces and DOS's end-of-file mark. */
// oxlint-disable-next-line no-control-regex
const INVISIBLES = /[\0\ufeff\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\x1a]/g;
/** What stands for a byte that is not UTF-8. In a comment that was a letter, and elsewhere a no-break space. */
export const UNKNOWN = '\ufffd';
const COMMENT_OR_UNKNOWN = /^[#!].*|\ufffd/gm;
// oxlint-disable-next-line no-control-regex
const BINARY = /\0\0|[\x01-\x08]/;
const UNUSUAL = /[^\n\r\t -~]/;

/** The web's own decoding: UTF-16 after its byte order mark, and otherwise UTF-8. */
function decode(content: string | Uint8Array): string {
  return typeof content === 'string' ? content : legacyHookDecode(content);
}

/** The clean text of a file that is small enough to be one string, such as a rule file. */
export function plainText(content: string | Uint8Array): string {
  return tidy(decode(content));
}

/** A pattern's clean text, as UTF-8: a typed array is quick to scan, and does not count against the heap. */
export async function cleanText(content: string | Uint8Array, yieldIfDue: Yielder): Promise<Uint8Array> {
  if (typeof content !== 'string' && (await isCleanAlready(content, yieldIfDue))) return content;
  const text = decode(content);
  const encoder = new TextEncoder();
  const parts: Uint8Array[] = [];
  for (let from = 0; from < text.length;) {
    const to = endOfPiece(text, from + PIECE);
    parts.push(encoder.encode(tidy(text.slice(from, to))));
    await yieldIfDue(from / text.length);
    from = to;
  }
  return concatenate(parts, yieldIfDue);
}

/** Half a line end or half a surrogate pair waits for the next piece. */
function endOfPiece(text: string, end: number): number {
  if (end >= text.length) return text.length;
  // oxlint-disable-next-line no-control-regex
  return end - (/((\r\0?)+|[\ud800-\udbff])$/.exec(text.slice(end - 4, end))?.[0].length ?? 0);
}

/** Most large files are printable ASCII and line feeds, which is much quicker to check than to tidy. */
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

function tidy(text: string): string {
  if (!UNUSUAL.test(text)) return text.replace(LINE_ENDS, '\n');
  if (BINARY.test(text)) {
    throw badPattern(
      'This is a binary file, in no known format. If it is meant to be text, save it as UTF-8.',
    );
  }
  return text
    .replace(INVISIBLES, '')
    .replace(ODD_SPACES, ' ')
    .replace(LINE_ENDS, '\n')
    .replace(COMMENT_OR_UNKNOWN, (found) => (found === UNKNOWN ? ' ' : found));
}
