import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import {
  choose,
  command,
  enter,
  eventually,
  messageMatching,
  PHONE,
  press,
  rleOf,
  statusOf,
  unfold,
  useApp,
} from '../support/app.ts';
import { violationsIn } from '../support/axe.ts';
import { coloursAt } from '../support/pixels.ts';

const { open, faults } = useApp();
const MIDDLE = { x: 550, y: 350 };
const valueOf = (page: Page, label: string) =>
  page.$eval(`input[aria-label="${label}"]`, (input) => input.value);

test('changes engine, size, edges and rule in mid-game, keeping the world', async () => {
  const page = await open('size=100&start=acorn&paused=1', {
    graphics: 'webgpu',
    viewport: { width: 400, height: 900 },
  });
  await page.evaluate(() => life.step(30));
  const before = await rleOf(page);
  await command(page, 'engine');
  for (const name of ['WebGPU', 'WebGL2', 'Reference', 'CPU']) {
    await choose(page, 'Engine', name);
    expect([(await statusOf(page)).engine, await rleOf(page)]).toEqual([name.toLowerCase(), before]);
  }
  await press(page, 'Settings');
  await unfold(page, 'World');
  await enter(page, 'Size', '301x77');
  await choose(page, 'Edges', 'Dead');
  await unfold(page, 'Rule');
  await press(page, 'Birth with 6 neighbours');
  expect(await rleOf(page)).toBe(before.replace('B3/S23:T100,100', 'B36/S23:P301,77'));
  await eventually(() =>
    page.$eval('select[aria-label="Named rule"]', (list) => list.selectedOptions[0].text),
  ).toBe('HighLife');
});

test('bad input is explained, the world stays, and the field goes back', async () => {
  const page = await open('size=64&paused=1&engine=reference');
  const before = await rleOf(page);
  await choose(page, 'Common sizes', '65536 × 65536');
  await messageMatching(page, /It can hold 8192x8192/);
  await unfold(page, 'Rule');
  await enter(page, 'Rule string', '<b>B9</b>');
  await messageMatching(page, /<b>B9<\/b>/);
  await eventually(() => page.$eval('input[aria-label="Rule string"]', (input) => input.value)).toBe(
    'B3/S23',
  );
  await enter(page, 'States', '300');
  await messageMatching(page, /States must be a whole number from 2 to 256, not "300"/);
  expect([await valueOf(page, 'States'), await rleOf(page)]).toEqual(['2', before]);
});

test('numbers are read as they are meant, Enter keeps them and Escape does not, and both hand the keys back', async () => {
  const page = await open('size=64&seed=1&paused=1');
  await unfold(page, 'World');
  for (const [text, key, generation] of [
    ['3,75', 'Enter', 1],
    ['0.9', 'Escape', 2],
  ] as const) {
    await page.click('input[aria-label="Soup density"]', { count: 3 });
    await page.keyboard.type(text);
    await page.keyboard.press(key);
    await page.keyboard.press('.');
    expect(await statusOf(page)).toMatchObject({ generation });
    expect(await page.evaluate(() => simulation.origin.density)).toBeCloseTo(0.0375, 9);
  }
  await eventually(() => valueOf(page, 'Soup density')).toBe('3.75%');
  for (const [typed, shown] of [
    ['1,000/s', '1k/s'],
    ['900', '900/s'],
  ]) {
    await enter(page, 'Speed', typed);
    await eventually(() => valueOf(page, 'Speed')).toBe(shown);
  }
});

test('starts, speeds and colours', async () => {
  const page = await open('size=100&paused=1');
  for (const name of ['text', 'diehard']) {
    await page.locator('.panel-opener').click();
    await page.locator('.gallery input').fill(name);
    await page.keyboard.press('Enter');
    if (name === 'text') await enter(page, 'Text', 'Hi');
    await eventually(() => page.evaluate(() => simulation.origin.start)).toBe(
      name === 'text' ? 'text:Hi' : name,
    );
  }
  expect((await statusOf(page)).population).toBe(7);
  await page.focus('[role=slider][aria-label=Speed]');
  await page.keyboard.press('ArrowRight');
  await eventually(() => page.evaluate(() => simulation.playback.settings.speed)).toBe(120);
  await choose(page, 'Colours', 'Paper (light)');
  await eventually(() => coloursAt(page, [[MIDDLE.x + 6, MIDDLE.y - 96]])).toEqual([[0xf7, 0xf4, 0xec]]);
  await unfold(page, 'Look');
  await unfold(page, 'Gradient');
  await page.focus('input[aria-label=Background]');
  await page.keyboard.press('Tab');
  expect(await page.evaluate(() => document.activeElement!.ariaLabel)).toBe('Trail');
  await enter(page, 'Background', '#ffeedd');
  await eventually(() => coloursAt(page, [[MIDDLE.x + 6, MIDDLE.y - 96]])).toEqual([[0xff, 0xee, 0xdd]]);
});

test('the command list runs commands and finds settings, and no key that always works has two meanings', async () => {
  const page = await open('size=64&seed=1&paused=1');
  await page.keyboard.press('/');
  await page.waitForSelector('.command-list');
  const keys = await page.$$eval('button.command kbd', (caps) => caps.map((cap) => cap.textContent));
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
  await page.keyboard.type('step 100');
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowUp', 'Enter'] as const) await page.keyboard.press(key);
  await eventually(() => statusOf(page)).toMatchObject({ generation: 100 });
  await command(page, 'seed soup');
  await page.keyboard.type('77\n');
  await eventually(() => statusOf(page)).toMatchObject({ seed: 77, generation: 0 });
});

test('arrow keys on a list apply only the choice, past an engine that is missing', async () => {
  const page = await open('size=100&seed=1&paused=1');
  await page.click('#readout .engine');
  await page.waitForSelector('.engine-card');
  await unfold(page, 'World');
  for (const [label, key, presses] of [
    ['Common sizes', 'ArrowDown', 2],
    ['Engine', 'ArrowDown', 5],
  ] as const) {
    await page.focus(`select[aria-label="${label}"]`);
    await page.keyboard.press(key);
    await page.waitForSelector('select:open');
    for (let count = 0; count < presses; count++) await page.keyboard.press(key);
    await page.keyboard.press('Enter');
    await page.waitForSelector('select:open', { hidden: true });
  }
  await eventually(() => statusOf(page)).toMatchObject({ width: 512, engine: 'reference' });
  expect(await page.$('.toast[role=alert]')).toBeNull();
  await page.evaluate(() => simulation.undo());
  expect(await statusOf(page)).toMatchObject({ width: 100 });
});

test('on a phone, a finger that starts on a slider scrolls the settings, unless it moves sideways', async () => {
  const page = await open('size=64&seed=1&paused=1', { viewport: { ...PHONE, deviceScaleFactor: 1 } });
  const before = await rleOf(page);
  await press(page, 'Settings');
  await unfold(page, 'World');
  async function swipe(right: number, down: number) {
    const slider = (await page.$('[role=slider][aria-label="Soup density"]'))!;
    await slider.evaluate((track) => track.scrollIntoView({ block: 'center' }));
    const scrolled = () => page.$eval('#panel', (panel) => panel.scrollTop);
    const [{ x, y }, from] = [await slider.clickablePoint(), await scrolled()];
    const finger = await page.touchscreen.touchStart(x, y);
    for (const share of [0.3, 0.6, 1, 1]) await finger.move(x + share * right, y + share * down);
    await finger.end();
    return async () => (await scrolled()) - from;
  }
  await swipe(90, 4);
  await eventually(() => page.evaluate(() => simulation.origin.density)).toBe(1);
  await page.evaluate(() => simulation.undo());
  await eventually(await swipe(6, -80)).toBeGreaterThan(30);
  expect(await rleOf(page)).toBe(before);
});

test('a part that fails to download says so and can be tried again, and a dialog asked for twice opens once', async () => {
  const page = await open('size=64&paused=1');
  await page.setCacheEnabled(false);
  await page.setOfflineMode(true);
  await page.locator('#panel ::-p-text(Arduino Uno)').click();
  await messageMatching(page, /could not be downloaded. Check your connection/);
  await page.setOfflineMode(false);
  await press(page, 'Try again');
  await page.waitForSelector('.uno-status', { visible: true });
  expect(await page.$('.toast[role=alert]')).toBeNull();
  expect(faults.splice(0).filter((fault) => !fault.includes('ERR_INTERNET_DISCONNECTED'))).toEqual([]);

  await page.evaluate(() => {
    // K on a Russian layout, twice, before the first has opened anything.
    for (const _ of 'kk') dispatchEvent(new KeyboardEvent('keydown', { key: 'л', code: 'KeyK' }));
  });
  await page.waitForSelector('dialog[aria-label=Share]');
  await page.evaluate(() => life.reset({ start: 'glider' }));
  await page.waitForSelector('dialog .toast ::-p-text(Glider has replaced)');
  expect(await page.$$('dialog')).toHaveLength(1);
  await page.keyboard.press('Escape');
  await page.waitForSelector('dialog', { hidden: true });
  await page.waitForSelector('main .toast ::-p-text(Glider has replaced)');
});

test('axe finds nothing wrong in a dark or a light theme, with every folder and the command list open', async () => {
  const page = await open('size=64&start=glider&paused=1', { viewport: { width: 900, height: 2400 } });
  await page.$$eval('.tp-fldv_b', (folders) => folders.forEach((folder) => (folder as HTMLElement).click()));
  await page.waitForSelector('.uno-status');
  for (const theme of ['aurora', 'paper']) {
    await page.evaluate((name) => simulation.setAppearance({ theme: name }), theme);
    await page.waitForSelector(theme === 'paper' ? '[data-light]' : 'html');
    expect(await violationsIn(page, 'html')).toEqual([]);
    await page.keyboard.press('?');
    await page.waitForSelector('.command-list');
    expect(await page.$eval('dialog', (sheet) => sheet.innerText)).toMatch(/Play or pause\s+Space/);
    expect(await violationsIn(page, 'dialog')).toEqual([]);
    await page.keyboard.press('Escape');
  }
});

test('a seed of eight digits is shown as a number, and not as a colour', async () => {
  const page = await open('size=16&paused=1&seed=12345678');
  expect(await page.$eval('input[aria-label="Soup seed"]', ({ value }) => value)).toBe('12345678');
});

test('a jump on a small board is counted, and edges that are changed late can be used from the start', async () => {
  const dead = await open('size=30&seed=1&edges=dead&paused=1');
  await dead.evaluate(() => life.step(50));
  const expected = await dead.evaluate(() => life.export('csv'));
  const page = await open('size=30&seed=1&paused=1');
  await enter(page, 'Go to', '50');
  await eventually(() => page.evaluate(() => simulation.populations.length)).toBe(51);
  await choose(page, 'Edges', 'Dead');
  await press(page, 'Use them from the start');
  await eventually(() => page.evaluate(() => life.export('csv'))).toBe(expected);
});
