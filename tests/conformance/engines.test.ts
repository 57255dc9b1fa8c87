import fc from 'fast-check';
import type { Browser } from 'puppeteer';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { describeShape, type KernelShape } from '../../src/engines/gpu/kernel-shape.ts';
import { fusedShapes, singleShape } from '../../src/engines/gpu/webgpu/webgpu-shapes.ts';
import { launchBrowser } from '../support/browser.ts';
import { randomMoves } from '../support/random-moves.ts';
import { openSourcePage, type SourcePage } from '../support/source-page.ts';
import { STOP_CASES } from '../support/stop-cases.ts';
import type * as Harness from './harness.ts';
import { SCENARIOS } from './scenarios.ts';

let browser: Browser;
let source: SourcePage<typeof Harness>;

beforeAll(async () => {
  browser = await launchBrowser(process.env.TORUS_LIFE_GPU === 'hardware' ? 'hardware' : 'webgpu');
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

describe.each(['webgpu', 'webgl2', 'cpu'] as const)('%s matches the reference', (engine) => {
  test.each(Object.keys(SCENARIOS))('%s', (name) => inBrowser('runScenario', engine, name));

  test('random edits, steps, undos and seeks', async () => {
    await inBrowser('playAgainstModel', engine, fc.sample(randomMoves, { seed: 1, numRuns: 4 }).flat());
  });

  test.each(STOP_CASES.slice(0, 3))('stop conditions: %s', async (_, options, condition, expected) => {
    expect(await inBrowser('runUntil', { ...options, engine }, condition)).toMatchObject(expected);
  });
});

test('webgpu holds 65536×65536', async () => {
  expect(await inBrowser('runGiant')).toEqual({
    glider: '#CXRLE Pos=-32768,-32768 Gen=12\nx = 3, y = 3, rule = B3/S23:T65536,65536\nbo$2bo$3o!\n',
    population: 2 ** 32,
  });
});

describe('every kernel that any GPU may pick matches the reference', () => {
  const everyShape = [true, false].flatMap((emulated) =>
    [1024, 4096, 65536].flatMap((side) => {
      const size = { width: side, height: side };
      return [singleShape(size, emulated), ...fusedShapes(size, emulated)];
    }),
  );
  const shapes = [...new Map(everyShape.map((shape) => [describeShape(shape), shape]))];

  test.each(shapes)('webgpu %s', async (_, shape) => {
    await inBrowser('runKernel', 'webgpu', shape, 'torus', 'B3/S23');
  });

  test.each(['strips', 'shared'])('webgpu %s with dead edges and another rule', async (kind) => {
    const shape = everyShape.find((other) => other.kind === kind && other.texels === 1)!;
    await inBrowser('runKernel', 'webgpu', shape, 'dead', 'B1357/S02468');
  });

  test.each([2, 4])('webgl2 strips ×%i', async (generations) => {
    const shape: KernelShape = { kind: 'strips', generations, texels: 1, rows: 8, threads: 1 };
    await inBrowser('runKernel', 'webgl2', shape, 'torus', 'B3/S23');
    await inBrowser('runKernel', 'webgl2', shape, 'dead', 'B3/S23');
  });
});

describe('choosing a kernel', () => {
  test('a fused kernel that the driver gets wrong is dropped, with a notice, and the cells stay exact', async () => {
    const notices = await inBrowser('runWithFaultyDriver', ['strips', 'shared']);
    expect(notices[0]).toMatch(/driver got a fast kernel wrong/);
  });

  test('a driver that gets the plainest kernel wrong is refused', async () => {
    await expect(inBrowser('runWithFaultyDriver', ['single'])).rejects.toThrow(
      /computed a test soup wrongly/,
    );
  });

  test('the winner of the timed trial is used on the next visit', async () => {
    const { shape, stored } = await inBrowser('tuneAndRevisit');
    expect(stored).toContain(`fastest near 512²":"${describeShape(shape)}"`);
  });
});
