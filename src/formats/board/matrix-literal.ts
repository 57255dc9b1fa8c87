// Boards in program text: MATLAB literals, and C, JSON, Python and Java arrays.

import { type LifeError, quoted } from '../../base/errors.ts';
import { MAX_SIDE } from '../../base/geometry.ts';
import { stage } from '../../base/tasks.ts';
import { arePlacesOfCells } from '../life/pair-list.ts';
import { placeRuns } from '../life/place-runs.ts';
import type { AnyPattern, Pattern } from '../pattern.ts';
import type { Draft } from '../reading/draft.ts';
import { badPattern } from '../refusals.ts';
import { type Lines, textOf } from '../text/lines.ts';
import { type CodeAround, declaredColumns, declaredSizes, isNeighbourhood } from './declarations.ts';
import {
  findLiteral,
  type Literal,
  type LiteralRow,
  literalRows,
  SEARCHED_BYTES,
} from './literal-scanner.ts';
import { MatrixRows } from './matrix-rows.ts';
import { isPacked, readPackedRows } from './packed-rows.ts';

/** What would change a matrix, were it run: a call or a negation before it, or a transpose after it. */
const CHANGE_BEFORE =
  /\b(flip\w*|rot90|transpose|circshift|roll|repmat|tile|kron|not)\( *(?:[\w.]+\( *)?$|[=(] *([~!]|1 *-) *$/;
const CHANGE_AFTER = /^\)?(\.?'|\.T\b)/;
/** How many literals that are no boards are passed over in search of one. */
const MOST_SKIPPED = 32;
/** A literal with more values is read row by row, and can only be a plain matrix. */
const MOST_HELD_VALUES = 1 << 20;

export async function readLiteral(lines: Lines, draft: Draft): Promise<AnyPattern> {
  const { bytes } = lines;
  let refusal: string | undefined;
  let literal = findLiteral(bytes);
  for (let skipped = 0; literal && skipped < MOST_SKIPPED; skipped++) {
    const scanner = literalRows(lines, literal);
    const { rows, end } = await firstRows(scanner, lines);
    const code = codeAround(bytes, literal, end);
    const reason = end === undefined ? undefined : whyNoBoard(rows, code);
    if (!reason) {
      if (refusal) draft.warn(`The matrix at line ${rows[0]?.line} was read, as ${refusal}.`);
      return readBoard({ literal, rows, end, scanner, code }, lines, draft);
    }
    refusal ??= reason;
    literal = findLiteral(bytes, end);
  }
  throw noBoard(refusal);
}

function noBoard(reason: string | undefined): LifeError {
  return badPattern(`No pattern was found: ${reason}. No code is run, so give the board itself as a matrix.`);
}

type Scanner = Generator<LiteralRow, number>;

/** A literal's first rows. `end` is the offset after it, if they are all of it; otherwise `scanner` has the rest. */
interface HeldLiteral {
  readonly literal: Literal;
  readonly rows: readonly LiteralRow[];
  readonly end?: number;
  readonly scanner: Scanner;
  readonly code: CodeAround;
}

async function firstRows(scanner: Scanner, lines: Lines): Promise<Pick<HeldLiteral, 'rows' | 'end'>> {
  const rows: LiteralRow[] = [];
  for (let held = 0; held < MOST_HELD_VALUES;) {
    const next = scanner.next();
    if (next.done) return { rows, end: next.value };
    held += next.value.values.length;
    if (rows.push(next.value) % 256 === 0) await lines.yieldIfDue(next.value.offset / lines.bytes.length);
  }
  return { rows };
}

function codeAround(bytes: Uint8Array, { start }: Literal, end = bytes.length): CodeAround {
  const before = textOf(bytes, Math.max(0, start - SEARCHED_BYTES), Math.max(0, start - 1));
  return { before, after: textOf(bytes, end, end + SEARCHED_BYTES) };
}

function whyNoBoard(rows: readonly LiteralRow[], code: CodeAround): string | undefined {
  if (rows.length === 0) return 'a list is empty';
  const [{ line }] = rows;
  if (isNeighbourhood(rows, code))
    return `the matrix at line ${line} is the neighbourhood that a program counts`;
  const isList = rows.length === 1 || rows.every(({ values, depth }) => values.length === 1 && depth === 1);
  const holdsRows = rows.some(({ values }) =>
    values.some((value) => isPacked(value) || isDigitString(value)),
  );
  if (!isList || holdsRows || foldedWidth(rows, code)) return undefined;
  return `the values at line ${line} are only a list`;
}

/** The width at which a flat list is to be folded, if the code declares one that fits its length. */
function foldedWidth(rows: readonly LiteralRow[], code: CodeAround): number | undefined {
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

/** Pairs of whole numbers that lie as cells do. Those of only 0 and 1 are a matrix's rows, unless they are tuples. */
function isCoordinateList({ rows, literal }: HeldLiteral, bytes: Uint8Array): boolean {
  const pairs = rows.map(({ values }) => values.map(Number));
  if (!pairs.every((pair) => pair.length === 2 && pair.every(Number.isInteger))) return false;
  const areTuples = /^\s*\(/.test(textOf(bytes, literal.start, literal.start + 20));
  return (areTuples || pairs.flat().some((value) => value !== 0 && value !== 1)) && arePlacesOfCells(pairs);
}

async function readBoard(board: HeldLiteral, lines: Lines, draft: Draft): Promise<AnyPattern> {
  const { rows, end, code, literal } = board;
  const isPackedRows = rows.some(({ values }) => values.some(isPacked));
  if (end === undefined || !(isPackedRows || isCoordinateList(board, lines.bytes)))
    return readMatrix(board, lines, draft);
  checkCodeRound(lines.bytes, literal, end, draft);
  if (isPackedRows) return readPackedRows(rows, code, draft);
  draft.warn('Each pair was read as the x and y of a live cell.');
  return placeRuns(
    draft,
    async (visit) => {
      for (const { values, line } of rows) visit(Number(values[0]), Number(values[1]), 1, line);
      return true;
    },
    stage(lines.yieldIfDue, 1, 1),
  );
}

async function readMatrix(
  { literal, rows, end, scanner, code }: HeldLiteral,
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
  checkCodeRound(bytes, literal, end, draft);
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

/** Refuses a matrix that is not the board as it is written, and tells of a second one. */
function checkCodeRound(bytes: Uint8Array, { start, bare }: Literal, end: number, draft: Draft): void {
  if (bare) return;
  const before = textOf(bytes, Math.max(0, start - 61), start - 1);
  const found =
    CHANGE_BEFORE.exec(before) ?? (!before.endsWith("'") && CHANGE_AFTER.exec(textOf(bytes, end, end + 20)));
  if (found) throw noBoard(`${quoted(found[1] ?? found[2])} changes the matrix`);
  if (findLiteral(bytes, end)) draft.warn('Only one matrix was read; another follows it.');
}
