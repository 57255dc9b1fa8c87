// Rotations and reflections, of squares and of hexagons, as sequences of four moves that work on whole words.

import { CellMap } from './cell-map.ts';
import { type Clip, trimClip } from './clip.ts';
import { reversedBits, transposeBlock } from '../base/bits.ts';
import { tooLarge } from '../base/errors.ts';
import { MAX_SIDE, type Point, type Size } from '../base/geometry.ts';
import { createYielder } from '../base/tasks.ts';
import { type Tile, TILE_PLANE_WORDS, TILE_ROW_WORDS, TILE_SIDE, tileRect } from './tiles.ts';

/** `shear` slides each row one cell to the left of the row above. */
export type Move = 'flipX' | 'flipY' | 'transpose' | 'shear';
export type Turn = 'clockwise' | 'anticlockwise' | 'leftToRight' | 'topToBottom';

export const SQUARE_TURNS: Record<Turn, readonly Move[]> = {
  clockwise: ['transpose', 'flipX'],
  anticlockwise: ['transpose', 'flipY'],
  leftToRight: ['flipX'],
  topToBottom: ['flipY'],
};

/** Sixths of a circle, and mirrors that are upright or level on the screen. They keep every cell's six neighbours. */
export const HEXAGON_TURNS: Record<Turn, readonly Move[]> = {
  clockwise: ['transpose', 'shear', 'flipX'],
  anticlockwise: ['shear', 'transpose', 'flipY'],
  leftToRight: ['shear', 'flipX'],
  topToBottom: ['shear', 'flipY'],
};

function transposedTile(tile: Tile): Tile {
  const [result, rows] = [new Uint32Array(tile.length), new Uint32Array(32)];
  for (let plane = 0; plane < tile.length; plane += TILE_PLANE_WORDS) {
    for (let down = 0; down < TILE_ROW_WORDS; down++) {
      for (let across = 0; across < TILE_ROW_WORDS; across++) {
        for (let row = 0; row < 32; row++)
          rows[row] = tile[plane + (32 * down + row) * TILE_ROW_WORDS + across];
        transposeBlock(rows);
        for (let row = 0; row < 32; row++)
          result[plane + (32 * across + row) * TILE_ROW_WORDS + down] = rows[row];
      }
    }
  }
  return result;
}

/** Adds one tile of a clip of that size to the moved clip's cells. */
function moveTile(move: Move, tile: Tile, { x, y }: Point, { width, height }: Size, onto: CellMap): void {
  const alone = (words: Tile): CellMap => new CellMap([[0, words]]);
  // Inverting the bits of a word's column, or of its row, counts it from the other side.
  if (move === 'flipX') {
    const flipped = tile.map((_, index) => reversedBits(tile[index ^ (TILE_ROW_WORDS - 1)]));
    onto.add(alone(flipped), { x: width - x - TILE_SIDE, y });
  } else if (move === 'flipY') {
    const flipped = tile.map((_, index) => tile[index ^ (TILE_PLANE_WORDS - TILE_ROW_WORDS)]);
    onto.add(alone(flipped), { x, y: height - y - TILE_SIDE });
  } else if (move === 'transpose') {
    onto.add(alone(transposedTile(tile)), { x: y, y: x });
  } else {
    const source = alone(tile);
    for (let row = 0; row < TILE_SIDE; row++) {
      onto.add(source, { x: x + height - 1 - y - row, y }, { x: 0, y: row, width: TILE_SIDE, height: 1 });
    }
  }
}

function sizeAfter(move: Move, { width, height }: Size): Size {
  if (move === 'transpose') return { width: height, height: width };
  if (move !== 'shear') return { width, height };
  if (width + height - 1 <= MAX_SIDE) return { width: width + height - 1, height };
  throw tooLarge(`To turn hexagons, their width and height together must be at most ${MAX_SIDE}.`);
}

/** Applies the moves in order, yielding between tiles. The middle of the box goes to the middle of the new box. */
export async function applyMoves(clip: Clip, moves: readonly Move[]): Promise<Clip> {
  const yieldIfDue = createYielder();
  for (const move of moves) {
    const moved = { cells: new CellMap(), size: sizeAfter(move, clip.size) };
    for (const [key, tile] of clip.cells.tiles) {
      moveTile(move, tile, tileRect(key), clip.size, moved.cells);
      await yieldIfDue(0);
    }
    clip = moved;
  }
  return clip;
}

/** `applyMoves` for a caller that cannot wait. */
export function applyMovesAtOnce(clip: Clip, moves: readonly Move[]): Clip {
  return moves.reduce(({ cells, size }, move) => {
    const moved = new CellMap();
    for (const [key, tile] of cells.tiles) moveTile(move, tile, tileRect(key), size, moved);
    return { cells: moved, size: sizeAfter(move, size) };
  }, clip);
}

/** Turning hexagons shears their box, so the result is trimmed, or its margins would grow with every turn. */
export async function turnClip(clip: Clip, turn: Turn, isHexagonal: boolean): Promise<Clip> {
  if (!isHexagonal) return applyMoves(clip, SQUARE_TURNS[turn]);
  return clip.cells.tiles.size === 0
    ? clip
    : trimClip(await applyMoves(await trimClip(clip), HEXAGON_TURNS[turn]));
}
