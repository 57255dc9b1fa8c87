// Every field of the page reads its numbers here, as people type them in any country. Text that is no number, or that
// could mean two things, is refused by the name of its field.

import { type LifeError, misuse, quoted } from '../../base/errors.ts';
import { MAX_SIDE } from '../../base/geometry.ts';
import type { Speed } from '../../simulation/options.ts';
import { exactNumberIn, invalid, numberOf, parseGeneration } from '../../base/checks.ts';
import { formatCount } from './wording.ts';

const LONGEST_RANGE = 1000;
export interface NumberRange {
  readonly min?: number;
  readonly max?: number;
  readonly isWhole?: boolean;
}

const LONGEST_NUMBER = 40;
const LONGEST_GENERATION = 2000;
const POWERS_OF_TEN: Record<string, number> = {
  k: 3,
  thousand: 3,
  m: 6,
  million: 6,
  billion: 9,
  trillion: 12,
};
const SEEDS: NumberRange = { min: -(2 ** 31), max: 2 ** 32 - 1, isWhole: true };
/** Digits with spaces, underscores or apostrophes between their thousands. Anywhere else such a gap parts two numbers. */
const SPACED_THOUSANDS = /(?<![\d.,])[1-9]\d{0,2}(?:[\s_'’]\d{3})+(?!\d)/g;
const TIMES = /[x×*х]|by/i;

function ambiguous(name: string, text: string, one: string, other: string): LifeError {
  const message = `The ${name} ${quoted(text.trim())} could mean "${one}" or "${other}". Type one of those.`;
  return misuse(message);
}

/** Takes out the marks between thousands, and makes a decimal comma a point. */
function plainDigits(digits: string, isWhole: boolean): string {
  const [, whole, mark, fraction = ''] =
    /^([1-9]\d{0,2}(?:([.,])\d{3})(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?$/.exec(digits) ?? [];
  // A lone point before three digits is a decimal point, unless the field has no use for one.
  const isGrouped = whole !== undefined && (mark === ',' || isWhole || !/^\d+\.\d+$/.test(digits));
  return isGrouped ? `${whole.replaceAll(mark, '')}.${fraction}` : digits.replace(',', '.');
}

/** As an option would spell it. It is empty if the text is no number. */
function plainSpelling(text: string, isWhole: boolean): string {
  const compact = text
    .replace(/[⁰¹²³⁴⁵⁶⁷⁸⁹]+/, '^$&')
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace('−', '-')
    .replace(SPACED_THOUSANDS, (digits) => digits.replace(/\D/g, ''))
    .replace(/ ?([\^*×]) ?/g, '$1');
  const [, sign, digits, suffix] =
    /^([+-]?)\s*([\d.,]+)\s*(e[+-]?\d+|(?:[*×x]\d+)?\^\d+|[a-z]*)$/.exec(compact) ?? [];
  if (digits === undefined) return '';
  const exponent = Object.hasOwn(POWERS_OF_TEN, suffix) ? `e${POWERS_OF_TEN[suffix]}` : suffix;
  return sign + plainDigits(digits, isWhole && suffix === '') + exponent;
}

/** NaN if it is no number. */
function numberIn(text: string, isWhole = false): number {
  return text.trim().length > LONGEST_NUMBER ? NaN : numberOf(plainSpelling(text, isWhole));
}

/** Exact at any size. */
export function readGeneration(name: string, text: string): bigint {
  const plain = text.length > LONGEST_GENERATION ? '' : plainSpelling(text, true);
  // A refusal quotes what was typed.
  return parseGeneration(name, exactNumberIn(plain) === undefined ? text : plain);
}

export function readNumber(name: string, text: string, range: NumberRange = {}): number {
  const { min = 0, max = Number.MAX_SAFE_INTEGER, isWhole = false } = range;
  const number = numberIn(text, isWhole);
  if (number >= min && number <= max && (!isWhole || Number.isInteger(number))) return number;
  const bounds =
    range.max === undefined
      ? `of ${formatCount(min)} or more`
      : `from ${formatCount(min)} to ${formatCount(max)}`;
  throw invalid(name, text, `a ${isWhole ? 'whole ' : ''}number ${bounds}`);
}

export function readSeed(text: string): number {
  return readNumber('seed', text, SEEDS);
}

/** `1..500`, `1-500`, `1 to 500` or one seed, as the `seed` option of an experiment spells it. */
export function readSeedRange(text: string): string {
  const ends = text.split(/\.{2,3}|[-–…]|to/i).map((end) => numberIn(end, true));
  if (ends.length <= 2 && ends.every(Number.isInteger)) return ends.join('..');
  throw invalid('seeds', text, 'one whole number, or a range such as 1..500');
}

/**
 * From 0 to 1. With no sign, a number below 1 is a share and one above it a percentage: 0.37 and 37 are both 37%.
 * That leaves 1 itself, which is refused.
 */
export function readShare(name: string, text: string): number {
  const bare = text.replace(/[%％]\s*$|^\s*[%％]/, '');
  const number = numberIn(bare);
  if (bare === text && number === 1) throw ambiguous(name, text, '1%', '100%');
  const share = bare === text && number < 1 ? number : Number((number / 100).toPrecision(15));
  if (share >= 0 && share <= 1) return share;
  throw invalid(name, text, 'from 0% to 100%');
}

/** The items of a list. A comma with no space after it is left in its item, as it may belong to a number. */
function itemsOf(text: string): string[] {
  return text
    .normalize('NFKC')
    .split(/[;\n]|,(?=\s|$)/)
    .map((item) => item.trim())
    .filter(Boolean);
}

/** MATLAB's `first:step:last`, written out. */
function spelledOut(range: string, first: string, step: string, last: string): string {
  const count = Math.floor((Number(last) - Number(first)) / Number(step) + 1e-9) + 1;
  if (!(count >= 1 && count <= LONGEST_RANGE))
    throw misuse(`${quoted(range)} must give 1 to ${LONGEST_RANGE} numbers.`);
  return Array.from({ length: count }, (_, index) =>
    Number((Number(first) + index * Number(step)).toPrecision(12)),
  ).join(' ');
}

/** Shares, parted by spaces, semicolons or commas. As in any other field, `0,1` is a tenth. */
export function readShares(name: string, typed: string): number[] {
  const text = typed.replaceAll(/([\d.]{1,12}):([\d.]{1,12}):([\d.]{1,12})/g, spelledOut);
  const words = itemsOf(text).flatMap((item) => item.split(/\s+(?![\s%])/));
  const [, whole, fraction] = /^([1-9]\d?),([1-9]\d?)$/.exec(words[0]) ?? [];
  if (words.length === 1 && whole !== undefined)
    throw ambiguous(name, text, `${whole}.${fraction}`, `${whole}, ${fraction}`);
  const items = words.flatMap((word) => (/^\d+,\d+\s*%?$/.test(word) ? word : word.split(',')));
  // The numbers without a sign are all shares or all percentages, and that settles what 1 is.
  const fractional = items.find((item) => numberIn(item) > 0 && numberIn(item) < 1);
  const large = items.find((item) => numberIn(item) > 1);
  if (fractional && large) {
    const both = `${quoted(fractional)} is a share of 1, and ${quoted(large)} a percentage`;
    throw misuse(`Write each ${name} in the same way, or with a %: ${both}.`);
  }
  const one = fractional ? '100%' : large && '1%';
  return items.map((item) => readShare(name, (numberIn(item) === 1 && one) || item));
}

export function formatShare(share: number): string {
  return `${Number((100 * share).toPrecision(10))}%`;
}

export function readSpeed(text: string): Speed {
  const bare = text.trim().replace(/(gen[a-z]{0,8}\s?)?(\/|per|a)\s?s(ec(ond)?)?$|[fg]ps$|hz$/i, '');
  if (/^max(imum)?$/i.test(bare)) return 'max';
  const speed = numberIn(bare);
  if (speed > 0 && Number.isFinite(speed)) return speed;
  throw invalid('speed', text, 'a number of generations a second above 0, or max');
}

/** Two sides with only a space or a comma between them. No side begins with 0, so `1,024` is not such a pair. */
function barePairIn(text: string): string[] | undefined {
  return /^([1-9]\d*)(?:\s*,\s*|\s+)([1-9]\d*)$/.exec(text.normalize('NFKC').trim())?.slice(1);
}

function sizeIn(text: string): string | undefined {
  const sides = text.split(TIMES).map((side) => numberIn(side, true));
  const isSide = (side: number): boolean => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE;
  return sides.length <= 2 && sides.every(isSide) ? sides.join('x') : undefined;
}

/** One side or two, as the `size` option spells them. */
export function readSize(text: string): string {
  const size = sizeIn(text);
  const pair = sizeIn(barePairIn(text)?.join('x') ?? '');
  if (size && pair) throw ambiguous('size', text, size, pair);
  const reading = size ?? pair;
  if (reading) return reading;
  throw invalid('size', text, `WxH or N, with each side from 1 to ${MAX_SIDE}`);
}

/** Sizes, parted by commas or semicolons. */
export function readSizes(text: string): string[] {
  return itemsOf(text).flatMap((item) => {
    const size = sizeIn(item);
    const pair = barePairIn(item);
    if (pair && !item.includes(',')) throw ambiguous('size', item, size ?? pair.join('x'), pair.join(', '));
    const parts = item.split(',');
    const isList = parts.length > 1 && parts.every((part) => !part.startsWith('0') && sizeIn(part));
    if (size && isList) throw ambiguous('size', item, size, parts.join(', '));
    return isList ? parts.map(readSize) : readSize(item);
  });
}
