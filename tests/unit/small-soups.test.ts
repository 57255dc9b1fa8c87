import { describe, expect, test } from 'vitest';
import { SYMMETRIES } from '../../src/cells/catagolue-symmetries.ts';
import { nextUnderBinaryRule } from '../../src/engines/reference/reference-life.ts';
import { PASS, STRIP_WIDTH } from '../../src/engines/cpu/quads/quad-layout.ts';
import { MIDDLE, STRIP_ROWS } from '../../src/engines/soups/room-layout.ts';
import { Room, stripAt } from '../../src/engines/soups/room.ts';
import { lifespanToBeat, longestLivedOf } from '../../src/lab/hunt/batches.ts';
import { GeneralPath } from '../../src/lab/hunt/general-path.ts';
import { EngineTrial } from '../../src/lab/hunt/small/engine-trial.ts';
import { JobSizer } from '../../src/lab/hunt/small/job-sizer.ts';
import { runSmallSoups } from '../../src/lab/hunt/small/run-small-soups.ts';
import { Settler } from '../../src/lab/hunt/small/settler.ts';
import { CellMap } from '../../src/cells/cell-map.ts';
import type { CountedSoup, LongLivedSoup } from '../../src/lab/hunt/types.ts';
import { cellsOfApgcode } from '../../src/formats/apgcode/apgcode.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import type { BinaryRule } from '../../src/rules/rule.ts';
import { createUnseenUniverse, advanceTo } from '../../src/world/unseen.ts';
import { readRegion } from '../../src/world/reading.ts';
import { centred } from '../../src/topology/topology.ts';
import { seededRandom } from '../support/random-rules.ts';
import { countsOf, disagreements, generalSoupOf, quickRunner, recipeOf } from '../support/small-soups.ts';

const LIFE = parseRule('B3/S23') as BinaryRule;

describe('a room', () => {
  const cellAt = (room: Room, x: number, y: number) =>
    (room.rows[stripAt(x) * STRIP_ROWS + y + MIDDLE.y] >>> (((x + MIDDLE.x) % STRIP_WIDTH) + PASS)) & 1;

  test.each(['B3/S23', 'B36/S23', 'B3/S2-i34q', 'B2-a/S12', 'B1e2k/S0', 'B2/S', 'B3/S012345678'])(
    'agrees with the reference under %s, across strips and blocks, in passes of any length',
    (text) => {
      const rule = parseRule(text) as BinaryRule;
      const [room, random, side] = [new Room(rule), seededRandom(text.length), 120];
      // The middle of the board is where two blocks meet.
      const place = (index: number) => [(index % side) - 60, Math.floor(index / side) + 4] as const;
      for (const generations of [4, 1, 3]) {
        const cells = new Uint8Array(side * side);
        room.clear();
        for (let y = 45; y < 75; y++) for (let x = 45; x < 75; x++) cells[y * side + x] = +(random() < 0.4);
        cells.forEach((state, index) => state && room.add(...place(index)));
        let board = { width: side, height: side, cells: cells as Uint8Array };
        for (let time = 0; time < 36; time++) board = nextUnderBinaryRule(board, rule, 'dead', time);
        room.wakeAll();
        room.run(36 / generations, generations);
        expect(board.cells.findIndex((state, index) => state !== cellAt(room, ...place(index)))).toBe(-1);
        expect(room.population()).toBe(board.cells.reduce((sum, state) => sum + state));
      }
    },
  );
});

describe('the settler', () => {
  const limits = { generations: 20_000, population: 1e5 };
  /** Each is an apgcode, a place, and how it is mirrored. */
  function settlerWith(
    ...objects: [apgcode: string, x: number, y: number, across?: number, down?: number][]
  ) {
    const settler = new Settler(LIFE);
    for (const [apgcode, left, top, across = 1, down = 1] of objects)
      for (const { x, y } of cellsOfApgcode(apgcode)) settler.room.add(left + across * x, top + down * y);
    return settler;
  }
  const apgcodesIn = ({ ash, fleet }: Settler) =>
    [ash, fleet]
      .flatMap(({ shapes, count }) => shapes.slice(0, count))
      .flatMap(({ specimens }) => specimens!.map(({ species }) => species.apgcode))
      .sort();

  test('names oscillators that never fall asleep, and every common spaceship', () => {
    const codes = ['xp15_4r4z4r4', 'xp8_gk2gb3z11', 'xq4_153', 'xq4_27dee6', 'xq4_27deee6', 'xq4_6frc'];
    for (const code of codes) {
      const settler = settlerWith([code, 0, 0], ['xs4_33', -40, -25]);
      expect([settler.settle(20, limits), settler.nameAsh()]).toEqual(['settled', true]);
      expect(apgcodesIn(settler)).toEqual([code, 'xs4_33']);
    }
  });

  test('never counts two gliders that will meet, however far out', async () => {
    const general = new GeneralPath();
    let meetings = 0;
    for (let lane = -12; lane <= 12; lane += 3) {
      // This glider goes up and to the right, and its mirror image up and to the left.
      const settler = settlerWith(['xq4_153', -300, 0], ['xq4_153', 300, lane, -1]);
      const cells = new CellMap();
      for (const { x, y } of cellsOfApgcode('xq4_153')) {
        cells.set(10 + x, 20 + y, 1);
        cells.set(610 - x, 20 + lane + y, 1);
      }
      const soup = { ...generalSoupOf(recipeOf(''), 0), contents: { cells, origin: { x: 0, y: 0 } } };
      const outcome = (await general.run(soup)) as CountedSoup;
      const expected = outcome.objects
        .flatMap(({ apgcode, count }) => Array<string>(count).fill(apgcode))
        .sort();
      if (expected.join() !== 'xq4_153,xq4_153') meetings++;
      const verdict = settler.settle(20, limits);
      expect(verdict === 'settled' && settler.nameAsh() ? apgcodesIn(settler) : verdict).toEqual(expected);
    }
    expect(meetings).toBeGreaterThan(2);
  });
});

describe('small soups', () => {
  test('leave what the general path finds, in every symmetry', async () => {
    for (const symmetry of SYMMETRIES)
      expect(await disagreements(recipeOf('k_held', symmetry), 2)).toEqual([]);
  });

  test.each(['B36/S23', 'B3/S2-i34q', 'B368/S245', 'B026/S1'])(
    'leave what it finds under %s',
    async (rule) => {
      expect(await disagreements(recipeOf('k_held', 'C1', rule, 3000), 6)).toEqual([]);
    },
  );

  test("give apgsearch's census", async () => {
    const { objects } = await quickRunner(recipeOf('k_torusShared0'))(0, 20_000);
    const counts = countsOf(objects);
    expect(counts).toMatchObject({
      xs4_33: 133_176,
      xp2_7: 124_865,
      xq4_153: 38_142,
      xq4_6frc: 47,
      xs19_69icw8ozxdd11: 1,
    });
    expect(Object.keys(counts)).toHaveLength(51);
  });

  test('give the same finds, whatever shapes are known already', async () => {
    const run = quickRunner(recipeOf('k_torusShared0'));
    const [first, second] = [await run(0, 1500), await run(0, 1500)];
    expect(first.objects.map(({ apgcode }) => apgcode)).toContain('xq4_6frc');
    expect(second.objects).toEqual(first.objects);
  });

  test('are where their finds say', async () => {
    const recipe = recipeOf('k_places', 'D2_+1');
    const { objects } = await quickRunner(recipe)(0, 40);
    const world = createUnseenUniverse();
    expect(objects.map(({ kind }) => kind)).toContain('spaceship');
    for (const { example } of objects) {
      const { setup, contents } = generalSoupOf(
        recipe,
        Number(String(example.seed).slice(recipe.root.length)),
      );
      await world.restore(centred(setup), contents, 0n);
      await advanceTo(world, BigInt(example.generation));
      const inBox = await readRegion(world, example.box);
      expect(inBox.bounds()).toMatchObject({ width: example.box.width, height: example.box.height });
      expect(inBox.get(example.x - example.box.x, example.y - example.box.y)).toBe(1);
    }
  });

  test('have the lifespans that `settled` gives, and the same longest-lived in jobs of any size', async () => {
    const recipe = recipeOf('k_lives');
    const [run, general] = [quickRunner(recipe), new GeneralPath()];
    const { longestLived: all } = await run(0, 10, { lifespanToBeat: 0 });
    expect(all).toHaveLength(10);
    for (const { seed, lifespan } of all)
      expect(lifespan).toBe(await general.lifespanOf(generalSoupOf(recipe, Number(String(seed).at(-1)))));
    let longest: LongLivedSoup[] = [];
    for (let first = 0; first < 120; first += 30) {
      const batch = await run(first, 30, { lifespanToBeat: lifespanToBeat(longest) });
      longest = longestLivedOf([...longest, ...batch.longestLived]);
    }
    expect((await run(0, 120, { lifespanToBeat: 0 })).longestLived).toEqual(longest);
  });

  test('are given up for a switch engine, for an explosion, and for a lifespan just past the limit', async () => {
    const reasonOf = async (recipe: ReturnType<typeof recipeOf>, number: number) =>
      (await quickRunner(recipe)(number, 1)).givenUp[0]?.reason;
    expect(await reasonOf(recipeOf('benchseed'), 194_768)).toBe('growth');
    expect(await reasonOf(recipeOf('k_', 'C1', 'B2/S'), 0)).toBe('growth');
    expect(await reasonOf(recipeOf('k_torusShared0', 'C1', 'B3/S23', 16_754), 16_784)).toBe('limit');
    expect(await reasonOf(recipeOf('k_torusShared0', 'C1', 'B3/S23', 16_755), 16_784)).toBe(undefined);
  });

  test('are given up at once for a replicator, and counted in spite of an oscillator that has no name', async () => {
    const { givenUp } = await quickRunner(recipeOf('k_other', 'C1', 'B36/S23'))(462, 1);
    expect(givenUp).toMatchObject([{ reason: 'growth' }]);
    const tlife = recipeOf('k_speed', 'C1', 'B3/S2-i34q');
    expect((await quickRunner(tlife)(0, 30)).unidentified.regions).toBeGreaterThan(0);
    expect(await disagreements(tlife, 30)).toEqual([]);
  });

  test('are refused by WebGPU under B0', async () => {
    const run = {
      recipe: recipeOf('k_', 'C1', 'B026/S1'),
      firstSeed: 0,
      endSeed: 1,
      lifespanToBeat: () => 0,
      onBatch() {},
    };
    await expect(runSmallSoups({ ...run, engine: 'webgpu' })).rejects.toThrow(/has B0/);
  });
});

test.each([
  [3, 'webgpu'],
  [0.5, 'cpu'],
])('auto tries a GPU that is %f times as fast, and ends on %s', (ratio, winner) => {
  const trial = new EngineTrial();
  const tried = new Set<string>();
  for (let now = 0; now < 10_000; now += 100) {
    tried.add(trial.wanted);
    trial.note(trial.wanted, trial.wanted === 'cpu' ? 1000 : 1000 * ratio, now);
  }
  expect([[...tried], trial.isOver, trial.wanted]).toEqual([['cpu', 'webgpu'], true, winner]);
});

test('jobs grow by steps to the time that is wanted, and shrink at once', () => {
  const sizer = new JobSizer(200, 1, 4096);
  const sizes = [0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1, 50].map(
    (each) => (sizer.note(sizer.soups, sizer.soups * each), sizer.soups),
  );
  expect(sizes).toEqual([4, 16, 64, 256, 1024, 2000, 2000, 4]);
});
