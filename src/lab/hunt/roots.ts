// The root and the symmetry, which choose a run of Catagolue's soups.

import { invalid, textOf } from '../../base/checks.ts';
import { SYMMETRIES, type Symmetry } from '../../cells/catagolue-symmetries.ts';
import { randomSeed } from '../../cells/soup.ts';

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';
/** Every find in a record repeats the root. */
const LONGEST_ROOT = 64;

/** As Catagolue's are: `k_`, and 12 letters or digits. */
export function randomRoot(): string {
  return `k_${Array.from({ length: 12 }, () => LETTERS[randomSeed() % LETTERS.length]).join('')}`;
}

/** A haul's lines are parted at white space, and a seed must survive being read off the screen. */
export function parseRoot(root: unknown): string {
  if (typeof root === 'string' && root.length <= LONGEST_ROOT && /^[^\s\p{Cc}\p{Cf}\p{Cs}]+$/u.test(root))
    return root;
  throw invalid(
    'root',
    root,
    `text of 1 to ${LONGEST_ROOT} characters, with no spaces or control characters`,
  );
}

export function parseSymmetry(given: unknown): Symmetry {
  const symmetry = SYMMETRIES.find((name) => name.toLowerCase() === textOf(given));
  if (!symmetry) throw invalid('symmetry', given, `one of ${SYMMETRIES.join(', ')}`);
  return symmetry;
}
