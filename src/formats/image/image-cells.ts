import type { Size } from '../../base/geometry.ts';
import type { Yielder } from '../../base/tasks.ts';
import type { CellMap } from '../../cells/cell-map.ts';
import { CellWriter } from '../reading/cell-writer.ts';

/** An image is a drawing if two tones explain this share of its variance. An even gradient scores 0.75. */
const DRAWING_SEPARATION = 0.9;
/** A shape on a clear background is in one colour if its tones vary by less than this. */
const FLAT_VARIANCE = 16 ** 2;

interface Split {
  /** Tones up to this are the dark ones. */
  readonly threshold: number;
  readonly separation: number;
  readonly variance: number;
}

/** Otsu's method: the threshold that parts the tones into the two most distinct groups. */
function bestSplit(histogram: Float64Array): Split {
  const total = histogram.reduce((sum, count) => sum + count);
  const mean = histogram.reduce((sum, count, tone) => sum + count * tone, 0) / total;
  const variance = histogram.reduce((sum, count, tone) => sum + count * (tone - mean) ** 2, 0) / total;
  let [threshold, best, darkCount, darkSum] = [127, 0, 0, 0];
  for (let tone = 0; tone < 255; tone++) {
    darkCount += histogram[tone];
    darkSum += histogram[tone] * tone;
    if (darkCount === 0 || darkCount === total) continue;
    const between = (darkCount / (total - darkCount)) * (darkSum / darkCount - mean) ** 2;
    if (between > best) [threshold, best] = [tone, between];
  }
  return { threshold, separation: variance > 0 ? best / variance : 1, variance };
}

/** Turns RGBA pixels into cells, and says in a few words how. */
export async function cellsOfPixels(
  pixels: Uint8ClampedArray,
  size: Size,
  yieldIfDue: Yielder,
): Promise<{ cells: CellMap; method: string }> {
  const { width, height } = size;
  const isOpaque = (index: number): boolean => pixels[index * 4 + 3] >= 128;
  const tones = new Uint8Array(width * height);
  const histogram = new Float64Array(256);
  for (let y = 0; y < height; y++) {
    for (let index = y * width, at = index * 4; index < (y + 1) * width; index++, at += 4) {
      tones[index] = (77 * pixels[at] + 150 * pixels[at + 1] + 29 * pixels[at + 2]) >> 8;
      if (isOpaque(index)) histogram[tones[index]]++;
    }
    await yieldIfDue((0.4 * y) / height);
  }
  const countOf = (part: Float64Array): number => part.reduce((sum, count) => sum + count, 0);
  const opaque = countOf(histogram);
  const { threshold, separation, variance } = bestSplit(histogram);

  let [isAlive, method] = [(_index: number): boolean => true, 'opaque pixels are alive'];
  if (opaque === tones.length || variance >= FLAT_VARIANCE) {
    if (separation < DRAWING_SEPARATION) {
      [isAlive, method] = [ditherer(tones, width), 'it was dithered, so lighter parts have more live cells'];
    } else {
      // The ink is whichever tone there is less of.
      const darkInk = countOf(histogram.subarray(0, threshold + 1)) * 2 <= opaque;
      isAlive = (index): boolean => tones[index] <= threshold === darkInk;
      method = `${darkInk ? 'dark' : 'light'} pixels are alive`;
    }
    if (opaque < tones.length) method += ', and clear ones are dead';
  }
  const writer = new CellWriter();
  for (let y = 0, index = 0; y < height; y++) {
    for (let x = 0; x < width; x++, index++) if (isAlive(index) && isOpaque(index)) writer.addBits(x, y, 1);
    await yieldIfDue(0.4 + (0.6 * y) / height);
  }
  return { cells: writer.cells, method };
}

/** Floyd and Steinberg's error diffusion. It must be asked about every pixel, in reading order. */
function ditherer(tones: Uint8Array, width: number): (index: number) => boolean {
  let [errors, errorsBelow] = [new Float32Array(width + 2), new Float32Array(width + 2)];
  return (index) => {
    const x = (index % width) + 1;
    if (x === 1) [errors, errorsBelow] = [errorsBelow, errors.fill(0)];
    const wanted = tones[index] + errors[x];
    const alive = wanted >= 128;
    const sixteenth = (wanted - (alive ? 255 : 0)) / 16;
    errors[x + 1] += 7 * sixteenth;
    errorsBelow[x - 1] += 3 * sixteenth;
    errorsBelow[x] += 5 * sixteenth;
    errorsBelow[x + 1] += sixteenth;
    return alive;
  };
}
