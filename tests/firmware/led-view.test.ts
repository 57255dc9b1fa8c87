import { describe, expect, test } from 'vitest';
import { scramble } from '../../src/base/bits.ts';
import type { Board } from '../../src/engines/reference/board.ts';
import { nextBoard } from '../../src/engines/reference/next-board.ts';
import { ledOfCell } from '../../src/serial/led-region.ts';
import { LedView } from '../../src/serial/led-view.ts';
import { ONE_MODULE, type Rows } from '../../src/serial/leds.ts';
import { torusOf } from '../../src/topology/topology.ts';
import { EMPTY, isLit, LIFE, litCells, rowsWhere } from './rig.ts';

const FRAME_MS = 20;

function boardOf(width: number, height: number, isAlive: (x: number, y: number) => boolean): Board {
  const cells = Uint8Array.from(
    { length: width * height },
    (_, i) => +isAlive(i % width, Math.floor(i / width)),
  );
  return { width, height, cells };
}

const soup = (side: number, density = 0.375) =>
  boardOf(side, side, (x, y) => scramble(y * side + x + 1) / 2 ** 32 < density);

function evolve(start: Board, generations: number) {
  const boards = [start];
  while (boards.length <= generations) boards.push(nextBoard(boards.at(-1)!, LIFE, 'torus', 0));
  return boards;
}

function countBlocks({ width, height, cells }: Board) {
  const [counts, areas] = [Array(64).fill(0), Array(64).fill(0)];
  for (let block = 0; block < 64; block++) {
    const edge = (index: number, side: number) => Math.floor((index * side) / 8);
    for (let y = edge(block >> 3, height); y < edge((block >> 3) + 1, height); y++) {
      for (let x = edge(block % 8, width); x < edge((block % 8) + 1, width); x++) {
        counts[block] += cells[y * width + x];
        areas[block]++;
      }
    }
  }
  return { counts, areas };
}

function film(boards: Board[]) {
  const view = new LedView();
  return boards.map((board, frame) => view.update(countBlocks(board), ONE_MODULE, frame * FRAME_MS).rows);
}

/** How often an LED changes and then changes back within a tenth of a second. */
function flickers(pictures: Rows[]) {
  let count = 0;
  for (let led = 0; led < 64; led++) {
    const lit = pictures.map((rows) => isLit(rows, led % 8, led >> 3));
    const changes = [...lit.keys()].filter((frame) => frame > 0 && lit[frame] !== lit[frame - 1]);
    count += changes.filter((frame, i) => i > 0 && (frame - changes[i - 1]) * FRAME_MS <= 100).length;
  }
  return count;
}

describe('a soup, from its dense start to its ash', () => {
  const boards = evolve(soup(96), 1200);
  const pictures = film(boards);

  test('is never nearly all on or all off', () => {
    const lit = pictures.map((rows) => litCells(rows).length);
    expect(Math.min(...lit)).toBeGreaterThanOrEqual(20);
    expect(Math.max(...lit)).toBeLessThanOrEqual(44);
  });

  test('keeps changing, but flickers less than a hundredth as much as it would unsmoothed', () => {
    const unsmoothed = boards.map((board) => new LedView().update(countBlocks(board), ONE_MODULE, 0).rows);
    expect(new Set(pictures.map(String)).size).toBeGreaterThan(100);
    expect(flickers(pictures)).toBeLessThan(flickers(unsmoothed) / 100);
  });

  test('lights the denser blocks, and holds still when paused', () => {
    const paused = film([...boards.slice(0, 100), ...Array(300).fill(boards[100])]);
    const { counts } = countBlocks(boards[100]);
    const lit = paused.at(-1)!;
    const order = [...counts.keys()]
      .sort((a, b) => counts[a] - counts[b])
      .map((i) => isLit(lit, i % 8, i >> 3));
    expect(order.slice(0, 16)).not.toContain(true);
    expect(order.slice(48)).not.toContain(false);
    expect(new Set(paused.slice(-100).map(String)).size).toBe(1);
  });
});

test('a very dense soup is not all on', () => {
  expect(litCells(film([soup(128, 0.9)])[0]).length).toBeLessThanOrEqual(40);
});

test('a lone glider lights its blocks all the way round, and leaves no trail', () => {
  const glider = ['1,0', '2,1', '0,2', '1,2', '2,2'];
  const boards = evolve(
    boardOf(64, 64, (x, y) => glider.includes(`${x},${y}`)),
    256,
  );
  const pictures = film(boards);
  pictures.forEach((rows, frame) => {
    const { counts } = countBlocks(boards[frame]);
    expect(litCells(rows)).toEqual(
      expect.arrayContaining(litCells(rowsWhere((x, y) => counts[y * 8 + x] > 0))),
    );
    expect(litCells(rows).length).toBeLessThanOrEqual(4);
  });
  expect(flickers(pictures)).toBe(0);
});

test('five cells among four billion light their block, even beside a crowd', () => {
  const counts = Array(64).fill(0).fill(2e7, 0, 16).with(61, 5);
  expect(new LedView().update({ counts, areas: Array(64).fill(8192 ** 2) }, ONE_MODULE, 0).rows).toEqual([
    255, 255, 0, 0, 0, 0, 0, 4,
  ]);
});

test('a blinker on the border of two blocks does not strobe', () => {
  const boards = evolve(
    boardOf(64, 64, (x, y) => x === 7 && y >= 3 && y <= 5),
    40,
  );
  expect(new Set(film(boards).slice(1).map(String))).toEqual(new Set(['192,0,0,0,0,0,0,0']));
});

test('an 8×8 world is shown exactly, with no lag, even straight after a larger one', () => {
  const boards = evolve(soup(8), 20);
  const exact = boards.map(({ cells }) => rowsWhere((x, y) => cells[y * 8 + x] === 1));
  expect(film([soup(64), ...boards]).slice(1)).toEqual(exact);
});

test('a cleared world goes dark at once', () => {
  expect(film([soup(64), soup(64, 0)])[1]).toEqual(EMPTY);
});

test.each([8, 13, 100])('each cell of a side of %i is on the LED that counts it', (side) => {
  for (let x = 0; x < side; x++) {
    const [rows] = film([boardOf(side, side, (cellX, y) => cellX === x && y === 1)]);
    const world = { width: side, height: side };
    expect(litCells(rows)).toEqual([
      ledOfCell({ x, y: 1 }, { x: 0, y: 0, ...world }, torusOf(world), ONE_MODULE),
    ]);
  }
});

test('a view may cross the seam, and a cell outside it has no LED', () => {
  const [view, world] = [{ x: 97, y: 98, width: 8, height: 8 }, torusOf({ width: 100, height: 100 })];
  expect(ledOfCell({ x: 1, y: 99 }, view, world, ONE_MODULE)).toEqual({ x: 4, y: 1 });
  expect(ledOfCell({ x: 5, y: 99 }, view, world, ONE_MODULE)).toBeUndefined();
});
