import { hasCode, tooLarge } from '../../base/errors.ts';
import { tickOf } from '../../base/generations.ts';
import {
  enclosing,
  formatSize,
  intersect,
  moved,
  type Rect,
  rectOf,
  sameSize,
  sizeOf,
} from '../../base/geometry.ts';
import { JobQueue } from '../../base/tasks.ts';
import { CellMap } from '../../cells/cell-map.ts';
import { countedFrom, type PlacedCells } from '../../cells/placed-cells.ts';
import { EMPTY_SOUP } from '../../cells/soup.ts';
import { outermostTiles, planesFor, sizeInTiles, TILE_LEVEL, tileKey, tileRect } from '../../cells/tiles.ts';
import { wholeWorldWindow } from '../../engines/block-window.ts';
import type { Device, Engine, Setup } from '../../engines/engine.ts';
import { createEngineOn } from '../../engines/open-device.ts';
import { type CellWindow, isSoup, type PlacedSoup, type WorldSetup } from '../universe.ts';

export type GridContents = PlacedSoup | PlacedCells;

/** All that is replaced at one instant. */
export interface Occupancy {
  readonly setup: WorldSetup;
  readonly room: Rect;
  readonly generation: bigint;
}

function bitsIn({ room, setup }: Occupancy): number {
  return room.width * room.height * planesFor(setup.rule.states);
}

function gridSetupOf({ room, setup: { edges, rule } }: Occupancy): Setup {
  return { size: sizeOf(room), edges, rule };
}

/** A device, the engine on it, and the room of the world that the engine holds. */
export class EngineGrid {
  device!: Device;
  now!: Occupancy;
  isIntact = false;
  #engine: Engine | undefined;
  #successor: Device | undefined;
  #tileCounts: Uint32Array | undefined;
  /** Held by a peek, and by whatever replaces the engine or its room. */
  readonly #lock = new JobQueue();

  /** For a call that only reads. */
  get engine(): Engine {
    return this.#engine!;
  }

  get tick(): number {
    return tickOf(this.now.generation);
  }

  get window(): CellWindow {
    const { x, y } = this.now.room;
    return {
      ...gridSetupOf(this.now),
      origin: { x, y },
      occupiedTiles: () => this.#occupiedTiles(),
      readTiles: async (keys) => new CellMap(await this.engine.readTiles(keys)),
    };
  }

  /** For a call that changes cells. */
  engineToChange(): Engine {
    this.#tileCounts = undefined;
    return this.engine;
  }

  /** The engine and its room stay as they are meanwhile. */
  hold<T>(use: () => Promise<T>): Promise<T> {
    return this.#lock.run(use);
  }

  /** Whether the engine can take that without being replaced. */
  fits({ room, setup }: Omit<Occupancy, 'generation'>): boolean {
    return (
      this.isIntact &&
      this.#engine !== undefined &&
      sameSize(room, this.now.room) &&
      planesFor(setup.rule.states) === planesFor(this.now.setup.rule.states)
    );
  }

  /** If a new engine is needed and cannot be had, nothing changes. */
  async fill(next: Occupancy, contents: GridContents): Promise<void> {
    const soup = isSoup(contents) ? contents : undefined;
    const shaped =
      soup?.shape &&
      (await (await import('../../cells/shapes/shape-soup.ts')).shapeSoup(soup.shape, soup, soup.size));
    const tiles = isSoup(contents) ? undefined : countedFrom(next.room, contents).tiles;
    const device = this.#successor ?? this.device;
    const isReused = device === this.device && this.fits(next);
    const write = async (engine: Engine): Promise<Engine> => {
      if (isReused) await engine.setRule(next.setup.rule, next.setup.edges);
      if (shaped) await engine.seedShaped(shaped);
      else if (soup || isReused) await engine.seed(soup ?? EMPTY_SOUP);
      if (tiles) await engine.writeTiles(tiles);
      return engine;
    };
    const fresh = isReused
      ? undefined
      : await createEngineOn(device, gridSetupOf(next))
          .then(write)
          .catch((cause: unknown) => this.#explain(cause, next));
    await this.hold(async () => {
      // No peek may see the cells of one room at the place of another.
      const engine = fresh ?? (await write(this.engine));
      this.now = next;
      await this.#replace(engine);
    });
  }

  /** Does work that fills the grid, on another device. If the work fails first, the old device stays. */
  async moveTo(device: Device, work: () => Promise<void>): Promise<void> {
    this.#successor = device;
    try {
      await work();
    } finally {
      this.#successor = undefined;
      if (this.device !== device) device.dispose();
    }
  }

  async population(): Promise<number> {
    return (await this.#countTiles()).reduce((sum, count) => sum + count, 0);
  }

  /** The box of the tiles that hold cells, if any do. It costs one small readback. */
  async roughBounds(): Promise<Rect | undefined> {
    const keys = await this.#occupiedTiles();
    const { room } = this.now;
    return keys.length > 0
      ? moved(intersect(keys.map(tileRect).reduce(enclosing), rectOf(room))!, room)
      : undefined;
  }

  /** The box of the cells themselves. Only the outermost tiles are read. */
  async bounds(): Promise<Rect | undefined> {
    const keys = await this.#occupiedTiles();
    if (keys.length === 0) return undefined;
    return moved((await this.window.readTiles(outermostTiles(keys))).bounds()!, this.now.room);
  }

  /** Gives up the engine and its memory until the next `fill`, and keeps the device. */
  vacate(): Promise<void> {
    return this.hold(() => this.#replace(undefined));
  }

  dispose(): Promise<void> {
    return this.hold(async () => {
      this.isIntact = false;
      await this.#engine?.dispose();
      this.#engine = undefined;
      this.device.dispose();
    });
  }

  async #replace(engine: Engine | undefined): Promise<void> {
    const old = { engine: this.#engine, device: this.device };
    this.#engine = engine;
    this.device = this.#successor ?? this.device;
    this.isIntact = true;
    this.#tileCounts = undefined;
    if (old.engine !== engine) await old.engine?.dispose();
    if (old.device !== this.device) old.device?.dispose();
  }

  /** Some drivers answer a lack of memory by dying, and asking again would only kill the next device too. */
  #explain(cause: unknown, next: Occupancy): never {
    if (!hasCode(cause, 'device-lost') || !this.now || bitsIn(next) <= bitsIn(this.now)) throw cause;
    const refusal = `The GPU gave up on a ${formatSize(next.room)} world, most likely for want of memory.`;
    throw tooLarge(`${refusal} It can hold ${formatSize(this.now.room)}.`, { cause });
  }

  async #occupiedTiles(): Promise<number[]> {
    const across = sizeInTiles(this.now.room).width;
    const keys: number[] = [];
    (await this.#countTiles()).forEach((count, index) => {
      if (count > 0) keys.push(tileKey(index % across, Math.floor(index / across)));
    });
    return keys;
  }

  async #countTiles(): Promise<Uint32Array> {
    return (this.#tileCounts ??= await this.engine.readBlocks(wholeWorldWindow(this.now.room, TILE_LEVEL)));
  }
}
