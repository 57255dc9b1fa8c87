import type { KeyInput, Page } from 'puppeteer';
import { describe, expect, test } from 'vitest';
import { readPattern } from '../../src/formats/read.ts';
import {
  eventually,
  inTime,
  messageMatching,
  type OpenOptions,
  PHONE,
  press,
  reload,
  rleOf,
  statusOf,
  useApp,
} from '../support/app.ts';
import { violationsIn } from '../support/axe.ts';
import { picture, placedCells } from '../support/patterns.ts';

// With no emulated GPU to draw through, the page is much quicker.
const { open } = useApp();
const SIDE = 40;
type Cell = readonly [x: number, y: number];

async function openWith(tool: string, query = '', options?: OpenOptions) {
  const page = await open(`size=${SIDE}&start=empty&paused=1&${query}`, options);
  await centreWorld(page);
  await take(page, tool);
  return page;
}

/** The first view keeps clear of the cards. This puts it where `pixelOf` expects it. */
function centreWorld(page: Page) {
  return page.evaluate(() => camera.moveTo(camera.poseFor(simulation.extent, 0.76)));
}

async function take(page: Page, tool: string) {
  await press(page, tool);
  await page.waitForSelector(
    tool === 'Stamp' ? 'dialog.gallery' : `[aria-label="${tool}"][aria-pressed="true"]`,
  );
}

/** The middle of a cell, in Golly's coordinates. */
function pixelOf(page: Page, [x, y]: Cell): [number, number] {
  const { width, height } = page.viewport()!;
  const zoom = (0.76 * Math.min(width, height)) / SIDE;
  return [width / 2 + (x + 0.5) * zoom, height / 2 + (y + 0.5) * zoom];
}

async function drag(page: Page, first: Cell, ...others: Cell[]) {
  await page.mouse.move(...pixelOf(page, first));
  await page.mouse.down();
  for (const cell of others) await page.mouse.move(...pixelOf(page, cell));
  await page.mouse.up();
}

/** Keys such as `w`, `Shift+ArrowUp` or `Control+z`. */
async function type(page: Page, ...chords: string[]) {
  for (const chord of chords) {
    const [key, modifier] = chord.split('+').reverse() as KeyInput[];
    if (modifier) await page.keyboard.down(modifier);
    await page.keyboard.press(key);
    if (modifier) await page.keyboard.up(modifier);
  }
}

/** The corner of the live cells' box in Golly's coordinates, and a picture of them. */
async function worldOf(page: Page) {
  const { cells, origin } = await readPattern(await rleOf(page));
  const box = cells.bounds();
  return box ? `${origin.x + box.x},${origin.y + box.y} ${picture(cells)}` : '';
}

async function setCells(page: Page, ...cells: Cell[]) {
  await page.evaluate((list) => Promise.all(list.map(([x, y]) => life.setCell(x, y, 1))), cells);
}

function allowClipboard(page: Page) {
  return page
    .browserContext()
    .overridePermissions(new URL(page.url()).origin, ['clipboard-read', 'clipboard-sanitized-write']);
}

function paste(page: Page, text: string) {
  return page.evaluate((data) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', data);
    document.body.dispatchEvent(
      new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
    );
  }, text);
}

async function undo(page: Page) {
  await page.evaluate(() => simulation.idle());
  await type(page, 'Control+z');
}

async function pick(page: Page, query: string) {
  await page.type('.gallery input', query);
  await type(page, 'Enter');
  await ghostShown(page);
}

const ghostShown = (page: Page) => page.waitForSelector('.stamp-choice');
const selectionText = (page: Page) => page.$eval('.selection-place', (output) => output.textContent);
const populationOf = async (page: Page) => (await statusOf(page)).population;
const GLIDER: Cell[] = [
  [1, 0],
  [2, 1],
  [0, 2],
  [1, 2],
  [2, 2],
];

describe('drawing', () => {
  // Edits reach every engine by one path, which the engines' own tests cover.
  test.each(['cpu', 'webgpu'])(
    'a stroke on %s has no gaps, erases from a live cell, and is one undo',
    async (engine) => {
      const page = await open(`size=${SIDE}&start=empty&paused=1&engine=${engine}`, {
        viewport: { width: 800, height: 500 },
      });
      await centreWorld(page);
      await take(page, 'Pencil');
      await drag(page, [0, 0], [4, 0], [4, 2]);
      expect(await worldOf(page)).toBe('0,0 OOOOO/....O/....O');
      await drag(page, [1, 0], [3, 0]);
      expect(await worldOf(page)).toBe('0,0 O...O/....O/....O');
      await undo(page);
      await undo(page);
      expect(await worldOf(page)).toBe('');
    },
  );

  test('brushes have sizes and states, and go across the seam', async () => {
    const page = await openWith('Pencil', 'rule=345/2/4');
    await press(page, 'Size 3');
    await page.select('.state-palette select', '3');
    expect(await violationsIn(page, '#dock')).toEqual([]);
    await drag(page, [-21, 0]);
    const seam = [18, 19, -20].flatMap((x) => [-1, 0, 1].map((y) => `${x},${y},3`));
    expect(placedCells(await readPattern(await rleOf(page)))).toEqual(seam.sort());
    await take(page, 'Eraser');
    await drag(page, [-21, -5], [-21, 5]);
    expect(await worldOf(page)).toBe('');
  });

  test('a line is only a preview until it is let go', async () => {
    const page = await openWith('Line');
    await page.mouse.move(...pixelOf(page, [0, 0]));
    await page.mouse.down();
    await page.mouse.move(...pixelOf(page, [-9, 4]));
    expect(await worldOf(page)).toBe('');
    await page.keyboard.down('Shift');
    await page.mouse.move(...pixelOf(page, [4, 2]));
    await page.mouse.up();
    expect(await worldOf(page)).toBe('0,0 O.../.O../..O./...O');
  });

  test('a playing world can be drawn on, and from afar the brush is as wide as a pixel', async () => {
    const page = await open('size=4096&start=empty&rule=B/S012345678');
    await take(page, 'Pencil');
    await type(page, 'f');
    await inTime(page, () => page.$eval('.brush-width', (width) => width.textContent)).toBe('9 cells');
    await drag(page, [0, 0]);
    expect(await statusOf(page)).toMatchObject({ population: 69, playing: true });
  });

  test('a finger draws, a pinch leaves no mark, and a tap places a ghost', async () => {
    const page = await openWith('Pencil', '', { viewport: { ...PHONE, deviceScaleFactor: 1 } });
    const stroke = await page.touchscreen.touchStart(...pixelOf(page, [0, 0]));
    await stroke.move(...pixelOf(page, [5, 0]));
    await stroke.end();
    await eventually(() => worldOf(page)).toBe('0,0 OOOOOO');

    await take(page, 'Stamp');
    await page.locator('.gallery-item ::-p-text(Glider)').click();
    await ghostShown(page);
    await page.touchscreen.tap(...pixelOf(page, [-10, -10]));
    const nudge = await page.touchscreen.touchStart(...pixelOf(page, [8, -12]));
    await nudge.move(...pixelOf(page, [8, -5]));
    await nudge.end();
    expect(await populationOf(page)).toBe(6);
    await page.touchscreen.tap(...pixelOf(page, [-10, -3]));
    await eventually(() => worldOf(page)).toMatch(/^-11,-4 \.O\.+\/\.\.O\.+\/OOO\./);

    await take(page, 'Pencil');
    const first = await page.touchscreen.touchStart(...pixelOf(page, [0, 5]));
    await first.move(...pixelOf(page, [-4, 5]));
    const second = await page.touchscreen.touchStart(...pixelOf(page, [6, 5]));
    await second.move(...pixelOf(page, [12, 5]));
    await second.end();
    await first.end();
    expect(await populationOf(page)).toBe(11);
  });
});

describe('selecting', () => {
  test('on the plane, Select all takes the life, and a turn goes about its middle', async () => {
    const page = await open('start=glider&edges=open&paused=1');
    await page.evaluate(() => life.step(4000));
    await type(page, 'Control+a');
    await eventually(() => selectionText(page)).toBe('3 × 3 at (999, 999)');
    await press(page, 'Rotate right');
    await eventually(() => worldOf(page)).toBe('999,999 O../O.O/OO.');
    expect(await page.$eval('input[aria-label="Size"]', (input) => input.value)).toBe('∞ × ∞');
  });

  test('a selection is moved, turned, flipped, cleared and filled', async () => {
    const page = await openWith('Select');
    await setCells(page, ...GLIDER);
    await drag(page, [2, 2], [0, 0]);
    await eventually(() => selectionText(page)).toBe('3 × 3 at (0, 0)');
    expect(await violationsIn(page, '#dock')).toEqual([]);
    await press(page, 'Rotate right');
    expect(await worldOf(page)).toBe('0,0 O../O.O/OO.');
    await type(page, 'q', 'x', 'y');
    expect(await worldOf(page)).toBe('0,0 OOO/O../.O.');
    await drag(page, [1, 1], [-20, -3]);
    await eventually(() => selectionText(page)).toBe('3 × 3 at (19, -4)');
    await drag(page, [-20, -3], [-5, -3]);
    expect(await worldOf(page)).toBe('-6,-4 OOO/O../.O.');
    await type(page, 'Delete');
    expect(await worldOf(page)).toBe('');
    await undo(page);
    expect(await worldOf(page)).toBe('-6,-4 OOO/O../.O.');
    await undo(page);
    await eventually(() => selectionText(page)).toBe('3 × 3 at (19, -4)');
    await type(page, 'Control+y');
    await eventually(() => selectionText(page)).toBe('3 × 3 at (-6, -4)');

    await drag(page, [-10, -8], [9, 7]);
    await press(page, 'Random fill');
    expect(await page.$eval('[aria-label="Symmetry"] option', (first) => first.text)).toBe('None');
    await page.select('[aria-label="Symmetry"]', 'D8');
    await press(page, 'Fill at random');
    await eventually(() => selectionText(page)).toBe('16 × 16 at (-8, -8)');
    const filled = await worldOf(page);
    await type(page, 'w', 'x');
    expect(await worldOf(page)).toBe(filled);
    expect(await populationOf(page)).toBeGreaterThan(20);
  });

  test('a cut goes to the clipboard as RLE with its rule, and comes back as a ghost', async () => {
    const page = await openWith('Select', 'rule=B36/S23');
    await allowClipboard(page);
    await setCells(page, ...GLIDER);
    await drag(page, [0, 0], [2, 2]);
    await page.evaluate(() => getSelection()!.selectAllChildren(document.querySelector('#readout')!));
    await type(page, 'Control+x');
    await messageMatching(page, /Cut 5 cells/);
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      'x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n',
    );
    await type(page, 'h', 'Control+v');
    await ghostShown(page);
    expect(await worldOf(page)).toBe('');
    await drag(page, [-5, -5]);
    await page.waitForSelector('.selection-place');
    expect(await worldOf(page)).toBe('-6,-6 .O./..O/OOO');
    await eventually(() => selectionText(page)).toBe('3 × 3 at (-6, -6)');

    await reload(page);
    await type(page, 'Control+v');
    await ghostShown(page);

    // With no tool in hand, any other text is a new world.
    await type(page, 'h');
    await paste(page, '100');
    await page.waitForSelector('#messages [role=alert]');
    expect(await populationOf(page)).toBe(5);
    await paste(page, '2o$2o!');
    await eventually(() => worldOf(page)).toMatch(/ OO\/OO$/);
  });
});

describe('stamping', () => {
  test('the gallery is searched, and a ghost is turned and placed', async () => {
    const page = await openWith('Stamp', 'theme=paper');
    expect(await violationsIn(page, 'dialog')).toEqual([]);
    await pick(page, 'highlife');
    await press(page, 'Switch rule');
    expect((await statusOf(page)).rule).toBe('B36/S23');
    await take(page, 'Stamp');
    await pick(page, 'richard guy glider');
    expect(await violationsIn(page, '#dock')).toEqual([]);
    await setCells(page, [5, 5]);
    await type(page, 'x');
    await drag(page, [5, 5]);
    await eventually(() => worldOf(page)).toBe('4,4 .O./OO./OOO');
    await type(page, 'o', 'Enter');
    await eventually(() => worldOf(page)).toBe('4,4 .O./O../OOO');
  });

  test('nothing is clipped without asking', async () => {
    const page = await openWith('Pencil', 'edges=dead');
    await allowClipboard(page);
    await paste(page, 'x = 5, y = 1\n5o!');
    await ghostShown(page);
    await drag(page, [-20, 0]);
    await messageMatching(page, /hangs over the edge/);
    expect(await worldOf(page)).toBe('');
    await press(page, 'Place the part that fits');
    await page.waitForSelector('.selection-place');
    expect(await worldOf(page)).toBe('-20,0 OOO');

    await paste(page, 'x = 50, y = 1\n50o!');
    await ghostShown(page);
    await drag(page, [0, 5]);
    await messageMatching(page, /50x1, which does not fit a 40x40 world/);
    await press(page, 'Grow to 64x40');
    expect((await statusOf(page)).width).toBe(64);
    await press(page, 'Place');
    await eventually(() => worldOf(page)).toMatch(/^-25,0 O{50}$/);

    // Blank margins that the world has no room for are no reason to refuse a copy.
    await type(page, 'Control+a', 'Control+c');
    await messageMatching(page, /Copied 50 cells|the 50 cells/);
    await page.evaluate(() => life.reset({ size: '52x8' }));
    await press(page, 'Paste');
    await press(page, 'Place');
    await eventually(() => populationOf(page)).toBe(50);

    await paste(page, 'x = 1, y = 1, rule = JvN29\nC!');
    await press(page, 'Paste the cells alone');
    await ghostShown(page);
  });
});

test('the keyboard alone draws, selects and stamps', async () => {
  const page = await open(`size=${SIDE}&start=empty&paused=1`);
  await type(page, 'p');
  await page.waitForSelector('.tool-card');
  await type(page, 'Enter', 'Shift+ArrowRight', 'Shift+ArrowRight', 'ArrowDown', 'Enter');
  expect(await worldOf(page)).toBe('0,0 OOO/..O');
  await type(page, 's', 'Shift+ArrowUp', 'Shift+ArrowLeft', 'Shift+ArrowLeft', 'Enter', 'ArrowUp', 'Enter');
  expect(await worldOf(page)).toBe('0,-1 OOO/..O');
  await type(page, 'Delete', 'b');
  await pick(page, 'glider');
  await type(page, 'ArrowLeft', 'Enter');
  await eventually(() => worldOf(page)).toBe('-2,-2 .O./..O/OOO');

  // Once round the torus, with the view following.
  await type(
    page,
    'l',
    'ArrowUp',
    'ArrowUp',
    'Enter',
    ...Array<string>(SIDE + 9).fill('ArrowRight'),
    'Enter',
  );
  expect(await populationOf(page)).toBe(5 + SIDE);
  await type(page, 'Escape');
  await page.waitForSelector('[aria-label="Draw"][aria-pressed="false"]');
});

describe('building', () => {
  const numbersOf = (page: Page) =>
    page.$$eval('.number-field input', (fields) => fields.map((field) => Number(field.value)));
  const phaseText = (page: Page) => page.$eval('.selection-phase', (output) => output.textContent);

  async function typeInto(page: Page, label: string, text: string) {
    await page.locator(`::-p-aria([name="${label}"][role="spinbutton"])`).click();
    await page.keyboard.type(`${text}\n`);
  }

  test.each(['cpu', 'webgl2', 'webgpu'])(
    "a stamp lands where put does with its card's numbers, on %s",
    async (engine) => {
      const page = await openWith('Stamp', `engine=${engine}`);
      await pick(page, 'glider');
      await type(page, 'Shift+W', 'Shift+W', 'w', 'x', 'Shift+Q');
      await press(page, 'Step on by itself');
      await typeInto(page, 'x', '-7');
      await typeInto(page, 'y', '18');
      await eventually(() => numbersOf(page)).toEqual([2, -7, 18]);
      await press(page, 'Place');
      await eventually(() => populationOf(page)).toBe(5);
      const stamped = await worldOf(page);
      await page.evaluate(async () => {
        await life.reset();
        await life.put('glider', { x: -7, y: 18, turns: 1, flip: true, phase: 2 });
      });
      expect(await worldOf(page)).toBe(stamped);
      const seen = await page.evaluate(async () => [
        ...(await life.getCells({ x: -9, y: 16, width: 8, height: 8 })),
      ]);
      expect(seen.filter(Boolean)).toHaveLength(5);
    },
  );

  test('a phase that a stamp cannot have is refused, and the card keeps the true one', async () => {
    const page = await openWith('Stamp');
    await pick(page, 'r-pentomino');
    await typeInto(page, 'Phase', '3');
    await typeInto(page, 'Phase', '-1');
    await messageMatching(page, /Only an oscillator or a spaceship/);
    await eventually(async () => (await numbersOf(page))[0]).toBe(3);
    expect(await violationsIn(page, '.tool-card')).toEqual([]);
  });

  test('a selection steps by itself, and its card says how far', async () => {
    const page = await openWith('Select');
    await page.evaluate(() => Promise.all([life.put('glider'), life.put('3o!', { x: -9, y: -9 })]));
    await drag(page, [-1, -1], [4, 4]);
    await type(page, ...Array(6).fill('Shift+W'));
    await press(page, 'Step back by itself');
    await eventually(() => phaseText(page)).toBe('Phase 5');
    await undo(page);
    await eventually(() => phaseText(page)).toBe('Phase 6');
    await type(page, 'Shift+Q', 'Shift+Q');
    await eventually(() => phaseText(page)).toBe('Phase 4');
    expect(await selectionText(page)).toBe('3 × 3 at (1, 1)');
    await press(page, 'Random fill');
    expect(await violationsIn(page, '.tool-card')).toEqual([]);
    await press(page, 'Clear the selection');
    await eventually(() => worldOf(page)).toBe('-9,-9 OOO');
  });
});
