// Chromium with an emulated Uno, bootloader and all, behind its real Web Serial.

import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { LaunchOptions, Page } from 'puppeteer';
import { UnoBoard } from '../../src/serial/virtual/uno-board.ts';
import { runInRealTime } from '../../src/serial/virtual/real-time.ts';
import { findChromium, type Graphics, launchBrowser } from './browser.ts';
import { withOptiboot } from './optiboot.ts';

const SANDBOX = fileURLToPath(new URL('serial-sandbox', import.meta.url));

export interface SerialBrowserOptions {
  /** The pages that are granted the port, such as `http://127.0.0.1:4173`. */
  readonly origin: string;
  /** What the board holds at first: `loadFirmware()`, or `SILENT_SKETCH` for one that needs flashing. */
  readonly sketch: Uint8Array;
  readonly graphics?: Graphics;
  readonly launch?: LaunchOptions;
}

const quote = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;

/** A dry run, since Puppeteer would bury the reason in its own failure to launch. */
function checkSandbox(origin: string) {
  const noSocket = join(SANDBOX, 'none');
  const { status, stderr, error } = spawnSync(SANDBOX, [origin, noSocket, 'true'], { encoding: 'utf8' });
  if (status === 0) return;
  throw new Error(
    'The Web Serial tests cannot run here. They need Linux, socat, Debian’s Chromium, and root with the right to ' +
      `mount (in a container: --privileged). The sandbox said: ${error?.message ?? stderr.trim()}`,
  );
}

/**
 * A pty has no DTR wire, and that is what resets an Uno when its port opens and before it is flashed. This lays
 * one, from the page to the emulator. Every byte still goes through Chromium's own serial code.
 */
async function layResetWire(page: Page, reset: () => void) {
  await page.exposeFunction('resetEmulatedUno', reset);
  await page.evaluateOnNewDocument(`if (globalThis.SerialPort) {
    const { open } = SerialPort.prototype;
    SerialPort.prototype.open = async function (options) {
      await open.call(this, options);
      await resetEmulatedUno();
    };
    SerialPort.prototype.setSignals = async ({ dataTerminalReady }) => {
      if (dataTerminalReady) await resetEmulatedUno();
    };
  }`);
}

/**
 * The port is granted already, so a page finds it with `getPorts()`. The chooser never resolves here, and no
 * `connect` event fires: after `unplug`, reload the page to find the board again.
 */
export async function launchSerialBrowser({ origin, sketch, graphics, launch }: SerialBrowserOptions) {
  checkSandbox(origin);
  const board = new UnoBoard({ image: withOptiboot(sketch), modules: 4 });
  const folder = mkdtempSync(join(tmpdir(), 'torus-life-serial-'));
  const socketPath = join(folder, 'uno');
  let cable: Socket | undefined;
  // A pty would keep what the board said before the port was opened, where a real port loses it.
  let wasOpened = false;

  const server = createServer((socket) => {
    cable = socket.on('data', (bytes) => board.write(bytes)).on('error', () => socket.destroy());
  }).listen(socketPath);
  const pluggedIn = once(server, 'connection');
  const stopBoard = runInRealTime(board, (bytes) => wasOpened && bytes.length > 0 && cable?.write(bytes));
  function cleanUp() {
    stopBoard();
    server.close();
    cable?.destroy();
    rmSync(folder, { recursive: true, force: true });
  }

  try {
    const executablePath = join(folder, 'chromium');
    const command = [SANDBOX, origin, socketPath, findChromium()].map(quote).join(' ');
    // Inside the sandbox everyone is root, and root's Chromium needs this flag.
    writeFileSync(executablePath, `#!/bin/sh\nexec ${command} --no-sandbox "$@"\n`, { mode: 0o755 });
    const browser = await launchBrowser(graphics, { ...launch, executablePath });
    await pluggedIn;
    return {
      browser,
      /** It runs by the wall clock. Read `chain` and `flash`; set `stick`; call `setButton`. */
      board,
      /** A page that can reset the board. Open the app in this one. */
      async newPage() {
        const page = await browser.newPage();
        await layResetWire(page, () => {
          wasOpened = true;
          board.reset();
        });
        return page;
      },
      /** Pulls the cable, and resolves when there is a port to open again. */
      async unplug() {
        wasOpened = false;
        cable?.destroy();
        await once(server, 'connection');
      },
      async close() {
        cleanUp();
        await browser.close();
      },
    };
  } catch (error) {
    cleanUp();
    throw error;
  }
}
