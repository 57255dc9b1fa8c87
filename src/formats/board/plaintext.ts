// Pictures in text: `.` is dead and `O` is alive, with `!` before comments.

import { quoted } from '../../base/errors.ts';
import { MAX_SIDE } from '../../base/geometry.ts';
import { CellWriter } from '../reading/cell-writer.ts';
import { type Draft, isRule } from '../reading/draft.ts';
import { checkReach, damaged } from '../limits.ts';
import type { Lines } from '../text/lines.ts';
import type { Pattern } from '../pattern.ts';

const DEAD = '.·□⬜';
const LIVE = 'Oo*Xx@█■●⬛';
const ROW = new RegExp(`^[${DEAD}${LIVE} ]+$`);
const HASH_ROW = /^[.# ]+$/;
const DEAD_CELL = new RegExp(`[${DEAD}]`);

/** Word processors turn three dots into an ellipsis. */
function withDots(text: string): string {
  return text.replaceAll('…', '...');
}

export function isPlaintextRow(text: string): boolean {
  return ROW.test(withDots(text));
}

/** Programming courses draw live cells as `#`, which elsewhere starts a comment. */
export function isHashRow(text: string): boolean {
  return HASH_ROW.test(text) && text.includes('#') && text.includes('.');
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
export function strayCharacter(text: string, row: RegExp = ROW): string | undefined {
  const strays = Array.from(text.slice(0, MAX_SIDE)).filter((char) => !row.test(char));
  const mostlyCells = strays.length * 2 <= Math.min(text.length, MAX_SIDE) && /[.*O#]/.test(text);
  // `__O` draws its dead cells in a way of its own.
  const spoilt = mostlyCells || (new Set(strays).size === 1 && /[*O]/.test(text));
  return spoilt && !/\p{L}{2}/u.test(text.replace(/[OoXx]/g, '.')) ? strays[0] : undefined;
}

/** Whether the picture draws its dead cells. If it does not, its spaces stand for them, past a common indent. */
async function spacingOf(lines: Lines, row: RegExp): Promise<{ dotted: boolean; indent: number }> {
  let indent = Infinity;
  while (await lines.next()) {
    const text = withDots(lines.text()).replaceAll('\t', ' ');
    if (text.trim() === '' || !row.test(text)) continue;
    if (DEAD_CELL.test(text)) return { dotted: true, indent: 0 };
    indent = Math.min(indent, text.search(/\S/));
  }
  return { dotted: false, indent };
}

async function readPicture(lines: Lines, draft: Draft, row: RegExp): Promise<Pattern> {
  const { dotted, indent } = await spacingOf(lines.pass(0, 0), row);
  lines.pass(0, 1);
  const writer = new CellWriter();
  let [width, height, blanks, proseLine, nameLine] = [0, 0, 0, 0, 0];
  /** They are this pattern's, unless another follows. */
  let trailingNotes: string[] = [];
  let liveMark: string | undefined;
  while (await lines.next()) {
    const written = lines.text();
    const text = withDots(written).trim();
    if (text === '') {
      if (height > 0) blanks++;
    } else if (row.test(text)) {
      if (nameLine) {
        draft.warn(`Only one pattern was read; another starts at line ${nameLine}.`);
        trailingNotes = [];
        break;
      }
      if (!dotted) checkOneMark(text, (liveMark ??= text[0]), lines.number);
      const cells = dotted ? unspaced(text, lines.number) : written.slice(indent).trimEnd();
      if (cells.includes(' ')) draft.warn('Spaces were read as dead cells.');
      if (proseLine && writer.reach.width === 0) [width, height, blanks, proseLine] = [0, 0, 0, 0];
      if (proseLine && /^\.*$/.test(cells)) continue;
      if (proseLine) {
        throw damaged(
          proseLine,
          `text interrupts the pattern, or a second one starts at line ${lines.number}.`,
        );
      }
      [width, height, blanks] = [Math.max(width, cells.length), height + blanks + 1, 0];
      checkReach(width, height, lines.number);
      forEachLiveRun(cells, (x, length) => writer.addRun(x, height - 1, length, 1));
    } else if (text.startsWith('!')) {
      if (height > 0 && /^!\s*name:/i.test(text)) nameLine ||= lines.number;
      if (nameLine) {
        trailingNotes.push(written.trim().slice(1));
        continue;
      }
      const rule = /^!Rule:(.*)/.exec(text)?.[1];
      if (rule && isRule(rule)) draft.setRule(rule, lines.number);
      else if (text !== '!' || lines.number > 1) draft.addLabelledComment(written.trim().slice(1));
    } else if (text.startsWith('#') && row !== HASH_ROW) {
      draft.addHashLine(written.trim());
    } else {
      const stray = strayCharacter(text, row);
      if (stray)
        throw damaged(lines.number, `${quoted(stray)} is neither a dead cell (.) nor a live one (O).`);
      draft.skipProse(lines.number);
      if (height > 0) proseLine ||= lines.number;
    }
  }
  for (const note of trailingNotes) draft.addLabelledComment(note);
  return draft.centred(writer.cells, { width, height });
}

/** With no dots in a picture, one of two marks may be meant as dead, as in `XOO`. */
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

export function readPlaintext(lines: Lines, draft: Draft): Promise<Pattern> {
  return readPicture(lines, draft, ROW);
}

export function readHashPicture(lines: Lines, draft: Draft): Promise<Pattern> {
  return readPicture(lines, draft, HASH_ROW);
}
