import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import {
  choose,
  enter,
  eventually,
  messageMatching,
  press,
  progressBar,
  rleOf,
  statusOf,
  unfold,
  useApp,
} from '../support/app.ts';
import { textOf } from '../support/page-checks.ts';
import { watchScripts } from '../support/script-size.ts';

const { open } = useApp();
const findingOf = (page: Page) =>
  page.$eval('.finding', (line) => (line.checkVisibility() ? line.textContent : ''));
const tooltipOf = (page: Page, name: string) =>
  page.$eval(`.toolbar [aria-label=${name}]`, (button) => button.getAttribute('title'));

test('a million cells play at once, on the CPU where the GPU is only emulated, from under 220 kB of script', async () => {
  const { prepare, gzippedBytes } = watchScripts();
  const page = await open('', { graphics: 'webgpu', prepare });
  await eventually(async () => (await statusOf(page)).generation).toBeGreaterThan(5);
  expect(await statusOf(page)).toMatchObject({ engine: 'cpu', width: 1024, height: 1024, playing: true });
  await press(page, 'Pause');
  expect(await gzippedBytes()).toBeLessThan(220_000);
});

test('buttons and keys play, pause, step, rewind, randomize and clear, and Undo says what it does', async () => {
  const page = await open('size=64&seed=1&paused=1');
  const start = await rleOf(page);
  await press(page, 'Play');
  await eventually(async () => (await statusOf(page)).generation).toBeGreaterThan(2);
  await page.keyboard.press('Space');
  const { generation, playing } = await statusOf(page);
  expect(playing).toBe(false);
  await page.keyboard.type('..,');
  expect((await statusOf(page)).generation).toBe(generation + 1);
  await page.keyboard.press('Home');
  expect(await rleOf(page)).toBe(start);
  await press(page, 'Randomize');
  expect(await rleOf(page)).not.toBe(start);
  await page.keyboard.press('c');
  expect((await statusOf(page)).population).toBe(0);
  await messageMatching(page, /The world is now empty/);
  await page.click('.toast ::-p-text(Undo)');
  await eventually(async () => (await statusOf(page)).population).toBeGreaterThan(0);

  // A look is undone, and the speed and the engine are not.
  await choose(page, 'Colours', 'Paper (light)');
  await page.evaluate(() => simulation.configure({ speed: 5, engine: 'reference' }));
  await eventually(() => tooltipOf(page, 'Undo')).toBe('Undo the change of look (Ctrl+Z)');
  await press(page, 'Undo');
  await messageMatching(page, /Undid the change of look/);
  await eventually(() => tooltipOf(page, 'Redo')).toBe('Redo the change of look (Ctrl+Shift+Z)');
  expect(
    await page.evaluate(() => [
      simulation.appearance.theme,
      simulation.playback.settings.speed,
      simulation.engineChoice,
    ]),
  ).toEqual(['aurora', 5, 'reference']);
  await press(page, 'Undo');
  expect(await rleOf(page)).toBe(start);
});

test('the timeline scrubs, and Cancel, Space or Escape stops a jump and the keys pressed during it', async () => {
  // Under Life the soup would go to sleep, and the jump would be over at once.
  const page = await open('size=256&seed=1&rule=B34/S34&paused=1');
  await page.evaluate(() => life.step(1000));
  await page.waitForSelector('.timeline input[max="1000"]');
  await page.click('.timeline input');
  await eventually(async () => (await statusOf(page)).generation).toBeCloseTo(500, -1.5);
  await unfold(page, 'Time');
  const ways = [
    () => press(page, 'Cancel'),
    () => page.keyboard.press('Space'),
    () => page.keyboard.press('Escape'),
  ];
  for (const cancel of ways) {
    await enter(page, 'Go to', '1,000,000,000');
    await progressBar(page);
    await eventually(() => textOf(page, '#readout')).toContain('busy');
    // Clear, identify, and step back.
    await page.keyboard.type('ci,');
    await cancel();
    const { generation, population, playing } = await statusOf(page);
    expect([generation > 1000, population > 0, playing]).toEqual([true, true, false]);
    await messageMatching(page, new RegExp(`Cancelled at generation ${generation.toLocaleString('en')},`));
    await eventually(() => textOf(page, '#readout')).toContain('paused');
  }
  expect(
    await page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .map(({ name }) => name)
        .join(),
    ),
  ).not.toContain('census-card');
});

test('a stop condition stops at the exact generation at max, and the readout keeps what it found', async () => {
  const page = await open('size=8&start=glider&speed=max&paused=1');
  await unfold(page, 'Time');
  await choose(page, 'Stop', 'At a repeat');
  await press(page, 'Play');
  await messageMatching(page, /Stopped at generation 32: it has repeated with period 32 since generation 0/);
  expect(await statusOf(page)).toMatchObject({ generation: 32, playing: false });
  await eventually(() => findingOf(page)).toBe('Stopped: it has repeated with period 32 since generation 0.');
  await press(page, 'Step');
  await eventually(() => findingOf(page)).toBe('It has repeated with period 32 since generation 0.');
  await press(page, 'Randomize');
  await eventually(() => findingOf(page)).toBe('');
});

test('reduced motion starts it paused', async () => {
  const prepare = (tab: Page) =>
    tab.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  expect(await statusOf(await open('size=64', { prepare }))).toMatchObject({
    playing: false,
    generation: 0,
  });
});
