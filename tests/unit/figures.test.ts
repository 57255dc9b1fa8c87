import { inflateSync } from 'node:zlib';
import { afterEach, expect, test } from 'vitest';
import { writeFigure } from '../../src/figures/figure.ts';
import { type FigureStyle, type Framing, framesBetween, parseStrip } from '../../src/figures/plan.ts';
import { albumOf } from '../../src/figures/visit.ts';
import type { LifeOptions } from '../../src/simulation/options.ts';
import { Simulation } from '../../src/simulation/simulation.ts';

const PNG: FigureStyle = { format: 'png', cell: 1 };
const made: Simulation[] = [];
afterEach(() => Promise.all(made.splice(0).map((simulation) => simulation.dispose())));

async function worldOf(options: LifeOptions) {
  made.push(await Simulation.create({ engine: 'cpu', ...options }));
  return made.at(-1)!;
}

async function figureOf(
  world: Simulation,
  generations: bigint[],
  style: FigureStyle,
  framing: Framing = 'world',
) {
  const file = await writeFigure(await albumOf(world, generations, framing, style), style);
  return Buffer.from(await file.arrayBuffer());
}

/** The red of each pixel, by rows. */
function redsOf(png: Buffer) {
  const chunk = (type: string) => {
    const at = png.indexOf(type);
    return png.subarray(at + 4, at + 4 + png.readUInt32BE(at - 4));
  };
  const [width, height, depth] = [png.readUInt32BE(16), png.readUInt32BE(20), png[24]];
  const [rows, palette] = [inflateSync(chunk('IDAT')), chunk('PLTE')];
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => {
      const byte = rows[(y * rows.length) / height + 1 + ((x * depth) >> 3)];
      return palette[3 * ((byte >> (8 - depth - ((x * depth) & 7))) & (2 ** depth - 1))];
    }),
  );
}

const pictureOf = (png: Buffer) =>
  redsOf(png).map((row) => row.map((red) => ({ 0: 'O', 255: '.' })[red] ?? '+').join(''));

test.each([
  { size: '37x21', edges: 'torus' },
  { size: '300x9', edges: 'klein', engine: 'reference' },
  { size: '20x20', rule: 'B0123478/S01234678' },
] as LifeOptions[])('a PNG is the matrix, in a past generation and a future one: %o', async (options) => {
  const world = await worldOf({ ...options, seed: 3 });
  await world.step(5);
  const pictures = [await figureOf(world, [2n], PNG), await figureOf(world, [9n], PNG)].map(pictureOf);
  expect([world.generation, world.timeline.furthest]).toEqual([5n, 5n]);
  for (const [index, generation] of [2, 9].entries()) {
    await world.seek(generation);
    const matrix = (await world.read.export('csv'))
      .replaceAll(',', '')
      .replaceAll('0', '.')
      .replaceAll('1', 'O');
    expect(pictures[index]).toEqual(matrix.trim().split(/\s+/));
  }
});

test('an area across a twisted seam shows the cells as a selection has them', async () => {
  const world = await worldOf({ size: 12, edges: 'sphere', seed: 1 });
  const area = { x: 2, y: -3, width: 8, height: 6 };
  const cells = await world.read.region(area);
  const rows = pictureOf(await figureOf(world, [0n], PNG, area));
  expect(rows).toEqual(rows.map((row, y) => Array.from(row, (_, x) => '.O'[cells.get(x, y)]).join('')));
  expect(cells.population()).toBeGreaterThan(8);
});

test.each(['cpu', 'hashlife'] as const)(
  'on the open plane one frame holds every generation, on %s',
  async (engine) => {
    const world = await worldOf({ start: 'glider', engine });
    const svg = String(await figureOf(world, [0n, 40n], { format: 'svg', cell: 1 }));
    expect(svg.match(/(?<=<path fill="#000000" d=")M\d+ \d+/g)).toEqual(['M2 1', 'M12 11']);
    expect(svg.match(/M-.5-.5h16v16/g)).toHaveLength(2);
  },
);

test('a grid takes a pixel of each cell, and closes the board', async () => {
  const world = await worldOf({ start: 'glider' });
  const area = { x: -1, y: -1, width: 2, height: 1 };
  expect(pictureOf(await figureOf(world, [0n], { ...PNG, cell: 3, hasGrid: true }, area))).toEqual([
    '+++++++',
    '+..+OO+',
    '+..+OO+',
    '+++++++',
  ]);
});

test.each(['345/2/6', 'WireWorld'])(
  'each state of %s has a colour of its own, and none is the paper',
  async (rule) => {
    const world = await worldOf({ size: 8, start: 'empty' });
    await world.start.load(`x = 3, y = 1, rule = ${rule}\nABC!`);
    const svg = String(await figureOf(world, [0n], { format: 'svg' }));
    expect(new Set(svg.match(/(?<=<(path|rect)[^>]* fill=")#\w+/g)).size).toBe(4);
  },
);

test('a figure that is too large, out of reach or cancelled leaves the world as it was', async () => {
  const world = await worldOf({ start: 'empty', size: 64 });
  await world.start.load('#CXRLE Pos=0,0 Gen=10\nx = 3, y = 3\nbo$2bo$3o!');
  const before = await world.read.export();
  await expect(figureOf(world, [3n], PNG)).rejects.toThrow(/begins at generation 10/);
  await expect(figureOf(world, [10n, 1000n], { ...PNG, cell: 256 })).rejects.toThrow(
    /too large.*fewer pixels/,
  );
  const stop = AbortSignal.abort();
  await expect(albumOf(world, [50n], 'world', PNG, { signal: stop })).rejects.toMatchObject({
    code: 'cancelled',
  });
  expect(await world.read.export()).toBe(before);
});

test('generations are listed as people list them', () => {
  expect(parseStrip('30, 0 .. 2; 0:10:25 1e2')).toEqual([0n, 1n, 2n, 10n, 20n, 30n, 100n]);
  for (const text of ['', '1,000', '5..2', '0:0:4', '0..100', 'x'])
    expect(() => parseStrip(text), text).toThrow(/generation/);
  expect(framesBetween(3n, 10n, 3n)).toEqual([3n, 6n, 9n, 10n]);
  expect(() => framesBetween(0n, 5n, 0n)).toThrow(/at least 1/);
});
