// A world that moves between a grid and HashLife, against one that stays in a grid.

import { describe, expect, test } from 'vitest';
import { Referee, suitsGrid } from '../../src/world/switching/referee.ts';
import { seededRandom } from '../support/random-rules.ts';
import { createWorld, type TestWorld } from '../support/world.ts';

const engineOf = async (life: TestWorld) => (await life.status()).engine;

/** Each engine seems to take as long as the test says, so the referee's decisions are the test's to make. */
async function refereedWorld(options: object) {
  const costs = { cpu: 0, hashlife: 0 };
  const seen: string[] = [];
  let [time, generation] = [0, 0n];
  let life: TestWorld | undefined = undefined;
  const now = () => {
    if (life && life.simulation.generation > generation)
      time +=
        Number(life.simulation.generation - generation) * costs[life.simulation.engine.engineName as 'cpu'];
    generation = life?.simulation.generation ?? 0n;
    return time;
  };
  life = await createWorld(options, { clock: { now, sleep: () => Promise.resolve() }, isOffGpu: true });
  life.simulation.on('settings', (what) => what === 'engine' && seen.push(life.simulation.engine.engineName));
  return { life, costs, seen };
}

describe('auto', () => {
  test('moves a world to HashLife and back as each is quicker, and no cell changes', async () => {
    const options = { edges: 'open', size: 200, seed: 3 };
    const { life, costs, seen } = await refereedWorld(options);
    const grid = await createWorld({ ...options, engine: 'cpu' });
    const stepBoth = async (count: number) => {
      for (let round = 0; round < 6; round++) await Promise.all([life.step(count), grid.step(count)]);
      expect(await life.export()).toBe(await grid.export());
    };
    await stepBoth(100);
    expect(seen).toEqual([]);
    costs.cpu = 5;
    await stepBoth(100);
    expect(seen).toEqual(['hashlife']);
    Object.assign(costs, { cpu: 0, hashlife: 5 });
    await stepBoth(100);
    expect(seen).toEqual(['hashlife', 'cpu']);
  });

  test('leaves alone a torus, a rule that HashLife lacks, and an engine that was named', async () => {
    for (const options of [
      { edges: 'torus' },
      { edges: 'open', rule: 'B017/S1' },
      { edges: 'open', engine: 'cpu' },
    ]) {
      const { life, costs, seen } = await refereedWorld({ size: 32, seed: 1, ...options });
      costs.cpu = 100;
      for (let round = 0; round < 6; round++) await life.step(20);
      expect(seen).toEqual([]);
    }
  });

  test('hands over a world that no grid could hold, whether it grew so or was drawn so', async () => {
    const drawn = await createWorld({ start: 'glider' });
    await drawn.setCell(10 ** 9, -(10 ** 9), 1);
    expect(await drawn.status()).toMatchObject({ engine: 'hashlife', population: 6 });
    await drawn.simulation.undo();
    expect(await drawn.status()).toMatchObject({ population: 5, width: 3 });

    const grown = await createWorld({ size: 8 });
    await grown.load('x = 0, y = 0\n3o65498bo$o65501bo$bo65498b3o!');
    await grown.step(400);
    expect(await grown.status()).toMatchObject({ engine: 'hashlife', population: 10, width: 65503 + 200 });
  });
});

describe('the referee', () => {
  test('spends on lost trials about a tenth of what the grid takes, and ever more on each', () => {
    const referee = new Referee();
    const trials: number[] = [];
    for (let slice = 0; slice < 2000; slice++) {
      const allowed = referee.noteGrid({ generations: 10, milliseconds: 30 }, 0, 'smooth');
      if (allowed > 0 && referee.canAfford(allowed, 16))
        referee.noteLostTrial(trials[trials.push(allowed) - 1]);
    }
    expect(trials.length).toBeGreaterThan(4);
    expect(trials.reduce((sum, each) => sum + each)).toBeLessThanOrEqual(0.1 * 60_000);
    expect(trials).toEqual(trials.toSorted((a, b) => a - b));
  });

  test('tries at once for a long jump, but not on a large soup with little way to go', () => {
    const first = { generations: 100, milliseconds: 50 };
    const mayTry = (left: number, tiles: number) => {
      const referee = new Referee();
      return referee.canAfford(referee.noteGrid(first, left, 'jump'), tiles);
    };
    expect([mayTry(1e9, 4), mayTry(2000, 300), mayTry(100, 4)]).toEqual([true, false, false]);
  });

  test('tries at once for a watched world that is far behind its speed, and then ever more seldom', () => {
    const referee = new Referee();
    const trials: { slice: number; allowed: number }[] = [];
    for (let slice = 0; slice < 20_000; slice++) {
      const allowed = referee.noteGrid({ generations: 10, milliseconds: 30 }, 1e28, 'smooth');
      if (allowed === 0 || !referee.canAfford(allowed, 400)) continue;
      trials.push({ slice, allowed });
      referee.noteLostTrial(allowed);
    }
    expect(trials[0].slice).toBe(0);
    expect(trials.reduce((sum, { allowed }) => sum + allowed, 0)).toBeLessThan(0.11 * 600_000);
  });

  test('keeps a grid for what is small or full', () => {
    const square = (side: number) => ({ x: 0, y: 0, width: side, height: side });
    expect([
      suitsGrid(square(8000), 2),
      suitsGrid(square(60_000), 400),
      suitsGrid(square(60_000), 50_000),
    ]).toEqual([true, false, true]);
  });
});

describe('hashlife by name', () => {
  test.each([1, 2, 4, 5])(
    'agrees with the cpu engine through edits, rewinds and changes of rule and edges (seed %i)',
    async (seed) => {
      const random = seededRandom(seed);
      const below = (limit: number) => Math.floor(random() * limit);
      const worlds = await Promise.all(
        ['hashlife', 'cpu'].map((engine) => createWorld({ engine, edges: 'open', size: 40, seed })),
      );
      const moves: (() => (life: TestWorld) => Promise<unknown>)[] = [
        (count = 1 + below(60)) =>
          (life) =>
            life.step(count),
        (x = below(900) - 450, y = below(900) - 450) =>
          (life) =>
            life.simulation.edit.toggle({ x, y }),
        (x = below(40) - 40, y = below(40) - 40) =>
          (life) =>
            life.simulation.edit.apply(() => ({ clear: [{ x, y, width: 30, height: 300 }] })),
        (count = below(40)) =>
          (life) =>
            life.simulation.stepBack(count),
        () => (life) => life.simulation.undo(),
        () => (life) => life.simulation.redo(),
        (rule = ['B3/S23', 'B36/S23', '345/2/4', 'LifeHistory', 'R2,C0,S6-9,B7-8'][below(5)]) =>
          (life) =>
            life.simulation.configure({ rule }),
        (edges = ['open', 'open', 'torus'][below(3)]) =>
          (life) =>
            life.simulation.configure({ edges }),
      ];
      const engines = new Set<string>();
      for (let move = 0; move < 40; move++) {
        await Promise.all(worlds.map(moves[random() < 0.3 ? 0 : below(moves.length)]()));
        const [hashed, dense] = await Promise.all(
          worlds.map(async (life) => [await life.export(), { ...(await life.status()), engine: '' }]),
        );
        expect(hashed, `move ${move}`).toEqual(dense);
        engines.add(await engineOf(worlds[0]));
      }
      expect(engines).toContain('hashlife');
    },
  );

  test('says when it cannot run a world, and takes up the next that it can', async () => {
    const life = await createWorld({ engine: 'hashlife', size: 16 });
    expect(life.simulation.opening.notices).toEqual([
      'HashLife runs only the open plane, so this world is on the cpu engine.',
    ]);
    await life.load('3o!');
    expect(await engineOf(life)).toBe('hashlife');
  });

  test('a named grid refuses a world that is too wide for it, and nothing changes', async () => {
    const life = await createWorld({ start: 'gosper-gun' });
    await life.step(10 ** 9);
    await expect(life.simulation.configure({ engine: 'cpu' })).rejects.toMatchObject({
      code: 'too-large',
      message: /auto or hashlife/,
    });
    expect([life.simulation.engineChoice, await engineOf(life)]).toEqual(['auto', 'hashlife']);
    await life.seek(1000);
    await life.simulation.configure({ engine: 'cpu' });
    expect(await life.status()).toMatchObject({ engine: 'cpu', population: 213 });
  });

  test('a step is cancelled in mid-leap, and leaves a true generation', async () => {
    const options = { edges: 'open', size: 64, seed: 1, rule: 'B2/S' };
    const life = await createWorld({ ...options, engine: 'hashlife' });
    const cancelling = new AbortController();
    life.simulation.on('task', (task) => task && life.simulation.generation > 100 && cancelling.abort());
    await expect(life.step(2n ** 60n, { signal: cancelling.signal })).rejects.toMatchObject({
      code: 'cancelled',
    });
    const grid = await createWorld({ ...options, engine: 'cpu' });
    await grid.step(life.simulation.generation);
    expect(await life.export()).toBe(await grid.export());
  });
});
