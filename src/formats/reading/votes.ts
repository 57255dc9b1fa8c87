// Chooses among the formats that have no signature, by counting the lines that could belong to each.

import { hasApgcode } from '../apgcode/apgcode.ts';
import { findLiteral } from '../board/literal-scanner.ts';
import { findPicture, type Marks, marksOf, type Picture, USUAL_MARKS } from '../board/marks.ts';
import { fieldsOf, isNumeric } from '../board/matrix-rows.ts';
import { isPlaintextRow } from '../board/plaintext.ts';
import { findPairList, type PairList } from '../life/pair-list.ts';
import type { SampledLine } from './sample.ts';

export type Guess =
  | { readonly kind: 'sheet' | 'literal' }
  | { readonly kind: 'apgcode'; readonly line: number }
  | { readonly kind: 'pairs'; readonly list: PairList }
  /** `headingLines` hold the picture's size, which may be written in its marks. */
  | { readonly kind: 'picture'; readonly marks: Marks; readonly headingLines?: ReadonlySet<number> };

const SIZE_LINE = /^[1-9]\d{0,4}(?:[\s,;x×]+\d{1,6}){0,2}$/;
const MOST_SIZE_LINES = 4;

/** Rows of separators alone are dead cells, but only in a sheet that has a value somewhere. */
function countNumberRows(lines: readonly SampledLine[]): number {
  let [withValues, blank] = [0, 0];
  for (const { text, isCut } of lines) {
    const fields = fieldsOf(text).slice(0, isCut ? -1 : undefined);
    const filled = fields.filter((field) => field !== '');
    const numbers = filled.filter(isNumeric).length;
    if (fields.length + numbers <= 1 || numbers < filled.length - (filled.length > 2 ? 1 : 0)) continue;
    if (numbers > 0 || isCut) withValues++;
    else blank++;
  }
  return withValues > 0 ? withValues + blank : 0;
}

/** `lines` holds no comments. */
function winnerOf(lines: readonly SampledLine[]): Guess | undefined {
  // One such line among prose is more likely a date or a row of stars than a pattern.
  const convincing = (rows: number): boolean => rows > 1 || (rows === 1 && lines.length === 1);
  const plainRows = lines.filter(({ head }) => isPlaintextRow(head));
  const hasLiveCells = plainRows.some(({ head }) => /[^.\s]/.test(head));
  const sizeLines = plainRows.length > 0 ? sizeLinesAbove(lines, plainRows[0]) : [];
  const numberRows = countNumberRows(lines.filter((line) => !sizeLines.includes(line)));
  const isAllPicture = plainRows.length > 0 && plainRows.length + sizeLines.length === lines.length;
  const plaintext = { kind: 'picture', marks: USUAL_MARKS } as const;
  if (hasLiveCells && (convincing(plainRows.length) || isAllPicture) && plainRows.length >= numberRows)
    return plaintext;
  const list = findPairList(lines);
  if (list && convincing(list.length)) return { kind: 'pairs', list };
  if (convincing(numberRows)) return { kind: 'sheet' };
  const apgcode = lines.find(({ head }) => hasApgcode(head));
  if (apgcode) return { kind: 'apgcode', line: apgcode.number };
  return isAllPicture ? plaintext : undefined;
}

function sizeLinesAbove(lines: readonly SampledLine[], firstRow: SampledLine): SampledLine[] {
  const sizes = lines.filter(({ number, head }) => number < firstRow.number && SIZE_LINE.test(head));
  return sizes.length <= MOST_SIZE_LINES ? sizes : [];
}

/** A picture in unusual marks may be a ruled line or a banner, so it must outweigh whatever else is there. */
function pictureIfConvincing(
  picture: Picture,
  sample: readonly SampledLine[],
  bytes: Uint8Array,
): Guess | undefined {
  const { marks, rows } = picture;
  const heading = sizeLinesAbove(sample, rows[0].line);
  const own = new Set([...heading, ...rows.map(({ line }) => line)]);
  const others = sample.filter((line) => !own.has(line) && !line.isComment);
  const isLoneRowMeant = others.length === 0 && (heading.length > 0 || marks.join('') === '#.');
  if (rows.length === 1 ? !isLoneRowMeant : rows.length === 2 && others.length > 2) return undefined;
  const isOnlyTitled = others.length === 1 && others[0].number < rows[0].line.number;
  const couldBeDecoration = marks.length === 1 || rows.length <= others.length;
  if (couldBeDecoration && !isOnlyTitled && (winnerOf(others) ?? findLiteral(bytes))) return undefined;
  return {
    kind: 'picture',
    marks: marksOf(picture),
    headingLines: new Set(heading.map(({ number }) => number)),
  };
}

export function guessFormat(sample: readonly SampledLine[], bytes: Uint8Array): Guess | undefined {
  const picture = findPicture(sample);
  const guess =
    (picture && pictureIfConvincing(picture, sample, bytes)) ??
    winnerOf(sample.filter(({ isComment }) => !isComment));
  if (guess && guess.kind !== 'sheet' && guess.kind !== 'pairs') return guess;
  // The middle lines of a literal look like a sheet, or like a list of pairs.
  const literal = findLiteral(bytes);
  return literal && !(guess && literal.doubtful) ? { kind: 'literal' } : guess;
}
