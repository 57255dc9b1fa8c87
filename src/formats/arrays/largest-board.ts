// MATLAB's, Octave's and NumPy's files hold arrays by name. The pattern is the largest of them that is a board.

import { type LifeError, quoted, tooLarge } from '../../base/errors.ts';
import { fits, formatSize, MAX_SIDE, type Size } from '../../base/geometry.ts';
import type { Yielder } from '../../base/tasks.ts';
import type { CellMap } from '../../cells/cell-map.ts';
import { LiveValue } from '../board/live-value.ts';
import type { Pattern } from '../pattern.ts';
import { CellWriter } from '../reading/cell-writer.ts';
import type { Draft } from '../reading/draft.ts';
import { badPattern, boxTooLarge } from '../refusals.ts';

/** Says what keeps an array from being a board, in words that follow its name. */
export class NoBoard extends Error {}

export type ValueVisitor = (x: number, y: number, value: number) => void;

export interface NamedArray {
  /** Empty, if the file has no names. */
  readonly name: string;
  /** Rows first. */
  readonly shape: readonly number[];
  /** Visits at least the values that are not 0, in a matrix of that size, or throws `NoBoard`. */
  forEachValue(size: Size, visit: ValueVisitor, yieldIfDue: Yielder): Promise<void>;
}

/** A workspace has a few dozen variables. Each costs a moment, so a file of millions is refused. */
export const MOST_ARRAYS = 2000;
const MOST_REASONS = 3;

export function tooManyArrays(): LifeError {
  return tooLarge(`The file has over ${MOST_ARRAYS} arrays. Save the board alone.`);
}

/** Visits values that are stored one after another, by rows or by columns. */
export async function forEachInOrder(
  { width, height }: Size,
  order: 'rows' | 'columns',
  valueAt: (index: number) => number,
  visit: ValueVisitor,
  yieldIfDue: Yielder,
): Promise<void> {
  const isByRows = order === 'rows';
  const lineCount = isByRows ? height : width;
  const lineLength = isByRows ? width : height;
  for (let line = 0; line < lineCount; line++) {
    for (let along = 0; along < lineLength; along++) {
      const value = valueAt(line * lineLength + along);
      if (value !== 0) visit(isByRows ? along : line, isByRows ? line : along, value);
    }
    await yieldIfDue(line / lineCount);
  }
}

/** The size of an array that could be a board. A single row or column is one only if the file has no other array. */
function sizeOf({ shape }: NamedArray, isAlone: boolean): Size {
  const sides = shape.length > 2 ? shape.filter((side) => side !== 1) : shape;
  if (sides.length > 2) throw new NoBoard(`has ${sides.length} dimensions`);
  const [height = 0, width = 0] = sides;
  if (Math.min(width, height) < (isAlone ? 1 : 2)) throw new NoBoard('is not a matrix with rows and columns');
  if (!fits({ width, height }, { width: MAX_SIDE, height: MAX_SIDE })) {
    if (isAlone) throw boxTooLarge(formatSize({ width, height }));
    throw new NoBoard(`has a side over ${MAX_SIDE}`);
  }
  return { width, height };
}

interface NamedBoard {
  readonly name: string;
  readonly size: Size;
  readonly cells: CellMap;
}

async function boardOf(array: NamedArray, isAlone: boolean, yieldIfDue: Yielder): Promise<NamedBoard> {
  const size = sizeOf(array, isAlone);
  const writer = new CellWriter();
  const live = new LiveValue();
  let population = 0;
  function visit(x: number, y: number, value: number): void {
    if (value === 0) return;
    if (!live.accepts(value))
      throw new NoBoard(`holds ${Number.isFinite(value) ? `both ${live.value} and ${value}` : value}`);
    writer.addBits(x, y, 1);
    population++;
  }
  await array.forEachValue(size, visit, yieldIfDue);
  if (!live.isBoard(population < size.width * size.height)) throw new NoBoard(`holds only ${live.value}`);
  return { name: array.name, size, cells: writer.cells };
}

function areaOf({ shape }: NamedArray): number {
  return shape.reduce((area, side) => area * side, 1);
}

/** Where several boards are the largest, the first that is not empty is read: the others are often scratch space. */
export async function readLargestBoard(
  arrays: readonly NamedArray[],
  draft: Draft,
  yieldIfDue: Yielder,
): Promise<Pattern> {
  const reasons: string[] = [];
  let best: NamedBoard | undefined;
  for (const array of arrays.toSorted((a, b) => areaOf(b) - areaOf(a))) {
    if (best && (best.cells.tiles.size > 0 || areaOf(array) < best.size.width * best.size.height)) break;
    try {
      const board = await boardOf(array, arrays.length === 1, yieldIfDue);
      if (!best || board.cells.tiles.size > 0) best = board;
    } catch (error) {
      if (!(error instanceof NoBoard)) throw error;
      reasons.push(`${array.name ? quoted(array.name) : 'the array'} ${error.message}`);
    }
  }
  if (!best) {
    const why = reasons.slice(0, MOST_REASONS).join('; ') || 'the file has no arrays';
    throw badPattern(`No board was found: ${why}. A board is a matrix of 0 and one other value.`);
  }
  if (arrays.length > 1) {
    const area = best.size.width * best.size.height;
    const rivals = arrays.filter((array) => array.name !== best.name && areaOf(array) === area);
    const passedOver = reasons.length > 0 ? `, as ${reasons[0]}` : '';
    const why =
      rivals.length > 0 && reasons.length === 0
        ? `, but ${quoted(rivals[0].name)} is as large. To open another, save it alone`
        : `: at ${formatSize(best.size)} it is the largest board${passedOver}`;
    draft.warn(`Of the file's ${arrays.length} variables, ${quoted(best.name)} was read${why}.`);
  }
  return { ...draft.centred(best.cells, best.size), isMatrix: true };
}
