import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import { eventually, press, statusOf, command, useApp } from '../support/app.ts';

const { open } = useApp();

/** An engine's pictures are warmed up for one second and counted for three. A few of each are enough here. */
async function cutShowsShort(page: Page) {
  await page.evaluate(() => {
    const seen = new Set<string>();
    const patch = new OffscreenCanvas(16, 16).getContext('2d')!;
    setInterval(() => {
      const stage = document.querySelector<HTMLCanvasElement>('.benchmark-stage canvas');
      if (!stage) return seen.clear();
      patch.drawImage(stage, stage.width / 2, stage.height / 2, 16, 16, 0, 0, 16, 16);
      if (seen.add(patch.getImageData(0, 0, 16, 16).data.join()).size < 4) return;
      seen.clear();
      for (const length of [3000, 1000]) pageClock.endWaits(length);
    }, 50);
  });
}

test('the Benchmark button measures every engine, gives a result to copy, and lets the world play on', async () => {
  const page = await open('size=64&speed=2', { graphics: 'webgpu' });
  await page
    .browserContext()
    .overridePermissions(new URL(page.url()).origin, ['clipboard-read', 'clipboard-sanitized-write']);
  await command(page, 'engine');
  await cutShowsShort(page);
  await press(page, 'Benchmark');
  await eventually(async () => (await statusOf(page)).playing).toBe(false);
  await page.waitForSelector('dialog progress[hidden]', { timeout: 170_000 });
  await press(page, 'Copy the result');
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await eventually(copied).toMatch(/software, not a GPU[^]*Copy bandwidth: \d/);
  const contenders = [...(await copied()).matchAll(/^\| ([\w ]+?) +\| [\d.]+ +\| [\d.]+× +\| \d+²/gm)];
  expect(contenders.map(([, name]) => name)).toEqual([
    'a cell per thread',
    'a word per thread',
    'webgpu',
    'webgl2',
    'cpu',
    'reference',
  ]);
  expect(await copied()).toMatch(/pictures\/s[^]*\| cpu +\| [\d.]+ +\| [1-9]/);
  expect((await statusOf(page)).playing).toBe(true);
}, 200_000);
