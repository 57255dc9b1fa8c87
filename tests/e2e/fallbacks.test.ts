import type { Page } from 'puppeteer';
import { describe, expect, test } from 'vitest';
import { eventually, messageMatching, statusOf, useApp } from '../support/app.ts';
import { coloursAt, isBright } from '../support/pixels.ts';

/** Gives the software GPU a real one's name, to see what `auto` picks on a user's machine. */
const disguiseGpu = (page: Page) =>
  page.evaluateOnNewDocument(() => {
    const { getParameter } = Object.getOwnPropertyDescriptors(WebGL2RenderingContext.prototype);
    WebGL2RenderingContext.prototype.getParameter = function (name) {
      const UNMASKED_RENDERER = 0x9246;
      return name === UNMASKED_RENDERER ? 'A real GPU' : getParameter.value!.call(this, name);
    };
    Object.defineProperty(GPUAdapter.prototype, 'info', {
      get: () => ({ description: 'A real GPU', isFallbackAdapter: false }),
    });
  });

const { open } = useApp();

describe.each([
  ['webgpu', 'webgpu'],
  ['webgl2', 'webgl2'],
  ['none', 'cpu'],
] as const)('with graphics: %s', (graphics, engine) => {
  test(`auto picks ${engine}, which computes and draws`, async () => {
    const page = await open('size=200&start=r-pentomino&paused=1', { graphics, prepare: disguiseGpu });
    await eventually(async () => (await coloursAt(page, [[550, 350]])).map(isBright)).toEqual([true]);
    await page.evaluate(() => life.step(100));
    expect(await statusOf(page)).toMatchObject({ engine, population: 121 });
  });

  if (graphics !== 'webgpu') {
    test('asking for WebGPU is an error, not a fallback', async () => {
      const page = await open('engine=webgpu', { graphics, wait: false });
      expect(
        await page
          .locator('.fatal')
          .map((card) => card.textContent)
          .wait(),
      ).toContain('WebGPU is not available here');
    });
  }
});

describe('with a faulty WebGPU driver', () => {
  /** In the shaders that match, `from` becomes `to`. With no `to`, compiling them kills the device. */
  const openFaulty = (address: string, shaders: RegExp, from = '', to?: string) =>
    open(address, {
      graphics: 'webgpu',
      viewport: { width: 480, height: 360 },
      async prepare(page) {
        await disguiseGpu(page);
        await page.evaluateOnNewDocument(
          (pattern, wanted, wrong) => {
            const compile = Reflect.get(GPUDevice.prototype, 'createShaderModule');
            GPUDevice.prototype.createShaderModule = function ({ label, code }) {
              if (!new RegExp(pattern).test(`${label} ${code}`)) return compile.call(this, { label, code });
              if (!wrong) this.destroy();
              return compile.call(this, { label, code: code.replace(wanted, wrong ?? '') });
            };
          },
          shaders.source,
          from,
          to,
        );
      },
    });

  test.each([
    ['every step', '256', /^step/, 'centre * 2', 'centre * 4'],
    ['a seam inside a texel', '100', /RAGGED = true/, 'centre * 2', 'centre * 4'],
    ['a world taller than a texture', '128x20000', /^step[^]*FOLD = [^1]/, 'centre * 2', 'centre * 4'],
    ['counting', '256', /^measure/, 'atomicLoad(&tile_count)', '0u'],
  ])('that gets %s wrong, the page says so and goes on with WebGL2', async (_, size, shaders, from, to) => {
    const page = await openFaulty(`size=${size}&start=r-pentomino&paused=1`, shaders, from, to);
    await page.evaluate(() => life.step(3));
    await messageMatching(page, /computed a test soup wrongly, so webgpu cannot/);
    await page.evaluate(() => life.step(97));
    expect(await statusOf(page)).toMatchObject({ engine: 'webgl2', generation: 100, population: 121 });
  });

  test('that a fast kernel kills, the kernel is given up', async () => {
    const page = await openFaulty(
      'size=256&start=r-pentomino&paused=1',
      /^step-shared[^]*TEXELS = 1;\s+const ROWS = 64;/,
    );
    await page.evaluate(() => life.step(100));
    expect(await statusOf(page)).toMatchObject({ engine: 'webgpu', population: 121 });
    expect(await page.evaluate(() => Object.values(localStorage).join())).toContain('"fatal"');
  });
});
