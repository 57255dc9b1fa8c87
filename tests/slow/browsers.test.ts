import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import { eventually, statusOf, useApp } from '../support/app.ts';
import { boxOfInk } from '../support/pixels.ts';
import { watchScripts } from '../support/script-size.ts';

const { open } = useApp({ needsFullBrowser: true });
const viewport = { width: 480, height: 360 };

/** A checksum of the canvas, and the share of its pixels that are bright. */
function pictureOn(page: Page) {
  return page.$eval('canvas#world', (canvas) => {
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
    const greens = data.filter((_, index) => index % 4 === 1);
    const checksum = greens.reduce((sum, green) => (Math.imul(sum, 31) + green) | 0, 0);
    return { checksum, brightShare: greens.filter((green) => green > 150).length / greens.length };
  });
}

test.each(['webgpu', 'cpu'])(
  'in Firefox, %s steps, rewinds, undoes and shows each change',
  async (engine) => {
    const page = await open(`engine=${engine}&size=200&start=r-pentomino&theme=chalk&paused=1`, {
      graphics: 'firefox',
      viewport,
    });
    await page.evaluate(() =>
      simulation.setAppearance({ grid: false, glow: false, seam: false, trails: false }),
    );
    const cellsAcross = async () => Math.round((await boxOfInk(page)).width / 12);
    await eventually(cellsAcross).toBe(3);
    await page.keyboard.type('..');
    await eventually(cellsAcross).toBe(4);
    await page.evaluate(() => life.step(98));
    expect(await statusOf(page)).toMatchObject({ engine, generation: 100, population: 121 });
    await page.keyboard.press('Home');
    await eventually(cellsAcross).toBe(3);
    await page.keyboard.press('c');
    await eventually(cellsAcross).toBe(0);
    await page.evaluate(() => simulation.undo());
    await eventually(cellsAcross).toBe(3);
  },
);

test.each([
  ['Chromium', 'webgpu'],
  ['Firefox', 'firefox'],
] as const)(
  'in %s a million-cell soup plays and keeps drawing on WebGPU, from under 220 kB of script',
  async (_, graphics) => {
    const { prepare, gzippedBytes } = watchScripts();
    const page = await open('engine=webgpu&size=1024&start=random', { graphics, viewport, prepare });
    const soupsShown = new Set<number>();
    await eventually(async () => {
      const { checksum, brightShare } = await pictureOn(page);
      if (brightShare > 0.02 && brightShare < 0.6) soupsShown.add(checksum);
      return Math.min(soupsShown.size, (await statusOf(page)).generation);
    }).toBeGreaterThan(8);
    expect(await statusOf(page)).toMatchObject({
      engine: 'webgpu',
      width: 1024,
      height: 1024,
      playing: true,
    });
    expect(await gzippedBytes()).toBeLessThan(220_000);
  },
);

test('with no canvas filters, as in Safari, cells still glow', async () => {
  async function glowBesideBlock(prepare?: (page: Page) => Promise<unknown>) {
    const page = await open('size=200&start=block&theme=chalk&paused=1', { viewport, prepare });
    await page.evaluate(() => simulation.setAppearance({ grid: false, seam: false, glowStrength: 1 }));
    const shade = () =>
      page.$eval('canvas#world', (canvas) => canvas.getContext('2d')!.getImageData(258, 180, 1, 1).data[0]);
    await eventually(shade).toBeGreaterThan(5);
    return shade();
  }
  const withFilter = await glowBesideBlock();
  const without = await glowBesideBlock((page) =>
    page.evaluateOnNewDocument('delete OffscreenCanvasRenderingContext2D.prototype.filter'),
  );
  expect(Math.abs(without - withFilter)).toBeLessThan(10);
});
