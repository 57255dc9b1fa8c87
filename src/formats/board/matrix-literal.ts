// Boards in program text: MATLAB literals, and C, JSON, Python and Java arrays.

import { LifeError, quoted } from '../../base/errors.ts';
import { MAX_SIDE } from '../../base/geometry.ts';
import { placeRuns } from '../life/place-runs.ts';
import type { Pattern } from '../pattern.ts';
import type { Draft } from '../reading/draft.ts';
import { type Lines, textOf } from '../text/lines.ts';
import {
  declaredColumns,
  declaredSizes,
  isIncidentalList,
  isNeighbourhood,
  type Surroundings,
} from './declarations.ts';
import { findLiteral, type Literal, type LiteralRow, literalRows, SAMPLE_BYTES } from './literal-scanner.ts';
import { MatrixRows } from './matrix-rows.ts';
import { isPacked, readPackedRows } from './packed-rows.ts';

/** Calls that leave a matrix as it is. */
const WRAPPER =
  /^(?:[\w.]*(?:array|matrix|tensor|frame|list|set|of|int\d*)|logical|double|single|sparse|full)$/i;
/** How many literals that are no boards are passed over in search of one. */
const MOST_SKIPPED = 32;
/** A literal with more values is read row by row, and can only be a plain matrix. */
const MOST_HELD_VALUES = 1 << 20;

export async function readLiteral(lines: Lines, draft: Draft): Promise<Pattern> {
  const { bytes } = lines;
  let refusal: string | undefined;
  let literal = findLiteral(bytes);
  for (let skipped = 0; literal && skipped < MOST_SKIPPED; skipped++) {
    const scanner = literalRows(lines, literal);
    const { rows, end } = await firstRows(scanner, lines);
    const code = surroundingsOf(bytes, literal, end);
    const reason = end === undefined ? undefined : whyNoBoard(rows, code);
    if (!reason) {
      if (refusal) draft.warn(`The matrix at line ${rows[0]?.line} was read, as ${refusal}.`);
      return readBoard({ literal, rows, end, scanner, code }, lines, draft);
    }
    refusal ??= reason;
    literal = findLiteral(bytes, end);
  }
  throw new LifeError(
    'invalid-pattern',
    `No pattern was found: ${refusal}. No code is run, so give the board itself as a matrix.`,
  );
}

type Scanner = Generator<LiteralRow, number>;

/** A literal's first rows. `end` is the offset after it, if they are all of it; otherwise `scanner` has the rest. */
interface Board {
  readonly literal: Literal;
  readonly rows: readonly LiteralRow[];
  readonly end?: number;
  readonly scanner: Scanner;
  readonly code: Surroundings;
}

async function firstRows(scanner: Scanner, lines: Lines): Promise<Pick<Board, 'rows' | 'end'>> {
  const rows: LiteralRow[] = [];
  for (let held = 0; held < MOST_HELD_VALUES;) {
    const next = scanner.next();
    if (next.done) return { rows, end: next.value };
    held += next.value.values.length;
    if (rows.push(next.value) % 256 === 0) await lines.yieldIfDue(next.value.offset / lines.bytes.length);
  }
  return { rows };
}

function surroundingsOf(bytes: Uint8Array, { start }: Literal, end = bytes.length): Surroundings {
  const before = textOf(bytes, Math.max(0, start - SAMPLE_BYTES), Math.max(0, start - 1));
  return { before, after: textOf(bytes, end, end + SAMPLE_BYTES) };
}

function whyNoBoard(rows: readonly LiteralRow[], code: Surroundings): string | undefined {
  if (rows.length === 0) return 'a list is empty';
  const [{ line }] = rows;
  if (
    rows.length <= 8 &&
    isNeighbourhood(
      rows.map(({ values }) => values),
      code,
    )
  )
    return `the matrix at line ${line} is the neighbourhood that a program counts`;
  const isList = rows.length === 1 || rows.every(({ values, depth }) => values.length === 1 && depth === 1);
  const holdsRows = rows.some(({ values }) =>
    values.some((value) => isPacked(value) || isDigitString(value)),
  );
  if (!isList || holdsRows || foldedWidth(rows, code) || !isIncidentalList(code)) return undefined;
  return `the values at line ${line} are only a list`;
}

/** The width at which a flat list is to be folded, if the code declares one that fits its length. */
function foldedWidth(rows: readonly LiteralRow[], code: Surroundings): number | undefined {
  if (rows.some(({ depth, values }) => depth > 1 || isDigitString(values[0]))) return undefined;
  const length = rows.reduce((sum, { values }) => sum + values.length, 0);
  const columns = declaredColumns(code);
  if (columns && length % columns === 0) return columns;
  const sizes = declaredSizes(code).filter(({ width, height }) => width * height === length);
  // Lines that already make one of the sizes settle which of its numbers is the width.
  return (sizes.find(({ width }) => width === rows[0].values.length) ?? sizes.at(0))?.width;
}

function isDigitString(value: string): boolean {
  return /^["'][01]{2,}["']$/.test(value);
}

/** Pairs of whole numbers that cannot be the rows of a 0/1 matrix. */
function isCoordinateList(rows: readonly LiteralRow[]): boolean {
  const isPair = ({ values }: LiteralRow): boolean =>
    values.length === 2 && values.every((value) => /^-?\d+$/.test(value));
  return (
    rows.length > 2 &&
    rows.every(isPair) &&
    rows.some(({ values }) => values.some((value) => !/^[01]$/.test(value)))
  );
}

async function readBoard(board: Board, lines: Lines, draft: Draft): Promise<Pattern> {
  const { rows, end, code, literal } = board;
  const isPackedRows = rows.some(({ values }) => values.some(isPacked));
  if (end === undefined || !(isPackedRows || isCoordinateList(rows))) return readMatrix(board, lines, draft);
  warnOfCodeRound(lines.bytes, literal, end, draft);
  if (isPackedRows) return readPackedRows(rows, code, draft);
  draft.warn('Each pair was read as the x and y of a live cell.');
  return placeRuns(draft, async (visit) => {
    for (const { values, line } of rows) visit(Number(values[0]), Number(values[1]), 1, line);
    return true;
  });
}

async function readMatrix(
  { literal, rows, end, scanner, code }: Board,
  lines: Lines,
  draft: Draft,
): Promise<Pattern> {
  const { bytes } = lines;
  const braces = textOf(bytes, literal.start - 1, literal.start) === '{';
  const columns = declaredColumns(code);
  const matrix = new MatrixRows();
  const add = async ({ values, line, depth, offset }: LiteralRow, width?: number): Promise<void> => {
    for (const row of rowsOf(values, width ?? (depth === 1 ? columns : undefined))) {
      // C fills a short row in braces with zeros.
      if (!braces || depth === 1) matrix.checkLength(row.length, line);
      matrix.add(row, line);
    }
    await lines.yieldIfDue(offset / bytes.length);
  };

  const width = end === undefined ? undefined : foldedWidth(rows, code);
  if (width) await add({ ...rows[0], values: rows.flatMap(({ values }) => values) }, width);
  else for (const row of rows) await add(row);
  while (end === undefined) {
    const next = scanner.next();
    if (next.done) end = next.value;
    else await add(next.value);
  }
  if (braces && columns && columns <= MAX_SIDE) matrix.width = Math.max(matrix.width, columns);
  if (matrix.width === 2 && /^\s*\(/.test(textOf(bytes, literal.start, literal.start + 20)))
    draft.warn('The pairs were read as the rows of a matrix, and not as coordinates.');
  warnOfCodeRound(bytes, literal, end, draft);
  return matrix.finish(draft);
}

/** Usually one row; but strings such as "0110" are a row each, and a flat array has the width it declares. */
function rowsOf(values: readonly string[], columns: number | undefined): string[][] {
  const bare = values.map((value) => (value.length > 2 ? value.replace(/^["']|["']$/g, '') : value));
  if (values.every(isDigitString)) return bare.map((row) => row.split(''));
  if (!columns || values.length % columns !== 0) return [bare];
  return Array.from({ length: values.length / columns }, (_, y) =>
    bare.slice(y * columns, (y + 1) * columns),
  );
}

/** Tells of an operator or a call that would change the matrix, were it run, and of a second matrix. */
function warnOfCodeRound(bytes: Uint8Array, { start, bare }: Literal, end: number, draft: Draft): void {
  if (bare) return;
  const [before, after] = [textOf(bytes, Math.max(0, start - 61), start - 1), textOf(bytes, end, end + 20)];
  const call = /([\w.]+)\( *$/.exec(before)?.[1];
  const change =
    (call && !WRAPPER.test(call) ? call : undefined) ??
    /[=(] *([~!]|1 *-) *$/.exec(before)?.[1] ??
    (before.endsWith("'") ? undefined : /^\)?(\.?'|\.T\b)/.exec(after)?.[1]);
  if (change) draft.warn(`The matrix was read as it is written: ${quoted(change)} was not applied to it.`);
  if (findLiteral(bytes, end)) draft.warn('Only one matrix was read; another follows it.');
}
