import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import { eventually, inTime, PHONE, statusOf, useApp } from '../support/app.ts';
import { skipTime } from '../support/page-clock.ts';
import { worldOnScreen } from '../support/layout.ts';
import { boxOfInk, coloursAt, isBright } from '../support/pixels.ts';

const { open, faults } = useApp();
const MIDDLE = { x: 550, y: 350 };
const readout = (page: Page) => page.$eval('#readout dl', (list) => list.textContent);

/** A lone block with no ornaments, so that the only ink on the canvas is the block. */
async function openBlock(options: string, viewport?: typeof PHONE) {
  const page = await open(`start=block&theme=chalk&paused=1&${options}`, { viewport });
  await page.evaluate(() => simulation.setAppearance({ grid: false, glow: false, seam: false }));
  await eventually(async () => (await boxOfInk(page)).width).toBeCloseTo(24, -0.5);
  return page;
}

test.each([
  ['webgpu', 'webgl2'],
  ['cpu', 'reference'],
])('on %s and %s, cells are drawn where they are, and Step moves them', async (...engines) => {
  const page = await open(`engine=${engines[0]}&size=200&start=glider&paused=1`, {
    viewport: { width: 480, height: 480 },
  });
  await page.evaluate(() => simulation.setAppearance({ trails: false }));
  // A pattern is first shown centred, at 12 pixels a cell.
  const points = Array.from({ length: 16 }, (_, at) => [228 + 12 * (at % 4), 228 + 12 * (at >> 2)] as const);
  const picture = async () =>
    (await coloursAt(page, points)).map((colour) => (isBright(colour) ? 'o' : '.')).join('');
  for (const engine of engines) {
    await page.evaluate(
      (name) => Promise.all([simulation.configure({ engine: name }), life.seek(0)]),
      engine,
    );
    await eventually(picture).toBe('.o..' + '..o.' + 'ooo.' + '....');
    await page.keyboard.press('.');
    await eventually(picture).toBe('....' + 'o.o.' + '.oo.' + '.o..');
    await eventually(() => readout(page)).toMatch('Generation1Population5');
    expect(await page.evaluate(() => simulation.device.engineName)).toBe(engine);
  }
});

test('fast play leaves no ghosts behind when it stops', async () => {
  const page = await open('size=64&start=diehard&theme=chalk&speed=max&paused=1');
  await page.evaluate(() =>
    simulation.setAppearance({ grid: false, glow: false, seam: false, trails: true }),
  );
  await eventually(async () => (await boxOfInk(page)).width).toBeGreaterThan(0);
  expect(await page.evaluate(() => life.runUntil({ generation: 200 }))).toMatchObject({ population: 0 });
  await eventually(async () => (await boxOfInk(page)).width).toBe(0);
});

test('a paused page asks for no frames, and draws none', async () => {
  const noteDrawing = () => {
    const unwatched = requestAnimationFrame;
    Object.assign(window, { nextFrame: () => new Promise((resolve) => unwatched(resolve)) });
    const watched = [
      [window, 'requestAnimationFrame'],
      [CanvasRenderingContext2D.prototype, 'drawImage'],
    ] as const;
    for (const [owner, name] of watched) {
      const original = Reflect.get(owner, name);
      Reflect.set(owner, name, function (this: unknown, ...parameters: unknown[]) {
        performance.mark('drawing');
        return Reflect.apply(original, this, parameters);
      });
    }
  };
  const page = await open('size=64&paused=1', { prepare: (tab) => tab.evaluateOnNewDocument(noteDrawing) });
  const drawings = () => page.evaluate(() => performance.getEntriesByName('drawing').length);
  // Each round runs every timer, and a few frames in which a page that never rests would ask for more.
  async function drawingsInRound() {
    const before = await drawings();
    await skipTime(page, 60_000);
    await page.evaluate('simulation.idle().then(nextFrame).then(nextFrame).then(nextFrame)');
    return (await drawings()) - before;
  }
  await eventually(drawings).toBeGreaterThan(0);
  await eventually(async () => [
    await drawingsInRound(),
    await drawingsInRound(),
    await drawingsInRound(),
  ]).toEqual([0, 0, 0]);
});

test('dragging right round the torus comes back to the same place, and the wheel zooms about the pointer', async () => {
  const page = await openBlock('size=200');
  // Four drags of 600 pixels are one lap of 200 cells; the last goes 30 further.
  for (const distance of [600, 600, 600, 630]) {
    await page.mouse.move(100, 450);
    await page.mouse.down();
    await page.mouse.move(100 + distance, 450, { steps: 2 });
    await page.mouse.up();
  }
  await eventually(async () => (await boxOfInk(page)).x).toBeCloseTo(MIDDLE.x + 30, -0.5);
  await page.mouse.move(MIDDLE.x - 70, MIDDLE.y);
  await page.mouse.wheel({ deltaY: -Math.log(2) / 0.002 });
  await inTime(page, () => boxOfInk(page)).toEqual({
    x: expect.closeTo(MIDDLE.x + 130, -0.7),
    y: expect.closeTo(MIDDLE.y, -0.5),
    width: expect.closeTo(48, -0.7),
  });
});

test('a lone block still shows when the whole of the largest world is in view', async () => {
  const page = await openBlock('size=65536', { width: 600, height: 600 });
  await page.evaluate(() => simulation.setAppearance({ theme: 'aurora' }));
  await page.keyboard.press('f');
  await inTime(page, async () => (await boxOfInk(page)).width).not.toBeCloseTo(24, -1);
  await eventually(async () => (await worldOnScreen(page)).width).toBeLessThan(600);
  await eventually(async () => {
    const [ink, world] = [await boxOfInk(page), await worldOnScreen(page)];
    return Math.hypot(ink.x - world.x - world.width / 2, ink.y - world.y - world.height / 2);
  }).toBeLessThan(5);
});

test('frames in the middle of a task that resizes the world do no harm', async () => {
  // It boils for ever, so there are cells to draw wherever the camera looks, and no jump is cut short by sleep.
  const page = await open('size=64&seed=1&rule=B134/S0135&paused=1', {
    viewport: { width: 740, height: 420 },
  });
  const wasHeldBack = await page.evaluate(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const canvas = document.querySelector<HTMLCanvasElement>('#world')!;
    const showsCells = () =>
      canvas
        .getContext('2d')!
        .getImageData(0, 0, canvas.width, canvas.height)
        .data.some((value, at) => at % 4 === 1 && value > 150);
    /** Whether the view, not yet told of the new size, drew no cells. A preview tells it, and ends the chance to see. */
    async function holdsBack(size: number, generation: number) {
      await life.seek(generation);
      while (!showsCells()) await frame();
      // This jump passes the change of size at once.
      const stop = new AbortController();
      const jump = life.seek(2 ** 50, { signal: stop.signal }).catch(() => undefined);
      let isTold = false;
      const stopListening = simulation.on('cells', () => (isTold = true));
      while (simulation.setup.size.width !== size) await frame();
      canvas.dispatchEvent(new WheelEvent('wheel', { deltaY: 20 }));
      // The camera is still laid out for the old size, and would put the new world's cells in the wrong place.
      let isBlank = false;
      const mayLook = () => !isTold;
      for (; !isBlank && mayLook(); isBlank = mayLook() && !showsCells()) await frame();
      stopListening();
      stop.abort();
      await jump;
      return isBlank;
    }
    const results = [];
    for (const size of [200, 32, 9]) {
      const generation = Number(simulation.generation);
      await life.step(4);
      await simulation.configure({ size });
      await life.step(4);
      let result = false;
      // On a busy machine the preview may come before the frame.
      for (let tries = 0; tries < 5 && !result; tries++) result = await holdsBack(size, generation);
      results.push(result);
    }
    return results;
  });
  expect([wasHeldBack, faults]).toEqual([[true, true, true], []]);
  expect(await statusOf(page)).toMatchObject({ width: 9 });
  await eventually(async () => (await boxOfInk(page)).width).toBeGreaterThan(0);
});

test('on a phone the canvas is sharp, nothing overflows, and two fingers pinch', async () => {
  const page = await openBlock('size=400', PHONE);
  expect(
    await page.$eval('canvas#world', (canvas) => [canvas.width, document.documentElement.scrollWidth]),
  ).toEqual([780, 390]);
  const fingers = [await page.touchscreen.touchStart(155, 380), await page.touchscreen.touchStart(235, 380)];
  await fingers[0].move(115, 380);
  await fingers[1].move(275, 380);
  await eventually(async () => (await boxOfInk(page)).width).toBeCloseTo(48, -0.7);
});
