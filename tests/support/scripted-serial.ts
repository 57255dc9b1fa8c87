// A made-up Web Serial inside the page, for what a pty cannot do: the chooser, busy ports and plugging in.

import type { Page } from 'puppeteer';
import { encodePacket } from '../../src/serial/packets.ts';
import { FIRMWARE_REVISION, PROTOCOL_VERSION } from '../../src/serial/protocol.ts';

/** The methods of the page's `serialScript`. */
export type SerialScript = 'plugIn' | 'plugInBusy' | 'unplug' | 'fallSilent';

/** Runs in the page. Its board greets, and then reports until it is told to fall silent. */
function install(hello: number[], report: number[]) {
  let [isPluggedIn, isBusy, isGranted] = [false, false, false];
  let input: ReadableStreamDefaultController | undefined;
  let timer = 0;
  const port = {
    readable: null as ReadableStream | null,
    writable: null as WritableStream | null,
    async open() {
      if (isBusy) throw new DOMException('Failed to open serial port.', 'NetworkError');
      port.readable = new ReadableStream({
        start: (controller) => void (input = controller),
        cancel: () => clearInterval(timer),
      });
      port.writable = new WritableStream();
      let packets = 0;
      timer = window.setInterval(() => input!.enqueue(Uint8Array.from(packets++ ? report : hello)), 50);
    },
    close: async () => void (port.readable = port.writable = null),
    forget: async () => void (isGranted = false),
  };
  const serial = Object.assign(new EventTarget(), {
    getPorts: async () => (isPluggedIn && isGranted ? [port] : []),
    async requestPort() {
      if (!isPluggedIn) throw new DOMException('No port selected by the user.', 'NotFoundError');
      return port;
    },
  });
  const plugIn = (busy: boolean) => {
    [isPluggedIn, isBusy, isGranted] = [true, busy, true];
    serial.dispatchEvent(Object.defineProperty(new Event('connect'), 'target', { value: port }));
  };
  const serialScript: Record<SerialScript, () => void> = {
    plugIn: () => plugIn(false),
    plugInBusy: () => plugIn(true),
    fallSilent: () => clearInterval(timer),
    unplug() {
      isPluggedIn = false;
      clearInterval(timer);
      input?.error(new DOMException('The device has been lost.', 'NetworkError'));
    },
  };
  Object.defineProperty(navigator, 'serial', { value: serial });
  Object.assign(window, { serialScript });
}

export function useScriptedSerial(page: Page) {
  const hello = encodePacket({ type: 'H', payload: [PROTOCOL_VERSION, 0, 4, 0, 0, FIRMWARE_REVISION] });
  const reportWithNoStick = encodePacket({ type: 'R', payload: [0, 0xff, 2, 0, 2, 0, 0, 0, 0, 0] });
  return page.evaluateOnNewDocument(install, [...hello], [...reportWithNoStick]);
}
