import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { cellsOfApgcode } from '../../src/formats/apgcode/apgcode.ts';
import { splitGrid } from '../../src/topology/grid-suffix.ts';
import { readPattern } from '../../src/formats/read.ts';
import { parseRleBody } from '../../src/formats/rle/read-rle.ts';
import { picture, placedCells } from '../support/patterns.ts';

const FIXTURES = new URL('../fixtures/formats/', import.meta.url);
const ACORN = '.O...../...O.../OO..OOO';
const GLIDER = '.O./..O/OOO';
const HEADER = 'x = 3, y = 3, rule = B36/S23';
const RLE = `${HEADER}\nbo$2bo$3o!\n`;

describe('untidy files', () => {
  const others: Record<string, string> = {
    'history.rle': '.O<2><2>.../..<2>O.../OO<4><4>OO<3>',
    'apgcode.txt': 'OOO/..O/.O.',
    'counted-dollar.rle': `OO/OO/${'../'.repeat(10)}OO/OO`,
    'crlf.cells': 'OO/../.O',
    'generations.mc': 'O<2>.<25>/.<39><3>.',
    'generations.rle': 'O<2>.<25>/.<39><3>.',
    'headerless.rle': 'OO./O.O/.O.',
    'life106.lif': GLIDER,
  };
  it.each(readdirSync(FIXTURES).filter((name) => !name.startsWith('.')))('reads %s', async (name) => {
    const { cells, rule } = await readPattern(readFileSync(new URL(name, FIXTURES)));
    expect(picture(cells)).toBe(others[name] ?? ACORN);
    if (!(name in others) && !/^(matrix|stars|cells|history)/.test(name)) expect(rule).toBe('B36/S23');
  });
});

describe('an untidy glider gives the cells, place and rule of a clean one', () => {
  const utf16 = Buffer.from(RLE, 'utf16le');
  const withRule = {
    'a Blob': new Blob([RLE]),
    'an ArrayBuffer': new TextEncoder().encode(RLE).buffer,
    'UTF-16 with no mark': utf16,
    'big-endian UTF-16': Buffer.from(`\ufeff${RLE}`, 'utf16le').swap16(),
    'Latin-1': Buffer.from(`#O René\n\u00a0${HEADER}\nbo$2bo$\u00a03o!`, 'latin1'),
    'gzip twice': gzipSync(gzipSync(utf16)),
    'odd spaces': `x\u00a0=\u20093,\ty = 3, rule =\u00a0B36/S23\u2028bo$2\u200bbo $3o!\x1a`,
    'a quoted email': `Ann wrote:\n> > #C hi\n> > ${HEADER}\n> > bo$2b\n> > o$3o!\n`,
    'forum tags': `Look: [code]${RLE}[/code]`,
    'a fence and no bang': `\`\`\`\n${HEADER}\nbo$2bo$3o\n\`\`\`\nBob says thanks.`,
    'prose and no bang': `${HEADER}\nbo$2bo$3o\n\nBob found it.`,
    'prose with coordinates': `It starts at x = 5, y = 7\nand x = 1, y = 2 is dead.\n${RLE}`,
    'joined lines': `#N Glider #C small ${HEADER} bo$2bo$3o!`,
    'a spaced rule on one line': 'x=3,y=3,rule=B36 S23 bo$2bo$3o!',
    'a count split from its letter': `${HEADER}\nbo$2\n#C a note\nbo$3\no!`,
    'a wrapped header': 'x = 3, y = 3,\nrule = B36/S23\nbo$2bo$3o!',
    'a header without sizes': 'x = , y = , rule = B36/S23\nbo$2bo$3o!',
    'extra header fields': 'x = 3, y = 3, h = 0, rule = B36/S23, v = 0\nbo$2bo$3o!',
    'too small a header': 'x = 1, y = 0, rule = B36/S23\nbo$2bo$3o!',
    'an impossible header': 'x = 99999999, y = -3, rule = B36/S23\nbo$2bo$3o!',
    'a rule in #r': '#r 23/36\nx = 3, y = 3\nbo$2bo$3o!',
    capitals: `${HEADER}\nBO$2BO$3O!`,
    'x and y as cells': `${HEADER}\nbx$2by$oxy!`,
    'the wrong signature': `#Life 1.05\n${RLE}`,
    MCell: '#MCell 4.20\n#GAME Life\n#RULE 23/36\n#L .A$..A\n#L $3A\n',
  };
  const withoutRule = {
    'runs in a sentence': 'Try `bo$2bo$3o!` first.',
    'runs whose first line has no $': 'bo\n$2bo$3o!',
    'indented plaintext in prose': 'The glider [1, 2]:\n\n\t.O\n\t..O\n\tOOO\n\nNeat.\n...\n',
    'spaced plaintext': '. o .\n. . o\no o o',
    'spaces for dead cells': '   *\n    *\n  ***',
    hashes: '.#.\n..#\n###',
    'twice-converted line ends': '.O\r\r\n..O\r\r\nOOO',
    'a title and headings': 'Generation 5\na,b,c\n0,1,0\n0,0,1\n1,1,1\n\nTotal: five cells',
    pandas: ',0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1\n',
    R: '"","V1","V2","V3"\n"1",0,1,0\n"2",0,0,1\n"3",1,1,1\n',
    'blanks as dead cells': '\t1\t\n\t\t1\n1\t1\t1\n',
    'crosses in a sheet': ',x,\n,,x\nx,x,x\n',
    'decimal commas': 'sep=;\n0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0\n',
    'trailing commas': '0, 1, 0,\n0, 0, 1,\n1, 1, 1,\n,,,\n',
    booleans: 'FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE',
    'a size above': '3 3\n0 1 0\n0 0 1\n1 1 1',
    'strings of digits': '010\n001\n111',
    Markdown: '| a | b | c |\n|---|---|---|\n| 0 | 1 | 0 |\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |',
    "Octave's save": '# name: A\n# type: matrix\n# rows: 3\n# columns: 3\n 0 1 0\n 0 0 1\n 1 1 1\n\n',
    "MATLAB's display": '>> A\n\nA =\n\n  3×3 logical array\n\n   0   1   0\n   0   0   1\n   1   1   1\n',
    'MATLAB over lines': '% [1 1]\nA = [0 1 0 % top]\n  0 0 ...\n 1;\n 1, 1, 1];',
    'MATLAB without brackets': '0 1 0; 0 0 1; 1 1 1',
    'pretty JSON': JSON.stringify(
      {
        size: [10, 10],
        cells: [
          [0, 1, 0],
          [0, 0, 1],
          [1, 1, 1],
        ],
      },
      null,
      2,
    ),
    'JSON strings': '["010", "001", "111"]',
    NumPy: 'array([[0., 1., 0.],\n       [0., 0., 1.],\n       [1., 1., 1.]])',
    'Python tuples': 'g = [(False, True, False), (False, False, True), (True, True, True)]',
    'C with short rows': 'bool g[3][3] = { /* {1} */ {0, 1}, // top\n {0, 0, 1}, {1, 1, 1} };',
    'flat C': 'int g[3][3] = {0,1,0,0,0,1,1,1,1};',
    'Arduino rows': 'byte glider[3] = {\n  B010,\n  0b001,\n  B111\n};',
  };
  it.each(Object.entries({ ...withRule, ...withoutRule }))('%s', async (name, source) => {
    const pattern = await readPattern(source);
    expect(placedCells(pattern)).toEqual(['-1,1,1', '0,-1,1', '0,1,1', '1,0,1', '1,1,1']);
    expect(pattern.rule).toBe(name in withRule ? 'B36/S23' : undefined);
  });
});

describe('position', () => {
  it.each([
    ['#CXRLE Pos=-7,9 Gen=12\nx = 2, y = 1\nbo!', '-6,9,1', true],
    ['x = 10, y = 7\nbo!', '-4,-3,1', false],
    ['x = 99, y = 1, rule = B3/S23:T8,8\nbo!', '0,0,1', false],
    ['0,0,0,0,0\n0,0,0,0,0\n0,1,0,0,0\n0,0,0,0,0', '-1,0,1', false],
    ['#Life 1.06\n-4000000000 17', '-4000000000,17,1', true],
    ['#Life 1.05\n#P 5 -2\n.\n.*', '6,-1,1', true],
    ['[M2]\n*$\n4 0 0 0 1', '0,1,1', true],
    ['char g[] = {0x00, 0x40};', '-3,0,1', false],
  ])('of %j', async (source, cell, positioned) => {
    const pattern = await readPattern(source);
    expect([placedCells(pattern), pattern.positioned]).toEqual([[cell], positioned]);
  });

  it('is exact in a macrocell tree deeper than a double can count', async () => {
    const chain = Array.from({ length: 76 }, (_, i) => `${i + 4} ${i + 1} 0 0 0`).join('\n');
    expect(placedCells(await readPattern(`[M2]\n$.*$\n${chain}\n80 0 0 0 77`))).toEqual(['1,2,1']);
  });
});

describe('what a file says', () => {
  it.each([
    Buffer.from('\ufeff#N Glider\n#O René\n#C <b>one</b>\no!\n#C  two', 'utf16le'),
    '!Name: Glider\n!Author: René\n!<b>one</b>\n!  two\nO',
    '#Life 1.05\n#D Name: Glider\n#D Author: René\n#D <b>one</b>\n#D  two\n#N\n#P\n*',
  ])('keeps name, author and comments', async (source) => {
    const { info, warnings } = await readPattern(source);
    expect(info).toEqual({ name: 'Glider', author: 'René', comments: ['<b>one</b>', ' two'] });
    expect(warnings).toEqual([]);
  });

  it.each([
    ['x = 1, y = 1\n3o!', /header says 1x1.*3x1/],
    ['x = 3, y = 9\n3o$o', /2 of its 9 rows/],
    [`${RLE}\n${RLE}`, /another starts at line 4/],
    [`Hello\n${RLE}`, /ignored, first at line 1/],
    ['x = 2, y = 1, rule = LifeSuper\nAF!', /^$/],
    [Buffer.from('#O Ekström\nx = 1, y = 1\no!', 'latin1'), /not in UTF-8/],
    ['row,col\n3,4\n4,4\n5,4', /^$/],
    ['x,y\n3,4\n4,4\n5,4', /^$/],
    ['#CXRLE Gen=-5\no!', /generation/],
    ['3 4\n4 4\n5 4', /x and y/],
    ['0,1,1\n1,,0', /Blank values/],
    ['a = [0 1; 1 1]\nb = [1 1; 1 1]', /another follows/],
    ['xs6_69', /promises 6/],
    ['a = np.array([[0, 1], [1, 1]])', /^$/],
    ['cells = [(0,0),(0,1),(1,0),(1,1)]', /x and y of a live cell/],
    ['!Name: a\nOO\nOO\n!Name: b\nOOO', /another starts at line 4/],
  ])('warns about %j', async (source, warning) => {
    expect((await readPattern(source)).warnings.join()).toMatch(warning);
  });

  it('keeps the prose after "!" as comments, but not the post round a quoted pattern', async () => {
    const { info, warnings } = await readPattern('3o! A blinker.\n\nIt has period 2.\n');
    expect([info.comments, warnings]).toEqual([['A blinker.', 'It has period 2.'], []]);
    expect((await readPattern('```\n3o!\n```\nThanks')).info.comments).toEqual([]);
  });

  it('keeps a long comment whole, and says when it must cut one', async () => {
    const read = (length: number) => readPattern(`#C ${'é'.repeat(length)}\n3o!`);
    const [whole, cut] = [await read(3e6), await read(9e6)];
    expect([whole.info.comments[0].length, whole.warnings]).toEqual([3e6, []]);
    expect([cut.info.comments[0].length, cut.warnings]).toEqual([
      4e6,
      [expect.stringMatching(/first 4000000/)],
    ]);
  });

  it('names a pattern after its file only when asked to, and only if it has no name', async () => {
    const nameOf = async (text: string, nameAfterFile: boolean) =>
      (await readPattern(new File([text], 'Gun v1.2.rle.gz'), { nameAfterFile })).info.name;
    expect([
      await nameOf('3o!', true),
      await nameOf('3o!', false),
      await nameOf('#N Own\n3o!', true),
    ]).toEqual(['Gun v1.2', undefined, 'Own']);
  });

  it('drops only the part of a rule that cannot be run, when asked to', async () => {
    const table = await readPattern('x = 2, y = 1, rule = Codd:T8,8\nAG!', { ignoreRule: true });
    expect([picture(table.cells), table.rule, table.grid?.width]).toEqual(['O<7>', undefined, 8]);
    expect(table.warnings.join()).toMatch(/Codd/);
    const bottle = await readPattern('x = 1, y = 1, rule = b36s23:K8*,8*\no!', { ignoreRule: true });
    expect([bottle.rule, bottle.grid]).toEqual(['B36/S23', undefined]);
  });

  it("takes the rule from Catagolue's address", async () => {
    const { cells, rule, info } = await readPattern('https://catagolue.hatsya.com/object/xs4_33/b36s23');
    expect([picture(cells), rule, info.name]).toEqual(['OO/OO', 'B36/S23', 'xs4_33']);
  });
});

describe('a file of a Super rule', () => {
  const superFile = (runs: string, base = 'Life') => `x = 0, y = 0, rule = ${base}Super\n${runs}!`;

  it('keeps its rule and every state', async () => {
    const { cells, rule } = await readPattern(superFile('AFHMpA', 'B36/S23'));
    expect([picture(cells), rule]).toEqual(['O<6><8><13><25>', 'B36/S23Super']);
  });

  it('is refused if it has a boundary, and a base that can have no marks', () =>
    expect(readPattern(superFile('AF', 'B03/S23'))).rejects.toMatchObject({
      code: 'unsupported-rule',
      message: expect.stringMatching(/boundary cells \(state 6\)/),
    }));

  it('gives its live cells alone to a rule with no marks', async () => {
    const { cells, rule, warnings } = await readPattern(superFile('MFPC'), { dropsMarks: true });
    expect([picture(cells), rule]).toEqual(['O..O', 'B3/S23']);
    expect(warnings.join()).toMatch(/state 6/);
  });
});

describe('the synchronous readers', () => {
  it('reads bare runs', () => expect(picture(parseRleBody('bo$2bo$\n3o!'))).toBe(GLIDER));

  it('reads every kind of gap in an apgcode', () => {
    const cells = cellsOfApgcode('xs5_1w1x1y11zzg').map(({ x, y }) => `${x},${y}`);
    expect(cells).toEqual(['0,0', '3,0', '7,0', '13,0', '0,14']);
  });

  it.each([
    ['B3/S23', undefined],
    ['B3/S23:T0,0', undefined],
    ['B3/S23:T300,200', { width: 300, height: 200, edges: 'torus' }],
    ['B3/S23 : t100', { width: 100, height: 100, edges: 'torus' }],
    ['B3/S23:P0,5', { width: 0, height: 5, edges: 'strip-x' }],
  ])('splits %s', (text, grid) => expect(splitGrid(text)).toEqual({ rule: 'B3/S23', grid }));
});

it('reads version 1 of the comment in which the page describes a world', async () => {
  expect(await readPattern(readFileSync('tests/fixtures/storage/world-comment-1.cells'))).toMatchObject({
    origin: { x: -16, y: -16 },
    generation: 71n,
    rule: 'B36/S23',
    grid: { width: 32, height: 32, edges: 'torus' },
    info: { comments: [] },
  });
});
