// Overlays on a curved surface: rectangles and lines are cut into pieces short enough to be drawn straight.

import type { Point, Rect } from '../../base/geometry.ts';
import type { CurvedView, Facet } from '../curved-view.ts';
import { lerp } from './torus-shape.ts';

type Projection = Pick<CurvedView, 'project' | 'hides'>;

/** `step` is the most cells that a piece may span, along each axis. */
export function facetsOf(view: Projection, rect: Rect, step: Point): Facet[] {
  const [columns, rows] = [Math.ceil(rect.width / step.x), Math.ceil(rect.height / step.y)];
  const [width, height] = [rect.width / columns, rect.height / rows];
  const facets: Facet[] = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const [x, y] = [rect.x + column * width, rect.y + row * height];
      if (view.hides({ x: x + width / 2, y: y + height / 2 })) continue;
      const cells = { x, y, width, height };
      const corners = [cells, { x: x + width, y }, { x: x + width, y: y + height }, { x, y: y + height }];
      facets.push({ cells, corners: corners.map((corner) => view.project(corner)) });
    }
  }
  return facets;
}

/** A line many screens long is drawn in longer pieces, to bound the work. */
const MOST_PIECES = 2000;

export function linesOf(view: Projection, points: readonly Point[], step: Point): Point[][] {
  const lines: Point[][] = [[]];
  points.forEach((to, index) => {
    const from = points[index - 1] ?? to;
    const length = Math.max(Math.abs(to.x - from.x) / step.x, Math.abs(to.y - from.y) / step.y);
    const pieces = Math.min(MOST_PIECES, Math.ceil(length) || 1);
    for (let piece = 1; piece <= pieces; piece++) {
      const point = { x: lerp(from.x, to.x, piece / pieces), y: lerp(from.y, to.y, piece / pieces) };
      if (!view.hides(point)) lines.at(-1)!.push(view.project(point));
      else if (lines.at(-1)!.length > 0) lines.push([]);
    }
  });
  return lines.filter((line) => line.length > 0);
}
