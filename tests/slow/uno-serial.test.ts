// The page, Chromium's real Web Serial, a pty, and the real firmware and bootloader on an emulated board.
// The tests are one visit, in order, since each opening of the port waits for the bootloader.

import type { Page } from 'puppeteer';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { WIRING } from '../../src/serial/chain.ts';
import type { Button } from '../../src/serial/protocol.ts';
import { FIRMWARE, FIRST_FIRMWARE, litCells, seenOn } from '../firmware/rig.ts';
import {
  handInsideToTests,
  DESKTOP,
  enter,
  eventually,
  messageMatching,
  press,
  serveApp,
  statusOf,
} from '../support/app.ts';
import { launchSerialBrowser } from '../support/serial-browser.ts';
import { cellsOf, expectLinkToSay, onlyLed, PREVIEW, rowsOf } from '../support/serial-page.ts';

/** Puppeteer turns off what a hidden tab suffers in a real browser. */
const NO_THROTTLING = [
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
];

const faults: string[] = [];
let server: Awaited<ReturnType<typeof serveApp>>;
let bench: Awaited<ReturnType<typeof launchSerialBrowser>>;
let page: Page;

beforeAll(async () => {
  server = await serveApp();
  bench = await launchSerialBrowser({
    origin: server.origin,
    sketch: FIRST_FIRMWARE,
    graphics: 'none',
    launch: { ignoreDefaultArgs: NO_THROTTLING },
  });
  page = await bench.newPage();
  await handInsideToTests(page);
  page.on('pageerror', (error) => faults.push(String(error)));
  await page.setViewport(DESKTOP);
  await page.goto(`${server.url}?engine=cpu&size=8&seed=5&paused=1`);
});
afterEach(() => {
  expect(faults.splice(0)).toEqual([]);
});
afterAll(async () => {
  await bench?.close();
  server?.close();
});

const matrix = () => bench.board.chain.chips[0].picture.rows;

/** Timed by the board's own clock, which may lag on a busy machine. */
async function pressOnBoard(button: Button) {
  for (const isDown of [true, false]) {
    bench.board.setButton(button, isDown);
    const until = bench.board.elapsedMs + 60;
    await eventually(() => bench.board.elapsedMs).toBeGreaterThan(until);
  }
}

test('a granted board with the first firmware links by itself, and is given the new one at a second try', async () => {
  await messageMatching(page, /older firmware/);
  await eventually(matrix).toEqual(await cellsOf(page));
  await press(page, 'Flash firmware');
  await page.waitForSelector('dialog[aria-label="Flash the firmware?"]');
  expect(bench.board.flash.slice(0, FIRST_FIRMWARE.length)).toEqual(FIRST_FIRMWARE);

  await press(page, 'Replace the sketch');
  await eventually(() => bench.board.flash.slice(0, 128)).toEqual(FIRMWARE.slice(0, 128));
  bench.board.flash[100] ^= 1;
  await messageMatching(page, /read back wrong/);
  await press(page, 'Flash firmware');

  const shares = await page.evaluateHandle(() => {
    const [bar, seen] = [document.querySelector<HTMLProgressElement>('.uno-progress')!, [] as number[]];
    new MutationObserver(() => bar.checkVisibility() && seen.push(bar.value)).observe(bar, {
      attributes: true,
    });
    return seen;
  });
  await press(page, 'Replace the sketch');
  await messageMatching(page, /read back correctly/);
  expect(await page.$eval('#messages', (area) => area.textContent)).not.toMatch(/wrong|older/);
  expect(new Set(await shares.jsonValue()).size).toBeGreaterThan(10);
  expect(bench.board.flash.slice(0, FIRMWARE.length)).toEqual(FIRMWARE);
  await expectLinkToSay(page, /^Linked\.$/);
});

test('the board controls the world, and keeps its settings', async () => {
  await eventually(matrix).toEqual(await cellsOf(page));

  await pressOnBoard('step');
  await eventually(() => statusOf(page)).toMatchObject({ generation: 1, playing: false });
  await eventually(matrix).toEqual(await cellsOf(page));
  await pressOnBoard('playPause');
  await eventually(() => statusOf(page)).toMatchObject({ playing: true });
  await pressOnBoard('playPause');
  await eventually(() => statusOf(page)).toMatchObject({ playing: false });
  await pressOnBoard('randomize');
  await eventually(async () => (await statusOf(page)).seed).not.toBe(5);
  await eventually(matrix).toEqual(await cellsOf(page));

  await press(page, 'Clear');
  bench.board.stick = { x: 200, y: 830 };
  await eventually(() => rowsOf(page, PREVIEW, 'cursor')).toEqual(onlyLed(1, 6));
  await eventually(matrix).toEqual(onlyLed(1, 6));
  await pressOnBoard('click');
  await eventually(() => cellsOf(page)).toEqual(onlyLed(1, 6));

  await enter(page, 'Brightness', '11');
  await eventually(() => bench.board.eeprom[2]).toBe(11);
  await eventually(() => bench.board.chain.chips[0].picture.intensity).toBe(11);

  // The virtual board takes the link only when asked, and gives it back.
  await press(page, 'Virtual Uno');
  await page.waitForSelector('.uno-card ::-p-text(Playing alone)');
  await press(page, 'Link to the page');
  await expectLinkToSay(page, /virtual Uno/);
  await press(page, 'Close the virtual Uno');
  await expectLinkToSay(page, /^Linked\.$/);
});

test('a chain of any wiring is set up by saying what it shows', async () => {
  const desk = {
    across: 2,
    down: 2,
    wiring: WIRING.fromBottom + WIRING.snakes + WIRING.turnsOver,
    orientation: 5,
  };
  const seen = () => seenOn(bench.board, desk).rows;
  const question = () => page.$eval('.uno-setup p', (words) => words.textContent);
  await press(page, 'Set up the display');
  await page.locator('.uno-choice ::-p-text(Four modules)').click();
  await eventually(() => bench.board.eeprom[9]).toBe(2);
  await press(page, 'No');
  // The owner answers from the LEDs alone.
  for (let shown = ''; (await question()).includes(' F');) {
    const moduleAt = (place: number) =>
      Array.from({ length: 8 }, (_, y) => seen()[16 * (place >> 1) + 2 * y + (place & 1)]);
    const litPlaces = () => [0, 1, 2, 3].filter((place) => moduleAt(place).some(Boolean));
    await eventually(
      () =>
        litPlaces().length === 1 &&
        litCells(moduleAt(litPlaces()[0])).length === 13 &&
        seen().join() !== shown,
    ).toBe(true);
    shown = seen().join();
    const [place] = litPlaces();
    const letter = moduleAt(place).join();
    if ((await question()).includes('Which module'))
      await press(page, `Row ${(place >> 1) + 1}, column ${(place & 1) + 1}`);
    const looks = await page.$$('.uno-looks button');
    for (const [index, look] of looks.entries()) {
      if ((await rowsOf(page, `.uno-looks button:nth-child(${index + 1}) canvas`)).join() !== letter)
        continue;
      await look.press('Enter');
      break;
    }
  }
  await eventually(seen).toEqual(await rowsOf(page, '.uno-setup .led-matrix'));
  await press(page, 'Yes');
  await page.evaluate(() => life.reset({ size: 16, start: 'random', seed: 3, paused: true }));
  bench.board.stick = { x: 0, y: 0 };
  await eventually(seen).toEqual(await cellsOf(page, 0, 0, { width: 16, height: 16 }));

  await press(page, 'Set up the display');
  await page.locator('.uno-choice ::-p-text(One module)').click();
  await page.locator('.uno-setup .primary').click();
  await page.evaluate(() => life.reset({ size: 8 }));
});

test('the matrix follows a hidden tab, and a pulled cable leaves the simulation alone', async () => {
  await page.evaluate(() => life.reset({ start: 'glider', speed: 20, paused: false }));
  const other = await bench.browser.newPage();
  await other.bringToFront();
  await eventually(() => page.evaluate(() => document.visibilityState)).toBe('hidden');

  // A board that had lost the link would move too, so the page must also be seen to start a new world on it.
  const pictures = new Set<string>();
  await eventually(() => pictures.add(matrix().join()).size).toBeGreaterThan(31);
  await page.evaluate(() => life.reset({ start: 'random', seed: 9, paused: true }));
  await eventually(matrix).toEqual(await cellsOf(page));
  await other.close();
  await page.bringToFront();

  await press(page, 'Play');
  await bench.unplug();
  await expectLinkToSay(page, /cable was pulled/);
  const { generation } = await statusOf(page);
  await eventually(async () => (await statusOf(page)).generation).toBeGreaterThan(generation + 3);
  expect(await statusOf(page)).toMatchObject({ playing: true, seed: 9 });
});
