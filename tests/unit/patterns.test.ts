import { describe, expect, it } from 'vitest';
import type { Board } from '../../src/engines/reference/board.ts';
import { nextBoard } from '../../src/engines/reference/next-board.ts';
import { BUILT_IN_PATTERNS, cellsOf, findPattern } from '../../src/patterns/built-in.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import { gollyPopulations } from '../support/golly.ts';

type Cell = readonly [x: number, y: number];

/** The period, and how far the pattern moves in it. */
// prettier-ignore
const PERIODS: Record<string, [period: number, dx: number, dy: number]> = {
  glider: [4, 1, 1], lwss: [4, -2, 0], mwss: [4, -2, 0], hwss: [4, -2, 0],
  weekender: [7, 0, -2], loafer: [7, -1, 0], copperhead: [10, 0, -1],
  blinker: [2, 0, 0], toad: [2, 0, 0], beacon: [2, 0, 0], pulsar: [3, 0, 0], 'koks-galaxy': [8, 0, 0],
  pentadecathlon: [15, 0, 0], 'queen-bee-shuttle': [30, 0, 0],
  block: [1, 0, 0], beehive: [1, 0, 0], eater: [1, 0, 0],
};

/** Published figures for the open plane. */
const LIFESPANS: Record<string, [generation: number, population: number]> = {
  diehard: [130, 0],
  'pi-heptomino': [173, 55],
  'r-pentomino': [1103, 116],
  acorn: [5206, 633],
  rabbits: [17331, 1744],
};

/** From a generation on, the population gains the same number of cells in every period. */
const STEADY_GROWTH: Record<string, [from: number, period: number, gain: number]> = {
  'gosper-gun': [0, 30, 5],
  'simkin-gun': [120, 120, 5],
  'puffer-train': [5600, 420, 1320],
  'ten-cell-grower': [2000, 288, 32],
  'one-row-grower': [2000, 288, 64],
};

/** Patterns that fill an area: twice the time gives about four times the cells. */
const AREA_GROWTH = ['max', 'seeds-spark', 'rug-seed', 'snow-seed', 'ulam-seed', 'sierpinski-seed'];

/** These are proved in table-starts.test.ts. */
const TABLE_STARTS = ['wire-beats', 'ant-pinwheel', 'rule-30-seed'];
/** These are proved in range-rules.test.ts. */
const RANGE_STARTS = ['waffle-seed'];

/** After so many generations there is nothing but copies, at these offsets. */
const COPIES: Record<string, [generation: number, offsets: Cell[]]> = {
  'highlife-replicator': [
    12,
    [
      [-2, -2],
      [2, 2],
    ],
  ],
  'fredkin-smile': [8, [-8, 0, 8].flatMap((x) => [-8, 0, 8].map((y): Cell => [x, y]))],
};

function liveCells(id: string): Cell[] {
  const cells: Cell[] = [];
  cellsOf(findPattern(id)!).forEachCell((x, y) => cells.push([x, y]));
  return cells;
}

function moved(cells: Cell[], dx: number, dy: number): Cell[] {
  return cells.map(([x, y]) => [x + dx, y + dy]);
}

function boardOf(cells: Cell[], side = 64): Board {
  const board = { width: side, height: side, cells: new Uint8Array(side * side) };
  for (const [x, y] of moved(cells, side / 2 - 8, side / 2 - 8)) board.cells[y * side + x] = 1;
  return board;
}

/** Generations 0 to `last`, by the reference engine. */
function historyOf(board: Board, rule: string, last: number): Board[] {
  const boards = [board];
  for (let at = 0; at < last; at++) boards.push(nextBoard(boards[at], parseRule(rule), 'torus', at));
  return boards;
}

function populationsOf(id: string, last: number): number[] {
  const { rle, rule } = findPattern(id)!;
  return gollyPopulations(rle, rule, last);
}

function lifespanOf(populations: number[]): [number, number] {
  const final = populations.at(-1)!;
  return [populations.findLastIndex((population) => population !== final) + 1, final];
}

describe('built-in patterns', () => {
  it('are each proved below, once', () => {
    const proved = [PERIODS, LIFESPANS, STEADY_GROWTH, COPIES]
      .flatMap(Object.keys)
      .concat(AREA_GROWTH, TABLE_STARTS, RANGE_STARTS);
    expect(BUILT_IN_PATTERNS.map(({ id }) => id).sort()).toEqual(proved.sort());
    expect(findPattern('no-such-pattern')).toBeUndefined();
  });

  it('have a canonical rule and start at the origin', () => {
    for (const pattern of BUILT_IN_PATTERNS) {
      expect(parseRule(pattern.rule).name).toBe(pattern.rule);
      expect(cellsOf(pattern).bounds(), pattern.id).toMatchObject({ x: 0, y: 0 });
    }
  });

  it.each(Object.entries(PERIODS))('%s has period and motion %j', (id, [period, dx, dy]) => {
    const target = boardOf(moved(liveCells(id), dx, dy)).cells.join();
    const boards = historyOf(boardOf(liveCells(id)), 'Life', period);
    expect(boards.findIndex((board, at) => at > 0 && board.cells.join() === target)).toBe(period);
  });

  it.each(Object.entries(LIFESPANS))('%s settles at %j in Golly', (id, expected) => {
    expect(lifespanOf(populationsOf(id, expected[0] + 200))).toEqual(expected);
  });

  it.each(Object.entries(STEADY_GROWTH))('%s grows steadily: %j', (id, [from, period, gain]) => {
    const populations = populationsOf(id, from + 4 * period).slice(from);
    expect(new Set(populations.slice(period).map((later, at) => later - populations[at]))).toEqual(
      new Set([gain]),
    );
  });

  it.each(AREA_GROWTH)('%s fills an area', (id) => {
    const populations = populationsOf(id, 511);
    expect(populations[511] / populations[255]).toBeGreaterThan(3.5);
  });

  it.each(Object.entries(COPIES))('%s copies itself', (id, [generation, offsets]) => {
    const copies = boardOf(offsets.flatMap(([dx, dy]) => moved(liveCells(id), dx, dy)));
    expect(historyOf(boardOf(liveCells(id)), findPattern(id)!.rule, generation).at(-1)).toEqual(copies);
  });

  it('the eater swallows a glider', () => {
    const eater = liveCells('eater');
    const boards = historyOf(boardOf([...eater, ...moved(liveCells('glider'), -6, -6)]), 'Life', 30);
    expect(boards.at(-1)).toEqual(boardOf(eater));
  });
});

/** A generation of Life on the open plane: the reference engine, run on each 8×8 patch that cells are near. */
function nextOnPlane(cells: Cell[]): Cell[] {
  const patches = new Map<string, Board & { left: number; top: number }>();
  for (const [x, y] of cells) {
    for (const left of new Set([(x - 1) & ~7, (x + 1) & ~7])) {
      for (const top of new Set([(y - 1) & ~7, (y + 1) & ~7])) {
        const key = `${left},${top}`;
        const patch = patches.get(key) ?? { left, top, width: 10, height: 10, cells: new Uint8Array(100) };
        patch.cells[(y - top + 1) * 10 + x - left + 1] = 1;
        patches.set(key, patch);
      }
    }
  }
  const next: Cell[] = [];
  for (const patch of patches.values()) {
    const after = nextBoard(patch, parseRule('Life'), 'dead', 0).cells;
    for (let y = 0; y < 8; y++) {
      for (let x = 0; x < 8; x++) if (after[(y + 1) * 10 + x + 1]) next.push([patch.left + x, patch.top + y]);
    }
  }
  return next;
}

describe('the reference engine against published lifespans', () => {
  it.each(['diehard', 'pi-heptomino', 'r-pentomino'])('%s settles on time', (id) => {
    const populations = [];
    for (let cells = liveCells(id); populations.length < LIFESPANS[id][0] + 30; cells = nextOnPlane(cells)) {
      populations.push(cells.length);
    }
    expect(lifespanOf(populations)).toEqual(LIFESPANS[id]);
  });
});
