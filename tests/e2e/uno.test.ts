// The Uno's panel with no hardware: the preview, the virtual board, and the words for each kind of trouble.

import { readFileSync } from 'node:fs';
import type { KeyInput, Page } from 'puppeteer';
import { describe, expect, test } from 'vitest';
import { EMPTY, litCells } from '../firmware/rig.ts';
import {
  choose,
  enter,
  eventually,
  inTime,
  messageMatching,
  PHONE,
  press,
  statusOf,
  unfold,
  useApp,
} from '../support/app.ts';
import { installWorkerClock, skipTime } from '../support/page-clock.ts';
import { violationsIn } from '../support/axe.ts';
import { type SerialScript, useScriptedSerial } from '../support/scripted-serial.ts';
import {
  cellsOf,
  expectLinkToSay,
  onlyLed,
  PREVIEW,
  rowsOf,
  VIRTUAL_MATRIX,
} from '../support/serial-page.ts';

// Emulated graphics slow every frame, so only the GPU engines' own tests have them.
const { open, faults } = useApp();

async function openSection(query: string, viewport = { width: 1100, height: 1000 }) {
  const page = await open(query, { viewport });
  await page.keyboard.press('u');
  await page.waitForSelector(PREVIEW, { visible: true });
  return page;
}

const pressOnCard = (page: Page, label: string) =>
  page.locator(`.uno-card button::-p-text(${label})`).click();
const cursorOf = (page: Page) => rowsOf(page, PREVIEW, 'cursor');

async function type(page: Page, ...keys: KeyInput[]) {
  for (const key of keys) await page.keyboard.press(key);
}

function redPixelsOn(page: Page) {
  return page.$eval('canvas#overlays', (canvas) => {
    if (canvas.hidden) return 0;
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let index = 0; index < data.length; index += 4)
      if (data[index] > 200 && data[index + 1] < 110) count++;
    return count;
  });
}

test('on each GPU engine the preview shows an 8×8 world exactly, and reduces a large one', async () => {
  // A small window, since an emulated GPU is slow to fill it.
  const page = await openSection('engine=webgpu&size=8&rule=345/2/4&paused=1', { width: 360, height: 600 });
  await page.$eval(PREVIEW, (preview) => preview.scrollIntoView());
  for (const engine of ['webgpu', 'webgl2'] as const) {
    await page.evaluate(async (engine) => {
      await life.reset({ engine, size: '8', start: 'random', seed: 2 });
      await life.step(2);
    }, engine);
    expect(await statusOf(page)).toMatchObject({ engine });
    await eventually(() => rowsOf(page, PREVIEW)).toEqual(await cellsOf(page));
    await page.evaluate(async () => {
      await life.reset({ size: '20000x64', start: 'empty' });
      await simulation.edit.toggle({ x: 9000, y: -12 });
    });
    await eventually(() => rowsOf(page, PREVIEW)).toEqual(onlyLed(7, 2));
  }
});

describe('the preview', () => {
  test('has three modes, and an outline on the canvas', async () => {
    const page = await openSection('size=2048&seed=1&paused=1');
    await eventually(async () => litCells(await rowsOf(page, PREVIEW)).length).toBeGreaterThan(28);
    expect(litCells(await rowsOf(page, PREVIEW)).length).toBeLessThan(36);

    await choose(page, 'Matrix shows', 'The cells at the cursor');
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
  test('shows the world, plays alone when unlinked, and obeys its buttons and its stick in both modes', async () => {
    const page = await openSection('size=8&seed=4&paused=1');
    await press(page, 'Virtual Uno');
    await expectLinkToSay(page, /Linked to the virtual Uno/);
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
    const board = page.workers().find((worker) => worker.url().includes('uno'))!;
    await installWorkerClock(board);
    await inTime(
      board,
      async () => pictures.add((await rowsOf(page, VIRTUAL_MATRIX)).join()).size,
    ).toBeGreaterThan(4);
    expect(await statusOf(page)).toEqual(before);

    await press(page, 'Link to the page');
    await expectLinkToSay(page, /Linked/);
    await page.evaluate(() => life.reset({ size: '1000', start: 'empty' }));
    await choose(page, 'Matrix shows', 'The cells at the cursor');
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
    await inTime(page, () => rowsOf(page, PREVIEW)).toEqual(EMPTY);
    await page.keyboard.up('ArrowRight');
    await type(page, 'Enter');
    await eventually(() => statusOf(page)).toMatchObject({ population: 2 });

    // At a reset the board's own cursor goes back to row 4. The click shows that its reports have come again.
    await page.$eval('.uno-card', async (card) => {
      card.querySelector<HTMLElement>('[aria-label="Reset the board"]')!.click();
      await new Promise((resolve) =>
        new MutationObserver(resolve).observe(card, { attributeFilter: ['class'] }),
      );
    });
    await page.waitForSelector('.uno-card.linked');
    await type(page, 'Enter');
    await eventually(() => statusOf(page)).not.toMatchObject({ population: 2 });
    expect(litCells(await cursorOf(page))[0].y).toBe(5);

    // The click draws in the state that the pencil has.
    await page.evaluate(() => life.reset({ size: '1000', rule: 'WireWorld', start: 'empty' }));
    await press(page, 'Pencil');
    await (await page.waitForSelector('select[aria-label="State"]'))!.select('3');
    await page.focus('.uno-stick');
    await type(page, 'Enter');
    await eventually(() => page.evaluate(() => life.export('rle'))).toMatch(/^C!/m);

    await pressOnCard(page, 'Play/pause');
    await eventually(() => statusOf(page)).toMatchObject({ playing: true });
    await press(page, 'Close the virtual Uno');
    await expectLinkToSay(page, /No board/);
    await eventually(() => page.workers().filter((worker) => worker.url().includes('uno'))).toEqual([]);
  });

  test('follows the display that is chosen, reaches its far corner, and keeps a picture and a rule', async () => {
    const display = { width: 32, height: 8 };
    const page = await openSection('size=32x8&rule=B36/S23&seed=4&paused=1');
    await press(page, 'Set up the display');
    expect(await violationsIn(page, '.uno-setup')).toEqual([]);
    await page.locator('.uno-choice ::-p-text(FC-16)').click();
    const cells = await cellsOf(page, 0, 0, display);
    await eventually(() => rowsOf(page, PREVIEW)).toEqual(cells);
    await press(page, 'Wiring guide');
    expect(await page.$eval('.uno-wiring .module-grid', (grid) => grid.textContent)).toBe('4321');
    await page.waitForSelector(
      '.uno-wiring ::-p-text(up to brightness 4. For the full 15, they need their own 5 V supply of 1.5 A)',
    );
    await type(page, 'Escape');

    await press(page, 'Virtual Uno');
    await expectLinkToSay(page, /Linked to the virtual Uno/);
    await eventually(() => rowsOf(page, VIRTUAL_MATRIX)).toEqual(cells);
    await press(page, 'Keep this on the board');
    await messageMatching(page, /start from this picture, and play HighLife/);

    await page.evaluate(() => life.reset({ size: '32x8', rule: 'WireWorld', start: 'empty' }));
    await page.focus('.uno-stick');
    await type(page, ...Array(15).fill('ArrowRight'), 'ArrowUp', 'Enter');
    await eventually(() => cellsOf(page, 24, 0)).toEqual(onlyLed(7, 3));
    await press(page, 'Keep this on the board');
    await messageMatching(page, /cannot play WireWorld/);

    await press(page, 'Close the virtual Uno');
    await expectLinkToSay(page, /No board/);
    await press(page, 'Virtual Uno');
    await expectLinkToSay(page, /Linked to the virtual Uno/);
    await press(page, 'Link to the page');
    await press(page, 'Reset the board');
    await eventually(() => rowsOf(page, VIRTUAL_MATRIX)).toEqual(cells);
    expect(await page.evaluate(() => localStorage['torus-life-display-1'])).toMatch(/^\d+,4,0,0,4,1,/);
  });

  test('a remembered display can be written on, with a cell for each LED', async () => {
    const remembered = readFileSync('tests/fixtures/storage/display-1.txt', 'utf8');
    const page = await open('size=300', {
      prepare: (blank) =>
        blank.evaluateOnNewDocument((text) => localStorage.setItem('torus-life-display-1', text), remembered),
    });
    await unfold(page, 'Arduino Uno');
    await press(page, 'Write on it');
    await page.locator('input[aria-label="Text"]').fill('Hannah');
    await type(page, 'Enter');
    await messageMatching(page, /room for about 5 letters/);
    await page.locator('input[aria-label="Text"]').fill('Hello');
    await type(page, 'Enter');
    await eventually(() => statusOf(page)).toMatchObject({
      width: 32,
      height: 8,
      generation: 0,
      population: 73,
      playing: false,
    });
  });

  test('fits a phone, where a finger drags and clicks its joystick', async () => {
    const page = await open('size=8&start=empty&paused=1&theme=paper', { viewport: PHONE });
    await press(page, 'Settings');
    await unfold(page, 'Arduino Uno');
    await press(page, 'Virtual Uno');
    await expectLinkToSay(page, /Linked/);
    await page.waitForSelector('.uno-card[data-sheet]');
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
  const toastsOn = (page: Page) => page.$eval('#messages', (area) => area.textContent);
  const focusOn = (page: Page) => page.evaluate(() => document.activeElement?.textContent);

  test('a board that is busy, pulled out, silent, or plugged in beside the virtual one', async () => {
    const page = await open('size=32', { prepare: useScriptedSerial });
    const act = (action: SerialScript) => page.evaluate(`serialScript.${action}()`);
    expect(await page.$('.uno-status')).toBeNull();
    await act('plugInBusy');
    await messageMatching(page, /Arduino Uno: The port is busy/);
    await press(page, 'Forget port');
    await eventually(() => page.evaluate(() => navigator.serial.getPorts())).toEqual([]);

    await act('plugIn');
    await eventually(() => toastsOn(page)).not.toMatch(/busy/);
    await type(page, 'u');
    await eventually(() => focusOn(page)).toBe('Connect');
    await type(page, 'Enter');
    await expectLinkToSay(page, /^Linked\.$/);
    await type(page, 'u');
    await eventually(() => focusOn(page)).toBe('Linked.');

    await act('fallSilent');
    await enter(page, 'Brightness', '11');
    await skipTime(page, 1000);
    await page.waitForSelector('#panel ::-p-text(Not saved yet)', { visible: true });
    await page.locator('::-p-xpath(//*[@class="tp-fldv_t" and .="Arduino Uno"])').click();
    await page.waitForSelector('.uno-status', { hidden: true });
    await act('unplug');
    await messageMatching(page, /did not confirm the last change/);
    await messageMatching(page, /cable was pulled/);
    await act('plugIn');
    await expectLinkToSay(page, /^Linked\.$/);
    expect(await toastsOn(page)).not.toMatch(/cable was pulled/);

    await act('unplug');
    await expectLinkToSay(page, /cable was pulled/);
    await type(page, 'u');
    await eventually(() => focusOn(page)).toBe('Connect');
    await press(page, 'Connect');
    await expectLinkToSay(page, /No port was chosen/);
    await press(page, 'Virtual Uno');
    await expectLinkToSay(page, /Linked to the virtual Uno/);
    await act('plugIn');
    await press(page, 'Link it instead');
    await expectLinkToSay(page, /^Linked\.$/);
    await page.waitForSelector('.uno-card ::-p-text(Playing alone)');
    await press(page, 'Disconnect');
    await expectLinkToSay(page, /No board is connected/);
    expect(await statusOf(page)).toMatchObject({ playing: true });
  });

  test('with no Web Serial and a failing network, a second try reaches the virtual Uno and the wiring', async () => {
    const page = await open('size=32', {
      prepare: (fresh) => fresh.evaluateOnNewDocument('delete Navigator.prototype.serial'),
    });
    const failOnce = new Set(['uno-panel', 'virtual-uno', 'uno-worker']);
    await page.setCacheEnabled(false);
    await page.setRequestInterception(true);
    page.on('request', (request) => {
      const part = /([a-z]+-[a-z]+)-[\w-]+\.js$/.exec(request.url())?.[1] ?? '';
      void (failOnce.delete(part) ? request.abort() : request.continue());
    });
    await type(page, 'u');
    await messageMatching(page, /could not be downloaded/);
    await type(page, 'u');
    await expectLinkToSay(page, /no Web Serial/);

    await page.keyboard.down('Shift');
    for (const failure of [/could not be downloaded/, /could not start/]) {
      await type(page, 'U');
      await messageMatching(page, failure);
    }
    await type(page, 'U');
    await expectLinkToSay(page, /Linked to the virtual Uno/);
    await page.waitForSelector('.uno-stick:focus');
    expect(await toastsOn(page)).not.toMatch(/could not/);
    expect(faults.splice(0).filter((fault) => !fault.includes('ERR_FAILED'))).toEqual([]);

    await press(page, 'Wiring guide');
    await page.$eval('.uno-wiring img', (diagram) => diagram.decode());
    const wires = await page.$$eval('.uno-wiring tr', (rows) =>
      rows.map(({ cells }) => `| ${[...cells].map((cell) => cell.textContent).join(' | ')} |`),
    );
    const [heading, ...rows] = wires;
    const docs = readFileSync('docs/hardware.md', 'utf8').replaceAll(/ +/g, ' ');
    expect(docs).toContain(heading);
    expect(docs).toContain(`- |\n${rows.join('\n')}\n\n`);
    expect(await violationsIn(page, '.uno-wiring')).toEqual([]);
  });
});
