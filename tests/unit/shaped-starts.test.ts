import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { shapedSoupCells } from '../../src/cells/shaped-soup.ts';
import { PUNCTUATION, SHAPED_STARTS } from '../../src/cells/shaped-starts.ts';
import { GLYPH_HEIGHT, GLYPHS } from '../../src/cells/shapes/font.ts';
import { shapeSoup } from '../../src/cells/shapes/shape-soup.ts';
import { TILE_PLANE_WORDS, TILE_ROW_WORDS, tileKey } from '../../src/cells/tiles.ts';
import { shapedSoupTiles } from '../../src/engines/shaped-soup-tiles.ts';
import { makeLink, snapshotFromFragment } from '../../src/storage/link.ts';
import { readSave } from '../../src/storage/save-format.ts';
import { createWorld } from '../support/world.ts';

const ALPHABET = `ABCDEFGHIJKLM NOPQRSTUVWXYZ 0123456789 ${PUNCTUATION}`;
const STARTS = SHAPED_STARTS.map(({ id }) => id);
const POSE = { x: 1, y: 2, zoom: 3 };
const range = (length: number) => Array.from({ length }, (_, index) => index);

async function cellsOf(start: string, width: number, height: number, density = 0.5) {
  const size = { width, height };
  return shapedSoupCells(await shapeSoup(start, { seed: 7, density }, size), size);
}

async function rowsOf(start: string, width: number, height: number, density?: number) {
  const stateAt = await cellsOf(start, width, height, density);
  return range(height).map((y) => range(width).map((x) => stateAt(x, y)));
}

const draw = (rows: number[][]) => rows.map((row) => row.map((state) => '.#'[state]).join(''));

test('no shape ever changes, since links hold only its name', async () => {
  const hashes: Record<string, string> = {};
  for (const start of [...STARTS, `text:${ALPHABET}`]) {
    const hash = createHash('sha256');
    for (const [width, height] of [
      [151, 90],
      [700, 701],
      [65536, 65535],
    ]) {
      const stateAt = await cellsOf(start, width, height, 0.375);
      const [columns, rows] = [width, height].map((side) =>
        range(151).map((at) => Math.floor((at * side) / 151)),
      );
      for (const y of rows) hash.update(Uint8Array.from(columns, (x) => stateAt(x, y)));
    }
    hashes[start.slice(0, 12)] = hash.digest('hex').slice(0, 16);
  }
  expect(hashes).toMatchInlineSnapshot(`
    {
      "clouds": "3876794ecf8ff917",
      "gradient": "4005044d9d6e5425",
      "kaleidoscope": "1485eba74af00e9d",
      "mirrored": "91167c434153be5c",
      "patch": "af1568b55137119a",
      "pinwheel": "aaa97d27e48e8d4c",
      "text": "102f4853e5f54604",
      "text:ABCDEFG": "901c298d6d3b989b",
    }
  `);
});

test.each(STARTS)('the tiles of %s hold the cells that are drawn one by one', async (start) => {
  // Axes lie within blocks, between them and along their edges, and a map's row spans from one cell to hundreds.
  for (const [width, height, density] of [
    [151, 90, 0.375],
    [512, 512, 1],
    [513, 575, 0.5],
    [700, 321, 0.375],
    [65536, 65535, 0.9],
  ]) {
    const size = { width, height };
    const soup = await shapeSoup(start, { seed: 7, density }, size);
    const [stateAt, drawTile] = [shapedSoupCells(soup, size), shapedSoupTiles(soup, size)];
    const [columns, rows] = [width, height].map(
      (side) => new Set([0, 0.3, 0.499, 0.6, 1].map((share) => (share * (side - 1)) >> 8)),
    );
    const tile = new Int32Array(TILE_PLANE_WORDS);
    for (const row of rows) {
      for (const column of columns) {
        drawTile(tileKey(column, row), tile);
        const wrongWord = tile.findIndex((word, at) => {
          const [x, y] = [
            256 * column + 32 * (at % TILE_ROW_WORDS),
            256 * row + Math.floor(at / TILE_ROW_WORDS),
          ];
          for (let bit = 0; bit < 32; bit++) word ^= stateAt(x + bit, y) << bit;
          return word !== 0;
        });
        expect(wrongWord, `tile ${column}, ${row} of ${width}x${height}`).toBe(-1);
      }
    }
  }
});

describe('symmetric soups', () => {
  const flipX = (rows: number[][]) => rows.map((row) => row.toReversed());
  const flipY = (rows: number[][]) => rows.toReversed();
  const transpose = (rows: number[][]) => rows[0].map((_, x) => rows.map((row) => row[x]));
  const quarterTurn = (rows: number[][]) => flipX(transpose(rows));
  const halfTurn = (rows: number[][]) => flipX(flipY(rows));
  const MOVES = { flipX, flipY, transpose, quarterTurn, halfTurn };

  test.each([
    ['mirrored', 'flipX flipY halfTurn', 'flipX flipY halfTurn'],
    ['pinwheel', 'quarterTurn halfTurn', 'halfTurn'],
    ['kaleidoscope', 'flipX flipY transpose quarterTurn halfTurn', 'flipX flipY halfTurn'],
  ])('%s has just %s in a square, and %s in any other world', async (start, inSquare, elsewhere) => {
    for (const [width, height] of [
      [64, 64],
      [65, 65],
      [80, 41],
      [33, 70],
    ]) {
      const rows = await rowsOf(start, width, height);
      const kept = Object.entries(MOVES).filter(([, move]) => draw(move(rows)).join() === draw(rows).join());
      expect(kept.map(([name]) => name).join(' ')).toBe(width === height ? inSquare : elsewhere);
    }
  });
});

test('clouds change no faster across a seam than anywhere else', async () => {
  const { map } = await shapeSoup('clouds', { seed: 3, density: 1 }, { width: 4096, height: 2048 });
  const at = (x: number, y: number) => map.thresholds[(y % 256) * 256 + (x % 256)];
  for (const read of [at, (x: number, y: number) => at(y, x)]) {
    const steps = range(256).map((x) =>
      range(256).reduce((sum, y) => sum + Math.abs(read(x + 1, y) - read(x, y)), 0),
    );
    expect(steps[255]).toBeLessThan(Math.max(...steps.slice(0, 255)));
  }
});

test('a gradient runs from nothing to twice the density, and a patch is a disc in the middle', async () => {
  const gradient = await rowsOf('gradient', 10, 4000, 0.4);
  const shareAt = (x: number) => gradient.filter((row) => row[x]).length / 4000;
  for (const x of range(10)) expect(Math.abs(shareAt(x) - (0.8 * (x + 0.5)) / 10)).toBeLessThan(0.025);
  const patch = draw(await rowsOf('patch', 10, 10, 1));
  expect(patch.slice(2, 8)).toEqual([
    '..........',
    '....##....',
    '...####...',
    '...####...',
    '....##....',
    '..........',
  ]);
});

test('every start but text fits any world, and is empty at a density of 0', async () => {
  for (const start of STARTS) {
    expect((await rowsOf(start, 40, 40, 0)).flat()).not.toContain(1);
    if (start === 'text') continue;
    for (const [width, height] of [
      [1, 1],
      [2, 3],
      [65536, 1],
      [1, 300],
    ]) {
      const { map } = await shapeSoup(start, { seed: 1, density: 1 }, { width, height });
      expect(map.thresholds.every((threshold) => threshold <= 65536) && map.thresholds.some(Boolean)).toBe(
        true,
      );
    }
  }
});

describe('text', () => {
  test('the font has just the characters that are accepted, each whole and unlike the others', () => {
    expect([...GLYPHS.keys()].sort()).toEqual([...new Set(ALPHABET)].sort());
    for (const rows of GLYPHS.values())
      expect(rows.map((row) => row.length)).toEqual(Array(GLYPH_HEIGHT).fill(rows[0].length));
    expect(new Set([...GLYPHS.values()].map(String)).size).toBe(GLYPHS.size);
  });

  test('small letters are solid, and a line wraps between words', async () => {
    const [hi, it] = [await rowsOf('text:Hi', 9, 7, 0.1), await rowsOf('text:it', 9, 7, 0.1)];
    expect(draw(hi)).toEqual([
      '#...#.###',
      '#...#..#.',
      '#...#..#.',
      '#####..#.',
      '#...#..#.',
      '#...#..#.',
      '#...#.###',
    ]);
    expect(await rowsOf('text:Hi it', 9, 17)).toEqual([
      ...hi,
      ...range(3).map(() => Array(9).fill(0)),
      ...it,
    ]);
  });

  test.each([
    ['text:Café 😀', /no "é" \(U\+00E9\), "😀" \(U\+1F600\)\. It has/],
    ['text:a\u202eb', /no U\+202E\./],
    ['text:  ', /empty/],
    [`text:${'a'.repeat(121)}`, /120 characters, not 121/],
    ['text:Far too many words', /does not fit a 16x16 world/],
    ['clouds:big', /must be one of/],
  ])('%j is refused, and the world stays', async (start, message) => {
    const life = await createWorld({ size: 16, seed: 1 });
    const before = await life.export();
    await expect(life.reset({ start })).rejects.toThrow(message);
    expect([await life.export(), life.simulation.origin.start]).toEqual([before, 'random']);
  });
});

describe('a world that began with a shape', () => {
  test('rewinds, and travels in a short link', async () => {
    const life = await createWorld({ size: '300x200', start: 'text:It’s  <b>', seed: 5 });
    const start = await life.export();
    await life.step(40);
    const { fragment } = (await makeLink(life.simulation, POSE))!;
    expect(fragment).toMatch(/^#world=5\..{1,600}$/);
    const copy = await createWorld({ engine: 'reference' }, await snapshotFromFragment(fragment));
    expect([await copy.export(), copy.simulation.origin.start]).toEqual([
      await life.export(),
      "text:It's <b>",
    ]);
    await copy.seek(0);
    expect(await copy.export()).toBe(start);
  });

  test('opens from a version 2 save and link', async () => {
    const { record, fragment, rle } = JSON.parse(
      readFileSync('tests/fixtures/storage/shaped-2.json', 'utf8'),
    );
    const { snapshot } = await readSave(record.id, record, new Map());
    for (const { journal } of [snapshot, await snapshotFromFragment(fragment)])
      expect(await (await createWorld({}, { journal })).export()).toBe(rle);
  });

  test('keeps its kind through Randomize and a reset', async () => {
    const life = await createWorld({ size: 32, start: 'clouds', seed: 1 });
    await life.simulation.start.randomize();
    expect((await life.status()).seed ?? 1).not.toBe(1);
    await life.reset({ density: 0.2 });
    expect(life.simulation.origin.start).toBe('clouds');
    await life.load('3o!');
    await life.simulation.start.randomize();
    expect(life.simulation.origin.start).toBe('random');
  });

  test("gives way to a plain soup at a program's reset, if it was only the page's first", async () => {
    const life = await createWorld({ size: 32, start: 'kaleidoscope' }, { isShowcase: true });
    await life.reset({ seed: 1 });
    expect(await life.export()).toBe(await (await createWorld({ size: 32, seed: 1 })).export());
  });
});
