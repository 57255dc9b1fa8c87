// What an engine is asked for when a picture is wanted, and what it gives: one tone, from 0 to 255, for each block
// of cells. `tones.ts` says how a tone is found, and `render/` colours it.
//
// A sample takes five passes, all in whole numbers, so that every engine gives the same bytes. `changes` runs the rule
// twice on a copy of what is in view, `heat` adds up activity or density, `contrast` finds the heat's mean and spread,
// `warmth` stretches it, and `sample` gives each block its tone. Density skips the first pass, and a rule's own colours
// need only the last.

import type { Size } from '../base/geometry.ts';
import type { Rule } from '../rules/rule.ts';
import { plainWrapsOf, type Topology, type Wraps } from '../topology/topology.ts';
import { type BlockWindow, sizeInBlocks } from './block-window.ts';

/** The tones that have a meaning of their own at level 0. A block's tone simply rises with what is going on in it. */
export const TONES = {
  /** A cell that has just died. Every tone up to here is a dead cell, and tone 0 is empty space. */
  TRAIL: 88,
  /** A cell in the first of its dying states. */
  DYING: 127,
  /** A live cell that is quiet, or old. Every tone from here up is a live cell. */
  SETTLED: 160,
  NEWBORN: 255,
} as const;

/** Whether a tone is simply a state, because the rule's states are kinds of cell and not ages. See `state-tones.ts`. */
export function isToneState(rule: Rule): boolean {
  return rule.kind === 'tree' && (rule.states > 2 || rule.colours !== undefined);
}

/** A block remembers how lately something happened in it, as a freshness from 0 up to this. */
export const FRESH = 127;

export const COLOUR_MEANINGS = ['activity', 'age', 'density'] as const;
export type ColourMeaning = (typeof COLOUR_MEANINGS)[number];

/** A run of samples, of which an engine remembers the last. A clip has its own, and so leaves the screen's trails alone. */
export type Film = 'screen' | 'clip';

/** How a sample follows on from an earlier one. */
export interface Sequel {
  readonly follows: Film;
  /** The freshness that is lost. */
  readonly fade: number;
  /** Whether time has passed. If not, a cell that has vanished was erased, and leaves no trail. */
  readonly isLater: boolean;
}

export interface SampleRequest {
  readonly window: BlockWindow;
  readonly colourBy: ColourMeaning;
  /** The world's, as B0 rules depend on its parity. An engine that has stepped on since uses its own. */
  readonly generation: number;
  /** Without it, there are no ages or trails. */
  readonly sequel?: Sequel;
  /** The film that it is the latest of. A picture on the side, such as the minimap's, has none and is not remembered. */
  readonly film?: Film;
}

/** Whether a sample is a clip's first, which is the screen's picture again and may have finer blocks. */
export function isEnlargement({ film, sequel }: SampleRequest): boolean {
  return film === 'clip' && sequel?.follows === 'screen';
}

/**
 * Tones that stay in the first channel of a texture on a GPU, until the engine's next sample or its end. Each API
 * adds its handles.
 */
export interface TextureTones {
  readonly api: 'webgpu' | 'webgl2';
}

export interface Sample {
  /** The one that was asked for or, if no texture is that large, one of larger blocks over the same cells. */
  readonly window: BlockWindow;
  readonly worldSize: Size;
  /** Row by row, from the window's top left block. */
  readonly tones: Uint8Array | TextureTones;
}

/** A block is cut into this many bands, one above the other, for measuring its activity. */
export function bandsAt(level: number): number {
  return Math.min(4, 1 << level);
}

/** Heat is added up over squares of this many blocks on a side. */
export const HEAT_SIDE = 4;

/** Warmth comes from this many squares away, so that many lie round the window. */
export const SPARE_SQUARES = 4;

/** The squares are fixed to the world, so that panning does not stir them. */
export function heatSizeOf({ x, y, width, height }: BlockWindow): Size {
  const squares = (start: number, length: number): number =>
    Math.ceil(((start % HEAT_SIDE) + length) / HEAT_SIDE) + 2 * SPARE_SQUARES;
  return { width: squares(x, width), height: squares(y, height) };
}

/** Whether a window goes right round the world and meets itself, across and down. */
export function joinsOf(window: BlockWindow, topology: Topology): Wraps {
  const [wraps, world] = [plainWrapsOf(topology), sizeInBlocks(topology.size, window.level)];
  return { x: wraps.x && window.width === world.width, y: wraps.y && window.height === world.height };
}
