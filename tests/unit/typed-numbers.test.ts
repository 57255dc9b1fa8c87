import { expect, test } from 'vitest';
import {
  formatShare,
  readNumber,
  readSeedRange,
  readShare,
  readShares,
  readSize,
  readSizes,
  readSpeed,
} from '../../src/ui/shell/typed-numbers.ts';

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
    '1%': 0.01,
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

test.each([
  '',
  'many',
  '1,2,3',
  '1..2',
  '0x10',
  '-5',
  '5 cats',
  '30 30',
  '1 0000',
  '0 500',
  '5%5',
  '1e999',
  ',',
  '9'.repeat(100_000),
])('what is no number is refused by name (%#)', (text) => {
  expect(() => readNumber('generation', text)).toThrow(
    /^The generation must be a number of 0 or more, not "/,
  );
  expect(() => readShare('density', text)).toThrow('The density must be from 0% to 100%');
  expect(() => readSpeed(text)).toThrow('The speed must be');
});

test('a number out of range is refused, and never clamped or rounded', () => {
  expect(() => readShare('density', '101')).toThrow('not "101"');
  expect(() => readNumber('seed', '2,5', { max: 1000, isWhole: true })).toThrow(
    'a whole number from 0 to 1,000',
  );
});

test.each(
  Object.entries({
    '1,024 × 768': '1024x768',
    '300 by 200': '300x200',
    '2k': '2000',
    '1 024': '1024',
    '64 64': '64x64',
    '100,100': '100x100',
    '1920 1080': '1920x1080',
  }),
)('a size of %s is %s', (text, size) => expect(readSize(text)).toBe(size));

test.each(
  Object.entries({
    '0,1': [0.1],
    '0,1 0,25': [0.1, 0.25],
    '0,1; 0,2;': [0.1, 0.2],
    '0.1,0.2': [0.1, 0.2],
    '0,0.5,1': [0, 0.5, 1],
    '1, 5, 10': [0.01, 0.05, 0.1],
    '10,20,30': [0.1, 0.2, 0.3],
    '12,5 %  0.5\n20%': [0.125, 0.5, 0.2],
  }),
)('the densities %j are %j', (text, shares) => expect(readShares('density', text)).toEqual(shares));

test('densities, sizes and seeds come in lists and ranges', () => {
  expect(readShares('density', '0.1:0.1:0.3, 0.5')).toEqual([0.1, 0.2, 0.3, 0.5]);
  expect(() => readShares('density', '0.1:0:0.3')).toThrow('1 to 1000 numbers');
  expect(readSizes('100, 60 x 40; 1,024x768, 32,64,128').join()).toBe('100,60x40,1024x768,32,64,128');
  expect(['1..100,000', '1 to 2k', '5-9', '7'].map(readSeedRange).join()).toBe('1..100000,1..2000,5..9,7');
  expect(() => readSeedRange('1 2')).toThrow('The seeds must be');
  expect(() => readSize('huge')).toThrow('The size must be WxH or N');
});

test('text with two meanings is refused, with both', () => {
  expect(() => readSize('20 100')).toThrow('The size "20 100" could mean "20100" or "20x100"');
  expect(() => readSizes('60 40')).toThrow('"60x40" or "60, 40"');
  expect(() => readSizes('2,500')).toThrow('"2500" or "2, 500"');
  expect(() => readShare('density', '1')).toThrow('The density "1" could mean "1%" or "100%"');
  expect(() => readShares('density', '0, 1')).toThrow('"1%" or "100%"');
  expect(() => readShares('density', '10,20')).toThrow('"10.20" or "10, 20"');
  expect(() => readShares('density', '0.3 7')).toThrow('in the same way');
});
