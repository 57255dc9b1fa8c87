import type { ShapedSoup } from '../../cells/shaped-soup.ts';
import type { SoupKey } from '../../cells/soup.ts';
import type { BlockWindow } from '../block-window.ts';
import type { Setup } from '../engine.ts';
import type { Sample, SampleRequest } from '../sampling.ts';

/** Tile keys. A list is never changed, so a back end may keep its upload for as long as it sees the same one. */
export type TileList = Uint32Array<ArrayBuffer>;

/** The density pyramid has two levels: the lower counts blocks of 32×32 cells, and the upper counts tiles. */
export const PYRAMID_LEVEL = 5;

/** Gathers the top of the pyramid on the device, generation after generation, to be read back at once. */
export interface StatsLog {
  /** Adds an entry, from the pyramid as it is now. */
  append(): void;
  /** Ends the log. Each entry is a population and a hash for every row of tiles. */
  read(): Promise<Uint32Array>;
}

/** A kernel made ready to run over some part of the world. */
export interface PreparedRun {
  /** How many whole tiles a pass is worth. */
  readonly cost: number;
  run(generation: number): void;
}

/** A compiled kernel. */
export interface Stepper {
  /** How many generations one run advances. */
  readonly generations: number;
  /** For a slow kernel: about how many times longer than usual a tile takes, so that slices may have fewer. */
  readonly tileCost?: number;
  /** Computes those tiles of the back buffer from the front buffer, which is at `generation`. */
  run(tiles: TileList, generation: number): void;
  /** For a kernel that can do less than whole tiles: passes that need only get each tile's `Box` right. */
  within?(tiles: TileList, boxes: Int32Array): PreparedRun;
}

/**
 * Copies of some tiles from a few generations ago, kept on the device in numbered slots. Comparing with them shows,
 * cell for cell, what has not repeated.
 */
export interface TileCopies {
  /** How many slots there are. None, if the device had no memory left. */
  readonly capacity: number;
  /** Copies tiles of the front buffer to the slots from `firstSlot` on. */
  keep(tiles: TileList, firstSlot: number): void;
  /** For each tile, the `Box` round the cells that differ from its copy. */
  compare(tiles: TileList, firstSlot: number): Promise<Int32Array>;
  /**
   * Puts back, from the copies that the last `keep` made in the first slots, all of each tile but its `Box` in
   * `trusted`, and then compares. The buffer that was in front at that `keep` is in front again afterwards, so other
   * tiles are as they were.
   */
  mend(tiles: TileList, trusted: Int32Array<ArrayBuffer>): Promise<Int32Array>;
}

/** What a `Shortcut` has done: those tiles of the front buffer have changed, at the cost of so many tiles' generations. */
export interface ShortcutStep {
  readonly generations: number;
  readonly tiles: TileList;
  readonly cost: number;
}

/** A back end's own way to advance a world in which little is awake. The back end leaves it when anything else changes a cell. */
export interface Shortcut {
  readonly isTaken: boolean;
  /** It goes by whole steps of so many generations. */
  readonly stride: number;
  /** Takes it, if it is time to try and `limit` is enough to go on. Says how far to go plainly before asking again. */
  consider(setup: Setup, limit: number, tilesWithLife: () => TileList): number;
  /** Goes on for a millisecond or two. If plain passes over so many tiles would be quicker, it is left instead. */
  step(limit: number, plainTiles: number): ShortcutStep;
  /** So many generations have been made in another way. */
  notePassed(generations: number): void;
}

/** A device's commands, which it carries out in order. */
export interface CommandQueue {
  /** Lets the device begin on what has been asked for so far. */
  flush(): void;
  /** Resolves when everything asked for so far is done. */
  finish(): Promise<void>;
}

/**
 * What WebGPU, WebGL2 and WebAssembly each provide: two buffers of cells, and kernels that run over a list of
 * tiles. Work happens in the order of the calls, though perhaps later. `TiledEngine` decides what to run and when.
 */
export interface Backend extends CommandQueue {
  /** The most blocks on a side of a sample, where there is a limit. */
  readonly longestSampleSide?: number;
  readonly shortcut?: Shortcut;
  /** Exchanges the front and back buffers: the ping-pong. */
  swap(): void;
  seed(tiles: TileList, soup: SoupKey): void;
  /** Gives a function that seeds tiles. Its kernel is compiled only when a world first needs it. */
  shapedSeeder(soup: ShapedSoup): Promise<(tiles: TileList) => void>;
  /** `words` holds the tiles one after another, each with all its planes. */
  write(tiles: TileList, words: Uint32Array<ArrayBuffer>): void;
  read(tiles: TileList): Promise<Uint32Array<ArrayBuffer>>;
  /** Brings the density pyramid up to date for those tiles. */
  measure(tiles: TileList): void;
  /** The top of the pyramid as it is now: a population and a hash for every tile of some rows of tiles. */
  readTileStats(firstRow: number, rows: number): Promise<Uint32Array>;
  /** A log with room for that many entries. A back end that reads for nothing has none. */
  openStatsLog?(entries: number): Promise<StatsLog>;
  readBlocks(window: BlockWindow): Promise<Uint32Array>;
  /** `generationNow` gives the front buffer's, which may move on while a shader compiles. */
  sample(request: SampleRequest, setup: Setup, generationNow: () => number): Promise<Sample>;
  /** Called once at most. */
  createTileCopies(): Promise<TileCopies>;
  dispose(): void;
}

/** Where an engine gets its kernels. */
export interface Kernels {
  /** The kernel that advances the most generations at once without passing `limit`. */
  stepperFor(setup: Setup, limit: number): Promise<Stepper>;
  tune(setup: Setup): Promise<void>;
  /** Runs a job when no timed trial is using the device. */
  exclusively<T>(job: () => Promise<T>): Promise<T>;
}
