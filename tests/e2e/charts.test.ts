import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import { eventually, inTime, PHONE, press, statusOf, useApp } from '../support/app.ts';
import { violationsIn } from '../support/axe.ts';
import { brightnessInMiddle, pressShifted, textOf, textSavedBy } from '../support/page-checks.ts';

const { open } = useApp();

/** The R-pentomino's first populations. */
const POPULATIONS = [5, 6, 7, 9, 8, 9, 12, 11, 18, 11, 11];
const csvOf = (populations: number[]) =>
  `generation,population\n${populations.map((count, generation) => `${generation},${count}\n`).join('')}`;
const savedCsv = (page: Page) => eventually(() => textSavedBy(page, 'Save CSV'));
const isMapShown = (page: Page) => page.$eval('.minimap', (map) => map.checkVisibility());

/** One channel of a layer of the minimap, at a place given in shares of its sides. */
function mapAt(page: Page, layer: 'cells' | 'viewport', x: number, y: number) {
  return page.$$eval(
    '.minimap canvas',
    (canvases, index, across, down) => {
      const canvas = canvases[index];
      const { data } = canvas
        .getContext('2d')!
        .getImageData(across * canvas.width - 2, down * canvas.height - 2, 5, 5);
      return Math.max(...data.filter((_, at) => at % 4 === 1));
    },
    layer === 'cells' ? 0 : 1,
    x,
    y,
  );
}

test('the graph has every step, and stays true through rewinds, edits, undo and new worlds', async () => {
  const page = await open('size=64&start=r-pentomino&paused=1&theme=paper');
  await press(page, 'Population graph');
  await page.evaluate(async () => {
    for (let step = 0; step < 10; step++) await life.step();
  });
  await savedCsv(page).toBe(csvOf(POPULATIONS));
  await page.focus('.plot-area');
  await page.keyboard.press('Home');
  await page.keyboard.press('ArrowRight');
  await eventually(() => textOf(page, '.plot-reading')).toBe('Generation 1 · population 6 · density 0.146%');
  expect(await violationsIn(page, '#left')).toEqual([]);

  await page.evaluate(() => life.seek(3));
  await savedCsv(page).toBe(csvOf([5, 6, 7, 9]));
  await page.evaluate(() => life.seek(8));
  await savedCsv(page).toBe(csvOf(POPULATIONS.slice(0, 9)));
  // What was counted after generation 2 is of a future that the edit abandons.
  await page.evaluate(() => Promise.all([life.seek(2), life.setCell(20, 20, 1)]));
  await savedCsv(page).toBe(csvOf([5, 6, 8]));
  await page.evaluate(() => life.step(4));
  await savedCsv(page).toBe(csvOf([5, 6, 8, 9, 8, 9, 12]));
  await page.evaluate(() => simulation.undo());
  await savedCsv(page).toBe(csvOf([5, 6, 7]));
  await press(page, 'Clear');
  await savedCsv(page).toBe(csvOf([0]));
  await press(page, 'Undo');
  await savedCsv(page).toBe(csvOf([5, 6, 7]));
});

test('slow play is counted at every generation', async () => {
  const page = await open('size=64&start=r-pentomino&paused=1&speed=4');
  await page.evaluate(() => void life.runUntil('generation=5'));
  await inTime(page, () => statusOf(page)).toMatchObject({ generation: 5, playing: false });
  await pressShifted(page, 'M');
  await savedCsv(page).toBe(csvOf(POPULATIONS.slice(0, 6)));
  expect(await page.$eval('.sparkline polyline', (line) => line.points.length)).toBe(6);
});

test.each(['cpu', 'webgpu'])('on %s, the minimap shows the cells and goes to them', async (engine) => {
  const page = await open(`size=1000&start=glider&paused=1&theme=chalk&engine=${engine}`);
  await inTime(page, () => mapAt(page, 'cells', 0.5, 0.5)).toBeGreaterThan(0);
  expect(await mapAt(page, 'cells', 0.75, 0.75)).toBe(0);
  await page.evaluate(() => life.step(1000));
  const [x, y] = [0.75, 0.75];
  await inTime(page, () => mapAt(page, 'cells', x, y)).toBeGreaterThan(0);
  expect(await mapAt(page, 'cells', 0.5, 0.5)).toBe(0);
  await eventually(() => brightnessInMiddle(page)).toEqual([0]);
  const map = (await (await page.$('.minimap canvas'))!.boundingBox())!;
  await page.mouse.move(map.x + 20, map.y + 20);
  await page.mouse.down();
  await page.mouse.move(map.x + x * map.width, map.y + y * map.height);
  await page.mouse.up();
  await eventually(async () => (await brightnessInMiddle(page))[0]).toBeGreaterThan(0);
});

test('the minimap marks a view across the seam, and reads nothing while it is hidden', async () => {
  const page = await open('size=1024&seed=1&paused=1&theme=chalk', { viewport: PHONE });
  await eventually(() => isMapShown(page)).toBe(true);
  const [map, dock] = await Promise.all(
    ['.minimap canvas', '#dock'].map(async (selector) => (await (await page.$(selector))!.boundingBox())!),
  );
  expect(map.y + map.height).toBeLessThan(dock.y);
  await page.touchscreen.tap(map.x + 1, map.y + map.height / 2);
  // The view is 130 cells wide, so its sides are about 6% in from each edge of the map.
  await eventually(() => mapAt(page, 'viewport', 0.95, 0.5)).toBeGreaterThan(200);
  expect(await mapAt(page, 'viewport', 0.07, 0.5)).toBeGreaterThan(200);
  expect(await mapAt(page, 'viewport', 0.5, 0.5)).toBe(0);

  await page.keyboard.press('m');
  await eventually(() => isMapShown(page)).toBe(false);
  await page.evaluate(() => life.reset({ start: 'random', seed: 9 }));
  const { population } = await statusOf(page);
  await eventually(() => textOf(page, '#readout')).toContain(population.toLocaleString('en'));
  expect(await mapAt(page, 'cells', 0.5, 0.5)).toBe(0);
  await page.keyboard.press('m');
  await inTime(page, () => mapAt(page, 'cells', 0.5, 0.5)).toBeGreaterThan(0);
});

test.each([
  ['a new world', 'life.reset({ start: "empty", size: 1024 })'],
  ['a new size', 'simulation.configure({ size: 2048 })'],
])('the minimap never shows the old picture after %s', async (_, change) => {
  const page = await open('size=1024&seed=1&paused=1&theme=chalk');
  await inTime(page, () => mapAt(page, 'cells', 0.1, 0.1)).toBeGreaterThan(0);
  const isOld = await page.evaluate(`(async () => {
    const picture = () => document.querySelector('.minimap canvas').toDataURL();
    const before = picture();
    const after = new Promise((resolve) => simulation.on('cells', () => resolve(picture())));
    await ${change};
    return before === (await after);
  })()`);
  expect(isOld).toBe(false);
});
