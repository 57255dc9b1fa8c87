// What the `features` section times through a `Life` and through the command.

import type { Life } from '../../src/index.ts';

/** Its functions are arrows that use nothing from outside, so that a page can be sent them. */
export interface Feature {
  /** It is not timed, and is given a fresh soup. What it returns is written to the command's FILE. */
  readonly prepare?: (life: Life, side: number) => Promise<unknown>;
  readonly work: (life: Life, side: number, prepared: string) => Promise<unknown>;
  /** SOUP stands for the options that make the soup. */
  readonly command?: string;
}

export const FEATURES: Record<string, Feature> = {
  '1000 generations': {
    work: (life) => life.step(1000),
    command: 'run SOUP --generations 1000 --json',
  },
  'stop: a population, 1000 generations': {
    work: (life) => life.runUntil('population<1,generation=1000'),
    command: 'run SOUP --until population<1 --generations 1000 --json',
  },
  'stop: repeat, 5000 generations': {
    work: (life) => life.runUntil('repeat,generation=5000'),
    command: 'run SOUP --until repeat --generations 5000 --json',
  },
  'stop: settled, 5000 generations': {
    work: (life) => life.runUntil('settled,generation=5000'),
    command: 'run SOUP --until settled --generations 5000 --json',
  },
  'census at generation 3000': {
    prepare: (life) => life.step(3000).then(() => life.export('rle')),
    work: (life) => life.census(),
    command: 'census FILE --json',
  },
  'identify a fleet of gliders': {
    prepare: async (life, side) => {
      const count = Math.round(side / 32);
      const rows = ['bo6b', '2bo5b', '3o5b'].map((row) => row.repeat(count));
      const fleet = `x = 0, y = 0\n${`${rows.join('$')}6$`.repeat(count)}!`;
      return life.load(fleet).then(() => fleet);
    },
    work: (life) => life.identify(),
    command: 'identify FILE --json',
  },
  'rewind from 2000 to 999': {
    prepare: (life) => life.step(2000),
    work: (life) => life.seek(999),
  },
  '100 edits of a cell': {
    work: async (life, side) => {
      for (let edit = 0; edit < 100; edit++) await life.setCell((edit * 37) % (side / 2), edit, edit % 2);
    },
  },
  'write RLE': { work: (life) => life.export('rle'), command: 'run SOUP --generations 0' },
  'read RLE': {
    prepare: (life) => life.export('rle'),
    work: (life, _, file) => life.load(file),
    command: 'run FILE --generations 0 --json',
  },
  'write macrocell': { work: (life) => life.export('mc'), command: 'run SOUP --generations 0 --format mc' },
  'read macrocell': {
    prepare: (life) => life.export('mc'),
    work: (life, _, file) => life.load(file),
    command: 'run FILE --generations 0 --json',
  },
};
