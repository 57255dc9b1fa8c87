// HashLife itself, against the reference and against Golly.

import { describe, expect, test } from 'vitest';
import { CellMap } from '../../src/cells/cell-map.ts';
import { countedFrom } from '../../src/cells/placed-cells.ts';
import { unfolded } from '../../src/cells/tree/unfolded.ts';
import { HashLife } from '../../src/engines/hashlife/hashlife.ts';
import type { HashableRule } from '../../src/engines/hashlife/reach.ts';
import type { Board } from '../../src/engines/reference/board.ts';
import { nextBoard } from '../../src/engines/reference/next-board.ts';
import { readPattern } from '../../src/formats/read.ts';
import { cellsOf, findPattern } from '../../src/patterns/built-in.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import { gollyLeap } from '../support/golly.ts';
import { type Random, randomRuleText, RULE_FAMILIES, seededRandom } from '../support/random-rules.ts';
import { randomTable, TABLE_KINDS, wildCardTable } from '../support/random-tables.ts';
import { createWorld } from '../support/world.ts';

const LIFE = parseRule('B3/S23') as HashableRule;
const HOME = { x: 0, y: 0 };
const SIDE = 80;
/** Even at the speed of light, a soup in the middle stays on the board for this long. */
const GENERATIONS = 31;

function soupBoard(random: Random, states: number): Board {
  const cells = new Uint8Array(SIDE * SIDE).map((_, at) => {
    const isInside = [at % SIDE, at / SIDE].every(
      (place) => place >= GENERATIONS + 1 && place < SIDE - GENERATIONS - 1,
    );
    return isInside && random() < 0.5 ? (random() < 0.6 ? 1 : Math.floor(random() * states)) : 0;
  });
  return { width: SIDE, height: SIDE, cells };
}

function mapOf({ cells, width }: Board) {
  const map = new CellMap();
  cells.forEach((state, at) => state && map.set(at % width, Math.floor(at / width), state));
  return map;
}

function loaded(rule: HashableRule, cells: CellMap, origin = HOME, mebibytes = 64) {
  const engine = new HashLife();
  engine.load(rule, { origin, tiles: cells.tiles }, mebibytes);
  return engine;
}

function advance(engine: HashLife, by: bigint, milliseconds = Infinity) {
  let calls = 0;
  for (let left = by; left > 0n; calls++) left -= engine.advance(left, milliseconds, 'jump').generations;
  return calls;
}

function expectAsReference(text: string, random: Random) {
  const rule = parseRule(text) as HashableRule;
  let board = soupBoard(random, rule.states);
  const origin = { x: Math.floor(random() * 600) - 350, y: Math.floor(random() * 600) - 350 };
  const engine = loaded(rule, mapOf(board), origin);
  // Between them these take every leap from 1 to 16.
  for (const count of [1, 2, 4, 24]) {
    advance(engine, BigInt(count));
    for (let done = 0; done < count; done++) board = nextBoard(board, rule, 'dead', 0);
    const expected = mapOf(board);
    expect(engine.population(), text).toBe(BigInt(expected.population()));
    if (engine.population() > 0)
      expect(countedFrom(origin, unfolded(engine.quadtree())).equals(expected), text).toBe(true);
  }
}

describe('has the cells of the reference', () => {
  test.each(RULE_FAMILIES.filter((family) => family !== 'b0'))('under %s rules', (family) => {
    const random = seededRandom(family.length);
    for (let round = 0; round < 3; round++) expectAsReference(randomRuleText(random, family), random);
  });

  test.each(['LifeHistory', 'B2/S34HHistory', 'WireWorld', 'Langtons-Ant', 'W110', 'B0123478/S01234678'])(
    'under %s',
    (rule) => expectAsReference(rule, seededRandom(1)),
  );

  test('under random tables of every kind, and one in several trees', () => {
    const random = seededRandom(7);
    for (const kind of TABLE_KINDS)
      expectAsReference(randomTable(random, kind, 2 + Math.floor(random() * 6)).source, random);
    const wild = wildCardTable(random, 12, 300);
    expect(parseRule(wild)).toMatchObject({ trees: expect.toSatisfy((trees: number) => trees > 1) });
    expectAsReference(wild, random);
  });
});

describe('with too little memory', () => {
  /** A soup is chaos at first, and then streams of gliders. */
  const soup = (seed: number, states: number, side = 160) => {
    const random = seededRandom(seed);
    const cells = new CellMap();
    for (let at = 0; at < side * side; at++)
      if (random() < 0.4) cells.set(at % side, Math.floor(at / side), 1 + (at % 7 === 0 ? states - 2 : 0));
    return cells;
  };

  test.each([
    ['B3/S23', 3000, 320],
    ['345/3/6', 500, 320],
    ['LifeHistory', 400, 160],
  ])('%s collects in mid-leap, and no cell differs', (text, count, side) => {
    const rule = parseRule(text) as HashableRule;
    const cells = soup(count, Math.min(4, rule.states), side);
    const [roomy, cramped] = [256, 3].map((mebibytes) => loaded(rule, cells, HOME, mebibytes));
    advance(roomy, BigInt(count));
    // With no time at all, each call is abandoned at its first look at the clock, and a picture comes between.
    for (let left = BigInt(count), calls = 0; left > 0n; calls++) {
      left -= cramped.advance(left, 0, 'jump').generations;
      if (calls % 100 === 0)
        cramped.sample({
          area: { ...HOME, width: 200, height: 200 },
          level: calls % 7,
          colourBy: 'activity',
          generation: 0,
        });
    }
    expect([roomy.usage().collections, cramped.usage().collections > 2]).toEqual([0, true]);
    expect(cramped.usage().bytes).toBeLessThanOrEqual(3 * 2 ** 20);
    expect(cramped.quadtree()).toEqual(roomy.quadtree());
    expect(cramped.fingerprint()).toEqual(roomy.fingerprint());
  });

  test('a pattern that cannot fit at all stops whole, and says what to change', () => {
    const engine = loaded(parseRule('B2/S') as HashableRule, soup(1, 2), HOME, 3);
    let reached = 0n;
    expect(() => {
      for (;;) reached += engine.advance(1024n, Infinity, 'jump').generations;
    }).toThrow(/more than the 3 MiB.*memory/);
    const roomy = loaded(parseRule('B2/S') as HashableRule, soup(1, 2));
    advance(roomy, reached);
    expect(engine.quadtree()).toEqual(roomy.quadtree());
  });
});

describe('far on', () => {
  test.each([
    ['gosper-gun', 'B3/S23', 10n ** 18n + 7n],
    ['acorn', 'B3/S23', 3n ** 50n],
    ['one-row-grower', 'B3/S23', 2n ** 70n + 12345n],
    ['max', 'B3/S23', 10n ** 12n + 1n],
    ['r-pentomino', 'B36/S23', 99_999n],
  ])('%s has the population of Golly', async (start, rule, generations) => {
    const life = await createWorld({ engine: 'hashlife', start, rule });
    const golly = gollyLeap(await life.export('rle'), generations);
    await life.step(generations);
    expect((await life.status()).exact).toEqual({ generation: String(generations), population: golly });
  });

  test('a glider is exactly where it should be after 2^200 generations', () => {
    const engine = loaded(LIFE, cellsOf(findPattern('glider')!));
    const before = engine.bounds()!;
    advance(engine, 2n ** 200n);
    expect(engine.bounds()).toEqual({ ...before, x: before.x + 2n ** 198n, y: before.y + 2n ** 198n });
  });

  test('an edit far out flips just those cells, and undoes itself', async () => {
    const engine = loaded(LIFE, cellsOf(findPattern('gosper-gun')!));
    advance(engine, 2n ** 50n);
    const [before, population] = [engine.quadtree(), engine.population()];
    const flips = {
      origin: { x: -(2 ** 50) - 3, y: 2 ** 49 + 1 },
      tiles: (await readPattern('3o!')).cells.tiles,
    };
    engine.flip(flips);
    expect([engine.population() - population, engine.bounds()!.x]).toEqual([3n, -(2n ** 50n) - 3n]);
    engine.flip(flips);
    expect(engine.quadtree()).toEqual(before);
  });

  test('past its longest step, or its widest root, it says so, and has counted every generation', () => {
    const engine = loaded(LIFE, cellsOf(findPattern('glider')!));
    const before = engine.bounds()!;
    expect(() => advance(engine, 2n ** 991n)).toThrow(/at most 2\^990 generations/);
    const far = loaded(LIFE, cellsOf(findPattern('glider')!));
    const { level, root, ...squares } = far.quadtree();
    // The glider, in the corner of a root that has almost no room left to grow.
    const branches = [...squares.branches];
    let top = root;
    for (let at = level; at < 1000; at++) top = branches.push(0, 0, 0, top) / 4;
    far.load(LIFE, { ...squares, branches: Int32Array.from(branches), level: 1000, root: top }, 64);
    const start = far.bounds()!;
    const { generations } = far.advance(2n ** 20n, Infinity, 'jump');
    expect(generations).toBeLessThan(2n ** 20n);
    expect(far.bounds()!.x - start.x).toBe(generations / 4n);
    expect(() => far.advance(1n, Infinity, 'jump')).toThrow(/2\^1000 cells wide/);
    expect(engine.bounds()).toEqual(before);
  });
});
