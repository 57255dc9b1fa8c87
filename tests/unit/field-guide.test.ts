import { expect, onTestFinished, test } from 'vitest';
import { generationNear, tickOf } from '../../src/base/generations.ts';
import { rleOfCopy } from '../../src/ui/editing/copied-rle.ts';
import { wayBetween } from '../../src/topology/topology.ts';
import { headlineOf, shareOf, summaryOf } from '../../src/ui/census/descriptions.ts';
import { findAgain, findAllIn, findNear } from '../../src/ui/census/find-objects.ts';
import { apgcodeWithRule, copyOfObject } from '../../src/ui/census/copy-object.ts';
import { trackedFromExample } from '../../src/ui/census/tracked-object.ts';
import { createWorld } from '../support/world.ts';

async function firstExampleOf(start: string, edges = 'torus') {
  const life = await createWorld({ engine: 'cpu', size: '101x67', start, edges });
  onTestFinished(() => life.dispose());
  await life.step(3);
  const [entry] = (await life.census()).objects;
  return {
    life,
    entry,
    tracked: trackedFromExample(entry, entry.examples[0], 3),
  };
}

test.each(['glider', 'lwss', 'copperhead', 'pentadecathlon'])(
  'finds a %s in any later phase and lap',
  async (start) => {
    const { life, entry, tracked } = await firstExampleOf(start);
    for (const generation of [3, 0, 134, 205, 1002, 10_007]) {
      await life.seek(generation);
      const { seen } = await findAgain(life.simulation, tracked);
      expect(seen?.species?.apgcode).toBe(entry.apgcode);
      expect(seen?.found?.population).toBe((await life.status()).population);
    }
  },
);

test('a tick names its generation, at any size and on either side of the present', () => {
  for (const now of [7n, 2n ** 52n, 10n ** 30n + 1n])
    for (const generation of [now - 5n, now, now + 5n])
      expect(generationNear(now, tickOf(generation))).toBe(generation);
});

test('does not find a glider that has hit a dead edge', async () => {
  const { life, tracked } = await firstExampleOf('glider', 'dead');
  await life.step(400);
  expect(await findAgain(life.simulation, tracked)).toEqual({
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
    (await findNear(life.simulation, { x: x - 20, y: -20 }, reach))?.species?.name;
  expect([await nameNear(2, 8), await nameNear(5, 8), await nameNear(38, 3)]).toEqual([
    'block',
    'blinker',
    'block',
  ]);
  expect(await nameNear(20, 3)).toBeUndefined();
});

async function openWorld(options: Parameters<typeof createWorld>[0]) {
  const life = await createWorld({ engine: 'cpu', ...options });
  onTestFinished(() => life.dispose());
  return life;
}

test.each([40, 300])('does not find an unsettled patch %i wide where nothing is left', async (size) => {
  const life = await openWorld({ size, seed: 1 });
  const [example] = (await life.census()).unsettled.examples;
  const patch = trackedFromExample(undefined, example, 0);
  expect((await findAgain(life.simulation, patch)).seen).toBeDefined();
  await life.reset({ start: 'empty' });
  expect((await findAgain(life.simulation, patch)).seen).toBeUndefined();
});

test.each(['torus', 'dead'])('a settled Life without Death soup with %s edges is still', async (edges) => {
  const life = await openWorld({ size: '131x100', seed: 1, rule: 'B3/S012345678', edges });
  const isStillInMiddle = async () => (await findNear(life.simulation, { x: 60, y: 50 }, 20))?.isStill;
  expect((await life.census()).unsettled).not.toHaveProperty('still');
  expect(await isStillInMiddle()).toBe(false);
  await life.simulation.playback.runUntil({ still: true }, { speed: 'max' });
  expect(headlineOf(await life.census())).toContain('100% of live cells are still, but in no object');
  expect(await isStillInMiddle()).toBe(true);
  // The last birth, wherever it is, keeps it from being called still.
  await life.seek((await life.status()).stableSince! - 1);
  expect((await life.census()).unsettled).not.toHaveProperty('still');
});

test.each(['B3/S23', 'B36/S23', 'B3/S2-i34q', 'B4/S12V', 'B/S23', 'B0123/S01'])(
  'under %s, what is copied at an odd generation opens as the same object',
  async (rule) => {
    const [life, other] = [await openWorld({ size: 48, seed: 3, rule }), await openWorld({ size: 48 })];
    await life.step(1001);
    const all = await findAllIn(life.simulation, { x: 0, y: 0, width: 48, height: 48 });
    const tracked = all.findLast(({ species }) => species)!;
    const { setup } = life.simulation;
    for (const text of [
      apgcodeWithRule(tracked.species!, setup.rule),
      await rleOfCopy(copyOfObject(tracked, setup.rule)),
    ]) {
      await other.reset({ rule: 'B3/S23' });
      await other.load(text);
      expect((await other.status()).rule).toBe(setup.rule.name);
      expect((await other.census()).objects).toMatchObject([{ apgcode: tracked.species!.apgcode }]);
    }
  },
);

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
