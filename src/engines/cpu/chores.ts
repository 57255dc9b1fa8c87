// All the work on a world's cells that can be cut into pieces. An order is plain data, so any thread can make its chore.
// No two pieces of a job write the same cell, and each thread has scratch memory of its own.

import type { ShapedSoup } from '../../cells/shaped-soup.ts';
import { type SoupKey, soupWord } from '../../cells/soup.ts';
import { TILE_PLANE_WORDS, TILE_ROW_WORDS, tileRect } from '../../cells/tiles.ts';
import type { TreeRule } from '../../rules/rule.ts';
import { isOfKind, type Setup } from '../engine.ts';
import { shapedSoupTiles } from '../shaped-soup-tiles.ts';
import type { CellMemory } from './cell-memory.ts';
import { keepChore, mendChore } from './copy-chores.ts';
import { binaryStepChore } from './binary-stepper.ts';
import type { Chore } from './crew/board.ts';
import { measureChore } from './measure-kernel.ts';
import { rangeStepChore } from './range-stepper.ts';
import { treeStepChore } from './tree-stepper.ts';

export type ChoreOrder =
  | { readonly kind: 'step'; readonly setup: Setup }
  | { readonly kind: 'seed'; readonly soup: SoupKey }
  | { readonly kind: 'shape'; readonly soup: ShapedSoup }
  | { readonly kind: 'measure' | 'keep' | 'mend' };

/** A piece is a tile's key. `draw` fills in its first plane. */
function sowing(cells: CellMemory, draw: (key: number, tile: Int32Array) => void): Chore {
  return (pieces, at) => {
    // A loop is quicker than `fill` in shared memory.
    for (let index = TILE_PLANE_WORDS; index < cells.tile.length; index++) cells.tile[index] = 0;
    draw(pieces[at], cells.tile);
    cells.writeTile(pieces[at]);
  };
}

function drawSoup(soup: SoupKey, key: number, tile: Int32Array): void {
  const { x, y } = tileRect(key);
  for (let index = 0; index < TILE_PLANE_WORDS; index++)
    tile[index] = soupWord(soup, (x >> 5) + (index % TILE_ROW_WORDS), y + Math.floor(index / TILE_ROW_WORDS));
}

/** No stepper is loaded on demand: a worker that has once failed to download a module never tries again. */
function stepChore(cells: CellMemory, setup: Setup): Chore {
  if (isOfKind(setup, 'binary')) return binaryStepChore(cells, setup);
  if (isOfKind(setup, 'range')) return rangeStepChore(cells, setup);
  return treeStepChore(cells, setup as Setup<TreeRule>);
}

export function createChore(cells: CellMemory, order: ChoreOrder): Chore {
  switch (order.kind) {
    case 'step':
      return stepChore(cells, order.setup);
    case 'seed':
      return sowing(cells, (key, tile) => drawSoup(order.soup, key, tile));
    case 'shape':
      return sowing(cells, shapedSoupTiles(order.soup, cells.size));
    case 'measure':
      return measureChore(cells);
    case 'keep':
      return keepChore(cells);
    case 'mend':
      return mendChore(cells);
  }
}
