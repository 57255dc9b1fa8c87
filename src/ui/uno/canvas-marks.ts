// What the Uno draws over the world: the outline of the matrix's region, and the joystick's cursor.

import { middleOf, type Point, type Rect } from '../../base/geometry.ts';
import type { Camera } from '../../render/camera.ts';
import { strokeWithRim, traceCells } from '../../render/trace-cells.ts';
import { type BinEdges, rectWithin } from '../../world/region-counts.ts';
import { type Isometry, mapRect } from '../../topology/isometry.ts';

/** The LEDs' red, and its dark rim. */
const RED = '#ff5747';
const RIM = 'rgb(0 0 0 / 0.55)';
/** In CSS pixels. Smaller blocks would be lost under the lines between them. */
const SMALLEST_DIVIDED_BLOCK = 20;
/** Anything smaller than this gets a ring round it, so that it can be found. */
const SMALLEST_OUTLINE = 6;
const RING_RADIUS = 9;

function traceFindably(context: CanvasRenderingContext2D, camera: Camera, rect: Rect): void {
  if (Math.max(rect.width, rect.height) * camera.pose.zoom >= SMALLEST_OUTLINE) {
    return traceCells(context, camera, rect);
  }
  const middle = middleOf(rect);
  if (camera.torus?.hides(middle)) return;
  const { x, y } = camera.project(middle);
  context.moveTo(x + RING_RADIUS, y);
  context.arc(x, y, RING_RADIUS, 0, 2 * Math.PI);
}

/** `move` leads to one of the places on the screen where the blocks between `edges` appear. */
function traceDividers(
  context: CanvasRenderingContext2D,
  camera: Camera,
  edges: BinEdges,
  move: Isometry,
): void {
  const all = rectWithin(edges);
  const blockSide = Math.min(all.width / (edges.x.length - 1), all.height / (edges.y.length - 1));
  if (blockSide <= 1 || blockSide * camera.pose.zoom < SMALLEST_DIVIDED_BLOCK) return;
  for (const x of edges.x.slice(1, -1)) traceCells(context, camera, mapRect(move, { ...all, x, width: 0 }));
  for (const y of edges.y.slice(1, -1)) traceCells(context, camera, mapRect(move, { ...all, y, height: 0 }));
}

/** Of a torus's many copies only the one nearest the middle of the view is marked, or the marks would be a grid. */
function nearestCopyOf(camera: Camera, rect: Rect): Isometry[] {
  const distanceOf = (move: Isometry): number => {
    const { x, y } = middleOf(mapRect(move, rect));
    return Math.hypot(x - camera.pose.x, y - camera.pose.y);
  };
  return camera
    .copiesOf(rect)
    .toSorted((a, b) => distanceOf(a) - distanceOf(b))
    .slice(0, 1);
}

export function drawLedBlocks(context: CanvasRenderingContext2D, camera: Camera, edges: BinEdges): void {
  const all = rectWithin(edges);
  const moves = nearestCopyOf(camera, all);
  context.beginPath();
  for (const move of moves) traceDividers(context, camera, edges, move);
  Object.assign(context, { strokeStyle: `${RED}55`, lineWidth: 1 }).stroke();
  context.beginPath();
  for (const move of moves) traceFindably(context, camera, mapRect(move, all));
  strokeWithRim(context, RED, 1.5, RIM, 3.5);
}

export function drawCursor(context: CanvasRenderingContext2D, camera: Camera, cell: Point): void {
  const square = { ...cell, width: 1, height: 1 };
  context.beginPath();
  for (const move of nearestCopyOf(camera, square)) traceFindably(context, camera, mapRect(move, square));
  strokeWithRim(context, RED, 2.5, RIM, 4.5);
}
