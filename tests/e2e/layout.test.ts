import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import { command, PHONE, press, useApp } from '../support/app.ts';
import { violationsIn } from '../support/axe.ts';
import { faultsInLayout, worldOnScreen } from '../support/layout.ts';

const { open } = useApp();
const SCREENS = [
  [320, 568],
  [390, 720],
  [667, 320],
  [740, 360],
  [900, 700],
  [1000, 640],
  [1600, 1000],
];

const click = (page: Page, selector: string) =>
  page.$eval(selector, (button) => (button as HTMLElement).click());

async function run(page: Page, key: string, shows: string) {
  const shiftKey = key !== key.toLowerCase();
  await page.evaluate((init) => dispatchEvent(new KeyboardEvent('keydown', init)), { key, shiftKey });
  await page.waitForSelector(shows, { visible: true });
}

/** Whether the world is what a pointer would find at every corner of that box, and all over it. */
function isClear(page: Page, box: { x: number; y: number; width: number; height: number }) {
  return page.evaluate(({ x, y, width, height }) => {
    const shares = [0, 0.25, 0.5, 0.75, 1];
    return shares.every((across) =>
      shares.every(
        (down) => document.elementFromPoint(x + across * width, y + down * height)?.id === 'world',
      ),
    );
  }, box);
}

test('on every screen, with every mix of cards, none covers another and buttons suit a finger', async () => {
  // With reduced motion, the view does not fly.
  const prepare = (tab: Page) =>
    tab.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  const page = await open('size=300&start=acorn&speed=max&paused=1', { prepare });
  await page.evaluate(() => life.runUntil({ generation: 100 }));
  // Errors stay, so there are three messages throughout.
  await page.evaluate(() => {
    for (const count of [1, 2, 3])
      dispatchEvent(new ErrorEvent('error', { error: 'A long message. '.repeat(2 * count) }));
  });
  const found: string[] = [];
  async function measure(mix: string) {
    for (const [width, height] of SCREENS) {
      await page.setViewport({ width, height });
      const faults = await faultsInLayout(page, width === 320 ? 40 : width < 900 ? 44 : 0);
      found.push(...faults.map((fault) => `${width}×${height}, ${mix}: ${fault}`));
    }
  }
  await page.waitForSelector('.minimap', { visible: true });
  await run(page, 's', '.tool-card');
  await measure('a tool');
  await run(page, 'n', '.census-table tbody button');
  await measure('and the census');
  await click(page, '.census-table tbody button');
  await page.waitForSelector('.specimen');
  await measure('and an object');
  await run(page, 'U', '.uno-card');
  await measure('and the Uno');
  await run(page, 'M', '.plot-area');
  await measure('and the graph');
  await click(page, '.tp-rotv_b');
  await page.$$eval('.tp-fldv_b', (folders) => folders.forEach((folder) => (folder as HTMLElement).click()));
  await measure('and every setting');
  expect(found).toEqual([]);

  await page.$$eval('.message .icon-button', (all) =>
    all.forEach((button) => (button as HTMLElement).click()),
  );
  await page.$eval('.show-tile', (tile) => (tile as HTMLElement).click());
  await click(page, '.tp-rotv_b');
  for (const [width, height] of SCREENS) {
    await page.setViewport({ width, height });
    if (await page.$('.tp-rotv_b[aria-expanded=false]')) await click(page, '.tp-rotv_b');
    await faultsInLayout(page, 0);
    await run(page, 'f', '#readout');
    await page.waitForSelector('.minimap', { hidden: true });
    await page.waitForSelector('.uno-card .led-matrix', { visible: true });
    const world = await worldOnScreen(page);
    expect([width, await isClear(page, world), world.width > 90]).toEqual([width, true, true]);
  }
});

test('on a phone the first view is clear, the toolbar is one row, and a waiting card comes back', async () => {
  const page = await open('size=100&seed=1&paused=1', { viewport: { ...PHONE, width: 320, height: 568 } });
  expect(await isClear(page, await worldOnScreen(page))).toBe(true);
  const namesShown = () =>
    page.$$eval('.toolbar button', (all) =>
      all.filter((one) => one.checkVisibility()).map((one) => one.ariaLabel),
    );
  expect(await namesShown()).toEqual([
    'Step back',
    'Play',
    'Step',
    'Randomize',
    'Draw',
    'Fit the whole world',
    'More commands',
  ]);
  expect(await violationsIn(page, 'html')).toEqual([]);

  await page.evaluate(() => life.reset({ start: 'block' }));
  await press(page, 'Census');
  for (const comeBack of ['Census', 'Close the object']) {
    await page.locator('.census-table tbody button').click();
    await page.waitForSelector('.census-card', { hidden: true });
    await press(page, comeBack);
    await page.waitForSelector('.census-card', { visible: true });
  }
});

test('on a phone on its side, the census shows four rows and the map of the atlas fills the height', async () => {
  const page = await open('size=128&seed=1&paused=1', { viewport: { ...PHONE, width: 844, height: 390 } });
  const heightOf = (selector: string) => page.$eval(selector, (part) => part.getBoundingClientRect().height);
  await page.evaluate(() => life.step(300));
  await run(page, 'n', '.census-table tbody button');
  expect(await faultsInLayout(page, 44)).toEqual([]);
  const rows = (await heightOf('.census-table')) - (await heightOf('.census-table thead'));
  expect(Math.round(rows / (await heightOf('.census-table tbody tr:not(.spacer)')))).toBe(4);
  await command(page, 'atlas');
  await page.waitForSelector('.atlas-map canvas');
  expect(await heightOf('.atlas-map canvas')).toBeGreaterThan(360);
});
