import type { Speed } from '../../simulation/options.ts';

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
  'max',
];

/** The first stop that is at least that fast. */
export function stopOf(speed: Speed): number {
  return SPEEDS.findIndex((stop) => stop === 'max' || (speed !== 'max' && stop >= speed));
}

export function formatSpeed(speed: Speed): string {
  return speed === 'max' ? 'max' : speed >= 1000 ? `${speed / 1000}k/s` : `${speed}/s`;
}
