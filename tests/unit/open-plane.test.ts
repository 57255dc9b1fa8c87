import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { LifeError } from '../../src/base/errors.ts';
import type { Device } from '../../src/engines/engine.ts';
import { openDevice } from '../../src/engines/open-device.ts';
import { CellMap } from '../../src/cells/cell-map.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import { snapshotFromFragment } from '../../src/storage/link.ts';
import { cellMapsOf, snapshotOf } from '../../src/storage/snapshot.ts';
import { snapshotFromJson, snapshotToJson } from '../../src/storage/snapshot-json.ts';
import { centred } from '../../src/topology/topology.ts';
import { advanceTo, createUnseenUniverse } from '../../src/world/unseen.ts';
import { gollyPopulations } from '../support/golly.ts';
import { createWorld, racingClock, type TestWorld } from '../support/world.ts';

const GLIDER = 'bo$2bo$3o!';
const ACORN = 'bo$3bo$2o2b3o!';

function rle(body: string, rule = 'B3/S23', position = '0,0') {
  return `#CXRLE Pos=${position}\nx = 0, y = 0, rule = ${rule}\n${body}`;
}

async function opened(text: string, options = {}, surroundings = {}) {
  const life = await createWorld({ engine: 'cpu', size: 32, start: 'empty' }, surroundings);
  await life.load(text, options);
  return life;
}

/** The position and the cells, without the rule's grid. */
async function cellsOf(life: TestWorld) {
  return (await life.export('rle')).replace(/:[TP][\d,]+/, '');
}

describe('the open plane', () => {
  test('lets the acorn settle as it famously does', async () => {
    const life = await createWorld({ engine: 'cpu', size: 64, edges: 'open', start: 'acorn' });
    expect(await life.runUntil('settled')).toMatchObject({ population: 633, stableSince: 5206 });
    const { objects, unsettled } = await life.census();
    expect(objects.find(({ name }) => name === 'glider')?.count).toBe(13);
    expect(unsettled.cells).toBe(0);
  });

  test.each(['B3/S23', 'B2/S', 'B017/S1'])('has the populations of Golly under %s', async (rule) => {
    const life = await opened(rle(ACORN, rule));
    const populations = gollyPopulations(ACORN, rule, 400);
    for (const generation of [1, 2, 37, 120, 399, 400]) {
      await life.seek(generation);
      expect((await life.status()).population).toBe(populations[generation]);
    }
  });

  test.each([
    ['R3,C0,M1,S1..49,B1..49,NM', 3, 60],
    ['R40,C0,M1,S1..6561,B1..6561,NM', 40, 4],
  ])('keeps ahead of %s, which spreads as fast as anything can', async (rule, range, generations) => {
    const life = await opened(rle('o!', rule));
    await life.step(generations);
    expect((await life.status()).population).toBe((2 * range * generations + 1) ** 2);
  });

  test('follows a glider with a small room, however far from the origin', async () => {
    const life = await opened(rle(GLIDER, 'B3/S23', '5000000000,-7000'));
    await life.step(28_000);
    expect(await life.export('rle')).toMatch(/Pos=5000007000,0 .*rule = B3\/S23\nbo\$2bo\$3o!/s);
    expect((await life.status()).width).toBeLessThanOrEqual(2048);
    expect((await life.census()).objects[0].examples[0]).toMatchObject({ x: 5_000_007_000, y: 0 });
  });

  test.each(['3o!', '2bo4bo$2ob4ob2o$2bo4bo!'])('jumps any distance once %s is asleep', async (body) => {
    const life = await opened(rle(body));
    await life.step(30 * 10 ** 11 + 30);
    expect(await life.export('rle')).toContain(body);
  });

  test('counts generations exactly at any size, in a step, a seek and a file', async () => {
    const [life, far] = [await opened(rle('3o!', 'B3/S23', '-1,0')), 10n ** 30n + 1n];
    await life.step(far);
    expect((await life.status()).exact).toEqual({ generation: String(far), population: '3' });
    const file = await life.export('rle');
    expect(file).toContain(`Pos=0,-1 Gen=${far}\n`);
    await life.seek(far - 1n);
    expect(await life.export('rle')).toContain(`Pos=-1,0 Gen=${far - 1n}\n`);
    await life.load(file);
    await life.step(2);
    expect(life.simulation.generation).toBe(far + 2n);
    await life.reset({ start: 'empty', size: 64 });
    await life.step(far);
    expect(life.simulation.generation).toBe(far);
    await expect(life.step(2 ** 60)).rejects.toMatchObject({ code: 'invalid-option' });
  });

  test('finds a repeat across a growth, and none in a glider that the room follows', async () => {
    const life = await opened(rle('3o!', 'B3/S23', '13,13'));
    expect(await life.runUntil('repeat')).toMatchObject({ generation: 2, period: 2, stableSince: 0 });
    await life.load(rle(GLIDER));
    expect(await life.runUntil({ repeat: true, generation: 6000 })).toMatchObject({
      stoppedBy: 'generation',
    });
  });

  test('grows along a tube or a strip, and only there', async () => {
    for (const grid of ['T0,30', 'P0,25', 'T30,0']) {
      const life = await opened(rle(ACORN, `B3/S23:${grid}`));
      const bounded = await opened(rle(ACORN, `B3/S23:${grid.replace(/\b0|(?<=[TP])0/, '2000')}`));
      await Promise.all([life.step(1500), bounded.step(1500)]);
      expect(await life.export('rle')).toContain(`rule = B3/S23:${grid}\n`);
      expect(await cellsOf(life)).toBe(await cellsOf(bounded));
    }
  });

  test('rewinds, undoes and saves as a world that was large all along does', async () => {
    const life = await opened(rle(ACORN), {}, { clock: racingClock() });
    const twin = await opened(rle(ACORN), { size: 4096, edges: 'dead' });
    const both = async (act: (world: TestWorld) => Promise<unknown>) => {
      await Promise.all([act(life), act(twin)]);
      expect(await cellsOf(life)).toBe(await cellsOf(twin));
    };
    await both((world) => world.setCell(5, 5, 1));
    await both((world) => world.step(300));
    for (const x of [0, 1, 2]) await both((world) => world.setCell(x - 1500, 900, 1));
    await both((world) => world.simulation.configure({ rule: 'B38/S23' }));
    await both((world) => world.step(1200));

    life.simulation.pose = { x: 3, y: 4, zoom: 2 };
    const snapshot = snapshotOf(life.simulation);
    const { journal } = snapshotFromJson(snapshotToJson(snapshot), cellMapsOf(snapshot.journal));
    const reopened = await createWorld({ engine: 'cpu' }, { journal });
    expect(await cellsOf(reopened)).toBe(await cellsOf(twin));
    for (const generation of [10, 700, 300, 1500]) {
      await both((world) => world.seek(generation));
      await reopened.seek(generation);
      expect(await cellsOf(reopened)).toBe(await cellsOf(twin));
    }
    for (const move of ['undo', 'undo', 'undo', 'redo'] as const)
      await both((world) => world.simulation[move]());
  });

  test('opens a version 3 link with an edit made in a later room', async () => {
    const link = readFileSync(new URL('../fixtures/storage/open-plane-3.txt', import.meta.url), 'utf8');
    const { journal, pose, settings } = await snapshotFromFragment(link.trim());
    const life = await createWorld(
      { engine: 'cpu' },
      { journal, settings: { pose, chosen: settings.chosen } },
    );
    expect(await life.status()).toMatchObject({ edges: 'open', generation: 400, population: 9 });
    expect([await life.getCell(1_000_101, 100), await life.getCell(998_000, -3000)]).toEqual([1, 1]);
    expect(pose).toEqual({ x: 1_000_100, y: 100, zoom: 8 });
    await life.reset({ start: 'empty' });
    expect(await life.status()).toMatchObject({ edges: 'torus', width: 32 });
  });

  test('keeps every place and its setup, however far away it is drawn on', async () => {
    const life = await opened(rle('2o$2o!'));
    const { simulation } = life;
    const { setup } = simulation;
    await life.setCell(-900, -5000, 1);
    expect(simulation.setup).toBe(setup);
    expect((await simulation.read.region({ x: 0, y: 0, width: 2, height: 2 })).population()).toBe(4);
    expect(await simulation.read.bounds()).toEqual({ x: -900, y: -5000, width: 902, height: 5002 });
    expect([await life.getCell(-900, -5000), await life.getCell(1e9, 0)]).toEqual([1, 0]);
    await expect(life.setCell(70_000, 0, 1)).rejects.toMatchObject({ code: 'too-large' });
  });

  test('stops whole at the limit, and goes on with dead edges', async () => {
    const life = await opened(rle(`2o65500bo$2o65501bo$65501b3o!`, 'B3/S23', '1000,0'));
    await expect(life.step(1000)).rejects.toMatchObject({ code: 'out-of-room', message: /65536/ });
    const { generation, population } = await life.status();
    expect(await life.export('rle')).toContain('x = 65535,');
    expect(population).toBe(9);
    await life.simulation.configure({ edges: 'dead' });
    await life.step(1);
    const after = await life.export('rle');
    await life.seek(0);
    await life.seek(generation + 1);
    expect(await life.export('rle')).toBe(after);
    expect(await life.status()).toMatchObject({ edges: 'dead', population: 9 });
  });

  test("uses what there is of a device's memory before it stops", async () => {
    const cpu = await openDevice('cpu', { onNotice() {}, onLost() {} });
    const small: Device = {
      ...cpu,
      createEngine: (setup) =>
        setup.size.width > 768
          ? Promise.reject(new LifeError('too-large', 'Full.'))
          : cpu.createEngine(setup),
    };
    const [world, cells] = [createUnseenUniverse(small), new CellMap()];
    cells.set(4, 4, 1);
    const setup = centred({
      size: { width: 8, height: 8 },
      edges: 'open' as const,
      rule: parseRule('B12345678/S012345678'),
    });
    await world.restore(setup, { cells, origin: { x: -4, y: -4 } }, 0n);
    await expect(advanceTo(world, 1000n)).rejects.toMatchObject({ code: 'out-of-room' });
    expect([world.generation, await world.population()]).toEqual([383n, 767n ** 2n]);
  });
});

describe('a History rule', () => {
  const MARKED = rle('2A.B$AC2.D!', 'LifeHistory');

  test('leaves a census to count its live cells, but not among boundaries or across a twist', async () => {
    const life = await opened(MARKED);
    expect(await life.census()).toMatchObject({ population: 4, objects: [{ name: 'block', count: 1 }] });
    const [found] = await life.simulation.read.identify(() => ({ x: 0, y: 0, width: 1, height: 1 }));
    expect(found).toMatchObject({ name: 'block' });
    await life.setCell(9, 9, 6);
    await expect(life.census()).rejects.toThrow(/state 6/);
    await life.reset({ rule: 'B3/S23:K40*,20' });
    await expect(life.census()).rejects.toThrow(/Klein bottle/);
  });
});

test('a watched torus says when life reaches a seam, at a generation that the plane shares', async () => {
  const [life, plane] = [await opened(rle(ACORN), { size: 256, edges: 'torus' }), await opened(rle(ACORN))];
  const reached: bigint[] = [];
  life.simulation.on('seam', ({ generation }) => reached.push(generation));
  await life.simulation.watchSeams(true);
  await life.step(6000);
  expect(reached).toHaveLength(1);
  await life.seek(reached[0]);
  await life.simulation.configure({ edges: 'open' });
  await Promise.all([life.seek(2000), plane.seek(2000)]);
  expect(await cellsOf(life)).toBe(await cellsOf(plane));
});

test('a lone spaceship is seen at the very generation that it reaches a seam, in one long step', async () => {
  const life = await opened(rle(GLIDER, 'B3/S23', '-240,-200'), { size: 512, edges: 'torus' });
  const reached: bigint[] = [];
  life.simulation.on('seam', ({ generation }) => reached.push(generation));
  await life.simulation.watchSeams(true);
  await life.step(1);
  await life.step(100_000);
  // Its lowest cell is in row -198, and gains a row in the first of every four generations.
  expect(reached).toEqual([BigInt(4 * (255 + 198) - 3)]);
});

test('ash beside a seam is let run once it has repeated, and is no news', async () => {
  const life = await opened(rle('3o!', 'B3/S23', '26,0'), { size: 64, edges: 'torus' });
  const reached: bigint[] = [];
  life.simulation.on('seam', ({ generation }) => reached.push(generation));
  await life.simulation.watchSeams(true);
  await life.step(10 ** 12);
  expect([reached, (await life.status()).population]).toEqual([[], 3]);
});
