// A selection's step is one of the world itself, with nothing else in it. So it feels dead edges, and meets itself
// across a seam.

import { misuse, tooLarge } from '../../base/errors.ts';
import {
  contains,
  cornerOf,
  enclosing,
  fits,
  grown,
  MAX_SIDE,
  moved,
  type Rect,
  relativeTo,
  type Size,
  sizeOf,
} from '../../base/geometry.ts';
import type { TaskControl } from '../../base/tasks.ts';
import { CellMap } from '../../cells/cell-map.ts';
import { cropClip, type Stamping } from '../../cells/clip.ts';
import { phaseCount } from '../../rules/binary/phases.ts';
import { flipsFor } from '../../simulation/edits.ts';
import { misfitOf } from '../../simulation/misfit.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { withinWalls } from '../../topology/regions.ts';
import { boundedSizeOf, expanseOf, frameOf, hasPlainSeams, type Topology } from '../../topology/topology.ts';
import { phaseOf } from '../../world/alone.ts';
import { readRegion } from '../../world/reading.ts';
import { advanceTo, createUnseenUniverse } from '../../world/unseen.ts';

type World = Pick<Simulation, 'setup' | 'generation'>;

function rectOfStamping({ corner: { x, y }, size }: Stamping): Rect {
  return { x, y, ...size };
}

/** All that cells in `rect` can reach, with no cell of the world in it twice. */
function reachOf(world: Topology, rect: Rect, margin: number): Rect {
  const wanted = withinWalls(world, grown(rect, margin))!;
  if (fits(wanted, world.size)) return wanted;
  // Past a twisted or shifted seam, a lap of the world does not end where it began.
  if (!hasPlainSeams(world)) return frameOf(world);
  const along = (axis: 'x' | 'y', side: keyof Size): number[] =>
    wanted[side] <= world.size[side]
      ? [wanted[axis], wanted[side]]
      : [rect[axis] - ((world.size[side] - rect[side]) >> 1), world.size[side]];
  const [x, width] = along('x', 'width');
  const [y, height] = along('y', 'height');
  return { x, y, width, height };
}

/** The cells in `reach`, `count` generations on, in a private world of this one's shape. */
async function stepAmongEdges(
  own: Stamping,
  { setup, generation }: World,
  count: number,
  reach: Rect,
): Promise<Stamping> {
  const world = createUnseenUniverse();
  try {
    const origin = cornerOf(boundedSizeOf(setup));
    await world.restore(setup, { cells: new CellMap(), origin }, generation);
    await world.flip(await flipsFor({ stamp: [own] }, world));
    await advanceTo(world, generation + BigInt(count));
    return { cells: await readRegion(world, reach), size: sizeOf(reach), corner: reach };
  } finally {
    await world.dispose();
  }
}

/**
 * The selection's cells a generation on or back, in its rectangle, which has grown if they need it to. Where a B0 rule's
 * background blinks it is two generations, or they would be out of step with the world.
 */
export async function steppedSelection(
  own: Stamping,
  world: World,
  way: 1 | -1,
  control: TaskControl,
): Promise<Stamping> {
  const { setup, generation } = world;
  const { rule } = setup;
  const count = phaseCount(rule);
  const rect = rectOfStamping(own);
  const margin = count * rule.range;
  const reach = reachOf(setup, rect, margin);
  const isNearEdge = way > 0 && !contains(expanseOf(setup), grown(rect, margin));
  const { cells, corner } = isNearEdge
    ? await stepAmongEdges(own, world, count, reach)
    : await phaseOf(own, { rule, generation }, way * count, control);

  const life = cells.bounds();
  const kept = isNearEdge && !contains(reach, rect) ? reach : rect;
  const next = life ? enclosing(kept, moved(life, corner)) : kept;
  if (misfitOf(setup, next)) throw misuse('A generation back, the selection would not fit in the world.');
  if (Math.max(next.width, next.height) > MAX_SIDE)
    throw tooLarge(`The selection would be over ${MAX_SIDE} cells a side.`);
  return { ...(await cropClip(cells, relativeTo(corner, next))), corner: next };
}
