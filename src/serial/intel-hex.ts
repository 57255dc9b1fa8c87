import { LifeError } from '../base/errors.ts';
import { bytesOfHex } from './packets.ts';

export const FLASH_BYTES = 32768;
export const FLASH_PAGE_BYTES = 128;
export const ERASED = 0xff;

const DATA = 0;
const END_OF_FILE = 1;
/** These say where a program starts, which on an AVR the chip's fuses decide. */
const START_ADDRESSES = [3, 5];

/** An Intel HEX file as an image of flash memory from address 0, with any gaps left erased. */
export function parseIntelHex(text: string): Uint8Array<ArrayBuffer> {
  const image = new Uint8Array(FLASH_BYTES).fill(ERASED);
  let end = 0;
  for (const [index, untrimmed] of text.split('\n').entries()) {
    const line = untrimmed.trim();
    if (line === '') continue;
    const fault = (cause: string): LifeError =>
      new LifeError('flash-failed', `The firmware file is damaged: line ${index + 1} ${cause}.`);

    if (!/^:([0-9a-f]{2}){5,}$/i.test(line)) throw fault('is not an Intel HEX record');
    const bytes = bytesOfHex(line.slice(1));
    const [length, addressHigh, addressLow, type] = bytes;
    if (bytes.length !== length + 5) throw fault('has the wrong length');
    if (bytes.reduce((sum, byte) => sum + byte) % 256 !== 0) throw fault('has the wrong checksum');

    if (type === END_OF_FILE) return image.slice(0, end);
    if (START_ADDRESSES.includes(type)) continue;
    if (type !== DATA) throw fault(`has record type ${type}, which an Uno has no use for`);
    const address = (addressHigh << 8) | addressLow;
    if (address + length > FLASH_BYTES) throw fault('lies beyond the 32 kB of an Uno');
    image.set(bytes.slice(4, -1), address);
    end = Math.max(end, address + length);
  }
  throw new LifeError('flash-failed', 'The firmware file is damaged: it is cut short.');
}
