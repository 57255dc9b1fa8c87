// Octave 7.3 loaded `world.mat`, stepped it and wrote the other fixtures: see `step.m` beside them.

import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { convert, createLife } from '../../src/index.ts';

const FIXTURES = new URL('../fixtures/octave/', import.meta.url);
const fixture = (name: string) => readFileSync(new URL(name, FIXTURES));

test('the file that Octave loaded is the one that is written, and all that it saved is five generations on', async () => {
  const life = await createLife({ size: '13x9', seed: 4, engine: 'reference' });
  expect(Buffer.from(await life.export('mat'))).toEqual(fixture('world.mat'));
  await life.step(5);
  const matrix = await life.export('csv');
  await life.dispose();
  const names = readdirSync(FIXTURES).filter((name) => name.startsWith('next'));
  expect(names).toHaveLength(8);
  for (const name of names) expect(await convert(fixture(name), 'csv'), name).toBe(matrix);
});
