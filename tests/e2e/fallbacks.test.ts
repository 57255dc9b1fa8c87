import type { Page } from 'puppeteer';
import { describe, expect, test } from 'vitest';
import { eventually, statusOf, useApp } from '../support/app.ts';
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
