// What the Uno draws over the world: the outline of the matrix's region, and the joystick's cursor.

import type { Point, Rect } from '../../base/geometry.ts';
import type { Camera } from '../../render/camera.ts';
import { traceCells } from '../../render/compositor.ts';
import { ledsFor } from '../../serial/led-region.ts';

/** The LEDs' red, over a dark edge that sets it off from cells of any colour. */
const RED = '#ff5747';
const EDGE = 'rgb(0 0 0 / 0.55)';
/** In CSS pixels. Smaller blocks would be lost under the lines between them. */
const SMALLEST_DIVIDED_BLOCK = 20;
/** Anything smaller than this gets a ring round it, so that it can be found. */
const SMALLEST_OUTLINE = 6;
const RING_RADIUS = 9;

function strokeWithEdge(context: CanvasRenderingContext2D, width: number): void {
  Object.assign(context, { lineJoin: 'round', strokeStyle: EDGE, lineWidth: width + 2 }).stroke();
  Object.assign(context, { strokeStyle: RED, lineWidth: width }).stroke();
}

function copiesOnScreen(camera: Camera, rect: Rect): Rect[] {
  return camera.copiesOf(rect).map(({ x, y }) => ({ ...rect, x: rect.x + x, y: rect.y + y }));
}

function traceFindably(context: CanvasRenderingContext2D, camera: Camera, rect: Rect): void {
  if (Math.max(rect.width, rect.height) * camera.pose.zoom >= SMALLEST_OUTLINE) {
    return traceCells(context, camera, rect);
  }
  const { x, y } = camera.project({ x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 });
  context.moveTo(x + RING_RADIUS, y);
  context.arc(x, y, RING_RADIUS, 0, 2 * Math.PI);
}

function traceDividers(context: CanvasRenderingContext2D, camera: Camera, region: Rect): void {
  const { width: columns, height: rows } = ledsFor(region);
  const blockSide = Math.min(region.width / columns, region.height / rows);
  if (blockSide <= 1 || blockSide * camera.pose.zoom < SMALLEST_DIVIDED_BLOCK) return;
  for (let column = 1; column < columns; column++) {
    const x = region.x + Math.floor((column * region.width) / columns);
    traceCells(context, camera, { ...region, x, width: 0 });
  }
  for (let row = 1; row < rows; row++) {
    const y = region.y + Math.floor((row * region.height) / rows);
    traceCells(context, camera, { ...region, y, height: 0 });
  }
}

export function drawRegion(context: CanvasRenderingContext2D, camera: Camera, region: Rect): void {
  const copies = copiesOnScreen(camera, region);
  context.beginPath();
  for (const copy of copies) traceDividers(context, camera, copy);
  Object.assign(context, { strokeStyle: `${RED}55`, lineWidth: 1 }).stroke();
  context.beginPath();
  for (const copy of copies) traceFindably(context, camera, copy);
  strokeWithEdge(context, 1.5);
}

export function drawCursor(context: CanvasRenderingContext2D, camera: Camera, cell: Point): void {
  context.beginPath();
  for (const copy of copiesOnScreen(camera, { ...cell, width: 1, height: 1 })) {
    traceFindably(context, camera, copy);
  }
  strokeWithEdge(context, 2.5);
}
