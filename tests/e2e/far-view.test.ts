import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import type { App } from '../../src/ui/shell/app.ts';
import { command, eventually, inTime, messageMatching, press, statusOf, useApp } from '../support/app.ts';
import { textOf } from '../support/page-checks.ts';

declare const app: App;

const { open } = useApp();
/** A multiple of the grid's ten cells and of the sampler's squares. */
const FAR = 5 * 2 ** 48;

/** With reduced motion, every flight takes one frame. */
function openStill(address: string, isOnGpu = false) {
  return open(`${address}&paused=1`, {
    graphics: isOnGpu ? 'webgl2' : 'none',
    prepare: async (page) => {
      await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
      await page.evaluateOnNewDocument(`
        window.torusLifeDrawsOnGpu = ${isOnGpu};
        const handOver = window.onTorusLifeApp;
        window.onTorusLifeApp = (app) => handOver(window.app = app);`);
    },
  });
}

function isAllInView(page: Page) {
  return page.evaluate(async () => {
    const box = (await simulation.read.bounds())!;
    const [from, to] = [camera.project(box), camera.project({ x: box.x + box.width, y: box.y + box.height })];
    return from.x > 0 && from.y > 0 && to.x < innerWidth && to.y < innerHeight && to.x - from.x > 100;
  });
}

test.each([
  ['Canvas 2D', false],
  ['the shaders', true],
])('with %s, cells far out look as they do near, and a giant is shown whole', async (_, isOnGpu) => {
  const page = await openStill('start=empty&edges=open&engine=hashlife&trails=0', isOnGpu);
  const { differences, lit } = await page.evaluate(async (far) => {
    const picture = async () => {
      await app.view.finishPicture();
      const context = new OffscreenCanvas(550, 350).getContext('2d')!;
      app.view.capture(context);
      return context.getImageData(0, 0, 550, 350).data;
    };
    const litIn = (bytes: Uint8ClampedArray) => bytes.filter((byte, at) => at % 4 === 1 && byte > 80).length;
    for (const corner of [0, far])
      for (const [x, y] of [
        [1, 0],
        [2, 1],
        [0, 2],
        [1, 2],
        [2, 2],
      ])
        await life.setCell(corner + x, y - corner, 1);
    const found = { differences: [] as number[], lit: [] as number[] };
    for (const [rule, zoom] of [
      ['Life', 96],
      ['B2/S34H', 40],
    ] as const) {
      await simulation.configure({ rule });
      const pictures = [];
      for (const corner of [0, far]) {
        camera.moveTo({ x: corner, y: -corner, zoom });
        camera.panBy(-7, -11);
        pictures.push(await picture());
      }
      const [near, distant] = pictures;
      found.differences.push(near.filter((byte, at) => Math.abs(byte - distant[at]) > 8).length);
      found.lit.push(litIn(distant));
    }
    await life.load('#CXRLE Pos=0,0\nx = 1, y = 1, rule = B1/S12\no!');
    await life.step(3n * 2n ** 140n);
    await life.status();
    camera.moveTo(app.view.wholeWorldPose());
    found.lit.push(litIn(await picture()));
    return found;
  }, FAR);
  expect(differences).toEqual([0, 0]);
  expect(Math.min(...lit)).toBeGreaterThan(1000);
  expect((await page.$('.gpu-picture')) !== null).toBe(isOnGpu);
});

test('the switch keeps a gun in view until the user zooms, and a dive reaches a glider', async () => {
  const page = await openStill('start=gosper-gun&engine=hashlife');
  const isPressed = () => page.$eval('input[aria-label="Keep in view"]', (box) => box.checked);
  await command(page, 'Keep in view');
  await page.evaluate('life.step(10n ** 15n)');
  await eventually(() => isAllInView(page)).toBe(true);
  expect(await isPressed()).toBe(true);
  await page.keyboard.press('+');
  await eventually(isPressed).toBe(false);
  await command(page, 'Dive to');
  await eventually(() => page.evaluate(() => camera.pose.zoom)).toBe(8);
  expect(await page.evaluate(() => life.getCell(camera.pose.x - 0.5, camera.pose.y - 0.5))).toBe(1);
});

test('the whole world is shown as it is just after a leap, and a sentence rounds its generation', async () => {
  const page = await openStill('start=gosper-gun&engine=hashlife');
  await page.evaluate(async () => {
    await life.step(2n ** 200n);
    await simulation.idle();
    app.commands.runById('fit');
  });
  await eventually(() => isAllInView(page)).toBe(true);
  await command(page, 'poster');
  await page.waitForSelector('.clip-note ::-p-text(generation ≈1.607×10⁶⁰)');
});

test('far out the pencil draws the cell under it, and from afar tools refuse what is too large', async () => {
  const page = await openStill('start=glider&engine=hashlife');
  const pixel = await page.evaluate((far) => {
    camera.moveTo({ x: far, y: -far, zoom: 96 });
    return camera.project({ x: far - 1, y: 1 - far });
  }, FAR);
  const isDrawn = () => page.evaluate((far) => life.getCell(far - 2, 1 - far), FAR);
  await page.keyboard.press('p');
  await page.waitForSelector('.tool-card');
  await page.mouse.click(pixel.x - 2, pixel.y + 2);
  await eventually(isDrawn).toBe(1);
  await page.evaluate(() => camera.moveTo({ x: 0, y: 0, zoom: 1 / 900 }));
  await page.keyboard.press('l');
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(600, 400);
  await page.mouse.up();
  await messageMatching(page, /A stroke can reach/);
  await page.evaluate(() => camera.moveTo({ x: 0, y: 0, zoom: 1e-9 }));
  await page.mouse.click(400, 400);
  await messageMatching(page, /Zoom in to draw/);
  await command(page, 'Select all');
  await press(page, 'Cut');
  await messageMatching(page, /Select a part/);
  await page.evaluate(() => simulation.undo());
  expect(await isDrawn()).toBe(0);
});

test('a scene reaches a trillion generations, dives and plays, and Undo brings the world back', async () => {
  const page = await openStill('start=glider');
  await command(page, 'Scenes');
  await press(page, 'A trillion generations');
  await eventually(() => page.evaluate(() => simulation.playing && simulation.engineChoice)).toBe('auto');
  expect((await statusOf(page)).generation).toBeGreaterThanOrEqual(1e12);
  expect(await page.evaluate(() => camera.pose.zoom)).toBe(7);
  await page.click('.scene-card ::-p-text(Undo)');
  await eventually(async () => (await statusOf(page)).population).toBe(5);
  expect(await page.evaluate(() => camera.pose.zoom)).toBe(12);
});

test('the readout says that the scene is leaping, until a touch of the view stops it', async () => {
  const page = await open('start=glider&paused=1');
  await command(page, 'Scenes');
  await press(page, 'A trillion generations');
  await inTime(page, () => page.evaluate(() => simulation.generation > 1)).toBe(true);
  expect(await textOf(page, '#readout')).toContain('leaping');
  await page.mouse.click(400, 400);
  await eventually(() => page.evaluate(() => simulation.engineChoice)).toBe('auto');
  expect(await textOf(page, '#readout')).toContain('paused');
  expect(await statusOf(page)).toMatchObject({
    playing: false,
    generation: expect.toSatisfy((at) => at < 1e12),
  });
  await page.waitForSelector('input[aria-label="Keep in view"]:not(:checked)');
});
