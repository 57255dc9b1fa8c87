// Random soups with a symmetry. One cell of each set of mirror images is drawn by lot and then copied to the rest,
// so the density is the same everywhere, on the mirrors too.

import { lowBits } from '../base/bits.ts';
import { CellMap } from './cell-map.ts';
import { addGradually, centredOn, checkClipTiles, type Clip } from './clip.ts';
import { rectOf, type Size } from '../base/geometry.ts';
import { type Soup, soupKeyOf, soupWord } from './soup.ts';
import { createYielder } from '../base/tasks.ts';
import { TILE_LEVEL, TILE_ROW_WORDS, TILE_SIDE, tileKey, tilesUnder } from './tiles.ts';
import { applyMoves, HEXAGON_TURNS, type Move, SQUARE_TURNS } from './transforms.ts';

export interface Symmetry {
  readonly name: string;
  readonly description: string;
  /** The only lattice that has it, if both do not. */
  readonly lattice?: 'square' | 'hexagonal';
  /** A `square` has equal sides; a `hexagon` stands in a square with a middle cell. */
  readonly outline: 'any' | 'square' | 'hexagon';
  /** The columns of a row that are drawn by lot, from the first to just before the second. */
  readonly freeIn: (y: number, size: Size) => readonly [number, number];
  /** Each of these in turn adds a moved copy of everything so far. */
  readonly copies: readonly (readonly Move[])[];
}

const NONE = [0, 0] as const;
const HALF_TURN = ['flipX', 'flipY'] as const;
const SIXTH = HEXAGON_TURNS.clockwise;
const THIRDS = [
  [...SIXTH, ...SIXTH],
  [...SIXTH, ...SIXTH],
];

const half = (side: number): number => Math.ceil(side / 2);

/** A wedge from a hexagon's middle cell, whose rows begin `start(row)` cells to the right of that. */
function wedge(start: (row: number) => number): Symmetry['freeIn'] {
  return (y, { width }) => {
    const middle = width >> 1;
    return y < middle ? NONE : [middle + (y === middle ? 0 : start(y - middle)), width];
  };
}

// prettier-ignore
export const SYMMETRIES: readonly Symmetry[] = [
  { name: 'C1', description: 'none', outline: 'any', copies: [],
    freeIn: (_, { width }) => [0, width] },
  { name: 'C2', description: 'half turn', outline: 'any', copies: [HALF_TURN],
    freeIn: (y, { width, height }) => (y < height >> 1 ? [0, width] : y < half(height) ? [0, half(width)] : NONE) },
  { name: 'C3', description: 'third turn', lattice: 'hexagonal', outline: 'hexagon', copies: THIRDS,
    freeIn: wedge(() => 1) },
  { name: 'C4', description: 'quarter turn', lattice: 'square', outline: 'square', copies: [SQUARE_TURNS.clockwise, HALF_TURN],
    freeIn: (y, { width }) => [y, 2 * y + 1 === width ? y + 1 : width - 1 - y] },
  { name: 'C6', description: 'sixth turn', lattice: 'hexagonal', outline: 'hexagon', copies: [SIXTH, ...THIRDS],
    freeIn: wedge((row) => row + 1) },
  { name: 'D2|', description: 'left and right', lattice: 'square', outline: 'any', copies: [['flipX']],
    freeIn: (_, { width }) => [0, half(width)] },
  { name: 'D2−', description: 'top and bottom', lattice: 'square', outline: 'any', copies: [['flipY']],
    freeIn: (y, { width, height }) => (y < half(height) ? [0, width] : NONE) },
  { name: 'D2\\', description: 'one diagonal', outline: 'square', copies: [['transpose']],
    freeIn: (y, { width }) => [y, width] },
  { name: 'D4+', description: 'both axes', lattice: 'square', outline: 'any', copies: [['flipX'], ['flipY']],
    freeIn: (y, { width, height }) => (y < half(height) ? [0, half(width)] : NONE) },
  { name: 'D4×', description: 'both diagonals', outline: 'square', copies: [['transpose'], HALF_TURN],
    freeIn: (y, { width }) => [y, width - y] },
  { name: 'D6', description: 'three mirrors', lattice: 'hexagonal', outline: 'hexagon', copies: [HEXAGON_TURNS.topToBottom, ...THIRDS],
    freeIn: wedge((row) => row) },
  { name: 'D8', description: 'four mirrors', lattice: 'square', outline: 'square', copies: [['transpose'], ['flipX'], ['flipY']],
    freeIn: (y, { width }) => [y, half(width)] },
  { name: 'D12', description: 'six mirrors', lattice: 'hexagonal', outline: 'hexagon', copies: [HEXAGON_TURNS.topToBottom, SIXTH, ...THIRDS],
    freeIn: wedge((row) => 2 * row) },
];

export function symmetriesOf(isHexagonal: boolean): Symmetry[] {
  return SYMMETRIES.filter(({ lattice }) => lattice !== (isHexagonal ? 'square' : 'hexagonal'));
}

function largestWithin({ width, height }: Size, outline: Symmetry['outline']): Size {
  if (outline === 'any') return { width, height };
  const shorter = Math.min(width, height);
  const side = outline === 'hexagon' ? (shorter - 1) | 1 : shorter;
  return { width: side, height: side };
}

/** The largest soup with that symmetry that fits in `room`. */
export async function symmetricSoup(room: Size, symmetry: Symmetry, soup: Soup): Promise<Clip> {
  const size = largestWithin(room, symmetry.outline);
  checkClipTiles(tilesUnder(rectOf(size)).length);
  const [cells, key, yieldIfDue] = [new CellMap(), soupKeyOf(soup), createYielder()];
  for (let y = 0; y < size.height; y++) {
    const [from, to] = symmetry.freeIn(y, size);
    for (let word = from >> 5; 32 * word < to; word++) {
      const bits = soupWord(key, word, y) & lowBits(to - 32 * word) & ~lowBits(from - 32 * word);
      if (bits === 0) continue;
      const tile = cells.tileToWrite(tileKey((32 * word) >> TILE_LEVEL, y >> TILE_LEVEL), 1);
      tile[(y % TILE_SIDE) * TILE_ROW_WORDS + (word % TILE_ROW_WORDS)] = bits;
    }
    await yieldIfDue(0);
  }
  for (const moves of symmetry.copies) {
    const copy = await applyMoves({ cells, size }, moves);
    const { x, y } = centredOn(rectOf(size), copy.size);
    await addGradually(cells, copy.cells, { x, y });
  }
  return { cells, size };
}
