import { hasCode } from '../base/errors.ts';
import { type PlacedCells, samePlacedCells } from '../cells/placed-cells.ts';
import { isQuadtree, type Quadtree } from '../cells/tree/quadtree.ts';
import { unfolded } from '../cells/tree/unfolded.ts';

function sameNumbers(a: Uint16Array | Int32Array, b: Uint16Array | Int32Array): boolean {
  return a.length === b.length && a.every((number, index) => number === b[index]);
}

/** Whether two answers of `Universe.contents` hold the same cells, in whatever forms, and at any width. */
export function sameContents(a: PlacedCells | Quadtree, b: PlacedCells | Quadtree): boolean {
  if (isQuadtree(a) && isQuadtree(b))
    return (
      a.level === b.level &&
      a.root === b.root &&
      sameNumbers(a.branches, b.branches) &&
      sameNumbers(a.leaves, b.leaves)
    );
  try {
    return samePlacedCells(isQuadtree(a) ? unfolded(a) : a, isQuadtree(b) ? unfolded(b) : b);
  } catch (error) {
    // A tree that fits no map is unlike the cells of one.
    if (hasCode(error, 'too-large')) return false;
    throw error;
  }
}
