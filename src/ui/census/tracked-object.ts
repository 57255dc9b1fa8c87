// Where an object was seen, and from that, where it is at any other generation.

import type { CensusEntry, CensusExample, FoundObject, Species } from '../../analysis/census/census.ts';
import { middleOf, type Point, type Rect } from '../../base/geometry.ts';
import { type Topology, wayBetween } from '../../topology/topology.ts';
import { shiftedNear } from '../../topology/unrolled.ts';

export interface TrackedObject {
  /** An unsettled patch has no species. */
  readonly species?: Species;
  /** The tick of the generation at which it was seen: see `tickOf`. */
  readonly generation: number;
  readonly box: Rect;
  /** How far it moves in one period. */
  readonly displacement: Point;
  /** Its cells, where they are known. */
  readonly found?: FoundObject;
  /** Whether something that has no species was not changing. */
  readonly isStill?: boolean;
}

export function trackedFromExample(
  species: CensusEntry | undefined,
  { x, y, width, height, dx = 0, dy = 0 }: CensusExample,
  generation: number,
): TrackedObject {
  return { species, generation, box: { x, y, width, height }, displacement: { x: dx, y: dy } };
}

export function trackedFromFound(found: FoundObject, generation: number): TrackedObject {
  return found.kind === 'unsettled'
    ? { generation, box: found.box, displacement: { x: 0, y: 0 }, found, isStill: found.isStill }
    : { species: found, generation, box: found.box, displacement: found.displacement, found };
}

/** The box, carried along at the object's mean velocity: it glides, where the cells themselves lurch. */
export function boxAt(tracked: TrackedObject, generation: number, topology: Topology): Rect {
  const { species, box, displacement } = tracked;
  const periods = (generation - tracked.generation) / (species?.period ?? 1);
  const [x, y] = [box.x + displacement.x * periods, box.y + displacement.y * periods];
  return shiftedNear(topology, { ...box, x, y });
}

/** The object whose box is nearest to a place; of several that hold it, the one whose middle is. */
export function nearestTo(
  place: Point,
  objects: readonly FoundObject[],
  topology: Topology,
): FoundObject | undefined {
  const distanceOf = ({ box }: FoundObject): number => {
    const { x, y } = wayBetween(topology, place, middleOf(box));
    const outside = Math.hypot(
      Math.max(0, Math.abs(x) - box.width / 2),
      Math.max(0, Math.abs(y) - box.height / 2),
    );
    return outside + Math.hypot(x, y) / 1000;
  };
  return objects.toSorted((a, b) => distanceOf(a) - distanceOf(b))[0];
}

export function isSameSort({ species, displacement }: TrackedObject, found: FoundObject): boolean {
  return (
    found.kind !== 'unsettled' &&
    found.apgcode === species?.apgcode &&
    found.displacement.x === displacement.x &&
    found.displacement.y === displacement.y
  );
}
