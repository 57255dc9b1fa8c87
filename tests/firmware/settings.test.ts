import { expect, test } from 'vitest';
import { encodePacket } from '../../src/serial/packets.ts';
import type { BoardSettings } from '../../src/serial/board-settings.ts';
import withChain from '../fixtures/serial/eeprom-v2.json';
import stored from '../fixtures/serial/eeprom-v1.json';
import { DEFAULT_SETTINGS, GLIDER, OLD_FIRMWARES, Rig } from './rig.ts';

// Three cells along the top from the left corner, and one below that corner.
const HOOK = [0xe0, 0x80, 0, 0, 0, 0, 0, 0];

test.each([
  [0, HOOK],
  [1, [0x03, 0x01, 0x01, 0, 0, 0, 0, 0]],
  [2, [0, 0, 0, 0, 0, 0, 0x01, 0x07]],
  [3, [0, 0, 0, 0, 0, 0x80, 0x80, 0xc0]],
  [4, [0x07, 0x01, 0, 0, 0, 0, 0, 0]],
  [5, [0, 0, 0, 0, 0, 0x01, 0x01, 0x03]],
  [6, [0, 0, 0, 0, 0, 0, 0x80, 0xe0]],
  [7, [0xc0, 0x80, 0x80, 0, 0, 0, 0, 0]],
])('orientation %i turns the picture at once', (orientation, rows) => {
  const rig = new Rig();
  rig.show(HOOK);
  rig.configure({ orientation, brightness: orientation * 2 + 1 });
  expect(rig.board.chain.chips[0].picture).toEqual({ rows, intensity: orientation * 2 + 1 });
});

test('settings are stored in the version 1 layout', () => {
  const rig = new Rig();
  rig.configure(stored.settings as BoardSettings);
  expect([...rig.board.eeprom.subarray(0, stored.bytes.length)]).toEqual(stored.bytes);
});

test('version 1 settings are in force from power-up', () => {
  const rig = new Rig({ eeprom: stored.bytes });
  expect(rig.messages).toMatchObject([{ type: 'hello', settings: stored.settings }]);
  expect(rig.board.chain.chips[0].picture.intensity).toBe(stored.settings.brightness);
});

test.each([
  ['nothing', []],
  ['zeros', Array(32).fill(0)],
  ...stored.bytes.map((byte, index) => [
    `a flipped bit in byte ${index}`,
    stored.bytes.with(index, byte ^ 1),
  ]),
] as [string, number[]][])('an EEPROM with %s gives the defaults', (_, eeprom) => {
  expect(new Rig({ eeprom }).messages).toMatchObject([{ type: 'hello', settings: DEFAULT_SETTINGS }]);
});

test.each([[[8, 0, 0, 0]], [[0, 16, 0, 0]], [[0, 0, 2, 0]], [[0, 0, 0, 4]]])(
  'the settings %j are out of range, and refused',
  (payload) => {
    const rig = new Rig();
    rig.send(String.fromCharCode(...encodePacket({ type: 'S', payload })));
    expect(rig.messages.at(-1)).toEqual({ type: 'settings', settings: DEFAULT_SETTINGS });
    expect(rig.board.eeprom[0]).toBe(0xff);
  },
);

test.each([0, 1])('what revision %i stored carries over', (revision) => {
  const old = new Rig({ image: OLD_FIRMWARES[revision] });
  old.configure(stored.settings as BoardSettings);
  expect(old.poweredAgain().messages).toMatchObject([
    { settings: { ...DEFAULT_SETTINGS, ...stored.settings } },
  ]);
});

test('a chain and a kept world in the version 2 layout are in force from power-up', () => {
  const rig = new Rig({ eeprom: withChain.bytes, modules: 2, stick: false });
  rig.chain = withChain.settings;
  expect(rig.messages).toMatchObject([{ type: 'hello', settings: withChain.settings, hasKept: true }]);
  rig.run(480);
  expect(rig.rows).toEqual(withChain.rows);
});

test('four bytes leave the chain as it is, seven set it, and an impossible one is left out', () => {
  const rig = Rig.withChain({ across: 4, wiring: 1, speed: 4 });
  const settingsAfter = (payload: number[]) => {
    rig.send(String.fromCharCode(...encodePacket({ type: 'S', payload })));
    return rig.messages.at(-1);
  };
  expect(settingsAfter([0, 9, 0, 0])).toMatchObject({
    settings: { brightness: 9, across: 4, wiring: 1, speed: 4 },
  });
  for (const chain of [
    [0, 1, 0],
    [5, 4, 0],
    [16, 16, 0],
    [1, 1, 32],
  ])
    expect(settingsAfter([0, 4, 0, 0, ...chain])).toMatchObject({
      settings: { across: 4, down: 1, wiring: 1 },
    });
  expect(settingsAfter([0, 4, 0, 0, 1, 1, 0])).toMatchObject({
    settings: { across: 1, wiring: 0, speed: 4 },
  });
  rig.show(GLIDER);
  expect(rig.board.chain.chips[0].picture.rows).toEqual(GLIDER);
});
