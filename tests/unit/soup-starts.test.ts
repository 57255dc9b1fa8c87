// Catagolue's soups, one at a time: as a start, as pasted text, and in saves and links.

import { createHash } from 'node:crypto';
import { describe, expect, onTestFinished, test } from 'vitest';
import { catagolueSoup } from '../../src/cells/catagolue-soups.ts';
import { SYMMETRIES, type Symmetry } from '../../src/cells/catagolue-symmetries.ts';
import type { PlacedCells } from '../../src/cells/placed-cells.ts';
import { fileNameFor } from '../../src/formats/file-name.ts';
import { readPattern } from '../../src/formats/read.ts';
import { type LifeOptions, optionsInQuery, parseOptions } from '../../src/simulation/options.ts';
import type { Surroundings } from '../../src/simulation/simulation.ts';
import { makeLink, snapshotFromFragment } from '../../src/storage/link.ts';
import { snapshotFromJson, snapshotToJson } from '../../src/storage/snapshot-json.ts';
import { cellMapsOf, snapshotOf } from '../../src/storage/snapshot.ts';
import { createWorld, type TestWorld } from '../support/world.ts';

type Cell = [x: number, y: number];

function cellsIn({ cells, origin }: PlacedCells): Cell[] {
  const found: Cell[] = [];
  cells.forEachCell((x, y) => found.push([origin.x + x, origin.y + y]));
  return found;
}

const setOf = (cells: Cell[]): Set<string> => new Set(cells.map(String));
const soupCells = (symmetry: Symmetry, seed: string): Set<string> =>
  setOf(cellsIn(catagolueSoup(symmetry, seed)));
const cellsOfWorld = async (life: TestWorld): Promise<Set<string>> =>
  setOf(cellsIn(await readPattern(await life.export('rle'))));

async function worldOf(options: LifeOptions, surroundings?: Surroundings): Promise<TestWorld> {
  const life = await createWorld({ engine: 'cpu', ...options }, surroundings);
  onTestFinished(() => life.dispose());
  return life;
}

describe('the soups', () => {
  /** Each keeps a box whose corner is (0, 0), and whose far corner is (right, bottom). */
  const MOVES: Record<string, (cell: Cell, right: number, bottom: number) => Cell> = {
    '|': ([x, y], right) => [right - x, y],
    '-': ([x, y], _, bottom) => [x, bottom - y],
    '\\': ([x, y]) => [y, x],
    '/': ([x, y], right, bottom) => [bottom - y, right - x],
    '2': ([x, y], right, bottom) => [right - x, bottom - y],
    '4': ([x, y], right) => [y, right - x],
  };
  const SHAPES: Record<Symmetry, [width: number, height: number, moves: string]> = {
    C1: [16, 16, ''],
    '8x32': [32, 8, ''],
    '4x64': [64, 4, ''],
    '2x128': [128, 2, ''],
    '1x256': [256, 1, '-'],
    C2_1: [31, 31, '2'],
    C2_2: [31, 32, '2'],
    C2_4: [32, 32, '2'],
    C4_1: [31, 31, '24'],
    C4_4: [32, 32, '24'],
    'D2_+1': [16, 31, '-'],
    'D2_+2': [16, 32, '-'],
    D2_x: [16, 16, '/'],
    'D4_+1': [31, 31, '|-2'],
    'D4_+2': [32, 31, '|-2'],
    'D4_+4': [32, 32, '|-2'],
    D4_x1: [31, 31, '\\/2'],
    D4_x4: [32, 32, '\\/2'],
    D8_1: [31, 31, '|-\\/24'],
    D8_4: [32, 32, '|-\\/24'],
  };

  test.each(SYMMETRIES)('%s has its size, its symmetry and no other', (symmetry) => {
    const soups = Array.from({ length: 12 }, (_, number) =>
      cellsIn(catagolueSoup(symmetry, `k_test${number}`)),
    );
    // One soup may leave an edge blank, so the box is that of them all.
    const [xs, ys] = [0, 1].map((axis) => soups.flat().map((cell) => cell[axis]));
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    const [right, bottom] = [Math.max(...xs) - left, Math.max(...ys) - top];
    for (const soup of soups) {
      const cells = soup.map(([x, y]): Cell => [x - left, y - top]);
      const alive = setOf(cells);
      const kept = Object.keys(MOVES).filter((name) =>
        cells.every((cell) => alive.has(String(MOVES[name](cell, right, bottom)))),
      );
      const [width, height, moves] = SHAPES[symmetry];
      expect([right + 1, bottom + 1, kept.sort()]).toEqual([width, height, moves.split('').sort()]);
    }
  });

  test("C1 is the SHA-256 of the seed's UTF-8, mirrored", () => {
    const digest = createHash('sha256').update('größe 1').digest();
    const bits = Array.from({ length: 256 }, (_, bit) => bit).filter(
      (bit) => digest[bit >> 3] & (128 >> (bit % 8)),
    );
    expect(soupCells('C1', 'größe 1')).toEqual(setOf(bits.map((bit) => [7 - (bit % 16), (bit >> 4) - 8])));
  });

  test.each([
    ['C4_1:ngjsAffHpBdt453412', 'xs24_g8kidik8gz0124b421'],
    ['C1:benchseed16474', 'xp15_4r4z4r4'],
    ['C1:benchseed10522', 'xp2_2a54'],
    ['C1:benchseed38728', 'xp2_31ago'],
  ])('%s leaves %s, as in apgsearch', async (name, apgcode) => {
    const life = await worldOf({ start: `soup:${name}` });
    await life.runUntil('settled');
    expect((await life.census()).objects.map((object) => object.apgcode)).toContain(apgcode);
  });

  test('benchseed194768 leaves a switch engine, and so is still growing long after', async () => {
    const life = await worldOf({ start: 'soup:C1:benchseed194768', engine: 'hashlife' });
    await life.step(100_000);
    const { population } = await life.status();
    await life.step(100_000);
    expect(Number((await life.status()).population)).toBeGreaterThan(1.5 * Number(population));
  });
});

describe('the start', () => {
  test('puts the cells where a hunt has them, on the plane whatever world came before', async () => {
    const life = await worldOf({ size: 20 });
    for (const symmetry of SYMMETRIES) {
      await life.simulation.start.showOff({ start: `soup:${symmetry}:Ab1`, rule: 'B36/S23', edges: 'open' });
      expect(await cellsOfWorld(life), symmetry).toEqual(soupCells(symmetry, 'Ab1'));
    }
    expect(await life.status()).toMatchObject({ edges: 'open', rule: 'B36/S23' });
  });

  test.each([
    [' Soup:d2_+1:k_Ab:c 7', 'soup:D2_+1:k_Ab:c 7', undefined],
    ['https://catagolue.hatsya.com/hashsoup/C1/k_abc123/b3s23', 'soup:C1:k_abc123', 'B3/S23'],
    ['catagolue.appspot.com/hashsoup/D4_%2B2/a%2Fb%C3%A9/b2n3s23-q/?x=1', 'soup:D4_+2:a/bé', 'B2n3/S23-q'],
    ['http://catagolue.hatsya.com/hashsoup/D2_+2/k_abc#top', 'soup:D2_+2:k_abc', undefined],
  ])('%s is %s, as an option and as a file', async (given, start, rule) => {
    const options = parseOptions({ start: given });
    expect([options.start, options.rule?.name]).toEqual([start, rule]);
    const pattern = await readPattern(`${given}\r\n`);
    expect([pattern.rule, pattern.warnings]).toEqual([rule, []]);
    expect(setOf(cellsIn(pattern))).toEqual(await cellsOfWorld(await worldOf({ start })));
  });

  test("a rule that is given counts before the address's, even one that cannot be run", () => {
    const start = 'catagolue.hatsya.com/hashsoup/C1/k_abc/xnosuchrule';
    expect(() => parseOptions({ start })).toThrow(/nosuchrule/);
    expect(parseOptions({ start, rule: 'HighLife' }).rule!.name).toBe('B36/S23');
  });

  test.each(['soup:D2_+1:k_a', 'soup:D2_%2B1:k_a', 'https://catagolue.hatsya.com/hashsoup/D2_+1/k_a/b3s23'])(
    "%s keeps its plus in the page's address",
    (start) => expect(parseOptions(optionsInQuery(`?start=${start}`)).start).toBe('soup:D2_+1:k_a'),
  );

  test.each([
    ['soup:C3:abc', /symmetry "C3".*C1, 8x32.*D8_4/],
    ['soup:C1:', /no seed.*C1, 8x32.*D8_4/],
    ['soup:C1', /no seed/],
    ['catagolue.hatsya.com/hashsoup/C1', /no seed/],
    ['catagolue.hatsya.com/hashsoup/C1/100%/b3s23', /damaged/],
    ['soup:C1:a\x1bb', /control characters/],
  ])('%j is refused, as an option and as a file', async (start, reason) => {
    expect(() => parseOptions({ start })).toThrow(reason);
    await expect(readPattern(start)).rejects.toThrow(reason);
  });

  test('comes back from a save, a link, an undo and a rewind', async () => {
    const seed = '<b>../é</b> 7';
    const life = await worldOf({ start: `soup:D2_+1:${seed}` });
    const { simulation } = life;
    await life.step(30);
    const later = await cellsOfWorld(life);
    const pose = { x: 0, y: 0, zoom: 4 };
    const snapshot = { ...snapshotOf(simulation), pose };
    const saved = snapshotFromJson(snapshotToJson(snapshot), cellMapsOf(snapshot.journal));
    const linked = await snapshotFromFragment((await makeLink(simulation, pose))!.fragment);
    for (const { journal } of [saved, linked]) {
      const again = await worldOf({}, { journal });
      expect(await cellsOfWorld(again)).toEqual(later);
      expect(fileNameFor(journal.origin.info.name, 30n)).toBe('D2-1-soup-b-é-b-7-30');
      await again.reset();
      expect(await cellsOfWorld(again)).toEqual(soupCells('D2_+1', seed));
    }
    await life.reset({ start: 'acorn' });
    await simulation.undo();
    expect(await cellsOfWorld(life)).toEqual(later);
    await simulation.seek(0n);
    expect(await cellsOfWorld(life)).toEqual(soupCells('D2_+1', seed));
  });
});

describe('pasted text', () => {
  const ADDRESS = 'https://catagolue.hatsya.com/hashsoup/C1/k_abc123/b3s23';

  test('a seed alone is taken as C1, with a warning, if it plainly is one', async () => {
    const pattern = await readPattern('k_0123456789aB42');
    expect(setOf(cellsIn(pattern))).toEqual(soupCells('C1', 'k_0123456789aB42'));
    expect(pattern.warnings).toEqual([expect.stringContaining('taken as a C1 soup')]);
    await expect(readPattern('k_example42')).rejects.toThrow(/No pattern was found/);
  });

  test.each(['xq4_153', 'x = 3, y = 1', '[0 1; 1 1]', 'bo$2bo$3o!'])(
    'the seed %s is no other format',
    async (seed) => {
      expect(setOf(cellsIn(await readPattern(`soup:C1:${seed}`)))).toEqual(soupCells('C1', seed));
    },
  );

  test.each(['x = 3, y = 3\nbo$2bo$3o!', 'xq4_153', '.O.\n..O\nOOO'])(
    'beside the pattern %j, an address only says where it came from',
    async (glider) => expect((await readPattern(`${ADDRESS}\n${glider}`)).cells.population()).toBe(5),
  );

  test('other lines are passed over, but a guess between seeds is never made', async () => {
    expect((await readPattern(`Look at this:\n${ADDRESS}`)).info.name).toBe('C1 soup k_abc123');
    await expect(readPattern(`${ADDRESS}\nsoup:C1:other`)).rejects.toThrow(/second soup/);
    await expect(readPattern('catagolue.hatsya.com/hashsoup/C1/k_abc is nice')).rejects.toThrow(/No pattern/);
  });
});
