import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createCpuEngine } from '../../src/engines/cpu/cpu-engine.ts';
import { printTreeKernel } from '../../src/engines/cpu/tree-kernel.ts';
import { type Board, stateAt } from '../../src/engines/reference/board.ts';
import { nextBoard } from '../../src/engines/reference/next-board.ts';
import { CellMap } from '../../src/cells/cell-map.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import { missingRuleIn } from '../../src/rules/refusals.ts';
import type { Rule, TreeRule } from '../../src/rules/rule.ts';
import { addRule } from '../../src/rules/tree/added-rules.ts';
import { quietStatesOf } from '../../src/rules/tree/quiet-states.ts';
import { setupOf, withTwins } from '../conformance/twins.ts';
import { runInGolly } from '../support/golly.ts';
import { randomRuleText, seededRandom } from '../support/random-rules.ts';
import { randomTable, TABLE_KINDS, wildCardTable } from '../support/random-tables.ts';
import { EVERY_SURFACE } from '../support/surfaces.ts';

const treeOf = (text: string) => parseRule(text) as TreeRule;
const gollyFile = (name: string) => readFileSync(`/usr/share/golly/Rules/${name}.rule`, 'latin1');
const HEAD = '@RULE Mine\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n';
const TREE = '@RULE Mine\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n';

function randomBoard(states: number, density = 1, width = 20, height = 14): Board {
  const random = seededRandom(states);
  const cells = Uint8Array.from({ length: width * height }, () =>
    random() < density ? random() * states : 0,
  );
  return { width, height, cells };
}

function expectAsInGolly(rule: Rule, board: Board, steps: number, gollysRule = rule) {
  const expected = runInGolly(board, gollysRule, 'torus', 0, steps);
  for (let step = 0; step < steps; step++) board = nextBoard(board, rule, 'torus', step);
  expect(board.cells.join()).toBe(expected.cells.join());
}

function errorOf(text: string) {
  try {
    parseRule(text);
  } catch (error) {
    return error;
  }
}

describe('a compiled table', () => {
  it.each(TABLE_KINDS)('does what its first matching line says, as Golly does: %s, %s', (...kind) => {
    const random = seededRandom(kind.join().length);
    for (const states of [3, 5]) {
      const table = randomTable(random, kind, states);
      const [rule, board] = [parseRule(table.source), randomBoard(states)];
      const expected = board.cells.map((_, at) =>
        table.next((x, y) =>
          stateAt(board, 'torus', (at % board.width) + x, Math.floor(at / board.width) + y),
        ),
      );
      expect(nextBoard(board, rule, 'torus', 0).cells.join(), table.source).toBe(expected.join());
    }
    // Golly lists every permutation, which takes it too long with many lines.
    expectAsInGolly(
      parseRule(randomTable(random, kind, 4, kind[1] === 'permute' ? 4 : 12).source),
      randomBoard(4),
      2,
    );
  });

  it.each(['Langtons-Loops', 'Perrier', 'Ed-rep', 'BBM-Margolus-emulated'])("runs Golly's %s", (name) => {
    const rule = parseRule(gollyFile(name));
    expectAsInGolly(rule, randomBoard(Math.min(5, rule.states), 0.7), 4);
  });

  it('is several trees if it has many wild cards, and still does what Golly does', () => {
    const rule = treeOf(wildCardTable(seededRandom(1), 48, 40));
    expect(rule.trees).toBeGreaterThan(2);
    expectAsInGolly(rule, randomBoard(48), 3);
  });

  it('reads a list in braces as a variable that is named nowhere else', () => {
    const named = treeOf(`${HEAD}var a={0,2}\nvar b={0,2}\nvar c={1,2}\n1,a,b,c,0,2\n2,0,0,0,0,1`);
    expect(treeOf(`${HEAD}var c={1}\n1,{0,2},{0,2}, { c, 2 },0,2\n{2},0,0,0,0,{1}`).id).toBe(named.id);
  });

  it('reads digits without commas, comments, nested variables and any line ending', () => {
    const plain = treeOf(`${HEAD}0,1,0,0,0,2\n1,0,0,0,0,0\n2,0,0,0,0,0`);
    const untidy = `\ufeff\n${HEAD}010002 # born\nvar a = { 1 }\nvar b={a, 2}\nb 0 0 0 0 0 dies\n@ICONS\nXPM`;
    expect(treeOf(untidy.replaceAll('\n', '\r'))).toMatchObject({ id: plain.id, name: 'Mine' });
    expect(treeOf(`${HEAD}010002`).id).not.toBe(plain.id);
    expect(treeOf(plain.source)).toBe(plain);
  });

  it("has colours and names, with Golly's colours for the states that it leaves out", () => {
    expect([...treeOf(HEAD).colours!]).toEqual([48, 48, 48, 255, 0, 0, 255, 255, 0]);
    const looks = '@COLORS\n0 0 0 200 100 50 fades\n0 1 2 3 dark 7\n9 9 9 9\n@NAMES\n1 <b>wet</b> sand\n9 no';
    const rule = treeOf(HEAD.replace(':3', ':4') + looks);
    expect([...rule.colours!]).toEqual([1, 2, 3, 0, 0, 0, 100, 50, 25, 200, 100, 50]);
    expect(rule.stateNames).toEqual(['', '<b>wet</b> sand', '', '']);
  });

  it.each([
    ['@RULE\n@TABLE', 'invalid-rule', /a name/],
    ['@RULE Mine\n@COLORS', 'invalid-rule', /"Mine".*neither a @TABLE nor a @TREE/],
    [HEAD.replace(':3', ':257'), 'invalid-rule', /line 3: "257"/],
    [HEAD.replace('vonNeumann', 'triangularMoore'), 'unsupported-rule', /line 4: .*triangularMoore/],
    [HEAD.replace('none', 'rotate8'), 'invalid-rule', /line 5: .*rotate4reflect, permute/],
    [HEAD.replace('symmetries:none', ''), 'invalid-rule', /line 2: .*symmetries/],
    [`${HEAD}\n# note\n0,1,0,0,3,1`, 'invalid-rule', /line 8: "3"/],
    [`${HEAD}0,a,0,0,0,1`, 'invalid-rule', /line 6: "a"/],
    [`${HEAD}0,1,0,0,1`, 'invalid-rule', /line 6: .*6 entries, not 5/],
    [`${HEAD}var a={}`, 'invalid-rule', /line 6: a variable/],
    [`${HEAD}var a={1,2}\n0,1,0,0,0,a`, 'invalid-rule', /line 7: the next state is "a"/],
    [`${HEAD}0,1,0,0,0,{1,2}`, 'invalid-rule', /line 6: the next state is "\{1,2}"/],
    [`${HEAD}0,1,{0,2,0,0,0,1`, 'invalid-rule', /line 6: "\{"/],
    [HEAD + '010002\n'.repeat(200_001), 'too-large', /@TABLE is over the limit of 200,000 lines/],
    [`${HEAD}0,0,0,0,0,1`, 'unsupported-rule', /empty space/],
    [TREE, 'invalid-rule', /line 9: .*root/],
    [`${TREE}5 3 2`, 'invalid-rule', /line 10: child 1 .*depth 4/],
    [`${TREE}5 3`, 'invalid-rule', /line 10: .*2 children/],
  ])('is refused with the reason: %#', (text, code, message) => {
    expect(errorOf(text)).toMatchObject({ code, message: expect.stringMatching(message) });
  });

  it('is refused if it is made too large by the values of its variables', () => {
    const head = `@RULE Huge\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\n`;
    const variables = ['a', 'b', 'c', 'd']
      .map((name) => `var ${name}={${[...Array(256).keys()].join()}}\n`)
      .join('');
    expect(errorOf(`${head}${variables}1,a,a,b,b,c,c,d,d,2`)).toMatchObject({ code: 'too-large' });
  });

  it('is known by its name once it is added, unless that name is built in', () => {
    expect(missingRuleIn(new Error('', { cause: errorOf('Mine') }))).toBe('Mine');
    expect(missingRuleIn(errorOf('JvN29'))).toBeUndefined();
    for (const source of [HEAD, `${TREE}5 3 3`]) expect(addRule(source)).toBe(parseRule('Mine'));
    expect(addRule(HEAD.replace('Mine', 'StarWars'))).toBe(parseRule('StarWars'));
    addRule(HEAD.replace('Mine', 'WireWorld'));
    expect(parseRule('WireWorld').states).toBe(4);
  });
});

describe('built-in tree rules', () => {
  it.each(['WireWorld', 'LifeHistory'])(
    "%s has the colours of Golly's file, on its own background",
    (name) => {
      expect(treeOf(name).colours!.subarray(3)).toEqual(treeOf(gollyFile(name)).colours!.subarray(3));
    },
  );

  it.each([
    ['WireWorld', 'WireWorld'],
    ['Langtons-Ant', 'Langtons-Ant'],
    ['B3/S23History', 'LifeHistory'],
  ])("%s does what Golly's file does", (name, file) => {
    const rule = parseRule(name);
    expectAsInGolly(rule, randomBoard(rule.states, 0.7, 90, 70), 3, parseRule(gollyFile(file)));
  });

  it.each(['W30', 'W110', 'W2', 'W254'])("%s is Golly's", (name) => {
    expectAsInGolly(parseRule(name), randomBoard(2, 0.1), 5);
  });

  it.each(['life-like', 'hexagonal', 'von-neumann', 'hensel', 'map'] as const)(
    'the odd states of a History rule follow its %s base',
    (family) => {
      const base = parseRule(randomRuleText(seededRandom(5), family));
      const alive = (board: Board) => ({ ...board, cells: board.cells.map((state) => state & 1) });
      const marked = nextBoard(randomBoard(6), parseRule(`${base.name}History`), 'torus', 0);
      expect(alive(marked)).toEqual(nextBoard(alive(randomBoard(6)), base, 'torus', 0));
    },
  );

  it.each([
    ['a birth takes after parents that agree', [9, 9, 9, 0], 9],
    ['the first mark goes along with cells that leave no trail', [3, 17, 17, 0], 17],
    ['but not with those that leave their own', [3, 9, 9, 0], 1],
    ['the second mark goes along with those', [7, 11, 11, 2], 11],
    ['parents that agree only in leaving no trail', [7, 15, 25, 0], 13],
    ['parents that do not agree', [9, 11, 11, 0], 1],
    ['a marked place keeps its mark', [1, 1, 1, 8], 7],
    ['a cell leaves its own trail', [0, 0, 0, 11], 12],
    ['or none', [0, 0, 0, 21], 0],
    ['a boundary wipes a label', [6, 0, 0, 16], 0],
    ['life sets a label fading', [1, 0, 0, 16], 14],
    ['labels take turns', [22, 20, 0, 18], 22],
    ['a hidden label is shown', [14, 0, 0, 24], 18],
  ])('under LifeSuper: %s', (_, [west, north, east, own], next) => {
    const board = { width: 3, height: 3, cells: Uint8Array.of(0, north, 0, west, own, east, 0, 0, 0) };
    expect(nextBoard(board, parseRule('LifeSuper'), 'dead', 0).cells[4]).toBe(next);
  });

  it('LifeHistory keeps its marks', () => {
    expect(['LifeHistory', 'b36s23history', 'Life'].map((text) => parseRule(text).name)).toEqual([
      'B3/S23History',
      'B36/S23History',
      'B3/S23',
    ]);
  });
});

describe("the CPU's tree kernel", () => {
  const GREATEST_NEIGHBOUR = `@RULE Greatest\n@TABLE\nn_states:256\nneighborhood:oneDimensional\nsymmetries:reflect
    var a={${[...Array(256).keys()].reverse().join()}}\nvar b={a}\nvar c={a}\nb,a,c,a`;
  const RULES: [name: string, text: string, hasGates: boolean][] = [
    ['History', 'B3/S23History', true],
    ['W30', 'W30', true],
    ['the ant', 'Langtons-Ant', true],
    ['a large table', randomTable(seededRandom(9), ['Moore', 'rotate4'], 5, 20).source, false],
    ['256 states', GREATEST_NEIGHBOUR, false],
  ];

  it('knows the states among which nothing happens', () => {
    const quiet = ['WireWorld', 'B3/S23History', 'W30'].map((name) => quietStatesOf(treeOf(name)));
    expect(quiet).toEqual([[0, 3], [0, 2, 4, 6], [0]]);
  });

  it.each(RULES)('matches the reference on every surface and across tiles: %s', async (_, text, hasGates) => {
    expect(printTreeKernel(treeOf(text), { lineBytes: 288, planeBytes: 9792 }).hasGates).toBe(hasGates);
    const setups = [
      ...EVERY_SURFACE.map((edges) => setupOf(18, edges === 'sphere' ? 18 : 6, text, edges)),
      setupOf(40, 70, text),
      setupOf(1, 1, text),
      setupOf(513, 3, text),
      setupOf(4, 512, text, 'klein'),
      setupOf(3, 257, text, 'dead'),
    ];
    for (const [index, setup] of setups.entries()) {
      const { width, height } = setup.size;
      const cells = new CellMap();
      randomBoard(setup.rule.states, index % 3 ? 0.8 : 0.03, width, height).cells.forEach((state, at) =>
        cells.set(at % width, Math.floor(at / width), state),
      );
      await withTwins(
        async () => createCpuEngine(setup),
        setup,
        async (twins) => {
          await twins.both((engine) => engine.writeTiles(cells.tiles));
          await twins.step(3);
        },
      );
    }
  });
});
