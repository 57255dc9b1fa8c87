// The conformance suite, for any browser.

import fc from 'fast-check';
import type { Browser } from 'puppeteer';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { EngineName } from '../../src/engines/engine.ts';
import { describeShape } from '../../src/engines/gpu/kernel-shape.ts';
import { fusedShapes, singleShape } from '../../src/engines/gpu/webgpu/webgpu-shapes.ts';
import { type Graphics, launchBrowser } from '../support/browser.ts';
import { randomMoves } from '../support/random-moves.ts';
import { openSourcePage, type SourcePage } from '../support/source-page.ts';
import { STOP_CASES } from '../support/stop-cases.ts';
import { BATCH_SCENARIOS } from './batch-scenarios.ts';
import type * as Harness from './harness.ts';
import { SCENARIOS } from './scenarios.ts';

export const CHROMIUM: Graphics = process.env.TORUS_LIFE_GPU === 'hardware' ? 'hardware' : 'webgpu';

/** Slow on a software GPU, and about logic that the CPU engine shares. */
export const GROWTH_SCENARIO = 'skipped tiles: growth at the speed of light, with and without B0';

/** Opens `harness.ts` in a browser, for a test file. */
export function useHarness(graphics: Graphics) {
  let browser: Browser;
  let source: SourcePage<typeof Harness>;
  beforeAll(async () => {
    browser = await launchBrowser(graphics);
    source = await openSourcePage(browser, 'tests/conformance/harness.ts');
  });
  afterAll(async () => {
    await source?.close();
    await browser?.close();
  });

  /** Anything on the console, such as a GPU validation error, fails the test too. */
  async function inBrowser<Name extends keyof typeof Harness>(
    name: Name,
    ...parameters: Parameters<(typeof Harness)[Name]>
  ) {
    try {
      return await source.call(name, ...parameters);
    } finally {
      expect.soft(source.faults.splice(0)).toEqual([]);
    }
  }
  return { inBrowser, reload: () => source.reload() };
}

type InBrowser = ReturnType<typeof useHarness>['inBrowser'];

export function testEngines(
  inBrowser: InBrowser,
  engines: readonly EngineName[],
  scenarios = Object.keys(SCENARIOS),
  inShortPasses: readonly string[] = [],
) {
  describe.each(engines)('%s matches the reference', (engine) => {
    test.each(scenarios)('%s', (name) =>
      inBrowser('runScenario', engine, name, inShortPasses.includes(name) ? 'short' : 'default'),
    );

    test('random edits, steps, undos and seeks', async () => {
      await inBrowser('playAgainstModel', engine, fc.sample(randomMoves, { seed: 1, numRuns: 4 }).flat());
    });

    test.each(STOP_CASES.slice(0, 3))('stop conditions: %s', async (_, options, condition, expected) => {
      expect(await inBrowser('runUntil', { ...options, engine }, condition)).toMatchObject(expected);
    });
  });
}

export function testBatches(inBrowser: InBrowser, engines: readonly ('webgpu' | 'webgl2')[]) {
  describe.each(engines)('a batch on %s matches the reference', (engine) => {
    test.each(Object.keys(BATCH_SCENARIOS))('%s', async (name) => {
      expect(await inBrowser('runBatchScenario', engine, name)).toBe(engine);
    });
  });
}

type SoupCase = Parameters<typeof Harness.runSoupsOnGpu>;

export function testSoups(inBrowser: InBrowser, cases: readonly SoupCase[]) {
  test.each(cases)('WebGPU gives the census of the CPU for %s soups under %s', async (...soups) => {
    const { refusal, used, passes, helped, alone } = await inBrowser('runSoupsOnGpu', ...soups);
    expect(refusal).toBeUndefined();
    expect(helped).toEqual(alone);
    // The CPU would get it right from no report at all, so the GPU must be seen to have done the work.
    expect(used).toBeGreaterThan(0.9 * soups[2]);
    expect(passes / used).toBeGreaterThan(20);
  });
}

/** For each kind of GPU and class of world: the single step, and the first `fused` kernels for two states, or all. */
export function webGpuShapes(fused = Infinity) {
  const shapes = [true, false].flatMap((emulated) =>
    [1024, 4096, 65536].flatMap((side) => {
      const size = { width: side, height: side };
      return [
        singleShape(size, emulated),
        ...(fused === Infinity ? [1, 3] : [1]).flatMap((planes) =>
          fusedShapes(size, emulated, planes).slice(0, fused),
        ),
      ];
    }),
  );
  return new Map(shapes.map((shape) => [describeShape(shape), shape]));
}

export function testWebGpuKernels(inBrowser: InBrowser, shapes: ReturnType<typeof webGpuShapes>) {
  test.each([...shapes])('webgpu %s matches the reference', async (_, shape) => {
    await inBrowser('runKernel', 'webgpu', shape, 'torus', 'B3/S23');
  });
}
