import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, it } from 'vitest';
import { convert } from '../../src/formats/convert.ts';
import type { Pattern } from '../../src/formats/pattern.ts';
import { readPattern } from '../../src/formats/read.ts';
import { type Format, patternToFile } from '../../src/formats/write.ts';
import { arbitraryCells, patternOf, placedCells } from '../support/patterns.ts';

const folder = mkdtempSync(join(tmpdir(), 'torus-life-formats-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** Has Golly load a file and save it again. Only its macrocell files keep the position. */
function throughGolly(text: string, algorithm: string, extension: 'mc' | 'rle'): Promise<Pattern> {
  const [input, output] = [join(folder, 'in'), join(folder, `out.${extension}`)];
  writeFileSync(input, text);
  rmSync(output, { force: true });
  execFileSync('bgolly', ['-a', algorithm, '-q', '-q', '-m', '0', '-o', output, input], { stdio: 'pipe' });
  return readPattern(readFileSync(output));
}

const cropped = ({ cells }: Pattern) => cells.crop(cells.bounds()!);
const coordinate = fc.integer({ min: -900, max: 300 });
const grids = fc.constantFrom(
  undefined,
  { width: 2001, height: 1900, edges: 'torus' } as const,
  { width: 1800, height: 0, edges: 'strip-y' } as const,
);

it.each<[Format, string, number]>([
  ['rle', 'B36/S23', 2],
  ['rle', '345/2/256', 256],
  ['mc', 'B36/S23', 2],
  ['mc', '345/2/256', 256],
  ['life106', 'B36/S23', 2],
  ['cells', 'B3/S23', 2],
])('Golly reads our %s under %s, and we read what it saves', async (format, rule, states) => {
  const algorithm = states > 2 ? 'Generations' : 'HashLife';
  const property = fc.asyncProperty(
    arbitraryCells(states),
    coordinate,
    coordinate,
    grids,
    async (cells, x, y, grid) => {
      const info = { name: 'Test 1', author: 'Ann', comments: ['3 o.O*'] };
      const pattern = patternOf(cells, { origin: { x, y }, rule, grid, info, generation: 12n });
      const text = await patternToFile(pattern, format);
      expect(cropped(await throughGolly(text, algorithm, 'rle')).equals(cropped(pattern))).toBe(true);
      if (format === 'cells') return;
      const back = await throughGolly(text, algorithm, 'mc');
      expect([placedCells(back), back.rule]).toEqual([placedCells(pattern), rule]);
      if (format !== 'life106') expect([back.grid, back.generation]).toEqual([grid, 12n]);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 6, endOnFailure: true });
});

it.each(['x = 3, y = 3', 'x = 8, y = 5'])(
  'places "%s" in a bounded grid where Golly does',
  async (header) => {
    const text = `${header}, rule = B3/S23:T20,11\nbo$2bo$3o!\n`;
    expect(placedCells(await readPattern(text))).toEqual(
      placedCells(await throughGolly(text, 'HashLife', 'mc')),
    );
  },
);

it('places a wide RLE file where Golly does', async () => {
  const rle = '#CXRLE Pos=-1234567,-77\nx = 3000001, y = 90002, rule = B3/S23\nbo2999998bo$2o90000$5b3o!';
  writeFileSync(join(folder, 'wide.rle'), rle);
  execFileSync('bgolly', ['-a', 'HashLife', '-q', '-q', '-m', '0', '-o', 'wide.mc', 'wide.rle'], {
    cwd: folder,
    stdio: 'pipe',
  });
  expect(await convert(readFileSync(join(folder, 'wide.mc')), 'mc')).toBe(await convert(rle, 'mc'));
});
