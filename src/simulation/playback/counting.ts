// When the population of every generation is counted. Counting rules out fused steps.

import type { Size } from '../../base/geometry.ts';
import type { Speed } from '../options.ts';
import type { Parts } from '../parts.ts';
import { isRushing } from './leaps.ts';

/** Worlds of up to this many cells are counted at any speed below `max`. */
const MOST_CELLS_ALWAYS_COUNTED = 2 ** 20;
/** Larger ones are counted up to this speed. */
const FASTEST_LARGE_COUNT = 30;
/** A longer step is a jump, and only its ends are counted. */
const LONGEST_COUNTED_STEP = 1000;
/** Going to a generation is how a student runs a board, and its graph is then wanted. */
const COUNTED_BOARD = { cells: 2 ** 16, generations: 10_000 };
/** Up to this speed a stop condition looks at every generation, as going back to a stop would be seen. */
const FASTEST_SLOW_PLAY = 1000;

export interface CountingLimits {
  readonly fastest: number;
  readonly longestStep: number;
}

export function countingLimitsFor({ width, height }: Size): CountingLimits {
  return width * height <= MOST_CELLS_ALWAYS_COUNTED
    ? { fastest: Infinity, longestStep: LONGEST_COUNTED_STEP }
    : { fastest: FASTEST_LARGE_COUNT, longestStep: 1 };
}

export function isPlayCounted({ history, world }: Parts<'world' | 'history'>, speed: Speed): boolean {
  return (
    history.keepsPopulations && !isRushing(speed) && Number(speed) <= countingLimitsFor(world.extent).fastest
  );
}

export function isSlowPlay(speed: Speed): boolean {
  return speed !== 'max' && speed <= FASTEST_SLOW_PLAY;
}

export function isStepCounted({ history, world }: Parts<'world' | 'history'>, count: bigint): boolean {
  return history.keepsPopulations && count <= countingLimitsFor(world.extent).longestStep;
}

export function longestCountedJump(size: Size): number {
  const isBoard = size.width * size.height <= COUNTED_BOARD.cells;
  return isBoard ? COUNTED_BOARD.generations : countingLimitsFor(size).longestStep;
}

export function isJumpCounted({ history, world }: Parts<'world' | 'history'>, count: bigint): boolean {
  return history.keepsPopulations && count <= longestCountedJump(world.extent);
}
