import { CellMap } from '../../src/cells/cell-map.ts';
import type { Rect } from '../../src/base/geometry.ts';
import { type Topology, splitAtSeams } from '../../src/topology/regions.ts';

/** A pattern's cells, counted from (0, 0), as they lie when its box is put at `rect` in a world. */
export function placeInWorld(cells: CellMap, rect: Rect, shape: Topology): CellMap {
  const placed = new CellMap();
  for (const { inWorld, offset } of splitAtSeams(rect, shape)) {
    placed.add(cells, { x: inWorld.x - offset.x, y: inWorld.y - offset.y }, { ...inWorld, ...offset });
  }
  return placed;
}
