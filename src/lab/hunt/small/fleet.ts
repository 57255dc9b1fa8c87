import { xOf, yOf } from '../../../analysis/census/cells.ts';
import { REACH } from '../../../analysis/census/limits.ts';
import { type Course, courseBetween } from '../../../analysis/stop/courses.ts';
import type { Setup } from '../../../engines/engine.ts';
import { PASS, QUAD_ROWS, STRIP_WIDTH } from '../../../engines/cpu/quads/quad-layout.ts';
import { LOOK_INTERVAL, MIDDLE } from '../../../engines/soups/room-layout.ts';
import type { Room } from '../../../engines/soups/room.ts';
import type { BinaryRule } from '../../../rules/rule.ts';
import { centred } from '../../../topology/topology.ts';
import { type Flight, Sightings } from './shapes.ts';

/** A room is known only after each pass, and life may be that many cells further out in the middle of one. */
const CLEARANCE = PASS - 1 + REACH;

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/**
 * The spaceships that have been taken out of a room, each as it was then. They fly on by arithmetic, and the soup is run
 * again if one of them should ever come near anything.
 */
export class Fleet extends Sightings {
  readonly #plane: Setup;
  readonly #courses = new WeakMap<Flight, WeakMap<Flight, Course>>();
  readonly #box: Box = { x: 0, y: 0, width: 0, height: 0 };
  readonly #otherBox: Box = { ...this.#box };

  constructor(rule: BinaryRule) {
    super();
    this.#plane = centred({ size: { width: 0, height: 0 }, edges: 'open' as const, rule });
  }

  populationAt(generation: number): number {
    let population = 0;
    for (let ship = 0; ship < this.count; ship++) {
      const { populations, period } = this.shapes[ship].flight!;
      population += populations[(generation - this.generations[ship]) % period];
    }
    return population;
  }

  /** Whether the latest ship may ever meet an earlier one. */
  mayCollide(): boolean {
    const latest = this.count - 1;
    const now = this.generations[latest];
    const own = this.#escortOf(latest, now, this.#box);
    for (let ship = 0; ship < latest; ship++) {
      const meets = this.#courseBetween(this.shapes[latest].flight!, this.shapes[ship].flight!);
      if (meets(own, this.#escortOf(ship, now, this.#otherBox))) return true;
    }
    return false;
  }

  /** Whether all kept clear of what the room has seen, in the interval that ends now. */
  keptClearOf(room: Room): boolean {
    for (let ship = 0; ship < this.count; ship++)
      if (room.hasSeenIn(this.#pathOf(ship, room.generation))) return false;
    return true;
  }

  /** Whether all kept outside a box, given in the units of a `Survey`, in the interval that ends at a generation. */
  keptOutside(box: ArrayLike<number>, generation: number): boolean {
    for (let ship = 0; ship < this.count; ship++) if (!this.#hasLeft(ship, box, generation)) return false;
    return true;
  }

  /** Whether all will keep clear for ever of what the room has seen, which lies in that box. */
  willKeepClearOf(room: Room, box: ArrayLike<number>): boolean {
    for (let ship = 0; ship < this.count; ship++) {
      for (
        let until = room.generation + LOOK_INTERVAL;
        !this.#hasLeft(ship, box, until);
        until += LOOK_INTERVAL
      )
        if (room.hasSeenIn(this.#pathOf(ship, until))) return false;
    }
    return true;
  }

  /** Whether a ship was beyond one side of a box all through an interval, and is not coming back. */
  #hasLeft(ship: number, box: ArrayLike<number>, until: number): boolean {
    const { x, y, width, height } = this.#pathOf(ship, until);
    const { shift } = this.shapes[ship].flight!;
    return (
      (shift.x <= 0 && x + width <= box[0] * STRIP_WIDTH - MIDDLE.x) ||
      (shift.y <= 0 && y + height <= box[1] * QUAD_ROWS - MIDDLE.y) ||
      (shift.x >= 0 && x >= (box[2] + 1) * STRIP_WIDTH - MIDDLE.x) ||
      (shift.y >= 0 && y >= (box[3] + 1) * QUAD_ROWS - MIDDLE.y)
    );
  }

  #courseBetween(one: Flight, other: Flight): Course {
    let courses = this.#courses.get(one);
    if (!courses) this.#courses.set(one, (courses = new WeakMap()));
    if (!courses.has(other)) courses.set(other, courseBetween(one, other, this.#plane));
    return courses.get(other)!;
  }

  /** A box that always holds a ship, if it sets off now and moves evenly. */
  #escortOf(ship: number, now: number, into: Box): Box {
    const { period } = this.shapes[ship].flight!;
    return this.#sweep(ship, now - period, now + period - 1, 0, into);
  }

  #pathOf(ship: number, until: number): Box {
    return this.#sweep(ship, until - LOOK_INTERVAL, until, CLEARANCE, this.#box);
  }

  /** Fills in a box round all the places of a ship between two generations. */
  #sweep(ship: number, from: number, until: number, margin: number, into: Box): Box {
    const { box, shift, period } = this.shapes[ship].flight!;
    const first = Math.floor((from - this.generations[ship]) / period);
    const last = Math.floor((until - this.generations[ship]) / period);
    into.x = xOf(this.anchors[ship]) + box.x + Math.min(first * shift.x, last * shift.x) - margin;
    into.y = yOf(this.anchors[ship]) + box.y + Math.min(first * shift.y, last * shift.y) - margin;
    into.width = box.width + (last - first) * Math.abs(shift.x) + 2 * margin;
    into.height = box.height + (last - first) * Math.abs(shift.y) + 2 * margin;
    return into;
  }
}
