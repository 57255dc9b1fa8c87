// The page and the element as `serve` gives them, under the headers that let threads share memory.

import { availableParallelism } from 'node:os';
import type { Browser } from 'puppeteer';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { serveApp } from '../support/app-server.ts';
import { launchBrowser } from '../support/browser.ts';
import { serveByCommand } from '../support/serve-command.ts';
import { serveSite } from '../support/site.ts';

let browser: Browser;
let served: Awaited<ReturnType<typeof serveByCommand>>;
beforeAll(async () => {
  [browser, served] = await Promise.all([launchBrowser('none'), serveByCommand()]);
});
afterAll(async () => {
  served.close();
  await browser.close();
});

async function open(url: string) {
  const page = await browser.newPage();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(String(error)));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

async function stepLargeWorld(url: string) {
  const page = await open(`${url}?engine=cpu&size=2048&rule=B34/S34&start=random&seed=1&paused=1`);
  await page.waitForFunction('window.life', { polling: 50 });
  const cells = await page.evaluate(async () => {
    // The first step starts the crew, and the second finds it ready.
    await window.life.step(600);
    await window.life.step(2400);
    const text = new TextEncoder().encode(await window.life.export('rle'));
    return [...new Uint8Array(await crypto.subtle.digest('SHA-1', text))].join();
  });
  const crew = page.workers().filter((worker) => worker.url().includes('crew-worker'));
  return { cells, crew: crew.length, isIsolated: await page.evaluate('crossOriginIsolated') };
}

test('the served page is isolated, and its threads give the cells that one thread does', async () => {
  const plainHost = await serveApp();
  onTestFinished(plainHost.close);
  const alone = await stepLargeWorld(plainHost.url);
  expect(alone).toMatchObject({ isIsolated: false, crew: 0 });
  const together = await stepLargeWorld(served.url);
  expect(together).toMatchObject({ isIsolated: true, cells: alone.cells });
  expect(together.crew > 0).toBe(availableParallelism() > 1);
});

test.each([
  '',
  'sandbox="allow-scripts allow-popups"',
  'sandbox="allow-scripts allow-same-origin allow-popups"',
])('on another site, in <iframe %s>, the element runs and opens the served page', async (attribute) => {
  const site = await serveSite({
    '/': `<iframe ${attribute} src="lesson" width="500" height="400"></iframe>`,
    '/lesson': `<!doctype html><script type="module" src="${served.url}embed.js"></script>
      <torus-life id="a" start="glider" size="20" paused></torus-life>`,
  });
  onTestFinished(site.close);
  const page = await open(site.url);
  const frame = await (await page.$('iframe'))!.contentFrame();
  await frame.evaluate('a.life.then((life) => life.step(3))');
  expect(page.workers()).toHaveLength(1);
  await frame.click('#a >>> [title="Open in Torus Life"]');
  const tab = await browser.waitForTarget((target) => target.url().startsWith(`${served.url}index.html`));
  const app = (await tab.page())!;
  onTestFinished(() => app.close());
  await app.waitForFunction('window.life', { polling: 50 });
  expect(await app.evaluate('life.status()')).toMatchObject({ generation: 3, population: 5 });
});
