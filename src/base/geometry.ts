// x grows right and y down. A place in a world is in Golly's coordinates, with (0, 0) in the middle. A cell of a map, a
// window or an engine's grid is counted from its top left corner.

export const MAX_SIDE = 65536;

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Rect extends Point, Size {}

/** The remainder that is never negative. */
export function wrap(value: number, period: number): number {
  const rest = value % period;
  // Adding zero turns -0 into 0.
  return rest < 0 ? (rest + period) % period : rest + 0;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

/** Golly's coordinates of a world's top left cell. */
export function cornerOf({ width, height }: Size): Point {
  // Subtracting from zero, unlike negating, never gives -0.
  return { x: 0 - Math.floor(width / 2), y: 0 - Math.floor(height / 2) };
}

export function rectOf({ width, height }: Size): Rect {
  return { x: 0, y: 0, width, height };
}

export function middleOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function intersect(a: Rect, b: Rect): Rect | undefined {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

/** The smallest rectangle round both. */
export function enclosing(a: Rect, b: Rect): Rect {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  const width = Math.max(a.x + a.width, b.x + b.width) - x;
  return { x, y, width, height: Math.max(a.y + a.height, b.y + b.height) - y };
}

/** A point, a rectangle or a camera's pose, moved by `shift`. */
export function moved<Place extends Point>(place: Place, shift: Point): Place {
  return { ...place, x: place.x + shift.x, y: place.y + shift.y };
}

export function grown({ x, y, width, height }: Rect, across: number, down: number = across): Rect {
  return { x: x - across, y: y - down, width: width + 2 * across, height: height + 2 * down };
}

export function contains(outer: Rect, inner: Rect): boolean {
  return (
    inner.x >= outer.x &&
    inner.y >= outer.y &&
    inner.x + inner.width <= outer.x + outer.width &&
    inner.y + inner.height <= outer.y + outer.height
  );
}

/** In king's moves between the nearest cells: 1 for rectangles side by side, 0 or less if they overlap. */
export function distanceBetween(a: Rect, b: Rect): number {
  return 1 + Math.max(a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height);
}

/** A place or a rectangle, counted from `origin`. */
export function relativeTo<Place extends Point>(origin: Point, place: Place): Place {
  return { ...place, x: place.x - origin.x, y: place.y - origin.y };
}

export function sizeOf({ width, height }: Size): Size {
  return { width, height };
}

export function sameSize(a: Size, b: Size): boolean {
  return a.width === b.width && a.height === b.height;
}

export function samePoint(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}

export function sameRect(a: Rect, b: Rect): boolean {
  return samePoint(a, b) && sameSize(a, b);
}

export function fits(box: Size, limit: Size): boolean {
  return box.width <= limit.width && box.height <= limit.height;
}

export function formatSize({ width, height }: Size): string {
  return `${width}x${height}`;
}
