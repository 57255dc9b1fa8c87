import { execFileSync } from 'node:child_process';
import { describe, expect, test, vi } from 'vitest';
import { parseIntelHex } from '../../src/serial/intel-hex.ts';
import { UnoBoard } from '../../src/serial/virtual/uno-board.ts';
import { SILENT_SKETCH, withOldBootloader, withOptiboot } from '../support/optiboot.ts';
import { createLink, FakePort, useFakeClock } from './fake-serial.ts';
import { FIRMWARE, FIRST_FIRMWARE, GLIDER } from './rig.ts';

// Loaded now, so that the link's lazy import does not wait on the disk while the fake clock runs.
import '../../src/serial/flasher.ts';

useFakeClock();

async function prepare(image = withOptiboot(SILENT_SKETCH)) {
  const board = new UnoBoard({ image });
  const port = new FakePort(board);
  const { link, statuses } = createLink();
  await link.connect(port);
  /** Resolves with the error, if there is one. */
  async function flash(onProgress?: (share: number) => void) {
    let isDone = false;
    const outcome = link
      .flash(onProgress)
      .catch((error: Error) => error)
      .finally(() => (isDone = true));
    await port.run(30_000, { until: () => isDone });
    return outcome;
  }
  return { board, port, link, statuses, flash };
}

const isPageWrite = (bytes: Uint8Array) => bytes[0] === 0x64 && bytes.length === 133;

test('the committed build is what the sketch compiles to', () => {
  const output = execFileSync(process.execPath, ['scripts/build-firmware.mjs', '--check']);
  expect(String(output)).toContain('matches');
});

describe('through the real Optiboot', () => {
  test('a board with another sketch is flashed, with progress, and then links', async () => {
    const { board, port, statuses, flash } = await prepare();
    await port.run(4100);
    const shares: number[] = [];
    expect(await flash((share) => shares.push(share))).toBeUndefined();
    await port.run(1500, { until: () => statuses.includes('greeted') });
    expect(board.flash).toEqual(withOptiboot(FIRMWARE));
    expect(statuses).toEqual(['connecting', 'no-firmware', 'flashing', 'connecting', 'greeted']);
    expect(shares.length).toBeGreaterThan(50);
    expect(shares).toEqual(shares.map((_, index) => (index + 1) / shares.length));
  });

  test('a page corrupted on its way is caught by the read-back, and a second try mends it', async () => {
    const { board, port, link, flash } = await prepare(withOptiboot(FIRMWARE));
    let pages = 0;
    port.toBoard = (bytes) =>
      isPageWrite(bytes) && ++pages === 6 ? bytes.with(4 + 9, bytes[4 + 9] ^ 4) : bytes;
    const message = expect.stringContaining('read back wrong at address 0x0289');
    expect(await flash()).toMatchObject({ code: 'flash-failed', message });
    expect(link.state).toMatchObject({ status: 'flash-failed', message, needsFlash: true });
    expect(await flash()).toBeUndefined();
    expect(board.flash).toEqual(withOptiboot(FIRMWARE));
  });

  test('a lost byte is reported', async () => {
    const { port, flash } = await prepare();
    port.toBoard = (bytes) => (isPageWrite(bytes) ? bytes.subarray(0, 132) : bytes);
    expect((await flash())?.message).toContain('stopped answering');
  });

  test('a cable pulled half-way is reported, and the bootloader is unharmed', async () => {
    const { board, port, link, flash } = await prepare();
    const error = await flash((share) => share > 0.05 && port.fail('NetworkError'));
    expect(error?.message).toContain('disconnected while flashing');
    expect(link.state.status).toBe('unplugged');
    expect(board.flash.subarray(0x7e00)).toEqual(withOptiboot(FIRMWARE).subarray(0x7e00));
  });

  test('another chip is refused before anything is written, and its working sketch links again', async () => {
    const { port, link, flash } = await prepare(withOptiboot(FIRST_FIRMWARE));
    port.fromBoard = (bytes) => bytes.map((byte) => (byte === 0x95 ? 0x94 : byte));
    expect((await flash())?.message).toContain('(1E940F) is not');
    expect(port.written.some(isPageWrite)).toBe(false);
    link.showFrame(GLIDER);
    await port.run(2500, { until: () => link.state.status === 'linked' });
    expect(link.state.status).toBe('linked');
  });
});

test('a Nano with the old bootloader is flashed with no question asked, and then links at full speed', async () => {
  const { board, port, link, statuses, flash } = await prepare(withOldBootloader(SILENT_SKETCH));
  await port.run(4100);
  expect(await flash()).toBeUndefined();
  link.showFrame(GLIDER);
  await port.run(4000, { until: () => statuses.includes('linked') });
  expect(board.flash).toEqual(withOldBootloader(FIRMWARE));
  expect(statuses).toEqual(['connecting', 'no-firmware', 'flashing', 'connecting', 'greeted', 'linked']);
});

test('a port that will not open again at another rate counts as unplugged', async () => {
  const { port, link, flash } = await prepare(withOldBootloader(SILENT_SKETCH));
  vi.spyOn(port, 'open').mockRejectedValue(new DOMException('', 'NetworkError'));
  expect((await flash())?.message).toContain('disconnected while flashing');
  expect(link.state.status).toBe('unplugged');
});

test('a board with no bootloader is reported, and a second flash cannot start meanwhile', async () => {
  const { port, link, flash } = await prepare(SILENT_SKETCH);
  const first = flash();
  await expect(link.flash()).rejects.toThrow('not being flashed');
  expect((await first)?.message).toContain('did not answer');
  expect(port.written.some(isPageWrite)).toBe(false);
});

describe('Intel HEX', () => {
  const END = ':00000001FF';

  test('gaps stay erased, in any case and with any line end', () => {
    expect([...parseIntelHex(`:020000000c945e\r\n\r\n:01000400AB50\n${END}`)]).toEqual([
      12, 148, 255, 255, 171,
    ]);
  });

  test.each([
    [`:020000000C945F\n${END}`, 'line 1 has the wrong checksum'],
    [`\n:030000000C945D\n${END}`, 'line 2 has the wrong length'],
    ['<!doctype html>', 'line 1 is not an Intel HEX record'],
    [`:01800000AAD5\n${END}`, 'beyond the 32 kB'],
    [`:020000040001F9\n${END}`, 'record type 4'],
    [':020000000C945E', 'cut short'],
  ])('%j is refused', (text, cause) => {
    expect(() => parseIntelHex(text)).toThrow(cause);
  });
});
