import { describe, expect, test } from 'vitest';
import type { BoardSettings } from '../../src/serial/board-settings.ts';
import { type Button, encodeMessage } from '../../src/serial/protocol.ts';
import { ControlQueue } from '../../src/serial/virtual/control-queue.ts';
import { EMPTY, FIRMWARE, FIRST_FIRMWARE, GLIDER, litCells, nextRows, Rig } from './rig.ts';

function pausedRig(settings: Partial<BoardSettings> = {}, rows = EMPTY) {
  const rig = new Rig();
  rig.configure(settings);
  rig.handOver(rows);
  rig.press('playPause');
  return rig;
}

/** Just after a move the cursor is lit, and in an empty world nothing else is. */
function cursorAfterMoving(rig: Rig, x: number, y: number) {
  rig.board.stick = { x, y };
  rig.run(40);
  return litCells(rig.rows);
}

function pressWithBounce(rig: Rig, button: Button, heldMs: number, bounceMs: number) {
  for (const isDown of [true, false]) {
    for (let bounce = 0; bounce < 8; bounce++) {
      rig.board.setButton(button, bounce % 2 === 0 ? isDown : !isDown);
      rig.run(bounceMs);
    }
    rig.board.setButton(button, isDown);
    rig.run(isDown ? heldMs : 50);
  }
}

test('the conversion that sleep starts makes the first firmware read Y for X, and never this one', () => {
  const readingsOfX = (image: Uint8Array) => {
    const rig = new Rig({ image });
    rig.board.stick = { x: 100, y: 900 };
    rig.run(20);
    // Bytes wake the chip, so frames at uneven times make it sleep again just before it reads the stick.
    for (let number = 0; number < 100; number++) {
      rig.board.write(encodeMessage({ type: 'frame', number, rows: EMPTY }));
      rig.run(21.3);
    }
    return new Set(rig.messages.flatMap((message) => (message.type === 'report' ? message.stick!.x : [])));
  };
  expect(readingsOfX(FIRST_FIRMWARE)).toEqual(new Set([100, 900]));
  expect(readingsOfX(FIRMWARE)).toEqual(new Set([100]));
});

test.each([0, 10, 30])(
  'on the virtual board, a move %i ms after a click does not carry the click along',
  (gapMs) => {
    const [rig, controls] = [new Rig(), new ControlQueue()];
    rig.show(EMPTY);
    controls.add({ type: 'stick', stick: { x: 200, y: 512 } }, 0);
    for (const isDown of [true, false]) controls.add({ type: 'button', button: 'click', isDown }, 0);
    for (let ms = 0; ms < 250; ms += 2) {
      if (ms === gapMs) controls.add({ type: 'stick', stick: { x: 320, y: 512 } }, ms);
      controls.applyTo(rig.board);
      rig.run(2);
    }
    const reports = rig.messages.filter((message) => message.type === 'report');
    expect(reports.find(({ pressCounts }) => pressCounts[0] === 1)?.stick?.cell.x).toBe(1);
    expect(reports.at(-1)?.stick?.cell.x).toBe(2);
  },
);

describe('in position mode', () => {
  test('a stick that falls short of both ends reaches all 64 cells', () => {
    const rig = pausedRig();
    const reading = (cell: number) => 90 + cell * 120;
    for (let y = 0; y < 8; y++) {
      for (let x = 0; x < 8; x++) expect(cursorAfterMoving(rig, reading(x), reading(y))).toEqual([{ x, y }]);
    }
    expect(cursorAfterMoving(rig, 0, 1023)).toEqual([{ x: 0, y: 7 }]);
  });

  test('a noisy stick on the border of two cells does not jitter', () => {
    const rig = pausedRig();
    rig.board.stickNoise = 15;
    cursorAfterMoving(rig, 256, 768);
    for (let blink = 0; blink < 2; blink++) expect(rig.look().blinking).toHaveLength(1);
  });

  test.each([
    [{ invertX: true }, { x: 7, y: 1 }],
    [{ invertY: true }, { x: 0, y: 6 }],
  ])('%o flips that axis', (settings, cell) => {
    expect(cursorAfterMoving(pausedRig(settings), 10, 190)).toEqual([cell]);
  });
});

describe('in nudge mode', () => {
  test('each push is one step, the cursor stays when the stick springs back, and it wraps', () => {
    const rig = pausedRig({ stickMode: 'nudge' });
    for (const x of [5, 6, 7, 0]) {
      expect(cursorAfterMoving(rig, 1000, 512)).toEqual([{ x, y: 4 }]);
      expect(cursorAfterMoving(rig, 470, 540)).toEqual([{ x, y: 4 }]);
    }
    expect(cursorAfterMoving(rig, 20, 20)).toEqual([{ x: 7, y: 3 }]);
  });

  test('a held push repeats, after a pause', () => {
    const rig = pausedRig({ stickMode: 'nudge' });
    cursorAfterMoving(rig, 512, 0);
    rig.run(300);
    rig.board.stick = { x: 512, y: 512 };
    expect(rig.look().blinking).toEqual([{ x: 4, y: 3 }]);
    cursorAfterMoving(rig, 512, 0);
    rig.run(600);
    rig.board.stick = { x: 512, y: 512 };
    expect(rig.look().blinking).toEqual([{ x: 4, y: 0 }]);
  });
});

test('while playing, the cursor shows only just after the stick moved', () => {
  const rig = new Rig();
  rig.handOver(GLIDER);
  const showsCursor = (ms: number) => rig.watch(ms).some(({ rows }) => litCells(rows).length !== 5);
  expect(showsCursor(600)).toBe(false);
  rig.board.stick = { x: 800, y: 800 };
  expect(showsCursor(1550)).toBe(true);
  expect(showsCursor(600)).toBe(false);
});

describe('a bouncing button', () => {
  test('toggles the cell under the cursor once, however long it is held', () => {
    const rig = pausedRig();
    cursorAfterMoving(rig, 200, 830);
    let isAlive = false;
    for (const [heldMs, bounceMs] of [
      [40, 0.1],
      [40, 1.3],
      [1200, 2.5],
      [60, 3.7],
    ]) {
      pressWithBounce(rig, 'click', heldMs, bounceMs);
      isAlive = !isAlive;
      const { world, blinking } = rig.look();
      expect(litCells(world)).toEqual(isAlive ? [{ x: 1, y: 6 }] : []);
      expect(blinking).toEqual([{ x: 1, y: 6 }]);
    }
  });

  test('steps once, and a glitch not at all', () => {
    const rig = pausedRig({}, GLIDER);
    pressWithBounce(rig, 'step', 500, 2.1);
    for (let glitch = 0; glitch < 10; glitch++) {
      rig.board.setButton('step', glitch % 2 === 0);
      rig.run(glitch % 2 === 0 ? 12 : 31);
    }
    expect(rig.look().world).toEqual(nextRows(GLIDER));
  });
});
