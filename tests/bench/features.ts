// Every feature, through each interface that has it, on a soup of the usual size and on one with ten times the cells.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, Page } from 'puppeteer';
import { tableText } from '../../src/benchmark/report.ts';
import type * as Library from '../../src/index.ts';
import { COMMAND, serveByCommand } from '../support/serve-command.ts';
import { serveSite } from '../support/site.ts';
import { type Feature, FEATURES } from './feature-list.ts';
import { millisecondsOf } from './golly.ts';

const SIDES = [1024, 3240];
const INTERFACES = ['page', 'element', 'library', 'command'] as const;
const POLLING = { polling: 5, timeout: 120_000 };
const [START, FIRST_FRAME] = ['starting up', 'the first frame'];

/** Milliseconds, by feature. */
type Times = Record<string, number>;

const soupOf = (side: number) =>
  ({ engine: 'cpu', size: side, edges: 'torus', start: 'random', seed: 1 }) as const;
const optionsOf = (side: number) => Object.entries(soupOf(side)).map((pair) => pair.map(String));
const runNode = (...words: string[]) =>
  millisecondsOf(() => execFileSync(process.execPath, words, { stdio: ['ignore', 'ignore', 'pipe'] }));

/** It uses nothing from outside, so that a page can be sent it. */
async function timeFeature(life: Library.Life, soup: ReturnType<typeof soupOf>, { prepare, work }: Feature) {
  // In a page, `runUntil` plays at the world's speed.
  await life.reset({ ...soup, speed: 'max' });
  const prepared = String(await prepare?.(life, soup.size));
  const start = performance.now();
  await work(life, soup.size, prepared);
  return { milliseconds: performance.now() - start, prepared };
}

/** Notes, from the start of a page's navigation, when a picture of the world first goes to a canvas. */
function noteFirstFrame() {
  const { prototype } = CanvasRenderingContext2D;
  prototype.drawImage = new Proxy(Reflect.get(prototype, 'drawImage'), {
    apply(draw, context, parameters) {
      if (parameters[0] instanceof ImageBitmap && !('firstFrame' in window))
        Object.assign(window, { firstFrame: performance.now() });
      Reflect.apply(draw, context, parameters);
    },
  });
}

/** Notes when the record of the world on show is in the store, which is after its cells are. */
function noteSave() {
  const { prototype } = IDBObjectStore;
  prototype.put = new Proxy(Reflect.get(prototype, 'put'), {
    apply(put, store: IDBObjectStore, parameters) {
      if (store.name === 'worlds' && parameters[1] === history.state.savedWorld)
        store.transaction.addEventListener('complete', () => Object.assign(window, { hasSaved: true }));
      return Reflect.apply(put, store, parameters);
    },
  });
}

/** For a page that has, or is about to have, `window.life`. */
async function timesInBrowser(page: Page, side: number): Promise<Times> {
  const numberFrom = async (script: string) =>
    Number(await (await page.waitForFunction(script, POLLING)).jsonValue());
  const times: Times = {
    [START]: await numberFrom('window.life?.status().then(() => performance.now())'),
    [FIRST_FRAME]: await numberFrom('window.firstFrame'),
  };
  for (const [name, { prepare, work }] of Object.entries(FEATURES)) {
    const feature = `{ prepare: ${String(prepare)}, work: ${String(work)} }`;
    const call = `(${String(timeFeature)})(life, ${JSON.stringify(soupOf(side))}, ${feature})`;
    times[name] = Number(await page.evaluate(`${call}.then(({ milliseconds }) => milliseconds)`));
  }
  return times;
}

/** What only the page has, through its own buttons. */
async function timesOfPageAlone(page: Page, side: number): Promise<Times> {
  const until = (script: string) => page.waitForFunction(script, POLLING);
  const press = (name: string) =>
    until(`[...document.querySelectorAll('button')].find((button) => button.checkVisibility() &&
      [button.ariaLabel, button.textContent].includes('${name}') && !button.click())`);
  const times: Times = {};

  await page.evaluate(
    `life.reset(${JSON.stringify({ ...soupOf(side), speed: 60 })}).then(() => life.step(1000))`,
  );
  await page.evaluate('HTMLAnchorElement.prototype.click = () => (window.hasDownloaded = true)');
  for (const format of ['GIF', 'WebM']) {
    await page.keyboard.press('v');
    await press(format);
    await page.locator('input[aria-label="Seconds"]').fill('1');
    await page.keyboard.press('Tab');
    times[`a second of ${format}`] = await millisecondsOf(async () => {
      await press('Make the clip');
      await until('window.hasDownloaded && delete window.hasDownloaded');
    });
  }

  let link: unknown;
  times['make a link to generation 1000'] = await millisecondsOf(async () => {
    await press('Share');
    link = await (await until(`document.querySelector('input[aria-label=Link]')?.value`)).jsonValue();
  });
  await page.keyboard.press('Escape');

  await page.evaluate(`life.export('rle').then((file) => (window.file = file))`);
  times['read RLE, and wait for the autosave'] = await millisecondsOf(async () => {
    await page.evaluate(`life.load(file).then(${String(noteSave)})`);
    await until('window.hasSaved');
  });
  times['reopen that save'] = await millisecondsOf(async () => {
    await page.reload();
    await until('window.life?.status().then((status) => status.generation > 0)');
  });

  await page.goto('about:blank');
  times['open that link'] = await millisecondsOf(async () => {
    await page.goto(String(link).replace('#', '?engine=cpu&paused=1#'));
    await until('window.life?.status().then((status) => status.generation >= 1000)');
  });
  return times;
}

export async function featuresTable(browser: Browser, createLife: typeof Library.createLife) {
  const server = await serveByCommand();
  const folder = mkdtempSync(join(tmpdir(), 'torus-life-features-'));
  const fileOf = (index: number) => join(folder, `${index}.txt`);

  /** Each has empty storage and an empty cache. */
  async function inNewPage(use: (page: Page) => Promise<Times>) {
    const context = await browser.createBrowserContext();
    const page = await context.newPage();
    await page.setViewport({ width: 1280, height: 720 });
    await page.evaluateOnNewDocument(noteFirstFrame);
    return use(page).finally(() => context.close());
  }

  const timers: Record<(typeof INTERFACES)[number], (side: number) => Promise<Times>> = {
    page: (side) =>
      inNewPage(async (page) => {
        await page.goto(`${server.url}?paused=1&${String(new URLSearchParams(optionsOf(side)))}`);
        return { ...(await timesInBrowser(page, side)), ...(await timesOfPageAlone(page, side)) };
      }),

    element: (side) =>
      inNewPage(async (page) => {
        const attributes = optionsOf(side).map(([name, value]) => `${name}="${value}"`);
        const lesson = `<!doctype html><torus-life id="world" paused ${attributes.join(' ')}></torus-life>
          <script type="module">import '${server.url}embed.js'; window.life = await world.life;</script>`;
        const site = await serveSite({ '/': lesson });
        await page.goto(site.url).finally(site.close);
        return timesInBrowser(page, side);
      }),

    async library(side) {
      const program = `const { createLife } = await import('./dist/lib/index.js');
        await (await createLife(${JSON.stringify(soupOf(side))})).dispose();`;
      const times: Times = { [START]: await runNode('--input-type=module', '--eval', program) };
      const life = await createLife(soupOf(side));
      for (const [index, [name, feature]] of Object.entries(FEATURES).entries()) {
        const { milliseconds, prepared } = await timeFeature(life, soupOf(side), feature);
        times[name] = milliseconds;
        writeFileSync(fileOf(index), prepared);
      }
      await life.dispose();
      return times;
    },

    /** It reads the files that `library` has just written. */
    async command(side) {
      const soup = optionsOf(side).flatMap(([name, value]) => [`--${name}`, value]);
      const times: Times = {
        [START]: await runNode(COMMAND, 'run', ...soup, '--generations', '0', '--json'),
      };
      for (const [index, [name, { command }]] of Object.entries(FEATURES).entries()) {
        const meanings: Record<string, string[]> = { SOUP: soup, FILE: [fileOf(index), '--engine', 'cpu'] };
        if (command)
          times[name] = await runNode(
            COMMAND,
            ...command.split(' ').flatMap((word) => meanings[word] ?? word),
          );
      }
      return times;
    },
  };

  try {
    const columns: Times[][] = INTERFACES.map(() => []);
    for (const side of SIDES)
      for (const [column, name] of INTERFACES.entries()) columns[column].push(await timers[name](side));
    const cellOf = (bySide: Times[], feature: string) =>
      feature in bySide[0]
        ? bySide.map((times) => Math.round(times[feature]).toLocaleString('en')).join(' / ')
        : '';
    return tableText([
      [`ms on the CPU, at ${SIDES.join('² / ')}²`, ...INTERFACES],
      ...Object.keys(columns[0][0]).map((feature) => [
        feature,
        ...columns.map((bySide) => cellOf(bySide, feature)),
      ]),
    ]);
  } finally {
    server.close();
    rmSync(folder, { recursive: true });
  }
}
