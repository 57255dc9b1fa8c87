// Play in leaps, which is how HashLife goes fastest.

import type { Speed } from '../options.ts';

/** About what `max` comes to when the engine is no limit. */
export const GENERATIONS_A_SECOND_AT_MAX = 12e6;

/** Whether a speed is past `max`. Only HashLife, or a world that repeats, can keep it up. */
export function isLeaping(speed: Speed): boolean {
  return speed !== 'max' && speed > GENERATIONS_A_SECOND_AT_MAX;
}

/** Whether generations rush by as fast as the engine can make them. */
export function isRushing(speed: Speed): boolean {
  return speed === 'max' || isLeaping(speed);
}

/** The largest that is no more than a number, but at least 1. */
export function powerOfTwoUpTo(number: number): number {
  const nearest = 2 ** Math.max(0, Math.round(Math.log2(number)));
  return nearest > number && nearest > 1 ? nearest / 2 : nearest;
}
