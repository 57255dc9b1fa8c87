import { describe, expect, test } from 'vitest';
import { optionsInQuery } from '../../src/simulation/options.ts';
import { makeLink, snapshotFromFragment } from '../../src/storage/link.ts';
import { snapshotFromJson, snapshotToJson } from '../../src/storage/snapshot-json.ts';
import { cellMapsOf, snapshotOf, settingsOf } from '../../src/storage/snapshot.ts';
import { createWorld } from '../support/world.ts';

const POSE = { x: 1, y: 1, zoom: 1 };
const KLEIN_FILE = 'x = 3, y = 1, rule = B3/S23:K40*,20\n3o!';
const SCENE = { start: 'random', size: 24, edges: 'dead', density: 0.9 };

describe("the user's choices", () => {
  test('outlast a file and a scene', async () => {
    const life = await createWorld({ size: 100, density: 0.2 });
    for (const detour of [() => life.load(KLEIN_FILE), () => life.simulation.start.showOff(SCENE)]) {
      await detour();
      await life.simulation.start.randomize();
      expect(await life.status()).toMatchObject({ width: 100, height: 100, edges: 'torus' });
      expect(life.simulation.origin.density).toBe(0.2);
    }
  });

  test('take in a size that is chosen on the plane, which makes a torus', async () => {
    const life = await createWorld({ start: 'diehard' });
    await life.simulation.configure({ size: 100 });
    expect(await life.status()).toMatchObject({ edges: 'torus', width: 100, population: 7 });
    await life.simulation.start.randomize();
    expect(await life.status()).toMatchObject({ edges: 'torus', width: 100 });
  });

  test('are undone with the change that made them', async () => {
    const life = await createWorld({ size: 50 });
    await life.simulation.configure({ size: 60, edges: 'klein' });
    await life.reset({ size: 70 });
    expect(await life.status()).toMatchObject({ edges: 'klein', width: 70 });
    await life.simulation.undo();
    await life.simulation.undo();
    expect(life.simulation.chosen).toEqual({ size: { width: 50, height: 50 } });
  });

  test('never add up to a world that cannot be', async () => {
    const life = await createWorld({ size: '60x40' });
    await life.load('x = 3, y = 1, rule = B3/S23:T30,30\n3o!');
    await life.simulation.configure({ edges: 'sphere' });
    await life.simulation.start.randomize();
    expect(await life.status()).toMatchObject({ edges: 'sphere', width: 30, height: 30 });
  });

  test('leave out a remedy for one pattern', async () => {
    const life = await createWorld({ size: 64, start: 'acorn' });
    await life.simulation.configure({ edges: 'open' }, { isForThisWorld: true });
    await life.simulation.start.randomize();
    expect(await life.status()).toMatchObject({ edges: 'torus', width: 64 });
  });

  test('are kept in a save and in a link', async () => {
    const { simulation } = await createWorld({ size: '90x70', density: 0.1 });
    await simulation.start.load(KLEIN_FILE);
    simulation.pose = POSE;
    const saved = snapshotOf(simulation);
    const link = (await makeLink(simulation, POSE))!;
    for (const snapshot of [
      snapshotFromJson(snapshotToJson(saved), cellMapsOf(saved.journal)),
      await snapshotFromFragment(link.fragment),
    ]) {
      const reopened = await createWorld({}, { journal: snapshot.journal, settings: settingsOf(snapshot) });
      expect(reopened.simulation.chosen).toEqual({ size: { width: 90, height: 70 }, density: 0.1 });
    }
  });
});

describe('a world that leaves the plane', () => {
  test('takes the chosen size, wherever its life has got to', async () => {
    const life = await createWorld({ size: 100 });
    await life.load('#CXRLE Pos=90000,-7000\nx = 3, y = 3\nbo$2bo$3o!');
    await life.step(2000);
    await life.simulation.configure({ edges: 'torus' });
    expect(await life.status()).toMatchObject({ width: 100, height: 100, population: 5 });
    await life.seek(0);
    await life.seek(2400);
    expect(await life.status()).toMatchObject({ width: 100, population: 5 });
  });

  test('takes a larger one rather than lose a cell', async () => {
    const life = await createWorld({ size: 100 });
    await life.load('x = 300, y = 2\n2o296b2o$2o296b2o!');
    await life.simulation.configure({ edges: 'torus' });
    expect(await life.status()).toMatchObject({ width: 512, height: 100, population: 8 });
  });
});

test.each(['Blooms', 'Bugsmovie'])('a soup of %s has the density that it lives at', async (rule) => {
  const life = await createWorld({ rule, size: 512, seed: 1 });
  await life.step(150);
  expect((await life.status()).population).toBeGreaterThan(0);
});

test("Randomize gives more of a rule that is showing off, whatever the user's density", async () => {
  const { simulation } = await createWorld({ size: 64, density: 0.3 });
  await simulation.start.showOff({ rule: 'Bugs', start: 'random', density: 0.5 });
  await simulation.start.randomize();
  expect(simulation.origin.density).toBe(0.5);
  await simulation.start.reset({ rule: 'Life' });
  expect(simulation.origin.density).toBe(0.3);
});

test('a built-in pattern of another rule brings that rule', async () => {
  const life = await createWorld({ size: 64 });
  await life.reset({ start: 'highlife-replicator' });
  expect((await life.status()).rule).toBe('B36/S23');
});

describe('undo', () => {
  test('goes back past any number of shows at once', async () => {
    const { simulation } = await createWorld({ size: 16, start: 'empty' });
    await simulation.edit.toggle({ x: 8, y: 8 });
    await simulation.start.showOff(SCENE);
    await simulation.start.showOff({ ...SCENE, view: 'torus', speed: 3 });
    await simulation.undo();
    expect(await simulation.status()).toMatchObject({ width: 16, population: 1 });
    expect([simulation.appearance.view, simulation.playback.settings.speed]).toEqual(['flat', 60]);
  });

  test('and redo leave alone the colours that were picked between them', async () => {
    const { simulation } = await createWorld({ size: 16 });
    await simulation.start.randomize();
    simulation.setAppearance({ grid: !simulation.appearance.grid });
    await simulation.undo();
    await simulation.undo();
    simulation.setAppearance({ theme: 'ember' });
    await simulation.redo();
    await simulation.redo();
    expect(simulation.appearance.theme).toBe('ember');
  });
});

test('going back to the plane keeps what was drawn after life crossed the seam', async () => {
  const life = await createWorld({ size: 64, start: 'glider' });
  await life.step(200);
  for (const x of [20, 21, 22]) await life.setCell(x, -20, 1);
  await life.step(10);
  await life.simulation.rewindKeepingChanges(100n);
  expect(await life.status()).toMatchObject({ generation: 200, population: 8 });
});

test.each([0, 1])('a link holds a long drag of a slider, with %d generations to a tick', async (step) => {
  const life = await createWorld({ size: 40, rule: 'Bugs', seed: 1 });
  for (let tick = 0; tick < 40; tick++) {
    await life.simulation.configure({ rule: `R5,C0,M1,S34..${58 + tick},B34..45,NM` });
    await life.step(step);
  }
  const link = (await makeLink(life.simulation, POSE))!;
  const opened = await createWorld({}, await snapshotFromFragment(link.fragment));
  expect([link.isRecipe, await opened.export()]).toEqual([true, await life.export()]);
});

test('play after extinction stays where it stopped, and a display that is past its generation reseeds', async () => {
  const { simulation } = await createWorld({ start: 'diehard', size: 64, speed: 'max' });
  const playToStop = () =>
    new Promise<bigint>((resolve) => {
      simulation.on('stop', ({ generation }) => resolve(generation));
      simulation.play();
    });
  simulation.playback.change({ goal: { extinct: true } });
  expect([await playToStop(), await playToStop()]).toEqual([130n, 130n]);
  simulation.playback.change({ goal: { generation: 150 }, reseed: true });
  await simulation.step(100);
  expect(await playToStop()).toBe(230n);
  await simulation.dispose();
});

test("an address keeps the plus signs that end a rule's name", () => {
  expect(optionsInQuery('?rule=Conway++&start=text:a+b')).toEqual({ rule: 'Conway++', start: 'text:a b' });
});
