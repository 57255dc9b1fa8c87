import { fileURLToPath } from 'node:url';
import { build, type Rolldown } from 'vite';
import { expect, it } from 'vitest';
import type * as Reader from '../../src/formats/read.ts';
import { launchBrowser } from '../support/browser.ts';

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
