// Questions about what is in the world now. Each is answered in one turn of the queue, however fast it plays.

import type { FoundObject } from '../../analysis/census/census.ts';
import type { Point, Rect } from '../../base/geometry.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import {
  boxAt,
  isSameSort,
  middleOf,
  nearestTo,
  type TrackedObject,
  trackedFromFound,
} from './tracked-object.ts';

interface Look {
  readonly generation: number;
  readonly region: Rect;
  readonly objects: readonly FoundObject[];
}

async function lookAt(simulation: Simulation, regionAt: (generation: number) => Rect): Promise<Look> {
  let asked!: Omit<Look, 'objects'>;
  const objects = await simulation.read.identify(() => {
    asked = { generation: simulation.generation, region: regionAt(simulation.generation) };
    return asked.region;
  });
  return { ...asked, objects };
}

export async function spotAllIn(simulation: Simulation, region: Rect): Promise<TrackedObject[]> {
  const { objects, generation } = await lookAt(simulation, () => region);
  return objects.map((found) => trackedFromFound(found, generation));
}

export async function spotNear(
  simulation: Simulation,
  cell: Point,
  reach: number,
): Promise<TrackedObject | undefined> {
  const side = 2 * reach + 1;
  const square = { x: cell.x - reach, y: cell.y - reach, width: side, height: side };
  const { objects, generation } = await lookAt(simulation, () => square);
  const found = nearestTo(middleOf(square), objects, simulation.setup);
  return found && trackedFromFound(found, generation);
}

export interface Search {
  readonly generation: number;
  readonly seen: TrackedObject | undefined;
  /** Whether something is going on where it should be. */
  readonly isBusy: boolean;
}

/** Looks for an object where it should be by now. */
export async function spotAgain(simulation: Simulation, tracked: TrackedObject): Promise<Search> {
  const { objects, generation, region } = await lookAt(simulation, (now) => {
    const box = boxAt(tracked, now, simulation.setup);
    return { ...box, x: Math.round(box.x), y: Math.round(box.y) };
  });
  const alike = objects.filter((found) => isSameSort(tracked, found));
  const found = nearestTo(middleOf(region), alike, simulation.setup);
  const isBusy = objects.some(({ kind }) => kind === 'unsettled');
  return { generation, seen: found && trackedFromFound(found, generation), isBusy };
}
