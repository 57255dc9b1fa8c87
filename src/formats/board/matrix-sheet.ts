// Matrices with a row to a line: CSV and its cousins, pasted spreadsheet cells, and MATLAB's `save -ascii`.

import type { Pattern } from '../pattern.ts';
import type { Draft } from '../reading/draft.ts';
import { boxTooLarge, damaged, interrupted } from '../refusals.ts';
import { LINE_BYTES, type Lines } from '../text/lines.ts';
import { fieldsOf, isBit, isNumeric, valueOf } from './fields.ts';
import { MatrixRows } from './matrix-rows.ts';

/** A spreadsheet's `#DIV/0!` is no comment. */
const COMMENT = /^\s*(#(?!([A-Z/]+0?[!?]|N\/A)([,;\t]|$))|%|!|\/\/)/;
const ROWS_TO_JUDGE_BY = 64;
const MOST_SIZE_ROWS = 4;

interface SheetRow {
  readonly text: string;
  readonly fields: string[];
  readonly line: number;
}

/** How a sheet is laid out, judged from its first rows. */
interface SheetLayout {
  readonly firstLine: number;
  readonly labelled: boolean;
  /** Columns of labels, or of nothing, to the left of the cells. */
  readonly margin: number;
  /** Whether dead cells are written as zeros. If not, every blank is a dead cell. */
  readonly zeros: boolean;
  /** The numbers above the matrix, if one of them is its width. */
  readonly declaredSize: readonly number[];
}

function filledOf(fields: readonly string[]): string[] {
  return fields.filter((field) => field !== '');
}

/** Whether a row is mostly numbers. One with a mistake in it counts, so that it is refused and not skipped as a title. */
function isDataRow(fields: readonly string[]): boolean {
  const filled = filledOf(fields);
  return filled.filter(isNumeric).length * 2 > filled.length;
}

/** 0, 1, 2, … or 1, 2, 3, …, as pandas and R number their rows and columns. */
function isCounting(fields: readonly string[]): boolean {
  const first = Number(fields[0]);
  return (first === 0 || first === 1) && fields.every((field, index) => field === String(first + index));
}

function isHeading(fields: readonly string[], below: SheetRow): boolean {
  const filled = filledOf(fields);
  if (filled.every(isBit)) return false;
  // A heading numbers the columns, or is one or two numbers above a wider row: a date, or the matrix's size.
  return (
    (filled.length > 2 && isCounting(filled)) ||
    (filled.length <= 2 && below.fields.length > 2 && fields.length !== below.fields.length)
  );
}

function numbersIn(rows: readonly SheetRow[]): number[] {
  return rows.flatMap(({ text }) => text.match(/\d+/g) ?? []).map(Number);
}

/** The short rows at the top that give the size, as `5` and `7` or `5 x 7` do. So may `10` and `11`, which could pass for cells. */
function sizeRowsOf(rows: readonly SheetRow[]): SheetRow[] {
  const width = rows.at(-1)?.fields.length ?? 0;
  const isUnlikeRow = ({ fields, text }: SheetRow): boolean =>
    fields.length <= 5 && !/(?<!\d)0/.test(text) && (fields.length !== width || !fields.includes('1'));
  const firstTrueRow = rows.slice(0, MOST_SIZE_ROWS + 1).findIndex((row) => !isUnlikeRow(row));
  const top = rows.slice(0, Math.max(0, firstTrueRow));
  // Rows of ones alone have no 0 either, and belong to the matrix.
  const sizes = top.slice(0, top.findLastIndex((row) => numbersIn([row]).some((number) => number > 1)) + 1);
  return width > 1 && numbersIn(sizes).includes(width) ? sizes : [];
}

async function layoutOf(lines: Lines, draft: Draft): Promise<SheetLayout> {
  const rows: SheetRow[] = [];
  let [blankLine, titled] = [0, false];
  while (rows.length < ROWS_TO_JUDGE_BY && (await lines.next())) {
    const text = lines.text();
    if (COMMENT.test(text) || /^ *$/.test(text)) continue;
    const fields = fieldsOf(text);
    if (isDataRow(fields)) rows.push({ text, fields, line: lines.number });
    else if (rows.length > 0) continue;
    else if (filledOf(fields).length === 0) blankLine ||= lines.number;
    else [blankLine, titled] = [0, true];
  }
  const declaredSize = numbersIn(rows.splice(0, sizeRowsOf(rows).length));
  if (declaredSize.length > 0) [blankLine, titled] = [0, true];
  while (rows.length > 1 && isHeading(rows[0].fields, rows[1])) {
    rows.shift();
    [blankLine, titled] = [0, true];
  }

  const firstColumn = rows.map(({ fields }) => fields[0]);
  const labelled = titled && isCounting(firstColumn) && Number(firstColumn.at(-1)) > 1;
  if (labelled) draft.warn('The first column was read as the numbers of the rows.');
  const cells = rows.map(({ fields }) => fields.slice(labelled ? 1 : 0));
  const zeros = cells.some((fields) => fields.some((field) => field !== '' && valueOf(field) === 0));
  const indent = zeros ? Math.min(...cells.map((fields) => Math.max(0, fields.findIndex(Boolean)))) : 0;
  return {
    firstLine: (!zeros && blankLine) || (rows[0]?.line ?? 0),
    labelled,
    margin: Number(labelled) + indent,
    zeros,
    declaredSize,
  };
}

export async function readSheet(lines: Lines, draft: Draft): Promise<Pattern> {
  const { firstLine, labelled, margin, zeros, declaredSize } = await layoutOf(lines.pass(0, 0), draft);
  lines.pass(0, 1);
  const rows = new MatrixRows();
  let [proseLine, gap] = [0, false];
  while (await lines.next()) {
    if (margin === 0 && !proseLine && !gap && rows.addIfPlain(lines)) continue;
    const [text, line] = [lines.text(), lines.number];
    const comment = COMMENT.exec(text);
    if (comment) {
      draft.addLabelledComment(text.slice(comment[0].length), line);
      continue;
    }
    if (lines.length(LINE_BYTES) === LINE_BYTES)
      throw boxTooLarge(`over ${LINE_BYTES} characters wide`, line);
    const fields = fieldsOf(text);
    const blank = fields.every((field) => field === '');
    if (blank && (zeros || fields.length === 1 || line < firstLine || proseLine)) {
      gap = rows.height > 0;
    } else if (line < firstLine || !(blank || isRow(fields, margin, gap || proseLine > 0 ? 0 : rows.width))) {
      draft.skipProse(line);
      if (rows.height > 0) proseLine ||= line;
    } else {
      if (proseLine) throw interrupted(proseLine, line);
      if (gap) draft.warn('Blank lines between the rows of the matrix were skipped.');
      if (fields.slice(Number(labelled), margin).some(Boolean)) {
        throw damaged(line, 'the row starts further left than those above it.');
      }
      rows.add(zeros ? trimmed(fields.slice(margin), rows, line, draft) : fields.slice(margin), line);
      gap = false;
    }
  }
  if (rows.height === 0) throw damaged(1, 'no pattern was found among these separators.');
  if (declaredSize.length > 1 && !declaredSize.includes(rows.height))
    draft.warn(
      `The size above the matrix is ${declaredSize.slice(0, 2).join(' by ')}, but it has ${rows.height} rows. Was it cut short?`,
    );
  return rows.finish(draft);
}

/** Directly below a row, any line of the same length with a number in it is a row too. */
function isRow(fields: readonly string[], margin: number, width: number): boolean {
  if (fields.every((field) => field === '0' || field === '1')) return true;
  return (
    isDataRow(fields) || (fields.length - margin === width && fields.some((field) => isBit(field || '?')))
  );
}

/** In a sheet that writes its zeros, blanks after the last column are stray separators. */
function trimmed(fields: string[], rows: MatrixRows, line: number, draft: Draft): string[] {
  while (fields.length > rows.width && fields.at(-1) === '') fields.pop();
  rows.checkLength(fields.length, line);
  if (fields.includes('')) draft.warn('Blank values were read as dead cells.');
  return fields;
}
