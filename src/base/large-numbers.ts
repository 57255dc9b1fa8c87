// Numbers that are too long to read, as text.

import type { Size } from './geometry.ts';

/** To four digits, as in `1.23×10³⁰`, or `10³⁰` alone. */
export function formatScientific(number: number | bigint): string {
  const [digits, power] = number.toLocaleString('en', { notation: 'scientific' }).split('E');
  if (power === undefined) return digits;
  const raised = power.replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)]);
  return `${digits === '1' ? '' : `${digits}×`}10${raised}`;
}

/** For a sentence: in full while that fits on a line. */
export function formatGeneration(generation: number | bigint): string {
  return generation < 10n ** 24n ? generation.toLocaleString('en') : `≈${formatScientific(generation)}`;
}

export function formatLargeSize({ width, height }: Size): string {
  const sides = [width, height].map((side) =>
    side < 1e15 ? side.toLocaleString('en') : formatScientific(side),
  );
  return `${sides.join(' by ')} cells`;
}
