import { moved, type Point, type Rect, relativeTo, samePoint } from '../../base/geometry.ts';
import type { Camera } from '../camera.ts';
import { nudged } from '../fine-points.ts';
import { traceLine } from '../trace-cells.ts';
import type { CloseUp } from './close-up.ts';
import { type Ink, type MarkStamps, strokeInInk } from './marks.ts';

/** On the torus, a cell that is seen edge on is left unmarked below this many pixels. */
const SMALLEST_MARK = 9;

/** A cell's corners, clockwise, and for the side that follows each, the cell beyond it. */
type Border = readonly (readonly [x: number, y: number, beyondX: number, beyondY: number])[];

// prettier-ignore
const SQUARE: Border = [[0, 0, 0, -1], [1, 0, 1, 0], [1, 1, 0, 1], [0, 1, -1, 0]];
/** In the world's sheared coordinates, so that it is regular on the screen. */
// prettier-ignore
const HEXAGON: Border = [
  [1 / 6, -1 / 6, 0, -1], [5 / 6, 1 / 6, 1, 0], [7 / 6, 5 / 6, 1, 1],
  [5 / 6, 7 / 6, 0, 1], [1 / 6, 5 / 6, -1, 0], [-1 / 6, 1 / 6, -1, -1],
];

export function keyOf({ x, y }: Point): string {
  return `${x} ${y}`;
}

/** The cells that can be seen, not wrapped. */
export function cellsOnScreen(camera: Camera): Point[] {
  const { x, y, width, height } = camera.visibleRect();
  const cells = Array.from({ length: width * height }, (_, index) => ({
    x: x + (index % width),
    y: y + Math.floor(index / width),
  }));
  const { torus } = camera;
  return torus ? cells.filter((cell) => !torus.hides(moved(cell, { x: 0.5, y: 0.5 }))) : cells;
}

/** The side of the largest mark that fits a cell of the torus, which is seen at a slant. */
function sideOnTorus(camera: Camera, middle: Point, pixel: Point): number {
  const [a, b] = [
    { x: 0.25, y: 0 },
    { x: 0, y: 0.25 },
  ].map((step) => relativeTo(pixel, camera.project(moved(middle, step))));
  return (4 * Math.abs(a.x * b.y - a.y * b.x)) / Math.max(Math.hypot(a.x, a.y), Math.hypot(b.x, b.y));
}

/** Counts and outcomes. A cell with no neighbours, to which nothing will happen, is left blank. */
export function drawMarks(
  context: CanvasRenderingContext2D,
  camera: Camera,
  closeUp: CloseUp,
  cells: readonly Point[],
  ink: Ink,
  stamps: MarkStamps,
  opacityOver: (cells: Rect) => number,
): void {
  const scale = context.getTransform().a;
  const pixels = Math.round(camera.pose.zoom * scale);
  for (const cell of cells) {
    const forecast = closeUp.forecastAt(cell);
    if (!forecast || forecast.outcome === 'ages' || (forecast.outcome === 'stays' && !forecast.count))
      continue;
    const middle = moved(cell, { x: 0.5, y: 0.5 });
    const pixel = camera.project(middle);
    const side = camera.torus ? sideOnTorus(camera, middle, pixel) : pixels / scale;
    if (!(side >= SMALLEST_MARK)) continue;
    // On whole pixels of the canvas, a stamp stays sharp.
    const [left, top] = [pixel.x, pixel.y].map((place) => Math.round((place - side / 2) * scale) / scale);
    context.globalAlpha = opacityOver({ ...cell, width: 1, height: 1 });
    context.drawImage(stamps.stampFor(forecast, ink, pixels), left, top, side, side);
  }
  context.globalAlpha = 1;
}

/** Outlines a cell of the world and its neighbours (by `keyOf`), in every copy of the world that is on the screen. */
export function drawNeighbours(
  context: CanvasRenderingContext2D,
  camera: Camera,
  closeUp: CloseUp,
  cells: readonly Point[],
  ink: Ink,
  { home, neighbours }: { home: Point; neighbours: ReadonlySet<string> },
): void {
  const outline = camera.isHexagonal ? HEXAGON : SQUARE;
  const strokeRound = (isInside: (home: Point) => boolean, width: number): void => {
    const holds = (cell: Point): boolean => {
      const cellOfWorld = closeUp.homeOf(cell);
      return cellOfWorld !== undefined && isInside(cellOfWorld);
    };
    context.beginPath();
    for (const cell of cells.filter(holds)) {
      for (const [index, [x, y, beyondX, beyondY]] of outline.entries()) {
        if (holds(moved(cell, { x: beyondX, y: beyondY }))) continue;
        const [toX, toY] = outline[(index + 1) % outline.length];
        traceLine(context, camera, [nudged(cell, { x, y }), nudged(cell, { x: toX, y: toY })]);
      }
    }
    strokeInInk(context, ink, ink.pointed, width);
  };
  strokeRound((cell) => neighbours.has(keyOf(cell)), 2);
  strokeRound((cell) => samePoint(cell, home), 3.5);
}
