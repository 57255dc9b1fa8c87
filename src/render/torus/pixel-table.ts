import type { Point, Size } from '../../base/geometry.ts';
import type { BlockWindow } from '../../engines/block-window.ts';
import type { Mipmaps } from './mipmaps.ts';
import type { Fragment, FragmentTarget } from './rasterise.ts';

/** How the surface is decorated. Colours are red, green and blue, from 0 to 255. */
export interface Finish {
  readonly world: Size;
  readonly origin: Point;
  readonly background: readonly number[];
  readonly sheen: readonly number[];
  readonly seam: readonly number[];
  readonly seamOpacity: number;
  readonly isHexagonal: boolean;
  /** In cells: the space on each side of a cell, and the radius of its corners. */
  readonly gap: number;
  readonly cornerRadius: number;
  /** How far the gaps are tinted towards the seam's colour, which shows where empty cells are. */
  readonly gridOpacity: number;
  /** The table's pixels to a CSS pixel. */
  readonly scale: number;
}

/** Cells take their shape between these many CSS pixels across. */
const SHAPE_ZOOM = { from: 4, to: 9 };
const OPAQUE = 0xff000000;

function saturate(value: number): number {
  return value < 0 ? 0 : value > 1 ? 1 : value;
}

/** Moves a coordinate to its cell's middle, except within half a pixel of the border, so that blending leaves cells crisp. */
function sharpened(value: number, span: number): number {
  if (span >= 1) return value;
  const border = Math.floor(value + 0.5);
  return border + saturate((value - border) / span + 0.5) - 0.5;
}

/** How far a point is from the middle of a hexagon, whose border is at a half. */
function hexagonReach(x: number, y: number, row: number): number {
  const down = y - row - 0.5;
  const across = x - 0.5 * down;
  const aside = Math.abs(across - Math.floor(across) - 0.5);
  return Math.max(aside, 0.5 * aside + 0.75 * Math.abs(down));
}

/**
 * For each pixel of one pose: the place in the world that it shows, and what the light does to the colour there.
 * With it, each new generation costs one look-up a pixel.
 */
export class PixelTable implements FragmentTarget {
  readonly width: number;
  readonly height: number;
  readonly nearness: Float32Array;
  readonly image: ImageData;
  finish!: Finish;
  /** Four for each pixel: the world point less the origin, the blur, and the share of the cell's colour. */
  readonly #places: Float32Array;
  /** The colour that is added to that share. */
  readonly #added: Int32Array;

  constructor({ width, height }: Size) {
    [this.width, this.height] = [width, height];
    this.nearness = new Float32Array(width * height);
    this.image = new ImageData(width, height);
    this.#places = new Float32Array(4 * width * height);
    this.#added = new Int32Array(width * height);
  }

  put(at: number, { x, y, spanX, spanY, blur, shade, sheen, edge }: Fragment): void {
    const { finish } = this;
    const span = Math.max(spanX, spanY);
    const shaped = saturate(
      (1 / (span * finish.scale) - SHAPE_ZOOM.from) / (SHAPE_ZOOM.to - SHAPE_ZOOM.from),
    );
    let placeX = sharpened(x, spanX);
    let placeY = sharpened(y, spanY);
    /** How far the pixel is inside its cell's shape, in cells. */
    let inside = Infinity;
    let gridLine = 0;
    if (shaped > 0 && finish.isHexagonal) {
      const lower = Math.floor(y + 0.5);
      const row = hexagonReach(x, y, lower - 1) < hexagonReach(x, y, lower) ? lower - 1 : lower;
      placeX = Math.floor(x - 0.5 * (y - row - 0.5)) + 0.5;
      placeY = row + 0.5;
      inside = 0.5 - finish.gap - hexagonReach(x, y, row);
      gridLine = saturate(1 - (inside + finish.gap) / span);
    } else if (shaped > 0) {
      const offX = Math.abs(x - Math.floor(x) - 0.5);
      const offY = Math.abs(y - Math.floor(y) - 0.5);
      const straight = 0.5 - finish.gap - finish.cornerRadius;
      const cornerX = Math.max(0, offX - straight);
      const cornerY = Math.max(0, offY - straight);
      if (finish.gap > 0) inside = finish.cornerRadius - Math.sqrt(cornerX * cornerX + cornerY * cornerY);
      gridLine = saturate(1 - Math.min((0.5 - offX) / spanX, (0.5 - offY) / spanY));
    }
    const line = Math.max(
      finish.seamOpacity * this.#seamCover(x, y, spanX, spanY),
      finish.gridOpacity * shaped * gridLine,
    );
    const cell = (1 - shaped * saturate(0.5 - inside / span)) * (1 - line);
    const cover = Math.min(1, edge * edge);
    const lit = cover * shade;
    const ofBackground = 1 - cover + lit * (1 - cell - line);
    let added = 0;
    for (let channel = 0; channel < 3; channel++) {
      const value =
        finish.background[channel] * ofBackground +
        finish.seam[channel] * lit * line +
        finish.sheen[channel] * cover * sheen;
      added |= Math.min(255, value + 0.5) << (8 * channel);
    }
    this.#added[at] = added;
    this.#places[4 * at] = placeX;
    this.#places[4 * at + 1] = placeY;
    this.#places[4 * at + 2] = blur;
    this.#places[4 * at + 3] = lit * cell;
  }

  /** Fills `image`. Cells that the picture does not reach are shown empty. */
  paint(window: BlockWindow | undefined, mipmaps: Mipmaps | undefined): void {
    const { world, origin, background } = this.finish;
    const [places, added, { nearness }] = [this.#places, this.#added, this];
    const pixels = new Int32Array(this.image.data.buffer);
    const empty = background[0] | (background[1] << 8) | (background[2] << 16);
    const { level = 0, x: left = 0, y: top = 0, width = 0, height = 0 } = window ?? {};
    const perCell = 1 / 2 ** level;
    const [lapX, lapY] = [Math.ceil(world.width * perCell), Math.ceil(world.height * perCell)];
    for (let at = 0; at < pixels.length; at++) {
      if (nearness[at] === 0) {
        pixels[at] = OPAQUE | empty;
        continue;
      }
      let x = origin.x + places[4 * at];
      let y = origin.y + places[4 * at + 1];
      x = (x < 0 ? x + world.width : x >= world.width ? x - world.width : x) * perCell - left;
      y = (y < 0 ? y + world.height : y >= world.height ? y - world.height : y) * perCell - top;
      if (x < 0) x += lapX;
      if (y < 0) y += lapY;
      const colour =
        mipmaps && x < width && y < height ? mipmaps.colourAt(x, y, places[4 * at + 2] - level) : empty;
      const gain = (places[4 * at + 3] * 256) | 0;
      const extra = added[at];
      const red = Math.min(255, (((colour & 255) * gain) >> 8) + (extra & 255));
      const green = Math.min(255, ((((colour >> 8) & 255) * gain) >> 8) + ((extra >> 8) & 255));
      const blue = Math.min(255, ((((colour >> 16) & 255) * gain) >> 8) + (extra >> 16));
      pixels[at] = OPAQUE | red | (green << 8) | (blue << 16);
    }
  }

  #seamCover(x: number, y: number, spanX: number, spanY: number): number {
    const { world, origin } = this.finish;
    const fromLeft = Math.abs(origin.x + x);
    const fromTop = Math.abs(origin.y + y);
    const offX = Math.min(fromLeft, Math.abs(world.width - fromLeft)) / spanX;
    const offY = Math.min(fromTop, Math.abs(world.height - fromTop)) / spanY;
    return saturate(1.2 - Math.min(offX, offY));
  }
}
