import { expect, test } from 'vitest';
import { PopulationSeries, countsToCsv } from '../../src/simulation/history/population-series.ts';
import { sourceOf } from '../../src/simulation/history/series-csv.ts';
import { Simulation } from '../../src/simulation/simulation.ts';

const populationAt = (generation: number) => (generation === 777 ? 5000 : 100 + ((generation * 37) % 41));

function seriesOf(generations: Iterable<number>, capacity?: number) {
  const series = new PopulationSeries(capacity);
  for (const generation of generations) series.record({ generation, population: populationAt(generation) });
  return series;
}

test('keeps one count for each generation, in order, however they arrive', () => {
  const series = seriesOf([0, 10, 5, 10]);
  series.record({ generation: 5, population: 1 });
  expect(countsToCsv(series.between(0, 11))).toBe('generation,population\n0,100\n5,1\n10,101\n');
  expect(series.between(0, 10)).toHaveLength(2);
  expect(series.between(1, 10)).toEqual([{ generation: 5, population: 1 }]);
});

test('thins to its capacity, keeping true counts, the start, the peak and the recent past', () => {
  const counts = seriesOf(Array(50_000).keys(), 256).between(0, Infinity);
  const generations = counts.map(({ generation }) => generation);
  expect(counts.length).toBeLessThanOrEqual(256);
  expect(counts.every(({ generation, population }) => population === populationAt(generation))).toBe(true);
  expect(generations).toEqual(expect.arrayContaining([0, 777]));
  expect(generations.slice(-64)).toEqual(Array.from({ length: 64 }, (_, index) => 49_936 + index));
  const gaps = generations.slice(1).map((generation, index) => generation - generations[index]);
  expect(Math.min(...gaps)).toBe(1);
  expect(Math.max(...gaps)).toBeLessThan(50_000 / 10);
});

test('a jump that is made before any status has its beginning', async () => {
  const simulation = await Simulation.create(
    { engine: 'cpu', size: 64, start: 'diehard' },
    { keepsPopulations: true },
  );
  await simulation.step(2200);
  await simulation.status();
  expect(countsToCsv(simulation.populations)).toBe('generation,population\n0,7\n2200,0\n');
  await simulation.dispose();
});

test('a plot is named after the edges that were set before the first step', async () => {
  const simulation = await Simulation.create({ engine: 'cpu', size: 20, seed: 1 });
  await simulation.configure({ edges: 'dead' });
  await simulation.step(5);
  expect(sourceOf(simulation.journal('beginning')).join()).toMatch(/20x20 dead.*seed 1$/);
  await simulation.configure({ edges: 'torus' });
  expect(sourceOf(simulation.journal('beginning')).join()).toMatch(/20x20 dead.*changed on the way$/);
  await simulation.dispose();
});
