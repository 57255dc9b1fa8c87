// Cuts a pass into pieces. Each is a rectangle of cells: left, right, top and bottom, with the second of each left out.

import { clamp, type Size } from '../../base/geometry.ts';
import { planesFor, TILE_SIDE, tileColumn, tileRow } from '../../cells/tiles.ts';
import type { Setup } from '../engine.ts';
import type { PreparedRun, Stepper, TileList } from '../tiled/backend.ts';
import { leftOf, rightOf } from '../tiled/tile-boxes.ts';
import { runsOf } from '../tiled/tile-runs.ts';
import { WIDEST_BLOCK } from './range/workspace.ts';
import type { Task } from './tasks.ts';
import { VECTOR_BYTES } from './wasm.ts';

/** What it costs to begin a strip, in columns. */
const STRIP_OVERHEAD = VECTOR_BYTES;
/** Long straight runs are read the fastest, but a low and wide world must make pieces for every thread. */
const WIDEST_STRIP = 8192;
/** Roughly what a tile costs in each family, against one of Life. */
const TILE_COSTS = { binary: 1, tree: 2, range: 20 };

/** Neighbouring tiles are stepped together, in pieces of up to that size. */
function rectanglesOver(tiles: TileList, world: Size, most: Size): Int32Array {
  const pieces: number[] = [];
  for (const run of runsOf(tiles)) {
    const right = Math.min(world.width, (run.x + run.width) * TILE_SIDE);
    const bottom = Math.min(world.height, (run.y + run.height) * TILE_SIDE);
    // They are cut evenly, as a strip's margin must not reach the world's edge while a sliver beside it is filling that in.
    const width = TILE_SIDE * Math.ceil(run.width / Math.ceil((run.width * TILE_SIDE) / most.width));
    for (let y = run.y * TILE_SIDE; y < bottom; y += most.height)
      for (let x = run.x * TILE_SIDE; x < right; x += width)
        pieces.push(x, Math.min(right, x + width), y, Math.min(bottom, y + most.height));
  }
  return Int32Array.from(pieces);
}

/** A byte holds rows from all the way down a tile, so only columns can be left out. */
function stripsOver(tiles: TileList, boxes: Int32Array, world: Size): { pieces: Int32Array; cost: number } {
  const pieces: number[] = [];
  for (let index = 0; index < tiles.length; index++) {
    const [x, top] = [tileColumn(tiles[index]) * TILE_SIDE, tileRow(tiles[index]) * TILE_SIDE];
    const left = x + (leftOf(boxes[index]) & -VECTOR_BYTES);
    const right = Math.min(world.width, x + (rightOf(boxes[index]) & -VECTOR_BYTES) + VECTOR_BYTES);
    const last = pieces.length - 4;
    if (last >= 0 && pieces[last + 2] === top && left - pieces[last + 1] <= STRIP_OVERHEAD)
      pieces[last + 1] = right;
    else pieces.push(left, right, top, Math.min(world.height, top + TILE_SIDE));
  }
  let columns = 0;
  for (let at = 0; at < pieces.length; at += 4) columns += pieces[at + 1] - pieces[at] + STRIP_OVERHEAD;
  return { pieces: Int32Array.from(pieces), cost: columns / TILE_SIDE };
}

/** A block reads a margin as wide as the range, so it is as tall as leaves two for each thread. */
function largestPiece({ rule }: Setup, tiles: number, threads: number): Size {
  if (rule.kind !== 'range') return { width: WIDEST_STRIP, height: TILE_SIDE };
  const rows = threads === 1 ? Infinity : Math.floor(tiles / (WIDEST_BLOCK / TILE_SIDE) / (2 * threads));
  return {
    width: WIDEST_BLOCK,
    height: TILE_SIDE * clamp(rows, Math.ceil((2 * rule.range) / TILE_SIDE), 256),
  };
}

/** `task` is the step of that setup. */
export function stepperOf(task: Task, setup: Setup): Stepper {
  const { rule, size } = setup;
  const tileCost = TILE_COSTS[rule.kind] * (rule.kind === 'range' ? 1 : planesFor(rule.states));
  const piecesByList = new WeakMap<TileList, Int32Array>();

  // A chore needs only the generation's parity.
  function run(tiles: TileList, generation: number): void {
    let pieces = piecesByList.get(tiles);
    if (!pieces)
      piecesByList.set(
        tiles,
        (pieces = rectanglesOver(tiles, size, largestPiece(setup, tiles.length, task.cells.seats))),
      );
    task.run(pieces, tileCost * tiles.length, generation % 2);
  }

  function within(tiles: TileList, boxes: Int32Array): PreparedRun {
    const { pieces, cost } = stripsOver(tiles, boxes, size);
    return { cost, run: (generation) => task.run(pieces, tileCost * cost, generation % 2) };
  }
  return rule.kind === 'range' ? { generations: 1, run } : { generations: 1, run, within };
}
