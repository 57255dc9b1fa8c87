// Hensel notation: a letter after a neighbour count names one arrangement of that many neighbours, in any of its
// rotations and reflections.

import { CENTRE, mirrored, NEIGHBOUR_MASKS, TABLE_SIZE, transposed } from './neighbourhoods.ts';

/** One example of each letter, for 1 to 4 neighbours. For 5 to 7, a letter names the complement. */
// prettier-ignore
const EXAMPLES: readonly Readonly<Record<string, number>>[] = [
  {},
  { c: 0b100_000_000, e: 0b010_000_000 },
  { a: 0b110_000_000, c: 0b101_000_000, e: 0b010_100_000, i: 0b010_000_010, k: 0b010_000_001, n: 0b100_000_001 },
  {
    a: 0b110_100_000, c: 0b101_000_100, e: 0b010_101_000, i: 0b111_000_000, j: 0b110_001_000,
    k: 0b010_100_001, n: 0b101_100_000, q: 0b110_000_001, r: 0b110_000_010, y: 0b101_000_010,
  },
  {
    a: 0b111_100_000, c: 0b101_000_101, e: 0b010_101_010, i: 0b101_101_000, j: 0b110_001_010,
    k: 0b101_100_010, n: 0b111_000_100, q: 0b110_100_001, r: 0b110_101_000, t: 0b111_000_010,
    w: 0b110_001_001, y: 0b101_100_001, z: 0b110_000_011,
  },
];

/** A count's letters in alphabetical order. Counts 0 and 8 have none. */
export function henselLetters(count: number): string[] {
  return Object.keys(EXAMPLES[Math.min(count, 8 - count)]);
}

function letterEveryNeighbourhood(): string[] {
  const letters = Array.from({ length: TABLE_SIZE }, () => '');
  for (const [count, examples] of EXAMPLES.entries()) {
    for (const [letter, example] of Object.entries(examples)) {
      for (let image = example, turn = 0; turn < 8; turn++) {
        letters[image] = letter;
        if (count < 4) letters[image ^ NEIGHBOUR_MASKS.moore] = letter;
        image = turn % 2 === 0 ? mirrored(image) : transposed(image);
      }
    }
  }
  return letters;
}

const LETTERS = letterEveryNeighbourhood();

/** The letter of a neighbourhood, or '' if it has 0 or 8 neighbours. */
export function henselLetterOf(index: number): string {
  return LETTERS[index & ~CENTRE];
}
