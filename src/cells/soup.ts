// The seeded soup. Links and saves store only a seed, so this definition must never change; `seed.wgsl` and
// `seed.glsl` repeat it and the conformance suite holds them to it.

import { lowestBit, scramble } from '../base/bits.ts';

export interface Soup {
  readonly seed: number;
  readonly density: number;
  /** A start of `shaped-starts.ts`, such as `clouds`. Without one, the density is the same everywhere. */
  readonly shape?: string;
}

/** A soup as the integers that kernels need. */
export interface SoupKey {
  readonly key: number;
  /** The density in 65536ths. */
  readonly threshold: number;
}

export const EMPTY_SOUP: Soup = { seed: 0, density: 0 };

export function soupKeyOf({ seed, density }: Soup): SoupKey {
  return { key: scramble(seed + 0x9e3779b9), threshold: Math.round(density * 65536) };
}

/**
 * 32 cells of a soup, from their position alone. Each round ORs or ANDs a random word into the result, which
 * takes a cell's chance of life from p to (1 + p) / 2 or p / 2: that spells out the density's binary digits.
 */
export function soupWord({ key, threshold }: SoupKey, wordX: number, y: number): number {
  if (threshold === 0) return 0;
  if (threshold === 65536) return -1;
  let word = 0;
  for (let digit = lowestBit(threshold); digit < 16; digit++) {
    const random = scramble(scramble((y << 15) | (wordX << 4) | digit) ^ key);
    word = (threshold >> digit) & 1 ? word | random : word & random;
  }
  return word;
}

export function randomSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}
