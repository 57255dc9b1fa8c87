// Checks of options that the lab's tools share. Each of several values is checked as a single option would be.

import { invalid } from '../base/checks.ts';
import { parseOptions } from '../simulation/options.ts';

/** One value, text with commas between the values, or an array. */
export type OneOrMany = number | string | readonly (number | string)[];

/** From `first` to `last`, both included. */
export interface SeedRange {
  readonly first: number;
  readonly last: number;
}

/** A bad signal or listener would otherwise fail only once the work is under way. */
export function checkCallOptions(given: object | undefined): void {
  for (const [name, value] of Object.entries(given ?? {})) {
    if (value === undefined || value === null) continue;
    if (name === 'signal' && !(value instanceof AbortSignal)) throw invalid(name, value, 'an AbortSignal');
    if (/^on[A-Z]/.test(name) && typeof value !== 'function')
      throw invalid(`option ${name}`, value, 'a function');
  }
}

/** The values as they were given, still unchecked. There is at least one. */
export function listOf(name: string, given: OneOrMany): (number | string)[] {
  const values: unknown[] = typeof given === 'string' ? given.split(',') : [given].flat();
  const isValue = (value: unknown): value is number | string =>
    typeof value === 'number' || (typeof value === 'string' && value.trim() !== '');
  if (values.length > 0 && values.every(isValue)) return values;
  throw invalid(name, given, 'one value, or several with commas between them');
}

/** `A..B`, or one seed. */
export function parseSeedRange(given: number | string): SeedRange {
  const ends = typeof given === 'string' ? given.split('..') : [given];
  const isRange = ends.length <= 2 && ends.every((end) => /^\s*\d+\s*$/.test(String(end)));
  if (ends.length > 1 && !isRange) throw invalid('seeds', given, 'a range of whole numbers, such as 1..100');
  const [first, last = first] = ends.map((seed) => parseOptions({ seed }).seed!);
  if (first > last) throw invalid('seeds', given, 'a range that begins with the lower one, such as 1..100');
  return { first, last };
}

export function seedCount({ first, last }: SeedRange): number {
  return last - first + 1;
}
