// What a hurried hand does to the page, and whether the page's words keep up.

import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import {
  command,
  enter,
  eventually,
  inTime,
  messageMatching,
  PHONE,
  press,
  statusOf,
  unfold,
  useApp,
} from '../support/app.ts';
import { catchDownloads } from '../support/saves.ts';

const { open } = useApp();

const doubleClick = (page: Page, selector: string) => page.locator(selector).click({ count: 2 });

const shownMessages = (page: Page) =>
  page.$$eval('.message', (all) => all.filter((one) => one.checkVisibility()).map((one) => one.textContent));

test('a second click counts only on a button that repeats, and keys get past lists and fields', async () => {
  const page = await open('size=32&start=glider&paused=1');
  await doubleClick(page, '.toolbar [aria-label="Step"]');
  await eventually(() => statusOf(page)).toMatchObject({ generation: 2 });

  // The dialog opens between the two clicks, and the second falls on its backdrop.
  const more = (await (await page.$('.toolbar [aria-label="More commands"]'))!.boundingBox())!;
  await page.mouse.click(more.x + 9, more.y + 9);
  await page.waitForSelector('dialog');
  await page.keyboard.press('Escape');
  await page.waitForSelector('dialog', { hidden: true });
  await doubleClick(page, '.toolbar [aria-label="More commands"]');
  await page.waitForSelector('dialog[open]');
  await page.mouse.click(3, 3);
  await page.waitForSelector('dialog', { hidden: true });

  // The gallery closes between them, and the second falls on the world, with the pencil in hand.
  await page.keyboard.press('p');
  await page.waitForSelector('.tool-card');
  await page.keyboard.press('a');
  await doubleClick(page, '.gallery-item ::-p-text(Acorn)');
  await messageMatching(page, /Acorn has replaced/);
  expect(await statusOf(page)).toMatchObject({ population: 7 });

  await page.evaluate(() => life.reset({ start: 'empty' }));
  await page.keyboard.press('b');
  await page.locator('.gallery-item ::-p-text(Acorn)').click();
  await page.waitForSelector('.stamp-choice');
  await page.evaluate('window.edits = 0; simulation.on("task", (task) => task || edits++)');
  await page.mouse.click(500, 300, { count: 2 });
  await eventually(() => statusOf(page)).toMatchObject({ population: 7 });
  expect(await page.evaluate('edits')).toBe(1);
  await page.evaluate(() => life.reset({ start: 'empty' }));

  await unfold(page, 'Rule');
  await doubleClick(page, '[aria-label="Birth with 6 neighbours"]');
  await doubleClick(page, '.rule-thumbnails [aria-label^="+S8"]');
  await eventually(() => statusOf(page)).toMatchObject({ rule: 'B36/S238' });
  expect(await page.evaluate(() => simulation.journal('beginning').changes.length)).toBe(2);
  await press(page, 'Try it on a soup');
  await eventually(() => statusOf(page)).toMatchObject({ rule: 'B36/S238', playing: true });
  await page.evaluate(() => life.reset({ start: 'empty', paused: true }));

  await page.focus('select[aria-label="Named rule"]');
  await page.keyboard.press('ArrowUp');
  await page.waitForSelector('select:open');
  await page.keyboard.press('Escape');
  await page.waitForSelector('select:focus', { hidden: true });
  await page.focus('select[aria-label="Named rule"]');
  await page.select('select[aria-label="Named rule"]', 'Life');
  await page.keyboard.press('.');
  await eventually(() => statusOf(page)).toMatchObject({ rule: 'B3/S23', generation: 1 });

  await enter(page, 'Speed', 'fast');
  await messageMatching(page, /fast/);
  await enter(page, 'Speed', '12');
  expect(await page.$('.toast[role=alert]')).toBeNull();

  const nextDownload = await catchDownloads(page);
  await page.focus('input[aria-label="Size"]');
  await page.keyboard.down('Control');
  await page.keyboard.press('s');
  await page.keyboard.up('Control');
  expect(await nextDownload()).toMatch(/\.rle$/);
});

test('on a phone, messages wait their turn with their clocks stopped, and go with their world', async () => {
  const page = await open('size=32&start=empty&paused=1', { viewport: PHONE });
  // The test decides when a message's time is up.
  await page.evaluate(`{
    const realTimeout = setTimeout;
    window.expiries = [];
    window.setTimeout = (work, ms) => (ms > 7000 ? void expiries.push(work) : realTimeout(work, ms));
  }`);
  const { warnings } = await page.evaluate(() => life.load('#CXRLE Gen=-x\nx = 3, y = 5\n3o$obo'));
  expect(warnings.length).toBeGreaterThan(1);
  await eventually(() => shownMessages(page)).toEqual([
    warnings[0],
    expect.stringMatching(/replaced.*Undo$/),
  ]);
  await eventually(() => page.evaluate('expiries.length')).toBe(2);
  await page.evaluate('expiries.splice(0).forEach((expire) => expire())');
  expect(await shownMessages(page)).toContain(warnings[1]);
  await press(page, 'Randomize');
  await messageMatching(page, /A soup has replaced/);
  expect(await page.$$('.message')).toHaveLength(1);
});

test('a first scene, a first cell and a copied gun are what they seem', async () => {
  const page = await open('size=1024&paused=1', {
    viewport: { ...PHONE, width: 375, height: 553, deviceScaleFactor: 1 },
  });
  await press(page, 'Clear');
  await press(page, 'Pencil');
  await inTime(page, () => page.evaluate(() => camera.pose.zoom)).toBeGreaterThan(8);
  await page.touchscreen.tap(180, 200);
  await eventually(() => statusOf(page)).toMatchObject({ population: 1 });

  for (const [width, height] of [
    [375, 553],
    [844, 390],
  ]) {
    await page.setViewport({ ...PHONE, width, height, deviceScaleFactor: 1 });
    await command(page, 'scenes');
    await press(page, 'The rules');
    await page.waitForFunction(() => simulation.playing);
    await page.waitForSelector('.explain-sentence::-p-text(Tap a cell)');
    const underCorners = await page.evaluate(() =>
      [-2, 2]
        .flatMap((x) => [-2, 2].map((y) => camera.project({ x, y })))
        .map(({ x, y }) => document.elementFromPoint(x, y)!.id),
    );
    expect(underCorners).toEqual(Array(4).fill('world'));
    await page.evaluate(() => life.pause());
  }

  await page.evaluate(async () => {
    await life.reset({ start: 'gosper-gun', size: 128, paused: true });
    navigator.clipboard.write = async ([item]) =>
      void Object.assign(window, { copied: await (await item.getType('text/plain')).text() });
  });
  await command(page, 'Identify');
  await page.waitForSelector('.identity-card ::-p-text(Period 30 gun)');
  await press(page, 'Copy RLE');
  await messageMatching(page, /Copied the RLE. It has 36 cells/);
  await page.evaluate('life.load(copied)');
  expect(await statusOf(page)).toMatchObject({ population: 36 });
});

test('Clear keeps the plane, a typed place survives the mouse, and Space plays after a dialog', async () => {
  const page = await open('start=acorn&paused=1');
  await page.keyboard.press('c');
  await eventually(() => statusOf(page)).toMatchObject({ population: 0, edges: 'open' });

  await press(page, 'Stamp');
  await page.locator('dialog input[type=search]').fill('glider');
  await page.keyboard.press('Enter');
  for (const axis of ['x', 'y']) {
    await page.locator(`::-p-aria([name="${axis}"][role="spinbutton"])`).click();
    await page.keyboard.type('-10\n');
  }
  await page.mouse.move(700, 300, { steps: 3 });
  await press(page, 'Place');
  await eventually(() => page.evaluate(() => life.export('rle'))).toContain('Pos=-10,-10');

  for (let visit = 0; visit < 2; visit++) {
    await press(page, 'Lab');
    await page.waitForSelector('dialog .sweep-results, dialog input');
    await page.keyboard.press('Escape');
    // A closed dialog may keep the focus until it is removed, a frame later.
    await eventually(() => page.$('dialog')).toBeNull();
  }
  await page.keyboard.press('Space');
  await eventually(() => statusOf(page)).toMatchObject({ playing: true });
});
