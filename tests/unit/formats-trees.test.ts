import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { treeOf } from '../../src/cells/tree/quadtree.ts';
import { boundsOfTree } from '../../src/cells/tree/tree-measures.ts';
import { convert } from '../../src/formats/convert.ts';
import type { TreePattern } from '../../src/formats/pattern.ts';
import { readAnyPattern, readPattern } from '../../src/formats/read.ts';
import { type Format, patternToFile } from '../../src/formats/write.ts';
import { arbitraryCells, patternOf, placedCells } from '../support/patterns.ts';
import { planted, tiledSquare } from '../support/trees.ts';
import { createWorld } from '../support/world.ts';

const place = fc.oneof(fc.integer({ min: -12, max: 4 }), fc.integer({ min: -(2 ** 40), max: 2 ** 40 }));
const quietly = () => undefined;

test.each<[Format, string, number]>([
  ['rle', 'B3/S23', 2],
  ['rle', '345/2/256', 256],
  ['mc', 'B3/S23', 2],
  ['mc', '345/2/4', 4],
  ['life106', 'B3/S23', 2],
  ['cells', 'B3/S23', 2],
  ['csv', 'B3/S23', 2],
])('a tree is written as %s under %s just as its cells are', async (format, rule, states) => {
  const cellMaps = fc.oneof(arbitraryCells(states, 9), arbitraryCells(states));
  await fc.assert(
    fc.asyncProperty(cellMaps, place, place, async (cells, x, y) => {
      const pattern = patternOf(cells, { origin: { x, y }, rule });
      const file = await patternToFile({ ...pattern, tree: planted(pattern, states) }, format);
      expect(file).toBe(await patternToFile(pattern, format));
      if (format === 'mc') expect(placedCells(await readPattern(file))).toEqual(placedCells(pattern));
    }),
    { seed: 1, numRuns: 15 },
  );
});

test.each([
  ['.*$$..*$$$$$.......*', ['-2,-1,1', '-3,-3,1', '3,4,1']],
  ['1 1 0 0 2', ['-1,0,1', '0,1,2']],
  ['1 1 0 0 2\n2 0 1 0 0', ['0,-1,1', '1,0,2']],
  ['*$  \n4 0 0 0 0\n5 2 0 0 0', []],
])('a root as small as %j is about the centre', async (nodes, cells) => {
  expect(placedCells(await readPattern(`[M2]\n${nodes}`))).toEqual(cells);
});

describe('a wide pattern', () => {
  const rleOf = (position: string, size: string, runs: string) =>
    `#CXRLE Pos=${position} Gen=0\n${size}, rule = ${runs.includes('A') ? 'WireWorld' : 'B3/S23'}\n${runs}!\n`;

  test.each([
    rleOf('-5,7', 'x = 100003, y = 70001', '100000o2bo70000$bo'),
    rleOf('3,-9', 'x = 80003, y = 2', 'AB80000.C$2.3A'),
    rleOf(`${-(2 ** 52)},-3`, `x = ${2 ** 53}, y = ${2 ** 53}`, `o${2 ** 53 - 2}bo${2 ** 53 - 1}$bo`),
    rleOf(`${10n ** 40n},${-(2n ** 62n)}`, 'x = 3, y = 3', 'bo$2bo$3o'),
  ])('keeps every cell and its place through macrocell: %j', async (rle) => {
    expect(await convert(await convert(rle, 'mc', quietly), 'rle')).toContain(rle);
  });

  test('comes back from Life 1.06, in any order', async () => {
    const cells = ['-4000000000000 -3', '17 -3', '5 900000000000000'];
    const file = await convert(`#Life 1.06\n${cells.toReversed().join('\n')}`, 'life106');
    expect(file).toBe(`#Life 1.06\n${cells.join('\n')}\n`);
  });

  test('is centred by its header', async () => {
    const { tree } = (await readAnyPattern('x = 200001, y = 3\n$o99999bo!')) as TreePattern;
    expect(boundsOfTree(treeOf(tree))).toEqual({ x: -100000n, y: 0n, width: 100001n, height: 1n });
  });

  test.each<Format>(['rle', 'life106', 'cells', 'csv', 'mat', 'npy'])(
    'is refused as %s if it is vast',
    async (format) => {
      for (const level of [43, 1000])
        await expect(convert(tiledSquare(level), format)).rejects.toThrow(/too large.*Use macrocell \(mc\)/);
    },
  );

  test('is the same macrocell again, however vast', async () => {
    const file = await convert(tiledSquare(1000), 'mc');
    expect(file).toBe(tiledSquare(1000).replace('[M2]', '[M2] (torus-life)\n#R B3/S23'));
  });

  test('opens on the plane, and is refused by a world with edges', async () => {
    const life = await createWorld();
    await life.load(tiledSquare(20, '**$**$'));
    expect(await life.status()).toMatchObject({ population: 4 * 4 ** 17, width: 2 ** 20 - 6 });
    await expect(life.load(tiledSquare(20), { edges: 'torus' })).rejects.toThrow(/Only the open plane/);
    await expect(life.load('[M2]\n1 0 0 5 0', { rule: '/2/3' })).rejects.toThrow(/state 5/);
    await life.load(tiledSquare(5, '**$**$'), { size: 64 });
    expect(await life.status()).toMatchObject({ population: 64, width: 64 });
    await life.dispose();
  });
});
