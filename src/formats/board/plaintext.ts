// Drawings in text. In the plaintext format `.` is dead and `O` is alive, with `!` before comments; other drawings
// have marks of their own, which are turned into those.

import { quoted } from '../../base/errors.ts';
import { MAX_SIDE } from '../../base/geometry.ts';
import type { Pattern } from '../pattern.ts';
import { CellWriter } from '../reading/cell-writer.ts';
import type { Draft } from '../reading/draft.ts';
import { checkReach, damaged, interrupted } from '../refusals.ts';
import type { Lines } from '../text/lines.ts';
import { type Marks, unspacedCells, USUAL_MARKS } from './marks.ts';
import { addPlainRow, plainRowWidth, PLAINTEXT_ROW } from './plain-row.ts';

const { dead: DEAD, live: LIVE } = USUAL_MARKS;
const ROW = new RegExp(`^[${DEAD}${LIVE} ]+$`);
const DEAD_CELL = new RegExp(`[${DEAD}]`);

/** Word processors turn three dots into an ellipsis, and phones put a selector after a square to draw it in colour. */
function tidied(text: string): string {
  return text.replaceAll('…', '...').replaceAll('\ufe0f', '');
}

export function isPlaintextRow(text: string): boolean {
  return ROW.test(tidied(text));
}

/** The line in `.` and `O`, if it holds nothing but the marks and whatever parts them. */
function asPlaintextRow(written: string, marks: Marks): string | undefined {
  const text = tidied(written);
  if (marks === USUAL_MARKS) return ROW.test(text.trim()) ? text : undefined;
  const cells = (marks.dead && unspacedCells(text.trim())) || Array.from(text);
  if (!cells.every((cell) => cell === marks.dead || cell === marks.live || cell === ' ')) return undefined;
  return cells.map((cell) => (cell === marks.live ? 'O' : cell === marks.dead ? '.' : ' ')).join('');
}

/** Calls `visit` for each run of live cells in a row. */
export function forEachLiveRun(row: string, visit: (x: number, length: number) => void): void {
  for (let x = 0, start = 0; x <= row.length; x++) {
    if (x < row.length && row[x] !== ' ' && !DEAD.includes(row[x])) continue;
    if (x > start) visit(start, x - start);
    start = x + 1;
  }
}

/** The first character that spoils a line which is mostly cells. Prose has none. */
function strayCharacter(text: string, marks: Marks): string | undefined {
  const characters = Array.from(text.slice(0, MAX_SIDE));
  const isCell = (char: string): boolean =>
    char === ' ' || marks.dead.includes(char) || marks.live.includes(char);
  const strays = characters.filter((char) => !isCell(char));
  const hasMark =
    marks === USUAL_MARKS ? /[.*O#]/.test(text) : characters.some((char) => char !== ' ' && isCell(char));
  const mostlyCells = strays.length * 2 <= characters.length && hasMark;
  // `__O` draws its dead cells in a way of its own.
  const spoilt = mostlyCells || (new Set(strays).size === 1 && /[*O]/.test(text));
  const hasWord = /\p{L}{2}/u.test(characters.map((char) => (isCell(char) ? '.' : char)).join(''));
  return spoilt && !hasWord ? strays[0] : undefined;
}

/** Whether the drawing draws its dead cells. If it does not, its spaces stand for them, past a common indent. */
async function spacingOf(
  lines: Lines,
  marks: Marks,
  skipped: ReadonlySet<number>,
): Promise<{ dotted: boolean; indent: number }> {
  let indent = Infinity;
  while (await lines.next()) {
    if (marks === USUAL_MARKS && plainRowWidth(lines, PLAINTEXT_ROW) > 0) {
      if (
        lines.bytes.subarray(lines.start, lines.start + lines.length(Infinity)).includes(PLAINTEXT_ROW.dead)
      )
        return { dotted: true, indent: 0 };
      indent = 0;
      continue;
    }
    const row = asPlaintextRow(lines.text().replaceAll('\t', ' '), marks);
    if (!row?.trim() || skipped.has(lines.number)) continue;
    if (DEAD_CELL.test(row)) return { dotted: true, indent: 0 };
    indent = Math.min(indent, row.search(/\S/));
  }
  return { dotted: false, indent };
}

/** Where `#` is a mark, only a `#` and then a word starts a comment. */
function isHashComment(text: string, marks: Marks): boolean {
  return (marks.dead + marks.live).includes('#')
    ? /^#+(?: +[\p{L}\d]|[A-Z] )/u.test(text)
    : text.startsWith('#');
}

export interface DrawingStyle {
  readonly marks: Marks;
  /** The lines that give the drawing's size. They are no rows, though they may be written in its marks. */
  readonly headingLines?: ReadonlySet<number>;
}

export async function readDrawing(lines: Lines, draft: Draft, style: DrawingStyle): Promise<Pattern> {
  const { marks, headingLines = new Set() } = style;
  const { dotted, indent } = await spacingOf(lines.pass(0, 0), marks, headingLines);
  lines.pass(0, 1);
  const writer = new CellWriter();
  let [width, height, blanks, proseLine, nameLine] = [0, 0, 0, 0, 0];
  /** Comments from a second "Name:" on. They belong to this pattern only if no other pattern follows them. */
  let trailingNotes: string[] = [];
  let liveMark: string | undefined;
  const startRow = (length: number): void => {
    [width, height, blanks] = [Math.max(width, length), height + blanks + 1, 0];
    checkReach(width, height, lines.number);
  };
  if (marks !== USUAL_MARKS && marks.dead + marks.live !== '.#')
    draft.warn(
      `${quoted(marks.live)} was read as a live cell${marks.dead && `, and ${quoted(marks.dead)} as a dead one`}.`,
    );
  while (await lines.next()) {
    const mayBePlain = marks === USUAL_MARKS && (dotted || liveMark === 'O') && !proseLine && !nameLine;
    const plainWidth = mayBePlain ? plainRowWidth(lines, PLAINTEXT_ROW) : 0;
    if (plainWidth > 0) {
      startRow(plainWidth);
      addPlainRow(lines, PLAINTEXT_ROW, plainWidth, writer, height - 1);
      continue;
    }
    const written = lines.text();
    const text = tidied(written).trim();
    const row = text === '' ? undefined : asPlaintextRow(written, marks);
    if (text === '') {
      if (height > 0) blanks++;
    } else if (headingLines.has(lines.number)) {
      draft.skipProse(lines.number);
    } else if (row) {
      if (nameLine) {
        draft.warn(`Only one pattern was read; another starts at line ${nameLine}.`);
        trailingNotes = [];
        break;
      }
      if (!dotted) checkOneMark(row, (liveMark ??= row.trim()[0]), lines.number);
      const cells = dotted ? unspaced(row.trim(), lines.number) : row.slice(indent).trimEnd();
      if (cells.includes(' ')) draft.warn('Spaces were read as dead cells.');
      if (proseLine && writer.reach.width === 0) [width, height, blanks, proseLine] = [0, 0, 0, 0];
      if (proseLine && /^\.*$/.test(cells)) continue;
      if (proseLine) throw interrupted(proseLine, lines.number);
      startRow(cells.length);
      forEachLiveRun(cells, (x, length) => writer.addRun(x, height - 1, length, 1));
    } else if (text.startsWith('!')) {
      if (height > 0 && /^!\s*name:/i.test(text)) nameLine ||= lines.number;
      if (nameLine) {
        trailingNotes.push(written.trim().slice(1));
        continue;
      }
      const rule = /^!Rule:(.*)/.exec(text)?.[1];
      if (rule && draft.isUsableRule(rule, lines.number)) draft.setRule(rule, lines.number);
      else if (text !== '!' || lines.number > 1)
        draft.addLabelledComment(written.trim().slice(1), lines.number);
    } else if (isHashComment(text, marks)) {
      draft.addHashLine(written.trim());
    } else {
      const stray = strayCharacter(text, marks);
      const [dead = 'a space', live] = [marks.dead, marks.live].map((set) => Array.from(set).at(0));
      if (stray)
        throw damaged(
          lines.number,
          `${quoted(stray)} is neither a dead cell (${dead}) nor a live one (${live}).`,
        );
      draft.skipProse(lines.number);
      if (height > 0) proseLine ||= lines.number;
    }
  }
  for (const note of trailingNotes) draft.addLabelledComment(note, nameLine);
  return draft.centred(writer.cells, { width, height });
}

/** With no dots in a drawing, one of two marks may be meant as dead, as in `XOO`. */
function checkOneMark(row: string, mark: string, line: number): void {
  const other = row.replaceAll(mark, '').trim()[0];
  if (other)
    throw damaged(
      line,
      `either ${quoted(mark)} or ${quoted(other)} could be the dead cells. Write those as ".".`,
    );
}

/** `. O .` is three cells. A space anywhere else might be a cell, or might be nothing. */
function unspaced(row: string, line: number): string {
  if (!row.includes(' ')) return row;
  if (/\S\S| {3}/.test(row))
    throw damaged(line, 'the row has a space in it. Is it a dead cell? Write "." or remove it.');
  return row.replaceAll(' ', '');
}
