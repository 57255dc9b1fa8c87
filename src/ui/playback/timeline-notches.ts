import { least } from '../../base/generations.ts';

/** A browser's slider counts exactly in up to 15 digits. */
const LARGEST_EXACT_NOTCH = 10n ** 15n - 1n;
/** More than a slider has pixels. */
const MOST_WIDE_NOTCHES = 4096n;

/** The whole numbers that a slider can take, and the generations that they stand for. */
export interface Notches {
  readonly first: number;
  readonly last: number;
  readonly generationAt: (notch: number) => bigint;
  readonly notchOf: (generation: bigint) => number;
}

/** Each is its own generation if it can be. Else they are a power of two apart, which is one leap, and the ends are exact. */
export function notchesBetween(earliest: bigint, furthest: bigint): Notches {
  const zero = furthest <= LARGEST_EXACT_NOTCH ? 0n : earliest;
  let stride = 1n;
  while (furthest > LARGEST_EXACT_NOTCH && stride * MOST_WIDE_NOTCHES < furthest - earliest) stride *= 2n;
  const notchOf = (generation: bigint): number => Number((generation - zero + stride - 1n) / stride);
  return {
    first: notchOf(earliest),
    last: notchOf(furthest),
    generationAt: (notch) => least(furthest, zero + BigInt(notch) * stride),
    notchOf,
  };
}
