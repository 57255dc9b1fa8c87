import type { Size } from '../../base/geometry.ts';
import type { CanvasView } from '../../render/canvas-view.ts';
import { element } from '../shell/dom.ts';

const THUMBNAIL: Size = { width: 288, height: 180 };

export function createContext(size: Size): CanvasRenderingContext2D {
  return element('canvas', size).getContext('2d', { alpha: false })!;
}

/** Fills a canvas with the middle of another, of any shape. */
export function drawToCover(context: CanvasRenderingContext2D, source: HTMLCanvasElement): void {
  const { width, height } = context.canvas;
  // A pixel lost to rounding is cropped, as stretching by so little would only blur.
  const scale = Math.max(width / source.width, height / source.height);
  const [across, down] = [source.width, source.height].map(
    (side) => side * (scale > 0.99 && scale < 1 ? 1 : scale),
  );
  context.drawImage(source, Math.round((width - across) / 2), Math.round((height - down) / 2), across, down);
}

/** From what is on the canvas already, so that it costs the engine nothing. */
export function takeThumbnail({ canvas }: CanvasView): string {
  const context = createContext(THUMBNAIL);
  context.imageSmoothingQuality = 'medium';
  drawToCover(context, canvas);
  return context.canvas.toDataURL('image/jpeg', 0.8);
}

/** The view at the screen's full resolution, without overlays. */
export function takePng(view: CanvasView): Promise<Blob> {
  return new Promise((resolve, reject) => {
    view.draw(false);
    view.canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error('The picture could not be made.')),
    );
    view.draw();
  });
}
