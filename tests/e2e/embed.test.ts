// <torus-life>, in pages that are not ours.

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import type { Browser, Page, Target } from 'puppeteer';
import sirv from 'sirv';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventually } from '../support/app.ts';
import { violationsIn } from '../support/axe.ts';
import { launchBrowser } from '../support/browser.ts';

const FOLDER = '/course/life/';

/** A static host with the build in a folder. It notes what it sends, as a worker's requests are not its page's. */
async function startHost() {
  const [app, files, sent] = [sirv('dist/app', { dev: true }), new Map<string, string>(), new Set<string>()];
  const server = createServer((request, response) => {
    const name = request.url!.slice(FOLDER.length);
    response.setHeader('Access-Control-Allow-Origin', '*');
    if (request.url === '/favicon.ico') return void response.end();
    if (files.has(name)) return void response.setHeader('content-type', 'text/html').end(files.get(name));
    sent.add(name);
    request.url = `/${name}`;
    app(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server, files, sent, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}` };
}

let browser: Browser;
let [host, otherHost]: Awaited<ReturnType<typeof startHost>>[] = [];
beforeAll(async () => {
  [browser, host, otherHost] = await Promise.all([launchBrowser('webgl2'), startHost(), startHost()]);
});
afterAll(async () => {
  await browser.close();
  for (const { server } of [host, otherHost]) server.close().closeAllConnections();
});

async function open(html: string, prepare?: (page: Page) => Promise<unknown>) {
  const page = await browser.newPage();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(String(error)));
  await page.setViewport({ width: 600, height: 500, deviceScaleFactor: 2 });
  await prepare?.(page);
  host.files.set('lesson.html', html);
  await page.goto(`${host.url}lesson.html`);
  await page.evaluate(`window.statusOf = async (element) => (await element.life).status()`);
  const run = (body: string) => page.evaluate(`(async () => { ${body} })()`) as Promise<any>;
  const until = (condition: string) => page.waitForFunction(`(async () => ${condition})()`, { polling: 20 });
  return { page, faults, run, until };
}

const SCRIPT = '<!doctype html><script type="module" src="embed.js"></script>';

test("the manual's example is sharp, explains, obeys its buttons and opens in the page", async () => {
  const [, example] = /```html\n([^]*?)```/.exec(readFileSync('docs/library.md', 'utf8'))!;
  const { page, faults, run, until } = await open(example);
  const press = (label: string) => page.click(`#glider >>> [title="${label}"]`);

  await until(`document.querySelector('torus-life').shadowRoot.querySelector('.caption')`);
  await run('await glider.life');
  await page.hover('torus-life >>> canvas');
  await until(`/2 neighbours/.test(document.querySelector('torus-life').shadowRoot.textContent)`);
  expect(await violationsIn(page, 'torus-life')).toEqual([]);

  await page.click('#later');
  await until('(await statusOf(glider)).generation === 100');
  await press('Reset');
  await press('Step');
  await until(`glider.shadowRoot.textContent.includes('Generation 1 · Population 5')`);
  const put = `const life = await document.querySelector('torus-life').life;
    await life.put('3o!', { x: 2, y: -2, phase: 1 });
    return (await life.getCells({ x: 2, y: -3, width: 2, height: 3 })).join('')`;
  expect(await run(put)).toBe('010101');

  await run(
    `glider.style = 'width: 200px; height: 200px'; window.canvas = glider.shadowRoot.querySelector('canvas')`,
  );
  await until('canvas.width === 2 * 198 && Math.abs(canvas.height - 2 * canvas.clientHeight) <= 2');
  await run(`glider.setAttribute('explain', 'off'); await glider.life`);
  const overhangs = await run(`return [...glider.shadowRoot.querySelectorAll('.bar button')]
    .map((button) => button.getBoundingClientRect().right > glider.getBoundingClientRect().right)`);
  expect(overhangs).toEqual(Array(7).fill(false));
  expect(
    await run('return [localStorage.length, sessionStorage.length, document.styleSheets.length]'),
  ).toEqual([0, 0, 0]);

  const opened = browser.waitForTarget((target) => target.url().startsWith(`${host.url}index.html`));
  await press('Open in Torus Life');
  const app = (await (await opened).page())!;
  await app.waitForFunction('window.life', { polling: 50 });
  expect(await app.evaluate('life.status()')).toMatchObject({ width: 40, generation: 1, population: 5 });
  expect(new URL(app.url()).search).toBe('');
  await app.close();
  await press('Explain');
  const explained = browser.waitForTarget((target) => target.url().startsWith(`${host.url}index.html`));
  await press('Open in Torus Life');
  const explaining = (await (await explained).page())!;
  await explaining.waitForSelector('.explain-card', { visible: true });
  expect(faults).toEqual([]);
  await Promise.all([explaining.close(), page.close()]);
});

test('twenty from another origin share two workers, load under 155 kB, rest out of view and let the page scroll', async () => {
  const worlds = ['x = 3, y = 1\n3o!', '.O.\n..O\nOOO', ...Array(18).fill('')].map(
    (text) => `<torus-life size="64" speed="20" style="margin-bottom: 600px">${text}</torus-life>`,
  );
  const scripts = ['', '?again'].map(
    (query) => `<script type="module" src="${otherHost.url}embed.js${query}"></script>`,
  );
  const { page, faults, run, until } = await open(`<!doctype html>${[...scripts, ...worlds].join('')}`);
  await run(
    `window.all = [...document.querySelectorAll('torus-life')]; await Promise.all(all.map(statusOf))`,
  );
  await until('(await statusOf(all[0])).generation > 2');
  const bytes = [...otherHost.sent].map(
    (name) => gzipSync(readFileSync(`dist/app/${name.split('?')[0]}`)).length,
  );
  expect(bytes.reduce((sum, length) => sum + length)).toBeLessThan(155_000);
  expect(page.workers()).toHaveLength(2);
  expect(await run('return statusOf(all[19])')).toMatchObject({ generation: 0, playing: true });
  expect(await run(`return (await all[18].life).runUntil('generation=2')`)).toMatchObject({ generation: 2 });
  expect(await run('return (await (await all[1].life).census()).objects[0].apgcode')).toBe('xq4_153');

  await page.hover('torus-life');
  await page.mouse.wheel({ deltaY: 1e5 });
  await until('scrollY > 0');
  await run('all[19].scrollIntoView()');
  await until('(await statusOf(all[19])).generation > 0');

  await run('all.forEach((element) => element.remove())');
  await expect.poll(() => page.workers(), { timeout: 20_000 }).toEqual([]);
  expect(faults).toEqual([]);
  await page.close();
});

test('a drag, a pinch and Ctrl with the wheel move the view, and one finger scrolls the page', async () => {
  const { page, faults, run, until } = await open(
    `${SCRIPT}<torus-life id="a" size="32" seed="1" paused style="width: 400px; margin-bottom: 3000px"></torus-life>`,
    (tab) => tab.setViewport({ width: 500, height: 600, hasTouch: true }),
  );
  await run(`await a.life; window.canvas = a.shadowRoot.querySelector('canvas')`);
  const picture = 'canvas.toDataURL()';
  async function expectToMoveTheView(gesture: () => Promise<unknown>) {
    await run(`await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))`);
    await run(`window.before = ${picture}`);
    await gesture();
    await until(`${picture} !== before`);
    expect(await run('return [scrollY, visualViewport.scale]')).toEqual([0, 1]);
  }
  await expectToMoveTheView(async () => {
    const fingers = [
      await page.touchscreen.touchStart(150, 150),
      await page.touchscreen.touchStart(250, 150),
    ];
    for (const way of [30, 60])
      await Promise.all([fingers[0].move(150 - way, 150 - way), fingers[1].move(250 + way, 150 - way)]);
    for (const finger of fingers) await finger.end();
  });
  await expectToMoveTheView(async () => {
    await page.mouse.move(200, 150);
    await page.mouse.down();
    await page.mouse.move(230, 170);
    await page.mouse.up();
  });
  await expectToMoveTheView(async () => {
    await page.keyboard.down('Control');
    await page.mouse.wheel({ deltaY: -100 });
    await page.keyboard.up('Control');
  });
  const finger = await page.touchscreen.touchStart(200, 200);
  for (const y of [170, 120, 70]) await finger.move(200, y);
  await finger.end();
  await until('scrollY > 0');
  expect(faults).toEqual([]);
  await page.close();
});

test('it follows its markup, shows errors as text, and keeps its world only when moved', async () => {
  host.files.set('block.rle', 'x = 2, y = 2, rule = B3/S23:T10,8\n2o$2o!');
  const { page, faults, run, until } = await open(
    `${SCRIPT}<torus-life id="a" start="glider" size="20"></torus-life>`,
    (tab) => tab.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]),
  );
  const after = (change: string) =>
    run(`${change}; return statusOf(a).catch(() => a.shadowRoot.querySelector('[role=alert]').textContent)`);
  expect(await after('window.first = await a.life; await first.step(4)')).toMatchObject({ playing: false });
  expect(await after(`a.setAttribute('theme', 'paper')`)).toMatchObject({ generation: 4 });
  await until(`a.shadowRoot.querySelector('canvas').getContext('2d').getImageData(3, 3, 1, 1).data[0] > 200`);
  expect(await after('document.body.prepend(a); await new Promise(requestAnimationFrame)')).toMatchObject({
    generation: 4,
  });
  expect(await after(`a.setAttribute('rule', 'B36/S23')`)).toMatchObject({ generation: 0, rule: 'B36/S23' });
  expect(await after(`a.removeAttribute('rule')`)).toMatchObject({ rule: 'B3/S23' });
  expect(await after(`a.setAttribute('size', '<b>big</b>')`)).toMatch(/The size must be .*<b>big<\/b>/);
  expect(await after(`a.removeAttribute('size'); a.textContent = 'What is this?'`)).toMatch(
    /No pattern was found/,
  );
  expect(await after(`a.textContent = '\\n    .O.\\n    OOO\\n  '`)).toMatchObject({ population: 4 });
  expect(await after(`a.setAttribute('src', 'missing.rle')`)).toMatch(
    /"missing.rle" could not be fetched.*404/,
  );
  expect(await after(`a.setAttribute('src', 'block.rle')`)).toMatchObject({ width: 10, population: 4 });
  expect(
    await run(`return [first === await a.life, a.shadowRoot.querySelector('[role=alert]').hidden]`),
  ).toEqual([true, true]);

  await run('window.a = a; a.remove()');
  await until(`await first.status().then(() => false, ({ code }) => code === 'disposed')`);
  expect(await after('document.body.append(a)')).toMatchObject({ width: 10, population: 4 });
  expect(faults).toEqual([]);
  await page.close();
});

test.each([
  ['allow-scripts', false],
  ['allow-scripts allow-same-origin', false],
  ['allow-scripts allow-popups', true],
  ['allow-scripts allow-same-origin allow-popups', true],
  ['allow-scripts allow-popups allow-popups-to-escape-sandbox', true],
])(
  'in a frame with sandbox="%s" it has a worker, and opens in the page or gives a link',
  async (sandbox, opens) => {
    otherHost.files.set(
      'framed.html',
      `${SCRIPT}<torus-life id="a" start="glider" size="20" paused></torus-life>`,
    );
    const { page, faults } = await open(
      `<iframe sandbox="${sandbox}" src="${otherHost.url}framed.html" width="500" height="400"></iframe>`,
    );
    const frame = await (await page.$('iframe'))!.contentFrame();
    await frame.evaluate('a.life.then((life) => life.step(3))');
    expect(page.workers()).toHaveLength(1);
    await frame.click('#a >>> [title="Open in Torus Life"]');
    const link = `${otherHost.url}index.html#`;
    if (opens) {
      const isApp = (target: Target) => target.url().startsWith(link.slice(0, -1));
      const app = (await (await browser.waitForTarget(isApp)).page())!;
      await app.waitForFunction('window.life', { polling: 50 });
      expect(await app.evaluate('life.status()')).toMatchObject({ generation: 3, population: 5 });
      await app.close();
    } else {
      const offered = await frame.waitForFunction(`a.shadowRoot.querySelector('.notice input')?.value`, {
        polling: 20,
      });
      expect(await offered.jsonValue()).toContain(link);
    }
    expect(faults).toEqual([]);
    await page.close();
  },
);

test('under Trusted Types it runs on the thread of the page, and a page opened as a file says what to do', async () => {
  const policy = `<meta http-equiv="Content-Security-Policy" content="require-trusted-types-for 'script'">`;
  const { page, faults, run } = await open(
    `${SCRIPT.replace('>', `>${policy}`)}<torus-life id="a" start="glider" size="20" paused></torus-life>`,
  );
  expect(await run('await (await a.life).step(3); return statusOf(a)')).toMatchObject({ generation: 3 });
  expect([page.workers(), faults]).toEqual([[], []]);

  await page.goto(pathToFileURL('dist/app/index.html').href);
  expect(await page.evaluate(() => document.body.innerText)).toMatch(
    /^Torus Life could not load[^]*torus-life.html/,
  );
  await page.close();
});

test('Reset shows a gun again, however far its gliders have gone', async () => {
  const { page, run, until } = await open(
    `${SCRIPT}<torus-life id="gun" start="gosper-gun" edges="open" engine="cpu" paused></torus-life>`,
  );
  const picture = () => run(`return gun.shadowRoot.querySelector('canvas').toDataURL()`);
  await until(`gun.shadowRoot?.textContent.includes('Generation 0')`);
  await run('await new Promise(requestAnimationFrame); await new Promise(requestAnimationFrame)');
  const first = await picture();
  await run('await (await gun.life).step(6000)');
  await eventually(picture).not.toBe(first);
  await page.click('#gun >>> [title="Reset"]');
  await eventually(picture).toBe(first);
});

test.each(['', 'size="200"'])('a glider with Explain stays in view, with %j', async (size) => {
  const { page, run, until } = await open(
    `${SCRIPT}<torus-life start="glider" ${size} explain paused></torus-life>`,
  );
  await run(`window.world = document.querySelector('torus-life'); await world.life`);
  await until(`world.shadowRoot.querySelector('.caption')`);
  const marksOf = `(() => {
    const marks = world.shadowRoot.querySelector('.overlays');
    return marks.getContext('2d').getImageData(0, 0, marks.width, marks.height).data.filter(Boolean).length;
  })()`;
  await until(`${marksOf} > 0`);
  const marks = await run(`return ${marksOf}`);
  await run(
    `await (await world.life).step(1000); for (let i = 0; i < 10; i++) await new Promise(requestAnimationFrame)`,
  );
  await until(`Math.abs(${marksOf} / ${marks} - 1) < 0.1`);
  expect(await run(`return (await statusOf(world)).generation`)).toBe(1000);
  await page.close();
});
