// Runs a small soup until nothing in it will ever meet anything again, and names what is left.
//
// Spaceships would keep the room awake and soon outgrow it, so at each look those that lie well outside everything else
// are moved into a `Fleet`. That is a guess that they have gone for good, and it is checked. The soup has settled when the
// room comes back cell for cell and the fleet's lanes are clear, so this too is a proof.

import { xOf, yOf } from '../../../analysis/census/cells.ts';
import { REACH } from '../../../analysis/census/limits.ts';
import { PASS } from '../../../engines/cpu/quads/quad-layout.ts';
import { LOOK_INTERVAL } from '../../../engines/soups/room-layout.ts';
import { quadAt, Room, stripAt } from '../../../engines/soups/room.ts';
import type { BinaryRule } from '../../../rules/rule.ts';
import { ClusterFinder } from './cluster-finder.ts';
import { Fleet } from './fleet.ts';
import { Landmark } from './landmark.ts';
import { Shapes, Sightings } from './shapes.ts';
import { axisOf, outwardsAt, quadsFrom, SIDES, Survey, UNIT_CELLS } from './survey.ts';

/** A soup is `mistaken` if a ship was taken out too soon. It has `exploded` if its population is past the limit. */
export type Verdict = 'settled' | 'mistaken' | 'outgrown' | 'exploded' | 'limit';

export interface Limits {
  readonly generations: number;
  readonly population: number;
}

/** Is told the population, ships included, at each `stride` from a generation on. The stride is a pass or a look. */
export interface Counting {
  readonly from: number;
  readonly stride: number;
  readonly populations: number[];
}

/** A ship's sparks, and ships in close formation, are one cluster. */
const SHIP_REACH = 7;
/** Cells this far beyond all ash are worth the classifier's time, whatever their population does. */
const FAR_OUT = 96;
/** There are few shapes of so many cells, and the glider is one. */
const FEW_CELLS = 5;
const MOST_SHIPS = 2000;
/** The population is not worth counting in fewer blocks. */
const CROWDED_BLOCKS = 64;

export class Settler {
  readonly room: Room;
  readonly fleet: Fleet;
  readonly shapes: Shapes;
  /** What stays, once it has been named. */
  readonly ash = new Sightings();
  /** A multiple of the room's period, once it has settled. */
  period = 0;
  readonly #clusters: ClusterFinder;
  readonly #survey = new Survey();
  readonly #landmark = new Landmark();
  /** The population of the last unnamed cluster on each side. */
  readonly #strangers = new Int32Array(SIDES);

  constructor(rule: BinaryRule) {
    this.room = new Room(rule);
    this.fleet = new Fleet(rule);
    this.shapes = new Shapes(rule);
    this.#clusters = new ClusterFinder(this.room);
  }

  clear(): void {
    this.room.clear();
    this.#landmark.restart();
    this.fleet.count = 0;
    for (let side = 0; side < SIDES; side++) this.#strangers[side] = 0;
  }

  /** Goes on from what is in the room. A ship is taken out only from beyond a gap of so many cells. */
  settle(gap: number, limits: Limits, counting?: Counting): Verdict {
    const { room, fleet } = this;
    const survey = this.#survey;
    room.wakeAll();
    while (room.generation < limits.generations) {
      room.forgetSeen();
      this.#runInterval(counting);
      if (!fleet.keptClearOf(room)) return 'mistaken';
      survey.take(room);
      if (survey.sideNearWall >= 0 || fleet.count > MOST_SHIPS) return 'outgrown';
      this.period = room.isAsleep ? PASS : this.#landmark.look(room, survey.signature);
      if (this.period > 0) return this.#staysSettled() ? 'settled' : 'mistaken';
      if (room.used.length > CROWDED_BLOCKS && room.population() > limits.population) return 'exploded';
      for (let side = 0; side < SIDES; side++) this.#lookForShips(side, gap);
    }
    return 'limit';
  }

  /** Runs a settled room on, to count more of its populations. */
  countOn(generations: number, counting: Counting): void {
    for (let time = 0; time < generations; time += LOOK_INTERVAL) this.#runInterval(counting);
  }

  /**
   * Names the ash of a settled room, and says whether it is all objects. Its clusters are of the cells that are alive at
   * any time, so none ever shares a neighbour with another, and each runs alone just as it does here.
   */
  nameAsh(): boolean {
    const { room, ash } = this;
    const { generation } = room;
    const clusters = this.#clusters;
    room.wakeAll();
    for (let time = 0; time < this.period; time++) {
      for (let index = 0; index < room.used.length; index++)
        clusters.mark(room.used.at(index), room.awake[room.used.at(index)]);
      room.run(1, 1);
    }
    room.generation = generation;
    for (ash.count = 0; clusters.next(REACH);) {
      const shape = this.shapes.recall(clusters) ?? this.shapes.learn(clusters);
      if (!shape.specimens) {
        clusters.clear();
        return false;
      }
      ash.add(shape, clusters.cells[0], generation);
    }
    return true;
  }

  /**
   * Moves to the fleet what lies at a unit or beyond it, if that is all ships that are leaving by that side and will meet
   * no other. Naming chaos is slow, so many cells are named only if `isLikely` or if their population holds steady.
   */
  takeShips(side: number, unit: number, isLikely: boolean): boolean {
    const { room, fleet, shapes } = this;
    const clusters = this.#clusters;
    const before = fleet.count;
    for (let index = 0; index < room.used.length; index++)
      clusters.mark(room.used.at(index), quadsFrom(side, unit, room.used.at(index)));
    while (clusters.next(SHIP_REACH)) {
      const isWorthNaming =
        isLikely || clusters.count <= FEW_CELLS || this.#strangers[side] === clusters.count;
      const shape = isWorthNaming ? (shapes.recall(clusters) ?? shapes.learn(clusters)) : undefined;
      if (!isWorthNaming) this.#strangers[side] = clusters.count;
      const shift = shape?.flight?.shift;
      const isLeaving =
        shift !== undefined && (axisOf(side) === 0 ? shift.x : shift.y) * outwardsAt(side) > 0;
      if (isLeaving) fleet.add(shape!, clusters.cells[0], room.generation);
      if (isLeaving && !fleet.mayCollide()) continue;
      clusters.clear();
      fleet.count = before;
      return false;
    }
    for (let index = 0; index < room.used.length; index++)
      room.erase(room.used.at(index), quadsFrom(side, unit, room.used.at(index)));
    this.#landmark.forget();
    return true;
  }

  /** For a room that has been outgrown: whether anything but spaceships is near a wall, as a replicator or a puffer would be. */
  isSpreading(): boolean {
    const { room, shapes } = this;
    const clusters = this.#clusters;
    const side = this.#survey.sideNearWall;
    if (side < 0) return false;
    const unit = this.#survey.life[side] - outwardsAt(side) * Math.ceil(FAR_OUT / UNIT_CELLS[axisOf(side)]);
    // All is marked, so that no ship is cut in two.
    for (let index = 0; index < room.used.length; index++) clusters.mark(room.used.at(index), -1);
    let isSpreading = false;
    while (!isSpreading && clusters.next(SHIP_REACH)) {
      const first = clusters.cells[0];
      const place = axisOf(side) === 0 ? stripAt(xOf(first)) : quadAt(yOf(first));
      if (clusters.count === 0 || (place - unit) * outwardsAt(side) < 0) continue;
      isSpreading = !(shapes.recall(clusters) ?? shapes.learn(clusters)).flight;
    }
    clusters.clear();
    return isSpreading;
  }

  #lookForShips(side: number, gap: number): void {
    const survey = this.#survey;
    const unit = survey.outpostAt(side, gap);
    if (unit < 0) return;
    const distance = Math.abs(unit - survey.ash[side]) * UNIT_CELLS[axisOf(side)];
    if (this.takeShips(side, unit, distance >= FAR_OUT)) survey.take(this.room);
  }

  /** A room that is asleep is the same after every pass, so time goes on for it too. */
  #runInterval(counting: Counting | undefined): void {
    const { room } = this;
    const end = room.generation + LOOK_INTERVAL;
    const isCounted = counting !== undefined && end > counting.from;
    const stride = isCounted ? counting.stride : LOOK_INTERVAL;
    for (let generation = room.generation + stride; generation <= end; generation += stride) {
      room.run(stride / PASS);
      room.generation = generation;
      if (isCounted) counting.populations.push(room.population() + this.fleet.populationAt(generation));
    }
  }

  /** Runs the room through one period, so that it has seen all its phases, and then follows the fleet. */
  #staysSettled(): boolean {
    const { room, fleet } = this;
    if (fleet.count === 0) return true;
    const { generation } = room;
    room.run(this.period / PASS);
    room.generation = generation;
    this.#survey.take(room, room.seen);
    return fleet.willKeepClearOf(room, this.#survey.life);
  }
}
