import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Page } from 'puppeteer';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import {
  command,
  eventually,
  messageMatching,
  PHONE,
  press,
  reload,
  statusOf,
  useApp,
} from '../support/app.ts';
import { violationsIn } from '../support/axe.ts';
import { type Files, ruleFile, SAMPLE, zipOf } from '../support/collections.ts';
import { textOf } from '../support/page-checks.ts';

const { open, blankTab } = useApp();
const EMPTY = 'size=32&start=empty&paused=1';

const disk = mkdtempSync(join(tmpdir(), 'torus-life-collections-'));
afterAll(() => rmSync(disk, { recursive: true }));

/** Drops a folder or a file from the disk, as a file manager does. */
async function drop(page: Page, name: string, contents: Files | Uint8Array) {
  for (const [path, file] of Object.entries(contents instanceof Uint8Array ? { '': contents } : contents)) {
    mkdirSync(dirname(join(disk, name, path)), { recursive: true });
    writeFileSync(join(disk, name, path), file);
  }
  const session = await page.createCDPSession();
  const data = { items: [], files: [join(disk, name)], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', { type, x: 200, y: 300, data });
}

const textsOf = (page: Page, selector: string) =>
  page.$$eval(selector, (all) => all.map((one) => one.textContent));
const collectedNames = (page: Page) => textsOf(page, '.collected strong');

async function listedCollections(page: Page) {
  await reload(page);
  await command(page, 'collections of patterns');
  await page.waitForSelector('.collection');
  return textsOf(page, '.collection .row > strong');
}

test('a folder joins the gallery, outlasts a reload, and gives worlds and stamps', async () => {
  const page = await open(EMPTY);
  await drop(page, 'Sample', SAMPLE);
  await messageMatching(
    page,
    /4 patterns and 1 rule file\. 1 file could not be read\. One pattern needs the file Soot\.rule/,
  );
  expect(await collectedNames(page)).toEqual(['Flier', 'quoin', 'ember', 'orphan']);
  expect(await textOf(page, '.collected')).toContain('Heads <b>south-east</b>.');
  expect(await violationsIn(page, '.gallery')).toEqual([]);

  await reload(page);
  await page.keyboard.press('b');
  await page.locator('.gallery input').fill('zoe');
  await page.keyboard.press('Enter');
  await page.waitForSelector('.stamp-choice');
  await page.mouse.click(550, 300);
  await eventually(() => statusOf(page)).toMatchObject({ population: 5, width: 32 });

  await command(page, 'cornerstone');
  await eventually(() => statusOf(page)).toMatchObject({ population: 4 });
  await command(page, 'tables/ember');
  await eventually(() => statusOf(page)).toMatchObject({ rule: 'Ash', population: 1 });

  await drop(page, 'Rules', { 'Soot.rule': ruleFile('Soot') });
  await messageMatching(page, /“Rules” is in the gallery: 1 rule file/);
  await command(page, 'orphan');
  await eventually(() => statusOf(page)).toMatchObject({ rule: 'Soot', population: 2 });
});

test.each([
  ['a folder', 'Rules', { 'Soot.rule': ruleFile('Soot') }],
  ['a file', 'Soot.rule', new TextEncoder().encode(ruleFile('Soot'))],
])('nothing says that a rule is missing once it has come in %s', async (_, name, contents) => {
  const page = await open(EMPTY);
  await drop(page, 'Sample', SAMPLE);
  await messageMatching(page, /needs the file Soot\.rule/);
  expect(await textsOf(page, '.collected')).toContainEqual(expect.stringContaining('Needs Soot.rule'));
  await drop(page, name, contents);
  await messageMatching(page, /“Rules” is in the gallery|Soot is remembered/);
  // Well before the notice would have gone by itself.
  await expect.poll(() => textOf(page, '.gallery'), { timeout: 5000 }).not.toMatch(/needs (the file )?Soot/i);
});

test('a pattern that waits for its rule opens when a collection brings that', async () => {
  const page = await open(EMPTY);
  await drop(page, 'orphan.rle', new TextEncoder().encode(SAMPLE['Tables/orphan.rle'] as string));
  await messageMatching(page, /not known here/);
  await drop(page, 'Rules', { 'Soot.rule': ruleFile('Soot') });
  await eventually(() => statusOf(page)).toMatchObject({ rule: 'Soot', population: 2 });
  expect(await textOf(page, '#messages')).not.toContain('not known here');
});

test('a fruitless search says how to add a collection, which is never there twice, and can be removed', async () => {
  const page = await open(EMPTY);
  await page.keyboard.press('/');
  await page.locator('.command-list input').fill('quoin');
  await page.waitForSelector('.collection-invitation', { visible: true });
  writeFileSync(join(disk, 'all.zip'), zipOf(SAMPLE));
  const [chooser] = await Promise.all([page.waitForFileChooser(), press(page, 'Add a zip or files')]);
  await chooser.accept([join(disk, 'all.zip')]);
  await messageMatching(page, /“all” is in the gallery: 4 patterns/);
  await drop(page, 'all.zip', zipOf(SAMPLE));
  await messageMatching(page, /in place of the earlier one/);
  await drop(page, 'Sample', SAMPLE);
  await messageMatching(page, /already, in “all”/);

  expect(await listedCollections(page)).toEqual(['all']);
  await page.click('.collection summary');
  expect(await textOf(page, '.collection details')).toMatch(/1 file could not be read\s+broken\.mc Line 2/);
  expect(await violationsIn(page, '.collections')).toEqual([]);
  await press(page, 'Remove all');
  await press(page, 'Yes, remove all');
  await page.waitForSelector('.collection', { hidden: true });
  await reload(page);
  await page.keyboard.press('a');
  await page.locator('.gallery input').fill('quoin');
  await page.waitForSelector('.collection-invitation', { visible: true });
});

test('a zip of one pattern and its rule opens as a world', async () => {
  const page = await open(EMPTY);
  await drop(
    page,
    'one.zip',
    zipOf({ 'ember.rle': SAMPLE['Tables/ember.rle'], 'Ash.rule': ruleFile('Ash') }),
  );
  await eventually(() => statusOf(page)).toMatchObject({ rule: 'Ash', population: 1 });
  expect(await page.$('dialog')).toBeNull();
});

test('of a thousand cards only those near the screen exist, and the list keeps its height', async () => {
  const page = await open(EMPTY, { viewport: PHONE });
  const rows = Array.from({ length: 1000 }, (_, index) => [
    `row${index + 1}.rle`,
    `x = 0, y = 0\n${index + 1}o!`,
  ]);
  await drop(page, 'rows.zip', zipOf(Object.fromEntries(rows)));
  await messageMatching(page, /1,000 patterns/);
  const height = await page.$eval('.gallery', (gallery) => (gallery.scrollTop = gallery.scrollHeight));
  await eventually(() => collectedNames(page)).toContain('row1000');
  expect((await collectedNames(page)).length).toBeLessThan(100);
  expect(await page.$eval('.gallery', (gallery) => gallery.scrollHeight)).toBe(height);
});

test('when storage is full, a later edition serves until the page closes, and the earlier one is kept', async () => {
  const blank = await blankTab();
  const session = await blank.createCDPSession();
  const { origin } = new URL(blank.url());
  // Databases that earlier tests deleted would still count towards the quota.
  await session.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' });
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 200_000 });
  onTestFinished(async () => {
    await session.send('Storage.overrideQuotaForOrigin', { origin });
  });
  const page = await open(EMPTY);
  await drop(page, 'full.zip', zipOf(SAMPLE));
  await messageMatching(page, /4 patterns/);
  await drop(
    page,
    'full.zip',
    zipOf({ ...SAMPLE, 'heavy.rle': `x = 0, y = 0\n${`${'ob'.repeat(500)}$\n`.repeat(1000)}!` }),
  );
  await messageMatching(page, /storage is full/);
  await page.keyboard.press('Escape');
  await command(page, 'heavy.rle');
  await eventually(() => statusOf(page)).toMatchObject({ population: 500_000 });
  expect(await listedCollections(page)).toEqual(['full']);
  expect(await textOf(page, '.collection')).toContain('4 patterns');
});
