// A universe that is kept in an engine's grid, cell by cell. `grid.ts` holds the engine, `room.ts` says how an endless
// world fits in one, and `room-growth.ts` keeps it ahead of its life.

import { scramble } from '../../base/bits.ts';
import { hasCode, tooLarge } from '../../base/errors.ts';
import { least } from '../../base/generations.ts';
import { cornerOf, formatSize, MAX_SIDE, type Point, type Rect, samePoint } from '../../base/geometry.ts';
import { CellMap } from '../../cells/cell-map.ts';
import { boundsOfPlaced, countedFrom, type PlacedCells } from '../../cells/placed-cells.ts';
import { flipBits, planesFor, TILE_PLANE_WORDS } from '../../cells/tiles.ts';
import type { Device, Fingerprint } from '../../engines/engine.ts';
import { checkTopology } from '../../topology/check-topology.ts';
import { boundedSizeOf, frameOf, isUnbounded, sameTopology } from '../../topology/topology.ts';
import { extentOf } from '../extent.ts';
import { allCellsOf } from '../reading.ts';
import {
  type CellWindow,
  type Glance,
  isSoup,
  type Universe,
  type WindowNeeds,
  type WorldSetup,
} from '../universe.ts';
import { carryCells } from './carry-cells.ts';
import { glanceAt } from './glance.ts';
import { EngineGrid, type GridContents } from './grid.ts';
import { RoomGrowth } from './room-growth.ts';
import { clearanceOf, firstRooms } from './room.ts';
import { SeamWatch } from './seam-watch.ts';

/** A step that is cut short is cut to a multiple of one of these, so that the engine can find what is asleep. */
const ROUND_STEPS = [240, 48, 1];
/** The most generations that an engine is asked for at once. It is a multiple of every period of sleep. */
const LONGEST_STEP = 240n << 43n;
const NO_SHIFT: Point = { x: 0, y: 0 };

export interface DenseOptions {
  /** Without one, the first comes with `moveTo`. */
  readonly device?: Device;
  /** A peek has found the device gone. */
  readonly onLoss?: () => void;
}

export class DenseUniverse implements Universe {
  extent!: Rect;
  readonly #grid = new EngineGrid();
  readonly #growth = new RoomGrowth(this.#grid);
  readonly #onLoss: (() => void) | undefined;
  #seamWatch: SeamWatch | undefined;
  /** Life cannot reach a wall of its room, or a seam that is watched, in this many generations. */
  #safeGenerations = 0;

  constructor({ device, onLoss }: DenseOptions = {}) {
    if (device) this.#grid.device = device;
    this.#onLoss = onLoss;
  }

  get setup(): WorldSetup {
    return this.#grid.now.setup;
  }

  get generation(): bigint {
    return this.#grid.now.generation;
  }

  get isIntact(): boolean {
    return this.#grid.isIntact;
  }

  get hashScheme(): unknown {
    const { x, y, width, height } = this.#grid.now.room;
    return `${x} ${y} ${width} ${height}`;
  }

  /** There is none before the first world. */
  get device(): Device {
    return this.#grid.device;
  }

  markLost(): void {
    this.#grid.isIntact = false;
  }

  /** Does work that restores the world, on another device. If the work fails first, the old device stays. */
  moveTo(device: Device, work: () => Promise<void>): Promise<void> {
    return this.#grid.moveTo(device, work);
  }

  /** `onReach` is told when life first reaches a seam, of a generation at which nothing had crossed. It costs a few readbacks. */
  watchSeams(onReach: ((lastExact: bigint) => void) | undefined): void {
    this.#seamWatch = onReach && new SeamWatch(this.#grid, onReach);
    this.#safeGenerations = 0;
  }

  async restore(
    setup: WorldSetup,
    contents: GridContents,
    generation: bigint,
    isReturn = false,
  ): Promise<void> {
    checkTopology(setup, setup.rule.range);
    const life = !isUnbounded(setup)
      ? frameOf(setup)
      : isSoup(contents)
        ? { ...cornerOf(contents.size), ...contents.size }
        : boundsOfPlaced(contents);
    const rooms = this.#roomsFor(setup, contents, life, isReturn);
    for (const room of rooms) {
      try {
        await this.#grid.fill({ setup, room, generation }, contents);
        this.extent = extentOf(setup, life, isReturn ? this.extent : undefined);
        return this.#noteChange();
      } catch (error) {
        if (room === rooms.at(-1) || !hasCode(error, 'too-large') || hasCode(error.cause, 'device-lost'))
          throw error;
      }
    }
    throw tooLarge(`The pattern is ${formatSize(life!)}, and no side can be more than ${MAX_SIDE}.`);
  }

  async reconfigure(setup: WorldSetup, shift = NO_SHIFT): Promise<void> {
    checkTopology(setup, setup.rule.range);
    const grid = this.#grid;
    const keepsRoom =
      isUnbounded(setup) || isUnbounded(this.setup)
        ? sameTopology(setup, this.setup)
        : samePoint(shift, NO_SHIFT);
    const room = isUnbounded(setup) ? grid.now.room : frameOf(setup);
    if (!keepsRoom || !grid.fits({ setup, room }) || setup.rule.states < this.setup.rule.states) {
      const carried = await carryCells(grid.window, shift, setup);
      return this.restore(setup, carried, this.generation, true);
    }
    await grid.engineToChange().setRule(setup.rule, setup.edges);
    grid.now = { ...grid.now, setup };
    this.#noteChange();
  }

  async advance(by: bigint, milliseconds: number): Promise<void> {
    const grid = this.#grid;
    const count = Number(least(by, LONGEST_STEP));
    // A world that repeats gets no nearer to anything, however far it goes.
    const skipped =
      count > this.#safeGenerations || by > LONGEST_STEP
        ? await grid.engine.skipPeriods(count, grid.tick)
        : 0;
    if (skipped > 0)
      return this.#addGenerations(by > LONGEST_STEP ? by - (by % LONGEST_STEP) : BigInt(skipped));
    const safe = await this.#safePartOf(count);
    this.#noteSteps(await grid.engineToChange().step(safe, grid.tick, milliseconds));
  }

  async trace(count: number): Promise<Fingerprint[]> {
    const safe = await this.#safePartOf(count);
    const fingerprints = await this.#grid.engineToChange().trace(safe, this.#grid.tick);
    this.#noteSteps(safe);
    return fingerprints.map((fingerprint) => this.#located(fingerprint));
  }

  async flip(placed: PlacedCells): Promise<void> {
    const cellWindow = await this.window({
      draws: isUnbounded(this.setup) ? boundsOfPlaced(placed) : undefined,
    });
    const flips = countedFrom(cellWindow.origin, placed).tiles;
    const { tiles } = await cellWindow.readTiles([...flips.keys()]);
    for (const [key, tile] of tiles) flipBits(tile, flips.get(key)!);
    this.#noteChange();
    await this.#grid.engineToChange().writeTiles(tiles);
  }

  async population(): Promise<bigint> {
    return BigInt(await this.#grid.population());
  }

  async bounds(): Promise<Rect | undefined> {
    const life = await this.#grid.bounds();
    this.extent = extentOf(this.setup, life, this.extent);
    return life;
  }

  async fingerprint(): Promise<Fingerprint> {
    return this.#located(await this.#grid.engine.fingerprint());
  }

  async tileCount(): Promise<number> {
    return (await this.#grid.window.occupiedTiles()).length;
  }

  /** Whether it need not grow to take in an area. */
  holds(area: Rect): boolean {
    return clearanceOf(this.setup, this.#grid.now.room, area) >= 0;
  }

  async contents(mostBytes = Infinity): Promise<PlacedCells | undefined> {
    const bytes = (await this.tileCount()) * planesFor(this.setup.rule.states) * TILE_PLANE_WORDS * 4;
    // With no cells to place, only the room would show.
    if (bytes === 0) return { cells: new CellMap(), origin: cornerOf(boundedSizeOf(this.setup)) };
    return bytes <= mostBytes ? allCellsOf(this) : undefined;
  }

  async window({ draws }: WindowNeeds = {}): Promise<CellWindow> {
    const { room } = this.#grid.now;
    if (draws) await this.#growth.takeIn(draws);
    if (room !== this.#grid.now.room) this.#safeGenerations = 0;
    return this.#grid.window;
  }

  peek<T>(use: (glance: Glance) => Promise<T>): Promise<T | undefined> {
    return this.#grid.hold(async () => {
      try {
        return this.isIntact ? await use(glanceAt(this.#grid)) : undefined;
      } catch (error) {
        if (!hasCode(error, 'device-lost')) throw error;
        if (this.isIntact) this.#onLoss?.();
        return undefined;
      }
    });
  }

  /** Not awaited by play: the trial runs in the gaps. */
  async tune(): Promise<void> {
    await this.#grid.engine?.tune();
  }

  /** For while the world is elsewhere. Only `restore` may follow. */
  vacate(): Promise<void> {
    return this.#grid.vacate();
  }

  dispose(): Promise<void> {
    return this.#grid.dispose();
  }

  /** The best first. A world that goes back in time keeps its room if it can, as a new engine costs more than it saves. */
  #roomsFor(setup: WorldSetup, contents: GridContents, life: Rect | undefined, isReturn: boolean): Rect[] {
    if (!isUnbounded(setup) || isSoup(contents)) return [life!];
    const room =
      isReturn && this.isIntact && sameTopology(setup, this.setup) ? this.#grid.now.room : undefined;
    if (room && (!life || clearanceOf(setup, room, life) >= 0)) return [room];
    return firstRooms(setup, contents.origin, life ?? { ...NO_SHIFT, width: 1, height: 1 });
  }

  /** How many of `count` generations can be computed before it is time to see where life has got to. */
  async #safePartOf(count: number): Promise<number> {
    const wanted = Math.min(count, ROUND_STEPS[0]);
    if (this.#safeGenerations < wanted) {
      const guard = isUnbounded(this.setup) ? this.#growth : this.#seamWatch;
      this.#safeGenerations = (await guard?.safeGenerations(wanted)) ?? Infinity;
    }
    const safe = this.#safeGenerations;
    return safe >= count ? count : safe - (safe % ROUND_STEPS.find((round) => round <= safe)!);
  }

  #addGenerations(count: bigint): void {
    this.#grid.now = { ...this.#grid.now, generation: this.generation + count };
  }

  #noteSteps(count: number): void {
    this.#addGenerations(BigInt(count));
    this.#safeGenerations -= count;
  }

  /** Something other than the rule has changed the cells, or how they spread. */
  #noteChange(): void {
    this.#safeGenerations = 0;
    this.#seamWatch?.startOver();
  }

  /** A spaceship has the same hash in each room that follows it, so the room's place goes into the hash. */
  #located({ population, hash }: Fingerprint): Fingerprint {
    const { x, y } = this.#grid.now.room;
    return { population, hash: (hash ^ scramble(scramble(x) + y)) >>> 0 };
  }
}
