// A link, a made-up Web Serial and an emulated board, all on one fake clock.

import { afterEach, beforeEach, vi } from 'vitest';
import type { SerialApi, UnoPort, UsbIds } from '../../src/serial/port.ts';
import { UnoLink } from '../../src/serial/uno-link.ts';
import type { UnoBoard } from '../../src/serial/virtual/uno-board.ts';
import { StreamPort } from '../../src/serial/virtual/stream-port.ts';

export function useFakeClock() {
  beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }));
  afterEach(() => void vi.useRealTimers());
}

type Tamper = (bytes: Uint8Array) => Uint8Array;

/** A USB cable, with a board on its end or none. */
export class FakePort extends StreamPort {
  readonly written: Uint8Array[];
  readonly board?: UnoBoard;
  toBoard: Tamper = (bytes) => bytes;
  fromBoard: Tamper = (bytes) => bytes;
  resetsOnOpen = true;
  isGranted = true;
  ids: UsbIds = { usbVendorId: 0x2341, usbProductId: 0x0043 };
  #dtr = true;

  constructor(board?: UnoBoard) {
    super({
      opened: (baudRate) => {
        if (board) board.baudRate = baudRate;
        if (this.resetsOnOpen) board?.reset();
      },
      write: (bytes) => {
        this.written.push(bytes);
        board?.write(this.toBoard(bytes));
      },
    });
    this.written = [];
    this.board = board;
  }

  get writtenLines() {
    return this.written.map((bytes) => String.fromCharCode(...bytes));
  }

  async setSignals({ dataTerminalReady = this.#dtr }) {
    if (dataTerminalReady && !this.#dtr) this.board?.reset();
    this.#dtr = dataTerminalReady;
  }

  getInfo() {
    return this.ids;
  }

  async forget() {
    this.isGranted = false;
  }

  say(text: string) {
    this.receive(Buffer.from(text, 'latin1'));
  }

  /** Runs the board, and with it the page's timers unless they are frozen, as they nearly are in a hidden tab. */
  async run(ms: number, { timersFrozen = false, until = () => false } = {}) {
    for (let time = 0; time < ms && !until(); time += 2) {
      const bytes = this.fromBoard(this.board?.run(2) ?? new Uint8Array());
      if (bytes.length > 0) this.receive(bytes);
      await vi.advanceTimersByTimeAsync(timersFrozen ? 0 : 2);
    }
  }
}

export class FakeSerial extends EventTarget implements SerialApi {
  ports: FakePort[] = [];
  requestPort = vi.fn<(options?: { filters?: UsbIds[] }) => Promise<UnoPort>>();

  async getPorts() {
    return this.ports.filter((port) => port.isGranted);
  }

  /** The real event bubbles up from the port. */
  async plugIn(port: FakePort) {
    this.ports = [...new Set([...this.ports, port])];
    this.dispatchEvent(Object.defineProperty(new Event('connect'), 'target', { value: port }));
    await vi.advanceTimersByTimeAsync(0);
  }
}

export function createLink() {
  const serial = new FakeSerial();
  const link = new UnoLink(serial);
  const statuses: string[] = [];
  link.on('state', ({ status }) => statuses.push(status));
  return { serial, link, statuses };
}
