import { type Rect, type Size, wrap } from '../base/geometry.ts';
import type { Soup } from '../cells/soup.ts';
import type { Tile } from '../cells/tiles.ts';
import type { Rule } from '../rules/rule.ts';
import type { Edges, Topology } from '../topology/topology.ts';
import type { PaintRequest } from './picture.ts';

export const ENGINE_NAMES = ['webgpu', 'webgl2', 'cpu', 'reference'] as const;
export type EngineName = (typeof ENGINE_NAMES)[number];

/** Everything about a world but its cells. */
export interface Setup extends Topology {
  readonly rule: Rule;
}

/** Equal for two setups of one size exactly when the same kernel serves both. */
export function kernelKeyOf({ rule, edges }: Setup): string {
  return `${rule.id} ${edges}`;
}

/**
 * A rectangle of square blocks, each 2^level cells on a side, for levels 0 to 8. It is measured in blocks, starts
 * inside the world, is no larger than the world, and wraps round its edges.
 */
export interface BlockWindow extends Rect {
  readonly level: number;
}

/** Equal worlds on one engine have equal fingerprints. Unequal ones almost never do. */
export interface Fingerprint {
  readonly population: number;
  readonly hash: number;
}

/**
 * One world's cells and the means to advance them. A new engine is empty. Cells cross this boundary as packed
 * tiles (see `cells/tiles.ts`), whose bits beyond the world's edge are zero.
 *
 * Await each call before making the next. Only `readBlocks`, `paint` and `tune` may overlap another call.
 */
export interface Engine {
  /** The rule must need the same number of bit planes as the one it replaces. */
  setRule(rule: Rule, edges: Edges): Promise<void>;
  /** Replaces every cell. A density of 0 clears the world, at the cost of what it holds. */
  seed(soup: Soup): Promise<void>;
  /** Replaces whole tiles. */
  writeTiles(tiles: ReadonlyMap<number, Tile>): Promise<void>;
  readTiles(keys: readonly number[]): Promise<Map<number, Tile>>;
  /** Resolves when the work is really done. `generation` is the current one: B0 rules depend on its parity. */
  step(count: number, generation: number): Promise<void>;
  fingerprint(): Promise<Fingerprint>;
  /** Steps, and fingerprints the world after each generation. */
  trace(count: number, generation: number): Promise<Fingerprint[]>;
  /** For each block, row by row, how many of its cells are not in state 0. At level 0, the cell's state. */
  readBlocks(window: BlockWindow): Promise<Uint32Array>;
  /** One coloured pixel for each block. Needs a browser. */
  paint(request: PaintRequest): Promise<ImageBitmap>;
  /** Looks for a faster way to step this world, if the engine has a choice. Cheap after the first time. */
  tune(): Promise<void>;
  dispose(): Promise<void>;
}

export interface DeviceListener {
  /** Something the user should know, though work goes on. */
  onNotice(message: string): void;
  /** The device and every engine on it are gone. */
  onLost(): void;
}

/** A GPU, a worker or this thread: somewhere that engines can be made. */
export interface Device {
  readonly engineName: EngineName;
  /** The hardware's name, for people. */
  readonly description: string;
  /** Whether this is a GPU emulated in software. */
  readonly emulated: boolean;
  /** Rejects with `too-large` when the world does not fit. */
  createEngine(setup: Setup): Promise<Engine>;
  dispose(): void;
}

export function sizeInBlocks({ width, height }: Size, level: number): Size {
  return { width: Math.ceil(width / 2 ** level), height: Math.ceil(height / 2 ** level) };
}

export function wholeWorldWindow(size: Size, level: number): BlockWindow {
  return { level, x: 0, y: 0, ...sizeInBlocks(size, level) };
}

function blocksAlong(
  start: number,
  length: number,
  worldLength: number,
  side: number,
): [first: number, count: number] {
  const all = Math.ceil(worldLength / side);
  const from = wrap(start, worldLength);
  const [first, to] = [Math.floor(from / side), from + length];
  const end = to <= worldLength ? Math.ceil(to / side) : all + Math.ceil((to - worldLength) / side);
  return end - first >= all ? [0, all] : [first, end - first];
}

/** The smallest window that covers some cells, which may lie across the seams. */
export function windowOver(cells: Rect, size: Size, level: number): BlockWindow {
  const [x, width] = blocksAlong(cells.x, cells.width, size.width, 2 ** level);
  const [y, height] = blocksAlong(cells.y, cells.height, size.height, 2 ** level);
  return { level, x, y, width, height };
}
