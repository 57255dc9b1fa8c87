import { expect, onTestFinished, test } from 'vitest';
import { wayBetween } from '../../src/topology/topology.ts';
import { shareOf, summaryOf } from '../../src/ui/field-guide/descriptions.ts';
import { spotAgain, spotNear } from '../../src/ui/field-guide/find-objects.ts';
import { trackedFromExample } from '../../src/ui/field-guide/tracked-object.ts';
import { createWorld } from '../support/world.ts';

async function firstExampleOf(start: string, edges = 'torus') {
  const life = await createWorld({ engine: 'cpu', size: '101x67', start, edges });
  onTestFinished(() => life.dispose());
  await life.step(3);
  const [entry] = (await life.census()).objects;
  return {
    life,
    entry,
    tracked: trackedFromExample(entry, entry.examples[0], 3, life.simulation.setup.size),
  };
}

test.each(['glider', 'lwss', 'copperhead', 'pentadecathlon'])(
  'finds a %s in any later phase and lap',
  async (start) => {
    const { life, entry, tracked } = await firstExampleOf(start);
    for (const generation of [3, 0, 134, 205, 1002, 10_007]) {
      await life.seek(generation);
      const { seen } = await spotAgain(life.simulation, tracked);
      expect(seen?.species?.apgcode).toBe(entry.apgcode);
      expect(seen?.found?.population).toBe((await life.status()).population);
    }
  },
);

test('does not find a glider that has hit a dead edge', async () => {
  const { life, tracked } = await firstExampleOf('glider', 'dead');
  await life.step(400);
  expect(await spotAgain(life.simulation, tracked)).toEqual({
    generation: 403,
    seen: undefined,
    isBusy: false,
  });
});

test('picks the nearest of the objects within reach', async () => {
  const life = await createWorld({ engine: 'cpu', size: 40, start: 'empty' });
  onTestFinished(() => life.dispose());
  await life.load('#CXRLE Pos=-20,-20\nx = 9, y = 2\n2o4b3o$2o!', { size: 40 });
  const nameNear = async (x: number, reach: number) =>
    (await spotNear(life.simulation, { x, y: 0 }, reach))?.species?.name;
  expect([await nameNear(2, 8), await nameNear(5, 8), await nameNear(38, 3)]).toEqual([
    'block',
    'blinker',
    'block',
  ]);
  expect(await nameNear(20, 3)).toBeUndefined();
});

test('goes the short way round a torus only', () => {
  const [from, to, size] = [
    { x: 95, y: 10 },
    { x: 5, y: 20 },
    { width: 100, height: 100 },
  ];
  expect(wayBetween({ size, edges: 'torus' }, from, to)).toEqual({ x: 10, y: 10 });
  expect(wayBetween({ size, edges: 'dead' }, from, to)).toEqual({ x: -90, y: 10 });
});

test('words shares and selections', () => {
  expect([shareOf(1, 3), shareOf(1, 1000), shareOf(3, 1_000_000)]).toEqual(['33.3%', '0.1%', '1 in 330,000']);
  const unnamed = { apgcode: 'xs4_33', kind: 'still-life', period: 1 } as const;
  expect(summaryOf([undefined, unnamed, unnamed])).toBe('2 × xs4_33, 1 × unsettled');
});
