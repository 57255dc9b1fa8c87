// The Uno's panel with no hardware: the preview, the virtual board, and the words for each kind of trouble.

import type { KeyInput, Page } from 'puppeteer';
import { describe, expect, test } from 'vitest';
import { EMPTY, litCells } from '../firmware/rig.ts';
import {
  choose,
  eventually,
  messageMatching,
  PHONE,
  press,
  statusOf,
  unfold,
  useApp,
} from '../support/app.ts';
import { violationsIn } from '../support/axe.ts';
import {
  cellsOf,
  expectLinkToSay,
  onlyLed,
  PREVIEW,
  rowsOf,
  VIRTUAL_MATRIX,
} from '../support/serial-page.ts';

// Emulated graphics slow every frame, so only the GPU engines' own tests have them.
const { open } = useApp();

async function openSection(query: string, prepare?: (page: Page) => Promise<unknown>) {
  const page = await open(query, { prepare, viewport: { width: 1100, height: 1000 } });
  await unfold(page, 'Arduino Uno');
  await page.waitForSelector(PREVIEW, { visible: true });
  return page;
}

async function withVirtualUno(query: string) {
  const page = await openSection(query);
  await press(page, 'Virtual Uno');
  await expectLinkToSay(page, /Linked to the virtual Uno/);
  return page;
}

const pressOnCard = (page: Page, label: string) =>
  page.locator(`.uno-card button::-p-text(${label})`).click();
const cursorOf = (page: Page) => rowsOf(page, PREVIEW, 'cursor');

async function type(page: Page, ...keys: KeyInput[]) {
  for (const key of keys) await page.keyboard.press(key);
}

function redPixelsOn(page: Page) {
  return page.$eval('canvas#world', (canvas) => {
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let index = 0; index < data.length; index += 4)
      if (data[index] > 200 && data[index + 1] < 110) count++;
    return count;
  });
}

describe('the preview on a GPU', () => {
  test.each(['webgpu', 'webgl2'])(
    'on %s shows an 8×8 world exactly, and reduces a large one',
    async (engine) => {
      const page = await openSection(`engine=${engine}&size=8&seed=2&rule=345/2/4&paused=1`);
      await page.evaluate(() => life.step(2));
      await eventually(() => rowsOf(page, PREVIEW)).toEqual(await cellsOf(page));
      await page.evaluate(async () => {
        await life.reset({ size: '1024', start: 'empty' });
        await simulation.edit.toggle({ x: 1000, y: 300 });
      });
      await eventually(() => rowsOf(page, PREVIEW)).toEqual(onlyLed(7, 2));
    },
  );
});

describe('the preview', () => {
  test('has three modes, and an outline on the canvas', async () => {
    const page = await openSection('size=2048&seed=1&paused=1');
    await eventually(async () => litCells(await rowsOf(page, PREVIEW)).length).toBeGreaterThan(28);
    expect(litCells(await rowsOf(page, PREVIEW)).length).toBeLessThan(36);

    await choose(page, 'Matrix shows', '8 × 8 cells at the cursor');
    await eventually(() => rowsOf(page, PREVIEW)).toEqual(await cellsOf(page, 1020, 1020));
    await eventually(() => redPixelsOn(page)).toBeGreaterThan(40);
    await page.locator('#panel label:has([aria-label="Outline"])').click();
    await eventually(() => redPixelsOn(page)).toBe(0);

    // At three pixels to a cell, the second cell is near the screen's right edge and the first is far off it.
    await page.evaluate(async () => {
      await life.reset({ start: 'empty' });
      for (const x of [-1000, 170]) await life.setCell(x, 10, 1);
    });
    await choose(page, 'Matrix shows', 'The visible area');
    await eventually(() => rowsOf(page, PREVIEW)).toEqual(onlyLed(7, 4));
    await page.mouse.move(700, 500);
    await page.mouse.down();
    await page.mouse.move(290, 500);
    await page.mouse.up();
    await eventually(() => rowsOf(page, PREVIEW)).toEqual(onlyLed(4, 4));
    await choose(page, 'Matrix shows', 'The whole world');
    await eventually(async () => litCells(await rowsOf(page, PREVIEW))).toEqual([
      { x: 0, y: 4 },
      { x: 4, y: 4 },
    ]);
  });
});

describe('the virtual Uno', () => {
  test('shows the world, obeys its buttons, and plays alone when unlinked', async () => {
    const page = await withVirtualUno('size=8&seed=4&paused=1');
    await eventually(() => rowsOf(page, VIRTUAL_MATRIX)).toEqual(await cellsOf(page));
    await pressOnCard(page, 'Step');
    await eventually(() => statusOf(page)).toMatchObject({ generation: 1 });
    await pressOnCard(page, 'Randomize');
    await eventually(async () => (await statusOf(page)).seed).not.toBe(4);
    await eventually(() => rowsOf(page, VIRTUAL_MATRIX)).toEqual(await cellsOf(page));
    expect(await violationsIn(page, '.uno-card', '#panel')).toEqual([]);

    const before = await statusOf(page);
    await press(page, 'Link to the page');
    await expectLinkToSay(page, /No board/);
    const pictures = new Set<string>();
    await eventually(
      async () => pictures.add((await rowsOf(page, VIRTUAL_MATRIX)).join()).size,
    ).toBeGreaterThan(4);
    expect(await statusOf(page)).toEqual(before);

    await press(page, 'Link to the page');
    await expectLinkToSay(page, /Linked/);
    await pressOnCard(page, 'Play/pause');
    await eventually(() => statusOf(page)).toMatchObject({ playing: true });
    await press(page, 'Close the virtual Uno');
    await expectLinkToSay(page, /No board/);
    await eventually(() => page.workers().filter((worker) => worker.url().includes('uno'))).toEqual([]);
  });

  test('its joystick works by keyboard in both modes, and travels when held at the rim', async () => {
    const page = await withVirtualUno('size=1000&start=empty&paused=1');
    await choose(page, 'Matrix shows', '8 × 8 cells at the cursor');
    await page.focus('.uno-stick');
    await type(page, 'ArrowLeft', 'ArrowLeft', 'ArrowDown');
    await eventually(() => cursorOf(page)).toEqual(onlyLed(2, 5));
    await type(page, 'Enter');
    await eventually(() => cellsOf(page, 496, 496)).toEqual(onlyLed(2, 5));

    await choose(page, 'Stick mode', 'Each push nudges');
    await eventually(() => page.$eval('.uno-stick', (stick) => stick.getAttribute('style'))).toMatch(
      /--x: 0\.50/,
    );
    await page.focus('.uno-stick');
    await page.keyboard.down('ArrowRight');
    await eventually(() => rowsOf(page, PREVIEW)).toEqual(EMPTY);
    await page.keyboard.up('ArrowRight');
    await type(page, 'Enter');
    await eventually(() => statusOf(page)).toMatchObject({ population: 2 });
  });

  test('fits a phone, where a finger drags and clicks its joystick', async () => {
    const page = await open('size=8&start=empty&paused=1&theme=paper', { viewport: PHONE });
    await press(page, 'Settings');
    await unfold(page, 'Arduino Uno');
    await press(page, 'Virtual Uno');
    await expectLinkToSay(page, /Linked/);
    await page.waitForSelector('#panel .tp-rotv-cpl:not(.tp-rotv-expanded)');
    const boxOf = async (selector: string) => (await (await page.$(selector))!.boundingBox())!;
    const [card, dock, pad] = await Promise.all(['.uno-card', '#dock', '.uno-stick'].map(boxOf));
    expect(card.x + card.width).toBeLessThan(PHONE.width);
    expect(card.y + card.height).toBeLessThan(dock.y);

    const finger = await page.touchscreen.touchStart(pad.x + pad.width / 2, pad.y + pad.height / 2);
    await finger.move(pad.x + pad.width, pad.y);
    await finger.end();
    await eventually(() => rowsOf(page, VIRTUAL_MATRIX)).toEqual(onlyLed(7, 0));
    await page.tap('.uno-knob');
    await eventually(() => cellsOf(page)).toEqual(onlyLed(7, 0));
    expect(await violationsIn(page, '.uno-card', '#panel')).toEqual([]);
  });
});

describe('trouble is put in plain words, and the world plays on', () => {
  /** The chooser gives a port that another program holds if all ports are shown, and is cancelled otherwise. */
  const FAKE_SERIAL = `Object.defineProperty(navigator, 'serial', { value: Object.assign(new EventTarget(), {
    getPorts: async () => [],
    async requestPort({ filters }) {
      if (filters) throw new DOMException('No port selected by the user.', 'NotFoundError');
      return { open: () => Promise.reject(new DOMException('Failed to open serial port.', 'NetworkError')) };
    },
  }) })`;

  test('a cancelled chooser, and a busy port', async () => {
    const page = await openSection('size=32', (fresh) => fresh.evaluateOnNewDocument(FAKE_SERIAL));
    await press(page, 'Connect');
    await expectLinkToSay(page, /No port was chosen/);
    await press(page, 'All ports');
    await expectLinkToSay(page, /The port is busy/);
    expect(await statusOf(page)).toMatchObject({ playing: true });
  });

  test('a board that is plugged in later wakes the folded section', async () => {
    const page = await open('size=32', { prepare: (fresh) => fresh.evaluateOnNewDocument(FAKE_SERIAL) });
    expect(await page.$('.uno-status')).toBeNull();
    await page.evaluate(async () => {
      const port = await navigator.serial.requestPort({});
      navigator.serial.getPorts = async () => [port];
      navigator.serial.dispatchEvent(new Event('connect'));
    });
    await messageMatching(page, /Arduino Uno: The port is busy/);
  });

  test('no Web Serial, where the keys still reach the section and the virtual Uno', async () => {
    const page = await open('size=32', {
      prepare: (fresh) => fresh.evaluateOnNewDocument('delete Navigator.prototype.serial'),
    });
    await type(page, 'u');
    await expectLinkToSay(page, /no Web Serial/);
    await eventually(() => page.evaluate(() => document.activeElement?.textContent)).toBe('Connect');
    await page.keyboard.down('Shift');
    await type(page, 'U');
    await expectLinkToSay(page, /Linked to the virtual Uno/);
    await page.waitForSelector('.uno-stick:focus');
    expect(await statusOf(page)).toMatchObject({ playing: true });
  });
});
