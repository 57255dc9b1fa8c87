// Reads numbers as people type them, in any country, and refuses the rest by the name of their field.

import type { Speed } from '../../simulation/options.ts';
import { invalid } from '../../simulation/options.ts';
import { formatCount } from './wording.ts';

export interface NumberRange {
  readonly min?: number;
  readonly max?: number;
  readonly isWhole?: boolean;
}

const LONGEST_NUMBER = 40;
const POWERS_OF_TEN: Record<string, number> = { k: 3, thousand: 3, m: 6, million: 6, billion: 9 };

/** Takes out the marks between thousands, and makes a decimal comma a point. */
function plainDigits(digits: string, isWhole: boolean): string {
  const [, whole, mark, fraction = ''] =
    /^([1-9]\d{0,2}(?:([.,])\d{3})(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?$/.exec(digits) ?? [];
  // A lone point before three digits is a decimal point, unless the field has no use for one.
  const isGrouped = whole !== undefined && (mark === ',' || isWhole || !/^\d+\.\d+$/.test(digits));
  return isGrouped ? `${whole.replaceAll(mark, '')}.${fraction}` : digits.replace(',', '.');
}

/** NaN if it is no number. */
function numberIn(text: string, isWhole = false): number {
  const compact = text
    .normalize('NFKC')
    .toLowerCase()
    .replace('−', '-')
    .replace(/[\s_'’]/g, '');
  if (compact.length > LONGEST_NUMBER) return NaN;
  const [, sign, digits, suffix] = /^([+-]?)([\d.,]+)(e[+-]?\d+|[a-z]*)$/.exec(compact) ?? [];
  if (digits === undefined) return NaN;
  const exponent = Object.hasOwn(POWERS_OF_TEN, suffix) ? `e${POWERS_OF_TEN[suffix]}` : suffix;
  return Number(sign + plainDigits(digits, isWhole && suffix === '') + exponent);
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

/** From 0 to 1. With no sign, a number below 1 is a share and any other a percentage: 0.37 and 37 are both 37%. */
export function readShare(name: string, text: string): number {
  const bare = text.replace(/[%％]/, '');
  const number = numberIn(bare);
  const share = bare === text && number < 1 ? number : Number((number / 100).toPrecision(15));
  if (share >= 0 && share <= 1) return share;
  throw invalid(name, text, 'from 0% to 100%');
}

export function formatShare(share: number): string {
  return `${Number((100 * share).toPrecision(10))}%`;
}

export function readSpeed(text: string): Speed {
  const bare = text.replace(/\s/g, '').replace(/(gen[a-z]{0,8})?(\/|per|a)s(ec(ond)?)?$|[fg]ps$|hz$/i, '');
  if (/^max(imum)?$/i.test(bare)) return 'max';
  const speed = numberIn(bare);
  if (speed > 0 && Number.isFinite(speed)) return speed;
  throw invalid('speed', text, 'a number of generations a second above 0, or max');
}

/** As the `size` option spells it. Text that is no size comes back as it is, for that option to refuse. */
export function readSize(text: string): string {
  const sides = text.split(/[x×*х]|by/i).map((side) => numberIn(side, true));
  return sides.every(Number.isInteger) ? sides.join('x') : text;
}
