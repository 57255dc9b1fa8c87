import { type Quadtree, QuadtreeMaker } from '../../src/cells/tree/quadtree.ts';
import type { PlacedCells } from '../../src/cells/placed-cells.ts';
import { planesFor } from '../../src/cells/tiles.ts';
import { looseTilesOf, plant } from '../../src/cells/tree/tree-tiles.ts';

export function planted(placed: PlacedCells, states = 2): Quadtree {
  const maker = new QuadtreeMaker(planesFor(states));
  return maker.finish(plant(looseTilesOf(placed), maker));
}

/** A macrocell file of a square, 2 to that power on a side, which repeats one drawing. */
export function tiledSquare(level: number, drawing = '********$'.repeat(8)): string {
  const nodes = Array.from({ length: level - 3 }, (_, at) => `${at + 4}${` ${at + 1}`.repeat(4)}\n`);
  return `[M2]\n${drawing}\n${nodes.join('')}`;
}
