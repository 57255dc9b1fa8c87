import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import type { Point } from '../../src/base/geometry.ts';
import { CellMap } from '../../src/cells/cell-map.ts';
import { tileKey } from '../../src/cells/tiles.ts';
import { createCpuEngine, createCpuParts } from '../../src/engines/cpu/cpu-engine.ts';
import type { Setup } from '../../src/engines/engine.ts';
import { boxOf, boxRound, spread } from '../../src/engines/tiled/tile-boxes.ts';
import { TiledEngine } from '../../src/engines/tiled/tiled-engine.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import { tilesNear } from '../../src/topology/regions.ts';
import { resolve } from '../../src/topology/topology.ts';
import {
  BLINKER,
  draw,
  GLIDER,
  patchOfSoup,
  PENTADECATHLON,
  placed,
  pulsarField,
  wakePulsars,
  withAwakeTwin,
} from '../conformance/sleep-scenarios.ts';
import { type CreateEngine, setupOf, type Twins } from '../conformance/twins.ts';
import { createDistantEngine, type Timing } from '../support/distant-device.ts';
import { seededRandom } from '../support/random-rules.ts';
import { TWISTED_SURFACES } from '../support/surfaces.ts';
import { createWorld } from '../support/world.ts';

afterEach(() => void vi.useRealTimers());

const onCpu: CreateEngine = async (setup) => createCpuEngine(setup);

/** Runs work that waits on fake timers. */
async function inFakeTime<T>(work: () => Promise<T>) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] });
  vi.setTimerTickMode('nextTimerAsync');
  return work();
}

/** The CPU engine, with room for only so many copies, and a count of the tiles that it steps. */
function metered(capacity = Infinity) {
  const meter = { tiles: 0 };
  async function create(setup: Setup) {
    const [backend, kernels] = createCpuParts(setup);
    const [copies, real] = [await backend.createTileCopies(), await kernels.stepperFor(setup, 1)];
    backend.createTileCopies = async () =>
      Object.assign(copies, { capacity: Math.min(capacity, copies.capacity) });
    const counting: typeof real.run = (tiles, generation) => (
      (meter.tiles += tiles.length),
      real.run(tiles, generation)
    );
    const stepper = { generations: 1, run: counting };
    return new TiledEngine(
      setup,
      { ...backend, shortcut: undefined },
      { ...kernels, stepperFor: async () => stepper },
    );
  }
  return { meter, create };
}

describe('a glider wakes a sleeping pulsar', () => {
  // Just inside each side and corner of a tile, so that the glider comes from every neighbour, and on the seams.
  const insets = [7, 128, 248];
  const centres = insets.flatMap((y, row) =>
    insets.map((x, column) => [512 * column + x, 512 * row + y] as const),
  );
  const diagonals = [
    [1, 1],
    [1, -1],
    [-1, 1],
    [-1, -1],
  ];

  test.each(diagonals)(
    'flying (%d, %d), at each side and corner, in each phase of the pulsar and the period',
    async (...way) => {
      for (let delay = 0; delay < 12; delay++)
        await expect(
          withAwakeTwin(onCpu, setupOf(1275, 1279), (twins) => wakePulsars(twins, centres, way, delay)),
        ).resolves.toBeUndefined();
    },
  );
});

describe('random patches, edits and steps among oscillators', () => {
  const side = fc.constantFrom(250, 513, 768, 1030, 1283);
  const rule = fc.constantFrom(
    'B3/S23',
    'B3/S23',
    'B36/S23',
    'B2/S',
    '23/3/3',
    'B0123478/S0134567',
    'B017/S1',
  );
  const world = fc.tuple(side, side, rule, fc.constantFrom('torus', 'dead'), fc.nat());

  async function play(twins: Twins, seed: number) {
    const [random, { size, rule }] = [seededRandom(seed), twins.setup];
    const near = (length: number) =>
      256 * Math.floor((random() * length) / 256) + Math.floor(random() * 80) - 40;
    if (rule.name === 'B3/S23') await draw(twins, pulsarField(twins.setup));
    for (let turn = 0; turn < 5; turn++) {
      await twins.step(Math.floor(random() * 300));
      if (random() < 0.6) await draw(twins, patchOfSoup(random, near(size.width), near(size.height)));
      await twins.step(Math.floor(random() * 14));
    }
  }

  function holds(create: CreateEngine, numRuns: number) {
    const property = fc.asyncProperty(world, ([width, height, text, edges, seed]) =>
      withAwakeTwin(create, setupOf(width, height, text, edges), (twins) => play(twins, seed)),
    );
    return fc.assert(property, { seed: 1, numRuns });
  }

  test('on the CPU', () => expect(holds(onCpu, 16)).resolves.toBeUndefined());

  test.each([...TWISTED_SURFACES, 'tube-x', 'torus+300', 'torus-sides-513'] as const)(
    'on %s, at its corners and seams',
    (edges) => {
      const setup = setupOf(1284, edges === 'sphere' ? 1284 : 1030, 'B3/S23', edges);
      const fires = withAwakeTwin(onCpu, setup, async (twins) => {
        const [random, { width, height }] = [seededRandom(3), setup.size];
        await draw(twins, pulsarField(setup));
        // A patch that hangs over a corner is drawn in all four.
        for (const [x, y] of [
          [300, 0],
          [width - 12, 250],
          [-6, -6],
          [760, height - 12],
        ]) {
          await twins.step(60);
          await draw(twins, patchOfSoup(random, x, y));
        }
        await twins.step(200);
      });
      return expect(fires).resolves.toBeUndefined();
    },
  );

  test('with room to copy only a part of the world', () =>
    expect(holds(metered(7).create, 12)).resolves.toBeUndefined());

  test.each([1, 30])('on a device whose answers come %d ms late', async (latency) => {
    const create: CreateEngine = async (setup) =>
      createDistantEngine(setup, { latency, msPerTile: 0.02 }).engine;
    await expect(inFakeTime(() => holds(create, 8))).resolves.toBeUndefined();
  });
});

describe.each([...TWISTED_SURFACES, 'tube-y', 'torus+300'] as const)('on %s', (edges) => {
  test('skipping and sleep allow for every cell that a walk across the seams can reach', () => {
    const side = fc.constantFrom(2, 6, 258, 514, 600);
    const place = fc.constantFrom(0, 1, 255, 256, 513, 599);
    const property = fc.property(side, side, place, place, fc.nat(9), (width, down, left, top, reach) => {
      const topology = { size: { width, height: edges === 'sphere' ? width : down }, edges };
      const start = { x: left % width, y: top % topology.size.height };
      const reached = new Map([[`${start.x},${start.y}`, start]]);
      for (let step = 0; step < reach; step++) {
        for (const { x, y } of Array.from(reached.values())) {
          for (let way = 0; way < 9; way++) {
            const cell = resolve(topology, { x: x + (way % 3) - 1, y: y + Math.floor(way / 3) - 1 });
            if (cell) reached.set(`${cell.x},${cell.y}`, cell);
          }
        }
      }
      const keyOf = ({ x, y }: Point) => tileKey(x >> 8, y >> 8);
      const boxAt = ({ x, y }: Point) => boxOf(x & 255, y & 255, x & 255, y & 255);
      const region = spread(topology, new Map([[keyOf(start), boxAt(start)]]), reach);
      const near = tilesNear(topology, keyOf(start), reach);
      return [...reached.values()].every((cell) => {
        const box = region.get(keyOf(cell));
        return near.includes(keyOf(cell)) && box !== undefined && boxRound(box, boxAt(cell)) === box;
      });
    });
    expect(() => fc.assert(property, { seed: 1, numRuns: 40 })).not.toThrow();
  });
});

describe('what sleep saves', () => {
  test.each([Infinity, 32])(
    'with room for %d copies, ash costs nothing but for the tiles near a glider',
    async (capacity) => {
      const { meter, create } = metered(capacity);
      await withAwakeTwin(create, setupOf(2048, 2048), async (twins) => {
        const blinkers = Array.from({ length: 64 }, (_, tile) =>
          placed(BLINKER, 256 * (tile % 8) + 200, 256 * (tile >> 3) + 50),
        );
        await draw(twins, blinkers.flat());
        await twins.step(1200);
        meter.tiles = 0;
        await twins.step(1200);
        expect(meter.tiles).toBe(0);
        await draw(twins, placed(GLIDER, 100, 100));
        await twins.step(1200);
        expect(meter.tiles / 1200).toBeGreaterThanOrEqual(1);
        expect(meter.tiles / 1200).toBeLessThan(3);
      });
    },
  );

  test('an edit far in the future is rewound to, and undone', async () => {
    const life = await createWorld({ engine: 'cpu', size: 600, start: 'empty' });
    await life.load('x = 3, y = 1, rule = B3/S23:T600,600\n3o!');
    const cells = async () =>
      (await life.export('rle')).split('\n').filter((line) => /^[\dbo$]+!/.test(line));
    await life.step(1e12 + 1);
    expect(await cells()).toEqual(['o$o$o!']);
    await life.setCell(0, 0, 0);
    await life.step(1e12);
    expect((await life.status()).population).toBe(0);
    await life.seek(1e12);
    expect(await cells()).toEqual(['3o!']);
    await life.dispose();
  });

  test('play at max does not run off to the last generation, though a run to a far one jumps', async () => {
    const life = await createWorld({ engine: 'cpu', size: 64, start: 'pulsar', speed: 'max' });
    life.play();
    await vi.waitUntil(async () => (await life.status()).generation > 5e5, 20_000);
    life.pause();
    expect((await life.status()).generation).toBeLessThan(1e10);
    expect(await life.runUntil({ generation: 3e14 })).toMatchObject({ generation: 3e14, population: 48 });
    await life.dispose();
  });
});

test('a long period is found on a GPU that steps thousands of generations before each answer comes', () =>
  inFakeTime(async () => {
    const { engine, meter } = createDistantEngine(setupOf(64, 64), { latency: 4, msPerTile: 0.005 });
    const [glider, cells] = [new CellMap(), new CellMap()];
    for (const [x, y] of GLIDER) glider.set(x, y, 1);
    for (const [x, y] of placed(PENTADECATHLON, 20, 20)) cells.set(x, y, 1);
    // Slices grow to their full length, and then setting the rule forgets what was awake.
    await engine.writeTiles(glider.tiles);
    await engine.step(20_000, 0);
    await engine.writeTiles(cells.tiles);
    await engine.setRule(parseRule('B3/S23'), 'torus');
    expect(await engine.step(240e9, 0, 1000)).toBe(240e9);
    expect(new CellMap(await engine.readTiles([0])).equals(cells)).toBe(true);
    expect(meter.tiles).toBeLessThan(100_000);
  }));

describe('a GPU with latency is never left waiting', () => {
  const timing: Timing = { latency: 4, msPerTile: 0.01 };

  /** The share of the time for which the device is idle, while it is played as the page plays it. */
  function idleShare(setup: Setup, prepare: (engine: TiledEngine) => Promise<unknown>, staysAwake = false) {
    return inFakeTime(async () => {
      const { engine, meter } = createDistantEngine(setup, timing, { staysAwake });
      await prepare(engine);
      let generation = await engine.step(1e6, 0, 100);
      const [start, { idle, readbacks }] = [performance.now(), meter];
      while (performance.now() - start < 1000) generation += await engine.step(1e6, generation, 30);
      return {
        share: (meter.idle - idle) / (performance.now() - start),
        readbacks: meter.readbacks - readbacks,
        meter,
      };
    });
  }

  const glider = (engine: TiledEngine) => {
    const cells = new CellMap();
    for (const [x, y] of placed(GLIDER, 100, 100)) cells.set(x, y, 1);
    return engine.writeTiles(cells.tiles);
  };

  test.each([
    [
      'between the slices of play',
      setupOf(1024, 1024, 'B34/S34'),
      (engine: TiledEngine) => engine.seed({ seed: 1, density: 0.4 }),
      false,
    ],
    ['for a count of the occupied tiles', setupOf(4096, 4096), glider, true],
    ['to hear what is asleep', setupOf(4096, 4096), glider, false],
  ])('%s', async (_, setup, prepare, staysAwake) => {
    const { share, readbacks, meter } = await idleShare(setup, prepare, staysAwake);
    expect(readbacks).toBeGreaterThan(5);
    expect(share).toBeLessThan(0.02);
    expect(meter.longestBacklog).toBeLessThan(70);
  });

  test('while a long slice is encoded', () =>
    inFakeTime(async () => {
      const slowToEncode = { latency: 4, msPerTile: 0.1, spend: () => void vi.advanceTimersByTime(0.1) };
      const { engine, meter } = createDistantEngine(setupOf(64, 64), slowToEncode, { staysAwake: true });
      await engine.step(2000, 0);
      const start = performance.now();
      await engine.step(150, 2000);
      // Encoding takes 15 ms and so does the work. One after the other, with the latency, they would take 34.
      expect(meter.tiles).toBe(2150);
      expect(performance.now() - start).toBeLessThan(25);
    }));
});

test('a large world whose first probes find it all awake still falls asleep once it repeats', async () => {
  const life = await createWorld({ engine: 'cpu', size: 2048, rule: 'B3/S12345', density: 0.3, seed: 1 });
  await life.step(2400);
  const { population } = await life.status();
  await life.step(240 * 10 ** 10);
  expect(await life.status()).toMatchObject({ population });
  await life.dispose();
});
