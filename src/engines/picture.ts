// A picture has one pixel for each block of cells. A pixel's tone, from 0 to 255, picks its colour from the
// palette, and is remembered for the next picture: that is all there is to ageing and to trails.
// `paint.wgsl` and `paint.glsl` repeat the two tone functions, and the conformance suite holds them to it.

import { type Point, type Size, wrap } from '../base/geometry.ts';
import { type BlockWindow, sizeInBlocks } from './block-window.ts';

/** The landmarks of a palette. Tone 0 is the background. */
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

/** Stands for the previous tone of a block that was not in the previous picture. */
export const NO_TONE = 256;

export interface PaintRequest {
  readonly window: BlockWindow;
  /** 256 colours, as red, green, blue and alpha bytes. */
  readonly palette: Uint8Array<ArrayBuffer>;
  /** The 256ths of a trail that survive since the previous picture: 256 if time stood still, 0 to forget. */
  readonly persistence: number;
}

/** How a picture relates to the one before. */
export interface Overlap {
  /** Add this to a pixel's position, modulo the world's size in blocks, to find it in the previous picture. */
  readonly shift: Point;
  /** Empty when nothing carries over. */
  readonly previousSize: Size;
}

export function overlapOf(request: PaintRequest, previous: BlockWindow | undefined, world: Size): Overlap {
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
