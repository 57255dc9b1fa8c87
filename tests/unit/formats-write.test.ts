import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CellMap } from '../../src/cells/cell-map.ts';
import { cornerOf } from '../../src/base/geometry.ts';
import { convert } from '../../src/formats/convert.ts';
import { fileNameFor } from '../../src/formats/file-name.ts';
import { readPattern } from '../../src/formats/read.ts';
import { parseRleBody } from '../../src/formats/rle/read-rle.ts';
import { type Format, FORMATS, parseFormat, patternToFile, writePattern } from '../../src/formats/write.ts';
import { arbitraryCells, patternOf, picture, placedCells } from '../support/patterns.ts';

const ALL = Object.keys(FORMATS) as Format[];
const SEEDED = { seed: 2, numRuns: 40 };
const coordinate = fc.oneof(fc.integer({ min: -700, max: 700 }), fc.integer());
const origins = fc.record({ x: coordinate, y: coordinate });

describe('a small world', () => {
  const grid = { width: 5, height: 4, edges: 'torus' } as const;
  const world = patternOf(parseRleBody('$2bo$3bo$b3o!'), {
    origin: cornerOf(grid),
    grid,
    rule: 'B36/S23',
    generation: 7n,
    info: { name: 'Glider', author: 'Ann', comments: ['one\ntwo'] },
  });
  const notes = '#N Glider\n#O Ann\n#C one\n#C two\n';
  it.each<[Format, string]>([
    ['rle', `#CXRLE Pos=-1,-1 Gen=7\n${notes}x = 3, y = 3, rule = B36/S23:T5,4\nbo$2bo$3o!\n`],
    [
      'cells',
      '!Name: Glider\n!Author: Ann\n! one\n! two\n!Rule: B36/S23\n!Torus Life: Pos=-1,-1 Gen=7 Rule=B36/S23:T5,4\n.O.\n..O\nOOO\n',
    ],
    [
      'life106',
      '#Life 1.06\n#D Name: Glider\n#D Author: Ann\n#D one\n#D two\n#R B36/S23\n#D Torus Life: Gen=7 Rule=B36/S23:T5,4\n0 -1\n1 0\n-1 1\n0 1\n1 1\n',
    ],
    ['mc', `[M2] (torus-life)\n#R B36/S23:T5,4\n#G 7\n${notes}$$$$$$*$.*$\n.......*$\n**$\n4 0 1 2 3\n`],
    ['csv', '0,0,0,0,0\n0,0,1,0,0\n0,0,0,1,0\n0,1,1,1,0\n'],
  ])('is written as %s', async (format, text) => expect(await patternToFile(world, format)).toBe(text));

  it.each(ALL)('can be read back from %s when it is empty', async (format) => {
    const file = await patternToFile({ ...world, cells: new CellMap() }, format);
    expect((await readPattern(file)).cells.population()).toBe(0);
  });
});

describe('round trips', () => {
  it.each<[Format, string, number]>([
    ['rle', 'B36/S23', 2],
    ['rle', '345/2/256', 256],
    ['mc', 'B36/S23', 2],
    ['mc', '345/2/256', 256],
    ['life106', 'B36/S23', 2],
  ])('%s keeps the cells and their place under %s', async (format, rule, states) => {
    const property = fc.asyncProperty(arbitraryCells(states), origins, async (cells, origin) => {
      const pattern = patternOf(cells, { origin, rule });
      const text = await patternToFile(pattern, format);
      const back = await readPattern(text);
      expect([placedCells(back), back.rule, back.warnings]).toEqual([placedCells(pattern), rule, []]);
      if (format === 'rle') expect(text).not.toMatch(/.{71}/);
    });
    await fc.assert(property, { ...SEEDED, numRuns: states > 2 ? 15 : 40 });
  });

  it.each<Format>(['csv', 'cells', 'rle', 'mat', 'npy'])(
    '%s keeps the margins of a pattern with no position',
    async (format) => {
      const sides = fc.integer({ min: 1, max: 70 });
      // A CSV of one or two values is taken for stray text.
      const heights = fc.integer({ min: format === 'csv' ? 3 : 1, max: 70 });
      const property = fc.asyncProperty(arbitraryCells(2, 70), sides, heights, async (all, width, height) => {
        const extent = { width, height };
        const cells = all.crop({ x: 0, y: 0, ...extent });
        const pattern = patternOf(cells, { extent, origin: cornerOf(extent), positioned: false });
        const back = await readPattern(await patternToFile(pattern, format));
        expect([placedCells(back), back.extent]).toEqual([placedCells(pattern), extent]);
      });
      await fc.assert(property, { ...SEEDED, numRuns: 100 });
    },
  );

  it.each<Format>(['rle', 'cells', 'life106', 'mc'])(
    '%s keeps notes that look like patterns',
    async (format) => {
      const comments = [
        'x = 1, y = 1, rule = B2/S o!',
        '',
        '  .O.',
        'XRLE Pos=9,9',
        '[[0,1],[1,0]]',
        'Rule: B2/S',
        'B0 generation: 13',
        'Torus Life: Pos=1,1 Gen=5 Rule=B2/S',
        '\\Name: x',
        '日本 🙂',
      ];
      const info = { name: '#R 3', author: 'Zoë', comments };
      const back = await readPattern(await patternToFile(patternOf(parseRleBody('3o!'), { info }), format));
      expect([back.info, picture(back.cells), back.rule ?? 'B3/S23']).toEqual([info, 'OOO', 'B3/S23']);
    },
  );
});

describe.each<Format>(['cells', 'life106'])('%s', (format) => {
  it('does not turn comments into data', async () => {
    const back = await readPattern(
      await convert('#C B0 generation: 13\n#C Name: x\n#C Author: y\n3o!', format),
    );
    expect([back.info, back.generation]).toEqual([
      { comments: ['B0 generation: 13', 'Name: x', 'Author: y'] },
      0n,
    ]);
  });

  it.each([
    ['a glider across a seam', 'o$bo29$2b29o$2o29bo!', 'B36/S23', 'torus'],
    ['cells off centre', '5$9b3o!', 'B3/S23', 'dead'],
    ['a blinking background', '5$9b3o!', 'B03/S23', 'torus'],
    ['no cells', '!', 'B3/S23', 'torus'],
  ] as const)('can describe a world with %s', async (_, runs, rule, edges) => {
    const grid = { width: 32, height: 32, edges };
    const world = patternOf(parseRleBody(runs), { origin: cornerOf(grid), grid, rule, generation: 71n });
    const back = await readPattern(await patternToFile(world, format));
    expect(placedCells(back)).toEqual(placedCells(world));
    expect(back).toMatchObject({ grid, rule, generation: 71n, info: { comments: [] }, warnings: [] });
  });
});

describe('warnings', () => {
  it('say what CSV leaves out', async () => {
    const world = await readPattern('#CXRLE Gen=71\n#N Row\nx = 3, y = 1, rule = HighLife:P9,9\n3o!');
    const warnings: string[] = [];
    await patternToFile(world, 'csv', { onWarning: (text) => warnings.push(text) });
    await convert('x = 3, y = 1, rule = B3/S23:T9,9\n3o!', 'csv', (text) => warnings.push(text));
    expect(warnings).toEqual([
      'A CSV file holds only the cells, so it leaves out the rule B36/S23, the generation (71), the kind of edges (dead) and the name. RLE keeps everything.',
    ]);
  });

  it('say once that a file is too large to open again', async () => {
    const world = await readPattern('x = 1, y = 1, rule = B3/S23:T16400,16400\no!');
    const warnings: string[] = [];
    let length = 0;
    for await (const piece of writePattern(world, 'csv', { onWarning: (text) => warnings.push(text) }))
      length += piece.length;
    expect([length, warnings]).toEqual([
      2 * 16400 ** 2,
      [expect.stringMatching(/too large .* to open again.*512 MiB/)],
    ]);
  });
});

it.each([
  ['--help me', 'help-me-7'],
  ['Gun v1.2', 'Gun-v1.2-7'],
  ['gun.rle', 'gun-7'],
  ['../../.bashrc', 'bashrc-7'],
  ['ग्लाइडर e\u0301', 'ग्लाइडर-e\u0301-7'],
  ['???', 'torus-life-7'],
  ['𝒜'.repeat(99), `${'𝒜'.repeat(50)}-7`],
])('a world called %j is saved under a safe name', (title, name) => expect(fileNameFor(title, 7)).toBe(name));

it('a generation of hundreds of digits leaves a file a name that can be saved', () => {
  expect(fileNameFor('gun', 10n ** 30n)).toBe(`gun-1${'0'.repeat(30)}`);
  expect(fileNameFor('gun', 2n ** 900n)).toBe('gun-8.452e270');
});

describe('a sparse giant', () => {
  const rle = 'x = 65536, y = 65536, rule = B3/S23\no65534bo32768$o32767$o65534bo!\n';

  it.each<Format>(['rle', 'cells', 'life106', 'mc'])('stays small as %s', async (format) => {
    const text = await convert(rle, format);
    expect(text.length).toBeLessThan(300_000);
    const back = await readPattern(text);
    expect([placedCells(back), back.cells.tiles.size]).toEqual([placedCells(await readPattern(rle)), 5]);
  });

  it('is refused as one CSV text, but streams', async () => {
    await expect(convert(rle, 'csv')).rejects.toMatchObject({ code: 'too-large' });
    const { value } = await writePattern(await readPattern(rle), 'csv')
      [Symbol.asyncIterator]()
      .next();
    expect(value).toBe(`1,${'0,'.repeat(65534)}1\n`);
  });
});

describe('refusals', () => {
  it.each<Format>(['cells', 'life106', 'csv', 'mat', 'npy'])('%s does not flatten states', async (format) => {
    await expect(convert('x = 2, y = 1, rule = 345/2/4\nAB!', format)).rejects.toThrow(/more states/);
  });

  it('a matrix does not clip a pattern to its grid', async () => {
    await expect(convert('x = 9, y = 1, rule = B3/S23:T4,4\n9o!', 'csv')).rejects.toThrow(/9x1.*4x4/);
  });

  it('an unknown format lists the known ones', () => {
    expect(parseFormat('RLE')).toBe('rle');
    expect(() => parseFormat('toString')).toThrow(/rle, cells, life106, mc, csv/);
  });
});
