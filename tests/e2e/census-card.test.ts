import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import { censusToCsv } from '../../src/analysis/census/csv.ts';
import {
  eventually,
  inTime,
  messageMatching,
  type OpenOptions,
  PHONE,
  press,
  statusOf,
  useApp,
} from '../support/app.ts';
import { violationsIn } from '../support/axe.ts';
import { brightnessInMiddle, pressShifted, textOf, textSavedBy } from '../support/page-checks.ts';

const { open } = useApp();

const GLIDER = 'bo$2bo$3o!';
/** Two blocks, a blinker and a glider that is flying away from them. */
const MENAGERIE = '#CXRLE Pos=-20,-20\nx = 50, y = 13\n2o18b2o$2o18b2o9$3o45bo$49bo$47b3o!';
/** Three cells' worth, at the zoom that a flight ends in. */
const AN_OBJECT = 500;

async function openWith(rle: string, query = '', options?: OpenOptions) {
  const page = await open(`size=120&start=empty&paused=1&theme=chalk&${query}`, options);
  await page.evaluate((text) => life.load(text, { size: 120 }), rle);
  return page;
}

const namesOf = (page: Page) =>
  page.$$eval('.census-table b', (names) => names.map((name) => name.textContent));
const middleOf = async (page: Page) => (await brightnessInMiddle(page))[0];
const isFollowing = (page: Page) => page.$eval('.specimen .choices button', (follow) => follow.ariaPressed);
const chooseRow = (page: Page, name: string) => page.locator(`::-p-xpath(//tbody//b[.="${name}"])`).click();
const animationsOf = (page: Page) =>
  page.evaluate(() => document.getAnimations().filter((running) => running instanceof CSSAnimation).length);

test('settles a soup, lists it in either order, saves it, and notices that it has moved on', async () => {
  const page = await open('size=100&seed=1&density=0.4&paused=1&theme=paper');
  await press(page, 'Census');
  await eventually(() => textOf(page, '.census-status')).toMatch(/Generation 0: .*unsettled/);
  await press(page, 'Settle, then count');
  await eventually(() => textOf(page, '.census-status')).toMatch(
    /Generation [\d,]{4,}: \d+ objects of \d+ kinds\. Lifespan: 1,55\d generations\.$/,
  );
  const census = await page.evaluate(() => life.census());
  expect((await namesOf(page))[0].toLowerCase()).toBe(census.objects[0].name);
  expect(await textSavedBy(page, 'Save CSV')).toBe(censusToCsv(census));
  expect(await animationsOf(page)).toBeGreaterThan(0);
  await chooseRow(page, 'Block');
  await page.waitForSelector('.specimen');
  expect(await violationsIn(page, '.census-card', '.specimen')).toEqual([]);

  await press(page, 'Count: show the rarest first');
  await eventually(() => textOf(page, '.census-table tr[aria-rowindex="2"] td')).toBe(
    String(census.objects.at(-1)!.count),
  );
  await page.keyboard.press('.');
  await press(page, 'Refresh');
  await eventually(() => textOf(page, '.census-status')).toContain(
    (census.generation + 1).toLocaleString('en'),
  );
  await press(page, 'Close the census');
  expect(await animationsOf(page)).toBe(0);
});

test('a table of hundreds of rows makes only those in sight, and the keys walk through it', async () => {
  // Where nothing is born and nothing dies, every shape is a still life: here, a bar with teeth that count in binary.
  const combOf = (number: number) => `${number.toString(2).replaceAll('0', 'b').replaceAll('1', 'o')}$12o`;
  const combs = Array.from({ length: 300 }, (_, index) => combOf(1024 + index));
  const page = await open('size=32&start=empty&paused=1');
  await page.evaluate(
    (text) => life.load(text),
    `x = 12, y = 1500, rule = B/S012345678\n${combs.join('4$')}!`,
  );
  const codes = (await page.evaluate(() => life.census())).objects.map(({ apgcode }) => apgcode);
  expect(codes).toHaveLength(300);
  await page.keyboard.press('n');
  await (await page.waitForSelector('.census-table tbody button'))!.focus();
  for (let row = 0; row < 12; row++) await page.keyboard.press('ArrowDown');
  expect(await textOf(page, ':focus code')).toBe(codes[12]);
  expect(await page.$eval(':focus .code-only', (code) => code.scrollHeight <= code.clientHeight + 1)).toBe(
    true,
  );
  await page.$eval('.census-table', (table) => table.scrollTo(0, 1e9));
  await eventually(() => textOf(page, '.census-table')).toContain(codes.at(-1));
  expect((await page.$$('.census-table .thumbnail')).length).toBeLessThan(14);
});

test('settling can be cancelled, and a rule with no census says why for as long as it holds', async () => {
  const page = await open('size=64&seed=1&paused=1&rule=B2/S');
  await pressShifted(page, 'N');
  await eventually(() => textOf(page, '.census-status')).toContain('Running');
  await press(page, 'Cancel');
  await eventually(() => textOf(page, '.census-status')).toContain('No census');
  expect((await statusOf(page)).playing).toBe(false);
  await page.evaluate(() => life.reset({ rule: 'B2/S/C3' }));
  await eventually(() => textOf(page, '.census-status')).toMatch(/needs a rule with two states/);
  await page.evaluate(() => simulation.configure({ rule: 'B3/S23' }));
  await eventually(() => textOf(page, '.census-status')).toContain('No census');
});

test('on a phone, flies to each example that is still there, and to where a glider is now', async () => {
  const page = await openWith(MENAGERIE, '', { viewport: PHONE });
  await press(page, 'Census');
  await eventually(() => namesOf(page)).toEqual(['Block', 'Blinker', 'Glider']);
  await chooseRow(page, 'Block');
  await inTime(page, () => middleOf(page)).toBeGreaterThan(AN_OBJECT);
  await press(page, 'Next example');
  await eventually(() => textOf(page, '.stepper')).toContain('2 of 2');
  await press(page, 'Census');
  await page.waitForSelector('.census-card', { visible: true });

  await page.evaluate(() => Promise.all([life.setCell(-19, -10, 0), life.step(150)]));
  await chooseRow(page, 'Glider');
  await inTime(page, () => textOf(page, '.specimen')).toContain('c/4 diagonal');
  await inTime(page, () => middleOf(page)).toBeGreaterThan(1.5 * AN_OBJECT);
  await press(page, 'Close the object');
  await chooseRow(page, 'Blinker');
  await messageMatching(page, /Every example .* has gone/);
});

test('past 2^53, the card knows its generation, that it is stale, and where its glider is', async () => {
  const far = 10n ** 30n + 1n;
  const page = await openWith(`#CXRLE Pos=0,0 Gen=${far}\nx = 3, y = 3\n${GLIDER}`);
  await eventually(() => textOf(page, '#figures dd')).toBe('≈10³⁰');
  await press(page, 'Census');
  await eventually(() => textOf(page, '.census-status')).toContain(
    `Generation ${far.toLocaleString('en')}: 1 object`,
  );
  await page.evaluate(() => life.step(150));
  await eventually(() => textOf(page, '.census-status')).toContain('The world has moved on.');
  await chooseRow(page, 'Glider');
  await inTime(page, () => textOf(page, '.specimen')).toContain('c/4 diagonal');
});

test.each(['cpu', 'webgpu'])('on %s, a followed glider stays in the middle at full speed', async (engine) => {
  const page = await openWith(GLIDER, `engine=${engine}&speed=max`, {
    viewport: { width: 500, height: 700 },
  });
  await page.keyboard.press('n');
  await chooseRow(page, 'Glider');
  await page.waitForSelector('.specimen');
  await page.evaluate(() => life.play());
  // By then it has crossed both seams.
  await eventually(() => page.evaluate(() => simulation.generation)).toBeGreaterThan(500);
  await inTime(page, async () => Math.min(...(await brightnessInMiddle(page, 20)))).toBeGreaterThan(
    AN_OBJECT,
  );
  expect(await isFollowing(page)).toBe('true');
  await page.keyboard.press('ArrowLeft');
  await eventually(() => isFollowing(page)).toBe('false');
});

test('says so when a followed glider is destroyed, and when a rewind brings it back', async () => {
  const page = await openWith('x = 22, y = 22\nbo$2bo$3o18$20b2o$20b2o!');
  await page.keyboard.press('n');
  await chooseRow(page, 'Glider');
  await eventually(() => textOf(page, '.specimen')).toContain('Follow');
  await page.evaluate(() => life.step(150));
  await messageMatching(page, /The glider was destroyed/);
  expect(await textOf(page, '.specimen')).toContain('no longer there');
  await page.evaluate(() => life.seek(0));
  await inTime(page, () => textOf(page, '.specimen')).toContain('c/4 diagonal');
  expect(await textOf(page, '#messages')).not.toContain('destroyed');
});

test('identifies by key, by pointing and in a selection, and copies what it finds', async () => {
  const page = await openWith(GLIDER);
  await page
    .browserContext()
    .overridePermissions(page.url(), ['clipboard-read', 'clipboard-sanitized-write']);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await page.keyboard.press('i');
  await press(page, 'Copy apgcode');
  await eventually(clipboard).toBe('xq4_153');
  await press(page, 'Copy RLE');
  await eventually(clipboard).toContain(`x = 3, y = 3, rule = B3/S23\n${GLIDER}`);

  await page.keyboard.press('n');
  await press(page, 'Identify');
  await page.mouse.click(750, 400);
  await messageMatching(page, /Nothing lives there/);
  expect(await page.$('.specimen')).toBeNull();
  const glider = await page.evaluate(() => camera.project({ x: 0, y: 1 }));
  await page.mouse.click(glider.x, glider.y);
  await eventually(() => textOf(page, '.specimen')).toMatch(/Glider.*5 cells/s);

  await page.evaluate((text) => life.load(text, { size: 120 }), MENAGERIE);
  await page.keyboard.down('Control');
  await page.keyboard.press('a');
  await page.keyboard.up('Control');
  await eventually(async () => {
    await page.keyboard.press('i');
    return textOf(page, '.specimen');
  }).toContain('2 × block, 1 × blinker, 1 × glider');
});
