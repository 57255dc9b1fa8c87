import { formatScientific } from '../../base/large-numbers.ts';
import type { Speed } from '../../simulation/options.ts';
import { GENERATIONS_A_SECOND_AT_MAX, isLeaping } from '../../simulation/playback/leaps.ts';

/** The stops of the speed slider, and of the keys for slower and faster. */
export const SPEEDS: readonly Speed[] = [
  0.1,
  0.2,
  0.5,
  1,
  2,
  5,
  10,
  15,
  30,
  60,
  120,
  250,
  500,
  1000,
  2500,
  10000,
  1e5,
  1e6,
  'max',
  1e8,
  1e9,
  1e10,
  1e12,
  1e15,
  1e18,
  1e24,
  1e30,
];

function rankOf(speed: Speed): number {
  return speed === 'max' ? GENERATIONS_A_SECOND_AT_MAX : speed;
}

/** The first stop that is at least that fast, or else the last. */
export function stopOf(speed: Speed): number {
  const stop = SPEEDS.findIndex((candidate) => rankOf(candidate) >= rankOf(speed));
  return stop < 0 ? SPEEDS.length - 1 : stop;
}

export function formatSpeed(speed: Speed): string {
  if (speed === 'max') return speed;
  if (isLeaping(speed)) return `${formatScientific(speed)}/s`;
  return speed >= 1e6 ? `${speed / 1e6}M/s` : speed >= 1000 ? `${speed / 1000}k/s` : `${speed}/s`;
}
