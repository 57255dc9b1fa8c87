// What a GPU does with a mesh, in software: for each pixel, the nearest triangle and its vertices' values there.

import type { Size } from '../../base/geometry.ts';
import { type SurfaceMesh, VERTEX_FLOATS } from '../curved-view.ts';

/** The surface at one pixel. One object is filled in again for each. */
export interface Fragment {
  /** The world point, less the mesh's origin. */
  x: number;
  y: number;
  /** Cells to a pixel, along each axis of the world. */
  spanX: number;
  spanY: number;
  /** The base 2 logarithm of the cells to a pixel, on the whole. */
  blur: number;
  shade: number;
  sheen: number;
  edge: number;
}

export interface FragmentTarget extends Size {
  /** One over the depth of what each pixel shows, or 0. */
  readonly nearness: Float32Array;
  put(at: number, fragment: Fragment): void;
}

/** After its pixel, a vertex has one over its depth, and its five values over its depth. Those vary evenly on the screen. */
const VALUES = 6;
const STRIDE = 2 + VALUES;

function onScreen({ vertices }: SurfaceMesh, { width, height }: Size): Float64Array {
  const points = new Float64Array((vertices.length / VERTEX_FLOATS) * STRIDE);
  for (let from = 0, to = 0; from < vertices.length; from += VERTEX_FLOATS, to += STRIDE) {
    const nearness = 1 / vertices[from + 3];
    // Less a half, so that pixels' middles are at whole numbers.
    points[to] = ((1 + vertices[from] * nearness) * width) / 2 - 0.5;
    points[to + 1] = ((1 - vertices[from + 1] * nearness) * height) / 2 - 0.5;
    points[to + 2] = nearness;
    for (let value = 1; value < VALUES; value++)
      points[to + 2 + value] = vertices[from + 3 + value] * nearness;
  }
  return points;
}

const [perColumn, perRow] = [new Float64Array(VALUES), new Float64Array(VALUES)];
const fragment: Fragment = {
  x: 0.5,
  y: 0.5,
  spanX: 0.5,
  spanY: 0.5,
  blur: 0.5,
  shade: 0.5,
  sheen: 0.5,
  edge: 0.5,
};

/** The column at which the side from one vertex to a lower one crosses a row. */
function crossing(points: Float64Array, from: number, to: number, row: number): number {
  return (
    points[from] +
    ((points[to] - points[from]) * (row - points[from + 1])) / (points[to + 1] - points[from + 1])
  );
}

/** The corners `a`, `b` and `c` are in order from the top. */
function fillTriangle(target: FragmentTarget, points: Float64Array, a: number, b: number, c: number): void {
  const { width, height, nearness } = target;
  const top = Math.max(0, Math.ceil(points[a + 1]));
  const bottom = Math.min(height, Math.ceil(points[c + 1]));
  const [bx, by] = [points[b] - points[a], points[b + 1] - points[a + 1]];
  const [cx, cy] = [points[c] - points[a], points[c + 1] - points[a + 1]];
  const area = bx * cy - cx * by;
  if (top >= bottom || area === 0) return;
  for (let value = 0; value < VALUES; value++) {
    const toB = points[b + 2 + value] - points[a + 2 + value];
    const toC = points[c + 2 + value] - points[a + 2 + value];
    perColumn[value] = (toB * cy - toC * by) / area;
    perRow[value] = (toC * bx - toB * cx) / area;
  }
  const spanOf = (value: number): number => {
    const here = points[a + 2 + value] / points[a + 2];
    const [across, down] = [perColumn[value] - here * perColumn[0], perRow[value] - here * perRow[0]];
    return Math.sqrt(across * across + down * down) / points[a + 2];
  };
  fragment.spanX = spanOf(1);
  fragment.spanY = spanOf(2);
  fragment.blur = Math.log2(Math.max(fragment.spanX, fragment.spanY));

  for (let row = top; row < bottom; row++) {
    const long = crossing(points, a, c, row);
    const short = row < points[b + 1] ? crossing(points, a, b, row) : crossing(points, b, c, row);
    const end = Math.min(width, Math.ceil(Math.max(long, short)));
    const down = row - points[a + 1];
    for (let column = Math.max(0, Math.ceil(Math.min(long, short))); column < end; column++) {
      const right = column - points[a];
      const at = row * width + column;
      const near = points[a + 2] + perColumn[0] * right + perRow[0] * down;
      if (near <= nearness[at]) continue;
      nearness[at] = near;
      const depth = 1 / near;
      fragment.x = (points[a + 3] + perColumn[1] * right + perRow[1] * down) * depth;
      fragment.y = (points[a + 4] + perColumn[2] * right + perRow[2] * down) * depth;
      fragment.shade = (points[a + 5] + perColumn[3] * right + perRow[3] * down) * depth;
      fragment.sheen = (points[a + 6] + perColumn[4] * right + perRow[4] * down) * depth;
      fragment.edge = (points[a + 7] + perColumn[5] * right + perRow[5] * down) * depth;
      target.put(at, fragment);
    }
  }
}

/** A closed surface never shows its inside, so with `isClosed` the triangles that face away are left out. */
export function rasterise(mesh: SurfaceMesh, target: FragmentTarget, isClosed: boolean): void {
  const [points, { indices }] = [onScreen(mesh, target), mesh];
  target.nearness.fill(0);
  for (let first = 0; first < indices.length; first += 3) {
    let a = indices[first] * STRIDE;
    let b = indices[first + 1] * STRIDE;
    let c = indices[first + 2] * STRIDE;
    if (isClosed && Math.max(points[a + 7], points[b + 7], points[c + 7]) < 0) continue;
    if (points[a + 1] > points[b + 1]) [a, b] = [b, a];
    if (points[b + 1] > points[c + 1]) [b, c] = [c, b];
    if (points[a + 1] > points[b + 1]) [a, b] = [b, a];
    fillTriangle(target, points, a, b, c);
  }
}
