import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checksumOf, encodePacket, PacketReader } from '../../src/serial/packets.ts';
import {
  type Button,
  decodeMessage,
  encodeMessage,
  FIRMWARE_REVISION,
  type HostMessage,
} from '../../src/serial/protocol.ts';
import chainVectors from '../fixtures/serial/protocol-v1-chain.json';
import vectors from '../fixtures/serial/protocol-v1.json';
import { DEFAULT_SETTINGS, EMPTY, FIRMWARE, GLIDER, nextRows, OLD_FIRMWARES, Rig } from './rig.ts';

const bytesOf = (text: string) => Buffer.from(text, 'latin1');
const decode = (text: string) =>
  new PacketReader().read(bytesOf(text)).flatMap((packet) => decodeMessage(packet) ?? []);
const settingsReply = vectors.exchanges.find(({ name }) => name === 'settings')!.board;

/** The first packets had only the basic settings. */
const withDefaults = <Message extends { type: string; settings?: object }>(message: Message) =>
  message.settings ? { ...message, settings: { ...DEFAULT_SETTINGS, ...message.settings } } : message;
const withoutChecksum = (line: string) => line.slice(0, -5);

describe.each(vectors.exchanges)('$name', ({ given, host, board }) => {
  const heard = (revision: number) => ({
    ...withDefaults(board.message),
    ...(board.message.type === 'hello' && { revision, hasKept: false }),
  });

  test('at the host', () => {
    const line = Buffer.from(encodeMessage(withDefaults(host.message) as HostMessage)).toString();
    if (host.message.settings) expect(line).toContain(withoutChecksum(host.line));
    else expect(line).toBe(host.line);
    expect(decode(board.line)).toEqual([heard(0)]);
  });

  test.each([0, 1, FIRMWARE_REVISION])('at a board of revision %i', (revision) => {
    const rig = new Rig({ stick: false, image: OLD_FIRMWARES[revision] ?? FIRMWARE });
    if (given) {
      rig.board.stick = given.stick ?? undefined;
      rig.show(EMPTY);
      for (const button of given.presses) rig.press(button as Button);
      rig.show(EMPTY);
    }
    rig.text = '';
    rig.send(host.line);
    if (host.message.settings) rig.run(30);
    // Later revisions only add bytes at the end, which earlier pages ignore.
    expect(rig.text).toContain(revision === 0 ? board.line : withoutChecksum(board.line));
    expect(decode(rig.text)).toEqual([heard(revision)]);
    const { rows, cursor } = host.message;
    if (rows) expect(rig.look()).toEqual({ world: rows, blinking: cursor ? [cursor] : [] });
  });
});

test('both ends speak of a chain as revision 2 did', () => {
  const rig = new Rig({ modules: 2 });
  rig.board.stick = chainVectors.stick;
  for (const { host, board } of chainVectors.exchanges) {
    expect(Buffer.from(encodeMessage(host.message as HostMessage)).toString()).toBe(host.line);
    expect(decode(board.line)).toEqual([board.message]);
    rig.text = '';
    rig.send(host.line);
    for (let wait = 0; wait < 100 && !rig.text.endsWith('\n'); wait++) rig.run(10);
    expect(rig.text.split(/(?<=\n)/)[0]).toBe(board.line);
    rig.run(20);
  }
});

test.each(Object.entries(vectors.alsoSettings))('both ends accept %s', (_, line) => {
  expect(decode(line)).toEqual([withDefaults(settingsReply.message)]);
  const rig = new Rig();
  rig.send(line);
  rig.run(50);
  expect(rig.messages.slice(1)).toEqual([withDefaults(settingsReply.message)]);
});

const tooLong = String.fromCharCode(...encodePacket({ type: 'S', payload: Array(135).fill(1) }));

test.each(Object.entries({ ...vectors.ignored, 'too long a payload': tooLong }))(
  'both ends ignore %s, and take the next packet',
  (_, line) => {
    expect(decode(line)).toEqual([]);
    expect(decode(line + settingsReply.line)).toEqual([withDefaults(settingsReply.message)]);
    const rig = new Rig();
    rig.send(line);
    rig.send(settingsReply.line);
    rig.run(50);
    expect(rig.messages.slice(1)).toEqual([withDefaults(settingsReply.message)]);
  },
);

test('the checksum is CRC-16/CCITT-FALSE, by its published check value', () => {
  expect(checksumOf(bytesOf('123456789'))).toBe(0x29b1);
});

test('packets survive any noise between them and any split, and hold no command for the bootloader', () => {
  const packet = fc.record({
    type: fc.constantFrom('F', 'H', 'P', 'R', 'S'),
    payload: fc.array(fc.nat(255), { maxLength: 134, size: 'max' }),
  });
  const parts = fc.array(fc.tuple(fc.uint8Array({ maxLength: 90, size: 'max' }), packet));
  fc.assert(
    fc.property(parts, fc.integer({ min: 1, max: 40 }), (pairs, chunk) => {
      const stream = Buffer.concat(pairs.flatMap(([noise, sent]) => [noise, encodePacket(sent)]));
      const reader = new PacketReader();
      const received = [];
      for (let at = 0; at < stream.length; at += chunk) {
        received.push(...reader.read(stream.subarray(at, at + chunk)));
      }
      expect(received).toEqual(pairs.map(([, sent]) => sent));
      expect(pairs.flatMap(([, sent]) => [...encodePacket(sent)])).not.toContain(0x64);
    }),
    { seed: 1 },
  );
});

test('linked, the buttons leave the picture alone; when the browser goes quiet, the board plays on from it', () => {
  const rig = new Rig();
  rig.press('playPause');
  rig.show(GLIDER);
  for (const button of ['click', 'randomize', 'step', 'playPause'] as const) rig.press(button);
  const pictures = rig.watch(1700).map(({ rows }) => rows);
  expect(pictures).toEqual([GLIDER, nextRows(GLIDER), nextRows(nextRows(GLIDER))]);
  rig.run(600);
  expect(rig.messages.at(-1)?.type).toBe('hello');
});

test('an endless flood of bytes does not stop the game', () => {
  const rig = new Rig({ seed: 1 });
  const first = rig.rows;
  rig.board.write(Array.from({ length: 7000 }, (_, index) => (index * 37) % 251));
  expect(rig.watch(550).map(({ rows }) => rows)).toEqual([first, nextRows(first), nextRows(nextRows(first))]);
});
