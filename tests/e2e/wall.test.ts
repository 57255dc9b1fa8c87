import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import { eventually, messageMatching, PHONE, press, reload, statusOf, useApp } from '../support/app.ts';
import { endWaits, skipTime } from '../support/page-clock.ts';

const { open } = useApp();
const controlsShowing = (page: Page) =>
  page.$$eval('button, input, select', (all) => all.filter((control) => control.checkVisibility()).length);
const poseOf = (page: Page) => page.evaluate(() => camera.pose);

/** A headless browser has no screen to keep awake, so its wake lock is replaced by one that counts. */
const countWakeLocks = (page: Page) =>
  page.evaluateOnNewDocument(`window.locks = { taken: 0, held: 0 };
    WakeLock.prototype.request = async () => (locks.taken++, locks.held++, { release: async () => locks.held-- });`);

test('one key goes full screen and keeps it awake, errors still show, and Escape comes back', async () => {
  const page = await open('size=64&paused=1', { prepare: countWakeLocks });
  await page.keyboard.down('Shift');
  await page.keyboard.press('F');
  await page.keyboard.up('Shift');
  await page.waitForFunction('document.fullscreenElement && locks.held === 1');
  expect(await controlsShowing(page)).toBe(0);
  expect(await page.$eval('#world', (world) => getComputedStyle(world).cursor)).toBe('none');
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await eventually(() => page.evaluate('locks')).toEqual({ taken: 2, held: 1 });
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', 'https://example.com/#world=1.broken');
    dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
  });
  await page.waitForSelector('[role=alert]', { visible: true });
  await page.keyboard.press('Escape');
  await page.waitForFunction('!document.fullscreenElement && locks.held === 0');
  expect(await controlsShowing(page)).toBeGreaterThan(5);
});

test('a display reseeds its own kind, comes back playing, and flies until a finger takes over', async () => {
  const page = await open('ui=0&size=64&start=pinwheel&seed=1&speed=600&until=generation=20&then=reseed', {
    viewport: PHONE,
  });
  await eventually(async () => (await statusOf(page)).seed).not.toBe(1);
  await reload(page);
  const { seed } = await statusOf(page);
  await eventually(async () => (await statusOf(page)).seed).not.toBe(seed);
  expect([await page.evaluate(() => simulation.origin.start), await controlsShowing(page)]).toEqual([
    'pinwheel',
    0,
  ]);

  await eventually(() => skipTime(page, 500).then(() => poseOf(page))).not.toEqual(await poseOf(page));
  await page.touchscreen.tap(100, 200);
  const [held, { seed: seedAtTap }] = [await poseOf(page), await statusOf(page)];
  await eventually(async () => (await statusOf(page)).seed).not.toBe(seedAtTap);
  expect(await poseOf(page)).toEqual(held);
  await page.touchscreen.tap(100, 200);
  await press(page, 'Show controls');
  await page.waitForSelector('#controls', { visible: true });
});

test('a display outlasts a network that is down, from its start or at its first stop', async () => {
  let isDown = true;
  const refused = new Set<string>();
  const page = await open('ui=0&size=8&seed=1&until=repeat&then=reseed&speed=max&paused=1', {
    prepare: async (tab) => {
      await tab.exposeFunction(
        'isRefused',
        (url: string) => isDown && /cycle-watcher/.test(url) && Boolean(refused.add(url)),
      );
      await tab.evaluateOnNewDocument(`{
        const realFetch = fetch;
        window.fetch = async (url) => ((await isRefused(String(url))) ? Promise.reject(new TypeError()) : realFetch(url));
      }`);
    },
  });
  await eventually(() => refused.size).toBe(1);
  await page.evaluate(() => life.play());
  await messageMatching(page, /could not be downloaded/);
  isDown = false;
  await eventually(() => endWaits(page, 5000).then(async () => (await statusOf(page)).seed)).not.toBe(1);
  expect(await page.$('[role=alert]')).toBeNull();

  const later = await open('ui=0&size=32&seed=1&until=settled&then=reseed&speed=max&paused=1');
  await later.waitForSelector('#wall-bar');
  await later.waitForFunction(() =>
    performance.getEntriesByType('resource').some(({ name }) => /settling/.test(name)),
  );
  await later.evaluate('window.fetch = () => Promise.reject(new TypeError()); life.play()');
  await eventually(async () => (await statusOf(later)).seed).not.toBe(1);
});
