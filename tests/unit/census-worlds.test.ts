import { describe, expect, test } from 'vitest';
import { identifyObjects, takeCensus } from '../../src/analysis/census/census.ts';
import { censusToCsv } from '../../src/analysis/census/csv.ts';
import { phasesOf } from '../../src/analysis/census/phases.ts';
import { cellAt, sorted, xOf, yOf } from '../../src/analysis/census/cells.ts';
import { Plane } from '../../src/analysis/census/plane.ts';
import { createPlotCounter } from '../../src/analysis/census/plot-counter.ts';
import { CellMap } from '../../src/cells/cell-map.ts';
import { rectOf, wrap } from '../../src/base/geometry.ts';
import { soupKeyOf, soupWord } from '../../src/cells/soup.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import { settle } from '../fixtures/census/settle.ts';
import drawings from '../fixtures/census/drawings.json';
import {
  count,
  draw,
  run,
  type Setting,
  summaryOf,
  type TestWorld,
  tiled,
  worldOf,
} from '../fixtures/census/worlds.ts';

const { block, beehive, glider, pentadecathlon } = drawings;
const R_PENTOMINO = 'b2o$2o$bo';

function soup(seed: number, setting: Setting & { width: number }, density = 0.375): TestWorld {
  const { width, height = width } = setting;
  const key = soupKeyOf({ seed, density });
  const cells = new CellMap();
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) cells.set(x, y, (soupWord(key, x >> 5, y) >>> x) & 1);
  }
  return worldOf(cells, setting);
}

describe('published facts', () => {
  test('a settled soup has a density near 0.0287, led by blocks and blinkers', async () => {
    const world = settle(soup(1, { width: 576 }), 7000);
    const { population, objects, unsettled } = await takeCensus(world);
    expect(population).toBe(world.cells.population());
    expect(Math.abs(population / 576 ** 2 - 0.0287)).toBeLessThan(0.001);
    expect(unsettled.cells / population).toBeLessThan(0.05);
    const [first, second, third] = objects;
    expect([first.name, second.name]).toEqual(expect.arrayContaining(['block', 'blinker']));
    expect(third.name).toBe('beehive');
    const beehivesToBlocks = third.count / (first.name === 'block' ? first : second).count;
    expect(beehivesToBlocks).toBeGreaterThan(0.45);
    expect(beehivesToBlocks).toBeLessThan(0.65);
  });

  test('what the R-pentomino leaves', async () => {
    const start = sorted([cellAt(1, 0), cellAt(2, 0), cellAt(0, 1), cellAt(1, 1), cellAt(1, 2)]);
    const cells = new CellMap();
    for (const cell of new Plane(parseRule('B3/S23'), 0).advance(start, 0, 1103)) {
      cells.set(wrap(xOf(cell), 1100), wrap(yOf(cell), 1100), 1);
    }
    const ash = { block: 8, glider: 6, beehive: 4, blinker: 4, boat: 1, loaf: 1, ship: 1 };
    expect(await count(worldOf(cells, { width: 1100 }))).toEqual(ash);
  });
});

describe('every verdict is true of the world', () => {
  const settings: [Setting & { width: number }, number][] = [
    [{ width: 70, height: 61 }, 150],
    [{ width: 70, height: 61, edges: 'dead' }, 150],
    [{ width: 64, rule: 'B36/S125' }, 250],
    [{ width: 64, rule: 'B2-a/S12' }, 60],
    [{ width: 64, rule: 'B2/S013V' }, 200],
    [{ width: 64, rule: 'B0123478/S01234678' }, 200],
    [{ width: 64, rule: 'B01245/S0125' }, 60],
    [{ width: 64, rule: 'B01245/S0125' }, 61],
  ];

  test.each(settings)('%o after %i generations', async (setting, generations) => {
    const density =
      setting.rule === 'B01245/S0125' ? 0.3 : setting.rule === 'B0123478/S01234678' ? 0.4 : 0.25;
    const world = run(soup(7, setting, density), generations);
    const found = await identifyObjects(world, { ...world.origin, ...world.size });
    const objects = found.filter((object) => object.kind !== 'unsettled');
    expect(objects.length).toBeGreaterThan(0);

    const futures = [world];
    for (const { box, cells, period, displacement, apgcode } of objects) {
      while (futures.length <= period) futures.push(run(futures.at(-1)!, 1));
      expect(phasesOf(apgcode, world.rule).frames).toHaveLength(period);
      cells.forEachCell((x, y) => {
        const column = wrap(box.x - world.origin.x + x + displacement.x, world.size.width);
        const row = wrap(box.y - world.origin.y + y + displacement.y, world.size.height);
        expect(futures[period].cells.get(column, row), apgcode).toBe(1);
      });
    }

    const census = await takeCensus(world);
    expect(census.population).toBe(world.cells.population());
    const codes = census.objects.flatMap(({ apgcode, count }) => Array<string>(count).fill(apgcode));
    expect(objects.map(({ apgcode }) => apgcode).sort()).toEqual(codes.sort());
  });

  test('every cell is accounted for in tiny worlds', async () => {
    for (let seed = 0; seed < 120; seed++) {
      const setting = { width: 1 + (seed % 12), height: 1 + ((seed * 7) % 11) };
      const world = run(soup(seed, { ...setting, edges: seed % 5 < 2 ? 'dead' : 'torus' }), seed % 9);
      expect((await takeCensus(world)).population).toBe(world.cells.population());
    }
  });
});

describe('plots', () => {
  test('their borders make no difference, even to a soup that is still active', async () => {
    const ash = run(soup(3, { width: 110, height: 105 }), 420);
    const once = await count(ash);
    expect(Object.keys(once).length).toBeGreaterThan(3);
    expect(once.unsettled).toBeGreaterThan(0);
    const tenfold = Object.fromEntries(Object.entries(once).map(([name, copies]) => [name, copies * 10]));
    expect(await count(tiled(ash, 37, 51, 10, 1))).toEqual(tenfold);
    expect(await count(tiled(ash, 80, 9, 1, 10))).toEqual(tenfold);
  });

  test('an object of several clusters is counted once where four plots meet', async () => {
    let shuttle = draw([[drawings['cis-queen bee shuttle'], 0, 0]], { width: 32 });
    for (let phase = 0; phase < 30; phase += 5, shuttle = run(shuttle, 5)) {
      const cells = new CellMap().add(tiled(shuttle, 4, 8).cells, { x: 1010, y: 1013 });
      expect(await count(worldOf(cells, { width: 3000 }))).toEqual({ 'cis-queen bee shuttle': 1 });
    }
  });

  test('a fresh soup is one unsettled region', async () => {
    const world = tiled(soup(1, { width: 275, height: 260 }), 0, 0, 4);
    const { unsettled } = await takeCensus(world);
    const examples = [{ x: -550, y: -520, width: 1100, height: 1040 }];
    expect(unsettled).toEqual({ regions: 1, cells: world.cells.population(), examples });
  });

  const scattered = draw(
    Array.from(
      { length: 90 },
      (_, index) => [index % 3 ? block : glider, index * 547, index * 4099] as const,
    ),
    { width: 65536 },
  );

  test('plots that are read ahead of the count make no difference', async () => {
    const alone = await takeCensus(scattered);
    expect(summaryOf(alone)).toEqual({ block: 60, glider: 30 });
    expect(alone.objects[0].examples).toHaveLength(50);
    expect(await takeCensus(scattered, {}, { work: createPlotCounter(), jobsInHand: 9 })).toEqual(alone);
  });

  test('progress is reported, and cancelling stops the work', async () => {
    const controller = new AbortController();
    const shares: number[] = [];
    const onProgress = (share: number) => shares.push(share) === 3 && controller.abort();
    const census = takeCensus(scattered, { signal: controller.signal, onProgress });
    await expect(census).rejects.toMatchObject({ code: 'cancelled' });
    expect(shares).toEqual([1 / 90, 2 / 90, 3 / 90]);
  });

  test('a cancelled census leaves no read under way', async () => {
    const controller = new AbortController();
    let reading = 0;
    async function readTiles(keys: readonly number[]) {
      reading++;
      await new Promise(setImmediate);
      reading--;
      return scattered.readTiles(keys);
    }
    const control = { signal: controller.signal, onProgress: () => controller.abort() };
    const census = takeCensus({ ...scattered, readTiles }, control, {
      work: createPlotCounter(),
      jobsInHand: 3,
    });
    await expect(census).rejects.toMatchObject({ code: 'cancelled' });
    expect(reading).toBe(0);
  });
});

describe('the result', () => {
  const world = draw(
    [
      [block, 10, 10],
      [block, 99, 30],
      [glider, 50, 40],
      [R_PENTOMINO, 99, 79],
    ],
    { width: 100, height: 80, generation: 12 },
  );

  test('is plain data, in Golly’s coordinates', async () => {
    const census = await takeCensus(world);
    expect(census).toStrictEqual(JSON.parse(JSON.stringify(census)));
    await expect(`${JSON.stringify(census, undefined, 2)}\n`).toMatchFileSnapshot(
      '../fixtures/census/census-v1.txt',
    );
    expect(census.objects[1].examples).toEqual([{ x: 0, y: 0, width: 3, height: 3, dx: 1, dy: 1 }]);
    expect(census.unsettled).toEqual({
      regions: 1,
      cells: 5,
      examples: [{ x: 49, y: 39, width: 3, height: 3 }],
    });
  });

  test('is written as CSV', async () => {
    expect(censusToCsv(await takeCensus(world))).toBe(
      'apgcode,name,kind,period,speed,count,cells\n' +
        'xs4_33,block,still-life,1,,2,8\n' +
        'xq4_153,glider,spaceship,4,c/4 diagonal,1,5\n' +
        ',,unsettled,,,1,5\n',
    );
  });
});

describe('identifyObjects', () => {
  const at = (x: number, y: number) => ({ x, y, width: 1, height: 1 });
  const drawn = draw(
    [
      [beehive, -2, -1],
      ['2ob2o$2ob2o', 100, 100],
      [R_PENTOMINO, 200, 200],
      [glider, 30000, 30000],
    ],
    { width: 65536 },
  );
  const world = { ...drawn, origin: { x: 0, y: 0 } };

  test('finds an object across the seams from inside it, reading only the tiles nearby', async () => {
    const read: number[] = [];
    const readTiles = (keys: readonly number[]) => (read.push(...keys), world.readTiles(keys));
    const [found, ...others] = await identifyObjects({ ...world, readTiles }, at(0, 0));
    expect(found).toMatchObject({ name: 'beehive', box: { x: 65534, y: 65535, width: 4, height: 3 } });
    expect(found.cells.equals(draw([[beehive, 0, 0]]).cells)).toBe(true);
    expect(others).toEqual([]);
    expect(read).toHaveLength(4);
  });

  test('tells the halves of a bi-block apart', async () => {
    expect(await identifyObjects(world, at(103, 100))).toMatchObject([{ name: 'block', box: { x: 103 } }]);
    expect(await identifyObjects(world, at(102, 100))).toEqual([]);
  });

  test('gives a ship’s direction, and marks a reaction unsettled', async () => {
    expect(await identifyObjects(world, at(30001, 30001))).toMatchObject([{ displacement: { x: 1, y: 1 } }]);
    expect(await identifyObjects(world, at(201, 201))).toMatchObject([{ kind: 'unsettled', population: 5 }]);
  });

  test('takes a selection that runs across the seams', async () => {
    const found = await identifyObjects(world, { x: 65500, y: -40, width: 300, height: 300 });
    expect(found.map(({ kind }) => kind)).toEqual(['still-life', 'still-life', 'still-life', 'unsettled']);
  });

  test('gives the whole of an object that is in pieces', async () => {
    let oscillator = draw([[pentadecathlon, 10, 10]], { width: 40 });
    for (let phase = 0; phase < 15; phase++, oscillator = run(oscillator, 1)) {
      const population = oscillator.cells.population();
      expect(await identifyObjects(oscillator, at(14 - 20, 11 - 20))).toMatchObject([
        { name: 'pentadecathlon', population },
      ]);
    }
  });

  test('refuses a region that is empty or huge', async () => {
    await expect(identifyObjects(world, { ...at(0, 0), width: 0 })).rejects.toMatchObject({
      code: 'invalid-option',
    });
    await expect(identifyObjects(world, rectOf(world.size))).rejects.toMatchObject({ code: 'too-large' });
  });
});
