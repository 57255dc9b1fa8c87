// Chains of modules, modelled at the pins.

import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { scramble } from '../../src/base/bits.ts';
import type { Size } from '../../src/base/geometry.ts';
import { ruleCodeOf } from '../../src/rules/binary/life-like.ts';
import type { BoardSettings } from '../../src/serial/board-settings.ts';
import {
  chainsThatGive,
  letterOn,
  nextQuestion,
  numberedModules,
  possibleChains,
} from '../../src/serial/chain-finder.ts';
import { brightestOnUsb, chipsByPlace, countOf, ledsOf, mountingOf, WIRING } from '../../src/serial/chain.ts';
import { pictureWhere } from '../../src/serial/leds.ts';
import { StickCursor } from '../../src/serial/stick-cursor.ts';
import { UnoBoard } from '../../src/serial/virtual/uno-board.ts';
import { createLink, FakePort, useFakeClock } from './fake-serial.ts';
import { DEFAULT_SETTINGS, EMPTY, FIRMWARE, LIFE, nextPicture, Rig, seenOn } from './rig.ts';

const LARGEST = { across: 4, down: 4 };
/** The most work for the sketch: each module is mirrored, turned over and turned. */
const SLOWEST = { ...LARGEST, orientation: 7 };
const noise = (size: Size, seed: number) =>
  pictureWhere(size, (x, y) => scramble(seed * 4096 + y * size.width + x + 1) % 2 === 0);

describe('wiring', () => {
  test.each([
    [0, [0, 1, 2, 3, 4, 5]],
    [WIRING.fromRight, [2, 1, 0, 5, 4, 3]],
    [WIRING.fromBottom + WIRING.snakes, [5, 4, 3, 0, 1, 2]],
    [WIRING.inColumns, [0, 2, 4, 1, 3, 5]],
    [WIRING.inColumns + WIRING.snakes + WIRING.fromRight, [4, 3, 0, 5, 2, 1]],
  ])('%i has the chips in the order %j', (wiring, chips) => {
    expect(chipsByPlace({ across: 3, down: 2, wiring, orientation: 0 })).toEqual(chips);
  });

  test('0 has the top left module nearest the Uno, with its first digit at the top', () => {
    const rig = Rig.withChain({ across: 2, down: 2 });
    rig.show(Array.from({ length: 32 }, (_, index) => index));
    const firstRows = rig.board.chain.chips.map(({ picture }) => picture.rows.slice(0, 2));
    expect(firstRows.flat()).toEqual([0, 2, 1, 3, 16, 18, 17, 19]);
  });

  test('of every kind shows the picture as it was sent', () => {
    const rig = Rig.withChain({ across: 3, down: 4 });
    for (let wiring = 0; wiring < 32; wiring++) {
      rig.chain = { across: 3, down: 4, wiring, orientation: scramble(wiring) % 8 };
      rig.configure(rig.chain);
      const picture = noise(ledsOf(rig.chain), wiring);
      rig.show(picture.rows);
      expect(rig.picture).toEqual(picture);
    }
  });

  test.each([
    [1, 1],
    [4, 1],
    [1, 3],
    [2, 2],
    [4, 4],
    [3, 2],
  ])('of %i by %i is found by three questions at most', (across, down) => {
    const mountings = (chain: (typeof all)[0]) =>
      Array.from({ length: across * down }, (_, chip) => mountingOf(chain, chip));
    const all = possibleChains({ across, down });
    for (const desk of all) {
      let chains = all;
      let asked = 0;
      for (let question; (question = nextQuestion(chains)); asked++) {
        expect(question.answers).toContainEqual(mountingOf(desk, question.chip));
        chains = chainsThatGive(chains, question.chip, mountingOf(desk, question.chip));
      }
      expect(asked).toBeLessThanOrEqual(3);
      expect(mountings(chains[0])).toEqual(mountings(desk));
    }
  });

  test('that is set wrong does not change the test letter, and makes the numbers read wrong', () => {
    const lettersWith = (chain: Partial<BoardSettings>) => {
      const rig = Rig.withChain({ across: 2, down: 2, ...chain });
      rig.show(letterOn(rig.chain, 2).rows);
      const letter = rig.board.chain.chips.map(({ picture }) => picture.rows);
      rig.show(numberedModules(rig.chain).rows);
      return { letter, numbers: seenOn(rig.board, { ...DEFAULT_SETTINGS, across: 2, down: 2 }) };
    };
    const right = lettersWith({});
    for (const wrong of [{ orientation: 4 }, { wiring: 16 }, { wiring: 7, orientation: 1 }].map(
      lettersWith,
    )) {
      expect(wrong.letter).toEqual(right.letter);
      expect(wrong.numbers).not.toEqual(right.numbers);
    }
  });
});

test.each([
  [4, 1],
  [2, 2],
  [4, 4],
  [16, 1],
  [1, 16],
  [3, 5],
])('%i by %i plays a torus of the whole display after a power cut', (across, down) => {
  const rig = Rig.withChain({ across, down, wiring: 25, orientation: 3 }).poweredAgain();
  const pictures = rig.watch(1100).map(({ rows }) => ({ ...ledsOf(rig.chain), rows }));
  expect(pictures).toHaveLength(5);
  expect(pictures.slice(1)).toEqual(pictures.slice(0, -1).map((picture) => nextPicture(picture)));
});

describe('the current', () => {
  test.each([
    [1, 15],
    [2, 10],
    [4, 4],
    [8, 1],
    [12, 0],
    [16, 0],
  ])('of %i modules holds them to brightness %i, unless they have their own supply', (across, brightest) => {
    const intensities = (hasOwnSupply: boolean) =>
      new Set(
        Rig.withChain({ across, brightness: 15, hasOwnSupply }).board.chain.chips.map(
          ({ picture }) => picture.intensity,
        ),
      );
    expect(brightestOnUsb({ across, down: 1 })).toBe(brightest);
    expect([intensities(false), intensities(true)]).toEqual([new Set([brightest]), new Set([15])]);
  });

  test('of modules that the board was not told of is cut within 2 ms of power-up, and stays so', () => {
    const board = new UnoBoard({ image: FIRMWARE, modules: 16 });
    const others = () => board.chain.chips.slice(1).map(({ picture }) => picture);
    board.run(2);
    expect(others().map(({ intensity }) => intensity)).toEqual(Array(15).fill(0));
    for (let look = 0; look < 30; look++) {
      board.run(43);
      expect(others()).toEqual(Array(15).fill({ rows: EMPTY, intensity: 0 }));
    }
  });
});

describe('the joystick', () => {
  test.each([
    [4, 4],
    [16, 1],
  ])('reaches every column and row of %i by %i, though it stops short of its ends', (across, down) => {
    const rig = Rig.withChain({ across, down }, { stick: true });
    const size = ledsOf(rig.chain);
    const cursor = new StickCursor({ size, edges: 'torus' }, size);
    const [columns, rows] = [new Set(), new Set()];
    const blank = pictureWhere(size, () => false).rows;
    for (let reading = 100; reading < 924; reading += across === 4 ? 12 : 3) {
      rig.board.stick = { x: reading, y: 1023 - reading };
      rig.show(blank);
      const { stick } = rig.messages.findLast((message) => message.type === 'report')!;
      cursor.update(stick!, 'position', rig.board.elapsedMs);
      expect(cursor.cell).toEqual(stick!.cell);
      columns.add(cursor.cell.x);
      rows.add(cursor.cell.y);
    }
    expect({ width: columns.size, height: rows.size }).toEqual(size);
  });

  test('nudges round the edge of a chain, and the page’s cursor blinks on any module', () => {
    const rig = Rig.withChain({ across: 4, down: 2, stickMode: 'nudge' }, { stick: true });
    const size = ledsOf(rig.chain);
    const cursor = new StickCursor({ size, edges: 'torus' }, size);
    const blank = pictureWhere(size, () => false).rows;
    const columns = new Set<number>();
    for (let frame = 0; frame < 40; frame++) {
      rig.board.stick = { x: frame < 2 ? 512 : 1000, y: 512 };
      rig.show(blank);
      for (const message of rig.messages.splice(0)) {
        if (message.type !== 'report') continue;
        cursor.update(message.stick!, 'nudge', rig.board.elapsedMs);
        expect(cursor.cell).toEqual(message.stick!.cell);
        columns.add(cursor.cell.x);
      }
    }
    expect([...columns]).toEqual(expect.arrayContaining([16, 30, 2]));
    rig.send({ type: 'frame', number: 2, rows: blank, cursor: { x: 29, y: 10 } });
    expect(rig.watch(500).map(({ rows }) => rows)).toContainEqual(
      pictureWhere(size, (x, y) => x === 29 && y === 10).rows,
    );
  });
});

describe('linked', () => {
  useFakeClock();

  async function linkTo(settings: Partial<BoardSettings>) {
    const { board, chain } = Rig.withChain(settings, { stick: true, modules: 16 });
    const port = new FakePort(board);
    const { link, statuses } = createLink();
    await link.connect(port);
    link.showFrame(noise(ledsOf(chain), 0).rows);
    await port.run(200);
    expect(statuses).toEqual(['connecting', 'greeted', 'linked']);
    return { board, chain, port, link };
  }

  test.each([0, 16])(
    '32×32 shows over 35 frames a second when the USB chip holds each report for %i ms',
    async (latency) => {
      const { board, chain, port, link } = await linkTo({ ...SLOWEST, speed: 5 });
      const held = Array.from({ length: latency / 2 }, (): Uint8Array => new Uint8Array());
      port.fromBoard = (bytes) => (held.push(bytes), held.shift()!);
      const sent = new Set<string>();
      link.on('frameWanted', () => {
        const { rows } = noise(ledsOf(chain), sent.size + 1);
        sent.add(rows.join());
        link.showFrame(rows);
      });
      const seen = new Set<string>();
      for (let time = 0; time < 2000; time += 4) {
        await port.run(4, { timersFrozen: true });
        seen.add(seenOn(board, chain).rows.join());
      }
      expect([...seen].filter((rows) => sent.has(rows)).length).toBeGreaterThan(70);
    },
  );

  test('a change of size and a kept world arrive amid a stream of frames, which then goes on', async () => {
    const { board, port, link } = await linkTo(LARGEST);
    const chain = { ...DEFAULT_SETTINGS, across: 5, down: 3 };
    const [kept, later] = [1, 2].map((seed) => noise(ledsOf(chain), seed));
    const confirmations: boolean[] = [];
    link.on('kept', (hasKept) => confirmations.push(hasKept));
    link.changeSettings(chain);
    link.keep({ picture: kept, rule: ruleCodeOf(LIFE)! });
    link.showFrame(later.rows);
    await port.run(900);
    expect([link.hasUnsavedSettings, link.hasKept, link.state.status]).toEqual([false, true, 'linked']);
    expect(seenOn(board, chain)).toEqual(later);
    link.keep(undefined);
    await port.run(200);
    expect(confirmations).toEqual([true, false]);
  });
});

test('the sketch leaves half of the flash free, and its deepest stack a quarter of the RAM', () => {
  const [, staticBytes] = /Data: +(\d+)/.exec(
    String(execFileSync(process.execPath, ['scripts/build-firmware.mjs', '--check'])),
  )!;
  const rig = Rig.withChain({ ...SLOWEST, speed: 5 }, { stick: true });
  const picture = noise(ledsOf(rig.chain), 1);
  // RAM begins at 0x100. Whatever the stack touches loses its paint.
  const free = rig.board.memory.subarray(0x100 + Number(staticBytes));
  rig.run(1);
  free.fill(0xa5, 0, free.length - 450);
  rig.send({ type: 'keep', world: { picture, rule: ruleCodeOf(LIFE)! } });
  rig.run(600);
  for (const button of ['click', 'randomize', 'step', 'playPause'] as const) rig.press(button, 800);
  rig.send({ type: 'probe' });
  rig.configure({ across: 8, down: 2, speed: 5 });
  for (let game = 0; game < 9; game++) {
    rig.show(Array(countOf(LARGEST) * 8).fill(0));
    rig.send({ type: 'goodbye' });
    rig.run(900);
  }
  expect(free.findIndex((byte) => byte !== 0xa5)).toBeGreaterThan(512);
  expect(FIRMWARE.length).toBeLessThan(30720 / 2);
});
