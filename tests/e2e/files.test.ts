import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import { ShownSimulation } from '../../src/render/shown-simulation.ts';
import { snapshotToFragment } from '../../src/storage/link.ts';
import { snapshotOf } from '../../src/storage/snapshot.ts';
import {
  choose,
  eventually,
  messageMatching,
  press,
  reload,
  rleOf,
  statusOf,
  command,
  useApp,
} from '../support/app.ts';

const { open } = useApp();
const GLIDER = 'x = 3, y = 3\nbo$2bo$3o!\n';

function deliver(page: Page, type: 'drop' | 'paste', text: string) {
  return page.evaluate(
    (kind, content) => {
      const data = new DataTransfer();
      if (kind === 'drop') data.items.add(new File([content], 'pattern.txt'));
      else data.setData('text/plain', content);
      const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      document.body.dispatchEvent(
        kind === 'drop' ? new DragEvent(kind, options) : new ClipboardEvent(kind, options),
      );
    },
    type,
    text,
  );
}

test('a Catagolue soup is pasted or typed, and its seed stays text through a reload', async () => {
  const page = await open('paused=1');
  await deliver(page, 'paste', 'k_0123456789aB42');
  await messageMatching(page, /taken as a C1 soup/);
  await command(page, 'catagolue');
  await page.locator('dialog select').fill('D4_+2');
  await page.locator('dialog [aria-label="Seed"]').fill('<img src=seed>');
  await page.keyboard.press('Enter');
  await messageMatching(page, /D4_\+2 soup <img src=seed> has replaced the world/);
  await page.evaluate(() => life.step(5));
  const before = await rleOf(page);
  await reload(page);
  expect(await rleOf(page)).toBe(before);
  expect(await page.$eval('.panel-opener', (opener) => opener.textContent)).toBe('D4_+2 soup <img src=seed>');
});

test('a pattern arrives by drop or by paste, and its words stay text', async () => {
  const page = await open('size=64&paused=1');
  for (const way of ['drop', 'paste'] as const) {
    await deliver(page, way, `#N <img src=${way}>\n#C <script>oops()</script>\n${GLIDER}`);
    await eventually(() => page.$eval('.pattern-info', (card) => card.textContent)).toBe(
      `About <img src=${way}>`,
    );
    if (way === 'drop') await page.click('.pattern-info');
    await eventually(() => page.evaluate(() => document.querySelector('.comments-text')?.textContent)).toBe(
      `<img src=${way}><script>oops()</script>`,
    );
    expect((await statusOf(page)).population).toBe(5);
  }
});

test('a file is opened through the chooser, and saved in the chosen format', async () => {
  const page = await open('size=8&paused=1');
  const [chooser] = await Promise.all([page.waitForFileChooser(), command(page, 'Open a pattern')]);
  await chooser.accept(['tests/fixtures/glider.cells']);
  await eventually(async () => (await statusOf(page)).population).toBe(5);
  // Choosing it again must work too, when the world is already from a file.
  await page.click('.panel-opener');
  const [again] = await Promise.all([
    page.waitForFileChooser(),
    page.locator('.gallery ::-p-text(From a file)').click(),
  ]);
  await again.cancel();
  await press(page, 'Share');
  await choose(page, 'Format', 'Life 1.06');
  const saved = page.evaluate(
    () =>
      new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = async function (this: HTMLAnchorElement) {
          resolve([this.download, await (await fetch(this.href)).text()]);
        };
      }),
  );
  await press(page, 'Save a file');
  expect(await saved).toEqual([
    'Glider-0.lif',
    expect.stringMatching(/^#Life 1.06\n[^]*0 -1\n1 0\n-1 1\n0 1\n1 1\n$/),
  ]);
});

test('a matrix is the whole world, and putting a mistake right clears its error', async () => {
  const page = await open('size=64&rule=HighLife&paused=1');
  await deliver(page, 'paste', 'hello');
  await messageMatching(page, /No pattern/);
  const matrix = '0,1,0,0,0,0,0,0,1\n'.repeat(8);
  await deliver(page, 'paste', matrix);
  await messageMatching(page, /replaced the world. It has the rule B3\/S23/);
  expect(await page.$('.toast[role=alert]')).toBeNull();
  await messageMatching(page, /9x8 matrix is the whole world/);
  await eventually(() => page.evaluate(() => life.export('csv'))).toBe(matrix);
});

test('a pasted link opens its world', async () => {
  const page = await open('size=64&paused=1');
  const shared = await ShownSimulation.create({ size: 20, start: 'glider' });
  shared.pose = { x: 10, y: 10, zoom: 9 };
  const fragment = await snapshotToFragment(snapshotOf(shared));
  await deliver(page, 'paste', `https://example.com/life/${fragment}\n`);
  await eventually(() => statusOf(page)).toMatchObject({ width: 20, population: 5 });
});

test('a rule that cannot be run is refused by name, with an offer of the cells alone', async () => {
  const page = await open('size=64&start=empty&paused=1');
  await deliver(page, 'drop', 'x = 3, y = 1, rule = JvN29\n3o!');
  await messageMatching(page, /von Neumann/);
  await press(page, 'Load the cells alone');
  await eventually(async () => (await statusOf(page)).population).toBe(3);
});

test('a bad option in the address is named, with a way out', async () => {
  const page = await open('size=huge', { wait: false });
  expect(
    await page
      .locator('.fatal')
      .map((card) => card.textContent)
      .wait(),
  ).toMatch(/size must be .* not "huge".*Open without options/);
});

test('a pattern asks for its rule file, which is then remembered, drawn with and forgotten', async () => {
  const rule =
    '@RULE Spark\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n@NAMES\n2 <i>ash\n';
  const pattern = '#C [[ ZOOM 20 ]]\nx = 1, y = 1, rule = Spark\nB!';
  const page = await open('size=16&paused=1&engine=reference');
  const listed = () => page.$$eval('option', (all) => all.some((o) => o.text === 'Spark.rule'));
  await deliver(page, 'drop', pattern);
  await messageMatching(page, /needs the file "Spark.rule"/);
  await deliver(page, 'drop', rule);
  await eventually(() => statusOf(page)).toMatchObject({ rule: 'Spark', population: 1 });

  await page.reload();
  await eventually(listed).toBe(true);
  await eventually(() => page.evaluate(() => window.life !== undefined)).toBe(true);
  await deliver(page, 'drop', pattern.replace('B!', 'B2.B!').replace('x = 1', 'x = 4'));
  await eventually(() => statusOf(page)).toMatchObject({ rule: 'Spark', population: 2 });
  await page.keyboard.press('p');
  await page.waitForSelector('.state-palette');
  await page.keyboard.press('z');
  // At the script's zoom, this is the cell right of the pattern's first.
  const { width, height } = page.viewport()!;
  await page.mouse.click(width / 2 - 10, height / 2);
  await eventually(() => page.evaluate(() => life.getCell(-1, 0))).toBe(2);
  await eventually(() => page.$eval('.state-tag', (tag) => tag.textContent)).toBe('2 · <i>ash');

  await command(page, 'Rule files');
  await (await page.waitForSelector('[aria-label="Forget Spark"]'))!.click();
  await eventually(listed).toBe(false);
});

test('a file opens on the plane, which grows under the pencil, and a torus says when its seam is reached', async () => {
  const page = await open('size=32&paused=1');
  await deliver(page, 'drop', GLIDER);
  await messageMatching(page, /grow ahead/);
  const click = async () => {
    const { population } = await statusOf(page);
    await page.mouse.click(40, 400);
    await eventually(async () => (await statusOf(page)).population).not.toBe(population);
  };
  await page.keyboard.press('p');
  await page.waitForSelector('.brush-dot');
  await click();
  expect(await statusOf(page)).toMatchObject({ edges: 'open', population: 6 });
  expect((await statusOf(page)).width).toBeGreaterThan(16);
  // The same pixel is still on the same cell, so a second click erases it.
  await click();
  expect((await statusOf(page)).population).toBe(5);

  await press(page, 'Put it on a torus');
  await eventually(async () => (await statusOf(page)).edges).toBe('torus');
  await page.evaluate(() => life.step(2000));
  await messageMatching(page, /reached the seam/);
  await press(page, 'Use the open plane');
  await eventually(async () => (await statusOf(page)).edges).toBe('open');
  await page.evaluate(() => life.seek(2000));
  expect(await page.evaluate(() => life.export('rle'))).toContain('Pos=499,499');
});
