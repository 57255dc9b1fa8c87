// The cursor in a big world, moved by the real firmware's reports.

import { describe, expect, test } from 'vitest';
import type { StickMode } from '../../src/serial/board-settings.ts';
import { ONE_MODULE } from '../../src/serial/leds.ts';
import type { Stick } from '../../src/serial/protocol.ts';
import { StickCursor } from '../../src/serial/stick-cursor.ts';
import type { Edges } from '../../src/topology/topology.ts';
import { EMPTY, Rig } from './rig.ts';

function create(mode: StickMode, side: number, edges: Edges = 'torus') {
  const rig = new Rig();
  rig.configure({ stickMode: mode });
  const cursor = new StickCursor({ size: { width: side, height: side }, edges }, ONE_MODULE);
  let stick: Stick;
  /** Holds the stick, and returns the board's own cursor. */
  function hold(x: number, y: number, ms = 100) {
    rig.board.stick = { x, y };
    for (let time = 0; time < ms; time += 50) {
      rig.show(EMPTY);
      stick = rig.messages.findLast((message) => message.type === 'report')!.stick!;
      cursor.update(stick, mode, rig.board.elapsedMs);
    }
    return stick.cell;
  }
  hold(512, 512);
  return { cursor, hold, rig, now: () => rig.board.elapsedMs };
}

/** Ten seconds of reports from a stick at its right-hand stop, and the x of the cursor after each. */
function pushRight(cursor: StickCursor, { startsAtRest = true } = {}) {
  if (startsAtRest) cursor.update({ x: 512, y: 512, cell: { x: 4, y: 4 } }, 'position', 0);
  return Array.from({ length: 500 }, (_, report) => {
    cursor.update({ x: 1000, y: 512, cell: { x: 7, y: 4 } }, 'position', report * 20);
    return cursor.cell.x;
  });
}

test.each(['position', 'nudge'] as const)('on an 8×8 torus, %s mode equals the board alone', (mode) => {
  const { cursor, hold } = create(mode, 8);
  for (const [x, y, ms] of [
    [1023, 512, 1500],
    [512, 512, 100],
    [0, 0, 1200],
    [300, 900, 100],
    [700, 130, 100],
  ]) {
    const onBoard = hold(x, y, ms);
    expect(cursor.cell).toEqual(onBoard);
    expect(cursor.patch).toEqual({ x: 0, y: 0, width: 8, height: 8 });
  }
});

describe('in a big world', () => {
  test('position mode picks a cell of the patch, which moves only when the stick is held at its stop', () => {
    const { cursor, hold } = create('position', 1000);
    expect(cursor.cell).toEqual({ x: 500, y: 500 });
    hold(1023, 70, 600);
    expect(cursor.cell).toEqual({ x: 503, y: 496 });
    hold(1023, 70, 1200);
    hold(570, 570);
    const { patch } = cursor;
    expect(patch.x).toBeGreaterThan(500);
    expect(patch.y).toBe(496);
    expect(cursor.cell).toEqual({ x: patch.x + 4, y: 500 });
  });

  test('nudge mode moves one cell a tap, across the seam, and the patch follows', () => {
    const { cursor, hold } = create('nudge', 1000);
    cursor.moveTo({ x: 997, y: 2 });
    for (let tap = 1; tap <= 9; tap++) {
      hold(1023, 512);
      hold(512, 512);
      expect(cursor.cell).toEqual({ x: (997 + tap) % 1000, y: 2 });
    }
    expect(cursor.patch).toEqual({ x: 999, y: 998, width: 8, height: 8 });
  });

  test.each(['torus', 'dead'] as const)(
    'once moved, with %s edges, it goes the way that it is pushed',
    (edges) => {
      const { cursor, hold } = create('position', 1000, edges);
      hold(70, 512);
      cursor.moveTo({ x: 300, y: 300 });
      hold(70, 512);
      expect(cursor.cell).toEqual({ x: 300, y: 300 });
      hold(200, 512);
      expect(cursor.cell).toEqual({ x: 301, y: 300 });
    },
  );

  test('a glide starts cell by cell, and reaches the edge of the largest world in seconds', () => {
    const xs = pushRight(
      new StickCursor({ size: { width: 65536, height: 65536 }, edges: 'dead' }, ONE_MODULE),
    );
    expect(xs[75] - xs[0]).toBeLessThan(10);
    expect(xs).toEqual(xs.toSorted((a, b) => a - b));
    expect(xs[400]).toBe(65535);
  });

  test('a stick that was left at its stop does not glide', () => {
    const cursor = new StickCursor({ size: { width: 100, height: 100 }, edges: 'torus' }, ONE_MODULE);
    expect(new Set(pushRight(cursor, { startsAtRest: false }))).toEqual(new Set([53]));
  });
});

test.each([
  ['position', 'torus'],
  ['nudge', 'torus'],
  ['nudge', 'dead'],
] as const)('in %s mode it stays inside a 3×3 world with %s edges', (mode, edges) => {
  const { cursor, hold } = create(mode, 3, edges);
  const visited = new Set<number>();
  for (const x of [0, 0, 512, 1023, 1023, 1023]) {
    hold(x, 512);
    visited.add(cursor.cell.x);
    hold(512, 512);
  }
  expect(visited).toEqual(new Set([0, 1, 2]));
});

test.each([8, 1000])('in nudge mode, a reset of the board leaves it where it is in a side of %i', (side) => {
  const { cursor, hold, rig } = create('nudge', side);
  hold(1023, 512);
  hold(512, 512);
  const { cell } = cursor;
  rig.board.reset();
  rig.run(70);
  cursor.forgetBoardCell();
  expect(hold(512, 512)).toEqual({ x: 4, y: 4 });
  expect(cursor.cell).toEqual(cell);
});

test('it shows while paused or just after a move, and never without a joystick', () => {
  expect(
    new StickCursor({ size: { width: 9, height: 9 }, edges: 'dead' }, ONE_MODULE).isShown(false, 0),
  ).toBe(false);
  const { cursor, hold, now } = create('position', 100);
  expect([cursor.isShown(false, now()), cursor.isShown(true, now())]).toEqual([true, false]);
  hold(100, 512);
  expect([cursor.isShown(true, now() + 1000), cursor.isShown(true, now() + 2000)]).toEqual([true, false]);
});

test('on the plane it goes as far out as cells can be told apart, and no farther', () => {
  const { cursor } = create('position', 64, 'open');
  const far = { x: 2 ** 50 + 1, y: -7 };
  cursor.moveTo(far);
  cursor.moveTo({ x: 1e29, y: 0 });
  expect(cursor.cell).toEqual(far);
});
