// Small sparse patterns on the open plane. A cell is one integer, `y * ROW + x`, with either coordinate of either
// sign, so sorting gives reading order and moving a pattern is an addition.

import type { Point, Rect } from '../../base/geometry.ts';

const ROW_BITS = 13;
export const ROW = 1 << ROW_BITS;

/** In rising order. */
export type Cells = readonly number[];

export function cellAt(x: number, y: number): number {
  return (y << ROW_BITS) + x;
}

export function xOf(cell: number): number {
  return (cell << (32 - ROW_BITS)) >> (32 - ROW_BITS);
}

export function yOf(cell: number): number {
  return (cell + ROW / 2) >> ROW_BITS;
}

export function pointOf(cell: number): Point {
  return { x: xOf(cell), y: yOf(cell) };
}

export function sorted(cells: number[]): Cells {
  if (cells.length > 32) return cells.sort((a, b) => a - b);
  // Nearly every list is a handful of cells, where inserting is several times quicker.
  for (let index = 1; index < cells.length; index++) {
    const cell = cells[index];
    let at = index;
    for (; at > 0 && cells[at - 1] > cell; at--) cells[at] = cells[at - 1];
    cells[at] = cell;
  }
  return cells;
}

export function moved(cells: Cells, shift: number): Cells {
  const result: number[] = [];
  for (const cell of cells) result.push(cell + shift);
  return result;
}

/** A cell that is in both appears twice. */
export function merged(a: Cells, b: Cells): Cells {
  const result: number[] = [];
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    result.push(j === b.length || (i < a.length && a[i] < b[j]) ? a[i++] : b[j++]);
  }
  return result;
}

export function without(cells: Cells, unwanted: Cells): Cells {
  const result: number[] = [];
  let at = 0;
  for (const cell of cells) {
    while (at < unwanted.length && unwanted[at] < cell) at++;
    if (at === unwanted.length || unwanted[at] !== cell) result.push(cell);
  }
  return result;
}

/** Whether one is the other, perhaps moved. */
export function sameShape(a: Cells, b: Cells): boolean {
  if (a.length !== b.length) return false;
  for (let index = 1; index < a.length; index++) if (a[index] - a[0] !== b[index] - b[0]) return false;
  return true;
}

export function sameCells(a: Cells, b: Cells): boolean {
  return a[0] === b[0] && sameShape(a, b);
}

/** The same text wherever a shape lies, and different for different shapes of up to 128 cells a side. */
export function shapeKey(cells: Cells): string {
  const codes: number[] = [];
  for (const cell of cells) codes.push((yOf(cell - cells[0]) << 8) | ((cell - cells[0]) & 255));
  return String.fromCharCode(...codes);
}

/** The smallest rectangle round at least one cell. */
export function boxOf(cells: Cells): Rect {
  let left = xOf(cells[0]);
  let right = left;
  for (const cell of cells) {
    left = Math.min(left, xOf(cell));
    right = Math.max(right, xOf(cell));
  }
  const y = yOf(cells[0]);
  return { x: left, y, width: right - left + 1, height: yOf(cells[cells.length - 1]) - y + 1 };
}

export function isIn(cell: number, { x, y, width, height }: Rect): boolean {
  const column = xOf(cell) - x;
  const row = yOf(cell) - y;
  return column >= 0 && column < width && row >= 0 && row < height;
}

export function anyIn(cells: Cells, rect: Rect): boolean {
  const first = cellAt(rect.x, rect.y);
  const end = cellAt(rect.x, rect.y + rect.height);
  let at = 0;
  for (let past = cells.length; at < past;) {
    const middle = (at + past) >> 1;
    if (cells[middle] < first) at = middle + 1;
    else past = middle;
  }
  for (; at < cells.length && cells[at] < end; at++) if (isIn(cells[at], rect)) return true;
  return false;
}

export function cropped(cells: Cells, rect: Rect): Cells {
  const result: number[] = [];
  for (const cell of cells) if (isIn(cell, rect)) result.push(cell);
  return result;
}
