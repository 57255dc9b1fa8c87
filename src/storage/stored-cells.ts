// The cells that are kept beside a snapshot's JSON, as words.

import type { CellMap } from '../cells/cell-map.ts';
import { PackedCells, tilesToWords, type Words } from '../cells/packed-cells.ts';
import { planesOf, TILE_PLANE_WORDS } from '../cells/tiles.ts';
import { treeToWords } from '../cells/tree/packed-tree.ts';
import { bytesOfQuadtree, isQuadtree, type Quadtree } from '../cells/tree/quadtree.ts';
import { type Contents, isSoup } from '../world/universe.ts';

/** A whole world's cells, or an edit's. */
export type StoredCells = CellMap | PackedCells | Quadtree;

/** Half a mebibyte, which is packed in well under a frame. */
const PLANES_PER_PIECE = 64;

/** A soup has none. */
export function storedCellsOf(contents: Contents | undefined): CellMap | Quadtree | undefined {
  if (!contents || isSoup(contents)) return undefined;
  return isQuadtree(contents) ? contents : contents.cells;
}

export function bytesOfStored(cells: StoredCells): number {
  return isQuadtree(cells) ? bytesOfQuadtree(cells) : cells.byteLength;
}

export function wordsOf(cells: StoredCells): Words {
  if (isQuadtree(cells)) return treeToWords(cells);
  return cells instanceof PackedCells ? cells.words : tilesToWords([...cells.tiles]);
}

export function unpacked(cells: CellMap | PackedCells): CellMap {
  return cells instanceof PackedCells ? cells.unpack() : cells;
}

/** A cell map is cut between tiles, and a tree anywhere. */
export function* piecesOf(cells: StoredCells): Generator<Words> {
  if (isQuadtree(cells)) {
    const words = treeToWords(cells);
    const length = PLANES_PER_PIECE * TILE_PLANE_WORDS;
    for (let at = 0; at < words.length; at += length) yield words.slice(at, at + length);
    return;
  }
  const tiles = [...unpacked(cells).tiles];
  const length = Math.ceil(PLANES_PER_PIECE / planesOf(tiles[0][1]));
  for (let at = 0; at < tiles.length; at += length) yield tilesToWords(tiles.slice(at, at + length));
}
