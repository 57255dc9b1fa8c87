import { expect, test } from 'vitest';
import { formatShare, readNumber, readShare, readSize, readSpeed } from '../../src/ui/shell/typed-numbers.ts';

test.each(
  Object.entries({
    '37': 0.37,
    '50%': 0.5,
    '0,5': 0.5,
    '0.375': 0.375,
    '0,375': 0.375,
    '.5': 0.5,
    '37,5 %': 0.375,
    '0.05%': 0.0005,
    '1': 0.01,
    '100': 1,
    '0': 0,
    '５０％': 0.5,
  }),
)('a density of %s is %d', (text, share) => {
  expect(readShare('density', text)).toBe(share);
  expect(readShare('density', formatShare(share))).toBe(share);
});

test.each(
  Object.entries({
    '1,000': 1000,
    '30/s': 30,
    '0,5': 0.5,
    '2.5k/s': 2500,
    '1.125': 1.125,
    '1 000 gen/s': 1000,
    '60 fps': 60,
    '1,234.5': 1234.5,
    '1.234,5': 1234.5,
    '5 per second': 5,
    ' MAX ': 'max',
  }),
)('a speed of %s is %s', (text, speed) => expect(readSpeed(text)).toBe(speed));

test.each(
  Object.entries({
    '1,000,000': 1e6,
    '1.000': 1000,
    '1.000.000': 1e6,
    "1'000": 1000,
    '1e6': 1e6,
    '1.1k': 1100,
    '2 million': 2e6,
    '1.500k': 1500,
  }),
)('generation %s is %d', (text, number) =>
  expect(readNumber('generation', text, { isWhole: true })).toBe(number),
);

test.each(['', 'many', '1,2,3', '1..2', '0x10', '-5', '5 cats', '1e999', ',', '9'.repeat(100_000)])(
  'what is no number is refused by name (%#)',
  (text) => {
    expect(() => readNumber('generation', text)).toThrow(
      /^The generation must be a number of 0 or more, not "/,
    );
    expect(() => readShare('density', text)).toThrow('The density must be from 0% to 100%');
    expect(() => readSpeed(text)).toThrow('The speed must be');
  },
);

test('a number out of range is refused, and never clamped or rounded', () => {
  expect(() => readShare('density', '101')).toThrow('not "101"');
  expect(() => readNumber('seed', '2,5', { max: 1000, isWhole: true })).toThrow(
    'a whole number from 0 to 1,000',
  );
});

test('a size has one side or two', () => {
  expect(['1,024 × 768', '300 by 200', '2k', 'huge'].map(readSize)).toEqual([
    '1024x768',
    '300x200',
    '2000',
    'huge',
  ]);
});
