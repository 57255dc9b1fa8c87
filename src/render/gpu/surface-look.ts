// What the surface shaders are given, worked out once for both APIs.

import { clamp, intersect, moved, type Point, type Rect } from '../../base/geometry.ts';
import { TILE_LEVEL } from '../../cells/tiles.ts';
import type { Bindings } from '../../engines/gpu/passes.ts';
import { IDENTITY, mapPoint, mapRect } from '../../topology/isometry.ts';
import { isOpenPlane, type Topology, toWorldAt, unboundedAxesOf } from '../../topology/topology.ts';
import { type Camera, HEXAGON_ROW_PITCH } from '../camera.ts';
import type { SurfaceMesh } from '../curved-view.ts';
import type { Placing } from '../draw-picture.ts';
import { effectsOf, GRID_ZOOM, HEXAGON_ZOOM } from '../effects.ts';
import { offsetBetween } from '../fine-points.ts';
import { type Appearance, channelsOf, coloursOf } from '../themes.ts';

/** How a `SurfaceMesh`'s vertex is cut into the shaders' inputs: position, place and light. */
export const VERTEX_PARTS = [
  { offset: 0, floats: 4 },
  { offset: 16, floats: 2 },
  { offset: 24, floats: 3 },
] as const;

type Vector = readonly number[];

/** The members of `Look` in `surface.wgsl`, which says what each means. */
export type SurfaceLook = Bindings & { readonly background: Vector };

/** Stands for infinity, which a shader need not have. */
const NEVER = 1e9;
const EVERYWHERE: Vector = [-NEVER, -NEVER, NEVER, NEVER];
const NOWHERE: Vector = [0, 0, 0, 0];
/** In CSS pixels. A picture that is smaller than this cannot be seen. */
const SMALLEST_PICTURE = 1 / 64;
const CLEAR = [0, 0, 0, 0];

function rgbOf(colour: string): number[] {
  return channelsOf(colour).map((channel) => channel / 255);
}

/** The shaders work in single precision, so they count from near the pose, and from afar in squares of many cells. */
interface Gauge {
  /** The cells along the side of what the shaders take for one. */
  readonly unit: number;
  /** A whole number of units from the corner of `frame`. */
  readonly origin: Point;
  /** The cells of the picture's grid. One that is out of sight is brought near, as the grid lines count from it. */
  readonly frame: Rect;
  readonly isInSight: boolean;
}

function gaugeOf(camera: Camera, { origin: corner, worldSize, window }: Placing): Gauge {
  const { pose } = camera;
  const frame = { ...corner, ...worldSize };
  const near = { x: Math.floor(pose.x), y: Math.floor(pose.y) };
  if (!isOpenPlane(camera.setup)) return { unit: 1, origin: near, frame, isInSight: true };
  const unitAt = (level: number): number => 2 ** Math.max(0, level - TILE_LEVEL);
  if (frame.width * pose.zoom < SMALLEST_PICTURE || !intersect(frame, camera.visibleRect())) {
    const unit = unitAt(camera.sampleLevel);
    return { unit, origin: near, frame: { ...near, width: unit, height: unit }, isInSight: false };
  }
  const unit = unitAt(window.level);
  const { x, y } = offsetBetween(corner, near);
  const origin = moved(corner, { x: Math.floor(x / unit) * unit, y: Math.floor(y / unit) * unit });
  return { unit, origin, frame, isInSight: true };
}

/** The flat view: the whole screen, unlit, with the place in the world at each corner. */
function screenMesh(camera: Camera, { origin, unit }: Gauge): SurfaceMesh {
  const { width, height } = camera.screen;
  const vertices = [0, 1].flatMap((down) =>
    [0, 1].flatMap((right) => {
      const { x, y } = offsetBetween(origin, camera.toWorld({ x: right * width, y: down * height }));
      return [2 * right - 1, 1 - 2 * down, 0.5, 1, x / unit, y / unit, 1, 0, 1];
    }),
  );
  const indices = Uint16Array.of(0, 1, 2, 2, 1, 3);
  return { vertices: Float32Array.from(vertices), indices, origin, sheenColour: [0, 0, 0] };
}

function sidesOf({ x, y, width, height }: Rect, { origin, unit }: Gauge): Vector {
  const sides = [x - origin.x, y - origin.y, x + width - origin.x, y + height - origin.y];
  return sides.map((side) => clamp(side / unit, -NEVER, NEVER));
}

function extentOf(camera: Camera, gauge: Gauge): Vector {
  if (camera.torus) return EVERYWHERE;
  if (!gauge.isInSight) return NOWHERE;
  const moves = camera.copiesOf();
  const copies = (moves.length > 0 ? moves : [IDENTITY]).map((move) =>
    sidesOf(mapRect(move, gauge.frame), gauge),
  );
  return [Math.min, Math.min, Math.max, Math.max].map((outermost, side) =>
    outermost(...copies.map((sides) => sides[side])),
  );
}

/** Every surface repeats after two laps, but for a slide, so the nearest copies tell the shader how all of them lie. */
function joinsOf(topology: Topology): Bindings {
  const lap = (across: number, down: number): { turn: Vector; slide: Point } => {
    const corner = { x: across * topology.size.width, y: down * topology.size.height };
    const toWorld = toWorldAt(topology, corner) ?? IDENTITY;
    return { turn: [toWorld.xx, toWorld.yx, toWorld.xy, toWorld.yy], slide: mapPoint(toWorld, corner) };
  };
  const unbounded = unboundedAxesOf(topology);
  return {
    turn_across: lap(1, 0).turn,
    turn_down: lap(0, 1).turn,
    turn_both: lap(1, 1).turn,
    slide: [1, 2].flatMap((laps) => [lap(0, laps).slide.x, lap(laps, 0).slide.y]),
    bounded: [Number(!unbounded.x), Number(!unbounded.y)],
  };
}

/** `placing` is that of the uppermost picture. Only the open plane's mesh depends on it, and that has no other. */
export function surfaceMeshOf(camera: Camera, appearance: Appearance, placing: Placing): SurfaceMesh {
  return camera.torus?.mesh(coloursOf(appearance)) ?? screenMesh(camera, gaugeOf(camera, placing));
}

/** The uniforms that show a picture on a mesh. */
export function surfaceLookOf(
  camera: Camera,
  appearance: Appearance,
  mesh: SurfaceMesh,
  { placing, pixelRatio, isUnderlaid }: { placing: Placing; pixelRatio: number; isUnderlaid: boolean },
): SurfaceLook {
  const { x, y, level } = placing.window;
  const gauge = { ...gaugeOf(camera, placing), origin: mesh.origin };
  // The shaders count cells from the corner of the picture's frame.
  const { frame, origin, unit } = gauge;
  const { colours, gap, seam, veil, glow, hexagons, outline, grid } = effectsOf(appearance, camera, level);
  return {
    background: rgbOf(colours.background),
    gap: rgbOf(gap),
    settled: rgbOf(colours.settled),
    sheen: mesh.sheenColour.map((channel) => channel / 255),
    seam: seam ? [...rgbOf(seam), 1] : CLEAR,
    veil: camera.torus ? CLEAR : [...rgbOf(veil.colour), veil.opacity],
    extent: extentOf(camera, gauge),
    unveiled: sidesOf(camera.middleCopy, gauge),
    ...joinsOf({ size: placing.worldSize, edges: camera.setup.edges }),
    origin: [Math.round((origin.x - frame.x) / unit), Math.round((origin.y - frame.y) / unit)],
    corner: [frame.x % 10, frame.y % 10],
    world: [frame.width / unit, frame.height / unit],
    window: [x, y],
    block_side: 2 ** Math.min(level, TILE_LEVEL),
    pixel_ratio: pixelRatio,
    glow,
    // The shader measures the zoom from row to row, and a little slack keeps rounding from mixing two ways of drawing.
    hexagon_zoom: hexagons ? 0.999 * HEXAGON_ZOOM * HEXAGON_ROW_PITCH : NEVER,
    shape_zoom: outline?.fromZoom ?? NEVER,
    corner_radius: outline?.cornerRadius ?? 0,
    grid_zoom: grid && unit === 1 ? GRID_ZOOM : NEVER,
    grid_softness: camera.torus ? 1 : 0.01,
    is_underlaid: Number(isUnderlaid),
  };
}
