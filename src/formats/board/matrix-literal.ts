// Matrices in program text: MATLAB literals, and C, JSON, Python and Java arrays.

import { quoted } from '../../base/errors.ts';
import { MAX_SIDE } from '../../base/geometry.ts';
import type { Draft } from '../reading/draft.ts';
import { boxTooLarge, checkReach, damaged } from '../limits.ts';
import { LINE_BYTES, type Lines, NEWLINE, textOf } from '../text/lines.ts';
import { MatrixRows } from './matrix-rows.ts';
import type { Pattern } from '../pattern.ts';

const SAMPLE_BYTES = 1 << 16;
const COMMENTS = /\/\*[^]*?(?:\*\/|$)|(?:\/\/|%|#|^[ \t]*!|\.\.\.).*/gm;
/** A bracket straight after a name is a subscript, as in `world[8][8]`. */
const OPEN = String.raw`(?:(?<![\w\]])\[|\{)\s*`;
const VALUE = String.raw`["']?(?:0x[\da-f]+|0?b[01]+|\d[\d.]*(?:e[-+]\d+)?f?|true|false)["']?`;
const NESTED = new RegExp(String.raw`${OPEN}(?:(?:[[{(]\s*){1,3}|[[{]\s*[-\w"/]+\s*,\s*)${VALUE}`, 'i');
const FLAT = new RegExp(String.raw`${OPEN}${VALUE}[\s,;]+${VALUE}|(?<==\s{0,9})${OPEN}${VALUE}`, 'i');
/** A MATLAB literal without its brackets. */
const BARE = /^\s*[01](?:[ ,]+[01])+ *(?:; *[01](?:[ ,]+[01])+ *)+;?\s*$/;
/** One row in a number, as sketches for LED matrices have them. */
const PACKED_ROW = /^(?:0x([\da-f]+)|0?b([01]+))$/i;
/** Calls that leave a matrix as it is. */
const WRAPPER = /^(?:[\w.]*(?:array|matrix|tensor|frame|list|of|int\d*)|logical|double|single|sparse|full)$/i;

const [SEMICOLON, SLASH, STAR, DOT] = new TextEncoder().encode(';/*.');
const [OPENERS, CLOSERS, COMMENT_MARKS] = ['[{(', ']})', '%#'].map((chars) =>
  new TextEncoder().encode(chars),
);
/** The bytes that `splitRows` must look at. */
const SPECIAL = new Uint8Array(256);
for (const byte of [SEMICOLON, SLASH, DOT, NEWLINE, ...OPENERS, ...CLOSERS, ...COMMENT_MARKS])
  SPECIAL[byte] = 1;

interface Literal {
  /** The offset after the opening bracket. */
  readonly start: number;
  readonly bare?: boolean;
  /** A lone list that is assigned to nothing, such as `[1, 2]`, may well be prose. */
  readonly doubtful?: boolean;
  /** The row length in a declaration such as `world[3][7]`. */
  readonly columns?: number;
}

export function findLiteral(bytes: Uint8Array, from = 0): Literal | undefined {
  // One character for each byte, and blanks for comments, keep the offsets true.
  const sample = new TextDecoder('windows-1252').decode(bytes.subarray(from, from + SAMPLE_BYTES));
  const code = sample.replace(COMMENTS, (comment) => ' '.repeat(comment.length));
  const match = NESTED.exec(code) ?? FLAT.exec(code);
  if (!match) return BARE.test(sample) && from === 0 ? { start: 0, bare: true } : undefined;
  const before = code.slice(Math.max(0, match.index - 80), match.index);
  const declared = /\]\s?\[(\d+)\][\w\s]*=\s*$/.exec(before);
  const doubtful =
    /^.[^[{(;\n]*[\]}]/.test(code.slice(match.index, match.index + 200)) && !/=\s*$/.test(before);
  return { start: from + match.index + 1, doubtful, columns: declared ? Number(declared[1]) : undefined };
}

interface RowText {
  readonly text: string;
  readonly line: number;
  /** 1 in the outer brackets, and 2 in a row's own. */
  readonly depth: number;
  readonly offset: number;
}

/** The offset after a comment or MATLAB's `...` that starts at `at`, or else `at` itself. */
function skipComment(bytes: Uint8Array, at: number): number {
  const [first, second] = [bytes[at], bytes[at + 1]];
  if (first === SLASH && second === STAR) {
    let end = at + 3;
    while (end < bytes.length && !(bytes[end] === SLASH && bytes[end - 1] === STAR)) end++;
    return end + 1;
  }
  const continues = first === DOT && second === DOT && bytes[at + 2] === DOT;
  if (!continues && !COMMENT_MARKS.includes(first) && !(first === SLASH && second === SLASH)) return at;
  const end = bytes.indexOf(NEWLINE, at);
  return end < 0 ? bytes.length : end + Number(continues);
}

/** NumPy shortens a print with dots: within a row, or between rows that have brackets. MATLAB's end a line. */
function isOmission(bytes: Uint8Array, at: number, depth: number): boolean {
  const [before, after] = [textOf(bytes, Math.max(0, at - 40), at), textOf(bytes, at + 3, at + 43)];
  return depth > 1 ? /^,? +\d/.test(after) : /\],?\s*\n\s*$/.test(before) && /^,?\s*\[/.test(after);
}

/** An operator or a call that would change the matrix between those offsets, were it run. */
function codeRound(bytes: Uint8Array, start: number, end: number): string | undefined {
  const [before, after] = [textOf(bytes, Math.max(0, start - 60), start), textOf(bytes, end, end + 20)];
  const call = /([\w.]+)\( *$/.exec(before)?.[1];
  if (call && !WRAPPER.test(call)) return call;
  return (
    /[=(] *([~!]|1 *-) *$/.exec(before)?.[1] ??
    (before.endsWith("'") ? undefined : /^\)?(\.?'|\.T\b)/.exec(after)?.[1])
  );
}

function countLines(bytes: Uint8Array, from: number, to: number): number {
  return bytes.subarray(from, to).reduce((count, byte) => count + Number(byte === NEWLINE), 0);
}

/** A row ends at a bracket or a semicolon, and at a line end unless it has brackets of its own. */
function* splitRows(bytes: Uint8Array, { start, bare }: Literal): Generator<RowText> {
  let line = 1 + countLines(bytes, 0, start);
  let [depth, from, text] = [1, start, ''];
  for (let at = start; at < bytes.length; at++) {
    if (text.length + at - from > LINE_BYTES) throw boxTooLarge(`over ${LINE_BYTES} characters wide`, line);
    const byte = bytes[at];
    if (!SPECIAL[byte]) continue;
    const afterComment = skipComment(bytes, at);
    const step = OPENERS.includes(byte) ? 1 : CLOSERS.includes(byte) ? -1 : 0;
    if (afterComment > at) {
      if (byte === DOT && isOmission(bytes, at, depth))
        throw damaged(
          line,
          '"..." stands for cells that were left out when this was printed. Give them all.',
        );
      text += `${textOf(bytes, from, at)} `;
      line += countLines(bytes, at, afterComment);
      [from, at] = [afterComment, afterComment - 1];
    } else if (step !== 0 || byte === SEMICOLON || (byte === NEWLINE && depth === 1)) {
      yield { text: text + textOf(bytes, from, at), line, depth, offset: at + 1 };
      [from, text] = [at + 1, ''];
      depth += step;
      if (depth === 0) return;
      if (depth > 2) throw damaged(line, 'the array has three dimensions. Give one matrix at a time.');
    }
    if (byte === NEWLINE) line++;
  }
  if (!bare) throw damaged(line, 'the matrix is cut short: its closing bracket is missing.');
  yield { text: textOf(bytes, from, bytes.length), line, depth, offset: bytes.length };
}

function addPackedRows(numbers: readonly string[], line: number, rows: MatrixRows, draft: Draft): void {
  const bits = numbers.map((number) => {
    const [, hex, binary] = PACKED_ROW.exec(number === '0' ? 'b0' : number) ?? [];
    if (!hex && !binary) throw damaged(line, `${quoted(number)} stands among binary or hexadecimal rows.`);
    checkReach(hex ? hex.length * 4 : binary.length, 1, line);
    return (
      binary ??
      BigInt(number)
        .toString(2)
        .padStart(Math.ceil(hex.length / 2) * 8, '0')
    );
  });
  const width = bits.reduce((most, row) => Math.max(most, row.length), 0);
  if (width > 64) throw damaged(line, 'a number that stands for a row can have at most 64 bits.');
  for (const row of bits) rows.add(row.padStart(width, '0').split(''), line);
  draft.warn('Each number was read as one row, with its highest bit on the left.');
}

export async function readLiteral(lines: Lines, draft: Draft): Promise<Pattern> {
  const { bytes } = lines;
  const literal = findLiteral(bytes) ?? { start: 0 };
  const braces = textOf(bytes, literal.start - 1, literal.start) === '{';
  const rows = new MatrixRows();
  const packed: string[] = [];
  let [packedLine, end] = [0, 0];
  for (const { text, line, depth, offset } of splitRows(bytes, literal)) {
    await lines.yieldIfDue((end = offset) / bytes.length);
    const values = text.split(/[\s,]+/).filter((value) => value !== '');
    if (values.length === 0) continue;
    if (packedLine || values.some((value) => value.length > 1 && PACKED_ROW.test(value))) {
      if (rows.height > 0 || (packedLine && depth > 1)) {
        throw damaged(
          line,
          'these binary or hexadecimal numbers could be rows or frames. Give one list, a number for each row.',
        );
      }
      packedLine ||= line;
      for (const value of values) checkReach(1, packed.push(value), line);
      continue;
    }
    for (const row of rowsOf(values, depth === 1 ? literal.columns : undefined)) {
      // C fills a short row in braces with zeros.
      if (!braces || depth === 1) rows.checkLength(row.length, line);
      rows.add(row, line);
    }
  }
  if (packedLine) addPackedRows(packed, packedLine, rows, draft);
  if (braces && literal.columns && literal.columns <= MAX_SIDE)
    rows.width = Math.max(rows.width, literal.columns);
  const code = literal.bare ? undefined : codeRound(bytes, Math.max(0, literal.start - 1), end);
  if (code) draft.warn(`The matrix was read as it is written: ${quoted(code)} was not applied to it.`);
  if (rows.width === 2 && /^\s*\(/.test(textOf(bytes, literal.start, literal.start + 20)))
    draft.warn('The pairs were read as the rows of a matrix, and not as coordinates.');
  if (findLiteral(bytes, end)) draft.warn('Only one matrix was read; another follows it.');
  return rows.finish(draft);
}

/** Usually one row; but strings such as "0110" are a row each, and a flat array has the width it declares. */
function rowsOf(values: string[], columns: number | undefined): string[][] {
  const bare = values.map((value) => (value.length > 2 ? value.replace(/^["']|["']$/g, '') : value));
  if (values.every((value) => /^["'][01]{2,}["']$/.test(value))) return bare.map((row) => row.split(''));
  if (!columns || values.length % columns !== 0) return [bare];
  return Array.from({ length: values.length / columns }, (_, y) =>
    bare.slice(y * columns, (y + 1) * columns),
  );
}
