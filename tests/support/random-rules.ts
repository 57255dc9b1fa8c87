import { scramble } from '../../src/base/bits.ts';
import { henselLetters } from '../../src/rules/binary/hensel.ts';

/** Returns numbers from 0 up to, but not including, 1. */
export type Random = () => number;

export function seededRandom(seed: number): Random {
  const key = scramble(seed + 1);
  let counter = 0;
  return () => scramble(scramble(++counter) ^ key) / 2 ** 32;
}

export const RULE_FAMILIES = [
  'life-like',
  'b0',
  'hexagonal',
  'von-neumann',
  'hensel',
  'map',
  'generations',
] as const;

export type RuleFamily = (typeof RULE_FAMILIES)[number];

const NEIGHBOURS = { '': 8, H: 6, V: 4 };

type Grid = keyof typeof NEIGHBOURS;

function pick<T>(random: Random, choices: readonly T[]): T {
  return choices[Math.floor(random() * choices.length)];
}

function countList(random: Random, lowest: number, grid: Grid, hensel: boolean): string {
  let list = '';
  for (let count = lowest; count <= NEIGHBOURS[grid]; count++) {
    if (random() < (hensel ? 0.3 : 0.55)) continue;
    const letters = hensel ? henselLetters(count).filter(() => random() < 0.5) : [];
    list += `${count}${letters.length > 0 && random() < 0.3 ? '-' : ''}${letters.join('')}`;
  }
  return list;
}

function countRule(random: Random, grid: Grid, { hensel = false, b0 = false, states = '' } = {}): string {
  const birth = (b0 ? '0' : '') + countList(random, 1, grid, hensel);
  const survival = countList(random, 0, grid, hensel);
  return states ? `${survival}/${birth}/${states}${grid}` : `B${birth}/S${survival}${grid}`;
}

function mapRule(random: Random, grid: Grid, b0: boolean): string {
  const bytes = Uint8Array.from({ length: 2 ** (NEIGHBOURS[grid] + 1) / 8 }, () => random() * 256);
  bytes[0] = b0 ? bytes[0] | 0x80 : bytes[0] & 0x7f;
  return `MAP${btoa(String.fromCharCode(...bytes)).replaceAll('=', '')}`;
}

/** A rule that Golly runs. Only the family 'b0' has B0; it and 'generations' draw on every notation and grid. */
export function randomRuleText(random: Random, family: RuleFamily): string {
  const grid = pick<Grid>(random, ['', '', 'H', 'V']);
  const notation = pick(random, ['counts', 'counts', 'counts', 'hensel', 'map']);
  const hensel = notation === 'hensel';
  switch (family) {
    case 'life-like':
      return countRule(random, '');
    case 'hexagonal':
      return countRule(random, 'H');
    case 'von-neumann':
      return countRule(random, 'V');
    case 'hensel':
      return countRule(random, '', { hensel: true });
    case 'map':
      return mapRule(random, grid, false);
    case 'b0':
      if (notation === 'map') return mapRule(random, grid, true);
      return countRule(random, hensel ? '' : grid, { hensel, b0: true });
    case 'generations': {
      // Counts at and beside a power of two are where a binary counter goes wrong.
      const states = `${pick(random, [3, 4, 5, 6, 8, 9, 10, 17, 129, 256, 3 + Math.floor(random() * 254)])}`;
      if (notation === 'map') return `${mapRule(random, grid, false)}/${states}`;
      return countRule(random, hensel ? '' : grid, { hensel, states });
    }
  }
}
