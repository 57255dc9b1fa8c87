// The formats that spell out every cell: plaintext, CSV and Life 1.06.

import { moved, type Point, type Rect } from '../../base/geometry.ts';
import { joinGrid } from '../../topology/grid-suffix.ts';
import { MAX_LISTED_PLACE } from '../limits.ts';
import type { AnyPattern, Pattern, PatternFacts, PatternInfo } from '../pattern.ts';
import { escapeLabel, formatWorldNote, splitLabel } from '../reading/labels.ts';
import { NEWLINE, textOf } from '../text/lines.ts';
import { RowScanner, scanPattern } from '../writing/row-scanner.ts';
import {
  atLeastOneCell,
  boxToWrite,
  type Chunk,
  CONWAY,
  infoLines,
  LINE_BREAK,
  matrixArea,
  matrixBox,
  type RunVisitor,
  type Writer,
} from '../writing/writer.ts';

const PIECE_LENGTH = 1 << 16;
/** Above this many cells, plaintext rows stop at their last live cell, so that a sparse giant stays small. */
const PADDED_AREA = 1 << 24;

/** Each row of a box. `dead` is a cell with its separator, and `live` replaces its first character. */
function* drawRows(
  pattern: Pattern,
  box: Rect,
  dead: string,
  live: string,
  padded: boolean,
): Generator<Chunk> {
  const scanner = new RowScanner(pattern.cells);
  const blank = new TextEncoder().encode(dead.repeat(box.width));
  const row = new Uint8Array(blank.length + 1);
  const [step, mark] = [dead.length, live.charCodeAt(0)];
  let text = '';
  row.set(blank);
  for (let y = 0; y < box.height; y++) {
    let width = padded ? box.width : 1;
    scanner.scan(box.y + y, (x, length) => {
      const end = x - box.x + length;
      for (let column = x - box.x; column < end; column++) row[column * step] = mark;
      width = Math.max(width, end);
    });
    const length = (width - 1) * step + 2;
    row[length - 1] = NEWLINE;
    text += textOf(row, 0, length);
    row.set(blank.subarray(0, length));
    if (text.length >= PIECE_LENGTH) {
      yield [text, y / box.height];
      text = '';
    }
  }
  yield [text, 1];
}

function unusualRule({ rule }: PatternFacts, prefix: string): string {
  return rule && rule !== CONWAY ? `${prefix}${rule}\n` : '';
}

/** The comments that a reader would take for a label are marked as mere comments. */
function withLabelsEscaped(info: PatternInfo): PatternInfo {
  const escape = (comment: string): string => {
    const label = splitLabel(comment)?.label;
    // Only the first name or author in a file is taken as one.
    return (label === 'name' || label === 'author') && info[label] ? comment : escapeLabel(comment);
  };
  return { ...info, comments: info.comments.flatMap((text) => text.split(LINE_BREAK)).map(escape) };
}

/** A line that keeps what the format has no place for. `position` is for a format whose cells have no coordinates. */
function worldNote(
  { rule = CONWAY, grid, generation }: PatternFacts,
  prefix: string,
  position?: Point,
): string {
  if (!position && !grid && generation === 0n) return '';
  return `${prefix}${formatWorldNote({ position, generation: String(generation), rule: joinGrid(rule, grid) })}\n`;
}

export const plaintextWriter: Writer = {
  leastLength: (_, stats) => stats.population + stats.changes / 2,
  *write(pattern, stats) {
    const box = atLeastOneCell(boxToWrite(pattern, stats));
    const notes =
      infoLines(withLabelsEscaped(pattern.info), '!Name: ', '!Author: ', '! ') +
      unusualRule(pattern, '!Rule: ');
    const position = pattern.positioned ? moved(pattern.origin, box) : undefined;
    // Golly knows plaintext by the "!" that starts it.
    yield [(notes || '!\n') + worldNote(pattern, '!', position), 0];
    yield* drawRows(pattern, box, '.', 'O', box.width * box.height <= PADDED_AREA);
  },
};

export const csvWriter: Writer = {
  leastLength: (pattern, stats) => 2 * matrixArea(pattern, stats),
  write: (pattern, stats) => drawRows(pattern, matrixBox(pattern, stats), '0,', '1', true),
};

export const life106Writer: Writer<AnyPattern> = {
  // A pattern large enough to matter has three digits in most of its coordinates.
  leastLength: (_, { population }) => (population > 1e7 ? 8 : 4) * population,
  *write(pattern, { origin, bounds }, warnUnreadable) {
    const notes = infoLines(withLabelsEscaped(pattern.info), '#D Name: ', '#D Author: ', '#D ');
    yield [`#Life 1.06\n${notes}${unusualRule(pattern, '#R ')}${worldNote(pattern, '#D ')}`, 0];
    const ends = [origin.x + BigInt(bounds.x), origin.y + BigInt(bounds.y)].flatMap((start, axis) => [
      start,
      start + BigInt(axis === 0 ? bounds.width : bounds.height) - 1n,
    ]);
    const isFarOut = ends.some((place) => Math.abs(Number(place)) > MAX_LISTED_PLACE);
    if (isFarOut) warnUnreadable('2^52 cells from the middle');
    const [spellX, spellY] = [origin.x, origin.y].map((start) => {
      const plainStart = Number(start);
      return (offset: number): number | bigint => (isFarOut ? start + BigInt(offset) : plainStart + offset);
    });
    const cells: string[] = [];
    const addRun: RunVisitor = (x, length, _, y) => {
      const ending = ` ${spellY(y)}\n`;
      for (let column = x; column < x + length; column++) cells.push(spellX(column) + ending);
    };
    for (const y of scanPattern(pattern, addRun, true))
      yield [cells.splice(0).join(''), (y - bounds.y) / bounds.height];
    yield [cells.join(''), 1];
  },
};
