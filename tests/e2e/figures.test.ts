import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import { command, enter, eventually, inTime, press, rleOf, statusOf, useApp } from '../support/app.ts';
import { violationsIn } from '../support/axe.ts';
import { catchDownloads } from '../support/saves.ts';

const { open } = useApp();

declare const downloaded: Blob;

const textOf = (page: Page, selector: string) =>
  inTime(page, () =>
    page.evaluate((wanted) => document.querySelector<HTMLElement>(wanted)?.innerText, selector),
  );

test('a strip of past and future generations is previewed and saved, and the world is as it was', async () => {
  const page = await open('start=glider&paused=1');
  await page.evaluate(() => life.step(6));
  const [before, nextDownload] = [await rleOf(page), await catchDownloads(page)];
  await command(page, 'Make a figure');
  await textOf(page, '.clip-note').toMatch(/^1 board of 5 by 5 cells/);
  expect(await violationsIn(page, 'dialog')).toEqual([]);
  await enter(page, 'Generations', '0, 1e9');
  await textOf(page, '.clip-note').toMatch(/too large.*a part of the world/);
  await press(page, 'SVG');
  await enter(page, 'Generations', '0, 4, 12');
  await press(page, 'Save the figure');
  expect(await nextDownload()).toBe('Glider-0-to-12.svg');
  const svg = await page.evaluate(() => downloaded.text());
  expect(svg.match(/Generation \d+/g)).toEqual(['Generation 0', 'Generation 4', 'Generation 12']);
  expect(await rleOf(page)).toBe(before);
  expect(await page.evaluate(() => String(simulation.timeline.furthest))).toBe('6');
});

test("a GIF from a GPU has the selection's cells in each frame, and closing ends a figure that would never be done", async () => {
  const page = await open('size=12x10&seed=2&rule=B1257/S24&paused=1&engine=webgl2');
  const nextDownload = await catchDownloads(page);
  await command(page, 'Select all');
  await command(page, 'Make a figure');
  await press(page, 'GIF');
  await enter(page, 'To generation', '3');
  await enter(page, 'Pixels to a cell', '1');
  await page.locator('::-p-aria(Caption)').click();
  await textOf(page, '.clip-note').toMatch(/^4 frames of 12 by 10 cells: 12 × 10 pixels/);
  expect(await page.$eval('select[aria-label=Shows]', ({ value }) => value)).toBe('The selection');
  await press(page, 'Save the figure');
  await nextDownload();
  const [shown, matrix] = await page.evaluate(async () => {
    const decoder = new ImageDecoder({ data: await downloaded.arrayBuffer(), type: 'image/gif' });
    const context = new OffscreenCanvas(12, 10).getContext('2d')!;
    const { image } = await decoder.decode({ frameIndex: 3 });
    context.drawImage(image, 0, 0);
    image.close();
    const reds = context.getImageData(0, 0, 12, 10).data.filter((_, at) => at % 4 === 0);
    await life.step(3);
    return [
      reds.map((red) => Number(red === 0)).join(),
      (await life.export('csv')).trim().split(/\s+/).join(),
    ];
  });
  expect(shown).toBe(matrix);

  await command(page, 'Make a figure');
  await press(page, 'PNG');
  await enter(page, 'Generations', '1e14');
  await page.waitForFunction(() => simulation.generation > 100n);
  await press(page, 'Close');
  expect((await statusOf(page)).generation).toBe(3);
});

/** How many of the overlay's pixels have the ink of the crosses. */
const orangePixels = (page: Page) =>
  page.$eval('canvas#overlays', (canvas) => {
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
    return canvas.hidden ? 0 : new Uint32Array(data.buffer).filter((pixel) => pixel === 0xff2e9dff).length;
  });

test.each(['cpu', 'webgpu'])(
  "Octave's answer is compared with each generation in turn, on %s",
  async (engine) => {
    const page = await open(`size=13x9&seed=4&paused=1&engine=${engine}`, {
      viewport: { width: 640, height: 600 },
    });
    const [chooser] = await Promise.all([page.waitForFileChooser(), command(page, 'Compare with a file')]);
    await chooser.accept(['tests/fixtures/octave/next-v7.mat']);
    await textOf(page, '.compare-headline').toMatch(/^Generation 0 differs from next-v7.mat in \d+ cells/);
    await eventually(() => orangePixels(page)).toBeGreaterThan(0);
    expect(await violationsIn(page, '.compare-card')).toEqual([]);
    await page.evaluate(() => life.step(5));
    await textOf(page, '.compare-headline').toBe('Generation 5 matches next-v7.mat.');
    await eventually(() => orangePixels(page)).toBe(0);
    const { population } = await statusOf(page);
    await page.evaluate(() => life.reset({ start: 'empty' }));
    await textOf(page, '.compare-key').toMatch(
      new RegExp(`^0 only in the world\\s+${population} only in the file$`),
    );
    await page.evaluate(() => life.reset({ size: 20 }));
    await textOf(page, '.compare-remarks').toMatch(/sizes differ.*9 rows and 13 columns/);
  },
);

test('a pinned generation is compared under HashLife, beside Explain, for as long as it is within reach', async () => {
  const page = await open('start=glider&paused=1&engine=hashlife');
  await press(page, 'Explain');
  await command(page, 'Compare with this generation');
  await textOf(page, '.compare-headline').toBe('Generation 0 matches pinned generation 0.');
  await page.evaluate(() => life.step(4000));
  await textOf(page, '.compare-card').toMatch(/5 only in the world[^]*moved 1,000 right and 1,000 down/);
  await press(page, 'Find one');
  await inTime(page, () => page.evaluate(() => Math.round(camera.pose.x / 10))).toBe(100);
  await eventually(() => orangePixels(page)).toBeGreaterThan(0);
  await page.evaluate(() => life.step(1e9));
  await textOf(page, '.compare-remarks').toMatch(/too far apart/);
  await press(page, 'Close the comparison');
  await page.waitForSelector('.compare-card', { hidden: true });
});
