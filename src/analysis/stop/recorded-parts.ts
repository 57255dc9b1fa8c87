// Takes a recording apart into what oscillates and what flies.
//
// Cells more than twice the rule's range apart share no neighbour. So a patch of changing cells with only unchanging
// ones that near it runs by itself, and once it is back as it began it repeats for ever. Likewise a patch with only
// empty space that near it, once it is as it began but in another place, is a spaceship until it meets something.

import { leastCommonMultiple } from '../../base/divisors.ts';
import { enclosing, moved, type Point, type Rect, samePoint } from '../../base/geometry.ts';
import { CellMap } from '../../cells/cell-map.ts';
import type { Setup } from '../../engines/engine.ts';
import { resolve } from '../../topology/topology.ts';
import { type Recording, STILL_INTERVAL } from './recording.ts';

export interface Ship {
  /** Round all that it occupied in the recording. It may run on across a seam. */
  readonly box: Rect;
  /** A multiple of its true period. */
  readonly period: number;
  /** How far it goes in that time. */
  readonly shift: Point;
}

export interface RecordedParts {
  readonly ships: readonly Ship[];
  /** Every cell that anything else ever occupies. */
  readonly ash: CellMap;
}

/** A cell of the world, and where it lies in the unrolled plane, in which its patch is in one piece. */
interface Member {
  readonly cell: Point;
  readonly place: Point;
}

/** A larger patch is left unexplained, which bounds the time and the memory that one takes. */
const MOST_MEMBERS = 2 ** 18;
/** A spaceship changes most of its cells, so a patch with more than this for each that changed is held by something. */
const MOST_CELLS_PER_CHANGE = 4;
const SIDES: readonly Point[] = [
  { x: 1, y: 0 },
  { x: -1, y: 0 },
  { x: 0, y: 1 },
  { x: 0, y: -1 },
];

/** The cells of `mask` that are chained to `start`, and whether they reach round the world to touch themselves. */
function patchAt(
  start: Point,
  mask: CellMap,
  setup: Setup,
  mostMembers = MOST_MEMBERS,
): { members: Member[]; isLoop: boolean } | undefined {
  const reach = 2 * setup.rule.range;
  const { width, height } = setup.size;
  const keyOf = ({ x, y }: Point): number => y * width + x;
  const members: Member[] = [{ cell: start, place: start }];
  const places = new Map([[keyOf(start), start]]);
  let isLoop = false;
  const take = (place: Point): boolean => {
    const cell = resolve(setup, place);
    if (!cell || mask.get(cell.x, cell.y) === 0) return false;
    const known = places.get(keyOf(cell));
    if (known) isLoop ||= !samePoint(known, place);
    else {
      places.set(keyOf(cell), place);
      members.push({ cell, place });
    }
    return true;
  };
  // Most places hold nothing. In the world that is quick to tell, and beyond a seam it is asked only once.
  const beyond = new Set<number>();
  const mayBeIn = (x: number, y: number): boolean => {
    if (x >= 0 && y >= 0 && x < width && y < height) return mask.get(x, y) !== 0;
    return beyond.size < beyond.add(y * 2 ** 24 + x).size;
  };
  for (const { place } of members) {
    if (members.length > mostMembers) return undefined;
    // Whatever is in reach of a cell inside the patch is in reach of one on its border too.
    if (SIDES.filter((side) => take(moved(place, side))).length === SIDES.length) continue;
    for (let y = place.y - reach; y <= place.y + reach; y++)
      for (let x = place.x - reach; x <= place.x + reach; x++) if (mayBeIn(x, y)) take({ x, y });
  }
  return { members, isLoop };
}

function oscillates(members: readonly Member[], { first, stills }: Recording): boolean {
  return stills.some((still) => members.every(({ cell: { x, y } }) => still.get(x, y) === first.get(x, y)));
}

/** The occupied cells of a patch, in the order of `members`. */
function shapeIn(cells: CellMap, members: readonly Member[]): (Point & { state: number })[] {
  return members
    .map(({ cell, place }) => ({ ...place, state: cells.get(cell.x, cell.y) }))
    .filter(({ state }) => state > 0);
}

function shipOf(members: Member[], { first, stills }: Recording): Ship | undefined {
  members.sort((a, b) => a.place.y - b.place.y || a.place.x - b.place.x);
  const before = shapeIn(first, members);
  for (const [index, still] of stills.entries()) {
    const after = shapeIn(still, members);
    if (after.length !== before.length || after.length === 0) continue;
    const shift = { x: after[0].x - before[0].x, y: after[0].y - before[0].y };
    if (
      !before.every((cell, at) => cell.state === after[at].state && samePoint(moved(cell, shift), after[at]))
    )
      continue;
    const box = members.map(({ place }): Rect => ({ ...place, width: 1, height: 1 })).reduce(enclosing);
    return { box, period: (index + 1) * STILL_INTERVAL, shift };
  }
  return undefined;
}

/** Gives nothing if some part of the recording is neither back as it began nor a spaceship, or not yet. */
export function partsOf(recording: Recording): RecordedParts | undefined {
  const unexplained = recording.notBack();
  const ships: Ship[] = [];
  let ash: CellMap | undefined;
  const erase = (mask: CellMap, members: readonly Member[]): void =>
    members.forEach(({ cell }) => mask.set(cell.x, cell.y, 0));

  function explain(start: Point): boolean {
    const rotor = patchAt(start, recording.changed, recording.setup);
    if (!rotor) return false;
    if (oscillates(rotor.members, recording)) {
      erase(unexplained, rotor.members);
      return true;
    }
    const body = patchAt(
      start,
      (ash ??= recording.envelope()),
      recording.setup,
      MOST_CELLS_PER_CHANGE * rotor.members.length,
    );
    const ship = body && !body.isLoop ? shipOf(body.members, recording) : undefined;
    if (!body || !ship) return false;
    ships.push(ship);
    erase(unexplained, body.members);
    erase(ash, body.members);
    return true;
  }

  let isExplained = true;
  unexplained.forEachCell((x, y) => (isExplained &&= unexplained.get(x, y) === 0 || explain({ x, y })));
  // Ships that fly in company are known to leave each other alone only once they have all come round together.
  const jointPeriod = ships.map(({ period }) => period).reduce(leastCommonMultiple, 1);
  return isExplained && jointPeriod <= recording.length ? { ships, ash: ash ?? new CellMap() } : undefined;
}
