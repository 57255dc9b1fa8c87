import { expect, test } from 'vitest';
import { parseGoal } from '../../src/analysis/stop/stop-conditions.ts';
import { parseGeneration, wholeNumber } from '../../src/base/checks.ts';
import { readGeneration, readNumber, readSpeed } from '../../src/ui/shell/typed-numbers.ts';

test.each<[unknown, bigint]>([
  [0, 0n],
  ['007', 7n],
  ['12.0', 12n],
  ['0x10', 16n],
  ['1e18', 10n ** 18n],
  [' 1E+30 ', 10n ** 30n],
  ['1.5e12', 15n * 10n ** 11n],
  ['1.000000000000000001e18', 10n ** 18n + 1n],
  ['1200e-2', 12n],
  ['2^62', 2n ** 62n],
  ['10^30', 10n ** 30n],
  ['3*2^200', 3n * 2n ** 200n],
  ['9007199254740993', 2n ** 53n + 1n],
  [10n ** 999n, 10n ** 999n],
])('the generation %s is exact', (given, expected) => {
  expect(parseGeneration('generation', given)).toBe(expected);
});

test.each([
  '',
  '-1',
  '1.5',
  '1e-1',
  '1.00000000000000000001',
  '2^-1',
  '2^',
  '^2',
  '2^2^2',
  'e5',
  '.',
  1.5,
  NaN,
  null,
])('%s is no generation', (given) =>
  expect(() => parseGeneration('generation', given)).toThrow('a whole number of 0 or more'),
);

test.each(['1e1000', '1e999999999', '9^99999999999', '9'.repeat(100_000)])(
  'an absurd size is refused at once: %#',
  (given) => expect(() => parseGeneration('generation', given)).toThrow('at most 1000 digits'),
);

test('a plain number that may have been rounded is refused', () => {
  expect(() => parseGeneration('generation', 10 ** 18)).toThrow('bigint');
  expect(() => parseGoal({ generation: 2 ** 53 })).toThrow('bigint');
});

test('a stop condition takes the same spellings', () => {
  expect(parseGoal('generation=2^62, population>1e6')).toEqual({
    generation: 2n ** 62n,
    populationAbove: 1e6,
  });
  expect(parseGoal([{ generation: '1e18' }, { generation: 10n ** 18n + 1n }])).toEqual({
    generation: 10n ** 18n,
  });
  expect(parseGoal({ generation: 500n })).toEqual({ generation: 500 });
});

test('so do limits, speeds and the fields of the page', () => {
  expect(wholeNumber('limit', '2^20')).toBe(2 ** 20);
  expect(readNumber('limit', '2 ^ 10', { isWhole: true })).toBe(1024);
  expect(readSpeed('10¹⁸/s')).toBe(1e18);
  const typed = [
    '1,000,000,000,000,000,001',
    '1 000 000 000 000 000 001',
    '1,5e30',
    '2⁶²',
    '1.23×10³⁰',
    '2 trillion',
  ];
  expect(typed.map((text) => readGeneration('generation', text))).toEqual([
    10n ** 18n + 1n,
    10n ** 18n + 1n,
    15n * 10n ** 29n,
    2n ** 62n,
    123n * 10n ** 28n,
    2n * 10n ** 12n,
  ]);
  expect(() => readGeneration('generation', '1,5')).toThrow('"1,5"');
});
