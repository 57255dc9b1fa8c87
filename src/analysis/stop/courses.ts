// Whether a spaceship can ever meet anything, worked out and not waited for.
//
// A box that moves in a straight line keeps to a lane. The cross product of a place with the direction of travel says
// which lane it is in, and a lap of the world changes that by a fixed amount. So however the lane winds round a
// surface, it meets another box only if their cross products can agree modulo the greatest common divisor of the laps'.

import { greatestCommonDivisor, leastCommonMultiple } from '../../base/divisors.ts';
import { enclosing, moved, type Point, type Rect } from '../../base/geometry.ts';
import { CellMap } from '../../cells/cell-map.ts';
import type { Setup } from '../../engines/engine.ts';
import { isIsotropic } from '../../rules/binary/properties.ts';
import { mapRect, mapVector } from '../../topology/isometry.ts';
import { coverOf } from '../../topology/tiling.ts';
import { type Topology, unboundedAxesOf, wrapsOf } from '../../topology/topology.ts';
import type { RecordedParts, Ship } from './recorded-parts.ts';

/** Says whether a box that goes one way for ever could come within reach of one that stays. */
export type Course = (moving: Rect, fixed: Rect) => boolean;

function cross(a: Point, b: Point): number {
  return a.x * b.y - a.y * b.x;
}

function courseAlong(way: Point, setup: Setup): Course {
  const reach = 2 * setup.rule.range;
  const wraps = wrapsOf(setup);
  const spacing = coverOf(setup)
    .periods.map((lap) => cross(way, lap))
    .reduce(greatestCommonDivisor, 0);
  return (moving, fixed) => {
    // The moves that would bring the two within reach lie between these.
    const left = fixed.x - (moving.x + moving.width - 1) - reach;
    const right = fixed.x + fixed.width - 1 - moving.x + reach;
    const top = fixed.y - (moving.y + moving.height - 1) - reach;
    const bottom = fixed.y + fixed.height - 1 - moving.y + reach;
    if (!wraps.x && ((left > 0 && way.x <= 0) || (right < 0 && way.x >= 0))) return false;
    if (!wraps.y && ((top > 0 && way.y <= 0) || (bottom < 0 && way.y >= 0))) return false;
    const low = Math.min(way.x * top, way.x * bottom) - Math.max(way.y * left, way.y * right);
    const high = Math.max(way.x * top, way.x * bottom) - Math.min(way.y * left, way.y * right);
    return spacing === 0 ? low <= 0 && high >= 0 : Math.ceil(low / spacing) * spacing <= high;
  };
}

/** By the way that they go. */
function squadronsOf(ships: readonly Ship[]): Ship[][] {
  const squadrons = new Map<string, Ship[]>();
  for (const ship of ships) {
    const key = `${ship.shift.x / ship.period} ${ship.shift.y / ship.period}`;
    if (!squadrons.get(key)?.push(ship)) squadrons.set(key, [ship]);
  }
  return [...squadrons.values()];
}

function headsForWall({ shift }: Ship, topology: Topology): boolean {
  const wraps = wrapsOf(topology);
  const unbounded = unboundedAxesOf(topology);
  return (['x', 'y'] as const).some((axis) => shift[axis] !== 0 && !wraps[axis] && !unbounded[axis]);
}

/** Looks at the whole of the ash, then at its tiles, and only then at their cells. */
function mayMeetAsh(squadrons: readonly Ship[][], ash: CellMap, setup: Setup): boolean {
  const whole = ash.bounds();
  if (!whole) return false;
  const tiles = [...ash.tiles]
    .map((tile) => new CellMap([tile]))
    .map((cells) => ({ cells, box: cells.bounds() }));
  return squadrons.some((squadron) => {
    const meets = courseAlong(squadron[0].shift, setup);
    const meetsCell = (moving: Rect, cells: CellMap): boolean => {
      let isMet = false;
      cells.forEachCell((x, y) => (isMet ||= meets(moving, { x, y, width: 1, height: 1 })));
      return isMet;
    };
    return squadron.some(
      (ship) =>
        meets(ship.box, whole) &&
        tiles.some(({ cells, box }) => box && meets(ship.box, box) && meetsCell(ship.box, cells)),
    );
  });
}

/** A box that always holds the ship, if it sets off with the recording and moves evenly. */
function escortOf({ box, shift }: Ship): Rect {
  return enclosing(box, moved(box, { x: -shift.x, y: -shift.y }));
}

/** The course of one ship, as seen from another. It is for boxes that move evenly, and always hold them. */
export function courseBetween(a: Ship, b: Ship, setup: Setup): Course {
  const way = {
    x: a.shift.x * b.period - b.shift.x * a.period,
    y: a.shift.y * b.period - b.shift.y * a.period,
  };
  return courseAlong(way, setup);
}

function mayMeetEachOther(one: readonly Ship[], other: readonly Ship[], setup: Setup): boolean {
  const meets = courseBetween(one[0], other[0], setup);
  const targets = other.map(escortOf);
  return one.map(escortOf).some((moving) => targets.some((fixed) => meets(moving, fixed)));
}

/** False is certain. True may be a near miss. */
export function mayMeet({ ships, ash }: RecordedParts, setup: Setup): boolean {
  if (ships.length === 0) return false;
  if (ships.some((ship) => headsForWall(ship, setup))) return true;
  const { images } = coverOf(setup);
  // Beyond a twisted seam a ship is its own mirror image, which under other rules may be no ship at all.
  if (images.length > 1 && !(setup.rule.kind === 'binary' && isIsotropic(setup.rule))) return true;
  const squadrons = squadronsOf(
    images.flatMap((image) =>
      ships.map(({ box, shift, period }) => ({
        box: mapRect(image, box),
        shift: mapVector(image, shift),
        period,
      })),
    ),
  );
  return (
    mayMeetAsh(squadrons, ash, setup) ||
    squadrons.some((one, index) =>
      squadrons.slice(0, index).some((other) => mayMeetEachOther(one, other, setup)),
    )
  );
}

/** After how many generations every ship is back where it was, if nothing stops it. Some never are. */
export function lapTimeOf(ships: readonly Ship[], topology: Topology): number | undefined {
  const { periods } = coverOf(topology);
  const wraps = wrapsOf(topology);
  if (ships.some(({ shift }) => (shift.x !== 0 && !wraps.x) || (shift.y !== 0 && !wraps.y))) return undefined;
  // An axis that does not wrap is given a lap of one cell, which no ship here makes.
  const across = wraps.x ? periods[0] : { x: 1, y: 0 };
  const down = wraps.y ? periods.at(-1)! : { x: 0, y: 1 };
  const area = Math.abs(cross(across, down));
  const timeOf = ({ shift, period }: Ship): number =>
    period * (area / [cross(shift, across), cross(shift, down)].reduce(greatestCommonDivisor, area));
  return ships.map(timeOf).reduce(leastCommonMultiple, 1);
}
