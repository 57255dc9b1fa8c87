import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'puppeteer';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, press, statusOf, useApp } from '../support/app.ts';
import { skipTime } from '../support/page-clock.ts';
import { violationsIn } from '../support/axe.ts';
import { textOf, textSavedBy } from '../support/page-checks.ts';

const { open, blankTab } = useApp();
const commandOf = (words: string) => ['dist/lib/cli.js', 'hunt', '--size', '32', ...words.split(' ')];
const outputOf = (words: string) => String(spawnSync(process.execPath, commandOf(words)).stdout);

async function openHunt(page: Page) {
  await page.click('.toolbar [aria-label^=Lab]');
  await page.locator('.lab-tabs ::-p-text(Hunt)').click();
  await page.waitForSelector('.hunt-status');
}

test('a killed command goes on from its file, with its settings and nothing counted twice', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'torus-life-hunt-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'hunt.json');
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

test('the page hunts through a reload, as the command does, and goes to a find as one step of undo', async () => {
  const page = await open('size=64&start=glider&paused=1');
  const soupCount = async () =>
    Number(/^[\d,]*/.exec((await textOf(page, '.hunt-status'))!)![0].replaceAll(',', ''));
  await openHunt(page);
  await page.locator('.lab-fields input').fill('32');
  await page.locator('.lab-fields input[placeholder]').fill('1..99,999,999');
  await page.click('.lab-start .primary');
  await eventually(soupCount).toBeGreaterThan(0);
  await page.reload();
  await page.waitForSelector('.toolbar [aria-label^=Lab]');
  await openHunt(page);
  await eventually(() => skipTime(page, 200).then(() => textOf(page, '.hunt-status'))).toContain('a second');
  const second = await open('size=8&paused=1');
  await openHunt(second);
  await eventually(() => textOf(second, '.hunt-status')).toContain('in another tab');
  expect(await second.$eval('.lab-fields input[placeholder]', ({ value }) => value)).toBe('1..99,999,999');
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

  const place = /seed (\d+)\sgeneration ([\d,]+), at (-?\d+), (-?\d+)/.exec(
    (await textOf(page, '.hunt-list .muted'))!,
  )!;
  const [seed, generation, x, y] = place.slice(1).map((text) => Number(text.replace(',', '')));
  await page.click('.hunt-list button');
  await eventually(() => statusOf(page)).toMatchObject({ width: 32, seed, generation });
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
  await page.locator('.lab-fields input[placeholder]').fill('1 to 20');
  await page.click('.lab-start .primary');
  await eventually(() => textOf(page, '.hunt-status')).toContain('The next seed is 21');
  const { stdout } = spawnSync(
    process.execPath,
    'dist/lib/cli.js hunt --size 48 --seed 1..20 --csv'.split(' '),
  );
  const countsIn = (csv: string) => csv.split('\n').map((line) => line.split(',').slice(0, -3));
  expect(countsIn(await textSavedBy(page, 'Save CSV'))).toEqual(countsIn(String(stdout)));
});
