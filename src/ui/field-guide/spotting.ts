// Questions about what is in the world now. Each is answered in one turn of the queue, however fast it plays.

import type { FoundObject } from '../../analysis/census/census.ts';
import type { Life } from '../../app/life.ts';
import type { Point, Rect } from '../../core/geometry.ts';
import { boxAt, isSameSort, middleOf, nearestTo, type Sighting, sightingOfFound } from './sighting.ts';

interface Look {
  readonly generation: number;
  readonly region: Rect;
  readonly objects: readonly FoundObject[];
}

async function lookAt(life: Life, regionAt: (generation: number) => Rect): Promise<Look> {
  let asked!: Omit<Look, 'objects'>;
  const objects = await life.identify(() => {
    asked = { generation: life.generation, region: regionAt(life.generation) };
    return asked.region;
  });
  return { ...asked, objects };
}

export async function spotAllIn(life: Life, region: Rect): Promise<Sighting[]> {
  const { objects, generation } = await lookAt(life, () => region);
  return objects.map((found) => sightingOfFound(found, generation));
}

export async function spotNear(life: Life, cell: Point, reach: number): Promise<Sighting | undefined> {
  const side = 2 * reach + 1;
  const square = { x: cell.x - reach, y: cell.y - reach, width: side, height: side };
  const { objects, generation } = await lookAt(life, () => square);
  const found = nearestTo(middleOf(square), objects, life.setup);
  return found && sightingOfFound(found, generation);
}

export interface Search {
  readonly generation: number;
  readonly seen: Sighting | undefined;
  /** Whether something is going on where it should be. */
  readonly isBusy: boolean;
}

/** Looks for an object where it should be by now. */
export async function spotAgain(life: Life, sighting: Sighting): Promise<Search> {
  const { objects, generation, region } = await lookAt(life, (now) => {
    const box = boxAt(sighting, now, life.setup);
    return { ...box, x: Math.round(box.x), y: Math.round(box.y) };
  });
  const alike = objects.filter((found) => isSameSort(sighting, found));
  const found = nearestTo(middleOf(region), alike, life.setup);
  const isBusy = objects.some(({ kind }) => kind === 'unsettled');
  return { generation, seen: found && sightingOfFound(found, generation), isBusy };
}
