// A sample has one tone, from 0 to 255, for each block of cells. A tone stands for a state and an age, or for a
// density, and is remembered for the next sample: that is all there is to ageing and to trails. `render/` colours it.
// `sample.wgsl` and `sample.glsl` repeat the two tone functions, and the conformance suite holds them to it.

import { type Point, type Size, wrap } from '../base/geometry.ts';
import { type BlockWindow, sizeInBlocks } from './block-window.ts';

/** The tones that have a meaning of their own. Tone 0 is empty space. */
export const TONES = {
  /** The sparsest block that is not empty: bright enough that a lone glider shows. */
  SPARSE: 64,
  /** A cell that has just died. */
  TRAIL: 88,
  /** A cell in the first of its dying states. */
  DYING: 127,
  /** A cell that has long been alive. Every tone from here up is a live cell. */
  SETTLED: 160,
  /** A live cell whose age is unknown. */
  LIVE: 208,
  NEWBORN: 255,
} as const;

/** Stands for the previous tone of a block that was not in the previous sample. */
export const NO_TONE = 256;

export interface SampleRequest {
  readonly window: BlockWindow;
  /** The 256ths of a trail that survive since the previous sample: 256 if time stood still, 0 to forget. */
  readonly persistence: number;
}

/** Tones that stay in a texture on a GPU, until the engine's next sample or its end. Each API adds its handles. */
export interface TextureTones {
  readonly api: 'webgpu' | 'webgl2';
}

export interface Sample {
  readonly window: BlockWindow;
  readonly worldSize: Size;
  /** Row by row, from the window's top left block. */
  readonly tones: Uint8Array | TextureTones;
}

/** How a sample relates to the one before. */
export interface Overlap {
  /** Add this to a block's position, modulo the world's size in blocks, to find it in the previous sample. */
  readonly shift: Point;
  /** Empty when nothing carries over. */
  readonly previousSize: Size;
}

export function overlapOf(request: SampleRequest, previous: BlockWindow | undefined, world: Size): Overlap {
  const { window, persistence } = request;
  if (previous?.level !== window.level || persistence === 0) {
    return { shift: { x: 0, y: 0 }, previousSize: { width: 0, height: 0 } };
  }
  const blocks = sizeInBlocks(world, window.level);
  const shift = {
    x: wrap(window.x - previous.x, blocks.width),
    y: wrap(window.y - previous.y, blocks.height),
  };
  return { shift, previousSize: previous };
}

/** The tone of a single cell. */
export function toneOfCell(state: number, states: number, previous: number, persistence: number): number {
  if (state > 1) return TONES.DYING - Math.floor(((TONES.DYING - 32) * (state - 2)) / (states - 2));
  if (state === 1) {
    if (previous === NO_TONE) return TONES.LIVE;
    if (previous < TONES.SETTLED) return TONES.NEWBORN;
    return TONES.SETTLED + (((previous - TONES.SETTLED) * persistence) >> 8);
  }
  if (previous === NO_TONE) return 0;
  // A cell that vanished while time stood still was erased, and leaves no trail.
  if (previous > TONES.TRAIL) return persistence === 256 ? 0 : TONES.TRAIL;
  return (previous * persistence) >> 8;
}

/** The tone of a block of cells. It rises steeply at first, to tell ash from empty space and from soup. */
export function toneOfBlock(count: number, area: number, previous: number, persistence: number): number {
  if (count > 0) {
    const density = Math.floor((count * 255) / area);
    return Math.min(255, TONES.SPARSE + 4 * density, 100 + density + (density >> 2));
  }
  if (previous === NO_TONE || (previous >= TONES.SPARSE && persistence === 256)) return 0;
  return (Math.min(previous, TONES.SPARSE) * persistence) >> 8;
}
