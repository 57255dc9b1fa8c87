// `put`, `getCells` and a selection's own steps.

import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { Life } from '../../src/api/life.ts';
import { SelectionEdits } from '../../src/ui/editing/selection-edits.ts';
import { Selection } from '../../src/ui/editing/selection.ts';
import { createWorld } from '../support/world.ts';

const GLIDER = 'bo$2bo$3o!';
const R_PENTOMINO = 'b2o$2o$bo!';
const ALL = { x: -12, y: -12, width: 24, height: 24 };

async function emptyWorld(options = {}) {
  const life = await createWorld({ engine: 'cpu', size: 24, start: 'empty', ...options });
  onTestFinished(() => life.dispose());
  return life;
}

const plane = (options = {}) => emptyWorld({ size: undefined, edges: 'open', ...options });

async function rows(life: Life, x: number, y: number, width: number, height: number) {
  const states = (await life.getCells({ x, y, width, height })).join('');
  return states.match(new RegExp(`.{${width}}`, 'g'))!.join('/');
}

describe('put', () => {
  test.each([
    [{}, '010/001/111'],
    [{ turns: 1 }, '100/101/110'],
    [{ turns: -1 }, '011/101/001'],
    [{ flip: true }, '010/100/111'],
    [{ flip: 'y' }, '111/001/010'],
    [{ turns: 1, flip: 'x' }, '001/101/011'],
  ] as const)('lays a glider with %j at its corner', async (options, expected) => {
    const life = await emptyWorld();
    expect(await life.put('glider', { x: 3, y: -5, ...options })).toEqual({ warnings: [] });
    expect(await rows(life, 3, -5, 3, 3)).toBe(expected);
  });

  test.each([
    ['reference', 'B3/S23', R_PENTOMINO],
    ['hashlife', 'B3/S23', R_PENTOMINO],
    ['cpu', '345/2/4', 'ABC$2A$.A!'],
    ['hashlife', 'WireWorld', 'BA8C!'],
    ['cpu', 'LifeHistory', '.2A$2A$.A!'],
    ['cpu', 'B2/S34H', '2o$obo$b2o!'],
    ['cpu', 'B03/S23', R_PENTOMINO],
    ['cpu', 'R2,C0,M1,S3..7,B4..5,NM', R_PENTOMINO],
  ])('at a phase is the pattern put and then stepped, on %s under %s', async (engine, rule, cells) => {
    const [life, stepped] = [await plane({ engine, rule }), await plane({ rule })];
    const place = { x: -2, y: 1, turns: 2, flip: true };
    const source = `x = 10, y = 3, rule = ${rule}\n${cells}`;
    expect(await life.put(source, { ...place, phase: 4 })).toEqual({ warnings: [] });
    await stepped.put(source, place);
    await stepped.step(4);
    expect((await life.status()).population).toBeGreaterThan(0);
    expect(await life.getCells(ALL)).toEqual(await stepped.getCells(ALL));
  });

  test('runs a spaceship backwards', async () => {
    const life = await plane();
    await life.put(GLIDER, { phase: -9 });
    await life.step(9);
    expect(await rows(life, 0, 0, 3, 3)).toBe('010/001/111');
  });

  test.each(['torus', 'klein', 'cross', 'sphere'])(
    'crosses the seams of a %s as getCells does',
    async (edges) => {
      const life = await emptyWorld({ edges });
      await life.put(GLIDER, { x: 10, y: 2 });
      await life.put(GLIDER, { x: -5, y: 11 });
      expect([await rows(life, 10, 2, 3, 3), await rows(life, -5, 11, 3, 3)]).toEqual([
        '010/001/111',
        '010/001/111',
      ]);
      expect((await life.getCells(ALL)).filter(Boolean)).toHaveLength(10);
    },
  );

  test('reaches far places under HashLife', async () => {
    const life = await plane({ engine: 'hashlife' });
    await life.put(GLIDER);
    await life.step(4e12);
    await life.put('2o$2o!', { x: -1e12, y: 7 });
    expect([await rows(life, 1e12, 1e12, 3, 3), await rows(life, -1e12, 7, 3, 2)]).toEqual([
      '010/001/111',
      '110/110',
    ]);
  });

  test('keeps the order of calls, and is undone, rewound and replayed as any edit is', async () => {
    const life = await emptyWorld();
    const options = { x: -9, y: -9 };
    void life.put('3o!', options);
    options.x = 4;
    void life.step(2);
    void life.put('2o$2o!', options);
    void life.step(2);
    const both = await life.getCells(ALL);
    expect([await rows(life, -9, -9, 3, 1), await rows(life, 4, -9, 2, 2)]).toEqual(['111', '11/11']);
    await life.seek(1);
    expect((await life.status()).population).toBe(3);
    await life.seek(4);
    expect(await life.getCells(ALL)).toEqual(both);
    await life.put(GLIDER);
    await life.simulation.undo();
    expect(await life.getCells(ALL)).toEqual(both);
  });

  test.each([
    [{}, 'o!', { phase: 1 }, /no live cells at phase 1/],
    [{ rule: 'B36/S23' }, `x = 3, y = 3, rule = B3/S23\n${GLIDER}`, {}, /made for B3\/S23/],
    [{ rule: 'B03/S23' }, GLIDER, { phase: 1 }, /at an odd generation/],
  ])('warns in a world of %j', async (world, source, options, warning) => {
    expect((await (await emptyWorld(world)).put(source, options)).warnings).toEqual([
      expect.stringMatching(warning),
    ]);
  });

  test.each([
    ['snark', {}, /neither a pattern nor the name/],
    [GLIDER, { x: 12 }, /x coordinate/],
    [GLIDER, { x: 10 }, /hang over the edge/],
    [GLIDER, { phase: 100 }, /hang over the edge/],
    [GLIDER, { phase: 1e9 }, /phase/],
    [GLIDER, { turns: 0.5 }, /turns/],
    [GLIDER, { flip: 'z' }, /flip/],
    [GLIDER, { rotate: 1 }, /no option called "rotate"/],
    ['30o!', {}, /does not fit a 24x24 world/],
    [R_PENTOMINO, { phase: -1 }, /Only an oscillator or a spaceship/],
  ])('refuses %s with %j, and changes nothing', async (source, options, message) => {
    const life = await emptyWorld({ edges: 'dead' });
    await expect(life.put(source, options as never)).rejects.toThrow(message);
    expect((await life.status()).population).toBe(0);
  });

  test('can be cancelled in a long phase', async () => {
    const life = await plane();
    const stop = new AbortController();
    life.simulation.on('task', (task) => task && task.share > 0 && stop.abort());
    const put = life.put('gosper-gun', { phase: 10_000 }, { signal: stop.signal });
    await expect(put).rejects.toMatchObject({ code: 'cancelled' });
    expect((await life.status()).population).toBe(0);
  });
});

describe('getCells', () => {
  test('gives what getCell does, in any state and across tiles', async () => {
    const life = await emptyWorld({ size: '300x270', rule: '345/2/7', start: 'random', seed: 1 });
    await life.step(6);
    const states = await life.getCells({ x: -150, y: -135, width: 300, height: 270 });
    expect(new Set(states).size).toBe(7);
    for (const [x, y] of fc.sample(fc.tuple(fc.nat(299), fc.nat(269)), { seed: 1, numRuns: 100 }))
      expect(states[300 * y + x]).toBe(await life.getCell(x - 150, y - 135));
  });

  test('refuses a rectangle that is not whole, does not fit or is too large', async () => {
    const [life, endless] = [await emptyWorld(), await plane()];
    await expect(life.getCells({ x: 0, y: 0, width: 3 } as never)).rejects.toThrow(/height/);
    await expect(life.getCells({ ...ALL, width: 25 })).rejects.toThrow(/does not fit/);
    await expect(endless.getCells({ x: 0, y: 0, width: 6e4, height: 6e4 })).rejects.toThrow(/in parts/);
  });
});

describe("a selection's step", () => {
  function select(life: Awaited<ReturnType<typeof emptyWorld>>, rect: typeof ALL) {
    const selection = new Selection();
    const edits = new SelectionEdits(life.simulation, selection, console.warn);
    selection.rect = rect;
    const step = (count: number) =>
      Promise.all(Array.from({ length: Math.abs(count) }, () => edits.step(count > 0 ? 1 : -1)));
    return { selection, edits, step, phase: () => selection.current!.position.steps?.phase ?? 0 };
  }

  test.each(['cpu', 'hashlife'])(
    'flies a glider through a blinker that stands still, on %s',
    async (engine) => {
      const life = await plane({ engine });
      await life.put(GLIDER);
      await life.put('3o!', { x: 4, y: 5 });
      const { selection, step, phase } = select(life, { x: -1, y: -1, width: 5, height: 5 });
      await step(32);
      expect([selection.rect, phase()]).toEqual([{ x: 8, y: 8, width: 3, height: 3 }, 32]);
      await step(-36);
      expect([await rows(life, -1, -1, 3, 3), await rows(life, 4, 5, 3, 1), phase()]).toEqual([
        '010/001/111',
        '111',
        -4,
      ]);
      expect(await life.status()).toMatchObject({ generation: 0, population: 8 });
      await life.simulation.undo();
      expect(phase()).toBe(-3);
    },
  );

  test.each([
    ...['torus', 'dead', 'klein', 'cross', 'sphere'].map((edges) => [edges, 'B3/S23', 1] as const),
    ['klein', '345/2/4', 1],
    ['torus', 'B2/S34H', 1],
    ['dead', 'B03/S23', 2],
    ['torus', 'B03/S23', 2],
  ] as const)(
    "is the world's own with %s edges under %s, and can be taken back",
    async (edges, rule, stride) => {
      for (const rect of [{ x: 6, y: 6, width: 6, height: 6 }, ALL]) {
        const soup = 'b2ob2o$3o2bo$ob3o$2b4o$2o2b2o$ob4o!';
        const [life, whole] = [await emptyWorld({ edges, rule }), await emptyWorld({ edges, rule })];
        for (const world of [life, whole]) await world.put(soup, { x: 6, y: 6 });
        const atFirst = await life.getCells(ALL);
        const { step } = select(life, rect);
        await step(12);
        await whole.step(12 * stride);
        expect(await life.getCells(ALL)).toEqual(await whole.getCells(ALL));
        expect((await life.status()).population).toBeGreaterThan(0);
        await step(-12);
        expect(await life.getCells(ALL)).toEqual(atFirst);
      }
    },
  );

  test('goes back after a move, but not into a past that it never had', async () => {
    const life = await plane();
    await life.put(R_PENTOMINO);
    const { edits, step } = select(life, { x: 0, y: 0, width: 3, height: 3 });
    await step(5);
    await edits.move({ x: 7, y: 0 });
    await step(-5);
    expect(await rows(life, 7, 0, 3, 3)).toBe('011/110/010');
    await expect(step(-1)).rejects.toThrow(/Only an oscillator or a spaceship/);
    await step(2);
    await life.step(1);
    await expect(step(-1)).rejects.toThrow(/Only an oscillator or a spaceship/);
  });
});
