import { intersect, type Rect, rectOf } from '../base/geometry.ts';
import { sizeInBlocks } from '../engines/block-window.ts';
import { inverseOf, type Isometry, isShift, mapRect } from '../topology/isometry.ts';
import { isOpenPlane } from '../topology/topology.ts';
import type { PlacedSample } from '../world/universe.ts';
import type { Camera } from './camera.ts';

export type Context2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** Where a sample lies in the world. */
export type Placing = Omit<PlacedSample, 'tones'>;

/** A coloured sample: a pixel for each block of a window. */
export interface Picture extends Placing {
  readonly image: ImageBitmap;
}

/** A part of a picture, and the cells that it stands for on the screen. */
export interface Patch {
  readonly cells: Rect;
  /** Draws some of those cells into a rectangle of the canvas, mirrored or turned as their copy of the world is. */
  readonly draw: (context: Context2D, cells: Rect, target: Rect) => void;
}

function drawTurned(context: Context2D, image: ImageBitmap, from: Rect, to: Rect, turn: Isometry): void {
  const { x, y, width, height } = to;
  if (isShift(turn))
    return context.drawImage(image, from.x, from.y, from.width, from.height, x, y, width, height);
  const { xx, xy, yx, yy } = turn;
  context.save();
  context.transform(xx * width, yx * height, xy * width, yy * height, x + width / 2, y + height / 2);
  context.drawImage(image, from.x, from.y, from.width, from.height, -0.5, -0.5, 1, 1);
  context.restore();
}

/** A picture is cut where its window crosses a seam, and repeated for each copy of the world on the screen. */
export function patchesOf({ image, window, worldSize, origin }: Picture, camera: Camera): Patch[] {
  const side = 2 ** window.level;
  const blocks = sizeInBlocks(worldSize, window.level);
  const visible = camera.visibleRect();
  const laps = [0, 1].flatMap((y) => [0, 1].map((x) => ({ x, y })));
  return laps.flatMap((lap) => {
    const left = origin.x + (window.x - lap.x * blocks.width) * side;
    const top = origin.y + (window.y - lap.y * blocks.height) * side;
    const part = intersect(
      { x: left, y: top, width: window.width * side, height: window.height * side },
      { ...origin, ...worldSize },
    );
    if (!part) return [];
    return camera.copiesOf(part, visible).map((move): Patch => ({
      cells: intersect(mapRect(move, part), visible)!,
      draw: (context, cells, target): void => {
        const { x, y, width, height } = mapRect(inverseOf(move), cells);
        const source = {
          x: (x - left) / side,
          y: (y - top) / side,
          width: width / side,
          height: height / side,
        };
        drawTurned(context, image, source, target, move);
      },
    }));
  });
}

/** The first picture is on top. `scale` is the context's pixels to a CSS pixel. */
export function drawPatches(
  context: Context2D,
  pictures: readonly Picture[],
  camera: Camera,
  scale: number,
): void {
  // Whole pixels, or hairlines would show between patches. The plane has one, whose blocks would only tremble.
  const snap = isOpenPlane(camera.setup) && camera.sampleLevel > 0 ? Number : Math.round;
  for (const { cells, draw } of pictures.toReversed().flatMap((picture) => patchesOf(picture, camera))) {
    // A canvas works in single precision, so it is given the patch as a unit square, and never a count of cells.
    const matrix = new DOMMatrix().scale(scale).multiply(camera.matrixAt(cells, cells));
    if (camera.isHexagonal) {
      context.setTransform(matrix);
      draw(context, cells, rectOf({ width: 1, height: 1 }));
      continue;
    }
    const x = snap(matrix.e);
    const y = snap(matrix.f);
    const width = Math.max(1, snap(matrix.e + matrix.a) - x);
    draw(context, cells, { x, y, width, height: Math.max(1, snap(matrix.f + matrix.d) - y) });
  }
  context.resetTransform();
}

/** Fills a canvas, of any shape, with the middle of another. */
export function drawToCover(target: Context2D, source: HTMLCanvasElement): void {
  const { width, height } = target.canvas;
  const cover = Math.max(width / source.width, height / source.height);
  // A pixel lost to rounding is cropped, as stretching by so little would only blur.
  const scale = cover > 0.99 && cover < 1 ? 1 : cover;
  const [across, down] = [source.width * scale, source.height * scale];
  target.drawImage(source, Math.round((width - across) / 2), Math.round((height - down) / 2), across, down);
}
