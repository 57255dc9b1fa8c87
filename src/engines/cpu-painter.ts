import type { Size } from '../base/geometry.ts';
import { type BlockWindow, sizeInBlocks } from './block-window.ts';
import { NO_TONE, overlapOf, type PaintRequest, toneOfBlock, toneOfCell } from './picture.ts';

/** Colours blocks for the engines that have no shader to do it. */
export class CpuPainter {
  readonly #size: Size;
  #window: BlockWindow | undefined;
  #tones = new Uint8Array(0);

  constructor(size: Size) {
    this.#size = size;
  }

  paint(request: PaintRequest, blocks: Uint32Array, states: number): Promise<ImageBitmap> {
    const { window, persistence } = request;
    const { shift, previousSize } = overlapOf(request, this.#window, this.#size);
    const { width: across, height: down } = sizeInBlocks(this.#size, window.level);
    const side = 1 << window.level;
    const palette = new Uint32Array(request.palette.buffer);
    const previousTones = this.#tones;
    const tones = new Uint8Array(blocks.length);
    const image = new ImageData(window.width, window.height);
    const pixels = new Uint32Array(image.data.buffer);

    for (let y = 0, at = 0; y < window.height; y++) {
      const previousY = (y + shift.y) % down;
      const previousWidth = previousY < previousSize.height ? previousSize.width : 0;
      const rows = Math.min(side, this.#size.height - ((window.y + y) % down) * side);
      let previousX = shift.x;
      let blockX = window.x;
      for (let x = 0; x < window.width; x++, at++) {
        const previous =
          previousX < previousWidth ? previousTones[previousY * previousWidth + previousX] : NO_TONE;
        const tone =
          side === 1
            ? toneOfCell(blocks[at], states, previous, persistence)
            : toneOfBlock(
                blocks[at],
                rows * Math.min(side, this.#size.width - blockX * side),
                previous,
                persistence,
              );
        tones[at] = tone;
        pixels[at] = palette[tone];
        if (++previousX === across) previousX = 0;
        if (++blockX === across) blockX = 0;
      }
    }
    this.#window = window;
    this.#tones = tones;
    return createImageBitmap(image);
  }
}
