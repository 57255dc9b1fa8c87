import { sameSize, type Size } from '../base/geometry.ts';
import type { Camera } from './camera.ts';

export interface Overlay {
  /** Draws over the world, in CSS pixels. */
  readonly draw: (context: CanvasRenderingContext2D, camera: Camera) => void;
  /** Whether there may be anything to draw. */
  readonly isShown: () => boolean;
}

/** A clear canvas over the world's, for cursors, selections and the like. Captures of the world leave it out. */
export class OverlayLayer {
  readonly overlays = new Set<Overlay>();
  readonly #context: CanvasRenderingContext2D;

  constructor(context: CanvasRenderingContext2D) {
    this.#context = context;
  }

  /** `size` is that of the world's canvas. */
  draw(camera: Camera, size: Size): void {
    const context = this.#context;
    const { canvas } = context;
    const shown = [...this.overlays].filter((overlay) => overlay.isShown());
    // Even an empty layer has to be blended into every frame, which is slow where that is done in software.
    canvas.hidden = shown.length === 0;
    if (canvas.hidden) return;
    if (sameSize(canvas, size)) context.clearRect(0, 0, size.width, size.height);
    else Object.assign(canvas, { width: size.width, height: size.height });
    const scale = size.width / camera.screen.width;
    for (const overlay of shown) {
      context.save();
      context.scale(scale, scale);
      overlay.draw(context, camera);
      context.restore();
    }
  }
}
