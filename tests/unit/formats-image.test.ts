import { fileURLToPath } from 'node:url';
import { build, type Rolldown } from 'vite';
import { describe, expect, it } from 'vitest';
import { cellsOfPixels } from '../../src/formats/image/image-cells.ts';
import type * as Reader from '../../src/formats/read.ts';
import { launchBrowser } from '../support/browser.ts';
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

it('opens images and gzip in a browser', async () => {
  const entry = fileURLToPath(new URL('../../src/formats/read.ts', import.meta.url));
  const [bundle] = (await build({
    configFile: false,
    logLevel: 'silent',
    build: { write: false, lib: { entry, name: 'reader', formats: ['iife'] } },
  })) as Rolldown.RolldownOutput[];
  const browser = await launchBrowser('none');
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ content: bundle.output[0].code });
    const results = await page.evaluate(async () => {
      const { readPattern } = (globalThis as unknown as { reader: typeof Reader }).reader;
      const outcomeOf = (blob: Blob) =>
        readPattern(blob).then(
          ({ cells, extent }) => [cells.population(), cells.bounds(), extent],
          (error: Error) => error.message,
        );
      const imageOf = (type: string, scale = 1) => {
        const context = new OffscreenCanvas(64 * scale, 32).getContext('2d')!;
        context.fillStyle = 'white';
        context.fillRect(0, 0, 64 * scale, 32);
        context.fillStyle = 'black';
        context.fillRect(8, 16, 24, 8);
        return context.canvas.convertToBlob({ type });
      };
      const png = await imageOf('image/png');
      const gzip = new Blob(['bo$2bo$3o!']).stream().pipeThrough(new CompressionStream('gzip'));
      const blobs = [
        png,
        imageOf('image/jpeg'),
        imageOf('image/webp'),
        imageOf('image/png', 128),
        png.slice(0, 40),
        new Response(gzip).blob(),
      ];
      return Promise.all(blobs.map(async (blob) => outcomeOf(await blob)));
    });
    const bar = [192, { x: 8, y: 16, width: 24, height: 8 }, { width: 64, height: 32 }];
    expect(results).toEqual([
      bar,
      bar,
      bar,
      [48, { x: 4, y: 8, width: 12, height: 4 }, { width: 4096, height: 16 }],
      expect.stringMatching(/PNG image is damaged/),
      [5, { x: 0, y: 0, width: 3, height: 3 }, { width: 3, height: 3 }],
    ]);
  } finally {
    await browser.close();
  }
});
