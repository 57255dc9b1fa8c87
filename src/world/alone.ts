// A pattern run by itself, in a private world: the phases of a stamp or a `put`, and the step of a selection.

import { misuse } from '../base/errors.ts';
import { fits, moved, type Point, relativeTo, sameSize, wrap } from '../base/geometry.ts';
import { createYielder, type TaskControl } from '../base/tasks.ts';
import { CellMap } from '../cells/cell-map.ts';
import { checkClipTiles, cropClip, type Stamping } from '../cells/clip.ts';
import { phaseCount } from '../rules/binary/phases.ts';
import type { Rule } from '../rules/rule.ts';
import { centred } from '../topology/topology.ts';
import type { DenseUniverse } from './dense/dense-universe.ts';
import { createUnseenUniverse } from './unseen.ts';

export const MOST_PHASES = 10_000;
const LONGEST_PERIOD = 1000;
/** A pattern that spreads over this many times its tiles is taken to be exploding, and is not waited for. */
const WIDEST_SWELLING = 36;
/** A pattern's growth is checked, and a cancel noticed, this often. */
const SLICE_MS = 30;
const LARGEST_SPARE = { width: 1024, height: 1024 };

/** How a pattern runs. Its generation matters where a B0 rule's background blinks. */
export interface Course {
  readonly rule: Rule;
  readonly generation: bigint;
}

/** Making an engine costs far more than running a glider, so a small one is kept for the next pattern. */
let spare: DenseUniverse | undefined;

async function onPlane<T>(
  { cells, corner }: Stamping,
  { rule, generation }: Course,
  use: (world: DenseUniverse) => Promise<T>,
): Promise<T> {
  const world = spare ?? createUnseenUniverse();
  spare = undefined;
  const plane = centred({ size: { width: 0, height: 0 }, edges: 'open' as const, rule });
  try {
    await world.restore(plane, { cells, origin: corner }, generation);
    const result = await use(world);
    if (fits((await world.window()).size, LARGEST_SPARE)) spare ??= world;
    return result;
  } finally {
    if (spare !== world) await world.dispose();
  }
}

/** All its cells, with no blank margins. If there are none, that is an empty clip where `start` was. */
async function stampingIn(world: DenseUniverse, start: Stamping): Promise<Stamping> {
  const { cells, origin } = (await world.contents())!;
  const box = cells.bounds();
  if (!box) return { ...start, cells: new CellMap() };
  return { ...(await cropClip(cells, box)), corner: moved(origin, box) };
}

async function forwards(
  start: Stamping,
  course: Course,
  count: number,
  control?: TaskControl,
): Promise<Stamping> {
  const yieldIfDue = createYielder(control);
  return onPlane(start, course, async (world) => {
    for (let done = 0; done < count; done = Number(world.generation - course.generation)) {
      await yieldIfDue(done / count);
      await world.advance(BigInt(count - done), SLICE_MS);
      checkClipTiles(await world.tileCount());
    }
    return stampingIn(world, start);
  });
}

/** The period of an oscillator or a spaceship, and how far it moves in that time. */
function cycleOf(
  start: Stamping,
  course: Course,
  control?: TaskControl,
): Promise<{ period: number; shift: Point } | undefined> {
  const yieldIfDue = createYielder(control);
  return onPlane(start, course, async (world) => {
    const first = await stampingIn(world, start);
    const population = await world.population();
    const mostTiles = WIDEST_SWELLING * (await world.tileCount());
    for (let period = 1; period <= LONGEST_PERIOD; period++) {
      await yieldIfDue(period / LONGEST_PERIOD);
      await world.advance(1n, Infinity);
      if ((await world.tileCount()) > mostTiles) break;
      if (period % phaseCount(course.rule) !== 0 || (await world.population()) !== population) continue;
      const now = await stampingIn(world, start);
      if (sameSize(now.size, first.size) && now.cells.equals(first.cells))
        return { period, shift: relativeTo(first.corner, now.corner) };
    }
    return undefined;
  });
}

/**
 * A pattern that many generations on, alone on the open plane, at the place that it has got to. Only one that repeats
 * has a past, for a count below 0.
 */
export async function phaseOf(
  start: Stamping,
  course: Course,
  count: number,
  control?: TaskControl,
): Promise<Stamping> {
  if (count === 0) return start;
  if (count > 0) return forwards(start, course, count, control);
  const cycle = await cycleOf(start, course, control);
  if (!cycle)
    throw misuse(
      `Only an oscillator or a spaceship can be run backwards, and this does not repeat within ${LONGEST_PERIOD} generations.`,
    );
  const laps = Math.floor(count / cycle.period);
  const corner = moved(start.corner, { x: laps * cycle.shift.x, y: laps * cycle.shift.y });
  return phaseOf({ ...start, corner }, course, wrap(count, cycle.period), control);
}
