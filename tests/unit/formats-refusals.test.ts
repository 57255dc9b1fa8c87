import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { type PatternSource, readPattern } from '../../src/formats/read.ts';

const withRule = (rule: string, runs = 'o!') => `x = 1, y = 1, rule = ${rule}\n${runs}`;
const doubling = Array.from({ length: 40 }, (_, i) => `${i + 4} ${i + 1} ${i + 1} ${i + 1} ${i + 1}`);

const REFUSALS: Record<string, [PatternSource, RegExp][]> = {
  'invalid-pattern': [
    [' \n', /empty/],
    ['#C nothing else', /only comments/],
    ['Dear all,\n***\nthe meeting is on Tuesday.\n', /No pattern/],
    [Uint8Array.of(127, 69, 76, 70, 2, 1, 1, 0, 3), /binary/],
    [Buffer.from('89504e470d0a1a0a0000', 'hex'), /PNG image.*only in the page/],
    [gzipSync('bo$2bo$3o!').subarray(0, 20), /gzip.*cut short/],
    ['@RULE Codd\n@TABLE', /rule table/],
    ['x = 3, y = 3\nbo$\n2b?o$3o!', /^Line 3: "\?"/],
    ['x = 3, y = 3\nbo$2bo$3', /^Line 2: .*cut short/],
    ['x = 3, y = 3\n', /^Line 1: .*no pattern/],
    ['x = 3, y = 3\nbo$\nPage two\n2bo$3o!', /^Line 3: .*goes on at line 4/],
    [withRule('345/2/4', '\nF!'), /^Line 3: .*state 6.*0 to 3/],
    ['x = 1, y = 1\nyX!', /state 264/],
    ['!c\n.O.\n.0O\nOOO', /^Line 3: "0"/],
    ['Columns 1 through 2\n0 1\n1 1\nColumns 3 through 4\n1 1', /^Line 4: .*2 rows of 2, and has 1/],
    ['Columns 3 through 4\n1 1', /^Line 1: column 1 should come next/],
    ['XOO\nOXX\nXXO', /^Line 1: either "O" or "X"/],
    ['[[0 1 0]\n [0 0 1]\n ...\n [1 0 1]]', /^Line 3: .*left out/],
    ['array([[0, 1, ..., 0, 1],\n [0, 1, ..., 0, 1]])', /^Line 1: .*left out/],
    ['__O\n.OO\nOOO', /^Line 1: "_"/],
    ['.O.\n. OO\nOOO', /^Line 2: .*space/],
    ['OO\nOO\nand then\nOOO', /^Line 3: .*line 4/],
    ['#Life 1.06\n1 2\n3 4 5', /^Line 3: "3 4 5"/],
    ['#Life 1.06\n1 2\n3.5 4', /^Line 3/],
    ['#Life 1.05\n#P 1\n*', /^Line 2: #P/],
    ['[M2]\n*$\n4 0 0 0 2', /^Line 3: node 2 is used before/],
    ['[M2]\n*$\n5 0 0 0 1', /^Line 3: .*level 3/],
    ['[M2]\n*********$', /^Line 2: .*8x8/],
    ['[M2]\n*$\n4 0 0 0 1\n**$', /cut short/],
    ['[M2]\n#R B3/S23\n1 0 0 2 0', /^Line 3: .*state 2/],
    ['0,1,0\n0,2,1\n1,1,1', /^Line 2: value 2 .*"2"/],
    ['0,7,0\n0,0,1\n1,1,1', /^Line 2: value 3 .*"1".*here is 7/],
    ['#DIV/0!,1,0\n0,0,1\n1,1,1', /^Line 1: .*DIV/],
    ['0,1,0\n0,1\n1,1,1', /^Line 2: .*length 2.*length 3 in line 1/],
    ['[[null,1,0],[0,0,1],[1,1,1]]', /"null"/],
    ['A = [0 1 0;\n0 0 1', /^Line 2: .*closing bracket/],
    ['[[[0,1],[1,0]],[[0,1],[1,0]]]', /three dimensions/],
    ["A = [0 1 0; 0 0 1; 1 1 1]';", /"'" changes the matrix/],
    ['a = np.fliplr(np.array([[0, 1], [1, 1]]))', /"fliplr" changes/],
    ['A = ~[0 1 0; 0 0 1; 1 1 1];', /"~" changes/],
    ['xq4_15y', /cut short/],
    ['xs4_33\nxp2_7', /^Line 2: .*second apgcode/],
  ],
  'invalid-rule': [
    [withRule('B9/S23'), /B9/],
    [withRule('B3/S23:Q5'), /:Q5/],
    [withRule('B3/S23:K30*,20*'), /both pairs/],
    [withRule('B3/S23:S30,20'), /sphere is square/],
    [withRule('B3/S23:C30,0'), /side of 0/],
    [withRule('B3/S23:T30+5,20+1'), /only one pair/],
  ],
  'unsupported-rule': [
    [withRule('Codd', 'A!'), /Codd/],
    [withRule('R5,C0,M1,S34..58,B34..45,NL'), /triangular/],
    [withRule('B3/S23:T70000,20'), /65536/],
  ],
  'too-large': [
    ['x = 3, y = 1\n1000000000000o!', /limit for one so wide.*macrocell/],
    ['o65535bo!', /65537 cells wide/],
    [`${2 ** 53}bo$!`, /^Line 1: .*2\^53 cells across/],
    ['o65536$o!', /65537 high/],
    [`${'.'.repeat(65536)}O`, /65537 cells wide/],
    [`${'0,'.repeat(65536)}1`, /65537 cells wide/],
    ['#Life 1.06\n-40000 0\n40000 0', /80001 cells wide/],
    [`[M2]\n**$**$\n${doubling.join('\n')}`, /8796093022202 cells wide/],
  ],
  'invalid-option': [[42 as unknown as string, /text.*bytes/]],
};

describe.each(Object.entries(REFUSALS))('%s', (code, cases) => {
  it.each(cases.map(([source, cause]) => ({ source, cause })))('says $cause', async ({ source, cause }) => {
    const outcome = await readPattern(source).then(
      () => 'It was read.',
      (error: unknown) => error,
    );
    expect(outcome).toMatchObject({ code, message: expect.stringMatching(cause) });
  });
});

describe('large files', () => {
  it('refuses gzip that owns up to its length, without inflating it', async () => {
    const packed = Buffer.concat([gzipSync('o!'), Buffer.alloc(1 << 20), Buffer.from([0, 0, 0, 0x30])]);
    await expect(readPattern(packed)).rejects.toThrow(/768 MiB/);
  });

  it('refuses gzip that hides its length', async () => {
    const member = gzipSync(Buffer.alloc(1 << 24, 'b'));
    const packed = Buffer.concat(Array.from({ length: 1000 }, () => member));
    await expect(readPattern(packed)).rejects.toMatchObject({ code: 'too-large' });
  });

  // The odd length of the row makes the pieces in which text is decoded end at every place in it.
  const rows = 60_000;
  const long = `${`${'ob'.repeat(60)}$\r\n`.repeat(rows)}!`;

  it('reads across the ends of pieces, and reports rising progress', async () => {
    const shares: number[] = [];
    const { cells } = await readPattern(long, { onProgress: (share) => shares.push(share) });
    expect(cells.population()).toBe(60 * rows);
    expect(shares.length).toBeGreaterThan(0);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    await expect(readPattern(long.replace('!', 'o$?'))).rejects.toThrow(`Line ${rows + 1}:`);
  });

  it('can be cancelled in the middle of one long line', async () => {
    const controller = new AbortController();
    const onProgress = (share: number) => share > 0.25 && controller.abort();
    const reading = readPattern(long.replaceAll('\r\n', ''), { signal: controller.signal, onProgress });
    await expect(reading).rejects.toMatchObject({ code: 'cancelled' });
  });
});
