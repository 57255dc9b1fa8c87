// Everything that can go wrong with a port, played by a fake one.

import { describe, expect, test, vi } from 'vitest';
import { encodePacket } from '../../src/serial/packets.ts';
import { UnoLink } from '../../src/serial/uno-link.ts';
import { StreamPort } from '../../src/serial/virtual/stream-port.ts';
import vectors from '../fixtures/serial/protocol-v1.json';
import { createLink, FakePort, useFakeClock } from './fake-serial.ts';
import { GLIDER } from './rig.ts';

useFakeClock();

const [{ host: PROBE, board: HELLO }, { board: REPORT }] = vectors.exchanges;
const wait = (ms = 1) => vi.advanceTimersByTimeAsync(ms);

async function connected({ greets = true } = {}) {
  const made = createLink();
  const port = new FakePort();
  made.serial.ports = [port];
  await made.link.connect(port);
  if (greets) port.say(HELLO.line + REPORT.line);
  await wait();
  return { ...made, port };
}

test('with no Web Serial it says so, and a virtual port still links but cannot be flashed', async () => {
  const link = new UnoLink();
  await link.reconnect();
  await link.choosePort();
  expect(link.state).toMatchObject({ status: 'unsupported', message: expect.stringContaining('Web Serial') });
  const port = new StreamPort({ opened() {}, write() {} });
  await link.connect(port);
  port.receive(Buffer.from(HELLO.line + REPORT.line));
  await wait();
  expect(link.state).toMatchObject({ status: 'linked', canFlash: false });
  await expect(link.flash()).rejects.toThrow('needs a real board');
});

describe('the chooser', () => {
  test('lists Unos and their clones, or all ports', async () => {
    const { link, serial } = createLink();
    const ports = [new FakePort(), new FakePort()];
    serial.requestPort.mockResolvedValueOnce(ports[0]).mockResolvedValueOnce(ports[1]);
    await link.choosePort();
    await link.choosePort({ allPorts: true });
    const [[filtered], [unfiltered]] = serial.requestPort.mock.calls;
    expect(filtered?.filters).toContainEqual({ usbVendorId: 0x1a86, usbProductId: 0x7523 });
    expect(filtered?.filters).toContainEqual({ usbVendorId: 0x2341, usbProductId: 0x0062 });
    expect(unfiltered).toEqual({});
    expect(ports.map((port) => port.readable !== null)).toEqual([false, true]);
  });

  test.each([
    ['NotFoundError', 'cancelled'],
    ['SecurityError', 'blocked'],
  ])('ends in %s: %s, unless a board is linked already', async (name, status) => {
    for (const [{ link, serial }, expected] of [
      [createLink(), status],
      [await connected(), 'linked'],
    ] as const) {
      serial.requestPort.mockRejectedValue(new DOMException('', name));
      await link.choosePort();
      expect(link.state.status).toBe(expected);
    }
  });
});

test('a port that another program holds is busy, and can be tried again', async () => {
  const { link } = createLink();
  const port = new FakePort();
  vi.spyOn(port, 'open').mockRejectedValueOnce(new DOMException('Failed to open', 'NetworkError'));
  await link.connect(port);
  expect(link.state).toMatchObject({
    status: 'busy',
    isOpen: false,
    message: expect.stringContaining('busy'),
  });
  await link.connect(port);
  expect(link.state).toMatchObject({ status: 'connecting', isOpen: true });
});

test('a busy port can be forgotten', async () => {
  const { link, serial } = createLink();
  const [port] = (serial.ports = [new FakePort()]);
  vi.spyOn(port, 'open').mockRejectedValue(new DOMException('Failed to open', 'NetworkError'));
  await link.reconnect();
  await link.disconnect();
  expect(await serial.getPorts()).toEqual([]);
  expect(link.state.status).toBe('disconnected');
});

test('an unplugged CH340, whose grant may be gone, is not promised to link by itself', async () => {
  const { link, port } = await connected();
  port.ids = { usbVendorId: 0x1a86, usbProductId: 0x7523 };
  port.fail('NetworkError');
  await wait();
  expect(link.state.message).toContain('Plug it back in and choose Connect');
});

test('a change of settings is unsaved until the board confirms it, and its loss is told', async () => {
  const { link, port } = await connected();
  const onLost = vi.fn();
  link.on('settingsLost', onLost);
  link.changeSettings({ brightness: 9 });
  await wait(5000);
  expect(link.hasUnsavedSettings).toBe(true);
  port.receive(encodePacket({ type: 'S', payload: [0, 9, 0, 0] }));
  await wait();
  expect(link.hasUnsavedSettings).toBe(false);
  link.changeSettings({ brightness: 10 });
  await link.disconnect();
  expect(onLost).toHaveBeenCalledOnce();
});

describe('flashing is offered', () => {
  test('to another sketch, which is probed only after the bootloader has had its time', async () => {
    const { link, port } = await connected({ greets: false });
    link.showFrame(GLIDER);
    port.say('Temperature: 21\r\n');
    await wait(2400);
    expect(port.written).toEqual([]);
    await wait(60_000);
    expect(port.writtenLines).toEqual(Array(3).fill(PROBE.line));
    expect(link.state).toMatchObject({ status: 'no-firmware', needsFlash: true });
  });

  test('to a sketch at another baud rate, whose errors never end', async () => {
    const { link, port } = await connected({ greets: false });
    const errors = () => new ReadableStream({ start: (c) => c.error(new DOMException('', 'FramingError')) });
    port.fail('FramingError');
    Object.defineProperty(port, 'readable', { get: errors });
    await wait(5000);
    expect(link.state).toMatchObject({ status: 'no-firmware', needsFlash: true });
  });

  test('to another version of the protocol, which gets no frames', async () => {
    const { link, port } = await connected({ greets: false });
    link.showFrame(GLIDER);
    port.receive(encodePacket({ type: 'H', payload: [2] }));
    port.say(REPORT.line);
    await wait(1000);
    expect(link.state).toMatchObject({ status: 'wrong-firmware', needsFlash: true });
    expect(port.written).toEqual([]);
  });
});

test('a board that falls silent is reported, and links again when it speaks', async () => {
  const { port, statuses } = await connected();
  await wait(5000);
  port.say(HELLO.line);
  await wait();
  expect(statuses).toEqual(['connecting', 'greeted', 'linked', 'silent', 'greeted']);
});

test.each(['BufferOverrunError', 'BreakError', 'FramingError', 'ParityError'])(
  'a %s is read past',
  async (name) => {
    const { port, statuses } = await connected({ greets: false });
    port.fail(name);
    port.say(HELLO.line);
    await wait();
    expect(statuses).toEqual(['connecting', 'greeted']);
  },
);

test('reports that piled up while the page was busy earn one frame', async () => {
  const { link, port } = await connected();
  link.showFrame(GLIDER);
  port.say(REPORT.line.repeat(15));
  await wait();
  expect(port.written).toHaveLength(2);
});

describe('it connects by itself', () => {
  test('to a granted port, an Uno first, passing over a busy one', async () => {
    const { link, serial } = createLink();
    await link.reconnect();
    expect(link.state.status).toBe('disconnected');
    const [other, busy, free] = (serial.ports = [new FakePort(), new FakePort(), new FakePort()]);
    other.ids = {};
    vi.spyOn(busy, 'open').mockRejectedValue(new DOMException('', 'NetworkError'));
    await link.reconnect();
    expect([other, busy, free].map((port) => port.readable !== null)).toEqual([false, false, true]);
  });

  test('when a pulled cable is put back, but not away from a board in use', async () => {
    const { link, serial, port } = await connected();
    const second = new FakePort();
    const spares: unknown[] = [];
    link.on('spareBoard', (spare) => spares.push(spare));
    await serial.plugIn(second);
    expect(spares).toEqual([second]);
    expect(second.readable).toBeNull();
    port.fail('NetworkError');
    await wait();
    expect(link.state).toMatchObject({ status: 'unplugged', isOpen: false });
    await serial.plugIn(port);
    expect(link.state.status).toBe('connecting');
  });

  test('never after the user disconnected, even on the next visit', async () => {
    const { link, serial, port, statuses } = await connected();
    await link.disconnect();
    await serial.plugIn(new FakePort());
    await wait(10_000);
    expect(statuses).toEqual(['connecting', 'greeted', 'linked', 'disconnected']);
    expect(port.readable).toBeNull();
    expect(await serial.getPorts()).not.toContain(port);
  });
});

test('connecting and disconnecting in a hurry take effect in order', async () => {
  const { link, statuses } = createLink();
  const port = new FakePort();
  await Promise.all([link.connect(port), link.connect(port), link.disconnect()]);
  expect(statuses).toEqual(['connecting', 'connecting', 'disconnected']);
  expect(port.readable).toBeNull();
});

test('bad settings, and what old firmware cannot do, are refused by name, and nothing is sent', async () => {
  expect(() => createLink().link.changeSettings({ brightness: 1 })).toThrow('Link a board');
  const { link, port } = await connected();
  expect(() => link.changeSettings({ across: 5, down: 4 })).toThrow('at most 16');
  expect(() => link.changeSettings({ across: 4 })).toThrow('Flash it first');
  expect(() => link.keep(undefined)).toThrow('Flash it first');
  expect(() => link.changeSettings({ brightness: 16 })).toThrow('brightness');
  expect(() => link.changeSettings({ orientation: 0.5 })).toThrow('orientation');
  await wait();
  expect(port.written).toEqual([]);
});
