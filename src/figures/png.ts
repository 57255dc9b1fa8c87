// A PNG with a palette. It is written here, as a canvas is not to be had in Node, and gives four bytes to each pixel.

import type { Size } from '../base/geometry.ts';
import type { Yielder } from '../base/tasks.ts';

type Bytes = Uint8Array<ArrayBuffer>;

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const INDEXED_COLOUR = 3;
const CRC_OF_BYTE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

function bigEndian(word: number): number[] {
  return [24, 16, 8, 0].map((shift) => (word >>> shift) & 255);
}

function chunkOf(type: string, data: ArrayLike<number>): Bytes {
  const chunk = new Uint8Array(data.length + 12);
  chunk.set([...bigEndian(data.length), ...new TextEncoder().encode(type)]);
  chunk.set(data, 8);
  let crc = -1;
  for (let at = 4; at < chunk.length - 4; at++) crc = CRC_OF_BYTE[(crc ^ chunk[at]) & 255] ^ (crc >>> 8);
  chunk.set(bigEndian(~crc), chunk.length - 4);
  return chunk;
}

export async function pngOf(
  pixels: Uint8Array,
  { width, height }: Size,
  palette: readonly (readonly number[])[],
  yieldIfDue: Yielder,
): Promise<Bytes[]> {
  const depth = [2, 4, 8].find((bits) => palette.length <= 2 ** bits)!;
  // Each row begins with the number of its filter, which is 0 for none.
  const stride = 1 + Math.ceil((width * depth) / 8);
  const rows = new Uint8Array(stride * height);
  for (let y = 0; y < height; y++) {
    packRow(pixels.subarray(y * width, (y + 1) * width), depth, rows.subarray(y * stride + 1));
    if (y % 64 === 0) await yieldIfDue(y / height);
  }
  const packed = new Blob([rows]).stream().pipeThrough(new CompressionStream('deflate'));
  return [
    SIGNATURE,
    chunkOf('IHDR', [...bigEndian(width), ...bigEndian(height), depth, INDEXED_COLOUR, 0, 0, 0]),
    chunkOf('PLTE', palette.flat()),
    chunkOf('IDAT', new Uint8Array(await new Response(packed).arrayBuffer())),
    chunkOf('IEND', []),
  ];
}

function packRow(pixels: Uint8Array, depth: number, onto: Uint8Array): void {
  for (let x = 0, bit = 0; x < pixels.length; x++, bit += depth)
    onto[bit >> 3] |= pixels[x] << (8 - depth - (bit & 7));
}
