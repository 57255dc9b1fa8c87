// The library's contract. Everything in this file keeps working in every later release.

import type { Census } from '../analysis/census/census.ts';
import type { StopCondition, StopReason } from '../analysis/stop/stop-conditions.ts';
import type { EngineName } from '../engines/engine.ts';
import type { PatternSource } from '../formats/read.ts';
import type { Format } from '../formats/write.ts';
import type { LifeOptions } from '../simulation/options.ts';
import type { Edges } from '../topology/topology.ts';

export interface Status {
  readonly engine: EngineName;
  readonly width: number;
  readonly height: number;
  readonly edges: Edges;
  readonly rule: string;
  readonly generation: number;
  /** Every cell that is not in state 0. */
  readonly population: number;
  readonly playing: boolean;
  /** The seed of the soup, if the world began as one. */
  readonly seed?: number;
  /** Known once a `repeat` or `still` condition has been met. */
  readonly period?: number;
  /** The condition that stopped the world at this generation, if one did. */
  readonly stoppedBy?: StopReason;
}

export interface LoadResult {
  /** Whatever had to be assumed, ignored or moved, in plain words. */
  readonly warnings: readonly string[];
}

/**
 * A world. Calls take effect in the order made. Bad input rejects with a `LifeError` and leaves the world as it
 * was. Coordinates are Golly's: (0, 0) is the middle, x grows right and y down.
 */
export interface LifeApi {
  /** A new world at generation 0. Options that are left out keep their values. */
  reset(options?: LifeOptions): Promise<void>;
  /** A new world from a pattern in any format. Rule, size and edges come from `options`, else from the file. */
  load(source: PatternSource, options?: LifeOptions): Promise<LoadResult>;
  /** Resolves when the generations are really computed. */
  step(count?: number): Promise<void>;
  play(): void;
  pause(): void;
  status(): Promise<Status>;
  export(format?: Format): Promise<string>;
  getCell(x: number, y: number): Promise<number>;
  setCell(x: number, y: number, state: number | boolean): Promise<void>;
  /** Plays until the condition holds. If paused before that, it resolves then, with no `stoppedBy`. */
  runUntil(condition: StopCondition): Promise<Status>;
  /** Goes back or forward to exactly that generation, through any edits on the way. */
  seek(generation: number): Promise<void>;
  census(): Promise<Census>;
  dispose(): Promise<void>;
}
