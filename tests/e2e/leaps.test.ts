// Time in the page, far past what plain numbers count.

import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import {
  choose,
  enter,
  eventually,
  messageMatching,
  reload,
  statusOf,
  unfold,
  useApp,
} from '../support/app.ts';
import { saved } from '../support/saves.ts';

const { open } = useApp();

const generationOf = async (page: Page) => BigInt((await statusOf(page)).exact.generation);
const textOf = (page: Page, selector: string) => page.$eval(selector, (found) => found.textContent);

test('a gun is played past max to an exact stop, and the timeline, graph and census follow', async () => {
  const page = await open('start=gosper-gun&paused=1&speed=max');
  await page.keyboard.press('>');
  await page.keyboard.press(']');
  await eventually(() => page.evaluate(() => simulation.playback.settings.speed)).toBe(1e8);
  await enter(page, 'Speed', '1e18');
  await unfold(page, 'Time');
  await choose(page, 'Stop', 'At a generation');
  await enter(page, 'Number', '100,000,000,000,000,001');
  await page.evaluate(() => life.play());
  await messageMatching(page, /Stopped at generation 100,000,000,000,000,001/);
  await eventually(() => textOf(page, '#readout .engine')).toBe('HashLife');

  await enter(page, 'Go to', '2^200');
  await eventually(() => generationOf(page)).toBe(2n ** 200n);
  await page.keyboard.press(',');
  await eventually(() => generationOf(page)).toBe(2n ** 200n - 1n);
  await page.focus('.timeline input');
  await page.keyboard.press('Home');
  await eventually(() => generationOf(page)).toBe(0n);
  await page.keyboard.press('End');
  await eventually(() => generationOf(page)).toBe(2n ** 200n);

  await page.click('.sparkline');
  await page.waitForSelector('.population-chart');
  await eventually(() => textOf(page, '.plot-reading')).toContain('≈1.607×10⁶⁰');
  expect(await page.$$eval('.population-chart :checked', (boxes) => boxes.length)).toBe(2);

  await page.keyboard.press('n');
  await page.waitForSelector('.census-status');
  await eventually(() => textOf(page, '.census-status')).toContain('this pattern is 4.017×10⁵⁹ by');

  // The stop is a setting, and is saved with the world.
  await saved(page, ({ json }) => json.includes(String(2n ** 200n)));
  await reload(page);
  await eventually(() => generationOf(page)).toBe(2n ** 200n);
  expect(await page.evaluate(() => String(simulation.playback.settings.goal.generation))).toBe(
    '100000000000000001',
  );
});

test('a world that cannot leap says so, and plays on', async () => {
  const page = await open('size=64&rule=B34/S34&seed=1&paused=1');
  await enter(page, 'Speed', '1e18');
  await messageMatching(page, /HashLife runs only the open plane/);
  await page.evaluate(() => life.play());
  await eventually(() => generationOf(page)).toBeGreaterThan(1000n);
  expect(await textOf(page, '#readout .engine')).toBe('CPU');
});
