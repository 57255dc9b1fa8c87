// What the surface shaders are given, worked out once for both APIs.

import type { Point } from '../../base/geometry.ts';
import type { BlockWindow } from '../../engines/block-window.ts';
import { type Camera, HEXAGON_ROW_PITCH } from '../camera.ts';
import type { SurfaceMesh } from '../curved-view.ts';
import { effectsOf, GRID_ZOOM, HEXAGON_ZOOM } from '../effects.ts';
import { type Appearance, channelsOf } from '../themes.ts';

/** How a `SurfaceMesh`'s vertex is cut into the shaders' inputs: position, place and light. */
export const VERTEX_PARTS = [
  { offset: 0, floats: 4 },
  { offset: 16, floats: 2 },
  { offset: 24, floats: 3 },
] as const;

type Vector = readonly number[];

/** Colours are red, green and blue from 0 to 1, and then opacity. Zooms are in CSS pixels to a cell. */
export type SurfaceLook = {
  readonly background: Vector;
  /** Between hexagons. */
  readonly gap: Vector;
  /** What grid lines are tinted with. */
  readonly settled: Vector;
  readonly sheen: Vector;
  readonly seam: Vector;
  readonly veil: Vector;
  /** The left, top, right and bottom of all the copies of the world that are drawn, from `origin`. */
  readonly extent: Vector;
  readonly origin: Vector;
  /** In cells. */
  readonly world: Vector;
  /** The picture's first block. */
  readonly window: Vector;
  readonly block_side: number;
  readonly pixel_ratio: number;
  readonly glow: number;
  readonly hexagon_zoom: number;
  readonly shape_zoom: number;
  readonly corner_radius: number;
  readonly grid_zoom: number;
  /** In pixels. Upright lines are snapped to the pixels, and others are smoothed. */
  readonly grid_softness: number;
};

/** Stands for infinity, which a shader need not have. */
const NEVER = 1e9;
const CLEAR = [0, 0, 0, 0];

function rgbOf(colour: string): number[] {
  return channelsOf(colour).map((channel) => channel / 255);
}

/** The flat view: the whole screen, unlit, with the place in the world at each corner. */
function screenMesh(camera: Camera): SurfaceMesh {
  const origin = { x: Math.floor(camera.pose.x), y: Math.floor(camera.pose.y) };
  const { width, height } = camera.screen;
  const vertices = [0, 1].flatMap((down) =>
    [0, 1].flatMap((right) => {
      const { x, y } = camera.toWorld({ x: right * width, y: down * height });
      return [2 * right - 1, 1 - 2 * down, 0.5, 1, x - origin.x, y - origin.y, 1, 0, 1];
    }),
  );
  const indices = Uint16Array.of(0, 1, 2, 2, 1, 3);
  return { vertices: Float32Array.from(vertices), indices, origin, sheenColour: [0, 0, 0] };
}

function extentOf(camera: Camera, origin: Point): Vector {
  if (camera.torus) return [-NEVER, -NEVER, NEVER, NEVER];
  const [shifts, { width, height }] = [camera.copiesOf(), camera.setup.size];
  const [first = { x: 0, y: 0 }, last = first] = [shifts.at(0), shifts.at(-1)];
  return [first.x - origin.x, first.y - origin.y, last.x + width - origin.x, last.y + height - origin.y];
}

/** The mesh and the uniforms that show a picture of `window`, or with none the bare background. */
export function surfaceOf(
  camera: Camera,
  appearance: Appearance,
  window: BlockWindow | undefined,
  pixelRatio: number,
): [SurfaceMesh, SurfaceLook] {
  const { x, y, level } = window ?? { x: 0, y: 0, level: 0 };
  const { colours, gap, seam, veil, glow, hexagons, outline, grid } = effectsOf(appearance, camera, level);
  const mesh = camera.torus?.mesh(colours) ?? screenMesh(camera);
  const { origin } = mesh;
  const look = {
    background: rgbOf(colours.background),
    gap: rgbOf(gap),
    settled: rgbOf(colours.settled),
    sheen: mesh.sheenColour.map((channel) => channel / 255),
    seam: seam ? [...rgbOf(seam), 1] : CLEAR,
    veil: camera.torus ? CLEAR : [...rgbOf(veil.colour), veil.opacity],
    extent: extentOf(camera, origin),
    origin: [origin.x, origin.y],
    world: [camera.setup.size.width, camera.setup.size.height],
    window: [x, y],
    block_side: 2 ** level,
    pixel_ratio: pixelRatio,
    glow,
    // The shader measures the zoom from row to row, and a little slack keeps rounding from mixing two ways of drawing.
    hexagon_zoom: hexagons ? 0.999 * HEXAGON_ZOOM * HEXAGON_ROW_PITCH : NEVER,
    shape_zoom: outline?.fromZoom ?? NEVER,
    corner_radius: outline?.cornerRadius ?? 0,
    grid_zoom: grid ? GRID_ZOOM : NEVER,
    grid_softness: camera.torus ? 1 : 0.01,
  };
  return [window ? mesh : { ...mesh, indices: new Uint16Array() }, look];
}
