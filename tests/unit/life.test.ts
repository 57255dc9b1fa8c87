import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { convert, createLife, LifeError } from '../../src/index.ts';
import { optionsInQuery } from '../../src/simulation/options.ts';
import { createWorld } from '../support/world.ts';

const GLIDER = 'x = 3, y = 3\nbo$2bo$3o!\n';

async function loaded(source: string, options = {}, world = {}) {
  const life = await createLife({ size: 64, start: 'empty', ...world });
  const { warnings } = await life.load(source, options);
  return { life, warnings, rle: await life.export('rle'), ...(await life.status()) };
}

describe('createLife', () => {
  test('starts paused, on a million-cell torus of Life', async () => {
    const status = await (await createLife()).status();
    expect(status).toMatchObject({
      engine: 'cpu',
      width: 1024,
      height: 1024,
      edges: 'torus',
      rule: 'B3/S23',
      generation: 0,
      playing: false,
    });
    expect(status.population / 1024 ** 2).toBeCloseTo(0.375, 2);
  });

  test('an acorn settles at generation 5206 with 633 cells', async () => {
    const life = await createLife({ size: 4096, start: 'acorn' });
    await life.step(5206);
    expect((await life.status()).population).toBe(633);
  });

  test.each([
    [{ size: '0x5' }, /size .* not "0x5"/],
    [{ size: 65537 }, /size/],
    [{ density: 1.5 }, /density/],
    [{ density: '' }, /density/],
    [{ seed: 0.5 }, /seed/],
    [{ speed: 0 }, /speed/],
    [{ start: 'acron' }, /acorn.*"acron"/],
    [{ rule: 'B9/S23' }, /B9/],
    [{ sise: 8 }, /no option called "sise"/],
    [{ engine: 'webgl2' }, /WebGL2 is not available/],
    [{ size: 8, start: 'gosper-gun' }, /36x9.*8x8/],
    [{ size: 65536, engine: 'reference' }, /It can hold 8192x8192/],
    [{ size: 65536, rule: '345/2/256' }, /It can hold 32768x32768/],
  ])('refuses %j, and a reset that asks for it leaves the world as it was', async (options, message) => {
    await expect(createLife(options)).rejects.toThrow(message);
    const life = await createLife({ size: 40, seed: 1 });
    const before = [await life.status(), await life.export('rle')];
    await expect(life.reset(options)).rejects.toBeInstanceOf(LifeError);
    expect([await life.status(), await life.export('rle')]).toEqual(before);
  });

  test('a URL gives the same options, and other parameters are ignored', () => {
    expect(optionsInQuery('?size=8x8&rule=B36%2FS23&utm_source=x&paused=1')).toEqual({
      size: '8x8',
      rule: 'B36/S23',
      paused: '1',
    });
  });
});

describe('the soup', () => {
  test('never changes between releases', async () => {
    const csv = await (await createLife({ size: '300x200', seed: 12345, density: 0.3 })).export('csv');
    expect(createHash('sha256').update(csv).digest('hex').slice(0, 16)).toBe('0e05057c965dbd2f');
  });

  test('has no stripes, and its neighbours are independent', async () => {
    const life = await createLife({ size: 1024, seed: 0, density: 0.5 });
    const rows = (await life.export('csv'))
      .trim()
      .split('\n')
      .map((row) => row.split(',').map(Number));
    const sums = [...rows, ...rows.map((_, x) => rows.map((row) => row[x]))].map((line) =>
      line.reduce((sum, cell) => sum + cell),
    );
    // Five standard deviations.
    expect(Math.max(...sums.map((sum) => Math.abs(sum - 512)))).toBeLessThan(80);
    await life.step();
    expect((await life.status()).population / 1024 ** 2).toBeCloseTo(0.2734375, 2);
  });
});

describe('calls', () => {
  test('take effect in the order made, without being awaited', async () => {
    const life = await createLife({ size: 16, start: 'empty' });
    const answers = [
      life.load(GLIDER),
      life.getCell(0, -1),
      life.step(4),
      life.getCell(0, -1),
      life.setCell(0, -1, 1),
      life.getCell(0, -1),
    ];
    expect((await Promise.all(answers)).filter((answer) => typeof answer === 'number')).toEqual([1, 0, 1]);
  });

  test('reset keeps the options that are left out', async () => {
    const life = await createLife({ size: '30x20', rule: 'HighLife', edges: 'dead', seed: 9, density: 0.2 });
    const first = await life.export('rle');
    await life.step(3);
    await life.reset();
    expect(await life.export('rle')).toBe(first);
    expect(first).toContain('rule = B36/S23:P30,20');
  });

  test('bad arguments are refused by name', async () => {
    const life = await createLife({ size: '5x4' });
    await expect(life.getCell(3, 0)).rejects.toThrow('x coordinate must be a whole number from -2 to 2');
    await expect(life.setCell(0, 2, 1)).rejects.toThrow('y coordinate must be a whole number from -2 to 1');
    await expect(life.setCell(0, 0, 2)).rejects.toThrow(/state/);
    await expect(life.step(-1)).rejects.toThrow(/generations/);
    await expect(life.runUntil({ generation: [5] } as never)).rejects.toBeInstanceOf(LifeError);
    await expect(createLife(null as never)).rejects.toThrow(/options must be an object/);
    await expect(life.seek(NaN)).rejects.toThrow(/generation/);
    await expect(life.export('gif' as 'rle')).rejects.toThrow(/format/);
  });

  test('play runs until paused, and nothing works after dispose', async () => {
    const life = await createLife({ size: 32, speed: 'max' });
    life.play();
    await expect.poll(async () => (await life.status()).generation).toBeGreaterThan(100);
    life.pause();
    const { generation } = await life.status();
    await life.step();
    expect(await life.status()).toMatchObject({ generation: generation + 1, playing: false });
    await life.dispose();
    await expect(life.status()).rejects.toMatchObject({ code: 'disposed' });
  });

  test('a change of engine keeps the world and its past', async () => {
    const life = await createWorld({ size: '70x50', seed: 4, rule: '345/2/4' });
    const start = await life.export('rle');
    await life.step(10);
    const later = await life.export('rle');
    await life.simulation.configure({ engine: 'reference' });
    expect([(await life.status()).engine, await life.export('rle')]).toEqual(['reference', later]);
    await life.seek(0);
    expect(await life.export('rle')).toBe(start);
  });
});

describe('load', () => {
  test('centres a pattern as Golly does', async () => {
    expect((await loaded(GLIDER)).rle).toBe(
      '#CXRLE Pos=-1,-1 Gen=0\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n',
    );
  });

  test('takes rule, grid, position and generation from the file, unless options say otherwise', async () => {
    const file = '#CXRLE Pos=5,-7 Gen=41\nx = 3, y = 3, rule = B36/S23:P30,20\nbo$2bo$3o!\n';
    expect((await loaded(file)).rle).toBe(file);
    expect(await loaded(file, { rule: 'Seeds', size: 50, edges: 'torus' })).toMatchObject({
      rule: 'B2/S',
      width: 50,
      edges: 'torus',
    });
  });

  test('with no rule anywhere it is Life, whatever the world had', async () => {
    expect((await loaded(GLIDER, {}, { rule: 'Seeds' })).rule).toBe('B3/S23');
  });

  test('grows the world where the pattern needs room, but not past a size that was asked for', async () => {
    expect(await loaded('100o!', { edges: 'torus' })).toMatchObject({
      width: 128,
      height: 64,
      population: 100,
    });
    expect((await loaded(`#CXRLE Pos=300,0\n${GLIDER}`, { edges: 'torus' })).rle).toContain('Pos=300,0');
    await expect(loaded('100o!', { size: 99 })).rejects.toThrow(/100x1.*99x99/);
  });

  test('says so when a pattern lies too far out and is centred', async () => {
    const { rle, warnings } = await loaded('#Life 1.06\n4000000 0\n', { edges: 'torus' });
    expect(rle).toContain('Pos=0,0');
    expect(warnings.join()).toMatch(/4000000.*moved/);
  });

  test('a block across the corner of the largest world stays a block', async () => {
    const { life } = await loaded(
      '#CXRLE Pos=-32768,-32768\nx = 65536, y = 65536, rule = B3/S23:T65536,65536\no65534bo65535$o65534bo!',
    );
    await life.step(300);
    expect(await life.status()).toMatchObject({ population: 4, width: 65536 });
  });

  test('name, author and comments survive a save', async () => {
    const { rle } = await loaded(`#N <b>Glider</b>\n#O Richard Guy\n#C Small.\n${GLIDER}`);
    expect(await convert(rle, 'rle')).toContain('#N <b>Glider</b>\n#O Richard Guy\n#C Small.\n');
  });

  test('a CSV export loads back as the same world', async () => {
    const life = await createLife({ size: '31x20', start: 'acorn' });
    await life.step(20);
    const csv = await life.export('csv');
    await life.load(csv);
    expect(await life.export('csv')).toBe(csv);
  });

  test('the cells alone can be had from a file whose rule cannot be run', async () => {
    const life = await createWorld({ size: 16 });
    const file = 'x = 3, y = 1, rule = Codd\nABC!';
    await expect(life.load(file)).rejects.toMatchObject({ code: 'unsupported-rule' });
    expect((await life.simulation.start.load(file, {}, { cellsAlone: true })).warnings).toHaveLength(2);
    expect(await life.status()).toMatchObject({ rule: 'B3/S23', population: 3 });
  });
});

test.each(['cells', 'life106'] as const)(
  'a blinking B0 world keeps its odd generation as %s',
  async (format) => {
    const life = await createLife({ size: 32, rule: 'B017/S01', seed: 1 });
    await life.step(3);
    const text = await life.export(format);
    await life.step(1);
    const { population } = await life.status();
    await life.load(text);
    await life.step(1);
    expect(await life.status()).toMatchObject({ generation: 4, population });
    await life.dispose();
  },
);

test('convert tells of what it had to assume', async () => {
  const warnings: string[] = [];
  await convert('x = 3, y = 3\nbo$2bo', 'cells', { onWarning: (warning) => warnings.push(warning) });
  expect(warnings.join()).toContain('"!"');
});
