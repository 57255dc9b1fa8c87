// The universe of a simulation: a grid or HashLife, whichever the user has named or, under `auto`, whichever is quicker
// at the time. The cells cross over whole, between two calls, and no cell depends on where they are.
//
// `homes.ts` holds the two. `contest.ts` moves the world for speed, by the arithmetic of `referee.ts`. This file moves it
// when it must: for a rule, a surface or a size that the one at work cannot take.

import type { Clock } from '../../base/clock.ts';
import { type Point, type Rect, relativeTo } from '../../base/geometry.ts';
import { boundsOfPlaced, type PlacedCells } from '../../cells/placed-cells.ts';
import { isQuadtree, type Quadtree } from '../../cells/tree/quadtree.ts';
import type { Device, Fingerprint } from '../../engines/engine.ts';
import type { Pace } from '../../engines/hashlife/leap-sizer.ts';
import { obstacleToHashLife } from '../../engines/hashlife/reach.ts';
import type { EngineChoice } from '../../engines/open-device.ts';
import { frameOf } from '../../topology/topology.ts';
import { carryCells } from '../dense/carry-cells.ts';
import {
  type CellWindow,
  type Contents,
  type Glance,
  isSoup,
  type Universe,
  type WindowNeeds,
  type WorldSetup,
} from '../universe.ts';
import { Contest } from './contest.ts';
import { Homes, type HomesListener, isLackOfRoom } from './homes.ts';
import { isPlainTree } from './plain-tree.ts';
import { suitsGrid } from './referee.ts';

/** The engine that is at work, for people. */
export interface WorkingEngine extends Pick<Device, 'description' | 'emulated'> {
  readonly engineName: Exclude<EngineChoice, 'auto'>;
}

const HASHLIFE: WorkingEngine = {
  engineName: 'hashlife',
  description: 'WebAssembly SIMD, as a tree',
  emulated: false,
};

export interface SwitchingListener extends HomesListener {
  onNotice(message: string): void;
}

function beginsInGrid(cells: PlacedCells | Quadtree): boolean {
  if (isQuadtree(cells)) return isPlainTree(cells);
  return suitsGrid(boundsOfPlaced(cells), cells.cells.tiles.size);
}

export class SwitchingUniverse implements Universe {
  /** It takes effect at the next `restore`. */
  choice: EngineChoice = 'auto';
  readonly #homes: Homes;
  readonly #clock: Clock;
  readonly #listener: SwitchingListener;
  #contest: Contest;

  constructor(clock: Clock, listener: SwitchingListener) {
    this.#clock = clock;
    this.#listener = listener;
    this.#homes = new Homes(listener);
    this.#contest = new Contest(this.#homes, clock);
  }

  get setup(): WorldSetup {
    return this.#homes.active.setup;
  }

  get generation(): bigint {
    return this.#homes.active.generation;
  }

  get isIntact(): boolean {
    return this.#homes.dense.isIntact && this.#homes.active.isIntact;
  }

  get extent(): Rect {
    return this.#homes.active.extent;
  }

  get hashScheme(): unknown {
    return this.#homes.active.hashScheme;
  }

  /** The grid's, whether or not it has the world. */
  get device(): Device {
    return this.#homes.dense.device;
  }

  get engine(): WorkingEngine {
    return this.#homes.isHashed ? HASHLIFE : this.device;
  }

  /** See `Homes`. */
  get mebibytes(): number {
    return this.#homes.mebibytes;
  }

  set mebibytes(mebibytes: number) {
    this.#homes.mebibytes = mebibytes;
  }

  markLost(): void {
    this.#homes.dense.markLost();
  }

  /** This and the next are `DenseUniverse`'s. */
  moveTo(device: Device, work: () => Promise<void>): Promise<void> {
    return this.#homes.dense.moveTo(device, work);
  }

  watchSeams(onReach: ((lastExact: bigint) => void) | undefined): void {
    this.#homes.dense.watchSeams(onReach);
  }

  async tune(): Promise<void> {
    await this.#homes.dense.tune();
  }

  async restore(setup: WorldSetup, contents: Contents, generation: bigint, isReturn = false): Promise<void> {
    const homes = this.#homes;
    await this.#contest.endTrial();
    const inGrid = (): Promise<void> => homes.putInGrid(setup, contents, generation, isReturn);
    if (isSoup(contents) || !this.#mayHash(setup)) {
      await inGrid();
      // Only a grid can make a soup.
      if (this.#mustHash(setup)) await homes.cross();
    } else {
      const inHashLife = (): Promise<void> => homes.putInHashLife(setup, contents, generation);
      if (this.#mustHash(setup) || (isReturn && homes.isHashed) || !beginsInGrid(contents))
        await inHashLife();
      else
        await inGrid().catch((error: unknown) =>
          isLackOfRoom(error) ? inHashLife() : Promise.reject(error),
        );
    }
    if (isReturn) return;
    this.#contest = new Contest(homes, this.#clock);
    if (!homes.isHashed) await homes.forgetHashLife();
    this.#tellOfObstacle();
  }

  async reconfigure(setup: WorldSetup, shift: Point = { x: 0, y: 0 }): Promise<void> {
    const homes = this.#homes;
    const wasHashed = homes.isHashed;
    await this.#contest.endTrial();
    if (!wasHashed || this.#mayHash(setup)) await homes.active.reconfigure(setup, shift);
    else {
      const kept = await homes.active.window({ reads: relativeTo(shift, frameOf(setup)) });
      await homes.putInGrid(setup, await carryCells(kept, shift, setup), this.generation);
    }
    if (!homes.isHashed && this.#mustHash(setup)) await homes.cross();
    if (wasHashed) this.#tellOfObstacle();
  }

  advance(by: bigint, milliseconds: number, pace: Pace = 'jump'): Promise<void> {
    const step = (): Promise<void> => this.#withRoom((active) => active.advance(by, milliseconds, pace));
    return this.#isContested ? this.#contest.advance(step, by, pace) : step();
  }

  async trace(count: number): Promise<Fingerprint[]> {
    let fingerprints: Fingerprint[] = [];
    const step = async (): Promise<void> =>
      void (fingerprints = await this.#withRoom((active) => active.trace(count)));
    await (this.#isContested ? this.#contest.trace(step) : step());
    return fingerprints;
  }

  async flip(flips: PlacedCells): Promise<void> {
    await this.#contest.endTrial();
    if (this.#mayCross) await this.#makeWayFor(boundsOfPlaced(flips));
    await this.#withRoom((active) => active.flip(flips));
  }

  population(): Promise<bigint> {
    return this.#homes.active.population();
  }

  bounds(): Promise<Rect | undefined> {
    return this.#homes.active.bounds();
  }

  fingerprint(): Promise<Fingerprint> {
    return this.#homes.active.fingerprint();
  }

  contents(mostBytes?: number): Promise<PlacedCells | Quadtree | undefined> {
    return this.#homes.active.contents(mostBytes);
  }

  async window(needs?: WindowNeeds): Promise<CellWindow> {
    if (this.#mayCross) await this.#makeWayFor(needs?.draws);
    return this.#withRoom((active) => active.window(needs));
  }

  peek<T>(use: (glance: Glance) => Promise<T>): Promise<T | undefined> {
    return this.#homes.peek(use);
  }

  async dispose(): Promise<void> {
    await this.#contest.endTrial();
    await this.#homes.dispose();
  }

  get #isContested(): boolean {
    return this.choice === 'auto' && this.#mayHash(this.setup);
  }

  /** Whether the grid has the world, and HashLife could. */
  get #mayCross(): boolean {
    return !this.#homes.isHashed && this.#mayHash(this.setup);
  }

  #mayHash(setup: WorldSetup): boolean {
    return (this.choice === 'auto' || this.choice === 'hashlife') && !obstacleToHashLife(setup);
  }

  #mustHash(setup: WorldSetup): boolean {
    return this.choice === 'hashlife' && this.#mayHash(setup);
  }

  #tellOfObstacle(): void {
    const obstacle = this.choice === 'hashlife' && obstacleToHashLife(this.setup);
    if (obstacle)
      this.#listener.onNotice(`${obstacle}, so this world is on the ${this.device.engineName} engine.`);
  }

  async #cross(): Promise<void> {
    await this.#contest.endTrial();
    await this.#homes.cross();
  }

  /** Work that the grid has no room for is done by HashLife. */
  async #withRoom<T>(work: (active: Universe) => Promise<T>): Promise<T> {
    try {
      return await work(this.#homes.active);
    } catch (error) {
      if (!isLackOfRoom(error) || !this.#mayCross) throw error;
    }
    await this.#cross();
    return work(this.#homes.active);
  }

  /** A grid that would be mostly empty, once it took in `area` too, hands the world over. */
  async #makeWayFor(area: Rect | undefined): Promise<void> {
    if (area && !this.#homes.dense.holds(area) && !(await this.#homes.gridStillSuits(area)))
      await this.#cross();
  }
}
