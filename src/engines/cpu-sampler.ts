import type { Size } from '../base/geometry.ts';
import { type BlockWindow, sizeInBlocks } from './block-window.ts';
import { NO_TONE, overlapOf, type Sample, type SampleRequest, toneOfBlock, toneOfCell } from './sampling.ts';

/** Finds the tones of blocks, for the engines that have no shader to do it. */
export class CpuSampler {
  readonly #size: Size;
  #window: BlockWindow | undefined;
  #tones = new Uint8Array(0);

  constructor(size: Size) {
    this.#size = size;
  }

  sample(request: SampleRequest, blocks: Uint32Array, states: number): Sample {
    const { window, persistence } = request;
    const { shift, previousSize } = overlapOf(request, this.#window, this.#size);
    const { width: across, height: down } = sizeInBlocks(this.#size, window.level);
    const side = 1 << window.level;
    const previousTones = this.#tones;
    const tones = new Uint8Array(blocks.length);

    for (let y = 0, at = 0; y < window.height; y++) {
      const previousY = (y + shift.y) % down;
      const previousWidth = previousY < previousSize.height ? previousSize.width : 0;
      const rows = Math.min(side, this.#size.height - ((window.y + y) % down) * side);
      let previousX = shift.x;
      let blockX = window.x;
      for (let x = 0; x < window.width; x++, at++) {
        const previous =
          previousX < previousWidth ? previousTones[previousY * previousWidth + previousX] : NO_TONE;
        tones[at] =
          side === 1
            ? toneOfCell(blocks[at], states, previous, persistence)
            : toneOfBlock(
                blocks[at],
                rows * Math.min(side, this.#size.width - blockX * side),
                previous,
                persistence,
              );
        if (++previousX === across) previousX = 0;
        if (++blockX === across) blockX = 0;
      }
    }
    this.#window = window;
    this.#tones = tones;
    return { window, worldSize: this.#size, tones };
  }
}
