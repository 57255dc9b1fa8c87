// Where a world's cells differ from another board's, a word at a time.

import { popCount } from '../base/bits.ts';
import { tooLarge } from '../base/errors.ts';
import { enclosing, fits, MAX_SIDE, type Point, type Rect, wrap } from '../base/geometry.ts';
import { CellMap } from '../cells/cell-map.ts';
import { countedFrom, type PlacedCells } from '../cells/placed-cells.ts';
import { occupiedWord, type Tile, TILE_PLANE_WORDS, TILE_SIDE } from '../cells/tiles.ts';

/** A cell is in the world alone, in the other board alone, or in both but in different states. */
export const DIFFERENCE_KINDS = ['onlyHere', 'onlyThere', 'otherState'] as const;
export type DifferenceKind = (typeof DIFFERENCE_KINDS)[number];

/** Cells with the box round them, if there are any. */
export interface BoxedCells extends PlacedCells {
  readonly box: Rect | undefined;
}

export interface Differences {
  /** Golly's coordinates of the maps' (0, 0). */
  readonly origin: Point;
  readonly cells: Record<DifferenceKind, CellMap>;
  readonly counts: Record<DifferenceKind, number>;
  readonly total: number;
}

const NO_TILE: Tile = new Uint32Array(TILE_PLANE_WORDS);

/** An origin from which one map holds both. If it can, it keeps the world's tiles whole, so that they are not copied. */
function originFor(here: BoxedCells, there: BoxedCells): Point {
  if (!here.box || !there.box) return here.box ? here.origin : there.origin;
  const box = enclosing(here.box, there.box);
  if (!fits(box, { width: MAX_SIDE, height: MAX_SIDE }))
    throw tooLarge(`The two are too far apart to compare: together they must fit ${MAX_SIDE}×${MAX_SIDE}.`);
  const along = (axis: 'x' | 'y', side: number): number => {
    const margin = wrap(box[axis] - here.origin[axis], TILE_SIDE);
    return margin + side <= MAX_SIDE ? box[axis] - margin : box[axis];
  };
  return { x: along('x', box.width), y: along('y', box.height) };
}

export function differencesOf(here: BoxedCells, there: BoxedCells): Differences {
  const origin = originFor(here, there);
  const [ours, theirs] = [here, there].map((placed) => countedFrom(origin, placed).tiles);
  const cells = { onlyHere: new CellMap(), onlyThere: new CellMap(), otherState: new CellMap() };
  const counts = { onlyHere: 0, onlyThere: 0, otherState: 0 };
  for (const key of new Set([...ours.keys(), ...theirs.keys()])) {
    const [a, b] = [ours.get(key) ?? NO_TILE, theirs.get(key) ?? NO_TILE];
    const unlike = unlikeCells(a, b);
    if (!unlike) continue;
    const onlyHere = unlike.map((word, index) => word & ~occupiedWord(b, index));
    const onlyThere = unlike.map((word, index) => word & ~occupiedWord(a, index));
    const otherState = unlike.map((word, index) => word & ~onlyHere[index] & ~onlyThere[index]);
    const tiles = { onlyHere, onlyThere, otherState };
    for (const kind of DIFFERENCE_KINDS) {
      const count = countIn(tiles[kind]);
      counts[kind] += count;
      if (count > 0) cells[kind].tiles.set(key, tiles[kind]);
    }
  }
  return { origin, cells, counts, total: counts.onlyHere + counts.onlyThere + counts.otherState };
}

/** A plane of the cells whose states differ, if any do. */
function unlikeCells(a: Tile, b: Tile): Tile | undefined {
  let unlike: Tile | undefined;
  for (let at = 0; at < Math.max(a.length, b.length); at++) {
    const word = (at < a.length ? a[at] : 0) ^ (at < b.length ? b[at] : 0);
    if (word !== 0) (unlike ??= new Uint32Array(TILE_PLANE_WORDS))[at % TILE_PLANE_WORDS] |= word;
  }
  return unlike;
}

function countIn(plane: Tile): number {
  let count = 0;
  for (let index = 0; index < plane.length; index++) count += popCount(plane[index]);
  return count;
}
