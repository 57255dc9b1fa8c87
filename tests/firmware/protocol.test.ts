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
import vectors from '../fixtures/serial/protocol-v1.json';
import { EMPTY, FIRMWARE, FIRST_FIRMWARE, GLIDER, nextRows, Rig } from './rig.ts';

const bytesOf = (text: string) => Buffer.from(text, 'latin1');
const decode = (text: string) =>
  new PacketReader().read(bytesOf(text)).flatMap((packet) => decodeMessage(packet) ?? []);
const settingsReply = vectors.exchanges.find(({ name }) => name === 'settings')!.board;

describe.each(vectors.exchanges)('$name', ({ given, host, board }) => {
  test('at the host', () => {
    expect(Buffer.from(encodeMessage(host.message as HostMessage)).toString()).toBe(host.line);
    const isHello = board.message.type === 'hello';
    expect(decode(board.line)).toEqual([isHello ? { ...board.message, revision: 0 } : board.message]);
  });

  test.each([0, FIRMWARE_REVISION])('at a board of revision %i', (revision) => {
    const rig = new Rig({ stick: false, image: revision ? FIRMWARE : FIRST_FIRMWARE });
    if (given) {
      rig.board.stick = given.stick ?? undefined;
      rig.show(EMPTY);
      for (const button of given.presses) rig.press(button as Button);
      rig.show(EMPTY);
    }
    rig.text = '';
    rig.send(host.line);
    if (revision && board.message.type === 'hello') {
      // The hello has gained a last byte, which the first pages ignore.
      expect(rig.text.slice(0, -7)).toBe(board.line.slice(0, -5));
      expect(decode(rig.text)).toEqual([{ ...board.message, revision }]);
    } else expect(rig.text).toBe(board.line);
    const { rows, cursor } = host.message;
    if (rows) expect(rig.look()).toEqual({ world: rows, blinking: cursor ? [cursor] : [] });
  });
});

test.each(Object.entries(vectors.alsoSettings))('both ends accept %s', (_, line) => {
  expect(decode(line)).toEqual([settingsReply.message]);
  const rig = new Rig();
  rig.send(line);
  expect(rig.messages.slice(1)).toEqual([settingsReply.message]);
});

test.each(Object.entries(vectors.ignored))('both ends ignore %s, and take the next packet', (_, line) => {
  expect(decode(line)).toEqual([]);
  expect(decode(line + settingsReply.line)).toEqual([settingsReply.message]);
  const rig = new Rig();
  rig.send(line);
  rig.send(settingsReply.line);
  expect(rig.messages.slice(1)).toEqual([settingsReply.message]);
});

test('the checksum is CRC-16/CCITT-FALSE, by its published check value', () => {
  expect(checksumOf(bytesOf('123456789'))).toBe(0x29b1);
});

test('packets survive any noise between them and any split, and hold no command for the bootloader', () => {
  const packet = fc.record({
    type: fc.constantFrom('F', 'H', 'P', 'R', 'S'),
    payload: fc.array(fc.nat(255), { maxLength: 24, size: 'max' }),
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
