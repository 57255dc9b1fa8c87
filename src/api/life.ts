// The library's contract. Everything in this file keeps working in every later release.

import type { Census } from '../analysis/census/census.ts';
import type { StopCondition } from '../analysis/stop/stop-conditions.ts';
import type { Identity } from '../analysis/identity/types.ts';
import type { PatternSource } from '../formats/read.ts';
import type { FileIn, Format } from '../formats/write.ts';
import type { LifeOptions } from '../simulation/options.ts';
import type { LoadResult } from '../simulation/start/world-starter.ts';
import type { Status } from '../simulation/status.ts';
import type { IdentifyOptions } from '../analysis/identity/identify.ts';

/** How `put` lays a pattern down: it is turned, flipped, placed and then run, in that order. */
export interface PutOptions {
  /** With `y`, the top left corner of the box round the live cells, before any `phase`. Both are 0 by default. */
  readonly x?: number;
  readonly y?: number;
  /** Quarter turns clockwise, or sixths under a hexagonal rule. Below 0 they go anticlockwise. */
  readonly turns?: number;
  /** `true` or `x` exchanges left and right, and `y` top and bottom. */
  readonly flip?: boolean | 'x' | 'y';
  /** The generations that it first runs by itself, up to 10,000. A spaceship moves on meanwhile, or below 0 back. */
  readonly phase?: number;
}

/** A rectangle of cells, by its top left corner. */
export interface Region {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface CallOptions {
  /** Ends the work, which then rejects with the code `cancelled`. The world is whole, at some generation on the way. */
  readonly signal?: AbortSignal;
}

/**
 * A world. Calls take effect in the order made. Bad input rejects with a `LifeError` and leaves the world as it
 * was. Coordinates are Golly's: (0, 0) is the middle, x grows right and y down.
 */
export interface Life {
  /** A new world at generation 0. The start, rule and seed that are left out stay, as do a size, edges and density once named. */
  reset(options?: LifeOptions): Promise<void>;
  /** A new world from a pattern in any format. Rule, size and edges come from `options`, else from the file, which by default gets the open plane. */
  load(source: PatternSource, options?: LifeOptions): Promise<LoadResult>;
  /** Resolves when the generations are really computed. From 2⁵³ on, give a bigint, or text such as `1e18` or `2^62`. */
  step(count?: number | bigint | string, options?: CallOptions): Promise<void>;
  play(): void;
  pause(): void;
  status(): Promise<Status>;
  /** Text, or bytes for `mat` and `npy`. */
  export<F extends Format = 'rle'>(format?: F): Promise<FileIn<F>>;
  getCell(x: number, y: number): Promise<number>;
  setCell(x: number, y: number, state: number | boolean): Promise<void>;
  /** Adds the live cells of a pattern in any format, or of a built-in one by its name. The rule and the generation stay. */
  put(source: PatternSource, options?: PutOptions, callOptions?: CallOptions): Promise<LoadResult>;
  /** The states of a rectangle's cells, row by row. */
  getCells(region: Region): Promise<Uint8Array>;
  /** Plays until the condition holds. If paused before that, it resolves then, with no `stoppedBy`. */
  runUntil(condition: StopCondition, options?: CallOptions): Promise<Status>;
  /** Goes back or forward to exactly that generation, through any edits on the way. */
  seek(generation: number | bigint | string, options?: CallOptions): Promise<void>;
  census(options?: CallOptions): Promise<Census>;
  /** What the world's cells are as one pattern, alone on the open plane. It works on a copy, so the world may go on. */
  identify(options?: IdentifyOptions): Promise<Identity>;
  /** Frees the engine. A step that is still running after half a second is ended, and rejects. */
  dispose(): Promise<void>;
}
