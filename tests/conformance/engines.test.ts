import { describe, expect, test } from 'vitest';
import type { KernelShape } from '../../src/engines/gpu/kernel-shape.ts';
import { SCENARIOS } from './scenarios.ts';
import {
  CHROMIUM,
  GROWTH_SCENARIO,
  testBatches,
  testEngines,
  testSoups,
  testWebGpuKernels,
  useHarness,
  webGpuShapes,
} from './suite.ts';

const { inBrowser, reload } = useHarness(CHROMIUM);

/** Each compiles kernels of its own, and is not about their length. `tests/slow` runs WebGPU's at full length. */
const IN_SHORT_PASSES = ['random rules of every family', 'a world taller than a texture'];

testEngines(
  inBrowser,
  ['webgpu', 'webgl2'],
  Object.keys(SCENARIOS).filter((name) => name !== GROWTH_SCENARIO),
  IN_SHORT_PASSES,
);
testEngines(inBrowser, ['cpu']);
testBatches(inBrowser, ['webgpu', 'webgl2']);

test.each([
  ['webgl2', 'wrong', /computed test worlds wrongly/, 'cpu'],
  ['webgl2', 'too tall', /1x5000 are too large/, 'webgl2'],
  ['webgl2', 'lost in cells', /was lost.*on the CPU/, 'cpu'],
  ['webgpu', 'lost in fates', /was lost.*on the CPU/, 'cpu'],
] as const)(
  'a batch on %s that is %s goes on, on the CPU, and says so',
  async (engine, fault, notice, engineName) => {
    const outcome = await inBrowser('runBatchWithFault', engine, fault);
    expect(outcome).toEqual({ notices: [expect.stringMatching(notice)], engineName });
  },
);

testSoups(inBrowser, [['C1', 'B3/S23', 48]]);

test.each([
  ['wrong', /ran test soups wrongly/],
  ['lost', /was lost.*on the CPU/],
] as const)('a hunt whose GPU is %s goes on, on the CPU, and says so once', async (fault, notice) => {
  expect(await inBrowser('runSoupsWithFault', fault)).toEqual({
    notices: [expect.stringMatching(notice)],
    hasReports: false,
  });
});

// Those that only a timed trial can pick are in `tests/slow`.
describe('kernels', () => {
  testWebGpuKernels(inBrowser, webGpuShapes(1));

  test.each(['strips', 'shared'])('webgpu %s with dead edges and another rule', async (kind) => {
    const shape = [...webGpuShapes().values()].find((other) => other.kind === kind && other.texels === 1)!;
    await inBrowser('runKernel', 'webgpu', shape, 'dead', 'B1357/S02468');
  });

  // A software GPU runs these rules in strips in the scenarios above. More pairings are in `tests/slow`.
  test.each(['B0123478/S0123467', '345/2/4'])('webgpu shared with %s', async (rule) => {
    const shape: KernelShape = { kind: 'shared', generations: 16, texels: 1, rows: 64, threads: 96 };
    await inBrowser('runKernel', 'webgpu', shape, 'torus', rule);
  });

  test('webgl2 strips that write half of their rows at a time, with ages', async () => {
    const shape: KernelShape = { kind: 'strips', generations: 2, texels: 1, rows: 4, threads: 1 };
    await inBrowser('runKernel', 'webgl2', shape, 'torus', 'B2/S/C3');
  });

  test.each([
    ['345/2/4', 'dead'],
    ['345/2/256', 'torus'],
  ] as const)('webgl2 a row of every plane at a time, with %s and %s edges', async (rule, edges) => {
    const shape: KernelShape = { kind: 'single', generations: 1, texels: 1, rows: 8, threads: 1 };
    await inBrowser('runKernel', 'webgl2', shape, edges, rule);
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

  test('the winner of the timed trial is used on the next visit, and only on that GPU', async () => {
    expect(await inBrowser('generationsFusedOn', 'one GPU', false)).toBe(2);
    expect(await inBrowser('generationsFusedOn', 'one GPU', true)).toBe(3);
    await reload();
    expect(await inBrowser('generationsFusedOn', 'one GPU', false)).toBe(3);
    expect(await inBrowser('generationsFusedOn', 'another GPU', false)).toBe(2);
  });
});
