// Tells a format from its content. A signature settles it; failing that, the lines vote.

import { LifeError } from '../../base/errors.ts';
import { hasApgcode } from '../apgcode/apgcode.ts';
import { HEAD_BYTES, type Lines } from '../text/lines.ts';
import { BLOCK_HEADING } from '../board/matrix-display.ts';
import { findLiteral } from '../board/matrix-literal.ts';
import { fieldsOf, isNumeric } from '../board/matrix-rows.ts';
import { isHashRow, isPlaintextRow } from '../board/plaintext.ts';
import { findInlineRuns, findRleHeader, looksLikeRuns } from '../rle/rle-header.ts';

export type DetectedFormat =
  | 'rle'
  | 'macrocell'
  | 'mcell'
  | 'life'
  | 'apgcode'
  | 'plaintext'
  | 'hashes'
  | 'sheet'
  | 'display'
  | 'literal';

export interface Detected {
  readonly kind: DetectedFormat;
  /** The line with the signature, the header or the code, for the formats that need one. */
  readonly line: number;
}

/** How many lines, besides comments, are looked at. */
const SAMPLE_LINES = 5000;

/** Counts the lines that could belong to each format that has no signature. */
class Votes {
  comments = 0;
  /** Lines that are neither blank nor comments. */
  lines = 0;
  liveRows = 0;
  deadRows = 0;
  hashRows = 0;
  numberRows = 0;
  pairs = 0;
  /** Whether some pair cannot be a row of a 0/1 matrix. */
  farPair = false;
  apgcodeLine = 0;
  #columnsAreXy = false;

  count(head: string, lines: Lines): void {
    this.lines++;
    if (isPlaintextRow(head)) {
      if (/[^.\s]/.test(head)) this.liveRows++;
      else this.deadRows++;
    }
    // A long line was cut in the middle of a number.
    const whole = lines.length(HEAD_BYTES) < HEAD_BYTES;
    const fields = fieldsOf(lines.text(HEAD_BYTES)).slice(0, whole ? undefined : -1);
    const filled = fields.filter((field) => field !== '');
    const numbers = filled.filter(isNumeric).length;
    if (fields.length + numbers > 1 && numbers >= filled.length - (filled.length > 2 ? 1 : 0))
      this.numberRows++;

    this.#columnsAreXy ||= /^"?x"?[\s,]+"?y"?$/i.test(head);
    const pair = lines.integers();
    if (pair?.length === 2 && (this.#columnsAreXy || !head.includes(','))) {
      this.pairs++;
      this.farPair ||= this.#columnsAreXy || pair.some((value) => !/^[01]+$/.test(String(value)));
    }
    if (!this.apgcodeLine && hasApgcode(head)) this.apgcodeLine = lines.number;
  }

  winner(): DetectedFormat | undefined {
    // One such line among prose is more likely a date or a row of stars than a pattern.
    const convincing = (rows: number): boolean => rows > 1 || (rows === 1 && this.lines === 1);
    const plainRows = this.liveRows > 0 ? this.liveRows + this.deadRows : 0;
    if (convincing(plainRows) && plainRows >= this.numberRows) return 'plaintext';
    if (this.hashRows > this.numberRows) return 'hashes';
    if (this.farPair && convincing(this.pairs) && this.pairs >= this.numberRows) return 'life';
    if (convincing(this.numberRows)) return 'sheet';
    if (this.apgcodeLine) return 'apgcode';
    return this.deadRows > 0 && this.deadRows === this.lines ? 'plaintext' : undefined;
  }
}

export async function detect(lines: Lines): Promise<Detected> {
  const votes = new Votes();
  let lifeHeader = false;
  /** A whole RLE pattern inside a comment or a sentence, to fall back on. */
  let buriedRle = 0;
  /** The first of the lines just above that could be runs, though they do not prove it. */
  let maybeRuns = 0;
  while (votes.lines < SAMPLE_LINES && (await lines.next())) {
    const [head, line] = [lines.head(), lines.number];
    if (head === '') continue;
    if (/^\[M2\]/i.test(head)) return { kind: 'macrocell', line };
    if (/^#MCell\b/i.test(head)) return { kind: 'mcell', line };
    if (BLOCK_HEADING.test(head)) return { kind: 'display', line };
    if (head.startsWith('@RULE')) {
      throw new LifeError(
        'invalid-pattern',
        'This is a Golly rule table, not a pattern. Rule tables are not supported.',
      );
    }
    if (/^(#|!|%|\/\/)/.test(head)) {
      votes.comments++;
      lifeHeader ||= /^#Life\s*1\.0\d|^#P(\s+-?\d+\s+-?\d+)?$/i.test(head);
      if (isHashRow(head)) votes.hashRows++;
      if (head.startsWith('#') && head.endsWith('!') && findRleHeader(head)) buriedRle ||= line;
      continue;
    }
    if (findRleHeader(head)) return { kind: 'rle', line };
    if (looksLikeRuns(head)) return { kind: 'rle', line: maybeRuns || line };
    maybeRuns = /^[\dbo.A-X]+$|^\S*[bo]\d*\$\S*$/.test(head) ? maybeRuns || line : 0;
    if (findInlineRuns(head) > 0) buriedRle ||= line;
    if (isHashRow(head)) votes.hashRows++;
    votes.count(head, lines);
  }

  const literal = findLiteral(lines.bytes);
  let kind = lifeHeader ? 'life' : votes.winner();
  // The middle lines of a literal look like a sheet.
  if (literal && (!kind || (kind === 'sheet' && !literal.doubtful))) kind = 'literal';
  if (kind) return { kind, line: votes.apgcodeLine };
  if (buriedRle) return { kind: 'rle', line: buriedRle };
  throw new LifeError('invalid-pattern', whyNot(votes));
}

function whyNot({ lines, comments }: Votes): string {
  if (lines === 0)
    return comments === 0 ? 'The pattern is empty.' : 'The pattern is empty: there are only comments.';
  return 'No pattern was found. The formats are RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell, apgcodes and 0/1 matrices.';
}
