import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import { eventually, inTime, messageMatching, reload, statusOf, useApp } from '../support/app.ts';
import { coloursAt, isBright } from '../support/pixels.ts';

const { open, faults } = useApp();
const FRONT = [300, 330] as const;
const isLit = async (page: Page) => isBright((await coloursAt(page, [FRONT]))[0]);
const isRing = (page: Page) => page.evaluate(() => camera.torus?.roll === 1);
const poseOf = (page: Page) => page.evaluate(() => camera.pose);

test('the world rolls up, takes a cell where it is clicked, keeps it through a reload, and unrolls', async () => {
  const page = await open('size=12&start=empty&theme=chalk&paused=1', {
    viewport: { width: 600, height: 600 },
  });
  await page.evaluate(() => simulation.setAppearance({ cellShape: 'square' }));
  await page.keyboard.press('d');
  await inTime(page, () => isRing(page)).toBe(true);
  expect(await isLit(page)).toBe(false);

  await page.keyboard.press('p');
  await eventually(() => page.$eval('canvas#world', (canvas) => canvas.style.cursor)).not.toBe('grab');
  await page.mouse.click(...FRONT);
  // Beside the ring there is no cell to draw on.
  await page.mouse.click(4, 300);
  await eventually(() => isLit(page)).toBe(true);
  expect((await statusOf(page)).population).toBe(1);

  const pose = await poseOf(page);
  await reload(page);
  expect([await isRing(page), await poseOf(page)]).toEqual([true, pose]);
  await eventually(() => isLit(page)).toBe(true);

  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  await page.evaluate(() => life.reset({ view: 'flat' }));
  await eventually(() => page.evaluate(() => camera.torus === undefined)).toBe(true);
});

test("the button is let go when the torus's code cannot be downloaded, and works once it can", async () => {
  const page = await open('size=12&paused=1');
  const isPressed = () => page.$eval('button[aria-label^="Roll into"]', (button) => button.ariaPressed);
  await page.setCacheEnabled(false);
  await page.setOfflineMode(true);
  await page.keyboard.press('d');
  await messageMatching(page, /could not be downloaded/);
  await eventually(isPressed).toBe('false');

  await page.setOfflineMode(false);
  await page.keyboard.press('d');
  await inTime(page, () => isRing(page)).toBe(true);
  expect(await isPressed()).toBe('true');
  expect(faults.splice(0).filter((fault) => !fault.includes('ERR_INTERNET_DISCONNECTED'))).toEqual([]);
});
