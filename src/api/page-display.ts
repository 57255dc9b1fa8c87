import { drawsOnGpu } from '../engines/gpu/renderer-name.ts';
import { Canvas2dPresenter } from '../render/canvas-2d-presenter.ts';
import type { Display } from '../render/canvas-view.ts';
import { OverlayLayer } from '../render/overlay-layer.ts';
import { SwitchingPresenter } from '../render/switching-presenter.ts';
import { context2dOf } from './attach-view.ts';

/**
 * A display that draws with shaders where there is a real GPU. Their canvas, of the class `gpu-picture`, is put next
 * after `canvas`, and the page's styles must lay it, like `overlayCanvas`, exactly over that.
 */
export function pageDisplayOn(canvas: HTMLCanvasElement, overlayCanvas?: HTMLCanvasElement): Display {
  const context = context2dOf(canvas);
  return {
    canvas,
    createPresenter: (camera, repaint) =>
      drawsOnGpu()
        ? new SwitchingPresenter(context, camera, repaint)
        : new Canvas2dPresenter(context, camera),
    overlayLayer: overlayCanvas && new OverlayLayer(context2dOf(overlayCanvas, true)),
  };
}
