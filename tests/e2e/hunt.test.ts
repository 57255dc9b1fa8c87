import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'puppeteer';
import { expect, onTestFinished, test } from 'vitest';
import { haul as haulOf, hunt } from '../../src/index.ts';
import { command, eventually, inTime, PHONE, press, reload, statusOf, useApp } from '../support/app.ts';
import { violationsIn } from '../support/axe.ts';
import { textOf, textSavedBy } from '../support/page-checks.ts';

const { open, blankTab } = useApp();
const commandOf = (words: string) => ['dist/lib/cli.js', 'hunt', '--size', '32', ...words.split(' ')];
const outputOf = (words: string) => String(spawnSync(process.execPath, commandOf(words)).stdout);

const run = (words: string) =>
  spawnSync(process.execPath, ['dist/lib/cli.js', 'hunt', ...words.split(' ')], { encoding: 'utf8' });
const soupCountIn = async (page: Page) =>
  Number((await textOf(page, '.hunt-figures b'))?.replaceAll(',', '') ?? 0);

/** As a row's tooltip gives it. */
async function findIn(page: Page, row: string) {
  const title = await page.$eval(row, (button) => (button as HTMLElement).title);
  const [, seed, ...figures] = /Seed (\S+), generation ([\d,]+), at (-?\d+), (-?\d+)/.exec(title)!;
  const [generation, x, y] = figures.map((text) => Number(text.replace(',', '')));
  return { seed, generation, x, y };
}

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'torus-life-hunt-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function openHunt(page: Page) {
  await page.click('.toolbar [aria-label^=Lab]');
  await page.locator('.lab-tabs ::-p-text(Hunt)').click();
  await page.waitForSelector('.hunt-status');
}

test('a killed command goes on from its file, with its settings and nothing counted twice', async () => {
  const file = join(temporaryFolder(), 'hunt.json');
  const child = spawn(process.execPath, commandOf(`--seed 1..99999999 --out ${file}`));
  await eventually(async () => existsSync(file)).toBe(true);
  child.kill('SIGKILL');
  await once(child, 'exit');
  const seeds = `--seed 1..${JSON.parse(readFileSync(file, 'utf8')).nextSeed + 10}`;
  const resumed = spawnSync(process.execPath, [
    'dist/lib/cli.js',
    'hunt',
    ...`${seeds} --json --out ${file}`.split(' '),
  ]);
  expect(String(resumed.stdout)).toBe(outputOf(`${seeds} --json`));
});

test('the command writes a haul at Ctrl+C, and goes on to a total of Catagolue’s soups', async () => {
  const folder = temporaryFolder();
  const [file, haul] = [join(folder, 'hunt.json'), join(folder, 'haul.txt')];
  const child = spawn(process.execPath, [
    'dist/lib/cli.js',
    'hunt',
    ...`--symmetry C1 --out ${file} --haul ${haul}`.split(' '),
  ]);
  await eventually(async () => existsSync(file)).toBe(true);
  child.kill('SIGINT');
  expect((await once(child, 'exit'))[0]).toBe(130);
  const { settings, totals, nextSeed } = JSON.parse(readFileSync(file, 'utf8'));
  expect(readFileSync(haul, 'utf8')).toContain(
    `@ROOT ${settings.root}\n@RULE b3s23\n@SYMMETRY C1\n@NUM_SOUPS ${totals.soups}\n`,
  );

  const soups = `--soups ${nextSeed + 30}`;
  const { pace, longestLived } = JSON.parse(run(`${soups} --out ${file} --haul ${haul} --json`).stdout);
  expect(pace).toEqual({ engine: 'cpu', soupsPerSecond: expect.any(Number) });
  const whole = await hunt({ root: settings.root, soups: nextSeed + 30 }, { workers: 0 });
  expect([readFileSync(haul, 'utf8'), longestLived]).toEqual([await haulOf(whole), whole.longestLived]);
  expect(run(`${soups} --out ${file}`).stdout).toMatch(
    /% +1 in 3\.2  block .*Longest-lived soups:\n +\d+ generations/s,
  );
});

test.each([
  ['--root k --haul no/such/folder.txt', 'Cannot write'],
  ['--root k --haul same.txt --out ./same.txt', 'different files'],
  ['--size 32 --haul -', "Only a hunt of Catagolue's soups"],
])('the command refuses %s before it begins', (words, reason) => {
  expect(run(words)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(reason) });
});

test('one command starts a hunt of Catagolue’s soups, which outlives a reload and has the command’s haul', async () => {
  const page = await open('size=64&start=glider&paused=1', { viewport: PHONE });
  const valueOf = (name: string) =>
    page.$eval(`input[name=${name}]`, (field) => (field as HTMLInputElement).value);
  await command(page, 'Start hunting');
  await inTime(page, () => soupCountIn(page)).toBeGreaterThan(0);
  const root = await valueOf('root');
  await reload(page);
  await command(page, 'Hunt for rare');
  await eventually(() => textOf(page, '.hunt-status')).toContain('It goes on');
  await page.click('.lab-start .primary');
  await eventually(() => textOf(page, '.hunt-status')).toContain('Stopped after');
  const soups = (await textOf(page, '.hunt-status'))!.replace(/\D/g, '');
  expect(await textSavedBy(page, 'Save haul')).toBe(run(`--root ${root} --soups ${soups} --haul -`).stdout);
  expect(await violationsIn(page, 'dialog')).toEqual([]);

  await page.locator('.lab-start ::-p-text(Start over)').click();
  await eventually(() => textOf(page, '.lab-earlier li')).toContain(`C1, root ${root}`);
  expect(await valueOf('root')).toBe('');
});

test('a click plays the soup of a spaceship, of a long life or of a switch engine', async () => {
  const page = await open('size=64&start=glider&paused=1');
  const startNow = () => page.evaluate(() => simulation.origin.start);
  const { longestLived } = await hunt({ root: 'benchseed19476', soups: 10 }, { workers: 0 });
  await openHunt(page);
  await page.locator('[name=root]').fill('benchseed19476');
  await page.locator('[name=soups]').fill('10');
  await page.click('.lab-start .primary');
  await eventually(() => textOf(page, '.hunt-status')).toBe('Stopped after 10 soups.');

  const { generation, x, y } = await findIn(page, '.hunt-list button[title^=xq4_153]');
  await page.locator('.hunt-list button[title^=xq4_153]').click();
  await inTime(page, () => statusOf(page)).toMatchObject({
    generation,
    playing: false,
  });
  expect(await page.evaluate((...cell) => life.getCell(...cell), x, y)).toBe(1);
  const distance = () =>
    page.evaluate((...cell) => Math.hypot(camera.pose.x - cell[0], camera.pose.y - cell[1]), x, y);
  await inTime(page, distance).toBeLessThan(3);

  for (const seed of [longestLived[0].seed, 'benchseed194768']) {
    await press(page, 'Back to the hunt');
    await page.locator(`.hunt-soups [title="Seed ${seed}"]`).click();
    await eventually(startNow).toBe(`soup:C1:${seed}`);
    await eventually(() => statusOf(page)).toMatchObject({ playing: true, edges: 'open' });
  }
  await press(page, 'Undo');
  await eventually(() => statusOf(page)).toMatchObject({ width: 64, population: 5 });
});

test('the page hunts on tori through a reload, as the command does, and goes to a find as one step of undo', async () => {
  const page = await open('size=64&start=glider&paused=1');
  const soupCount = () => soupCountIn(page);
  await openHunt(page);
  await page.select('[name=kind]', 'torus');
  await page.locator('[name=size]').fill('32');
  await page.locator('input[name=seeds]').fill('1..99,999,999');
  await page.click('.lab-start .primary');
  await inTime(page, soupCount).toBeGreaterThan(0);
  await page.reload();
  await page.waitForSelector('.toolbar [aria-label^=Lab]');
  await openHunt(page);
  await inTime(page, () => textOf(page, '.hunt-status')).toContain('It goes on');
  const second = await open('size=8&paused=1');
  await openHunt(second);
  await eventually(() => textOf(second, '.hunt-status')).toContain('in another tab');
  expect(await second.$eval('input[name=seeds]', ({ value }) => value)).toBe('1..99,999,999');
  await page.click('.lab-start .primary');
  await eventually(() => textOf(page, '.hunt-status')).toContain('next seed');
  const status = await textOf(page, '.hunt-status');
  await eventually(() => textOf(second, '.hunt-status')).toBe(status);
  await second.close();

  await page.click('.lab-start ::-p-text(Start over)', { count: 2 });
  await page.waitForSelector('.lab-empty');
  await page.locator('.lab-earlier button').click();
  await eventually(() => textOf(page, '.hunt-status')).toBe(status);
  expect(await textSavedBy(page, 'Save CSV')).toBe(outputOf(`--seed 1..${await soupCount()} --csv`));
  expect(await violationsIn(page, 'dialog')).toEqual([]);

  const { seed, generation, x, y } = await findIn(page, '.hunt-list button');
  await page.click('.hunt-list button');
  await eventually(() => statusOf(page)).toMatchObject({ width: 32, seed: Number(seed), generation });
  expect(await page.evaluate((...cell) => life.getCell(...cell), x, y)).toBe(1);
  await press(page, 'Undo');
  await eventually(() => statusOf(page)).toMatchObject({ width: 64, population: 5 });
});

test('the lone hunt of an earlier release goes on to the right counts, though no worker can start', async () => {
  await (
    await blankTab()
  ).evaluate(
    async (text) => {
      const request = indexedDB.open('torus-life-hunt', 1);
      request.onupgradeneeded = () => request.result.createObjectStore('hunts').put(text, 'current');
      await new Promise((onsuccess) => Object.assign(request, { onsuccess }));
      request.result.close();
    },
    readFileSync('tests/fixtures/storage/hunt-1.json', 'utf8'),
  );
  const page = await open('size=8&paused=1');
  await page.evaluate(() => {
    Object.defineProperty(navigator, 'hardwareConcurrency', { value: 4 });
    Object.assign(window, { Worker: undefined });
  });
  await openHunt(page);
  await page.locator('input[name=seeds]').fill('1 to 20');
  await page.click('.lab-start .primary');
  await eventually(() => textOf(page, '.hunt-status')).toContain('The next seed is 21');
  const { stdout } = spawnSync(
    process.execPath,
    'dist/lib/cli.js hunt --size 48 --seed 1..20 --csv'.split(' '),
  );
  const countsIn = (csv: string) => csv.split('\n').map((line) => line.split(',').slice(0, -3));
  expect(countsIn(await textSavedBy(page, 'Save CSV'))).toEqual(countsIn(String(stdout)));
});
