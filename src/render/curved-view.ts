// What the camera and the presenters need of the torus view, whose code is loaded only when it is asked for.

import type { Point, Rect } from '../base/geometry.ts';
import type { BlockWindow } from '../engines/block-window.ts';
import type { FinePoint } from './fine-points.ts';
import type { Appearance, Colours } from './themes.ts';

/** Where the camera is: the place in the world that faces the viewer, and CSS pixels to a cell there. */
export interface Pose extends FinePoint {
  readonly zoom: number;
}

/**
 * The surface as triangles, to be drawn from both sides with a depth test. A vertex is nine floats:
 *
 * | floats | meaning                                                                                        |
 * | ------ | ---------------------------------------------------------------------------------------------- |
 * | 0 to 3 | position in clip space, with y up and z from 0 to w; nearer is smaller                         |
 * | 4, 5   | the world point, less `origin`. It is not wrapped                                              |
 * | 6, 7   | shade and sheen: the colour is the cell's × shade + `sheenColour` × sheen                      |
 * | 8      | edge: its square, up to 1, is the share of a pixel that is covered, which smooths the outline  |
 */
export interface SurfaceMesh {
  readonly vertices: Float32Array<ArrayBuffer>;
  /** The same array for every mesh. */
  readonly indices: Uint16Array<ArrayBuffer>;
  /** A whole cell near the pose. It keeps world points small enough for single precision. */
  readonly origin: Point;
  /** Red, green and blue, from 0 to 255. */
  readonly sheenColour: readonly number[];
}

export const VERTEX_FLOATS = 9;

/** A rectangle of cells small enough to be drawn as flat, with its corners in CSS pixels, clockwise from top left. */
export interface Facet {
  readonly cells: Rect;
  readonly corners: readonly Point[];
}

export interface SurfacePicture {
  readonly image: ImageBitmap | OffscreenCanvas;
  readonly window: BlockWindow;
}

/** A camera's answers while the world is not flat. Pixels are CSS pixels. */
export interface CurvedView {
  /** From 0, a flat sheet, through a tube at 0.5, to the ring at 1. Move the camera after setting it. */
  roll: number;
  /** The same object until the camera moves or the colours change. */
  mesh(colours: Colours): SurfaceMesh;
  /** Draws the mesh in software. The picture has a pixel for each block of its window. */
  paint(context: CanvasRenderingContext2D, picture: SurfacePicture | undefined, appearance: Appearance): void;
  project(point: Point): Point;
  /** The world point under a pixel, if the surface is there. */
  pointAt(pixel: Point): Point | undefined;
  /** Whether a world point is behind the surface, or beyond a dead edge. During a roll, all are hidden. */
  hides(point: Point): boolean;
  /** Whether a pointer that goes from one cell to the other crosses the outline, and so passes over none between. */
  leapsBetween(from: Point, to: Point): boolean;
  /** The parts of a rectangle that can be seen. */
  facetsOf(rect: Rect): Facet[];
  /** The parts of a line through world points that can be seen, each as pixels to join. */
  linesOf(points: readonly Point[]): Point[][];
  /** Holds every cell that can be seen. It is not wrapped. */
  visibleRect(): Rect;
  /** A rectangle round the pose, all of which can be seen, and as large as that allows. It is not wrapped. */
  rectInSight(): Rect;
  /** The level of the blocks to sample over `visibleRect`. */
  sampleLevel(): number;
  /** Shows the whole ring, small enough for an area of the screen. */
  wholePose(area?: Rect): Pose;
  poseAfterPan(right: number, down: number): Pose;
  poseAfterZoom(pixel: Point, zoom: number): Pose;
}
