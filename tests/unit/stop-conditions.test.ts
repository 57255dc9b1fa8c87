import { afterEach, describe, expect, test, vi } from 'vitest';
import { RepeatFinder } from '../../src/analysis/stop/repeat-finder.ts';
import { looksPeriodic } from '../../src/analysis/stop/periodic-population.ts';
import { parseGoal } from '../../src/analysis/stop/stop-conditions.ts';
import { scramble } from '../../src/base/bits.ts';
import { TiledEngine } from '../../src/engines/tiled/tiled-engine.ts';
import { STOP_CASES } from '../support/stop-cases.ts';
import { createWorld } from '../support/world.ts';

afterEach(() => vi.restoreAllMocks());

describe.each(['cpu', 'reference'])('runUntil on %s', (engine) => {
  test.each(STOP_CASES)('%s', async (_, options, condition, expected) => {
    const life = await createWorld({ engine, ...options });
    expect(await life.runUntil(condition)).toMatchObject({ ...expected, playing: false });
  });
});

test('a population bound stops at the first generation past it', async () => {
  const options = { size: 100, start: 'r-pentomino' };
  const life = await createWorld(options);
  const populations = [];
  for (let generation = 0; generation < 200; generation++, await life.step())
    populations.push((await life.status()).population);
  const { generation } = await (await createWorld(options)).runUntil('population>150');
  expect(generation).toBe(populations.findIndex((population) => population > 150));
  expect(generation).toBeGreaterThan(0);
});

test('a repeat is confirmed on the cells, even when the hashes all collide', async () => {
  const { trace } = Object.getOwnPropertyDescriptors(TiledEngine.prototype);
  vi.spyOn(TiledEngine.prototype, 'trace').mockImplementation(async function (
    this: TiledEngine,
    ...parameters
  ) {
    return (await trace.value!.apply(this, parameters)).map(({ population }) => ({ population, hash: 0 }));
  });
  const life = await createWorld({ size: 64, start: 'glider' });
  expect(await life.runUntil(['repeat', 'generation=40'])).toMatchObject({
    generation: 40,
    stoppedBy: 'generation',
  });
});

test.each([
  [0, 1],
  [1000, 77],
  [5, 9973],
  [1_000_000, 100_003],
])(
  'a cycle from %d of period %d is noticed soon, from few generations and in little memory',
  (start, period) => {
    const finder = new RepeatFinder(0, 16);
    const add = (generation: number) => {
      const hash = generation < start ? generation : start + ((generation - start) % period);
      return finder.add(generation, { hash, population: 1 }, 0);
    };
    let [earlier, looks] = [add(0), 1];
    for (; earlier === undefined; looks++)
      earlier = add(finder.isScanning ? finder.latest + 1 : finder.nextCheck);
    expect(earlier).toBeGreaterThanOrEqual(start);
    expect((finder.latest - earlier) % period).toBe(0);
    expect(finder.latest).toBeLessThan((4 / 3) * (start + period) + 18 * finder.stride);
    expect(looks).toBeLessThan(finder.latest / 10 + 50);
  },
);

test('an edit forgets the period', async () => {
  const life = await createWorld({ size: 16, start: 'blinker' });
  expect((await life.runUntil('repeat')).period).toBe(2);
  await life.step(5);
  expect(await life.status()).toMatchObject({ period: 2 });
  await life.setCell(5, 5, 1);
  expect(await life.status()).not.toHaveProperty('period');
});

test('pausing ends a run, with no reason given', async () => {
  const life = await createWorld({ size: 64, start: 'glider' });
  const run = life.runUntil('extinct');
  life.simulation.on('cells', () => life.pause());
  expect(await run).not.toHaveProperty('stoppedBy');
});

test('a run begins after the calls made before it, even if the world was already playing', async () => {
  const life = await createWorld({ size: 32 });
  await life.step(500);
  life.play();
  void life.reset({ paused: true });
  life.play();
  expect(await life.runUntil('generation=100')).toMatchObject({ generation: 100, stoppedBy: 'generation' });
  const paused = life.runUntil('generation=200');
  life.pause();
  expect(await paused).not.toHaveProperty('stoppedBy');
});

test('a run ends when a step carries the world past its goal', async () => {
  const life = await createWorld({ size: 32 });
  // At full speed the run's first slice might get there by itself.
  await Promise.all([
    life.simulation.playback.runUntil({ generation: 1000 }, { speed: 60 }),
    life.step(2000),
  ]);
  expect((await life.status()).stoppedBy).toBe('generation');
});

test('a pause outranks an earlier reset that asked to play', async () => {
  const life = await createWorld({ size: 32 });
  const reset = life.reset({ paused: false });
  life.pause();
  await reset;
  expect(life.simulation.playing).toBe(false);
});

test('with reseeding on, a world that dies is replaced and play goes on', async () => {
  const life = await createWorld({ size: 32, start: 'empty', speed: 'max' });
  life.simulation.playback.change({ goal: { extinct: true }, reseed: true });
  life.play();
  await new Promise((resolve) =>
    life.simulation.on('cells', ({ cause }) => cause === 'begin' && resolve(cause)),
  );
  expect([life.simulation.playing, life.simulation.origin.start]).toEqual([true, 'random']);
  await life.dispose();
});

test('a population counts as settled only once it has stayed put, or is a sum of cycles', () => {
  const series = (length: number, at: (index: number) => number) =>
    Array.from({ length }, (_, index) => at(index));
  const noise = (index: number) => scramble(index + 1) % 1000;
  const cycles = (index: number) =>
    2 ** 32 + noise(index % 23) + noise(100 + (index % 31)) + noise(200 + (index % 127));
  expect(looksPeriodic([9, 8, 7, 7, 7, 7])).toBe(false);
  expect(looksPeriodic([9, 7, 7, 7, 7, 7, 7, 7])).toBe(true);
  expect(looksPeriodic([...series(20, () => 7), 8])).toBe(false);
  expect(looksPeriodic([...series(100, noise), ...series(400, cycles)])).toBe(true);
  expect(looksPeriodic(series(512, noise))).toBe(false);
  expect(looksPeriodic(series(512, (index) => 5 * index + (index % 7)))).toBe(false);
});

test.each([
  ['a 2x2 soup, with its many periods,', { rule: '2x2', size: 512, seed: 1 }, 'settled'],
  ['a gun', { start: 'gosper-gun', size: 4096 }, 'generation'],
  ['a rule that boils for ever', { rule: 'B2/S', size: 64, seed: 1 }, 'generation'],
])('%s from %j is stopped by %s', async (_, options, stoppedBy) => {
  const life = await createWorld(options);
  const generation = 'start' in options ? 3000 : 70_000;
  expect(await life.runUntil({ settled: true, generation })).toMatchObject({ stoppedBy });
  await life.dispose();
});

test.each(['soon', 'population>', 'generation=-1', '', {}, { generation: 1.5 }, { extinkt: true }, 7])(
  '%j is refused',
  (condition) => {
    expect(() => parseGoal(condition as string)).toThrow(/not a stop condition|must be a whole number/);
  },
);
