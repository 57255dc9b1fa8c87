// Writes a sketch through the board's bootloader, which speaks STK500 version 1.

import { sleep } from '../base/clock.ts';
import { LifeError } from '../base/errors.ts';
import type { Channel } from './channel.ts';
import { ERASED, FLASH_BYTES, FLASH_PAGE_BYTES } from './intel-hex.ts';
import { toHex } from './packets.ts';
import { BAUD_RATE } from './protocol.ts';

// Names from Atmel's application note AVR061.
const STK_OK = 0x10;
const STK_INSYNC = 0x14;
const CRC_EOP = 0x20;
const STK_GET_SYNC = 0x30;
const STK_ENTER_PROGMODE = 0x50;
const STK_LEAVE_PROGMODE = 0x51;
const STK_LOAD_ADDRESS = 0x55;
const STK_PROG_PAGE = 0x64;
const STK_READ_PAGE = 0x74;
const STK_READ_SIGN = 0x75;

/** The length, high byte first, and `F` for flash. */
const ONE_FLASH_PAGE = [0, FLASH_PAGE_BYTES, 0x46];
const ATMEGA328P_SIGNATURE = '1E950F';
/** The old bootloader's. Optiboot takes 512. */
const BOOTLOADER_BYTES = 2048;
/** Optiboot's rate, and that of the old bootloader on many Nanos. Nothing else tells the two apart, so they take turns. */
const RATES_TO_TRY = [115200, 57600, 115200, 57600, 115200];
const RESET_PULSE_MS = 100;
const RESET_SETTLE_MS = 100;
const REPLY_MS = 1000;

function failure(message: string): LifeError {
  return new LifeError('flash-failed', message);
}

/** Commands and their replies, one at a time. */
class Bootloader {
  readonly #channel: Channel;
  readonly stopListening: () => void;
  #received: number[] = [];
  #onData?: () => void;

  constructor(channel: Channel) {
    this.#channel = channel;
    this.stopListening = channel.on('data', (chunk) => {
      for (const byte of chunk) this.#received.push(byte);
      this.#onData?.();
    });
  }

  async enter(): Promise<void> {
    for (const rate of RATES_TO_TRY) {
      await this.#channel.setBaudRate(rate);
      await this.#resetBoard();
      // One request only: Optiboot blinks before it reads, and a second would overflow its UART.
      // The old sketch's last words may come before the reply.
      const isInSync = (bytes: number[]): boolean => bytes.at(-2) === STK_INSYNC && bytes.at(-1) === STK_OK;
      if (await this.#exchange([STK_GET_SYNC], isInSync)) return;
    }
    throw failure(
      'The bootloader did not answer, so nothing was written. Check that the board is an Uno R3 or a Nano, with nothing on ' +
        'pins 0 and 1, and try again.',
    );
  }

  async ask(command: number[], replyLength = 0): Promise<number[]> {
    const reply = await this.#exchange(command, (bytes) => bytes.length >= replyLength + 2);
    if (reply?.[0] !== STK_INSYNC || reply[replyLength + 1] !== STK_OK) {
      throw failure('The bootloader stopped answering. Check the cable and flash again.');
    }
    return reply.slice(1, replyLength + 1);
  }

  /** The bootloader counts in 16-bit words. */
  async seek(address: number): Promise<void> {
    await this.ask([STK_LOAD_ADDRESS, (address >> 1) & 0xff, address >> 9]);
  }

  async #resetBoard(): Promise<void> {
    await this.#setResetLines(false);
    await sleep(RESET_PULSE_MS);
    await this.#setResetLines(true);
    await sleep(RESET_SETTLE_MS);
  }

  /** Some drivers take one signal a call, and some take none; then the reset button may still do it. */
  async #setResetLines(asserted: boolean): Promise<void> {
    for (const signals of [{ dataTerminalReady: asserted }, { requestToSend: asserted }]) {
      await this.#channel.port.setSignals?.(signals).catch(() => undefined);
    }
  }

  /** Resolves with nothing if no whole reply comes in time. */
  async #exchange(command: number[], isWhole: (bytes: number[]) => boolean): Promise<number[] | undefined> {
    this.#received = [];
    this.#channel.write(Uint8Array.of(...command, CRC_EOP));
    const reply = await new Promise<number[] | undefined>((resolve) => {
      const timer = setTimeout(() => resolve(undefined), REPLY_MS);
      this.#onData = (): void => {
        if (!isWhole(this.#received)) return;
        clearTimeout(timer);
        resolve(this.#received);
      };
    });
    if (!reply && !this.#channel.isOpen) {
      throw failure('The board was disconnected while flashing. It is unharmed: connect it and flash again.');
    }
    return reply;
  }
}

function pagesOf(image: Uint8Array): { address: number; bytes: Uint8Array }[] {
  return Array.from({ length: Math.ceil(image.length / FLASH_PAGE_BYTES) }, (_, index) => {
    const address = index * FLASH_PAGE_BYTES;
    const bytes = new Uint8Array(FLASH_PAGE_BYTES).fill(ERASED);
    bytes.set(image.subarray(address, address + FLASH_PAGE_BYTES));
    return { address, bytes };
  });
}

export interface FlashListener {
  /** The old sketch is about to be overwritten. A failure before this has changed nothing. */
  readonly onFirstWrite: () => void;
  /** From 0 to 1. Writing is the first half, and reading back the second. */
  readonly onProgress?: (share: number) => void;
}

/** Writes the image, reads every byte back, and starts it. */
export async function flashImage(
  channel: Channel,
  image: Uint8Array,
  { onFirstWrite, onProgress }: FlashListener,
): Promise<void> {
  if (image.length > FLASH_BYTES - BOOTLOADER_BYTES) throw failure('The firmware is too large for an Uno.');
  const pages = pagesOf(image);
  let pagesDone = 0;
  const advance = (): void => onProgress?.(++pagesDone / (2 * pages.length));

  const bootloader = new Bootloader(channel);
  try {
    await bootloader.enter();
    const signature = (await bootloader.ask([STK_READ_SIGN], 3)).map((byte) => toHex(byte)).join('');
    if (signature !== ATMEGA328P_SIGNATURE) {
      throw failure(`This board's chip (${signature}) is not an Uno's ATmega328P, so nothing was written.`);
    }
    await bootloader.ask([STK_ENTER_PROGMODE]);
    onFirstWrite();
    for (const { address, bytes } of pages) {
      await bootloader.seek(address);
      await bootloader.ask([STK_PROG_PAGE, ...ONE_FLASH_PAGE, ...bytes]);
      advance();
    }
    for (const { address, bytes } of pages) {
      await bootloader.seek(address);
      const stored = await bootloader.ask([STK_READ_PAGE, ...ONE_FLASH_PAGE], FLASH_PAGE_BYTES);
      const wrong = bytes.findIndex((byte, index) => byte !== stored[index]);
      if (wrong >= 0) {
        const where = `0x${toHex(address + wrong, 4)}`;
        throw failure(`The firmware read back wrong at address ${where}. Flash again, or try another cable.`);
      }
      advance();
    }
    await bootloader.ask([STK_LEAVE_PROGMODE]);
  } finally {
    bootloader.stopListening();
    await channel.setBaudRate(BAUD_RATE);
  }
}
