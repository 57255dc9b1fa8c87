// Drives the built page as its users do.

import type { Page, Viewport, WebWorker } from 'puppeteer';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import type { Life } from '../../src/api/life.ts';
import type { Camera } from '../../src/render/camera.ts';
import type { ShownSimulation } from '../../src/render/shown-simulation.ts';
import { serveApp } from './app-server.ts';
import type { Graphics } from './browser.ts';
import { hurry, installPageClock } from './page-clock.ts';
import { launchWarmBrowser, type WarmBrowser } from './warm-browser.ts';

export { serveApp };

declare global {
  /** The page's own, inside `page.evaluate`. */
  const life: Life;
  /** What lies behind `life`. Only a page that `handInsideToTests` has prepared has it. */
  const simulation: ShownSimulation;
  const camera: Camera;
}

export const DESKTOP: Viewport = { width: 1100, height: 700 };
export const PHONE: Viewport = {
  width: 390,
  height: 760,
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
};

export interface OpenOptions {
  /** A test's first page decides. An emulated GPU slows every frame, so there is none unless the address needs one. */
  readonly graphics?: Graphics;
  readonly viewport?: Viewport;
  /** Runs before the page loads. */
  readonly prepare?: (page: Page) => Promise<unknown>;
  /** For a page that is expected not to start. */
  readonly wait?: false;
}

export function handInsideToTests(page: Page) {
  return page.evaluateOnNewDocument(
    'window.onTorusLifeApp = (app) => { window.simulation = app.simulation; window.camera = app.view.camera; }',
  );
}

/**
 * The page, for a test file. Its tests share a browser and an address, and so the scripts that have been compiled,
 * but each begins with empty storage. A test fails if a page logs an error or asks for anything from another host.
 */
export function useApp({ needsFullBrowser = false } = {}) {
  let server: Awaited<ReturnType<typeof serveApp>>;
  const browsers = new Map<Graphics, WarmBrowser>();
  let browser: WarmBrowser | undefined;
  const faults: string[] = [];

  beforeAll(async () => {
    server = await serveApp({ isCacheable: true });
  });
  afterEach(async () => {
    const used = browser;
    browser = undefined;
    await used?.reset();
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    for (const each of browsers.values()) await each.close();
    server.close();
  });

  async function browserOfTest(graphics: Graphics) {
    if (!browser && !browsers.has(graphics))
      browsers.set(graphics, await launchWarmBrowser(graphics, server.blankUrl, needsFullBrowser));
    return (browser ??= browsers.get(graphics)!);
  }

  /** An empty tab with the page's storage, for a test to fill before it opens the page. */
  const blankTab = async () => (await browserOfTest('none')).blankTab;

  /** `address` is a query such as `size=8`, a fragment, or a whole link. */
  async function open(address = '', options: OpenOptions = {}) {
    const {
      viewport = DESKTOP,
      prepare,
      wait,
      graphics = /engine=webg/.test(address) ? 'webgpu' : 'none',
    } = options;
    const page = await (await browserOfTest(graphics)).newPage();
    page.on('pageerror', (error) => faults.push((error as Error).stack ?? String(error)));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('request', (request) => {
      if (/^https?:/.test(request.url()) && !request.url().startsWith(server.url))
        faults.push(`Asked for ${request.url()}`);
    });
    await page.setViewport(viewport);
    await handInsideToTests(page);
    await installPageClock(page);
    // As on a host with no HTTPS. Otherwise each test would download the whole page.
    await page.evaluateOnNewDocument('delete Navigator.prototype.serviceWorker');
    await prepare?.(page);
    await page.goto(new URL(/^(http|file:|#|$)/.test(address) ? address : `?${address}`, server.url).href);
    if (wait !== false) await page.waitForFunction(() => window.life, { polling: 20 });
    return page;
  }
  return { open, blankTab, faults };
}

/** Puppeteer takes a mere change of address for the end of a reload, so this waits for a new `life`. */
export async function reload(page: Page) {
  await page.evaluate('delete window.life');
  await page.reload();
  await page.waitForFunction(() => window.life, { polling: 20 });
}

export const statusOf = (page: Page) => page.evaluate(() => life.status());
export const rleOf = (page: Page) => page.evaluate(() => life.export('rle'));

/** Clicks the visible button with that accessible name. The toolbar may have folded it behind Draw, or into the command list. */
export async function press(page: Page, name: string) {
  const [folded] = await page.$$eval(`.toolbar [aria-label="${name}"]`, (found) =>
    found.filter((button) => !button.checkVisibility()).map((button) => button.parentElement!.className),
  );
  if (folded && folded !== 'tools') return command(page, name);
  if (folded) await page.click('.toolbar [aria-label="Draw"]');
  await page.locator(`::-p-aria([name="${name}"][role="button"])`).click();
}

/** Runs a command, or goes to a setting, through the list of them all. */
export async function command(page: Page, query: string) {
  await press(page, 'More commands');
  await page.locator('.command-list input').fill(query);
  await page.keyboard.press('Enter');
  await page.waitForSelector('.command-list', { hidden: true });
}

export async function unfold(page: Page, title: string) {
  const folder = `//button[*[@class="tp-fldv_t" and .="${title}"]]`;
  if (await page.$(`::-p-xpath(${folder}[@aria-expanded="false"])`))
    await page.locator(`::-p-xpath(${folder})`).click();
  await page.waitForSelector(`::-p-xpath(${folder}[@aria-expanded="true"])`);
}

/** Finds a control, and opens the folders that it is in. */
export async function fieldOf(page: Page, tag: 'input' | 'select', label: string) {
  const selector = `${tag}[aria-label="${label}"]`;
  await (await page.waitForSelector(selector))!.evaluate((field) => {
    for (const title of document.querySelectorAll<HTMLElement>('.tp-fldv_b[aria-expanded=false]'))
      if (title.parentElement!.contains(field)) title.click();
  });
  return (await page.waitForSelector(selector, { visible: true }))!;
}

/** Picks from one of the panel's lists, by the text shown. */
export async function choose(page: Page, label: string, text: string) {
  const list = await fieldOf(page, 'select', label);
  const value = await list.evaluate(
    (select, wanted) => [...select.options].find((option) => option.text === wanted)!.value,
    text,
  );
  await list.select(value);
}

export async function enter(page: Page, label: string, text: string) {
  const field = await fieldOf(page, 'input', label);
  await field.click({ count: 3 });
  await field.type(text);
  await field.press('Enter');
  await field.evaluate((input) => input.blur());
}

/** Waits for a notice or an error that matches, and returns its text. */
export async function messageMatching(page: Page, pattern: RegExp) {
  const found = await page.waitForFunction(
    (source) =>
      [...document.querySelectorAll('#messages .toast')]
        .map((toast) => toast.textContent)
        .find((text) => new RegExp(source, 'i').test(text)),
    { polling: 30 },
    pattern.source,
  );
  return (await found.jsonValue())!;
}

/** For things that the page does soon, but not at once. */
export function eventually<T>(read: () => T | Promise<T>) {
  return expect.poll(read, { timeout: 30_000, interval: 40 });
}

/** For things that take time and not work, such as a flight, a fade or slow play. Each look puts the clock forward. */
export function inTime<T>(owner: Page | WebWorker, read: () => T | Promise<T>) {
  return expect.poll(() => hurry(owner).then(read), { timeout: 30_000, interval: 15 });
}

/** Waits for the bar that long work gets after a delay. */
export const progressBar = (page: Page) =>
  inTime(page, () => page.$eval('.toast.progress', (bar) => bar.checkVisibility())).toBe(true);
