// Questions about what is in the world now. Each is answered in one turn of the queue, however fast it plays.

import type { FoundObject } from '../../analysis/census/census.ts';
import { tickOf } from '../../base/generations.ts';
import { middleOf, type Point, type Rect } from '../../base/geometry.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { boxAt, isSameSort, nearestTo, trackedFromFound, type TrackedObject } from './tracked-object.ts';

/** An unsettled patch with a longer side takes too long to analyse again and again. */
const LONGEST_SIDE_TO_ANALYSE = 256;

interface Sighting {
  readonly generation: number;
  readonly region: Rect;
  readonly objects: readonly FoundObject[];
}

async function objectsIn(simulation: Simulation, regionAt: (generation: number) => Rect): Promise<Sighting> {
  let asked!: Omit<Sighting, 'objects'>;
  const objects = await simulation.read.identify(() => {
    const generation = tickOf(simulation.generation);
    asked = { generation, region: regionAt(generation) };
    return asked.region;
  });
  return { ...asked, objects };
}

export async function findAllIn(simulation: Simulation, region: Rect): Promise<TrackedObject[]> {
  const { objects, generation } = await objectsIn(simulation, () => region);
  return objects.map((found) => trackedFromFound(found, generation));
}

export async function findNear(
  simulation: Simulation,
  cell: Point,
  reach: number,
): Promise<TrackedObject | undefined> {
  const side = 2 * reach + 1;
  const square = { x: cell.x - reach, y: cell.y - reach, width: side, height: side };
  const { objects, generation } = await objectsIn(simulation, () => square);
  const found = nearestTo(middleOf(square), objects, simulation.setup);
  return found && trackedFromFound(found, generation);
}

export interface SearchResult {
  readonly generation: number;
  readonly seen: TrackedObject | undefined;
  /** Whether something unsettled is where the object should be. */
  readonly isBusy: boolean;
}

/** A large patch is only checked for life, so what is known of it stays as it was when last analysed. */
async function findLargePatchAgain(simulation: Simulation, patch: TrackedObject): Promise<SearchResult> {
  await simulation.idle();
  const counted = await simulation.read.counts(patch.box, { width: 1, height: 1 });
  return {
    generation: tickOf(simulation.generation),
    seen: counted?.counts[0] === 0 ? undefined : patch,
    isBusy: false,
  };
}

/** Looks for an object where it should be by now, or for anything unsettled in the box of an unsettled patch. */
export async function findAgain(simulation: Simulation, tracked: TrackedObject): Promise<SearchResult> {
  if (!tracked.species && Math.max(tracked.box.width, tracked.box.height) > LONGEST_SIDE_TO_ANALYSE)
    return findLargePatchAgain(simulation, tracked);
  const { objects, generation, region } = await objectsIn(simulation, (now) => {
    const box = boxAt(tracked, now, simulation.setup);
    return { ...box, x: Math.round(box.x), y: Math.round(box.y) };
  });
  const unsettled = objects.filter((found) => found.kind === 'unsettled');
  if (!tracked.species) {
    const isStill = unsettled.every((found) => found.isStill);
    const found = tracked.found && nearestTo(middleOf(region), unsettled, simulation.setup);
    const seen = unsettled.length > 0 ? { ...tracked, generation, found, isStill } : undefined;
    return { generation, seen, isBusy: false };
  }
  const alike = objects.filter((found) => isSameSort(tracked, found));
  const found = nearestTo(middleOf(region), alike, simulation.setup);
  return { generation, seen: found && trackedFromFound(found, generation), isBusy: unsettled.length > 0 };
}
