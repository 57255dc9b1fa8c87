import { hasCode, messageOf, tooLarge } from '../../base/errors.ts';
import { enclosing, type Rect } from '../../base/geometry.ts';
import { JobQueue } from '../../base/tasks.ts';
import type { PlacedCells } from '../../cells/placed-cells.ts';
import { isQuadtree, type Quadtree } from '../../cells/tree/quadtree.ts';
import { unfolded } from '../../cells/tree/unfolded.ts';
import { MEMORY, obstacleToHashLife } from '../../engines/hashlife/reach.ts';
import { DenseUniverse } from '../dense/dense-universe.ts';
import type { HashedUniverse } from '../hashed/hashed-universe.ts';
import { allCellsOf } from '../reading.ts';
import type { Contents, Glance, Universe, WorldSetup } from '../universe.ts';
import { suitsGrid } from './referee.ts';

export interface HomesListener {
  /** A peek has found the device gone. */
  onLoss(): void;
  /** The world has moved between the grid and HashLife. */
  onSwitch(): void;
}

/** Whether a grid refused some work for want of room, and is none the worse for it. */
export function isLackOfRoom(error: unknown): boolean {
  const isFull = hasCode(error, 'out-of-room') || hasCode(error, 'too-large');
  return isFull && !hasCode(error.cause, 'device-lost');
}

function unfoldedFor(setup: WorldSetup, tree: Quadtree): PlacedCells {
  try {
    return unfolded(tree);
  } catch (cause) {
    const advice =
      obstacleToHashLife(setup) ?? 'Only HashLife can hold it: choose the engine auto or hashlife';
    throw tooLarge(`${messageOf(cause)} ${advice}.`, { cause });
  }
}

/** The two places where a world can be, and the ways from one to the other. HashLife is loaded when it is first wanted. */
export class Homes {
  readonly dense: DenseUniverse;
  hashed: HashedUniverse | undefined;
  /** The one that has the world. */
  active: Universe;
  /** What HashLife may use, from the next time that it is given cells. */
  mebibytes: number = MEMORY.usual;
  readonly #listener: HomesListener;
  /** Held by a peek, and by whatever empties the home that the world has left. */
  readonly #lock = new JobQueue();

  constructor(listener: HomesListener) {
    this.#listener = listener;
    this.active = this.dense = new DenseUniverse({ onLoss: () => listener.onLoss() });
  }

  get isHashed(): boolean {
    return this.active !== this.dense;
  }

  peek<T>(use: (glance: Glance) => Promise<T>): Promise<T | undefined> {
    return this.#lock.run(() => this.active.peek(use));
  }

  /** HashLife keeps what it has learnt, as the world may come back to it. */
  async putInGrid(
    setup: WorldSetup,
    contents: Contents,
    generation: bigint,
    isReturn = false,
  ): Promise<void> {
    const cells = isQuadtree(contents) ? unfoldedFor(setup, contents) : contents;
    await this.dense.restore(setup, cells, generation, isReturn && !this.isHashed);
    this.#activate(this.dense);
  }

  async putInHashLife(setup: WorldSetup, cells: PlacedCells | Quadtree, generation: bigint): Promise<void> {
    await this.adopt(await this.copyToHashLife(setup, cells, generation));
  }

  /** While the grid has the world, HashLife may work on a copy. */
  async copyToHashLife(
    setup: WorldSetup,
    cells: PlacedCells | Quadtree,
    generation: bigint,
  ): Promise<HashedUniverse> {
    if (!this.hashed || this.hashed.hasEnded)
      this.hashed = await (await import('../hashed/hashed-universe.ts')).HashedUniverse.open();
    this.hashed.mebibytes = this.mebibytes;
    await this.hashed.restore(setup, cells, generation);
    return this.hashed;
  }

  /** The copy becomes the world. */
  async adopt(copy: HashedUniverse): Promise<void> {
    this.#activate(copy);
    await this.#lock.run(() => this.dense.vacate());
  }

  /** Moves the world from where it is to the other home. */
  async cross(): Promise<void> {
    const { setup, generation } = this.active;
    const cells = await allCellsOf(this.active);
    await (this.isHashed
      ? this.putInGrid(setup, cells, generation)
      : this.putInHashLife(setup, cells, generation));
  }

  /** Whether the grid suits its life, and would if it took in `area` too. */
  async gridStillSuits(area?: Rect): Promise<boolean> {
    const life = await this.dense.bounds();
    return suitsGrid(life && area ? enclosing(life, area) : life, await this.dense.tileCount());
  }

  /** Gives back the memory of a HashLife that does not have the world. */
  async forgetHashLife(): Promise<void> {
    await this.#lock.run(() => this.hashed?.forget());
  }

  async dispose(): Promise<void> {
    await this.#lock.run(() => this.hashed?.dispose());
    await this.dense.dispose();
  }

  #activate(universe: Universe): void {
    if (universe === this.active) return;
    this.active = universe;
    this.#listener.onSwitch();
  }
}
