import { applyPalette, GIFEncoder, type Palette, quantize } from 'gifenc/dist/gifenc.esm.js';
import type { ClipPlan, FrameWriter } from './plan.ts';

/** Choosing 256 colours is slow, and makes them flicker if it is done for every frame. */
const FRAMES_PER_PALETTE = 16;

export function openGifWriter(
  context: CanvasRenderingContext2D,
  { size, framesPerSecond }: ClipPlan,
): FrameWriter {
  const { width, height } = size;
  const gif = GIFEncoder();
  let palette: Palette = [];
  return {
    addFrame(index) {
      const { data } = context.getImageData(0, 0, width, height);
      // Colours change fastest at the start, while trails and ages build up.
      const isPowerOfTwo = (index & (index - 1)) === 0;
      if (isPowerOfTwo || index % FRAMES_PER_PALETTE === 0) palette = quantize(data, 256);
      gif.writeFrame(applyPalette(data, palette), width, height, { palette, delay: 1000 / framesPerSecond });
    },
    finish() {
      gif.finish();
      return new Blob([gif.bytesView()], { type: 'image/gif' });
    },
  };
}
