// HashLife in the page, where it has a worker of its own, and meets the rest of the product.

import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import { eventually, reload, statusOf, useApp } from '../support/app.ts';
import { boxOfInk } from '../support/pixels.ts';
import { saved } from '../support/saves.ts';

const { open } = useApp();
const TRILLION = 10 ** 12;
const GUN_AT_A_TRILLION = 166_666_666_713;
const treeOf = (page: Page) => page.evaluate(() => life.export('mc'));

test('a gun is leapt, drawn on, rewound, undone and reloaded, and keeps its future', async () => {
  const page = await open('start=gosper-gun&paused=1');
  await page.evaluate(async (count) => {
    await life.step(count);
    for (const x of [0, 1, 2]) await life.setCell(x, -1000, 1);
    await life.step(count);
  }, TRILLION);
  const end = await treeOf(page);
  await page.evaluate((generation) => life.seek(generation), TRILLION + 30);
  const rewound = { engine: 'hashlife', generation: TRILLION + 30, population: GUN_AT_A_TRILLION + 5 + 3 };
  expect(await statusOf(page)).toMatchObject(rewound);
  expect(page.workers().some((worker) => worker.url().includes('hashlife'))).toBe(true);

  await page.evaluate(() => simulation.undo());
  expect(await statusOf(page)).toMatchObject({ generation: TRILLION, population: GUN_AT_A_TRILLION + 2 });
  await page.evaluate(() => simulation.redo());
  await saved(page);
  await reload(page);
  expect(await statusOf(page)).toMatchObject(rewound);
  await page.evaluate((generation) => life.seek(generation), 2 * TRILLION);
  expect(await treeOf(page)).toBe(end);
});

test('play at max moves to HashLife by itself, and goes on drawing the same cells', async () => {
  const page = await open('start=gosper-gun&speed=max');
  await eventually(() => statusOf(page)).toMatchObject({ engine: 'hashlife', playing: true });
  await page.evaluate(() => life.pause());
  const { generation } = await statusOf(page);
  await page.evaluate((laps) => life.seek(30 * laps), Math.ceil(generation / 30));
  expect((await statusOf(page)).population).toBe(36 + 5 * Math.ceil(generation / 30));
  await page.evaluate(() => camera.moveTo({ x: 0, y: 0, zoom: 8 }));
  await eventually(async () => (await boxOfInk(page)).width).toBeGreaterThan(36 * 8);
});

test('a page that forbids workers runs HashLife on its own thread', async () => {
  const forbid = (blank: Page) =>
    blank.evaluateOnNewDocument('window.Worker = class { constructor() { throw new Error("Forbidden"); } }');
  const page = await open('start=gosper-gun&paused=1&engine=hashlife', { prepare: forbid });
  await page.evaluate((count) => life.step(count), TRILLION);
  expect(await statusOf(page)).toMatchObject({ engine: 'hashlife', population: GUN_AT_A_TRILLION });
});
