import { readFileSync } from 'node:fs';
import type { Page } from 'puppeteer';
import { describe, expect, test } from 'vitest';
import { parseOptions } from '../../src/simulation/options.ts';
import { firstWorld } from '../../src/simulation/start/initial-world.ts';
import { snapshotToFragment } from '../../src/storage/link.ts';
import {
  command,
  eventually,
  messageMatching,
  PHONE,
  press,
  progressBar,
  reload,
  rleOf,
  statusOf,
  useApp,
} from '../support/app.ts';
import { violationsIn } from '../support/axe.ts';
import { catchDownloads, readSaves, saved } from '../support/saves.ts';

const { open } = useApp();
const LINKS: { fragment: string; rle: string }[] = JSON.parse(
  readFileSync('tests/fixtures/storage/links-1.json', 'utf8'),
);

declare const downloaded: Blob;

async function linkOf(page: Page) {
  await press(page, 'Share');
  return (await page.waitForSelector('input[aria-label=Link]'))!.evaluate((field) => field.value);
}

const paste = (page: Page, fragment: string) =>
  page.evaluate((hash) => void (location.hash = hash), fragment);

describe('links', () => {
  test('a giant soup travels as its seed, with its generation, look and view', async () => {
    const first = await open('size=2048&seed=11&rule=B36/S23&theme=orchid&speed=9&paused=1');
    await first.evaluate(() => life.step(20));
    await first.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
    await first.keyboard.press('ArrowUp');
    await first.keyboard.press('+');
    const [link, status] = [await linkOf(first), await statusOf(first)];
    expect(link.length).toBeLessThan(500);
    expect(await violationsIn(first, 'dialog')).toEqual([]);
    await first
      .browserContext()
      .overridePermissions(new URL(link).origin, ['clipboard-read', 'clipboard-sanitized-write']);
    await press(first, 'Copy link');
    await eventually(() => first.evaluate(() => navigator.clipboard.readText())).toBe(link);

    const page = await open(link);
    expect(await statusOf(page)).toEqual(status);
    expect(await linkOf(page)).toBe(link);
  });

  test('a drawing travels as its cells, and work done on it survives a reload', async () => {
    const first = await open('size=16384&start=acorn&paused=1', { viewport: PHONE });
    await first.evaluate(() => life.step(50).then(() => life.setCell(-8192, 8191, 1)));
    const [link, cells] = [await linkOf(first), await rleOf(first)];
    const page = await open(link);
    expect(await rleOf(page)).toBe(cells);
    await page.evaluate(() => life.setCell(500, 500, 1));
    await saved(page);
    await reload(page);
    expect(await page.evaluate(() => life.getCell(500, 500))).toBe(1);
  });

  test('work on a link survives a slow reload, during which the link leaves the address', async () => {
    const page = await open(LINKS[0].fragment);
    const cell = () => page.evaluate(() => life.getCell(3, 3));
    const edited = 1 - (await cell());
    await page.setRequestInterception(true);
    page.on('request', async (request) => {
      if (request.isNavigationRequest()) await eventually(() => page.url()).not.toContain('#');
      await request.continue();
    });
    await page.evaluate((state) => life.setCell(3, 3, state), edited);
    await reload(page);
    expect(await cell()).toBe(edited);

    page.removeAllListeners('request');
    await page.setRequestInterception(false);
    await reload(page);
    expect(await cell()).toBe(edited);
  });

  test('links pasted into an open tab replace the world, which is saved and can be undone to', async () => {
    const page = await open('size=32&start=empty&paused=1');
    await page.evaluate(() => life.setCell(0, 0, 1));
    for (const { fragment, rle } of LINKS) {
      await paste(page, fragment);
      await eventually(() => rleOf(page)).toBe(rle);
    }
    expect((await readSaves(page)).worlds.at(-1)).toMatchObject({ title: 'Drawing', kind: 'edited' });
    await paste(page, LINKS[0].fragment.slice(0, -20));
    await messageMatching(page, /link is damaged/);
    expect(await rleOf(page)).toBe(LINKS[1].rle);
    await page.evaluate(() => simulation.undo().then(() => simulation.undo()));
    expect(await statusOf(page)).toMatchObject({ width: 32, population: 1 });
  });

  test('a damaged link gives a message and a working page', async () => {
    const page = await open(`size=16&paused=1${LINKS[0].fragment.slice(0, 80)}`);
    await messageMatching(page, /link is damaged/);
    await page.evaluate(() => life.step(2));
    expect(await statusOf(page)).toMatchObject({ width: 16, generation: 2 });
  });

  test('a link that would replay for ever can be cancelled', async () => {
    const journal = {
      ...(await firstWorld(parseOptions({ size: 256, rule: 'B34/S34' }))).journal,
      generation: 10n ** 15n,
    };
    const settings = { speed: 60, appearance: { theme: 'aurora' }, chosen: {} } as const;
    const page = await open(await snapshotToFragment({ journal, settings, pose: { x: 0, y: 0, zoom: 1 } }));
    await progressBar(page);
    await press(page, 'Cancel');
    const { generation } = await statusOf(page);
    await press(page, 'Step');
    await eventually(async () => (await statusOf(page)).generation).toBe(generation + 1);
  });

  test('a world too big for a link is offered as a file', async () => {
    const page = await open('size=512&seed=2&paused=1&theme=paper');
    await page.evaluate(async () => life.load(await life.export('rle')));
    const nextDownload = await catchDownloads(page);
    await page.keyboard.press('k');
    await page.waitForSelector('dialog ::-p-text(too big for a link)');
    expect(await violationsIn(page, 'dialog')).toEqual([]);
    await page.keyboard.press('Enter');
    expect(await nextDownload()).toBe('torus-life-0.rle');
    expect(await page.evaluate(() => downloaded.text())).toBe(await rleOf(page));
  });
});

describe('pictures', () => {
  test('the world is copied as RLE', async () => {
    const page = await open('start=glider&paused=1');
    await page
      .browserContext()
      .overridePermissions(new URL(page.url()).origin, ['clipboard-read', 'clipboard-sanitized-write']);
    await page.keyboard.press('k');
    await press(page, 'Copy RLE');
    await page.waitForSelector('::-p-text(Copied)');
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(await rleOf(page));
  });

  test('a PNG shows the world, and not the selection over it', async () => {
    const page = await open('size=64&seed=4&paused=1&theme=chalk');
    const nextDownload = await catchDownloads(page);
    const measure = (subject: 'file' | 'screen') =>
      page.evaluate(async (which) => {
        const image = await createImageBitmap(
          which === 'file' ? downloaded : document.querySelector<HTMLCanvasElement>('#world')!,
        );
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d')!;
        context.drawImage(image, 0, 0);
        const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
        const white = pixels.filter((pixel) => (pixel & 255) > 200).length;
        return { width: image.width, white, sum: pixels.reduce((sum, pixel) => sum + (pixel & 255), 0) };
      }, subject);
    await eventually(async () => (await measure('screen')).white).toBeGreaterThan(10_000);
    const bare = await measure('screen');
    await page.focus('#world');
    await page.keyboard.down('Control');
    await page.keyboard.press('a');
    await page.keyboard.up('Control');
    await page.waitForSelector('#overlays', { visible: true });
    await press(page, 'Share');
    await press(page, 'Save a picture');
    expect(await nextDownload()).toBe('torus-life-0.png');
    expect(await measure('file')).toEqual(bare);
    expect(await page.$('#overlays:not([hidden])')).not.toBeNull();
  });
});

test('Recent worlds tells worlds apart by their edges', async () => {
  const page = await open('size=32&seed=1&edges=klein&paused=1');
  await page.evaluate(() => life.step());
  await saved(page);
  await page.evaluate(() => life.reset({ seed: 1, edges: 'torus+3' }).then(() => life.step()));
  await saved(page);
  await command(page, 'Recent worlds');
  await page.waitForSelector('.world-face');
  expect(await page.$$eval('.world-face', (all) => all.map((face) => face.textContent))).toEqual([
    expect.stringContaining('Edges: Torus, shifted by 3'),
    expect.stringContaining('Edges: Klein bottle'),
  ]);
});
