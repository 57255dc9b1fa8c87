// What makes the board good to watch alone.

import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { ruleCodeOf } from '../../src/rules/binary/life-like.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import { ledsOf, type Modules } from '../../src/serial/chain.ts';
import { isLit, type LedPicture, pictureWhere, type Rows } from '../../src/serial/leds.ts';
import { GLIDER, LIFE, nextPicture, Rig } from './rig.ts';

const STRIP = { across: 4, down: 1 };
const BLOCKS = pictureWhere(ledsOf(STRIP), (x, y) => x % 4 < 2 && y % 4 < 2);
const litIn = (rows: Rows) =>
  rows
    .map((row) => row.toString(2))
    .join('')
    .replaceAll('0', '').length;

const SHOWPIECES = [
  ...readFileSync('firmware/torus_life/showpieces.h', 'utf8').matchAll(/\{(\d), (\d), "(.+?)"\}/g),
].map(([, across, down, cells]) => ({ across: Number(across), down: Number(down), cells }));

function centred(cells: string, modules: Modules): LedPicture {
  const lines = cells.replaceAll(/(\d+)(.)/g, (_, count, symbol) => symbol.repeat(count)).split('$');
  const size = ledsOf(modules);
  const left = (size.width - Math.max(...lines.map(({ length }) => length))) >> 1;
  const top = (size.height - lines.length) >> 1;
  return pictureWhere(size, (x, y) => lines[y - top]?.[x - left] === 'o');
}

/** Has the board play on from a picture. */
function leave(rig: Rig, rows: Rows) {
  rig.show(rows);
  rig.send({ type: 'goodbye' });
}

describe('between games', () => {
  const film = (brightness: number) => {
    const rig = Rig.withChain({ ...STRIP, brightness });
    leave(rig, BLOCKS.rows);
    return Array.from(
      { length: 130 },
      () => (rig.run(20), { lit: litIn(rig.rows), intensity: rig.intensity }),
    );
  };
  const changesOf = (values: number[]) => values.filter((value, index) => value !== values[index - 1]);

  test('a bright display dims to darkness and back', () => {
    const frames = film(4);
    expect(changesOf(frames.map(({ intensity }) => intensity))).toEqual([4, 3, 2, 1, 0, 1, 2, 3, 4]);
    expect(changesOf(frames.map(({ lit }) => lit)).slice(0, 2)).toEqual([64, 0]);
  });

  test('a dim one loses its cells, and gains the next game’s', () => {
    const lit = changesOf(film(0).map((frame) => frame.lit));
    expect(lit.slice(0, 4)).toEqual([64, 32, 16, 0]);
    expect(lit.slice(3, 8)).toEqual(lit.slice(3, 8).toSorted((a, b) => a - b));
  });
});

describe('showpieces', () => {
  test.each(SHOWPIECES)(
    '$cells runs on any display that it is said to fit as it does in the open',
    ({ cells, ...least }) => {
      const populations = (modules: Modules, generations: number) => {
        let picture = centred(cells, modules);
        return Array.from({ length: generations }, () => litIn((picture = nextPicture(picture)).rows));
      };
      const open = populations({ across: 6, down: 4 }, 62);
      expect(populations(least, 62)).toEqual(open);
      const periods = [3, 4, 7, 8, 10, 14, 15, 30];
      expect(
        periods.some((period) => open.slice(period).every((count, index) => count === open[index])),
      ).toBe(true);
      const start = centred(cells, least);
      expect(nextPicture(nextPicture(start))).not.toEqual(start);
    },
  );

  test('every fourth game is one that fits, and they vary', () => {
    const rig = Rig.withChain({ ...STRIP, speed: 5 });
    const fitting = SHOWPIECES.filter(({ down }) => down === 1).map(({ cells }) =>
      centred(cells, STRIP).rows.join(),
    );
    const starts = Array.from({ length: 16 }, () => {
      leave(rig, Array(32).fill(0));
      rig.run(1000);
      return fitting.indexOf(rig.rows.join());
    });
    expect(starts.map((start) => start >= 0)).toEqual(starts.map((_, game) => game % 4 === 3));
    expect(new Set(starts).size).toBeGreaterThan(2);
  });
});

describe('a held button', () => {
  test('Step goes through the speeds, shows them as a bar, makes no step, and is remembered', () => {
    const rig = Rig.withChain({});
    leave(rig, GLIDER);
    rig.board.setButton('step', true);
    const bars = [1, 2, 3, 4].map(() => (rig.run(750), rig.rows[0]));
    expect(bars).toEqual([0b11111000, 0b11111100, 0b11111111, 0b10000000]);
    rig.press('step', 2000);
    leave(rig, GLIDER);
    expect(rig.watch(1000)).toHaveLength(9);
    expect(rig.poweredAgain().messages).toMatchObject([{ settings: { speed: 3 } }]);
  });

  test('Randomize goes through the brightnesses that USB allows, and leaves the world alone', () => {
    const rig = Rig.withChain(STRIP);
    rig.press('playPause');
    const { rows } = rig;
    rig.board.setButton('randomize', true);
    expect([1, 2, 3, 4, 5].map(() => (rig.run(750), rig.intensity))).toEqual([0, 1, 2, 4, 0]);
    rig.press('randomize');
    expect(rig.rows).toEqual(rows);
    expect(rig.poweredAgain().intensity).toBe(0);
  });
});

describe('a kept world', () => {
  const DAY_AND_NIGHT = parseRule('B3678/S34678');
  const picture = pictureWhere(ledsOf(STRIP), (x, y) => (x * x + 3 * y) % 7 < 4);
  const keeping = () => {
    const rig = Rig.withChain(STRIP);
    rig.send({ type: 'keep', world: { picture, rule: ruleCodeOf(DAY_AND_NIGHT)! } });
    rig.run(500);
    return rig;
  };
  const expectGame = (rig: Rig, rule: typeof LIFE, milliseconds = 1500) => {
    const pictures = rig
      .watch(milliseconds)
      .map(({ rows }) => ({ ...picture, rows }))
      .filter(({ rows }) => rows.some(Boolean));
    expect(pictures.length).toBeGreaterThan(3);
    expect(pictures.slice(1)).toEqual(pictures.slice(0, -1).map((each) => nextPicture(each, rule)));
    return pictures[0];
  };

  test('is what the board starts from, with nothing but the display attached, and its rule lasts', () => {
    const rig = keeping().poweredAgain();
    rig.run(500);
    // There is time to read it.
    expect(rig.watch(2000).every(({ rows }) => rows.join() === picture.rows.join())).toBe(true);
    expect(rig.picture).toEqual(picture);
    expectGame(rig, DAY_AND_NIGHT, 3000);
    rig.press('randomize');
    expect(expectGame(rig, DAY_AND_NIGHT)).not.toEqual(picture);
  });

  test('can be forgotten, and one that a power cut spoilt is not used', () => {
    const [forgetful, spoilt] = [keeping(), keeping()];
    forgetful.send({ type: 'keep' });
    spoilt.board.eeprom[60] ^= 1;
    for (const rig of [forgetful, spoilt]) expect(expectGame(rig.poweredAgain(), LIFE)).not.toEqual(picture);
  });

  test('shows as much as fits on another display', () => {
    const rig = keeping();
    rig.chain = { ...rig.chain, across: 2, down: 2 };
    rig.configure(rig.chain);
    const again = rig.poweredAgain();
    again.run(500);
    expect(again.picture).toEqual(pictureWhere(again.picture, (x, y) => y < 8 && isLit(picture, x, y)));
  });
});
