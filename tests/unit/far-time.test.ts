// Speeds, the timeline and the graph, where generations are too large for plain numbers.

import { expect, test } from 'vitest';
import { shareOf } from '../../src/base/generations.ts';
import {
  populationCountOf,
  PopulationSeries,
  countsToCsv,
  wantsLogTime,
} from '../../src/simulation/history/population-series.ts';
import { levelScale, tickLabels } from '../../src/ui/plot/scale.ts';
import { formatSpeed, SPEEDS, stopOf } from '../../src/ui/playback/speeds.ts';
import { notchesBetween } from '../../src/ui/playback/timeline-notches.ts';
import { readSpeed } from '../../src/ui/shell/typed-numbers.ts';
import { createWorld, racingClock } from '../support/world.ts';

const QUINTILLION = 10n ** 18n;

test('each stop of the speed slider is found again, and read back from its label', () => {
  expect(SPEEDS.map(stopOf)).toEqual([...SPEEDS.keys()]);
  expect(SPEEDS.map((speed) => readSpeed(formatSpeed(speed)))).toEqual(SPEEDS);
  expect([5e6, 1e99].map((speed) => SPEEDS[stopOf(speed)])).toEqual(['max', 1e30]);
});

test.each([
  { start: 'gosper-gun', edges: 'open' },
  { start: 'blinker', size: 2048 },
])('a speed past max takes %j far beyond it', async (options) => {
  const life = await createWorld(
    { ...options, speed: '1e18' },
    { clock: racingClock(), keepsPopulations: true },
  );
  const { exact } = await life.runUntil({ generation: 3n * QUINTILLION });
  expect(exact.generation).toBe(String(3n * QUINTILLION));
});

test.each([
  [0n, 1000n],
  [0n, 2n ** 200n + 12345n],
  [QUINTILLION + 1n, QUINTILLION + 8n],
])('the timeline from %d to %d has exact ends', (earliest, furthest) => {
  const { first, last, generationAt, notchOf } = notchesBetween(earliest, furthest);
  expect([first, last].map(generationAt)).toEqual([earliest, furthest]);
  expect(notchOf(generationAt(last - 1))).toBe(last - 1);
});

test('a share is of any size', () => expect(shareOf(10n ** 900n, 4n * 10n ** 900n)).toBe(0.25));

test('the graph tells generations apart past 2⁵³, also after a step back', async () => {
  const life = await createWorld({ start: 'gosper-gun', edges: 'open' }, { keepsPopulations: true });
  for (const count of [QUINTILLION, 1n, 1n]) await life.step(count).then(() => life.status());
  await life.simulation.stepBack();
  const rows = countsToCsv(life.simulation.populations).trim().split('\n');
  expect(rows).toHaveLength(4);
  expect(rows[2]).toBe('1000000000000000000,166666666666666713');
  expect(rows[3]).toMatch(/^1000000000000000001,1666666666666667\d\d$/);
});

test('a figure that is rounded does not pass for exact', () => {
  expect(countsToCsv([{ generation: 1e18, population: 5 }])).toContain('\n1e+18,5\n');
});

test('thinning keeps the beginning of a run that went on in leaps', () => {
  const series = new PopulationSeries(256);
  for (let generation = 0n; generation < 200n; generation++) series.record(populationCountOf(generation, 5));
  expect(wantsLogTime(series.between(0, Infinity))).toBe(false);
  for (let leap = 1n; leap < 100n; leap++) series.record(populationCountOf(leap * QUINTILLION, 5));
  expect(series.between(0, 200).length).toBeGreaterThan(3);
});

test.each([
  [true, 10, ['0', '1', '10¹⁰', '10²⁰', '10³⁰']],
  [false, 5e11, ['0', '5×10²⁹', '10³⁰']],
])('an axis up to 10³⁰ has ticks (log: %s)', (isLog, step, expected) => {
  const series = [{ label: '', kind: 'line', x: [0, 1, 1e30], y: [1, 1, 1] }] as const;
  const { range, ticksIn } = levelScale({ title: '', x: { title: '', isLog }, y: { title: '' }, series });
  expect(tickLabels(ticksIn(...range, step))).toEqual(expected);
});
