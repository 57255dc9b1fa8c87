import { describe, expect, test } from 'vitest';
import { takeCensus } from '../../src/analysis/census/census.ts';
import { partition } from '../../src/analysis/census/partition.ts';
import { phasesOf } from '../../src/analysis/census/phases.ts';
import { COMMON_NAMES } from '../../src/analysis/census/common-names.ts';
import { CellMap } from '../../src/cells/cell-map.ts';
import { cellsOfApgcode } from '../../src/formats/apgcode/apgcode.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import drawings from '../fixtures/census/drawings.json';
import { count, draw, type Drawing, run, worldOf } from '../fixtures/census/worlds.ts';

const { block, blinker, glider, pentadecathlon } = drawings;
const R_PENTOMINO = 'b2o$2o$bo';

describe('familiar objects', () => {
  test('every common name has a drawing', () => {
    expect([...COMMON_NAMES.values()].sort()).toEqual(Object.keys(drawings).sort());
  });

  test.each(Object.entries(drawings))(
    '%s is one object in every phase, across the seams',
    async (name, body) => {
      let world = draw([[body, -3, -2]], { width: 44, height: 40 });
      const [{ period }] = (await takeCensus(world)).objects;
      for (let phase = 0; phase < period; phase++, world = run(world, 1)) {
        expect(await count(world), `phase ${phase}`).toEqual({ [name]: 1 });
      }
    },
  );

  test.each([
    ['block', { apgcode: 'xs4_33', kind: 'still-life', period: 1 }],
    ['pulsar', { apgcode: 'xp3_co9nas0san9oczgoldlo0oldlogz1047210127401', kind: 'oscillator', period: 3 }],
    ['glider', { apgcode: 'xq4_153', kind: 'spaceship', period: 4, speed: 'c/4 diagonal' }],
    ['lightweight spaceship', { apgcode: 'xq4_6frc', speed: 'c/2 orthogonal' }],
    ['weekender', { period: 7, speed: '2c/7 orthogonal' }],
  ] as const)('%s is classified', async (name, expected) => {
    expect((await takeCensus(draw([[drawings[name], 9, 9]]))).objects).toMatchObject([expected]);
  });

  test("Paul Tooke's Cordership is one object, though it carries blocks that nothing touches in a period", async () => {
    const apgcode =
      'xq96_ya33zy2ooy0ccimzyc73goozgo042kcy7cga3z1h9hyeo0gzw1yboow13631z0guh07zykgoo488y9goggwko8zyk262ybc1e08bzyqgo042kcy5o48zyq1h9hya24y233zys1yboozyrguh07';
    const cells = new CellMap();
    for (const { x, y } of cellsOfApgcode(apgcode)) cells.set(x + 20, y + 20, 1);
    let world = worldOf(cells, { width: 128, height: 128 });
    for (let phase = 0; phase < 96; phase += 19, world = run(world, 19))
      expect(await takeCensus(world)).toMatchObject({ objects: [{ apgcode }], unsettled: { cells: 0 } });
  });

  test('a twin bees shuttle is one object, though its blocks are far from the bees', async () => {
    const body = '17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo7b2o$2o15bobo7b2o$17b2o';
    let world = draw([[body, 10, 10]], { width: 50, height: 36 });
    for (let phase = 0; phase < 23; phase++, world = run(world, 1)) {
      expect((await takeCensus(world)).objects).toMatchObject([{ period: 46, count: 1 }]);
    }
  });
});

describe('neighbours that do not affect each other count apart', () => {
  test.each<[string, Drawing[], number, Record<string, number>]>([
    ['a bi-block', [['2ob2o$2ob2o', 9, 9]], 0, { block: 2 }],
    ['four blocks that all meet at one cell', [['2ob2o$2ob2o2$2ob2o$2ob2o', 9, 9]], 0, { block: 4 }],
    ['a traffic light', [['3o$bo', 30, 30]], 10, { blinker: 4 }],
    ['a honey farm', [['7o', 30, 30]], 20, { beehive: 4 }],
    ['a blinker beside a block', [['2o$2o2$3b3o', 9, 9]], 0, { block: 1, blinker: 1 }],
    [
      'two gliders in formation',
      [
        [glider, 9, 9],
        [glider, 13, 6],
      ],
      0,
      { glider: 2 },
    ],
  ])('%s', async (_, parts, generations, expected) => {
    let world = run(draw(parts), generations);
    for (let phase = 0; phase < 4; phase++, world = run(world, 1))
      expect(await count(world)).toEqual(expected);
  });

  test('a pseudo still life that no cut into two stable halves will separate', async () => {
    const body = '6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o';
    expect(await count(draw([[body, 9, 9]]))).toEqual({ block: 1, snake: 2, 'hook with tail': 2 });
  });

  test('a pseudo still life that needs four parts at once', async () => {
    const body = '8b2o$3b2obo2bo$3bob2obo$8b2o$3bob2o3bo$b3ob2ob2o$o7bo$b3ob2obo$3bobobo';
    expect(await count(draw([[body, 9, 9]]))).toEqual({ block: 1, snake: 1, hat: 1, xs15_321e8gzxbd: 1 });
  });

  test.each([
    ['glider', 'block', glider],
    ['glider', 'blinker', glider],
    ['lightweight spaceship', 'beehive', 'o2bo$4bo$o3bo$b4o'],
  ] as const)('a %s that only just misses a %s', async (ship, obstacle, body) => {
    const lane = (y: number): Drawing[] => [
      [body, 0, 0],
      [drawings[obstacle], 9, y],
    ];
    const after = (parts: Drawing[]) => run(draw(parts, { width: 32 }), 40).cells;
    const isMiss = (y: number) =>
      after(lane(y)).equals(after([lane(y)[0]]).add(after([lane(y)[1]]), { x: 0, y: 0 }));
    const headOn = ship === 'glider' ? 9 : 0;
    for (const side of [-1, 1]) {
      let y = headOn + 3 * side;
      expect(isMiss(y)).toBe(false);
      while (!isMiss(y)) y += side;
      let world = draw(lane(y), { width: 32 });
      for (let time = 0; time < 36; time++, world = run(world, 1)) {
        expect(await count(world), `row ${y}, generation ${time}`).toEqual({ [ship]: 1, [obstacle]: 1 });
      }
    }
  });

  test('two pentadecathlons side by side', async () => {
    let world = draw(
      [
        [pentadecathlon, 9, 9],
        [pentadecathlon, 9, 21],
      ],
      { width: 40 },
    );
    for (let phase = 0; phase < 15; phase++, world = run(world, 1)) {
      expect(await count(world)).toEqual({ pentadecathlon: 2 });
    }
  });
});

describe('what is still active is unsettled', () => {
  test.each<[string, Drawing[], Record<string, number>]>([
    ['an R-pentomino', [[R_PENTOMINO, 9, 9]], { unsettled: 5 }],
    ['the three cells that will be a block', [['2o$o', 9, 9]], { unsettled: 3 }],
    ['a lone cell', [['o', 9, 9]], { unsettled: 1 }],
    [
      'a block that a reaction touches',
      [
        [R_PENTOMINO, 9, 9],
        [block, 13, 9],
      ],
      { unsettled: 9 },
    ],
    [
      'a block that a reaction is about to reach',
      [
        ['o$o$o$o$o', 9, 9],
        [block, 12, 10],
      ],
      { unsettled: 9 },
    ],
    [
      'but not a block further off',
      [
        [R_PENTOMINO, 9, 9],
        [block, 22, 9],
      ],
      { block: 1, unsettled: 5 },
    ],
    [
      'a glider as it hits a block',
      [
        [glider, 9, 9],
        [block, 13, 13],
      ],
      { unsettled: 9 },
    ],
    [
      'two blinkers that meet in the next phase',
      [
        ['o$o$o', 9, 9],
        ['o$o$o', 12, 9],
      ],
      { unsettled: 6 },
    ],
  ])('%s', async (_, parts, expected) => {
    expect(await count(draw(parts))).toEqual(expected);
  });
});

describe('small worlds and dead edges', () => {
  test.each([
    ['a cell that is its own neighbour', 'o', { width: 1, rule: 'B3/S8' }, { unsettled: 1 }],
    ['a block that fills the torus', block, { width: 2 }, { unsettled: 4 }],
    ['a stable line round the torus', '8o', { width: 8, height: 2 }, { unsettled: 8 }],
    ['a blinker that reaches its own image', blinker, { width: 5, height: 3 }, { unsettled: 3 }],
    ['a block with just enough room', block, { width: 4 }, { block: 1 }],
    ['a blinker with just enough room', blinker, { width: 5 }, { blinker: 1 }],
    ['a glider on the LED matrix', glider, { width: 8 }, { glider: 1 }],
    ['a block in a box of its own size', block, { width: 2, edges: 'dead' }, { block: 1 }],
    ['a blinker along a wall', blinker, { edges: 'dead' }, { unsettled: 3 }],
    ['a still life that leans on a wall', '4o$o2bo', { edges: 'dead' }, { unsettled: 6 }],
    ['nothing at all', '', { width: 1 }, {}],
  ] as const)('%s', async (_, body, setting, expected) => {
    expect(await count(draw(body ? [[body, 0, 0]] : [], setting))).toEqual(expected);
  });

  test('dead edges do not join opposite sides', async () => {
    const parts: Drawing[] = [
      [block, 0, 9],
      [block, 62, 9],
    ];
    expect(await count(draw(parts, { edges: 'dead' }))).toEqual({ block: 2 });
    expect(await count(draw(parts))).toEqual({ unsettled: 8 });
  });
});

describe('other rules', () => {
  test('a name is kept where the object runs as in Life', async () => {
    const world = draw(
      [
        [glider, 9, 9],
        [block, 30, 9],
      ],
      { rule: 'B36/S23' },
    );
    expect(await count(world)).toEqual({ glider: 1, block: 1 });
  });

  test('a name is withheld where the same code is another object', async () => {
    const [entry] = (await takeCensus(draw([[drawings.clock, 9, 9]], { rule: 'B34/S' }))).objects;
    expect(COMMON_NAMES.get(entry.apgcode)).toBe('clock');
    expect(entry.name).toBeUndefined();
  });

  test('a ship at the speed of light', async () => {
    const { objects } = await takeCensus(draw([['bo$o$o$bo', 9, 9]], { rule: 'B2/S' }));
    expect(objects).toMatchObject([
      { apgcode: 'xq1_69', speed: 'c orthogonal', examples: [{ dx: -1, dy: 0 }] },
    ]);
  });

  test.each([
    ['345/2/4', /two states/],
    ['B2/S34H', /hexagonal/],
    [`MAP${'A'.repeat(42)}Q${'A'.repeat(43)}`, /turned or mirrored/],
  ])('%s is refused', async (rule, message) => {
    const refusal = { code: 'unsupported-rule', message: expect.stringMatching(message) };
    await expect(takeCensus(draw([[block, 0, 0]], { rule }))).rejects.toMatchObject(refusal);
  });
});

describe('phasesOf', () => {
  const life = parseRule('B3/S23');

  test('gives the frames in one box', () => {
    const column = [0, 1, 2].map((y) => ({ x: 1, y }));
    const row = [0, 1, 2].map((x) => ({ x, y: 1 }));
    const displacement = { x: 0, y: 0 };
    expect(phasesOf('xp2_7', life)).toEqual({ width: 3, height: 3, frames: [column, row], displacement });
  });

  test('follows a spaceship for one period', () => {
    const { frames, displacement } = phasesOf('xq4_153', life);
    expect(frames.map((frame) => frame.length)).toEqual([5, 5, 5, 5]);
    expect(displacement).toEqual({ x: 1, y: -1 });
  });

  test.each(['xs1_1', 'xs0_0', 'block'])('refuses %s', (code) => {
    expect(() => phasesOf(code, life)).toThrow(expect.objectContaining({ code: 'invalid-pattern' }));
  });
});

test('pieces that are too hard to part are undecided, and not taken for one object', () => {
  // One cell borders every piece, and would be born beside any group but all of them together.
  const tangle = (pieces: number) => {
    const table = new Uint8Array(2 ** pieces).fill(1).fill(0, -1);
    const shares = new Map(Array.from({ length: pieces }, (_, piece) => [piece, 1 << piece]));
    return partition(pieces, [{ table, shares }]);
  };
  expect([tangle(4), tangle(12)]).toEqual(['whole', 'undecided']);
});
