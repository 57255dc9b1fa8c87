import { expect, test } from 'vitest';
import { parsePageOptions } from '../../src/simulation/page-options.ts';
import { findActivity } from '../../src/ui/wall/find-activity.ts';
import { createWorld } from '../support/world.ts';

test("the page's options are read, and bad ones are refused by name", () => {
  const read = (query: string) => parsePageOptions(Object.fromEntries(new URLSearchParams(query)));
  expect(read('size=8')).toEqual({ hidesControls: false, explains: false });
  expect(read('explain=1').explains).toBe(true);
  expect(() => read('explain=2')).toThrow(/option explain/);
  expect(read('ui=0&until=settled,generation=500&then=reseed')).toEqual({
    hidesControls: true,
    explains: false,
    stop: { goal: { settled: true, generation: 500 }, reseed: true },
  });
  expect(() => read('ui=2')).toThrow(/option ui/);
  expect(() => read('until=never')).toThrow(/not a stop condition/);
  expect(() => read('until=still&then=dance')).toThrow(/option then/);
  expect(() => read('then=reseed')).toThrow(/needs until/);
});

test('the one fire among still lifes and blinkers is found, and nothing in an empty world', async () => {
  const life = await createWorld({ size: '2000x1500', start: 'empty' });
  const { read, extent } = life.simulation;
  const search = { counts: read.counts.bind(read), wait: () => life.step(7), random: () => 0.5 };
  expect(await findActivity(extent, search)).toBeUndefined();
  const ash = [-900, -500, 0].flatMap((at) => [0, 1, 2].map((x) => [at + x + 10, at / 2 + 10]));
  const rPentomino = [
    [701, 400],
    [702, 400],
    [700, 401],
    [701, 401],
    [701, 402],
  ];
  for (const [x, y] of [...ash, ...rPentomino]) await life.setCell(x, y, 1);
  const { x, y } = (await findActivity(extent, search))!;
  expect(Math.hypot(x - 701, y - 401)).toBeLessThan(40);
});
