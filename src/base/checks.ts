// Checks of a value that a person or a program has given. A number may come as text.

import { describeValue, type LifeError, misuse } from './errors.ts';

/** Of a generation. A world that repeats can go any distance at once, and its files must still hold the figure. */
const MOST_DIGITS = 1000;

export function invalid(name: string, value: unknown, expected: string): LifeError {
  return misuse(`The ${name} must be ${expected}, not ${describeValue(value)}.`);
}

/** A misspelt option is refused, as it would otherwise quietly get its default. `what` names the whole object. */
export function checkNames(what: string, given: unknown, names: readonly string[]): asserts given is object {
  const list = names.join(', ');
  if (typeof given !== 'object' || given === null || Array.isArray(given))
    throw invalid(what, given, `an object such as { ${list} }`);
  for (const [name, value] of Object.entries(given))
    if (value !== undefined && !names.includes(name))
      throw misuse(`There is no option called "${name}". The options are ${list}.`);
}

export function textOf(value: unknown): string {
  return ['string', 'number', 'bigint', 'boolean'].includes(typeof value)
    ? String(value).trim().toLowerCase()
    : '';
}

/** The whole number that text spells as `120`, `1.5e12`, `2^62` or `3*10^30`, with no rounding. */
export function exactNumberIn(text: string): bigint | 'too-long' | undefined {
  if (text.length > 2 * MOST_DIGITS) return /^\d+$/.test(text) ? 'too-long' : undefined;
  if (/^0(x[\da-f]+|o[0-7]+|b[01]+)$/.test(text)) return BigInt(text);
  const spelt = text.replace(/^\+?(?=\d+\^)/, '1*').replace(/(?<=[\d.])e\+?(?=-?\d+$)/, '*10^');
  const [, whole, fraction = '', base = '1', exponent = '0'] =
    /^\+?(?=\.?\d)(\d*)(?:\.(\d*))?(?:[*×x](\d+)\^(-?\d+))?$/.exec(spelt) ?? [];
  if (whole === undefined) return undefined;
  const isDivided = exponent.startsWith('-');
  const times = Math.abs(Number(exponent));
  // Working out an absurd power would take minutes.
  if (times * Math.log10(Math.max(2, Number(base))) > 2 * MOST_DIGITS)
    return isDivided ? undefined : 'too-long';
  const power = BigInt(base) ** BigInt(times);
  const numerator = BigInt(whole + fraction) * (isDivided ? 1n : power);
  const denominator = 10n ** BigInt(fraction.length) * (isDivided ? power : 1n);
  if (denominator === 0n || numerator % denominator !== 0n) return undefined;
  const exact = numerator / denominator;
  return String(exact).length > MOST_DIGITS ? 'too-long' : exact;
}

export function numberOf(value: unknown): number {
  const text = textOf(value);
  return text === '' ? NaN : Number(text.includes('^') ? exactNumberIn(text) : text);
}

export function oneOf<Choice extends string>(
  name: string,
  value: unknown,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((candidate) => candidate === textOf(value));
  if (!choice) throw invalid(name, value, `one of ${choices.join(', ')}`);
  return choice;
}

export function wholeNumber(name: string, value: unknown, low = 0, high = Number.MAX_SAFE_INTEGER): number {
  const number = numberOf(value);
  if (Number.isInteger(number) && number >= low && number <= high) return number;
  const range = high === Number.MAX_SAFE_INTEGER ? `of ${low} or more` : `from ${low} to ${high}`;
  throw invalid(name, value, `a whole number ${range}`);
}

/** A bigint, or text, may be of any size. A plain number must be small enough to be exact. */
export function parseGeneration(name: string, value: unknown, lowest = 0): bigint {
  const exact = exactNumberIn(textOf(value));
  if (exact === 'too-long') throw misuse(`The ${name} may have at most ${MOST_DIGITS} digits.`);
  if (exact === undefined || exact < lowest)
    throw invalid(name, value, `a whole number of ${lowest} or more`);
  if (typeof value === 'number' && !Number.isSafeInteger(value))
    throw invalid(name, value, 'a bigint or text from 2⁵³ on, where a plain number is rounded');
  return exact;
}
