import { describe, expect, test } from 'vitest';
import { parseGoal } from '../../src/analysis/stop/stop-conditions.ts';
import { createLife } from '../../src/index.ts';
import { bytesHeld } from '../../src/simulation/history/budget.ts';
import { snapshotFromJson, snapshotToJson } from '../../src/storage/snapshot-json.ts';
import { cellMapsOf, snapshotOf } from '../../src/storage/snapshot.ts';
import { createWorld, racingClock } from '../support/world.ts';

/** It never settles, so a long step really is long. */
const BOILING = { size: 64, rule: 'B34/S34', seed: 1 };
const POSE = { x: 1, y: 2, zoom: 3 };

test('createLife gives the documented members, frozen, and nothing else', async () => {
  const life = await createLife({ size: 8 });
  expect(Object.isFrozen(life)).toBe(true);
  expect(Object.getPrototypeOf(life)).toBe(Object.prototype);
  expect(Object.keys(life).sort().join(' ')).toBe(
    'census dispose export getCell getCells identify load pause play put reset runUntil seek setCell status step',
  );
});

describe('a signal', () => {
  test.each(['step', 'seek', 'runUntil'] as const)(
    'ends %s, and leaves a true generation',
    async (member) => {
      const life = await createLife(BOILING);
      const signal = AbortSignal.timeout(30);
      const work =
        member === 'runUntil' ? life.runUntil('extinct', { signal }) : life[member](1e12, { signal });
      await expect(work).rejects.toMatchObject({ code: 'cancelled' });
      const { generation, playing } = await life.status();
      const twin = await createLife(BOILING);
      await twin.step(generation);
      expect([playing, await life.export()]).toEqual([false, await twin.export()]);
    },
  );

  test('that fires before its turn rejects at once, and nothing is done', async () => {
    const life = await createLife(BOILING);
    const [first, second] = [new AbortController(), new AbortController()];
    const long = life.step(1e12, { signal: first.signal });
    const waiting = [life.seek(0, { signal: second.signal }), life.census({ signal: second.signal })];
    second.abort();
    for (const work of waiting) await expect(work).rejects.toMatchObject({ code: 'cancelled' });
    first.abort();
    await expect(long).rejects.toMatchObject({ code: 'cancelled' });
    await expect(life.step(1, { signal: 5 as never })).rejects.toThrow(/signal must be/);
  });
});

test("the user's Cancel also drops the steps that waited, but not the edits", async () => {
  const life = await createWorld({ ...BOILING });
  const interruptions: unknown[] = [];
  life.simulation.on('interrupted', (event) => interruptions.push(event));
  const stop = life.simulation.on('task', (task) => task && task.share > 0 && (stop(), task.cancel()));
  const outcomes = await Promise.allSettled([
    life.seek(1e12),
    life.reset({ seed: 2 }),
    life.setCell(0, 0, 1),
  ]);
  expect(outcomes.map(({ status }) => status)).toEqual(['rejected', 'rejected', 'fulfilled']);
  const { generation, seed } = await life.status();
  expect([seed, interruptions]).toEqual([1, [{ generation: BigInt(generation), target: 10n ** 12n }]]);
});

describe('dispose', () => {
  test('lets short work finish', async () => {
    const life = await createLife({ size: 16 });
    const [, { generation }] = await Promise.all([life.step(10), life.status(), life.dispose()]);
    expect(generation).toBe(10);
  });

  test('ends a long step, and whatever would have read its result', async () => {
    const life = await createWorld(BOILING, { clock: racingClock() });
    const outcomes = await Promise.allSettled([life.step(1e12), life.export(), life.dispose()]);
    expect(outcomes).toMatchObject([
      { reason: { code: 'disposed' } },
      { reason: { code: 'disposed' } },
      { status: 'fulfilled' },
    ]);
    life.play();
    expect(life.simulation.playing).toBe(false);
    await expect(life.runUntil('extinct')).rejects.toMatchObject({ code: 'disposed' });
  });
});

test('a reset pauses only if it works, and in the order of the calls', async () => {
  const life = await createLife({ size: 64, paused: false });
  await expect(life.reset({ size: 8, start: 'gosper-gun', paused: true })).rejects.toThrow(/does not fit/);
  expect((await life.status()).playing).toBe(true);
  void life.reset({ paused: true });
  expect(await life.status()).toMatchObject({ playing: false, generation: 0 });
});

test('an empty world goes any distance', async () => {
  const life = await createLife({ size: 2048, start: 'diehard' });
  await life.step(1e15);
  expect(await life.status()).toMatchObject({ generation: 1e15, population: 0 });
});

test('a condition on the cells is followed up to the last generation that a number can count', async () => {
  const life = await createLife({ size: 8 });
  await life.load('#CXRLE Gen=9007199254740980\nx = 3, y = 1\n3o!');
  await expect(life.runUntil('extinct')).rejects.toMatchObject({ code: 'too-large' });
  expect(await life.status()).toMatchObject({ generation: Number.MAX_SAFE_INTEGER, playing: false });
});

test('single cells cost history little', async () => {
  // By the real clock, a busy machine would take a checkpoint on the way.
  const clock = { now: () => 0, sleep: () => Promise.resolve() };
  const life = await createWorld({ size: 256, start: 'empty' }, { clock });
  for (let x = 0; x < 100; x++) await life.setCell(x, 0, 1);
  expect(bytesHeld(life.simulation.moment, [])).toBeLessThan(100 * 600);
});

test('of two conditions of one kind, the first to hold is kept', () => {
  const both = 'generation=5,generation=50,population>9,population>7,population<2,population<3,population<1';
  expect(parseGoal([both, 'still', { still: false }])).toEqual({
    generation: 5,
    populationAbove: 7,
    populationBelow: 3,
    still: true,
  });
});

describe('stableSince', () => {
  test.each([
    ['diehard', 130, 100],
    ['pi-heptomino', 173, 100],
    ['r-pentomino', 1103, undefined],
    ['glider', 0, 100],
  ])('of %s is its published lifespan, %d', async (start, stableSince, size) => {
    const life = await createLife({ size, start });
    const status = await life.runUntil('settled');
    expect(status).toMatchObject({ stoppedBy: 'settled', stableSince });
    expect(status.generation % 120).toBe(0);
  });

  test('is found though the run began long after, and is no earlier than the last edit', async () => {
    const life = await createLife({ size: 200, start: 'pi-heptomino' });
    await life.step(5000);
    expect((await life.runUntil('settled')).stableSince).toBe(173);
    await life.step(7);
    const { generation } = await life.status();
    await life.setCell(-100, 0, 1);
    expect((await life.runUntil('settled')).stableSince).toBe(generation + 1);
  });

  test.each([1, 2, 3, 4, 5, 6])('of soup %d agrees with a plain search of every generation', async (seed) => {
    const options = { size: 32, seed, density: 0.4 };
    const [life, twin] = [await createLife(options), await createLife(options)];
    const seen = new Map<string, number>();
    const populations: number[] = [];
    let cells = await twin.export('csv');
    for (; !seen.has(cells); await twin.step(), cells = await twin.export('csv')) {
      seen.set(cells, populations.push((await twin.status()).population) - 1);
    }
    const [start, period] = [seen.get(cells)!, seen.size - seen.get(cells)!];
    const settled =
      populations.findLastIndex((count, at) => at < start && count !== populations[at + period]) + 1;
    expect((await life.runUntil('settled')).stableSince).toBe(settled);
    await life.step(period + 300);
    expect(await life.runUntil('repeat')).toMatchObject({ stableSince: start, period });
  });
});

test('a repeat is found on the way to an edit that lies ahead', async () => {
  const life = await createLife({ size: 16, start: 'blinker' });
  await life.step(8);
  await life.setCell(5, 5, 1);
  await life.seek(0);
  expect(await life.runUntil('repeat')).toMatchObject({ generation: 2, stableSince: 0 });
});

test('a step that replays a change is not told as a mere step', async () => {
  const life = await createWorld({ size: 16, start: 'glider' });
  await life.step(2);
  await life.simulation.configure({ size: 32 });
  await life.seek(0);
  const causes: string[] = [];
  life.simulation.on('cells', ({ cause }) => causes.push(cause));
  for (const count of [1, 5, 1]) await life.step(count);
  expect(causes).toEqual(['step', 'edit', 'step']);
});

test('the timeline ends where a stop did', async () => {
  const life = await createWorld({ size: 64, start: 'diehard' });
  await life.runUntil('extinct');
  expect(life.simulation.timeline.furthest).toBe(130n);
});

describe('undo', () => {
  test('of a new world brings back the view, the looks and the speed, and redo the new ones', async () => {
    const life = await createWorld({ size: 16, theme: 'ember', speed: 5 });
    const { simulation } = life;
    simulation.pose = POSE;
    const before = simulation.settings;
    const left: unknown[] = [];
    simulation.on('replace', () => left.push(simulation.settings));
    await life.reset({ start: 'glider', theme: 'paper', speed: 9 });
    simulation.pose = { ...POSE, zoom: 40 };
    const after = simulation.settings;
    expect(await simulation.undo()).toBe('the new world');
    expect(simulation.settings).toEqual(before);
    await simulation.redo();
    expect(simulation.settings).toEqual(after);
    expect(left).toEqual([before, after, before]);
  });

  test('of a look leaves the cells alone, and a look costs no redo', async () => {
    const life = await createWorld({ size: 16, start: 'glider' });
    const { simulation } = life;
    await life.setCell(5, 5, 1);
    await simulation.undo();
    simulation.setAppearance({ theme: 'paper' });
    await life.step(8);
    expect(await simulation.undo()).toBe('the change of look');
    expect([simulation.appearance.theme, simulation.generation]).toEqual(['aurora', 8n]);
    expect([await simulation.redo(), await simulation.redo()]).toEqual(['the change of look', 'the edit']);
    expect([simulation.appearance.theme, await life.getCell(5, 5)]).toEqual(['paper', 1]);
  });
});

test('a showpiece does not leave its density to the next soup', async () => {
  const life = await createWorld({ size: 100 });
  await life.simulation.start.showOff({ start: 'random', density: 0.0005 });
  expect((await life.status()).population).toBeLessThan(30);
  await life.simulation.start.randomize();
  expect((await life.status()).population).toBeGreaterThan(3000);
});

describe('the populations', () => {
  const generationsOf = ({ simulation }) => simulation.populations.map(({ generation }) => generation);
  const upTo = (last: number) => Array.from({ length: last + 1 }, (_, generation) => generation);

  test('of a small world are all counted, in play and in steps', async () => {
    const life = await createWorld({ start: 'diehard', size: 100 }, { keepsPopulations: true });
    await life.status();
    await life.step(100);
    await life.simulation.playback.runUntil({ generation: 130 }, { speed: 10_000 });
    expect(generationsOf(life)).toEqual(upTo(130));
    expect(Math.max(...life.simulation.populations.map(({ population }) => population))).toBe(40);
  });

  test('outlive a rewind past a change of rule, and a save', async () => {
    const life = await createWorld({ size: 32, seed: 1 }, { keepsPopulations: true });
    await life.status();
    await life.step(20);
    await life.simulation.configure({ rule: 'HighLife' });
    await life.status();
    await life.step(20);
    const { populations } = life.simulation;
    await life.seek(5);
    expect(generationsOf(life)).toEqual(upTo(5));
    life.simulation.pose = POSE;
    const saved = snapshotOf(life.simulation);
    const { journal } = snapshotFromJson(snapshotToJson(saved), cellMapsOf(saved.journal));
    for (const world of [life, await createWorld({}, { journal })]) {
      await world.seek(40);
      expect(generationsOf(world)).toEqual(upTo(40));
      expect(world.simulation.populations).toEqual(populations);
    }
  });
});

test('a text that does not fit is refused before anything is changed', async () => {
  const life = await createLife({ engine: 'cpu', size: '32x8', seed: 1 });
  const before = await life.export();
  for (const size of ['32x8', '30x8'])
    await expect(life.reset({ size, rule: 'Seeds', start: 'text:Happy birthday' })).rejects.toThrow(
      'does not fit',
    );
  expect(await life.export()).toBe(before);
  await life.dispose();
});
