import { expect, test } from 'vitest';
import { LifeError } from '../../src/base/errors.ts';
import { growUntilFull } from '../../src/benchmark/growth.ts';
import { reportOf } from '../../src/benchmark/report.ts';

const PLAN = { firstSide: 4096, largestSide: 65536, leastGenerations: 48 };

/** A card with these rates, in trillions, from the first side on. It fails where there is an error instead. */
const grow = (...rates: (number | Error)[]) =>
  growUntilFull(PLAN, async (side) => {
    const rate = rates[Math.log2(side / PLAN.firstSide)];
    if (rate instanceof Error) throw rate;
    return rate * 1e12;
  });
const noMemory = new LifeError('too-large', 'No memory.');

test.each([
  ['full', [1, 3, 5, 5.1, 9], 32768, 4],
  ['full', [1, 3, 2, 9], 8192, 3],
  ['largest', [1, 2, 3, 4, 5], 65536, 5],
  ['memory', [1, 2, noMemory], 8192, 2],
  ['lost', [1, new LifeError('device-lost', 'Lost.')], 4096, 1],
  ['time', [0.004, 0.005, 9], 8192, 2],
])('a world stops growing, by %s, and the best size is kept', async (endedBy, rates, side, sizesTried) => {
  expect(await grow(...rates)).toMatchObject({ endedBy, side, tried: { length: sizesTried } });
});

test('there is no figure without a first world, or after cancelling', async () => {
  await expect(grow(noMemory)).rejects.toBe(noMemory);
  await expect(grow(1, new LifeError('cancelled', 'Cancelled.'))).rejects.toThrow('Cancelled.');
});

test('the report gives each size, says what cut a figure short, and tells software from a card', async () => {
  const report = reportOf({
    adapters: [
      { engine: 'webgpu', name: 'Big Card', emulated: false },
      { engine: 'webgl2', name: 'llvmpipe', emulated: true },
    ],
    baseline: 1e12,
    results: [
      { label: 'webgpu', kernel: 'tiles', emulated: false, ...(await grow(1, 2, noMemory)) },
      { label: 'webgl2', kernel: 'strips', emulated: true, ...(await grow(0.01, 0.009)) },
    ],
    hunts: [{ engine: 'webgpu', rate: 123_456, cores: 8, emulated: false }],
    missing: [],
  });
  expect(report).toContain('webgpu ran on Big Card.\nwebgl2 ran on llvmpipe (software, not a GPU).');
  expect(report).toContain('The figure for webgpu may be low: a world beyond 8192² did not fit.');
  expect(report).not.toContain('figure for webgl2');
  expect(report).toContain("123000 of Catagolue's soups a second on 8 cores and webgpu.");
  expect(report).toMatch(/\| webgpu \| 2000 +\| 2× +\| 8192² \| tiles +\|/);
  expect(report).toMatch(/\| webgl2 \| 10 +\| 0.01× \| 4096² \| strips, in software \|/);
});
