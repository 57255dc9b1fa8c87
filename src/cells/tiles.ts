// The one statement of how cells are packed, for every engine, file and save.
//
// A world is cut into tiles of 256×256 cells. A tile is a Uint32Array of one or more bit planes; a plane is 256
// rows of 8 words, and cell x is bit `x & 31` of word `x >> 5`, so the lowest bit is the leftmost cell.
// Plane 0 marks the live cells (state 1). Planes 1 and up spell a dying cell's age, its state minus one, in
// binary. Two-state rules therefore have one plane, and only plane 0 is ever a neighbour.

import type { Rect, Size } from '../base/geometry.ts';

export const TILE_LEVEL = 8;
export const TILE_SIDE = 1 << TILE_LEVEL;
export const TILE_ROW_WORDS = TILE_SIDE / 32;
export const TILE_PLANE_WORDS = TILE_SIDE * TILE_ROW_WORDS;

export type Tile = Uint32Array<ArrayBuffer>;

/** Keys sort in reading order, and do not depend on the world's size. */
export function tileKey(column: number, row: number): number {
  return (row << 8) | column;
}

export function tileColumn(key: number): number {
  return key & 255;
}

export function tileRow(key: number): number {
  return key >> 8;
}

export function tileRect(key: number): Rect {
  return { x: tileColumn(key) * TILE_SIDE, y: tileRow(key) * TILE_SIDE, width: TILE_SIDE, height: TILE_SIDE };
}

/** How many tiles span a world. Those on the right and at the bottom may be partly outside it. */
export function sizeInTiles({ width, height }: Size): Size {
  return { width: Math.ceil(width / TILE_SIDE), height: Math.ceil(height / TILE_SIDE) };
}

/** The keys of the tiles that a rectangle touches, in reading order. */
export function tilesUnder({ x, y, width, height }: Rect): number[] {
  const keys: number[] = [];
  for (let row = y >> TILE_LEVEL; row <= (y + height - 1) >> TILE_LEVEL; row++) {
    for (let column = x >> TILE_LEVEL; column <= (x + width - 1) >> TILE_LEVEL; column++) {
      keys.push(tileKey(column, row));
    }
  }
  return keys;
}

/** Those of some tiles that are furthest left, right, up or down. */
export function outermostTiles(keys: readonly number[]): number[] {
  const [columns, rows] = [tileColumn, tileRow].map((placeOf) => [...new Set(keys.map(placeOf))]);
  const [left, right] = [Math.min(...columns), Math.max(...columns)];
  const [top, bottom] = [Math.min(...rows), Math.max(...rows)];
  return keys.filter(
    (key) => [left, right].includes(tileColumn(key)) || [top, bottom].includes(tileRow(key)),
  );
}

/** The planes needed for states 0 to `states - 1`. */
export function planesFor(states: number): number {
  return states <= 2 ? 1 : 1 + (32 - Math.clz32(states - 2));
}

export function planesOf(tile: Tile): number {
  return tile.length / TILE_PLANE_WORDS;
}

/** A state as one bit for each plane. */
export function planeBitsOf(state: number): number {
  return state <= 1 ? state : (state - 1) << 1;
}

export function stateOfPlaneBits(bits: number): number {
  return bits <= 1 ? bits : (bits >> 1) + 1;
}

/** The state of one of the 32 cells in the word at `index` of plane 0. */
export function stateInTile(tile: ArrayLike<number>, index: number, bit: number): number {
  let bits = 0;
  for (let plane = 0, at = index; at < tile.length; plane++, at += TILE_PLANE_WORDS) {
    bits |= ((tile[at] >>> bit) & 1) << plane;
  }
  return stateOfPlaneBits(bits);
}

/** The cells of a word that are in any state but 0. */
export function occupiedWord(tile: Tile, index: number): number {
  let word = tile[index];
  for (let at = index + TILE_PLANE_WORDS; at < tile.length; at += TILE_PLANE_WORDS) word |= tile[at];
  return word;
}

export function flipBits(tile: Tile, flips: Tile): void {
  for (let index = 0; index < flips.length; index++) tile[index] ^= flips[index];
}

export function isEmptyTile(tile: Tile): boolean {
  for (let index = 0; index < tile.length; index++) if (tile[index] !== 0) return false;
  return true;
}

/** The tile itself if it has that many planes, or else a copy with planes added or dropped. */
export function withPlanes(tile: Tile, planes: number): Tile {
  if (planesOf(tile) === planes) return tile;
  const copy = new Uint32Array(planes * TILE_PLANE_WORDS);
  copy.set(tile.subarray(0, copy.length));
  return copy;
}

/** Without the last planes, if no cell needs them. */
export function withoutEmptyPlanes(tile: Tile): Tile {
  let length = tile.length;
  while (length > TILE_PLANE_WORDS && tile[length - 1] === 0) length--;
  return withPlanes(tile, Math.ceil(length / TILE_PLANE_WORDS));
}
