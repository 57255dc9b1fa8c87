// A thumbnail costs what a pattern takes in memory, however many cells that stands for.

import { lowestBit } from '../../base/bits.ts';
import type { Size } from '../../base/geometry.ts';
import type { CellMap } from '../../cells/cell-map.ts';
import { occupiedWord, stateInTile, TILE_PLANE_WORDS, TILE_ROW_WORDS, tileRect } from '../../cells/tiles.ts';
import { LEAF_LEVEL, LEAF_SIDE, type Square, type Tree, treeOf } from '../../cells/tree/quadtree.ts';
import { boundsOfTree, occupiedRow, plainRect, stateInLeaf } from '../../cells/tree/tree-measures.ts';
import { squaresIn, squaresOver } from '../../cells/tree/tree-tiles.ts';
import { unfolded } from '../../cells/tree/unfolded.ts';
import type { AnyPattern } from '../pattern.ts';
import type { Thumbnail } from './collection.ts';

/** In dots. */
const LONGEST_SIDE = 68;
/** A tree is cut into at most about this many squares each way. */
const MOST_SQUARES = 4 * LONGEST_SIDE;

type Plot = (x: number, y: number, state: number) => void;

export interface Likeness {
  readonly size: Size;
  readonly thumbnail: Thumbnail;
}

/** A dot has the highest state that is plotted in it. */
function shrink(size: Size, draw: (plot: Plot) => void): Thumbnail {
  const longest = Math.max(size.width, size.height, LONGEST_SIDE);
  const dotOf = (place: number): number => Math.floor((place * LONGEST_SIDE) / longest);
  const width = dotOf(size.width - 1) + 1;
  const height = dotOf(size.height - 1) + 1;
  const states = new Uint8Array(width * height);
  let count = 0;
  draw((x, y, state) => {
    const at = dotOf(y) * width + dotOf(x);
    if (states[at] === 0) count++;
    states[at] = Math.max(states[at], state);
  });
  const dots = new Uint8Array(3 * count);
  for (let at = 0, filled = 0; at < states.length; at++) {
    if (states[at] === 0) continue;
    dots[filled++] = at % width;
    dots[filled++] = Math.floor(at / width);
    dots[filled++] = states[at];
  }
  return { width, height, dots };
}

function likenessOfCells(cells: CellMap): Likeness {
  const box = cells.bounds() ?? { x: 0, y: 0, width: 0, height: 0 };
  const size = { width: box.width, height: box.height };
  // Where a dot is wider than a word, one cell stands for the word.
  const isCoarse = Math.max(box.width, box.height) > 32 * LONGEST_SIDE;
  const thumbnail = shrink(size, (plot) => {
    for (const [key, tile] of cells.tiles) {
      const { x, y } = tileRect(key);
      const end = Math.min(TILE_PLANE_WORDS, (box.y + box.height - y) * TILE_ROW_WORDS);
      for (let index = 0; index < end; index++) {
        for (let word = occupiedWord(tile, index); word !== 0; word = isCoarse ? 0 : word & (word - 1)) {
          const bit = lowestBit(word);
          const column = x + (index % TILE_ROW_WORDS) * 32 + bit;
          plot(column - box.x, y + Math.floor(index / TILE_ROW_WORDS) - box.y, stateInTile(tile, index, bit));
        }
      }
    }
  });
  return { size, thumbnail };
}

/** The state of one of the cells in a square that is not empty. */
function someStateIn(tree: Tree, square: Square, level: number): number {
  if (level > LEAF_LEVEL) {
    const quarters = [0, 1, 2, 3].map((index) => tree.quarter(square, index));
    return someStateIn(tree, quarters.find(Boolean)!, level - 1);
  }
  const rows = tree.rows(square);
  let y = 0;
  while (y < LEAF_SIDE && occupiedRow(rows, y) === 0) y++;
  return stateInLeaf(rows, lowestBit(occupiedRow(rows, y)), y);
}

export function likenessOf(pattern: AnyPattern): Likeness {
  if (!('tree' in pattern)) return likenessOfCells(pattern.cells);
  const tree = treeOf(pattern.tree);
  const box = boundsOfTree(tree);
  const { width = 0, height = 0 } = box ? plainRect(box) : {};
  const level = Math.ceil(Math.log2(Math.max(width, height) / MOST_SQUARES));
  if (!box || level < LEAF_LEVEL) return likenessOfCells(unfolded(pattern.tree, 'centre').cells);
  const { first, size } = squaresOver(box, level);
  const states = new Map<Square, number>();
  const thumbnail = shrink(size, (plot) =>
    squaresIn(tree, level, first, size).forEach((square, at) => {
      if (square === 0) return;
      if (!states.has(square)) states.set(square, someStateIn(tree, square, level));
      plot(at % size.width, Math.floor(at / size.width), states.get(square)!);
    }),
  );
  return { size: { width, height }, thumbnail };
}
