// What a newcomer meets: the opening, the offer of scenes, and the words that find things.

import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import { eventually, inTime, press, reload, statusOf, useApp } from '../support/app.ts';
import { skipTime } from '../support/page-clock.ts';

const { open } = useApp();

const seedOf = async (page: Page) => (await statusOf(page)).seed;
const fillsWindow = (page: Page) =>
  page.evaluate(() => 1024 * camera.pose.zoom >= Math.max(innerWidth, innerHeight));

async function waitForOffer(page: Page) {
  await skipTime(page, 3000);
  await page.waitForSelector('.scene-card.offer');
}

test('an untouched opening goes on from soup to soup, filling the window, and the offer stays', async () => {
  const page = await open();
  await waitForOffer(page);
  const first = await seedOf(page);
  expect(await fillsWindow(page)).toBe(true);
  await skipTime(page, 120_000);
  await page.evaluate(() => life.step(900));
  await inTime(page, () => seedOf(page)).not.toBe(first);
  await inTime(page, () => page.evaluate(() => document.getAnimations().length)).toBe(0);
  expect(await statusOf(page)).toMatchObject({ playing: true });
  expect(await fillsWindow(page)).toBe(true);
  expect(await page.$('.toast.message')).toBeNull();
  expect(await page.$('.scene-card.offer')).not.toBeNull();

  // It was nobody's world, so the next visit is a first one too.
  await reload(page);
  expect(await statusOf(page)).toMatchObject({ playing: true });
  await waitForOffer(page);
  await press(page, 'Close the scenes');
  await reload(page);
  await skipTime(page, 3000);
  await page.evaluate(() => life.step(1));
  expect(await page.$('.scene-card')).toBeNull();
});

test('a touch ends the opening, and its world is then kept', async () => {
  const page = await open();
  await page.mouse.click(500, 400);
  const seed = await seedOf(page);
  await page.evaluate(() => life.step(1000));
  expect(await page.evaluate(() => document.querySelector('#world')!.getAnimations())).toEqual([]);
  await reload(page);
  expect(await statusOf(page)).toMatchObject({ seed, playing: false });
});

test('the command list finds what people type', async () => {
  const page = await open('size=64&paused=1');
  await press(page, 'More commands');
  for (const [typed, wanted] of [
    ['fit', 'Fit the whole world'],
    ['reset', 'Rewind to the beginning'],
    ['rewind', 'Rewind to the beginning'],
    ['wrap', 'Edges'],
    ['theme', 'Colours'],
    ['fullscreen', 'Full screen, with no controls'],
    ['export', 'Save the pattern'],
    ['glider', 'Glider'],
    ['donut', 'Roll into a doughnut'],
  ]) {
    await page.locator('.command-list input').fill(typed);
    await eventually(() =>
      page.evaluate(() => document.querySelector('button.command span')?.textContent),
    ).toBe(wanted);
  }
});
