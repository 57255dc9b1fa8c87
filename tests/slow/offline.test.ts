// The page with no network: as one file, as a saved web page, and after it has been served once.

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from 'puppeteer';
import { afterAll, expect, test } from 'vitest';
import {
  command,
  DESKTOP,
  eventually,
  PHONE,
  press,
  reload,
  rleOf,
  serveApp,
  statusOf,
  useApp,
} from '../support/app.ts';
import { launchBrowser } from '../support/browser.ts';
import { catchDownloads } from '../support/saves.ts';
import { expectLinkToSay } from '../support/serial-page.ts';

declare const downloaded: Blob;

const { open } = useApp();
const ONE_FILE = pathToFileURL('dist/torus-life.html').href;
const folder = mkdtempSync(join(tmpdir(), 'torus-life-pages-'));
afterAll(() => rmSync(folder, { recursive: true }));

const textOf = (page: Page, selector: string) => page.$eval(selector, (found) => found.textContent);

/** Returns the address of the file. */
async function saveAsWebPage(page: Page) {
  const nextDownload = await catchDownloads(page);
  await page.keyboard.press('k');
  await press(page, 'Save as a web page');
  const path = join(folder, await nextDownload());
  writeFileSync(path, await page.evaluate(() => downloaded.text()));
  return pathToFileURL(path).href;
}

/** Each of these loads code of its own, and most start a worker. */
async function useEveryPart(page: Page) {
  await page.evaluate(() => life.load('x = 3, y = 3\nb2o$2o$bo!', { paused: true }));
  await page.evaluate(() => life.step(10 ** 9));
  expect(await statusOf(page)).toMatchObject({ engine: 'hashlife', population: 116 });
  await page.evaluate(() => life.reset({ start: 'glider' }));
  expect(await page.evaluate(() => life.identify())).toMatchObject({ period: 4 });

  await command(page, 'Start hunting');
  await eventually(() => textOf(page, 'dialog')).toMatch(/beehive/i);
  await page.click('.lab-start .primary');
  await page.keyboard.press('Escape');

  await command(page, 'Virtual Uno');
  await expectLinkToSay(page, /Linked to the virtual Uno/);
  await command(page, 'Arduino Uno');
  await press(page, 'Wiring guide');
  await page.$eval('.uno-wiring img', (diagram) => diagram.decode());
  await page.keyboard.press('Escape');
  await press(page, 'Close the virtual Uno');
}

test('the one file asks for nothing else, and all its parts work', async () => {
  const asked: string[] = [];
  const page = await open(`${ONE_FILE}?size=300&seed=1&paused=1`, {
    prepare: async (blank) => blank.on('request', (request) => void asked.push(request.url())),
  });
  await page.evaluate(() => life.step(10));
  expect(page.workers()).toHaveLength(1);
  await useEveryPart(page);
  await command(page, 'Atlas of every rule');
  await eventually(() => textOf(page, '.atlas-progress span').catch(() => '')).toMatch(/^[1-9]/);
  await page.keyboard.press('Escape');

  const nextDownload = await catchDownloads(page);
  await command(page, 'Make a clip');
  await page.locator('input[aria-label="Seconds"]').fill('0.2');
  await press(page, 'Make the clip');
  expect(await nextDownload()).toMatch(/\.(mp4|webm)$/);
  expect(asked.filter((url) => !/^(blob|data):/.test(url))).toHaveLength(1);
});

test.each([
  ['webgpu', 'webgpu'],
  ['webgl2', 'webgpu'],
  ['cpu', 'firefox'],
] as const)('the one file runs the %s engine', async (engine, graphics) => {
  const address = `${ONE_FILE}?engine=${engine}&size=200&start=r-pentomino&paused=1`;
  const page = await open(address, { graphics, viewport: { width: 320, height: 320 } });
  await page.evaluate(() => life.step(100));
  expect(await statusOf(page)).toMatchObject({ engine, population: 121 });
});

test('a saved page opens its world, keeps work across a reload, and can be saved again', async () => {
  const served = await open('size=1000&seed=2&paused=1');
  const name = '</title></script><b>&amp;';
  // Far too large for a link.
  await served.evaluate(
    async (title) => life.load(`#N ${title}\n#C ${'word '.repeat(400)}\n${await life.export('rle')}`),
    name,
  );
  await served.evaluate(() => life.step(3));
  const world = await rleOf(served);

  const page = await open(await saveAsWebPage(served));
  expect(await rleOf(page)).toBe(world);
  expect(await page.evaluate(() => simulation.populations.length)).toBe(4);
  await page.evaluate(() => life.seek(0));
  expect(await statusOf(page)).toMatchObject({ generation: 0 });
  expect(await page.title()).toBe(`${name} – Torus Life`);
  await page.evaluate(async () => {
    await life.reset({ size: 20, start: 'empty', paused: true });
    await life.setCell(1, 2, 1);
  });
  const drawing = await rleOf(page);
  await reload(page);
  expect(await rleOf(page)).toBe(drawing);
  expect(await rleOf(await open(await saveAsWebPage(page)))).toBe(drawing);
});

test('a whole board that was saved on a wide screen is whole on a phone', async () => {
  const page = await open(await saveAsWebPage(await open('size=100&seed=2&paused=1')), { viewport: PHONE });
  expect(await page.evaluate(() => 100 * camera.pose.zoom)).toBeLessThanOrEqual(PHONE.width);
});

test('a page that an earlier release saved can be opened as a file', async () => {
  const page = await open('size=8&paused=1');
  const [chooser] = await Promise.all([page.waitForFileChooser(), command(page, 'Open a pattern')]);
  await chooser.accept(['tests/fixtures/storage/saved-page-v1.html']);
  await eventually(() => statusOf(page)).toMatchObject({ generation: 100, population: 121 });
});

test('a served page needs its host no more once it has opened, even for a reload', async () => {
  const [server, browser] = await Promise.all([serveApp(), launchBrowser('none')]);
  try {
    const page = await browser.newPage();
    await page.setViewport(DESKTOP);
    await page.goto(`${server.url}?size=64&paused=1`);
    await page.waitForFunction(() => navigator.serviceWorker.controller, { polling: 50 });
    server.close();
    await useEveryPart(page);
    expect(await saveAsWebPage(page)).toMatch(/\.html$/);
    await page.goto(`${server.url}index.html?start=acorn&paused=1`);
    await page.waitForFunction(() => window.life, { polling: 50 });
    expect(await statusOf(page)).toMatchObject({ population: 7 });
  } finally {
    await browser.close();
  }
});
