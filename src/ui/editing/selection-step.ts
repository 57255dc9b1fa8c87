// A selection's step is one of the world itself, with nothing else in it. So it feels dead edges, and meets itself
// across a seam.

import { misuse, tooLarge } from '../../base/errors.ts';
import {
  contains,
  cornerOf,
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
import { PackedCells } from '../../cells/packed-cells.ts';
import { phaseCount } from '../../rules/binary/phases.ts';
import { flipsFor } from '../../simulation/edits.ts';
import { misfitOf } from '../../simulation/misfit.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { withinWalls } from '../../topology/regions.ts';
import { boundedSizeOf, expanseOf, frameOf, hasPlainSeams, type Topology } from '../../topology/topology.ts';
import { phaseOf } from '../../world/alone.ts';
import { readRegion } from '../../world/reading.ts';
import { advanceTo, createUnseenUniverse } from '../../world/unseen.ts';
import type { Steps } from './selection.ts';

type World = Pick<Simulation, 'setup' | 'generation'>;

export function rectOfStamping({ corner: { x, y }, size }: Stamping): Rect {
  return { x, y, ...size };
}

async function partOf({ cells, corner }: Stamping, rect: Rect): Promise<Stamping> {
  return { ...(await cropClip(cells, relativeTo(corner, rect))), corner: { x: rect.x, y: rect.y } };
}

/** `wanted`, cut down so that no cell of the world is in it twice. */
function oneLapOf(world: Topology, wanted: Rect): Rect {
  if (fits(wanted, world.size)) return wanted;
  // Past a twisted or shifted seam, a lap of the world does not end where it began.
  if (!hasPlainSeams(world)) return frameOf(world);
  const along = (axis: 'x' | 'y', side: keyof Size): number[] => {
    const excess = Math.max(0, wanted[side] - world.size[side]);
    return [wanted[axis] + (excess >> 1), wanted[side] - excess];
  };
  const [x, width] = along('x', 'width');
  const [y, height] = along('y', 'height');
  return { x, y, width, height };
}

/** The cells in `reach` after a step of a private world of this one's shape. */
async function stepInWorld(own: Stamping, { setup, generation }: World, reach: Rect): Promise<Stamping> {
  const world = createUnseenUniverse();
  try {
    const origin = cornerOf(boundedSizeOf(setup));
    await world.restore(setup, { cells: new CellMap(), origin }, generation);
    await world.flip(await flipsFor({ stamp: [own] }, world));
    await advanceTo(world, generation + BigInt(phaseCount(setup.rule)));
    return { cells: await readRegion(world, reach), size: sizeOf(reach), corner: reach };
  } finally {
    await world.dispose();
  }
}

async function stepOn(own: Stamping, world: World, control: TaskControl): Promise<Stamping> {
  const { setup, generation } = world;
  const { rule } = setup;
  const count = phaseCount(rule);
  const reach = withinWalls(setup, grown(rectOfStamping(own), count * rule.range))!;
  // A second world may be very large. The plane will do if only walls and plain seams are near.
  const isPlain = contains(expanseOf(setup), reach) || (hasPlainSeams(setup) && fits(reach, setup.size));
  if (!isPlain) return stepInWorld(own, world, oneLapOf(setup, reach));
  for (let done = 0; done < count; done++)
    own = await partOf(
      await phaseOf(own, { rule, generation: generation + BigInt(done) }, 1, control),
      reach,
    );
  return own;
}

/**
 * A selection's cells a generation on or back, in the box round them. Where a B0 rule's background blinks it is two
 * generations, or they would be out of step with the world.
 */
export async function steppedSelection(
  own: Stamping,
  { phase, last }: Steps,
  world: World,
  way: 1 | -1,
  control: TaskControl,
): Promise<{ stamping: Stamping; steps: Steps }> {
  const { setup, generation } = world;
  const { rule } = setup;
  const count = way * phaseCount(rule);
  // The cells may have been drawn on or played since.
  if (last && !last.result.unpack().equals(own.cells)) last = undefined;
  const checked = (stamping: Stamping): Stamping => {
    const rect = rectOfStamping(stamping);
    if (misfitOf(setup, rect)) throw misuse('A generation back, the selection would not fit in the world.');
    if (Math.max(rect.width, rect.height) <= MAX_SIDE) return stamping;
    throw tooLarge(`The selection would be over ${MAX_SIDE} cells a side.`);
  };

  if (way < 0 && last) {
    const { cells, rect, earlier } = last;
    const stamping = checked({ cells: cells.unpack(), size: sizeOf(rect), corner: moved(own.corner, rect) });
    return { stamping, steps: { phase: phase + count, last: earlier } };
  }
  const run =
    way > 0 ? await stepOn(own, world, control) : await phaseOf(own, { rule, generation }, count, control);
  const life = run.cells.bounds();
  const stamping = checked(life ? await partOf(run, moved(life, run.corner)) : { ...own, cells: run.cells });
  if (way < 0) return { stamping, steps: { phase: phase + count } };
  const rect = relativeTo(stamping.corner, rectOfStamping(own));
  const step = {
    cells: new PackedCells(own.cells),
    rect,
    result: new PackedCells(stamping.cells),
    earlier: last,
  };
  return { stamping, steps: { phase: phase + count, last: step } };
}
