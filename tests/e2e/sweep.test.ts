import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, inTime, press, reload, statusOf, useApp } from '../support/app.ts';
import { violationsIn } from '../support/axe.ts';
import { textOf, textSavedBy } from '../support/page-checks.ts';

const { open } = useApp();
const commandOf = (words: string) => ['dist/lib/cli.js', 'sweep', '--engine', 'cpu', ...words.split(' ')];

test('the page sweeps as the command does, shows a run as one step of undo, and goes on when closed', async () => {
  const page = await open('size=64&start=glider&paused=1');
  const fill = (...values: string[]) =>
    page.$$eval(
      '.lab-fields :is(textarea, input)',
      (fields, texts) => texts.forEach((value, index) => Object.assign(fields[index], { value })),
      values,
    );
  const run = () => page.click('.lab-start .primary');
  // As in Chrome before 127, whose adapters have no `info`.
  await page.evaluate(() =>
    Object.defineProperty(navigator, 'gpu', { value: { requestAdapter: async () => ({}) } }),
  );
  await press(page, 'Lab');
  await page.waitForSelector('.lab-start');
  await fill('0.3 7');
  await run();
  expect(await textOf(page, '.lab-problem')).toContain('in the same way');

  await fill('0,3 50%', 'Life\n/2/3', '12', '3', '1,000');
  await page.click('.lab-start .primary', { count: 2 });
  await inTime(page, () => textOf(page, '.sweep-status')).toMatch(/^12 runs in/);
  const words = '--density 0.3,0.5 --rule Life --rule /2/3 --size 12 --seed 1..3 --generations 1000';
  expect(await textSavedBy(page, 'Save CSV')).toBe(
    String(spawnSync(process.execPath, commandOf(words)).stdout),
  );
  expect(await violationsIn(page, 'dialog')).toEqual([]);

  const plot = (await (await page.$('dialog .u-over'))!.boundingBox())!;
  async function dragBy(pixels: number) {
    await page.mouse.move(plot.x + 20 + pixels, plot.y + 50);
    await page.mouse.down();
    await page.mouse.move(plot.x + 20, plot.y + 50);
    await page.mouse.up();
  }
  await dragBy(200);
  await press(page, 'Show all');
  await page.waitForSelector('.plot-show-all', { hidden: true });
  await dragBy(2);
  await eventually(() => statusOf(page)).toMatchObject({ width: 12 });
  await press(page, 'Undo');
  await press(page, 'Lab');
  await page.waitForSelector('dialog .plot-show-all[hidden]');

  await page.focus('dialog .plot-area');
  await page.keyboard.press('End');
  const [, seed] = /Density 0.5, seed (\d)/.exec((await textOf(page, 'dialog .plot-reading'))!)!;
  await page.keyboard.press('Enter');
  await eventually(() => statusOf(page)).toMatchObject({
    width: 12,
    rule: '/2/3',
    seed: Number(seed),
    playing: true,
  });
  await press(page, 'Undo');
  await eventually(() => statusOf(page)).toMatchObject({ width: 64, rule: 'B3/S23', population: 5 });

  await press(page, 'Lab');
  await page.waitForSelector('.lab-start');
  await fill('0 0.5', 'B34/S34', '100', '2', '1,000,000,000');
  await run();
  await page.keyboard.press('Escape');
  await page.waitForSelector('.toolbar .busy[title*="Sweep: 50%"]');
  await reload(page);
  await page.waitForSelector('.toolbar .busy[title*="Sweep: 50%"]');
  await press(page, 'Lab');
  await page.waitForSelector('.lab-start');
  await run();
  await eventually(() => textOf(page, '.sweep-status')).toMatch(/^Stopped after 2 of 4 runs/);
  await page.waitForSelector('.busy', { hidden: true });
  expect(await textOf(page, '.lab-start .primary')).toBe('Continue');
  expect(await textSavedBy(page, 'Save CSV')).toMatch(/^# Unfinished: 2 of 4 runs.*short lives/);

  await page.click('.lab-earlier summary');
  await page.click('.lab-earlier button');
  await eventually(() => textOf(page, '.sweep-status')).toBe('12 runs.');
  expect(await page.$eval('.lab-fields textarea', ({ value }) => value)).toBe('0,3 50%');
  expect(await textOf(page, '.lab-earlier li')).toMatch(/^2 of 4 runs/);
});

test('a command that is stopped keeps its rows beside the old file, and the same command goes on', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'torus-life-sweep-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const out = join(folder, 'runs.csv');
  const unfinished = join(folder, 'runs.unfinished.csv');
  const outputOf = (words: string) => spawnSync(process.execPath, commandOf(words), { encoding: 'utf8' });
  writeFileSync(out, 'old');

  // Empty worlds end at once, and the others never.
  const child = spawn(process.execPath, [
    '--import',
    './tests/support/skip-short-timers.mjs',
    ...commandOf(`--rule B34/S34 --density 0,0.5 --seed 1..2 --generations 1000000000 --out ${out}`),
  ]);
  onTestFinished(() => void child.kill('SIGKILL'));
  await eventually(() => existsSync(unfinished) && readFileSync(unfinished, 'utf8')).toMatch(
    /^# Unfinished: 2 of 4/,
  );
  child.kill('SIGINT');
  await once(child, 'close');
  expect(readFileSync(unfinished, 'utf8').split('\n').slice(2, -1)).toEqual(
    [1, 2].map((seed) => `B34/S34,100,100,0,${seed},0,1,0,0,torus,1000000000`),
  );
  const words =
    '--rule Life --rule R2,C0,M1,S6..10,B7..8,NM --size 12 --density 0.3,0.5 --seed 1..3 --generations 40';
  expect(outputOf(`${words} --out ${out}`).stderr).toContain('other options');
  expect(readFileSync(out, 'utf8')).toBe('old');

  writeFileSync(unfinished, readFileSync('tests/fixtures/storage/sweep-1.unfinished.csv'));
  expect(outputOf(`${words} --out ${out}`).stderr).toContain('which has 8 of 12 runs');
  expect(readFileSync(out, 'utf8')).toBe(outputOf(words).stdout);
  expect(readdirSync(folder)).toEqual(['runs.csv']);
});
