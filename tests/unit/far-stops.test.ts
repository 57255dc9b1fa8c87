// Stop conditions and the census under HashLife, and at sizes that only it reaches.

import { describe, expect, test } from 'vitest';
import type { LifeOptions, StopCondition } from '../../src/index.ts';
import { createWorld, type TestWorld } from '../support/world.ts';

const GUN = { start: 'gosper-gun', edges: 'open' };
const FAR = 10 ** 12;

async function stopOf(options: LifeOptions, condition: StopCondition) {
  const life = await createWorld({ edges: 'open', ...options });
  const status = await life.runUntil(condition);
  await life.dispose();
  return { ...status, engine: undefined };
}

/** Some cells, and the same again a trillion cells to the right. */
async function twice(rows: string[]): Promise<TestWorld> {
  const life = await createWorld({ start: 'empty', edges: 'open' });
  for (const left of [0, FAR])
    for (const [y, row] of rows.entries())
      for (const [x, cell] of row.split('').entries()) if (cell === 'o') await life.setCell(left + x, y, 1);
  return life;
}

const DIEHARD = ['......o.', 'oo......', '.o...ooo'];
const PI = ['ooo', 'o.o', 'o.o'];

describe('HashLife stops where the cpu engine does', () => {
  test.each<[LifeOptions, StopCondition]>([
    [{ start: 'diehard' }, 'extinct'],
    [{ start: 'diehard' }, 'still'],
    [{ start: 'diehard' }, 'extinct,generation=131'],
    [{ start: 'pi-heptomino' }, 'repeat'],
    [{ start: 'pi-heptomino' }, 'repeat,generation=180'],
    [{ start: 'r-pentomino' }, 'settled'],
    [{ start: 'r-pentomino' }, 'population>300'],
    [{ start: 'gosper-gun' }, 'repeat,extinct,generation=1001'],
    ...[1, 2, 3, 4, 5, 6].flatMap((seed): [LifeOptions, StopCondition][] => [
      [{ size: 24, seed }, 'settled'],
      [{ size: 8, seed }, 'repeat,population<4,generation=700'],
    ]),
  ])('%j until %s', async (options, condition) => {
    const expected = await stopOf({ ...options, engine: 'cpu' }, condition);
    expect(await stopOf({ ...options, engine: 'hashlife' }, condition)).toEqual(expected);
  });
});

test('an extinction just before the generation to stop at comes first', async () => {
  const status = await stopOf({ start: 'diehard', engine: 'cpu' }, 'extinct,generation=131');
  expect(status).toMatchObject({ generation: 130, stoppedBy: 'extinct' });
});

test('a generation is stopped at exactly, at any size', async () => {
  const life = await createWorld(GUN);
  expect(await life.runUntil('generation=1e18')).toMatchObject({
    stoppedBy: 'generation',
    exact: { generation: String(10n ** 18n), population: '166666666666666713' },
  });
  const { exact } = await life.runUntil({ generation: 2n ** 200n + 1n });
  expect(exact.generation).toBe(String(2n ** 200n + 1n));
  await expect(life.runUntil('extinct')).rejects.toThrow('followed only up to 2⁵³');
});

test.each<[string[], string, object]>([
  [DIEHARD, 'extinct', { generation: 130 }],
  [DIEHARD, 'still', { generation: 131, stableSince: 130 }],
  [PI, 'repeat', { generation: 175, period: 2, stableSince: 173, population: 110 }],
  [PI, 'population>20', { stoppedBy: 'populationAbove' }],
])('a pattern a trillion wide, %j, stops at %s', async (rows, condition, expected) => {
  expect(await (await twice(rows)).runUntil(condition)).toMatchObject(expected);
});

test('an extinction four trillion generations off is found exactly', async () => {
  async function deathOfGliderAndBlock(distance: number, engine: string) {
    const life = await createWorld({ start: 'empty', edges: 'open', engine });
    await life.load('x = 3, y = 3\nbo$2bo$3o!');
    for (const cell of [0, 1, 2, 3]) await life.setCell(distance + (cell & 1), distance + 1 + (cell >> 1), 1);
    return life.runUntil('extinct,generation=1e15');
  }
  const near = await deathOfGliderAndBlock(10, 'cpu');
  expect(near.stoppedBy).toBe('extinct');
  expect((await deathOfGliderAndBlock(FAR + 10, 'auto')).generation).toBe(near.generation + 4 * FAR);
});

test('what is too wide for a proof or a census is refused at once, and one object in it is still named', async () => {
  const life = await twice(['oo', 'oo']);
  const refusal = { code: 'too-large', message: expect.stringContaining('1,000,000,000,002 by 2') };
  await expect(life.runUntil('settled')).rejects.toMatchObject(refusal);
  await expect(life.census()).rejects.toMatchObject(refusal);
  expect(await life.status()).toMatchObject({ generation: 0, playing: false });
  const found = await life.simulation.read.identify(() => ({ x: FAR, y: 0, width: 1, height: 1 }));
  expect(found).toMatchObject([{ name: 'block', box: { x: FAR, y: 0 } }]);
});

test.each(['settled', 'repeat'])(
  'a gun that is run until %s ends with an error, where it has got to',
  async (condition) => {
    const life = await createWorld({ ...GUN, engine: 'hashlife' });
    // Most of the way to the limit of a proof.
    await life.step(250_000);
    await expect(life.runUntil(condition)).rejects.toMatchObject({
      code: 'out-of-room',
      message: expect.stringContaining('has grown'),
    });
    expect((await life.status()).generation).toBeGreaterThan(255_000);
  },
);

test('a census of more cells than a minute would count is refused', async () => {
  const life = await createWorld({ start: 'empty' });
  const doublings = Array.from({ length: 12 }, (_, index) => `${index + 4}${` ${index + 1}`.repeat(4)}`);
  await life.load(`[M2]\n**$**$\n${doublings.join('\n')}\n`);
  await expect(life.census()).rejects.toThrow('67,108,864 live cells');
});

test('a census under HashLife is that of the cpu engine', async () => {
  const [hashed, expected] = await Promise.all(
    ['hashlife', 'cpu'].map(async (engine) => {
      const life = await createWorld({ start: 'r-pentomino', edges: 'open', engine });
      await life.step(1200);
      const { objects, population } = await life.census();
      return [population, objects.map(({ apgcode, count }) => [apgcode, count])];
    }),
  );
  expect(hashed).toEqual(expected);
});
