// Paths over cells, in CSS pixels. On the torus they follow the surface, and leave out what is behind it.

import { clamp, grown, type Point, type Rect } from '../base/geometry.ts';
import type { Camera } from './camera.ts';
import type { Context2D } from './draw-picture.ts';

/** In CSS pixels. A canvas works in single precision, and gives up on dashes, so longer sides are cut short out of sight. */
const LONGEST_SIDE = 20_000;

function nearScreen(camera: Camera, rect: Rect): Rect {
  if (camera.torus || Math.max(rect.width, rect.height) * camera.pose.zoom <= LONGEST_SIDE) return rect;
  const visible = camera.visibleRect();
  const near = grown(visible, visible.width, visible.height);
  const [x, right] = [rect.x, rect.x + rect.width].map((side) => clamp(side, near.x, near.x + near.width));
  const [y, bottom] = [rect.y, rect.y + rect.height].map((side) => clamp(side, near.y, near.y + near.height));
  return { x, y, width: right - x, height: bottom - y };
}

function tracePixels(context: Context2D, pixels: readonly Point[]): void {
  context.moveTo(pixels[0].x, pixels[0].y);
  for (const { x, y } of pixels) context.lineTo(x, y);
}

/** Adds a line through world points to the current path. */
export function traceLine(context: Context2D, camera: Camera, points: readonly Point[]): void {
  const lines = camera.torus?.linesOf(points) ?? [points.map((point) => camera.project(point))];
  for (const line of lines) tracePixels(context, line);
}

/** Adds the outline of a rectangle of cells to the current path, for stroking. */
export function traceCells(context: Context2D, camera: Camera, rect: Rect): void {
  const { x, y, width, height } = nearScreen(camera, rect);
  const [right, bottom] = [x + width, y + height];
  traceLine(context, camera, [
    { x, y },
    { x: right, y },
    { x: right, y: bottom },
    { x, y: bottom },
    { x, y },
  ]);
  if (!camera.torus) context.closePath();
}

/** Adds a rectangle of cells to the current path, for filling. */
export function traceArea(context: Context2D, camera: Camera, rect: Rect): void {
  if (!camera.torus) return traceCells(context, camera, rect);
  for (const { corners } of camera.torus.facetsOf(rect)) tracePixels(context, corners);
}

/** Strokes the current path over a wider stroke, its rim, which sets it off from cells of any colour. */
export function strokeWithRim(
  context: Context2D,
  colour: string,
  width: number,
  rim: string,
  rimWidth: number,
): void {
  Object.assign(context, {
    lineCap: 'round',
    lineJoin: 'round',
    strokeStyle: rim,
    lineWidth: rimWidth,
  }).stroke();
  Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke();
}
