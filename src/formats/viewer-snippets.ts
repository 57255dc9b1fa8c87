// The snippets of LifeViewer's `RLE` and `PASTE`: runs or a name, then turned, moved, and run on by themselves.

import { enclosing, grown, MAX_SIDE, moved, type Point, type Rect } from '../base/geometry.ts';
import type { Cell } from '../cells/cell-map.ts';
import { forecasterFor, type StateGrid } from '../rules/explain/forecast.ts';
import type { Rule } from '../rules/rule.ts';
import { parseRleBody } from './rle/read-rle.ts';

/** Each turns a snippet about its top left cell. */
const TURNS = new Map<string, (place: Point) => Point>([
  ['IDENTITY', ({ x, y }) => ({ x, y })],
  ['FLIP', ({ x, y }) => ({ x: -x, y: -y })],
  ['FLIPX', ({ x, y }) => ({ x: -x, y })],
  ['FLIPY', ({ x, y }) => ({ x, y: -y })],
  ['SWAPXY', ({ x, y }) => ({ x: y, y: x })],
  ['SWAPXYFLIP', ({ x, y }) => ({ x: -y, y: -x })],
  ['RCW', ({ x, y }) => ({ x: -y, y: x })],
  ['RCCW', ({ x, y }) => ({ x: y, y: -x })],
]);
/** The most cells that all the snippets of one script may hold, or look at as they run. */
const MOST_CELLS = 1 << 20;
const WHOLE_NUMBER = /^-?\d{1,9}$/;
const RUNS = /^(?=.*[bo$!])(?:\d{0,9}(?:[bo.$]|[p-y]?[A-X]))+!?$/;

function boxOf(cells: readonly Cell[]): Rect {
  return cells.map(({ x, y }): Rect => ({ x, y, width: 1, height: 1 })).reduce(enclosing);
}

function gridOf(cells: readonly Cell[], box: Rect): StateGrid {
  const states = new Uint8Array(box.width * box.height);
  for (const { x, y, state } of cells) states[(y - box.y) * box.width + x - box.x] = state;
  return { width: box.width, states };
}

function cellsIn(box: Rect, stateAt: (x: number, y: number) => number): Cell[] {
  return Array.from({ length: box.width * box.height }, (_, index) => {
    const x = index % box.width;
    const y = Math.floor(index / box.width);
    return { x: box.x + x, y: box.y + y, state: stateAt(x, y) };
  });
}

export class Snippets {
  readonly named = new Map<string, Cell[] | undefined>();
  readonly #rule: Rule;
  #room = MOST_CELLS;

  constructor(rule: Rule) {
    this.#rule = rule;
  }

  /**
   * Reads `name|runs[generations] [x y] [turn]`, and gives no cells if the words ask for anything else.
   * `withDeadCells` adds the rest of the box round the live ones.
   */
  read(words: readonly string[], withDeadCells = false): { cells?: Cell[]; wordCount: number } {
    const [first = '', x, y] = words;
    const [, source = first, generations = 0] = /^(.+)\[(\d{1,4})\]$/.exec(first) ?? [];
    const isPlaced = WHOLE_NUMBER.test(x) && WHOLE_NUMBER.test(y);
    const turn = TURNS.get(words[isPlaced ? 3 : 1]);
    const wordCount = 1 + (isPlaced ? 2 : 0) + (turn ? 1 : 0);
    const written = this.named.get(source) ?? this.#decode(source);
    const goesOn = /^([XY]T$|[-+\d#])/.test(words[wordCount] ?? '');
    if (!written || goesOn || !this.#spend(written.length)) return { wordCount };
    const shift = isPlaced ? { x: Number(x), y: Number(y) } : { x: 0, y: 0 };
    let cells: Cell[] | undefined = written.map((cell) => moved({ ...cell, ...turn?.(cell) }, shift));
    for (let generation = 0; cells?.length && generation < Number(generations); generation++)
      cells = this.#stepped(cells, generation);
    return { cells: withDeadCells && cells?.length ? this.#filled(cells) : cells, wordCount };
  }

  #spend(cells: number): boolean {
    return (this.#room -= cells) >= 0;
  }

  #decode(runs: string): Cell[] | undefined {
    if (runs.length > MAX_SIDE || !RUNS.test(runs)) return undefined;
    const liveCounts = runs.match(/\d+(?![\db.$])/g) ?? [];
    if (liveCounts.reduce((sum, count) => sum + Number(count), 0) > this.#room) return undefined;
    const cells: Cell[] = [];
    parseRleBody(runs).forEachCell((x, y, state) => cells.push({ x, y, state }));
    if (cells.every(({ state }) => state < this.#rule.states)) return cells;
    this.#spend(cells.length);
    return undefined;
  }

  #stepped(cells: readonly Cell[], generation: number): Cell[] | undefined {
    const { range } = this.#rule;
    const reached = grown(boxOf(cells), range);
    const seen = grown(reached, range);
    if (!this.#spend(seen.width * seen.height * range)) return undefined;
    const grid = gridOf(cells, seen);
    const forecaster = forecasterFor(this.#rule, generation);
    return cellsIn(reached, (x, y) => forecaster.at(grid, x + range, y + range).next).filter(
      ({ state }) => state > 0,
    );
  }

  #filled(cells: readonly Cell[]): Cell[] | undefined {
    const box = boxOf(cells);
    if (!this.#spend(box.width * box.height)) return undefined;
    const { states } = gridOf(cells, box);
    return cellsIn(box, (x, y) => states[y * box.width + x]);
  }
}
