// The scenarios for rule tables and Larger than Life. A GPU compiles for each surface and number of planes, so few are used.

import { rectOf } from '../../src/base/geometry.ts';
import { CellMap } from '../../src/cells/cell-map.ts';
import { tilesUnder } from '../../src/cells/tiles.ts';
import type { Setup } from '../../src/engines/engine.ts';
import {
  randomCells,
  randomRangeRule,
  randomTreeRule,
} from '../../src/engines/gpu/data-rules/data-checks.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import type { Rule } from '../../src/rules/rule.ts';
import type { Edges } from '../../src/topology/topology.ts';
import { seededRandom } from '../support/random-rules.ts';
import { wildCardTable } from '../support/random-tables.ts';
import { assertSameCells, type CreateEngine, setupOf, withTwins } from './twins.ts';

/** The background blinks under the first, and stays alive under the second. */
const RULES_WITH_B0 = ['R2,C0,S3-12,B0-8', 'R2,C0,S3-5,8,B0,3-4,N+'];

function tableOfSeveralTrees(): Rule {
  const rule = parseRule(wildCardTable(seededRandom(1), 9, 30));
  if (rule.kind !== 'tree' || rule.trees < 3) throw new Error('The table no longer needs several trees.');
  return rule;
}

/** Runs random cells for two generations under each rule in turn. */
export async function evolveUnder(
  create: CreateEngine,
  width: number,
  height: number,
  edges: Edges,
  rules: Rule[],
) {
  const setup = { size: { width, height }, edges, rule: rules[0] };
  await withTwins(create, setup, async (twins) => {
    for (const rule of rules) {
      await twins.both((engine) => engine.setRule(rule, edges));
      await twins.both((engine) => engine.writeTiles(randomCells({ ...setup, rule }).tiles));
      await twins.step(2);
    }
  });
}

async function stepped(create: CreateEngine, setup: Setup, cells: CellMap, generations: number) {
  const engine = await create(setup);
  await engine.writeTiles(cells.tiles);
  await engine.step(generations, 0);
  const result = new CellMap(await engine.readTiles(tilesUnder(rectOf(setup.size))));
  await engine.dispose();
  return result;
}

export const FAMILY_SCENARIOS: Record<string, (create: CreateEngine) => Promise<void>> = {
  async 'trees: random ones and History in turn, on a twisted surface'(create) {
    const rules = [randomTreeRule(7), parseRule('B3/S23History'), randomTreeRule(9), tableOfSeveralTrees()];
    await evolveUnder(create, 261, 35, 'klein', rules);
    await evolveUnder(create, 2, 1, 'klein', [randomTreeRule(7)]);
    await evolveUnder(create, 40, 35, 'torus', [parseRule('B3/S23Super')]);
    await evolveUnder(create, 31, 259, 'klein', [randomTreeRule(7)]);
  },

  async 'trees: a History glider crosses empty texels, tiles and the corner of a torus'(create) {
    const cells = new CellMap();
    for (const corner of [122, 250, 378]) {
      for (const [x, y] of [
        [1, 0],
        [2, 1],
        [0, 2],
        [1, 2],
        [2, 2],
      ])
        cells.set(corner + x, Math.min(corner, 254) + y, 1);
    }
    await withTwins(create, setupOf(384, 259, 'B3/S23History'), async (twins) => {
      await twins.both((engine) => engine.writeTiles(cells.tiles));
      await twins.step(20);
    });
  },

  async 'ranges: each kind of neighbourhood in turn, in worlds larger and smaller than it'(create) {
    const shapes = ['M', 'C', 'B', '3', 'W1229377a0144441b21003356c'];
    await evolveUnder(
      create,
      261,
      35,
      'klein',
      shapes.map((shape) => randomRangeRule(2, 2, shape, 6)).concat(RULES_WITH_B0.map(parseRule)),
    );
    await evolveUnder(create, 5, 70, 'torus', [
      randomRangeRule(2, 17, 'M', 1200),
      randomRangeRule(2, 7, 'D', 100),
    ]);
    await evolveUnder(create, 3, 2, 'torus', [randomRangeRule(2, 40, 'N', 3000)]);
  },

  async 'ranges: ages between dead edges, with a 3×3 rule in between'(create) {
    await evolveUnder(create, 33, 258, 'dead', [
      randomRangeRule(4, 2, 'M', 24),
      parseRule('345/2/4'),
      randomRangeRule(5, 2, 'M', 24),
    ]);
  },

  // The reference is too slow for these. Under B1, one cell gives birth to its whole neighbourhood.
  async 'ranges: one cell at range 500, across seams and the borders of batches'(create) {
    const [setup, seed] = [setupOf(2100, 1030, 'R500,C2,S0,B1'), { x: 2090, y: 3 }];
    const [cells, square] = [new CellMap(), new CellMap()];
    cells.set(seed.x, seed.y, 1);
    for (let y = seed.y - 500; y <= seed.y + 500; y++) {
      square.setRun(seed.x - 500, (y + 1030) % 1030, 510, 1);
      square.setRun(0, (y + 1030) % 1030, 491, 1);
    }
    assertSameCells(await stepped(create, setup, cells, 1), square, setup.rule.name);
  },
};
