import { fits, type Rect, sameSize } from '../base/geometry.ts';
import { withinWalls } from '../topology/regions.ts';
import type { Topology } from '../topology/topology.ts';

export type Misfit = 'larger' | 'over the edge';

/** Why a box of cells cannot lie in a world whole, if it cannot. It may cross the seams. */
export function misfitOf(world: Topology, box: Rect): Misfit | undefined {
  if (!fits(box, world.size)) return 'larger';
  const inside = withinWalls(world, box);
  return inside && sameSize(inside, box) ? undefined : 'over the edge';
}
