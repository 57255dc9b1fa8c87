import type { Size } from '../../base/geometry.ts';
import { sizeInTiles, TILE_PLANE_WORDS } from '../../cells/tiles.ts';
import type { StatsLog, Stepper, TileList } from '../tiled/backend.ts';
import type { KernelShape } from './kernel-shape.ts';
import type { Bindings, List, Passes, PassOptions } from './passes.ts';
import type { ShaderValues } from './shader-template.ts';
import type { RuleSyntax } from './shader-values.ts';

/** Computes those tiles of one buffer of cells. The shader's `source` is the other buffer. */
export type CellPass = (into: 'front' | 'back', tiles: TileList, bindings: Bindings) => void;

/** Computes a slot of the target for each tile of the front buffer, from `firstSlot` on. */
export type SlotPass = (target: List, tiles: TileList, firstSlot: number, bindings: Bindings) => void;

export interface SlotShape {
  /** How many rows of the target a slot has. */
  readonly rows: number;
  /** How many workgroups of the WGSL shader share a tile. */
  readonly workgroups: number;
}

/** The two levels of the density pyramid, by their names in the shader `blocks`. */
export type PyramidLists = Readonly<Record<'block_counts' | 'tile_stats', List>>;

/** One world's memory in WebGPU or WebGL2. The shaders of its passes get all that the shader `world` declares. */
export interface GpuWorld extends Pick<Passes, 'tablePass'> {
  readonly passes: Passes;
  readonly size: Size;
  readonly planes: number;
  readonly syntax: RuleSyntax;
  readonly longestSampleSide: number;
  readonly pyramid: PyramidLists;
  /** Tells which of the two buffers is in front, by identity. */
  readonly front: object;
  swap(): void;
  cellPass(shader: string, options?: PassOptions): Promise<CellPass>;
  slotPass(shader: string, shape: SlotShape): Promise<SlotPass>;
  // The next three run every generation, so each API has its own fastest way. WebGPU makes no bind group for a run.
  /** `phases` has the shader's values for each of the rule's phases. */
  stepKernel(shape: KernelShape, phases: readonly ShaderValues[]): Promise<Stepper['run']>;
  measureKernel(): Promise<(tiles: TileList) => void>;
  openStatsLog(entries: number): Promise<StatsLog>;
  dispose(): void;
}

/** In the WGSL shaders that have a thread for each texel, a workgroup takes 32 of a tile's 256 rows. */
export const WORKGROUPS_PER_TILE = 8;

/** An entry of the pyramid's lower level holds four blocks side by side. */
export const PYRAMID_ENTRIES_PER_TILE: Size = { width: 2, height: 8 };

export function createPyramid(passes: Passes, world: Size): PyramidLists {
  const tiles = sizeInTiles(world);
  const { width, height } = PYRAMID_ENTRIES_PER_TILE;
  return {
    block_counts: passes.createList({ width: tiles.width * width, height: tiles.height * height }, 4),
    tile_stats: passes.createList(tiles, 2),
  };
}

/** Room for that many packed tiles. A row is one plane of one tile. */
export function createPackedTiles({ passes, planes }: GpuWorld, tiles: number): List {
  return passes.createList({ width: TILE_PLANE_WORDS / 4, height: tiles * planes }, 4);
}

/** The pass that fills a list of packed tiles. */
export function packingPass(world: GpuWorld): Promise<SlotPass> {
  return world.slotPass('read-tiles', { rows: world.planes, workgroups: WORKGROUPS_PER_TILE });
}
