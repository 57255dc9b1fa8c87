// Tells a list of live cells' coordinates with no Life 1.06 header from a matrix or a table of two columns.

import { fieldsOf } from '../board/fields.ts';
import type { Excerpt } from '../reading/excerpt.ts';

export interface PairList {
  /** Lines of numbers that are no cells: a size or a count above the list, or the `-1 -1` that ends it. */
  readonly otherLines: ReadonlySet<number>;
  /** The last lone number above the list, which is usually the count of its cells. */
  readonly count?: number;
  /** The line that names the columns, as `x,y` does. */
  readonly namesLine?: number;
  readonly rowFirst: boolean;
}

export const COLUMN_NAMES = /^"?(?:x"?[\s,;]+"?y|y"?[\s,;]+"?x|r(?:ow)?"?[\s,;]+"?c(?:ol(?:umn)?)?)"?[,;]?$/i;
/** Rows, columns, generations and a count, each on a line of its own, with one to spare. */
const MOST_HEADING_LINES = 5;
const NEARBY = [0, 1, -1, 2, -2];

/** The numbers of a line that spells its pairs in a longer way: `(1, 2), (3, 4)`, `"1","2"` or `1.0 2.0e+00`. */
export function spelledPairs(text: string): number[] | undefined {
  if (!text.startsWith('(')) {
    const fields = fieldsOf(text);
    const isPair =
      fields.length === 2 && fields.every((field) => field !== '' && Number.isInteger(Number(field)));
    return isPair && /[".e]/i.test(text) && !/0[xb]/i.test(text) ? fields.map(Number) : undefined;
  }
  const pair = /[([{] *(-?\d+) *, *(-?\d+) *[)\]}]/g;
  if (!/^[\s,;]*$/.test(text.replace(pair, ''))) return undefined;
  return [...text.matchAll(pair)].flatMap(([, x, y]) => [Number(x), Number(y)]);
}

/** A line's pairs. Numbers with leading zeros, or long strings of 0 and 1, are a matrix's digits and no pair. */
function numbersOf({ head, integers }: Excerpt): readonly number[] | undefined {
  if (!integers) return spelledPairs(head);
  return integers.length === 2 && !/\b(0[01]+|[01]{5,})\b/.test(head) ? integers : undefined;
}

/**
 * Whether pairs can only be cells. Most of a pattern's cells have another close by, and some share a column unless
 * all are in one row. In a table, such as one of years and sales, the first number is a key and never comes twice.
 */
export function arePlacesOfCells(pairs: readonly (readonly number[])[]): boolean {
  const places = new Map(pairs.map(([x, y]) => [`${x},${y}`, { x, y }]));
  const isKeyed =
    new Set(pairs.map(([x]) => x)).size === pairs.length && pairs.some(([, y]) => y !== pairs[0][1]);
  const inCompany = [...places.values()].filter(({ x, y }) =>
    NEARBY.some((dx) => NEARBY.some((dy) => (dx !== 0 || dy !== 0) && places.has(`${x + dx},${y + dy}`))),
  );
  return !isKeyed && inCompany.length >= Math.max(3, pairs.length / 2);
}

/** A first pair that lies beyond all the others, and apart from them, is the board's size. */
function startsWithSize([size, ...cells]: readonly (readonly number[])[]): boolean {
  const gaps = [0, 1].map((axis) => size[axis] - Math.max(...cells.map((cell) => cell[axis])));
  const isOnBoard = cells.every(([x, y]) => x >= 0 && y >= 0);
  return cells.length >= 3 && isOnBoard && Math.min(...gaps) > 0 && Math.max(...gaps) > 1;
}

/** `lines` holds no comments. */
export function findPairList(lines: readonly Excerpt[]): PairList | undefined {
  const numeric = lines.filter((line) => line.integers?.length || numbersOf(line));
  const above = numeric.slice(0, MOST_HEADING_LINES).findLastIndex((line) => !numbersOf(line));
  const heading = numeric.slice(0, above + 1);
  const listed = numeric.slice(above + 1).filter(numbersOf);
  if (listed.length === 0 || listed.length * 2 <= numeric.length - heading.length) return undefined;
  // A line such as `,4` is a pair that has lost a number.
  if (heading.some(({ head }) => /^[,;]|[,;]$/.test(head))) return undefined;
  // Rows of a matrix are no heading: sizes and counts are above 0.
  if (heading.some(({ integers = [] }) => integers.length > 3 || Math.min(...integers) < 1)) return undefined;

  const lone = heading.at(-1)?.integers;
  const count = lone?.length === 1 ? lone[0] : undefined;
  const pairs = listed.map((line) => numbersOf(line)!);
  const titles = lines.filter((line) => line.number < listed[0].number && !numeric.includes(line));
  const named = titles.find(({ head }) => COLUMN_NAMES.test(head));
  // Columns with other names, such as "year,sales", are a table of something else.
  const isTable = /[,;\t]/.test(listed[0].head) && /^[^,;\t]+[,;\t][^,;\t]+$/.test(titles.at(-1)?.head ?? '');
  const isCounted = count === listed.length && count > 2;
  const isBeyondBits = pairs.some((pair) => pair.some((value) => value !== 0 && value !== 1));
  const cells = pairs.flatMap((row) => row.flatMap((x, at) => (at % 2 === 0 ? [[x, row[at + 1]]] : [])));
  const isDrawn = (isBeyondBits || listed[0].head.startsWith('(')) && arePlacesOfCells(cells);
  if (!named && (isTable || !(isCounted || isDrawn))) return undefined;

  const others = [...heading];
  if (!isCounted && !named) {
    const negatives = pairs.filter((pair) => Math.min(...pair) < 0);
    const hasEndMark = pairs.length > 3 && negatives.length === 1 && pairs.at(-1)!.join() === '-1,-1';
    if (hasEndMark) others.push(listed.at(-1)!);
    if (heading.length === 0 && startsWithSize(hasEndMark ? pairs.slice(0, -1) : pairs))
      others.push(listed[0]);
  }
  const otherLines = new Set(others.map(({ number }) => number));
  return { otherLines, count, namesLine: named?.number, rowFirst: /^"?[yr]/i.test(named?.head ?? '') };
}
