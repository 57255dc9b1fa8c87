import { TILE_PLANE_WORDS } from '../../cells/tiles.ts';
import { bytesOfQuadtree, type Quadtree, treeOf } from '../../cells/tree/quadtree.ts';
import { boundsOfTree, plainRect, tileCountOf } from '../../cells/tree/tree-measures.ts';
import { suitsGrid } from './referee.ts';

const FEW_TILES = 16;
/** A tree that is not this much smaller than its tiles has little in it that recurs. */
const LEAST_SAVING = 4;

/** Whether a tree is small, or repeats itself so little that its world should begin in a grid. */
export function isPlainTree(quadtree: Quadtree): boolean {
  const tree = treeOf(quadtree);
  const life = boundsOfTree(tree);
  const tiles = tileCountOf(tree);
  const saving = (tiles * tree.planes * TILE_PLANE_WORDS * 4) / bytesOfQuadtree(quadtree);
  return (tiles <= FEW_TILES || saving < LEAST_SAVING) && suitsGrid(life && plainRect(life), tiles);
}
