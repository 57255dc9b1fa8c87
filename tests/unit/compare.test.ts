import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DIFFERENCE_KINDS, differencesOf } from '../../src/analysis/differences.ts';
import type { PlacedCells } from '../../src/cells/placed-cells.ts';
import { readAnyPattern } from '../../src/formats/read.ts';
import { Simulation } from '../../src/simulation/simulation.ts';
import { boxed, OtherBoard } from '../../src/ui/compare/other-board.ts';
import { arbitraryCells } from '../support/patterns.ts';

function statesOf({ cells, origin }: PlacedCells) {
  const states = new Map<string, number>();
  cells.forEachCell((x, y, state) => states.set(`${origin.x + x},${origin.y + y}`, state));
  return states;
}

test('the differences are those found cell by cell, wherever the two maps begin', () => {
  const place = fc.oneof(fc.constant(0), fc.integer({ min: -300, max: 300 }));
  const placed = fc.record({ cells: arbitraryCells(5, 300), origin: fc.record({ x: place, y: place }) });
  fc.assert(
    fc.property(placed, placed, (a, b) => {
      const [here, there] = [a, b].map(statesOf);
      const expected = {
        onlyHere: [...here.keys()].filter((at) => !there.has(at)),
        onlyThere: [...there.keys()].filter((at) => !here.has(at)),
        otherState: [...here.keys()].filter((at) => there.has(at) && there.get(at) !== here.get(at)),
      };
      const { origin, cells, counts } = differencesOf(boxed(a), boxed(b));
      for (const kind of DIFFERENCE_KINDS) {
        expect([...statesOf({ cells: cells[kind], origin }).keys()].sort()).toEqual(expected[kind].sort());
        expect(counts[kind]).toBe(expected[kind].length);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

const matrix = (width: number, height: number, ...cells: string[]) =>
  Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => Number(cells.includes(`${x},${y}`))).join(),
  ).join('\n');
const CELLS = ['1,0', '2,0', '5,3'];
const SWAPPED = ['0,1', '0,2', '3,5'];
const FAR_GLIDER = '#CXRLE Pos=900000,-70\nx = 3, y = 3\nbo$2bo$3o!';

test.each([
  ['upside down', matrix(9, 8, ...CELLS), matrix(9, 8, '1,7', '2,7', '5,4'), 6, /upside down/],
  [
    'shifted over the seam',
    matrix(9, 8, ...CELLS),
    matrix(9, 8, '2,7', '3,7', '6,2'),
    6,
    /a row up and a column right/,
  ],
  ['another border', matrix(9, 8, ...CELLS), matrix(9, 8, '5,3'), 2, /all lie on the border/],
  ['the same matrix', matrix(9, 8, ...CELLS), matrix(9, 8, ...CELLS), 0, /^$/],
  [
    'another size',
    matrix(9, 8, ...CELLS),
    matrix(10, 8, ...CELLS),
    undefined,
    /8 rows and 10 columns, and the world 8 rows and 9 columns.$/,
  ],
  ['a transposed square', matrix(9, 9, ...CELLS), matrix(9, 9, ...SWAPPED), 6, /^It matches when transposed/],
  [
    'a transposed oblong',
    matrix(9, 8, ...CELLS),
    matrix(8, 9, ...SWAPPED),
    undefined,
    /sizes differ.*matches when/,
  ],
  ['a wrong one of that shape', matrix(9, 8, ...CELLS), matrix(8, 9, '1,1'), undefined, /would fit when/],
  [
    'a matrix that is off by one',
    matrix(9, 8, ...CELLS),
    matrix(9, 8, '2,1', '3,1', '6,4'),
    6,
    /moved 1 left and 1 up/,
  ],
  [
    'a matrix on the plane, with a stray cell',
    FAR_GLIDER,
    matrix(9, 8, '0,0', '6,4', '7,5', '5,6', '6,6', '7,6'),
    1,
    /fits best/,
  ],
  ['a file with a place of its own', FAR_GLIDER, FAR_GLIDER.replace('-70', '-60'), 10, /moved 10 up/],
  ['cells beyond the edges', matrix(9, 8, ...CELLS), FAR_GLIDER, undefined, /beyond the edges/],
])('%s', async (_, start, file, total, remark) => {
  const world = await Simulation.create({ size: 8, start: 'empty' });
  await world.start.load(start);
  const here = await world.read.withPattern('', async (pattern) =>
    boxed('tree' in pattern ? pattern.tree : pattern),
  );
  const { differences, remarks } = OtherBoard.ofFile(await readAnyPattern(file)).compare(here, world.setup);
  await world.dispose();
  expect([differences?.total, remarks.join(' ')]).toEqual([total, expect.stringMatching(remark)]);
});
