// The universe of a simulation: a grid or HashLife, whichever the user has named or, under `auto`, whichever is quicker
// at the time. The cells cross over whole, between two calls, and no cell depends on where they are. `referee.ts` says
// when they should.

import type { Clock } from '../../base/clock.ts';
import { hasCode, messageOf, tooLarge } from '../../base/errors.ts';
import { enclosing, type Point, type Rect } from '../../base/geometry.ts';
import { JobQueue } from '../../base/tasks.ts';
import { boundsOfPlaced, type PlacedCells } from '../../cells/placed-cells.ts';
import { EMPTY_SOUP } from '../../cells/soup.ts';
import { TILE_PLANE_WORDS } from '../../cells/tiles.ts';
import { bytesOfQuadtree, isQuadtree, type Quadtree, treeOf } from '../../cells/tree/quadtree.ts';
import type { Device, Fingerprint } from '../../engines/engine.ts';
import type { Pace } from '../../engines/hashlife/leap-sizer.ts';
import { MEMORY, obstacleToHashLife } from '../../engines/hashlife/reach.ts';
import type { EngineChoice } from '../../engines/open-device.ts';
import { centred, frameOf } from '../../topology/topology.ts';
import { carryCells } from '../dense/carry-cells.ts';
import { DenseUniverse } from '../dense/dense-universe.ts';
import type { HashedUniverse } from '../hashed/hashed-universe.ts';
import { allCellsOf } from '../reading.ts';
import {
  type CellWindow,
  type Contents,
  type Glance,
  isSoup,
  type Universe,
  type WindowNeeds,
  type WorldSetup,
} from '../universe.ts';
import { guessGridMs, MARGIN, Referee, type Stint, suitsGrid } from './referee.ts';
import { Trial } from './trial.ts';

/** While HashLife has the world, the grid keeps its device, and nothing more than this. */
const NOTHING = { width: 1, height: 1 };
/** An engine that does what it is asked in less than this is holding nobody up, and is left alone. */
const NOTICEABLE_MS = 8;

const FEW_TILES = 16;

/** The engine that is at work, for people. */
export interface WorkingEngine extends Pick<Device, 'description' | 'emulated'> {
  readonly engineName: Exclude<EngineChoice, 'auto'>;
}

const HASHLIFE: WorkingEngine = {
  engineName: 'hashlife',
  description: 'WebAssembly SIMD, as a tree',
  emulated: false,
};

export interface SwitchingListener {
  /** A peek has found the device gone. */
  onLoss(): void;
  /** The world has moved between the grid and HashLife. */
  onSwitch(): void;
  onNotice(message: string): void;
}

export class SwitchingUniverse implements Universe {
  /** These two take effect at the next `restore`. */
  choice: EngineChoice = 'auto';
  mebibytes: number = MEMORY.usual;
  readonly #dense: DenseUniverse;
  readonly #clock: Clock;
  readonly #listener: SwitchingListener;
  /** Held by a peek, and by whatever empties the universe that has just lost the world. */
  readonly #lock = new JobQueue();
  #hashed: HashedUniverse | undefined;
  #active: Universe;
  #referee = new Referee();
  #trial: Trial | undefined;

  constructor(clock: Clock, listener: SwitchingListener) {
    this.#clock = clock;
    this.#listener = listener;
    this.#active = this.#dense = new DenseUniverse({ onLoss: () => listener.onLoss() });
  }

  get setup(): WorldSetup {
    return this.#active.setup;
  }

  get generation(): bigint {
    return this.#active.generation;
  }

  get isIntact(): boolean {
    return this.#dense.isIntact && this.#active.isIntact;
  }

  get extent(): Rect {
    return this.#active.extent;
  }

  get hashScheme(): unknown {
    return this.#active.hashScheme;
  }

  /** The grid's, whether or not it has the world. */
  get device(): Device {
    return this.#dense.device;
  }

  get engine(): WorkingEngine {
    return this.#isHashed ? HASHLIFE : this.device;
  }

  markLost(): void {
    this.#dense.markLost();
  }

  /** See `DenseUniverse`. */
  moveTo(device: Device, work: () => Promise<void>): Promise<void> {
    return this.#dense.moveTo(device, work);
  }

  watchSeams(onReach: ((lastExact: bigint) => void) | undefined): void {
    this.#dense.watchSeams(onReach);
  }

  async tune(): Promise<void> {
    if (!this.#isHashed) await this.#dense.tune();
  }

  async restore(setup: WorldSetup, contents: Contents, generation: bigint, isReturn = false): Promise<void> {
    await this.#endTrial();
    if (!isReturn) this.#referee = new Referee();
    const mayHash = this.#mayHash(setup);
    const isNamed = this.choice === 'hashlife';
    if (isSoup(contents)) {
      // Only a grid can make a soup.
      await this.#restoreDense(setup, contents, generation, isReturn);
      if (mayHash && isNamed) await this.#moveToHashLife();
    } else if (mayHash && (isNamed || (isReturn && this.#isHashed) || !(await beginsInGrid(contents)))) {
      await this.#restoreHashed(setup, contents, generation);
    } else {
      await this.#withRoom(
        () => this.#restoreDense(setup, contents, generation, isReturn),
        mayHash && (() => this.#restoreHashed(setup, contents, generation)),
      );
    }
    if (isReturn || this.#isHashed) return;
    await this.#lock.run(() => this.#hashed?.forget());
    this.#tellOfObstacle();
  }

  async reconfigure(setup: WorldSetup, shift: Point = { x: 0, y: 0 }): Promise<void> {
    await this.#endTrial();
    if (!this.#isHashed) {
      const wasBarred = !this.#mayHash(this.setup);
      await this.#dense.reconfigure(setup, shift);
      if (this.choice === 'hashlife' && this.#mayHash(setup)) await this.#moveToHashLife();
      if (wasBarred) return;
    } else if (this.#mayHash(setup)) await this.#active.reconfigure(setup);
    else {
      const frame = frameOf(setup);
      const kept = await this.#active.window({
        reads: { ...frame, x: frame.x - shift.x, y: frame.y - shift.y },
      });
      await this.#restoreDense(setup, await carryCells(kept, shift, setup), this.generation, true);
    }
    this.#tellOfObstacle();
  }

  async advance(by: bigint, milliseconds: number, pace: Pace = 'jump'): Promise<void> {
    if (this.#trial && (await this.#followTrial(this.#trial, by, pace))) return;
    const from = this.generation;
    const stint = await this.#timed(() => this.#active.advance(by, milliseconds, pace));
    const left = from + by - this.generation;
    if (!stint || (left === 0n && stint.milliseconds < NOTICEABLE_MS)) return;
    if (this.#isHashed) await this.#considerGrid(stint);
    else if (!this.#trial) await this.#considerTrial(stint, pace === 'jump' ? Number(left) : 0);
  }

  async trace(count: number): Promise<Fingerprint[]> {
    await this.#endTrial();
    let fingerprints: Fingerprint[] = [];
    const stint = await this.#timed(async () => void (fingerprints = await this.#active.trace(count)));
    if (stint && this.#isHashed && stint.milliseconds >= NOTICEABLE_MS) await this.#considerGrid(stint);
    return fingerprints;
  }

  async flip(flips: PlacedCells): Promise<void> {
    await this.#endTrial();
    await this.#makeWayFor(boundsOfPlaced(flips));
    await this.#onEither(() => this.#active.flip(flips));
  }

  population(): Promise<bigint> {
    return this.#active.population();
  }

  bounds(): Promise<Rect | undefined> {
    return this.#active.bounds();
  }

  fingerprint(): Promise<Fingerprint> {
    return this.#active.fingerprint();
  }

  contents(mostBytes?: number): Promise<PlacedCells | Quadtree | undefined> {
    return this.#active.contents(mostBytes);
  }

  async window(needs?: WindowNeeds): Promise<CellWindow> {
    await this.#makeWayFor(needs?.draws);
    return this.#onEither(() => this.#active.window(needs));
  }

  peek<T>(use: (glance: Glance) => Promise<T>): Promise<T | undefined> {
    return this.#lock.run(() => this.#active.peek(use));
  }

  async dispose(): Promise<void> {
    await this.#endTrial();
    await this.#lock.run(() => this.#hashed?.dispose());
    await this.#dense.dispose();
  }

  get #isHashed(): boolean {
    return this.#active !== this.#dense;
  }

  #mayHash(setup: WorldSetup): boolean {
    return (this.choice === 'auto' || this.choice === 'hashlife') && !obstacleToHashLife(setup);
  }

  #tellOfObstacle(): void {
    const obstacle = this.choice === 'hashlife' && obstacleToHashLife(this.setup);
    if (obstacle)
      this.#listener.onNotice(`${obstacle}, so this world is on the ${this.device.engineName} engine.`);
  }

  #activate(universe: Universe): void {
    if (universe === this.#active) return;
    this.#active = universe;
    this.#listener.onSwitch();
  }

  async #restoreDense(
    setup: WorldSetup,
    contents: Contents,
    generation: bigint,
    isReturn: boolean,
  ): Promise<void> {
    const cells = isQuadtree(contents) ? await unfoldedFor(contents, setup, this.choice) : contents;
    await this.#dense.restore(setup, cells, generation, isReturn);
    this.#activate(this.#dense);
  }

  async #load(setup: WorldSetup, cells: PlacedCells | Quadtree, generation: bigint): Promise<HashedUniverse> {
    if (this.#hashed?.hasEnded ?? true)
      this.#hashed = await (await import('../hashed/hashed-universe.ts')).HashedUniverse.open();
    const hashed = this.#hashed!;
    hashed.mebibytes = this.mebibytes;
    await hashed.restore(setup, cells, generation);
    return hashed;
  }

  async #restoreHashed(setup: WorldSetup, cells: PlacedCells | Quadtree, generation: bigint): Promise<void> {
    await this.#adopt(await this.#load(setup, cells, generation));
  }

  async #adopt(hashed: HashedUniverse): Promise<void> {
    this.#activate(hashed);
    const idle = centred({ size: NOTHING, edges: 'dead' as const, rule: hashed.setup.rule });
    await this.#lock.run(() => this.#dense.restore(idle, { ...EMPTY_SOUP, size: NOTHING }, 0n));
  }

  async #moveToHashLife(): Promise<void> {
    await this.#endTrial();
    await this.#restoreHashed(this.setup, await allCellsOf(this.#dense), this.generation);
  }

  /** If a grid has no room for some work, there may be another way. */
  async #withRoom<T>(work: () => Promise<T>, otherwise: false | (() => Promise<T>)): Promise<T> {
    try {
      return await work();
    } catch (error) {
      const isFull = hasCode(error, 'out-of-room') || hasCode(error, 'too-large');
      if (!otherwise || !isFull || hasCode(error.cause, 'device-lost')) throw error;
      return otherwise();
    }
  }

  #onEither<T>(work: () => Promise<T>): Promise<T> {
    const mayMove = !this.#isHashed && this.#mayHash(this.setup);
    return this.#withRoom(work, mayMove && (() => this.#moveToHashLife().then(work)));
  }

  /** A grid that would be mostly empty, once it took in `area` too, hands the world over. */
  async #makeWayFor(area: Rect | undefined): Promise<void> {
    if (!area || this.#isHashed || !this.#mayHash(this.setup) || this.#dense.holds(area)) return;
    if (!(await this.#stillSuitsGrid(area))) await this.#moveToHashLife();
  }

  async #stillSuitsGrid(area?: Rect): Promise<boolean> {
    const life = await this.#dense.bounds();
    return suitsGrid(life && area ? enclosing(life, area) : life, await this.#dense.tileCount());
  }

  /** Times some stepping. It gives nothing if there is no other engine to think of, or if the world has moved. */
  async #timed(work: () => Promise<void>): Promise<Stint | undefined> {
    if (this.choice !== 'auto' || !this.#mayHash(this.setup)) return void (await work());
    const active = this.#active;
    const { generation, hashScheme } = active;
    const start = this.#clock.now();
    await this.#onEither(work);
    const milliseconds = this.#clock.now() - start;
    if (hashScheme === this.hashScheme)
      return { generations: Number(this.generation - generation), milliseconds };
    // The grid has grown. The time that took says nothing of its speed.
    if (!this.#isHashed && !(await this.#stillSuitsGrid())) await this.#moveToHashLife();
    return undefined;
  }

  async #considerTrial(stint: Stint, left: number): Promise<void> {
    const allowedMs = this.#referee.noteGrid(stint, left);
    if (allowedMs === 0 || !this.#referee.canAfford(allowedMs, await this.#dense.tileCount())) return;
    const { setup, generation } = this;
    const cells = await allCellsOf(this.#dense);
    const makeCopy = (): Promise<HashedUniverse> => this.#load(setup, cells, generation);
    this.#trial = new Trial(makeCopy, this.#clock, allowedMs, this.#referee.gridMs / MARGIN);
  }

  /**
   * A world that is watched plays on in the grid meanwhile, so that nothing stalls. In a jump the grid waits, and what
   * HashLife has done then counts if it wins. Says whether this turn has been used up.
   */
  async #followTrial(trial: Trial, by: bigint, pace: Pace): Promise<boolean> {
    const now = this.generation;
    const leadOf = (): bigint => (trial.copy?.generation ?? now) - now;
    if (pace === 'smooth') trial.proceed(by, pace);
    else {
      await trial.idle();
      if (leadOf() < by) trial.proceed(by - (leadOf() > 0n ? leadOf() : 0n), pace);
      await trial.idle();
    }
    const isOnTheWay = pace === 'jump' && leadOf() > 0n && leadOf() <= by;
    if (isOnTheWay && (trial.verdict === 'won' || leadOf() === by)) {
      this.#trial = undefined;
      await this.#adopt(trial.copy!);
      return true;
    }
    if (trial.verdict === 'won') await this.#moveToHashLife();
    else if (trial.verdict === 'lost' || (pace === 'jump' && leadOf() > by)) await this.#endTrial();
    return pace === 'jump' && this.#trial !== undefined;
  }

  async #endTrial(): Promise<void> {
    const trial = this.#trial;
    if (!trial) return;
    this.#trial = undefined;
    await trial.idle();
    if (trial.verdict !== 'won') this.#referee.noteLostTrial(trial.milliseconds);
  }

  async #considerGrid(stint: Stint): Promise<void> {
    const hashed = this.#hashed!;
    const all = this.#referee.noteHashLife(stint);
    const life = all && (await hashed.bounds());
    if (!life || !suitsGrid(life, Infinity)) return;
    const tiles = await hashed.tileCount();
    const gridMs = guessGridMs(this.device, this.setup.rule, tiles);
    if (!suitsGrid(life, tiles) || !this.#referee.favoursGrid(all, Number(hashed.pending), gridMs, tiles))
      return;
    const move = async (): Promise<void> =>
      this.#restoreDense(this.setup, await allCellsOf(hashed), this.generation, true);
    await this.#withRoom(move, async () => undefined);
  }
}

/** A tree stays one if it is large and repeats itself. */
async function beginsInGrid(contents: PlacedCells | Quadtree): Promise<boolean> {
  if (!isQuadtree(contents)) return suitsGrid(boundsOfPlaced(contents), contents.cells.tiles.size);
  const { boundsOfTree, plainRect, tileCountOf } = await import('../../cells/tree/tree-measures.ts');
  const tree = treeOf(contents);
  const life = boundsOfTree(tree);
  const tiles = tileCountOf(tree);
  const isPlain =
    tiles <= FEW_TILES || bytesOfQuadtree(contents) >= (tiles * tree.planes * TILE_PLANE_WORDS * 4) / 4;
  return isPlain && suitsGrid(life && plainRect(life), tiles);
}

async function unfoldedFor(tree: Quadtree, setup: WorldSetup, choice: EngineChoice): Promise<PlacedCells> {
  const { unfolded } = await import('../../cells/tree/unfolded.ts');
  try {
    return unfolded(tree);
  } catch (cause) {
    const obstacle = obstacleToHashLife(setup);
    const advice = obstacle ? `${obstacle}.` : `The ${choice} engine is a grid. Choose auto or hashlife.`;
    throw tooLarge(`${messageOf(cause)} ${advice}`, { cause });
  }
}
