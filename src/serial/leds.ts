// A picture for LEDs that are either on or off.

import type { Size } from '../base/geometry.ts';

export const MODULE_SIDE = 8;
export const ONE_MODULE: Size = { width: MODULE_SIDE, height: MODULE_SIDE };

/** Row after row from the top, eight LEDs to a byte, with the leftmost in the highest bit. */
export type Rows = readonly number[];

export interface LedPicture extends Size {
  readonly rows: Rows;
}

export function isLit({ width, rows }: LedPicture, x: number, y: number): boolean {
  return (rows[(y * width + x) >> 3] & (0x80 >> (x & 7))) !== 0;
}

export function pictureWhere({ width, height }: Size, lit: (x: number, y: number) => boolean): LedPicture {
  const rows = Array<number>((width * height) / 8).fill(0);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) if (lit(x, y)) rows[(y * width + x) >> 3] |= 0x80 >> (x & 7);
  }
  return { width, height, rows };
}
