import { describe, expect, it } from 'vitest';
import { cellsOfPixels } from '../../src/formats/image/image-cells.ts';
import { picture } from '../support/patterns.ts';

type Colour = [number, number, number, number];

function cellsOf(side: number, colourAt: (x: number, y: number) => Colour) {
  const pixels = new Uint8ClampedArray(side * side * 4);
  for (let index = 0; index < side * side; index++)
    pixels.set(colourAt(index % side, Math.floor(index / side)), index * 4);
  return cellsOfPixels(pixels, { width: side, height: side }, async () => {});
}

describe('pixels', () => {
  const inGlider = (x: number, y: number) => ['1,0', '2,1', '0,2', '1,2', '2,2'].includes(`${x},${y}`);
  it.each<[string, Colour, Colour]>([
    ['dark', [0, 0, 0, 255], [255, 255, 255, 255]],
    ['light', [0, 255, 0, 255], [10, 10, 30, 255]],
    ['dark', [190, 190, 190, 255], [230, 230, 230, 255]],
    ['opaque', [255, 255, 255, 255], [0, 0, 0, 0]],
    ['opaque', [0, 0, 0, 255], [0, 0, 0, 0]],
  ])('of %s ink are alive in a drawing', async (word, ink, paper) => {
    const { cells, method } = await cellsOf(6, (x, y) => (inGlider(x, y) ? ink : paper));
    expect(picture(cells)).toBe('.O./..O/OOO');
    expect(method).toContain(word);
  });

  it('of one colour are all dead', async () => {
    for (const tone of [0, 255])
      expect((await cellsOf(4, () => [tone, tone, tone, 255])).cells.population()).toBe(0);
  });

  it('of a gradient are dithered to its lightness', async () => {
    const { cells } = await cellsOf(256, (x) => [x, x, x, 255]);
    for (const x of [0, 64, 128, 192]) {
      const density = cells.crop({ x, y: 0, width: 64, height: 256 }).population() / (64 * 256);
      expect(density).toBeCloseTo((x + 32) / 256, 1);
    }
  });
});
