// The framing of the serial protocol: `$`, a type letter, the payload and a CRC in upper-case hex, a line end.
// Text resynchronises at every `$`, and never holds the byte 0x64, which a bootloader obeys by erasing flash.

export interface Packet {
  readonly type: string;
  readonly payload: readonly number[];
}

const MAX_PAYLOAD_BYTES = 134;
const LONGEST_LINE = 2 + 2 * MAX_PAYLOAD_BYTES + 4;
const LINE = /^\$([A-Z])((?:[0-9A-F]{2})*)([0-9A-F]{4})$/;

/** CRC-16/CCITT-FALSE. */
export function checksumOf(bytes: Iterable<number>): number {
  let crc = 0xffff;
  for (const byte of bytes) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  return crc;
}

export function toHex(value: number, digits = 2): string {
  return value.toString(16).toUpperCase().padStart(digits, '0');
}

export function bytesOfHex(digits: string): number[] {
  return (digits.match(/../g) ?? []).map((pair) => parseInt(pair, 16));
}

export function encodePacket({ type, payload }: Packet): Uint8Array<ArrayBuffer> {
  const checksum = toHex(checksumOf([type.charCodeAt(0), ...payload]), 4);
  return new TextEncoder().encode(`$${type}${payload.map((byte) => toHex(byte)).join('')}${checksum}\n`);
}

function parseLine(line: string): Packet | undefined {
  const match = LINE.exec(line);
  if (!match) return undefined;
  const [, type, digits, checksum] = match;
  const payload = bytesOfHex(digits);
  return checksumOf([type.charCodeAt(0), ...payload]) === parseInt(checksum, 16)
    ? { type, payload }
    : undefined;
}

/** Finds the sound packets in a stream, however its reads are split, and drops everything else. */
export class PacketReader {
  #line = '';

  read(chunk: Uint8Array): Packet[] {
    const packets: Packet[] = [];
    for (const byte of chunk) {
      const character = String.fromCharCode(byte);
      if (character === '$') {
        this.#line = character;
      } else if (character === '\n' || character === '\r') {
        const packet = parseLine(this.#line);
        if (packet) packets.push(packet);
        this.#line = '';
      } else {
        this.#line = this.#line.length < LONGEST_LINE ? this.#line + character : '';
      }
    }
    return packets;
  }
}
