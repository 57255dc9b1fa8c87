// The page's link and the real firmware, talking to each other.

import { expect, test } from 'vitest';
import { scramble } from '../../src/base/bits.ts';
import type { Rows } from '../../src/serial/leds.ts';
import type { Button, Stick } from '../../src/serial/protocol.ts';
import { UnoBoard } from '../../src/serial/virtual/uno-board.ts';
import { withOptiboot } from '../support/optiboot.ts';
import { createLink, FakePort, useFakeClock } from './fake-serial.ts';
import { DEFAULT_SETTINGS, EMPTY, FIRMWARE, GLIDER, nextRows, OLD_FIRMWARES } from './rig.ts';

useFakeClock();

async function linkTo(image: Uint8Array = FIRMWARE) {
  const board = new UnoBoard({ image });
  const port = new FakePort(board);
  const made = createLink();
  const presses: Button[] = [];
  made.link.on('button', (button) => presses.push(button));
  await made.link.connect(port);
  made.link.showFrame(GLIDER);
  await port.run(2000, { until: () => made.link.state.status === 'linked' });
  await port.run(60);
  const press = async (button: Button) => {
    for (const isDown of [true, false]) {
      board.setButton(button, isDown);
      await port.run(50);
    }
  };
  return { ...made, board, port, presses, press, shown: () => board.chain.chips[0].picture.rows };
}

const filled = (byte: number): Rows => Array(8).fill(byte % 256);

/** Flips a bit of, drops or doubles about one byte in `rarity`. */
function noise(seed: number, rarity: number) {
  return (bytes: Uint8Array) =>
    Uint8Array.from(
      [...bytes].flatMap((byte) => {
        const dice = scramble(++seed);
        return dice % rarity > 0
          ? [byte]
          : [[byte ^ (1 << (dice >>> 29))], [], [byte, byte]][(dice >>> 16) % 3];
      }),
    );
}

test('it sends nothing while the bootloader listens, then links and shows the frame', async () => {
  const port = new FakePort(new UnoBoard({ image: withOptiboot(FIRMWARE) }));
  const { link, statuses } = createLink();
  await link.connect(port);
  link.showFrame(GLIDER);
  await port.run(1300);
  expect(port.written).toEqual([]);
  await port.run(300);
  expect(statuses).toEqual(['connecting', 'greeted', 'linked']);
  expect(link.state.needsFlash).toBe(false);
  expect(link.settings).toEqual(DEFAULT_SETTINGS);
  expect(port.board!.chain.chips[0].picture.rows).toEqual(GLIDER);
});

test("with the page's timers frozen, the matrix shows over 30 frames in each second of the board's", async () => {
  const { link, port, shown } = await linkTo();
  let frame = 0;
  link.on('frameWanted', () => link.showFrame(filled(++frame)));
  const seen = new Set<number>();
  for (let time = 0; time < 1000; time += 2) {
    await port.run(2, { timersFrozen: true });
    if (shown().join() === filled(shown()[0]).join()) seen.add(shown()[0]);
  }
  expect(seen.size).toBeGreaterThan(40);
});

test('the newest frame wins, and a flood of them leaves no backlog', async () => {
  const { link, port, shown } = await linkTo();
  port.written.length = 0;
  for (let frame = 0; frame <= 2000; frame++) {
    link.showFrame(filled(frame));
    if (frame % 20 === 0) await port.run(2);
  }
  expect(port.written.length).toBeLessThanOrEqual(11);
  await port.run(40);
  expect(shown()).toEqual(filled(2000));
});

test('one frame is kept alive for as long as the link is, and the board plays on from it at once', async () => {
  const { link, port, shown } = await linkTo();
  await port.run(2200, { timersFrozen: true });
  expect(shown()).toEqual(GLIDER);
  await link.disconnect();
  await port.run(350);
  expect(shown()).toEqual(nextRows(GLIDER));
});

test('a board is called linked only while it shows our frames', async () => {
  const port = new FakePort(new UnoBoard({ image: FIRMWARE }));
  const { link, statuses } = createLink();
  await link.connect(port);
  await port.run(200);
  expect(link.state).toMatchObject({ status: 'greeted', message: expect.stringContaining('playing alone') });
  link.showFrame(GLIDER);
  await port.run(60);
  port.toBoard = () => new Uint8Array();
  await port.run(2600, { until: () => statuses.length > 3 });
  expect(statuses).toEqual(['connecting', 'greeted', 'linked', 'greeted']);
});

test.each([0, 1])(
  'revision %i is offered the new one, and plays on by itself afterwards',
  async (revision) => {
    const { link, port, shown } = await linkTo(OLD_FIRMWARES[revision]);
    expect(link.state).toMatchObject({
      status: 'linked',
      needsFlash: true,
      message: expect.stringContaining('older'),
    });
    expect(shown()).toEqual(GLIDER);
    await link.disconnect();
    // Revision 0 knows no goodbye.
    await port.run(revision === 0 ? 1850 : 350);
    expect(shown()).toEqual(nextRows(GLIDER));
  },
);

test.each([
  ['this', FIRMWARE],
  ['the first', OLD_FIRMWARES[0]],
  ['the second', OLD_FIRMWARES[1]],
])('%s firmware reports the stick and each press, and settings go there and back', async (_, image) => {
  const { link, port, board, presses, press } = await linkTo(image);
  let stick: Stick | undefined;
  link.on('stick', (reported) => (stick = reported));
  const confirmed: unknown[] = [];
  link.on('settings', (settings) => confirmed.push(settings));
  link.changeSettings({ brightness: 11 });
  link.changeSettings({ invertY: true });
  board.stick = { x: 900, y: 1000 };
  await port.run(100);
  const buttons = ['step', 'click', 'click', 'randomize', 'playPause'] as const;
  for (const button of buttons) await press(button);
  await port.run(40);
  expect(presses).toEqual(buttons);
  expect(stick).toEqual({ x: 900, y: 23, cell: { x: 7, y: 0 } });
  expect(confirmed).toEqual([{ ...DEFAULT_SETTINGS, brightness: 11, invertY: true }]);
  expect(board.chain.chips[0].picture.intensity).toBe(11);
});

test('on a noisy line no wrong row is shown, no press is lost or doubled, and settings arrive', async () => {
  const { link, port, board, presses, press, shown, statuses } = await linkTo();
  port.toBoard = noise(1, 80);
  let frame = 0;
  link.on('frameWanted', () => link.showFrame(filled(++frame % 2 ? 0x55 : 0x0f)));
  const rowsSeen = new Set<number>();
  const addNoise = noise(1e6, 80);
  port.fromBoard = (bytes) => {
    for (const row of shown()) rowsSeen.add(row);
    return addNoise(bytes);
  };
  for (let click = 0; click < 25; click++) await press('click');
  link.changeSettings({ brightness: 13 });
  await port.run(1000);
  expect(rowsSeen).toEqual(new Set([...GLIDER, 0x55, 0x0f]));
  expect(frame).toBeGreaterThan(15);
  expect(presses).toEqual(Array(25).fill('click'));
  expect(board.chain.chips[0].picture.intensity).toBe(13);
  expect(statuses).toEqual(['connecting', 'greeted', 'linked']);
});

test('a reset in mid-frame harms no flash, invents no press, and the link comes back', async () => {
  const image = withOptiboot(FIRMWARE);
  const { link, port, board, presses, press, shown } = await linkTo(image);
  await press('step');
  link.showFrame(filled(0x64));
  port.toBoard = (bytes) => {
    port.toBoard = (later) => later;
    board.write(bytes.subarray(0, 9));
    board.run(1);
    board.reset();
    board.run(1);
    return bytes.subarray(9);
  };
  await port.run(1600);
  link.showFrame(EMPTY);
  await port.run(60);
  expect(shown()).toEqual(EMPTY);
  expect(board.flash).toEqual(image);
  expect(presses).toEqual(['step']);
  expect(link.state.status).toBe('linked');
});

test('unplugged in mid-frame, the board plays on from the last whole one; plugged in, it links again', async () => {
  const { link, serial, port, shown, statuses } = await linkTo();
  link.showFrame(filled(0xff));
  port.toBoard = (bytes) => {
    port.fail('NetworkError');
    return bytes.subarray(0, 15);
  };
  await port.run(1850);
  expect(shown()).toEqual(nextRows(GLIDER));

  port.toBoard = (bytes) => bytes;
  link.on('frameWanted', () => link.showFrame(EMPTY));
  await serial.plugIn(port);
  await port.run(150);
  expect(shown()).toEqual(EMPTY);
  expect(statuses).toEqual([
    'connecting',
    'greeted',
    'linked',
    'unplugged',
    'connecting',
    'greeted',
    'linked',
  ]);
});

test('a board that does not reset is taken over from an earlier page, without its old presses', async () => {
  const { link: earlier, port, press, shown } = await linkTo();
  await press('randomize');
  // A page that is closed says no goodbye.
  port.toBoard = () => new Uint8Array();
  await earlier.dispose();
  port.toBoard = (bytes) => bytes;
  port.resetsOnOpen = false;
  const { link } = createLink();
  const presses: Button[] = [];
  link.on('button', (button) => presses.push(button));
  await link.connect(port);
  link.showFrame(EMPTY);
  await port.run(200);
  expect(shown()).toEqual(EMPTY);
  expect(presses).toEqual([]);
});
