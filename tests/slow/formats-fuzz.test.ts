// No small input may crash a reader or keep it busy. FUZZ_SCALE=20 makes a longer run, and FUZZ_SEED another one.
// The tests' timeout is what catches a hang: a step that is quadratic in a megabyte takes minutes.

import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LifeError } from '../../src/base/errors.ts';
import { type PatternSource, readPattern } from '../../src/formats/read.ts';
import { patternToFile } from '../../src/formats/write.ts';
import { placedCells } from '../support/patterns.ts';

const SCALE = Number(process.env.FUZZ_SCALE ?? 1);
const SEED = Number(process.env.FUZZ_SEED ?? 5);
const MEGABYTE = 1_000_000;

const FOLDER = new URL('../fixtures/formats/', import.meta.url);
const SAMPLES = [
  ...readdirSync(FOLDER).map((name) => readFileSync(new URL(name, FOLDER), 'latin1')),
  '#MCell 4\n#GAME Generations\n#RULE 345/2/40\n#BOARD 9x9\n#WRAP 1\n#L 2.AaB$C',
  '#CXRLE Pos=-3,4 Gen=7\nx = 3, y = 1, h = 0, rule = B3/S23:T9,9\n3o!',
  '!Name: a\n!Rule: B36/S23\n!Torus Life: Pos=1,2 Gen=3 Rule=B36/S23:T9,9\n.O\nOO',
  'byte rows[2] = {0x3c, /* a */ B0110};',
  '#define a_width 12 // 12 x 1\nchar a_bits[] = {0x01,0x06};',
  'const uint32_t frame[] = {0x806c0240, 0x70000000, 0};',
  'k = [1 1 1; 1 0 1; 1 1 1]; conv2(A, k)\nA = [0 1; 1 1]',
  '{"width": 2, "height": 2, "data": [0, 1, 1, 1]}',
  'cells = [(4, 4), (5, 4), (-6, 4)]',
  'Ship\n3\n(4, 4)\n5,4\n6 4',
  '3 4\n--X-\n-X--\n-XX-',
  '3\n3\n # \n  #\n###',
  '2\n3\n0 1 0\n1 1 1',
  'P1\n# a\n3 2\n010\n111',
  'P4\n3 2\n\x40\xe0',
];
const SPLINTERS = [
  ...'\n\r\t $!#.*,;:=-[]{}()<>&/\\"%01bpoyzAX\xff\0'.split(''),
  '',
  '99999',
  '9'.repeat(400),
  '#P',
  '/*',
  'a=',
  '...',
];

const sample = fc.noBias(fc.constantFrom(...SAMPLES));
const place = fc.noBias(fc.nat(1000));
const splinter = fc.noBias(fc.constantFrom(...SPLINTERS));

/** The pattern, or nothing if it is refused. */
function readOrRefuse(source: PatternSource) {
  return readPattern(source).catch((error: unknown) => {
    if (!(error instanceof LifeError)) throw error;
  });
}

describe('a damaged file', { timeout: SCALE * 120_000 }, () => {
  it('lets only a LifeError escape, and whatever is accepted can be saved', async () => {
    const outcomes = { read: 0, refused: 0 };
    const edits = fc.array(fc.tuple(place, fc.nat(3), splinter), { minLength: 1, maxLength: 4 });
    const property = fc.asyncProperty(sample, edits, async (text, changes) => {
      for (const [where, cut, added] of changes) {
        const at = where % (text.length + 1);
        text = text.slice(0, at) + added + text.slice(at + cut);
      }
      const pattern = await readOrRefuse(Buffer.from(text, 'latin1'));
      outcomes[pattern ? 'read' : 'refused']++;
      if (!pattern) return;
      expect(placedCells(await readPattern(await patternToFile(pattern, 'rle')))).toEqual(
        placedCells(pattern),
      );
    });
    await fc.assert(property, { seed: SEED, numRuns: 4000 * SCALE });
    expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(500);
  });

  // Backtracking shows when a piece of text is repeated and then followed by something that does not fit.
  it.each([
    ['within a line', 900, 1500],
    ['to a megabyte', MEGABYTE, 30],
  ])('does not hang when a piece of it is repeated %s', async (_, length, runs) => {
    const pieces = fc.noBias(
      fc.record({ cut: fc.nat(12), inserted: splinter, ending: splinter, isKept: fc.boolean() }),
    );
    const property = fc.asyncProperty(
      sample,
      place,
      pieces,
      async (text, where, { cut, inserted, ending, isKept }) => {
        const at = where % (text.length + 1);
        const piece = text.slice(at, at + (isKept ? cut : 0)) + inserted || ' ';
        await readOrRefuse(text.slice(0, at) + piece.repeat(length / piece.length) + ending + text.slice(at));
      },
    );
    await fc.assert(property, { seed: SEED, numRuns: runs * SCALE, endOnFailure: true });
  });

  it.each([`src=${'key=value&'.repeat(40)} (forum)`, `${'a= ,'.repeat(200)}?`, `${'a= '.repeat(200)},?`])(
    'is read in spite of odd fields in its header (%#)',
    async (fields) => {
      expect((await readOrRefuse(`x = 3, y = 3, ${fields}\nbo$2bo$3o!`))?.cells.population()).toBe(5);
    },
  );
});

describe('a bomb', { timeout: SCALE * 120_000 }, () => {
  /** Gzip members may be joined, so a little is packed once and repeated. */
  const inflatingTo = (mebibytes: number, start: string, piece: string) =>
    Buffer.concat([
      gzipSync(start),
      ...Array(mebibytes).fill(gzipSync(piece.repeat(2 ** 20 / piece.length))),
    ]);
  const mebibytes = SCALE > 1 ? 480 : 32;

  it.each([
    ['', '\n'],
    ['', '#\n'],
    ['#Life 1.06\n', '1 1\n'],
    ['A = [1 1;', ';'],
    ['#MCell\n', '#L .\n'],
    ['3o!\n', 'a\n'],
  ])('of gzip with %j and then endless %j is refused', async (start, piece) => {
    await expect(readPattern(inflatingTo(mebibytes, start, piece))).rejects.toThrow(/far too much text/);
  });

  it.each([
    ['O\n', `${'.'.repeat(4095)}\n`],
    [`1${',0'.repeat(4095)}\n`, `0${',0'.repeat(4095)}\n`],
  ])('is not suspected in a sparse world as we write it (%#)', async (start, row) => {
    expect((await readOrRefuse(inflatingTo(Math.min(mebibytes, 250), start, row)))?.cells.population()).toBe(
      1,
    );
  });

  it('of macrocell nodes unfolds to every cell', async () => {
    const level = SCALE > 1 ? 16 : 13;
    const nodes = Array.from({ length: level - 3 }, (_, at) => `${at + 4}${` ${at + 1}`.repeat(4)}\n`);
    const pattern = await readOrRefuse(`[M2]\n${'********$'.repeat(8)}\n${nodes.join('')}`);
    expect(pattern?.cells.population()).toBe(4 ** level);
  });

  it('of too many macrocell nodes is refused', async () => {
    await expect(readPattern(`[M2]\n${'*\n'.repeat(2 ** 24)}`)).rejects.toThrow(/limit is 16000000 nodes/);
  });
});
