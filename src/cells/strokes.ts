// Which cells a round brush covers on its way from one cell to another. The cost is by the row, not by the cell.

import { clamp, type Point, type Rect } from '../base/geometry.ts';

export interface Brush {
  /** An odd number of cells. */
  readonly diameter: number;
  /** Hexagons are sheared on the screen, and it is there that the brush is round. */
  readonly isHexagonal: boolean;
}

/** Keeps rounding errors from making a shape lopsided, and breaks ties the same way every time. */
const HAIR = 1e-6;

/** A hexagon's three axes are x, -y and y - x. They sum to 0, so the one that rounds worst gives way. */
function nearestHexagon(x: number, y: number): Point {
  const [nearX, nearY, nearZ] = [Math.round(x), Math.round(y), Math.round(y - x)];
  const [offX, offY, offZ] = [Math.abs(nearX - x), Math.abs(nearY - y), Math.abs(nearZ - (y - x))];
  if (offX > offY && offX > offZ) return { x: nearY - nearZ, y: nearY };
  return { x: nearX, y: offY > offZ ? nearX + nearZ : nearY };
}

/** The shortest chain of neighbours. */
function thinLine(from: Point, to: Point, isHexagonal: boolean): Rect[] {
  const [right, down] = [to.x - from.x, to.y - from.y];
  const steps = Math.max(Math.abs(right), Math.abs(down), isHexagonal ? Math.abs(right - down) : 0);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const share = step / (steps || 1);
    const [x, y] = [right * share + HAIR, down * share + 3 * HAIR];
    const cell = isHexagonal ? nearestHexagon(x, y) : { x: Math.round(x), y: Math.round(y) };
    // Far out, a place has no digits left for fractions, so it is added last.
    return { x: from.x + cell.x, y: from.y + cell.y, width: 1, height: 1 };
  });
}

/** The cells whose centres are within the brush's radius of the line. */
function thickLine(from: Point, to: Point, { diameter, isHexagonal }: Brush): Rect[] {
  const [shear, pitch] = isHexagonal ? [0.5, Math.sqrt(3) / 2] : [0, 1];
  const radius = diameter / 2;
  const [right, down] = [to.x - from.x - shear * (to.y - from.y), (to.y - from.y) * pitch];
  /** How far to one side the stroke reaches in a row: to the stroke's straight edge, or else to one of its round ends. */
  const reach = (level: number, side: 1 | -1): number => {
    const rim = (side * radius * right * Math.sign(down)) / Math.hypot(right, down);
    const share = down === 0 ? Number(side * right > 0) : clamp((level + rim) / down, 0, 1);
    return share * right + side * (Math.sqrt(radius ** 2 - (level - share * down) ** 2) + HAIR);
  };
  const runs: Rect[] = [];
  const margin = Math.floor(radius / pitch);
  for (let y = Math.min(from.y, to.y) - margin; y <= Math.max(from.y, to.y) + margin; y++) {
    const [level, middle] = [(y - from.y) * pitch, shear * (y - from.y)];
    const [first, last] = [Math.ceil(middle + reach(level, -1)), Math.floor(middle + reach(level, 1))];
    if (last >= first) runs.push({ x: from.x + first, y, width: last - first + 1, height: 1 });
  }
  return runs;
}

/** Runs of cells, each one row high, under a brush that is drawn through the points. They are not wrapped. */
export function runsAlong(points: readonly Point[], brush: Brush): Rect[] {
  return points.flatMap((to, index) => {
    const from = points[Math.max(0, index - 1)];
    return brush.diameter === 1 ? thinLine(from, to, brush.isHexagonal) : thickLine(from, to, brush);
  });
}

/** The point nearest to `to` that lies straight or diagonally from `from`, or along an axis of the hexagons. */
export function snapToAxis(from: Point, to: Point, isHexagonal: boolean): Point {
  const [right, down] = [to.x - from.x, to.y - from.y];
  const [rising, falling] = [Math.round((right - down) / 2), Math.round((right + down) / 2)];
  const half = isHexagonal ? 0.5 : 0;
  const choices = [
    [Math.round(right - half * down), 0],
    [0, Math.round(down - half * right)],
    [falling, falling],
    ...(isHexagonal ? [] : [[rising, -rising]]),
  ];
  const miss = ([x, y]: number[]): number =>
    (x - right) ** 2 + (y - down) ** 2 - 2 * half * (x - right) * (y - down);
  const [x, y] = choices.reduce((best, choice) => (miss(choice) < miss(best) ? choice : best));
  return { x: from.x + x, y: from.y + y };
}
