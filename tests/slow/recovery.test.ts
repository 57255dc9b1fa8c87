import type { Page } from 'puppeteer';
import { describe, expect, test } from 'vitest';
import type { Life } from '../../src/index.ts';
import { eventually, messageMatching, press, rleOf, statusOf, useApp } from '../support/app.ts';
import { disguiseGpu } from '../support/fake-drivers.ts';
import { coloursAt, isBright } from '../support/pixels.ts';
import { createWorld } from '../support/world.ts';

const { open } = useApp({ needsFullBrowser: true });
const SOUP = 'size=128x48&seed=5&paused=1';
/** Software draws every pixel of every frame. */
const viewport = { width: 320, height: 240 };

declare const loseDevice: () => void;

/** Lets a test take away every device and context that the page has got so far. */
function captureDevices(page: Page) {
  return page.evaluateOnNewDocument(() => {
    const losses: (() => void)[] = [];
    Object.assign(window, { loseDevice: () => losses.splice(0).forEach((lose) => lose()) });
    const requestDevice = Reflect.get(GPUAdapter.prototype, 'requestDevice');
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      const device = await requestDevice.call(this, descriptor);
      losses.push(() => device.destroy());
      return device;
    };
    const getContext = Reflect.get(OffscreenCanvas.prototype, 'getContext');
    OffscreenCanvas.prototype.getContext = function (this: OffscreenCanvas, ...parameters: any[]) {
      const context = Reflect.apply(getContext, this, parameters);
      const extension = parameters[0] === 'webgl2' && context?.getExtension('WEBGL_lose_context');
      if (extension) losses.push(() => extension.loseContext());
      return context;
    };
  });
}

async function makeHistory(world: Life = life) {
  await world.step(9);
  for (let x = -2; x < 2; x++) await world.setCell(x, 3, 1);
  await world.step(4);
  await world.setCell(-64, -24, !(await world.getCell(-64, -24)));
}

function brightPixels(page: Page) {
  return page.$eval('canvas#world', (canvas) => {
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((value, index) => index % 4 === 1 && value > 150).length;
  });
}

async function expectDrawing(page: Page) {
  await eventually(() => brightPixels(page)).toBeGreaterThan(300);
  await page.evaluate(() => life.reset({ start: 'empty' }));
  await eventually(() => brightPixels(page)).toBeLessThan(50);
  await page.evaluate(() => simulation.undo());
  await eventually(() => brightPixels(page)).toBeGreaterThan(300);
}

describe.each(['webgpu', 'webgl2'])('on %s', (engine) => {
  test('a device lost while paused comes back with the same cells, history and picture', async () => {
    const page = await open(`${SOUP}&engine=${engine}`, { prepare: captureDevices, viewport });
    await page.evaluate(makeHistory);
    const [cells, corner] = [await rleOf(page), await page.evaluate(() => life.getCell(-64, -24))];
    await page.evaluate(() => loseDevice());
    await messageMatching(page, /device was lost.*generation 13 /);
    expect(await statusOf(page)).toMatchObject({ engine, generation: 13, playing: false });
    expect(await rleOf(page)).toBe(cells);
    await expectDrawing(page);
    expect(await page.evaluate(() => simulation.undo().then(() => life.getCell(-64, -24)))).toBe(1 - corner);
  });

  test('a device lost in play, and again in a step, changes no cell', async () => {
    const page = await open(`${SOUP}&engine=${engine}&speed=200`, { prepare: captureDevices, viewport });
    await page.evaluate(makeHistory);
    const lostAt = await page.evaluate(async () => {
      life.play();
      await new Promise((resolve) =>
        simulation.on('cells', () => simulation.generation > 20 && resolve(true)),
      );
      loseDevice();
      return Number(simulation.generation);
    });
    await messageMatching(page, /device was lost/);
    await eventually(() => page.evaluate(() => simulation.generation)).toBeGreaterThan(lostAt + 10);
    const generation = await page.evaluate(async () => {
      life.pause();
      const { generation: before } = await life.status();
      const stepping = life.step(10);
      loseDevice();
      await stepping;
      return before + 10;
    });
    expect(await statusOf(page)).toMatchObject({ engine, generation });
    await expectDrawing(page);
    const cells = await rleOf(page);

    const undisturbed = await createWorld({ size: '128x48', seed: 5, engine: 'reference' });
    await makeHistory(undisturbed);
    await undisturbed.seek(generation);
    expect(cells).toBe(await undisturbed.export('rle'));
  });
});

test('a WebGL context that is lost while a shader compiles holds nothing up', async () => {
  const page = await open('size=96&start=r-pentomino&paused=1&engine=webgl2', { viewport });
  await page.evaluate(() => {
    const { prototype } = WebGL2RenderingContext;
    const linkProgram = Reflect.get(prototype, 'linkProgram');
    prototype.linkProgram = function (program) {
      prototype.linkProgram = linkProgram;
      this.linkProgram(program);
      this.getExtension('WEBGL_lose_context')!.loseContext();
    };
    // The step kernel for this width has yet to be compiled.
    void life.step(8);
  });
  await messageMatching(page, /device was lost/);
  expect(await statusOf(page)).toMatchObject({ engine: 'webgl2', generation: 8, population: 18 });
});

test('a device that is lost during a clip ends the clip, and the world is back where it was', async () => {
  const page = await open(`engine=webgl2&${SOUP}`, {
    viewport: { width: 320, height: 568 },
    prepare: captureDevices,
  });
  await page.evaluate(makeHistory);
  const before = [
    await rleOf(page),
    await page.evaluate(() => Object.values(simulation.timeline).map(Number)),
  ];
  await page.keyboard.press('v');
  await press(page, 'GIF');
  await press(page, 'Make the clip');
  await page.waitForFunction(() => simulation.generation > 13, { polling: 20 });
  await page.evaluate(() => loseDevice());
  await messageMatching(page, /lost on the way/);
  expect([
    await rleOf(page),
    await page.evaluate(() => Object.values(simulation.timeline).map(Number)),
  ]).toEqual(before);
});

test.each(['webgpu', 'webgl2'] as const)(
  'auto takes a world from %s to HashLife and back, and draws it through the loss of the GPU',
  async (graphics) => {
    const prepare = async (blank: Page) => {
      await captureDevices(blank);
      await disguiseGpu(blank);
      await blank.evaluateOnNewDocument('torusLifeDrawsOnGpu = true');
    };
    const page = await open('start=block&theme=chalk&paused=1&ui=0', { graphics, viewport, prepare });
    const expectBlockOn = async (engine: string, population: number) => {
      await eventually(() => statusOf(page)).toMatchObject({ engine, population });
      await page.evaluate(() => camera.moveTo({ x: 0, y: 0, zoom: 20 }));
      const places = [
        [165, 125],
        [230, 125],
      ] as const;
      await eventually(async () => (await coloursAt(page, places)).map(isBright)).toEqual([true, false]);
    };
    await expectBlockOn(graphics, 4);
    await page.evaluate(() => life.setCell(10 ** 9, 0, 1));
    await expectBlockOn('hashlife', 5);
    await page.evaluate(() => loseDevice());
    await page.evaluate(() => life.step(1));
    await expectBlockOn('hashlife', 4);
    await page.evaluate(() => life.reset());
    await expectBlockOn(graphics, 4);
  },
);
