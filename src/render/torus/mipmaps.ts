/** Pixels as a canvas has them, one to a number: red in the lowest byte. */
export interface Texture {
  readonly pixels: Int32Array;
  readonly width: number;
  readonly height: number;
}

/** Two colours in one multiplication each for red and blue, and for green. `share` is in 256ths. */
function mixPixels(from: number, to: number, share: number): number {
  const redBlue = Math.imul(from & 0xff00ff, 256 - share) + Math.imul(to & 0xff00ff, share);
  const green = (from & 0xff00) * (256 - share) + (to & 0xff00) * share;
  return ((redBlue >>> 8) & 0xff00ff) | ((green >>> 8) & 0xff00);
}

function halve({ pixels, width, height }: Texture): Texture {
  const [across, down] = [Math.ceil(width / 2), Math.ceil(height / 2)];
  const halved = new Int32Array(across * down);
  for (let y = 0, at = 0; y < down; y++) {
    const [upper, lower] = [2 * y * width, Math.min(2 * y + 1, height - 1) * width];
    for (let x = 0; x < width; x += 2) {
      const next = Math.min(x + 1, width - 1);
      const a = pixels[upper + x];
      const b = pixels[upper + next];
      const c = pixels[lower + x];
      const d = pixels[lower + next];
      const redBlue = (a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff) + 0x20002;
      const green = (a & 0xff00) + (b & 0xff00) + (c & 0xff00) + (d & 0xff00) + 0x200;
      halved[at++] = ((redBlue >> 2) & 0xff00ff) | ((green >> 2) & 0xff00);
    }
  }
  return { pixels: halved, width: across, height: down };
}

/** The colour between the four pixels nearest to a point. The texture wraps round. */
function bilinear({ pixels, width, height }: Texture, x: number, y: number): number {
  // In 256ths of a pixel, from the middle of the one before the first, which keeps them positive.
  const fineX = (x * 256 + 128.5) | 0;
  const fineY = (y * 256 + 128.5) | 0;
  const column = fineX >> 8;
  const row = fineY >> 8;
  const left = column === 0 ? width - 1 : column - 1;
  const upper = (row === 0 ? height - 1 : row - 1) * width;
  if (((fineX | fineY) & 255) === 0) return pixels[upper + left];
  const right = column >= width ? 0 : column;
  const lower = row >= height ? 0 : row * width;
  return mixPixels(
    mixPixels(pixels[upper + left], pixels[upper + right], fineX & 255),
    mixPixels(pixels[lower + left], pixels[lower + right], fineX & 255),
    fineY & 255,
  );
}

const LEVELS = 7;
const BLENDED_SHARE = 0.5;

/** A picture and ever smaller copies of it, so that a pixel that covers many cells shows their mean and does not sparkle. */
export class Mipmaps {
  readonly #levels: Texture[];

  constructor(texture: Texture) {
    this.#levels = [texture];
    while (this.#levels.length < LEVELS) this.#levels.push(halve(this.#levels.at(-1)!));
  }

  /** `blur` is the base 2 logarithm of how many of the picture's pixels to take in, across. */
  colourAt(x: number, y: number, blur: number): number {
    // Levels are blended over only a part of the way from one to the next, so that most pixels read just one.
    const lifted = Math.max(0, blur + (1 - BLENDED_SHARE) / 2);
    const level = Math.min(lifted | 0, LEVELS - 2);
    const scale = 1 / (1 << level);
    const sharper = bilinear(this.#levels[level], x * scale, y * scale);
    const share = 1 - (level + 1 - lifted) / BLENDED_SHARE;
    if (share <= 0) return sharper;
    const softer = bilinear(this.#levels[level + 1], (x * scale) / 2, (y * scale) / 2);
    return mixPixels(sharper, softer, Math.min(256, share * 256) | 0);
  }
}
