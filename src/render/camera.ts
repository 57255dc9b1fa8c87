import { Emitter } from '../base/emitter.ts';
import { clamp, grown, MAX_SIDE, moved, type Point, type Rect, rectOf, type Size } from '../base/geometry.ts';
import type { Setup } from '../engines/engine.ts';
import { TILE_LEVEL } from '../cells/tiles.ts';
import { IDENTITY, type Isometry, mapPoint, mapRect } from '../topology/isometry.ts';
import { copies } from '../topology/regions.ts';
import {
  expanseOf,
  frameOf,
  FURTHEST,
  isOpenPlane,
  isUnbounded,
  sameEdges,
  toWorldAt,
  unboundedAxesOf,
} from '../topology/topology.ts';
import { movedAsSeen } from '../topology/unrolled.ts';
import type { CurvedView, Pose } from './curved-view.ts';
import { type FinePoint, nudged, offsetBetween } from './fine-points.ts';

export type { Pose };

const CLOSEST_ZOOM = 96;
/** Farthest out, the world fills this share of the screen, so that it fits between the cards on any screen. */
const FARTHEST_SHARE = 0.25;
/** Rows of hexagons are this much closer together than their columns. */
export const HEXAGON_ROW_PITCH = Math.sqrt(3) / 2;
/** A world thinner than this many pixels is drawn once, not as a wallpaper of slivers. */
const THINNEST_REPEAT = 24;
/** However little an endless world holds so far, the view pulls back as from a side this long. */
const UNBOUNDED_SIDE = 4096;
/** On the open plane only gestures stop at the pattern's size, as a pose may be given before its pattern has grown. */
const FARTHEST_ZOOM = 2 ** -995;
/** A place that is this many pixels from the middle of the plane is still known to a quarter of a pixel. */
const MOST_PIXELS_OUT = 2 ** 50;

/** Beyond the cells that can be named, the view comes only as close as plain numbers keep it steady. */
export function closestZoomAt({ x, y }: Point): number {
  const distance = Math.max(Math.abs(x), Math.abs(y));
  return distance <= FURTHEST + MAX_SIDE ? CLOSEST_ZOOM : MOST_PIXELS_OUT / distance;
}

export function samePose(a: Pose, b: Pose): boolean {
  const { x, y } = offsetBetween(a, b);
  return x === 0 && y === 0 && a.zoom === b.zoom;
}

/** How far each row is to the left of the one above, and how far below it, in cells. */
export function latticeOf({ rule }: Setup): { shear: number; pitch: number } {
  return rule.neighbourhood === 'hexagonal'
    ? { shear: 0.5, pitch: HEXAGON_ROW_PITCH }
    : { shear: 0, pitch: 1 };
}

/**
 * Maps the world to the screen. World points are Golly's coordinates and are not wrapped: the screen may show several
 * copies, some of them mirrored or turned, and the pose may be in one of those. Hexagonal rules shear the world, so
 * that each row is half a cell to the left of the one above, and a cell touches exactly its six neighbours.
 */
export class Camera extends Emitter<{
  move: Pose;
  /** A zoom has stopped short of single cells, because they are too far out. */
  outOfReach: undefined;
}> {
  /** While it is set, this place stays in the middle, and moves change only the zoom. */
  pin: Point | undefined;
  /** Set while the world is shown as a doughnut. `matrixAt`, `toWorld` and `poseFor` still answer for the flat world. */
  torus: CurvedView | undefined;
  #pose: Pose = { x: 0, y: 0, zoom: 1 };
  #setup: Setup;
  /** In CSS pixels. */
  #screen: Size;

  readonly #extent: () => Rect;

  constructor(setup: Setup, screen: Size, extent = (): Rect => frameOf(this.#setup)) {
    super();
    this.#extent = extent;
    this.#setup = setup;
    this.#screen = screen;
  }

  get pose(): Pose {
    return this.#pose;
  }

  get setup(): Setup {
    return this.#setup;
  }

  /** What a view of the whole world shows. See `Universe`. */
  get extent(): Rect {
    return isUnbounded(this.#setup) ? this.#extent() : frameOf(this.#setup);
  }

  get screen(): Size {
    return this.#screen;
  }

  get isHexagonal(): boolean {
    return this.#setup.rule.neighbourhood === 'hexagonal';
  }

  /** To CSS pixels, from units of so many cells that are counted from `origin`. It is exact near there. */
  matrixAt(origin: Point, unit: Size = { width: 1, height: 1 }): DOMMatrix {
    const { shear, pitch } = latticeOf(this.#setup);
    const across = unit.width * this.#pose.zoom;
    const down = unit.height * this.#pose.zoom;
    const { x, y } = this.#projectFlat(origin);
    return new DOMMatrix([across, 0, -shear * down, pitch * down, x, y]);
  }

  /** A flat camera like this one, in another pose. */
  movedTo(pose: Pose): Camera {
    const camera = new Camera(this.#setup, this.#screen, this.#extent);
    camera.moveTo(pose);
    return camera;
  }

  update(setup: Setup, screen: Size): void {
    // The copy that the pose is in may be gone, or lie another way.
    const toWorld = sameEdges(setup, this.#setup) ? undefined : toWorldAt(this.#setup, this.#pose);
    if (toWorld) this.#pose = { ...this.#pose, ...mapPoint(toWorld, this.#pose) };
    this.#setup = setup;
    this.#screen = screen;
  }

  /** The CSS pixel at which a world point is shown. */
  project(point: FinePoint): Point {
    return this.torus?.project(point) ?? this.#projectFlat(point);
  }

  toWorld(pixel: Point): FinePoint {
    const { zoom } = this.#pose;
    const { shear, pitch } = latticeOf(this.#setup);
    const down = (pixel.y - this.#screen.height / 2) / (zoom * pitch);
    return nudged(this.#pose, { x: (pixel.x - this.#screen.width / 2) / zoom + shear * down, y: down });
  }

  /** The cell under a pixel, not wrapped. Beside the torus, it is the cell that faces the viewer. */
  pick(pixel: Point): Point {
    const point = this.torus ? (this.torus.pointAt(pixel) ?? this.#pose) : this.toWorld(pixel);
    const near = { x: Math.floor(point.x), y: Math.floor(point.y) };
    const { x, y } = offsetBetween(near, point);
    const row = Math.floor(y);
    // A row's cells stand upright, though the rows are sheared.
    return moved(near, { x: Math.floor(x - latticeOf(this.#setup).shear * (y - row - 0.5)), y: row });
  }

  /** The cells on the screen, not wrapped, with one to spare all round; or those that would be, about `middle`. */
  visibleRect(middle: Point = this.#pose): Rect {
    const shift = { x: Math.round(middle.x - this.#pose.x), y: Math.round(middle.y - this.#pose.y) };
    if (this.torus) return moved(this.torus.visibleRect(), shift);
    const from = this.pick({ x: 0, y: 0 });
    const to = this.pick({ x: this.#screen.width, y: this.#screen.height });
    return moved(grown({ ...from, width: to.x - from.x + 1, height: to.y - from.y + 1 }, 1), shift);
  }

  /** The level of the smallest block that covers a CSS pixel: a picture is then never larger than the screen. */
  get sampleLevel(): number {
    const coarsest = isOpenPlane(this.#setup) ? Infinity : TILE_LEVEL;
    return this.torus?.sampleLevel() ?? clamp(Math.ceil(-Math.log2(this.#pose.zoom) - 1e-9), 0, coarsest);
  }

  /** The moves, by whole worlds, after which a rectangle is drawn among the `visible` cells. */
  copiesOf(rect: Rect = expanseOf(this.#setup), visible?: Rect): Isometry[] {
    if (this.torus) return [IDENTITY];
    return copies(this.#setup, rect, visible ?? this.visibleRect(), THINNEST_REPEAT / this.#pose.zoom);
  }

  /** The copy of the world in the middle of the screen, or if there is none the world itself. */
  get middleCopy(): Rect {
    const world = expanseOf(this.#setup);
    const cell = { x: Math.floor(this.#pose.x), y: Math.floor(this.#pose.y), width: 1, height: 1 };
    const [move = IDENTITY] = this.copiesOf(world, cell);
    return mapRect(move, world);
  }

  /** The pose that just shows a rectangle, filling that share of the screen. */
  poseFor(rect: Rect, share = 1): Pose {
    return this.poseWithin(rect, rectOf(this.#screen), share);
  }

  /** The same, made smaller and moved from the middle only as far as it takes to lie within an area of the screen. */
  poseWithin(rect: Rect, area: Rect, share: number, closestZoom = Infinity): Pose {
    const { shear, pitch } = latticeOf(this.#setup);
    const span = { width: rect.width + shear * rect.height, height: rect.height * pitch };
    const zoomToFill = ({ width, height }: Size): number =>
      Math.min(width / span.width, height / span.height);
    const zoom = Math.min(share * zoomToFill(this.#screen), zoomToFill(area), closestZoom);
    const shift = (start: number, side: keyof Size): number => {
      const [middle, half] = [this.#screen[side] / 2, (span[side] * zoom) / 2];
      return (middle - clamp(middle, start + half, start + area[side] - half)) / zoom;
    };
    const down = shift(area.y, 'height') / pitch;
    const right = shift(area.x, 'width') + shear * down;
    return { x: rect.x + rect.width / 2 + right, y: rect.y + rect.height / 2 + down, zoom };
  }

  /** The nearest zoom that the camera can have at a place. */
  limitZoom(zoom: number, place: Point = this.#pose): number {
    const whole = this.torus?.roll === 1 && this.torus.wholePose().zoom;
    // A few cells stretched round the whole ring are already larger than the closest zoom.
    if (whole) return clamp(zoom, FARTHEST_SHARE * whole, Math.max(CLOSEST_ZOOM, 3 * whole));
    if (this.torus) return zoom;
    const farthest = isOpenPlane(this.#setup) ? FARTHEST_ZOOM : this.#farthestUsefulZoom;
    return clamp(zoom, farthest, closestZoomAt(place));
  }

  moveTo({ zoom, ...wanted }: Pose): void {
    const place: FinePoint = this.pin ?? wanted;
    const { x, y } = movedAsSeen(this.#setup, { x: place.x, y: place.y, width: 0, height: 0 });
    this.#pose = { x, y, ...(place.fine && { fine: place.fine }), zoom: this.limitZoom(zoom, { x, y }) };
    this.emit('move', this.#pose);
  }

  /** Drags the world by that many pixels. */
  panBy(right: number, down: number): void {
    if (this.torus) return this.moveTo(this.torus.poseAfterPan(right, down));
    const { width, height } = this.#screen;
    this.moveTo({ ...this.toWorld({ x: width / 2 - right, y: height / 2 - down }), zoom: this.#pose.zoom });
  }

  /** Zooms, keeping the place under `pixel` where it is. */
  zoomAbout(pixel: Point, factor: number): void {
    const before = this.#pose.zoom;
    if (this.torus) return this.moveTo(this.torus.poseAfterZoom(pixel, this.limitZoom(before * factor)));
    this.zoomAboutPlace(this.toWorld(pixel), factor);
  }

  /** The same about a place in the flat view. Unlike a pixel, it names one cell from any height. */
  zoomAboutPlace(anchor: FinePoint, factor: number): void {
    const before = this.#pose.zoom;
    const wanted = Math.max(before * factor, Math.min(before, this.#farthestUsefulZoom));
    const zoom = this.limitZoom(wanted, anchor);
    const { x, y } = offsetBetween(anchor, this.#pose);
    this.moveTo({ ...nudged(anchor, { x: x * (before / zoom), y: y * (before / zoom) }), zoom });
    if (factor > 1 && this.#pose.zoom < Math.min(wanted, CLOSEST_ZOOM)) this.emit('outOfReach', undefined);
  }

  get #farthestUsefulZoom(): number {
    const size = this.extent;
    const unbounded = unboundedAxesOf(this.#setup);
    const width = Math.max(size.width, unbounded.x ? UNBOUNDED_SIDE : 0);
    const height = Math.max(size.height, unbounded.y ? UNBOUNDED_SIDE : 0);
    return Math.min(CLOSEST_ZOOM, this.poseFor(rectOf({ width, height }), FARTHEST_SHARE).zoom);
  }

  #projectFlat(point: FinePoint): Point {
    const { zoom } = this.#pose;
    const { shear, pitch } = latticeOf(this.#setup);
    const { x: right, y: down } = offsetBetween(this.#pose, point);
    return {
      x: this.#screen.width / 2 + (right - shear * down) * zoom,
      y: this.#screen.height / 2 + down * pitch * zoom,
    };
  }
}
