import { describe, expect, it } from 'vitest';
import { nextBoard } from '../../src/engines/reference/next-board.ts';
import { stateAt } from '../../src/engines/reference/board.ts';
import { CloseUp } from '../../src/render/explain/close-up.ts';
import { forecasterFor } from '../../src/rules/explain/forecast.ts';
import { forecastInWords } from '../../src/rules/explain/forecast-in-words.ts';
import { ruleInWords } from '../../src/rules/explain/rule-in-words.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import { resolve, unboundedAxesOf } from '../../src/topology/topology.ts';
import { SCENES, startWorldOf } from '../../src/ui/scenes/scenes.ts';
import type { Glance } from '../../src/world/universe.ts';
import { randomRuleText, RULE_FAMILIES, seededRandom } from '../support/random-rules.ts';
import { randomTable, TABLE_KINDS } from '../support/random-tables.ts';
import { EVERY_SURFACE } from '../support/surfaces.ts';
import { createWorld } from '../support/world.ts';

const SIDE = 8;
const OTHER_RULES = [
  'R2,C0,M1,S8..14,B7..11,NM',
  'R3,C4,S5-12,B4,7-9,NC',
  'R2,C0,S3-7,B4-6,NH',
  'R2,C0,S1-2,B2,N3',
  'R1,C0,S2-5,B3-4,NW1209210A3',
  'B3/S23History',
  'B2/S34HHistory',
  'WireWorld',
  'Langtons-Ant',
  'W30',
];

/** Stands in for a world that holds this board. */
const glanceAt = ({ width, cells }, setup) =>
  ({
    setup,
    blocks: async (area) => ({
      origin: { x: area.x, y: area.y },
      width: area.width,
      height: area.height,
      values: Uint32Array.from(
        { length: area.width * area.height },
        (_, at) => cells[(area.y + Math.floor(at / area.width)) * width + area.x + (at % area.width)],
      ),
    }),
  }) as Glance;

describe('a forecast', () => {
  it.each(EVERY_SURFACE)(
    'is what the reference then does, in every copy of a world with edges %s',
    async (edges) => {
      const random = seededRandom(EVERY_SURFACE.indexOf(edges));
      const below = (limit) => Math.floor(random() * limit);
      const table = randomTable(random, TABLE_KINDS[below(TABLE_KINDS.length)], 3).source;
      const families = [...RULE_FAMILIES, 'b0' as const].map((family) => randomRuleText(random, family));
      for (const text of [...families, ...OTHER_RULES, table]) {
        const rule = parseRule(text);
        const setup = { size: { width: SIDE, height: SIDE }, edges, rule };
        const cells = Uint8Array.from({ length: SIDE ** 2 }, () => below(random() < 0.7 ? 2 : rule.states));
        const [board, generation] = [{ ...setup.size, cells }, below(4)];
        const next = nextBoard(board, rule, edges, generation).cells;
        const view = { x: below(14) - 9, y: below(14) - 9, width: 5 + below(9), height: 5 + below(9) };
        const closeUp = await CloseUp.read(glanceAt(board, setup), generation, view);
        const open = unboundedAxesOf(setup);
        const [found, expected] = [[], []] as unknown[][];
        for (let y = view.y; y < view.y + view.height; y++) {
          for (let x = view.x; x < view.x + view.width; x++) {
            const [home, forecast] = [resolve(setup, { x, y }), closeUp.forecastAt({ x, y })];
            if (!home && (open.x || open.y)) continue;
            found.push([forecast?.state, forecast?.next]);
            expected.push(
              home ? [stateAt(board, edges, x, y), next[home.y * SIDE + home.x]] : [undefined, undefined],
            );
            if (rule.kind !== 'binary' || forecast?.count === undefined) continue;
            const outlined = closeUp.neighboursOf({ x, y });
            found.push(forecast.count);
            expected.push(outlined.filter((cell) => stateAt(board, edges, cell.x, cell.y) === 1).length);
          }
        }
        expect(found, text).toEqual(expected);
        expect(ruleInWords(rule), text).not.toMatch(/undefined|NaN/);
      }
    },
  );

  it('reaches anywhere on the open plane', async () => {
    const life = await createWorld({ engine: 'cpu', start: 'empty' });
    await life.load('#CXRLE Pos=0,0\nx = 3, y = 1\n3o!');
    let closeUp!: CloseUp;
    await life.simulation.read.glance(async (glance) => {
      closeUp = await CloseUp.read(glance, 0, { x: -4, y: -900, width: 9, height: 909 });
    });
    await life.dispose();
    expect(closeUp.forecastAt({ x: 1, y: -890 })).toMatchObject({ next: 0, count: 0 });
    expect(closeUp.forecastAt({ x: 1, y: -1 })).toMatchObject({ outcome: 'born', count: 3 });
  });

  it.each([
    ['Life', '111000000', '3 neighbours, so it is born.'],
    ['Life', '100010000', '1 neighbour, so it dies.'],
    ['B2-a/S12', '110000000', '2 neighbours in this arrangement (2a), so it stays dead.'],
    ['B2/S34H', '111010110', '3 neighbours, so it survives.'],
    ['B017/S01', '111000000', '3 neighbours in an even generation, so it is born.'],
    ['345/2/4', '000020000', 'It is fading, whatever its neighbours do, and is gone in 2 generations.'],
    ['R1,C0,M1,S3..4,B3..3,NM', '110010000', '3 live cells in range, itself included, so it survives.'],
    ['B3/S23History', '116010000', 'It touches a boundary, so it dies.'],
    ['B3/S23Super', '111080006', 'It touches a boundary, so it is wiped.'],
    ['WireWorld', '100030000', '1 head beside it, so it goes from “wire” to “electron head”.'],
    ['W30', '100000000', '■□□ above it, so it is born.'],
  ])('is put into words under %s, for %s', (text, cells, sentence) => {
    const rule = parseRule(text);
    const forecast = forecasterFor(rule, 0).at({ width: 3, states: Uint8Array.from(cells, Number) }, 1, 1);
    expect(forecastInWords(rule, 0, forecast)).toBe(sentence);
  });
});

it.each([
  [
    'Life',
    'born with exactly 3 live neighbours. A live cell survives with 2 or 3 live neighbours, and otherwise dies.',
  ],
  ['B3678/S34678', 'born with 3 or 6 to 8 live neighbours'],
  ['B3/S012345678', 'A live cell never dies.'],
  ['/2/3', 'A live cell always dies. A cell that dies fades for one generation'],
  ['tlife', 'survives with exactly 3 live neighbours, or with 2 or 4 in certain arrangements'],
  ['AntiLife', 'shown swapped. As shown, a dead cell is born with exactly 3 live neighbours.'],
  [
    'Bugs',
    '121 cells of a square that reaches 5 away, itself included. A dead cell is born at a count of 34 to 45.',
  ],
  ['W30', 'born below ■□□ or □■■ or □■□ or □□■'],
])('%s is put into words', (text, words) => expect(ruleInWords(parseRule(text))).toContain(words));

it('each scene is one step of undo, and owes nothing to the world before it', async () => {
  const { simulation } = await createWorld({
    engine: 'cpu',
    size: 20,
    edges: 'klein',
    rule: 'B2/S',
    speed: 7,
  });
  simulation.playback.change({ goal: { generation: 5 } });
  const stateNow = () => [
    simulation.setup.rule.name,
    simulation.setup.edges,
    simulation.appearance,
    simulation.playback.settings,
  ];
  const before = stateNow();
  for (const scene of SCENES.filter(({ world }) => world)) {
    await startWorldOf(simulation, scene, true);
    expect(simulation.setup.edges).toBe(scene.world!.edges ?? 'torus');
    expect(simulation.playback.settings.goal).toEqual({});
    await simulation.undo();
    expect(stateNow(), scene.name).toEqual(before);
  }
  await simulation.dispose();
});
