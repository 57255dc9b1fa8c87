// Where everything in a figure goes, in whole pixels. PNG, SVG and GIF all follow it, so they show the same.

import { misuse, tooLarge } from '../base/errors.ts';
import { clamp, type Point, type Size } from '../base/geometry.ts';
import { formatLargeSize } from '../base/large-numbers.ts';
import { GLYPH_HEIGHT } from '../cells/shapes/font.ts';
import type { FigureStyle } from './plan.ts';

/** The largest picture that opens here again. */
const LONGEST_SIDE = 16384;
const MOST_PIXELS = 2 ** 27;
/** The longer side that a figure aims at, when no cell size is given. A GIF is for a screen, and has many frames. */
const USUAL_SIDE = { png: 1200, svg: 1200, gif: 600 };
const LARGEST_USUAL_CELL = 32;
/** A line takes one of a cell's pixels. */
const SMALLEST_CELL_IN_GRID = { allowed: 3, usual: 4 };
const LONGEST_USUAL_ROW = 5;
/** In a caption's dots: the most that a character takes, with the gap after it, and the height of a line. */
export const CHARACTER_DOTS = 6;
export const LINE_DOTS = GLYPH_HEIGHT + 3;
/** A dot grows by a pixel with each so many of the figure's, so captions can be read when it is shrunk to a page. */
const PIXELS_FOR_A_DOT = 450;
const SMALLEST_DOT = 2;

/** How cells lie in a board's pixels. Rows of hexagons interlock, each half a cell to the left of the one above. */
export interface Lattice {
  readonly cell: number;
  readonly rowPitch: number;
  /** The height of a hexagon's point. Squares have none. */
  readonly tip: number;
  /** How far each row is to the right of the one below. */
  readonly shear: number;
}

export interface CaptionLayout {
  /** The side of one of the font's dots. */
  readonly dot: number;
  /** The words before the generation and before the population. */
  readonly labels: readonly [string, string];
  /** Where each of the two begins, from the corner of the panel. */
  readonly places: readonly [Point, Point];
}

export interface Layout extends Size {
  readonly lattice: Lattice;
  readonly hasGrid: boolean;
  /** In pixels, with the grid's last lines. */
  readonly board: Size;
  /** Whether a line runs round each board, just outside it. */
  readonly hasBorder: boolean;
  /** The corner of each board in the picture. A GIF has one. */
  readonly panels: readonly Point[];
  readonly caption?: CaptionLayout;
}

/** What is known of a figure's contents. */
export interface Subject {
  /** In cells. */
  readonly size: Size;
  readonly isHexagonal: boolean;
  readonly count: number;
  /** The lengths of the longest generation and population, as text. */
  readonly lengths: readonly [number, number];
}

function latticeOf(cell: number, isHexagonal: boolean): Lattice {
  if (!isHexagonal) return { cell, rowPitch: cell, tip: 0, shear: 0 };
  const shear = Math.ceil(cell / 2);
  const rowPitch = Math.round(shear * Math.sqrt(3));
  return { cell: 2 * shear, rowPitch, tip: Math.floor(rowPitch / 3), shear };
}

function usualColumnsOf(count: number): number {
  const rows = Math.ceil(count / Math.max(LONGEST_USUAL_ROW, Math.ceil(Math.sqrt(count))));
  return Math.ceil(count / rows);
}

function usualCellOf(
  { size, isHexagonal }: Subject,
  style: FigureStyle,
  across: number,
  down: number,
): number {
  const width = size.width + (isHexagonal ? size.height / 2 : 0);
  const fitting = Math.floor(USUAL_SIDE[style.format] / Math.max(width * across, size.height * down));
  return clamp(fitting, style.hasGrid ? SMALLEST_CELL_IN_GRID.usual : 1, LARGEST_USUAL_CELL);
}

/** One line if that fits under the board, or else two, with short words if need be. */
function captionOf({ lengths }: Subject, board: Size, dot: number): CaptionLayout & Size {
  const top = board.height + 4 * dot;
  const arranged = (labels: readonly [string, string], isOneLine: boolean): CaptionLayout & Size => {
    const [first, second] = labels.map(
      (label, at) => (label.length + 1 + lengths[at]) * CHARACTER_DOTS * dot,
    );
    const next = isOneLine ? { x: first + CHARACTER_DOTS * dot, y: top } : { x: 0, y: top + LINE_DOTS * dot };
    const size = { width: Math.max(first, next.x + second), height: next.y + GLYPH_HEIGHT * dot };
    return { dot, labels, places: [{ x: 0, y: top }, next], ...size };
  };
  const inFull = [true, false].map((isOneLine) => arranged(['Generation', 'Population'], isOneLine));
  return inFull.find(({ width }) => width <= board.width) ?? arranged(['Gen', 'Pop'], false);
}

function checkSize(
  { width, height }: Size,
  { size, count }: Subject,
  style: FigureStyle,
  cell: number,
): void {
  if (Math.max(width, height) <= LONGEST_SIDE && width * height <= MOST_PIXELS) return;
  const remedies = [
    style.cell !== undefined && cell > 2 && 'use fewer pixels to a cell',
    style.hasGrid && 'leave out the grid',
    style.format !== 'gif' && count > 1 && 'show fewer generations',
    'show a part of the world',
  ].filter((remedy) => typeof remedy === 'string');
  const advice = new Intl.ListFormat('en', { type: 'disjunction' }).format(remedies);
  const limit = `${LONGEST_SIDE.toLocaleString('en')} pixels a side and ${Math.floor(MOST_PIXELS / 1e6)} million in all`;
  throw tooLarge(
    `A board of ${formatLargeSize(size)} makes this figure too large: the limit is ${limit}. ${advice[0].toUpperCase()}${advice.slice(1)}.`,
  );
}

/** Refuses a figure that would be too large. A lone board with no caption fills its picture exactly. */
export function layOut(subject: Subject, style: FigureStyle): Layout {
  const { hasGrid = false, hasCaption = false } = style;
  const count = style.format === 'gif' ? 1 : subject.count;
  const across = Math.min(count, style.columns ?? usualColumnsOf(count));
  const down = Math.ceil(count / across);
  const lattice = latticeOf(style.cell ?? usualCellOf(subject, style, across, down), subject.isHexagonal);
  if (hasGrid && lattice.cell < SMALLEST_CELL_IN_GRID.allowed)
    throw misuse(`A grid needs at least ${SMALLEST_CELL_IN_GRID.allowed} pixels to a cell.`);

  const { width: columns, height: rows } = subject.size;
  const board = {
    width: columns * lattice.cell + (rows - 1) * lattice.shear + Number(hasGrid),
    height: rows * lattice.rowPitch + lattice.tip + Number(hasGrid),
  };
  const span = Math.max(board.width * across, board.height * down);
  const dot = Math.max(SMALLEST_DOT, Math.round(span / PIXELS_FOR_A_DOT));
  const caption = hasCaption ? captionOf(subject, board, dot) : undefined;
  const panel = {
    width: Math.max(board.width, caption?.width ?? 0),
    height: caption?.height ?? board.height,
  };
  const isBare = count === 1 && !hasCaption;
  const margin = isBare ? 0 : 4 * dot;
  const gap = 2 * margin;
  const size = { width: across * (panel.width + gap), height: down * (panel.height + gap) };
  checkSize(size, subject, style, lattice.cell);
  const panels = Array.from({ length: count }, (_, index) => ({
    x: margin + (index % across) * (panel.width + gap),
    y: margin + Math.floor(index / across) * (panel.height + gap),
  }));
  return { ...size, lattice, hasGrid, board, hasBorder: !isBare && !hasGrid, panels, caption };
}

/** The corner of the box round a cell, in a board of that many rows. */
export function cornerOfCell({ cell, rowPitch, shear }: Lattice, rows: number, x: number, y: number): Point {
  return { x: x * cell + (rows - 1 - y) * shear, y: y * rowPitch };
}
