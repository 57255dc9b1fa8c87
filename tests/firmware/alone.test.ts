import { describe, expect, test } from 'vitest';
import type { Rows } from '../../src/serial/leds.ts';
import { UnoBoard } from '../../src/serial/virtual/uno-board.ts';
import { EMPTY, FIRMWARE, GLIDER, litCells, nextRows, Rig } from './rig.ts';

const watchRows = (rig: Rig, ms: number) => rig.watch(ms).map(({ rows }) => rows);

/** The leading pictures that follow from one another by the reference engine. */
function leadingGame(pictures: Rows[]) {
  const end = pictures.findIndex((rows, i) => i > 0 && rows.join() !== nextRows(pictures[i - 1]).join());
  return end < 0 ? pictures : pictures.slice(0, end);
}

describe('at power-up', () => {
  test.each([1, 2, 3, 4])('it clears the junk from the matrix and plays Life, with noise %i', (seed) => {
    expect(new UnoBoard({ image: FIRMWARE, seed }).chain.chips[0].picture.rows).toEqual(Array(8).fill(0xff));
    const rig = new Rig({ seed });
    expect(rig.board.chain.chips[0].picture.intensity).toBe(4);
    expect(litCells(rig.rows).length).toBeGreaterThan(10);
    expect(leadingGame(watchRows(rig, 1100))).toHaveLength(5);
  });

  test('the world is new each time, even when the noise is the same', () => {
    const worlds = new Set<string>();
    let eeprom: Uint8Array | undefined;
    for (let powerUp = 0; powerUp < 12; powerUp++) {
      const rig = new Rig({ eeprom });
      worlds.add(rig.rows.join());
      eeprom = rig.board.eeprom;
    }
    expect(worlds.size).toBe(12);
  });

  test('with no joystick, the floating pins show no cursor', () => {
    const rig = new Rig({ stick: false, seed: 1 });
    const pictures = watchRows(rig, 1500);
    expect(leadingGame(pictures)).toEqual(pictures);
    rig.press('playPause');
    expect(rig.look().blinking).toEqual([]);
    rig.board.stick = { x: 0, y: 700 };
    rig.run(20);
    expect(rig.look().blinking).toEqual([{ x: 0, y: 5 }]);
  });
});

test('its Life equals the reference engine on random worlds', () => {
  const rig = new Rig({ stick: false });
  rig.press('playPause');
  for (let game = 0; game < 12; game++) {
    rig.press('randomize');
    for (let generation = 0; generation < 6; generation++) {
      const expected = nextRows(rig.rows);
      rig.press('step');
      expect(rig.rows).toEqual(expected);
    }
  }
});

describe('it starts a new world', () => {
  test.each([
    ['dies', [0x80, 0, 0, 0, 0, 0, 0, 0]],
    ['freezes', [0x81, 0, 0, 0, 0, 0, 0, 0x81]],
    ['blinks', [0, 0x70, 0, 0, 0, 0, 0, 0]],
  ])('soon after the old one %s', (_, rows) => {
    const rig = new Rig();
    rig.handOver(rows);
    const isOld = (shown: Rows) => litCells(shown).length <= 4;
    expect(watchRows(rig, 900).every(isOld)).toBe(true);
    expect(watchRows(rig, 1300).every(isOld)).toBe(false);
  });

  test('after a glider has gone round the torus, and not before', () => {
    const rig = new Rig();
    rig.handOver(GLIDER);
    const pictures = watchRows(rig, 18_000);
    const game = leadingGame(pictures);
    expect(game[32]).toEqual(GLIDER);
    expect(game.length).toBeLessThan(pictures.length);
  });

  test('never while paused', () => {
    const rig = new Rig({ stick: false });
    rig.handOver(EMPTY);
    for (let step = 0; step < 8; step++) rig.press('step');
    expect(watchRows(rig, 1000)).toEqual([EMPTY]);
  });
});

describe('the buttons', () => {
  test('pause, step and play on', () => {
    const rig = new Rig({ stick: false });
    rig.handOver(GLIDER);
    rig.press('playPause');
    expect(watchRows(rig, 600)).toEqual([GLIDER]);
    rig.press('playPause');
    expect(leadingGame(watchRows(rig, 800)).length).toBeGreaterThan(2);
    rig.press('step');
    expect(watchRows(rig, 600)).toHaveLength(1);
  });

  test('randomize in mid-game, and the game goes on', () => {
    const rig = new Rig();
    rig.handOver(GLIDER);
    rig.run(300);
    rig.press('randomize');
    expect(litCells(rig.rows).length).toBeGreaterThan(10);
    expect(leadingGame(watchRows(rig, 600))).toHaveLength(3);
  });
});

test('junk that reaches the matrix later is gone in about a second', () => {
  const rig = new Rig({ stick: false });
  rig.press('playPause');
  const before = rig.board.chain.chips[0].picture;
  rig.board.chain.chips[0].scramble(() => 0x5a);
  rig.run(1050);
  expect(rig.board.chain.chips[0].picture).toEqual(before);
});
