// The matrix's picture, from a real world's counts.

import { afterEach, describe, expect, test, vi } from 'vitest';
import { moved, type Rect, rectOf } from '../../src/base/geometry.ts';
import { LedFeed } from '../../src/serial/led-feed.ts';
import {
  describeLedScale,
  ledEdges,
  ledOfCell,
  ledsFor,
  regionOnScreen,
} from '../../src/serial/led-region.ts';
import { isLit, ONE_MODULE, pictureWhere, type Rows } from '../../src/serial/leds.ts';
import type { LifeOptions } from '../../src/simulation/options.ts';
import { resolve, torusOf } from '../../src/topology/topology.ts';
import { createWorld, type TestWorld } from '../support/world.ts';
import { litCells, rowsWhere } from './rig.ts';

let life: TestWorld;
let feed: LedFeed;
afterEach(() => life?.dispose());

async function begin(options: LifeOptions) {
  life = await createWorld({ paused: true, seed: 7, ...options });
  feed = new LedFeed(life.simulation);
}

function pictureOf(region: Rect = life.simulation.extent, display = ONE_MODULE) {
  return new Promise<Rows>((resolve) => {
    feed.on('picture', ({ rows }) => resolve(rows));
    feed.watch(undefined, display);
    feed.watch(region, display);
  });
}

async function cellsOf(region: Rect = life.simulation.extent) {
  const [cells, leds] = [await life.simulation.read.region(region), ledsFor(region, ONE_MODULE)];
  return rowsWhere((x, y) => x >= leds.x && y >= leds.y && cells.get(x - leds.x, y - leds.y) !== 0);
}

describe.each(['reference', 'cpu'] as const)('on the %s engine', (engine) => {
  test.each([
    ['8x8', 'B3/S23'],
    ['8x8', '345/2/4'],
    ['5x3', 'B3/S23'],
    ['8x2', '/2/3'],
    ['1x1', 'B3/S23'],
  ])('a world of %s under %s is shown exactly', async (size, rule) => {
    await begin({ engine, size, rule, density: size === '1x1' ? 1 : 0.4 });
    expect(litCells(await pictureOf())).not.toEqual([]);
    for (let generation = 0; generation < 4; generation++) {
      expect(await pictureOf()).toEqual(await cellsOf());
      await life.step();
    }
  });

  test.each(['B3/S23', '345/2/4'])('a patch across both seams is exact under %s', async (rule) => {
    await begin({ engine, size: '101x70', rule });
    await life.step(2);
    const patch = { x: 48, y: 30, width: 8, height: 8 };
    expect(litCells(await pictureOf(patch))).not.toEqual([]);
    expect(await pictureOf(patch)).toEqual(await cellsOf(patch));
  });

  test.each([
    ['3x5', { x: 0, y: 0, width: 3, height: 5 }],
    ['13x100', { x: 0, y: 0, width: 13, height: 100 }],
    ['100x100', { x: 70, y: 90, width: 60, height: 45 }],
  ])('in %s, a lone cell lights the LED that would blink for it', async (size, fromCorner) => {
    await begin({ engine, size, start: 'empty' });
    const { setup } = life.simulation;
    const region = moved(fromCorner, setup.corner);
    for (const share of [0, 0.3, 0.5, 0.99]) {
      const cell = resolve(setup, {
        x: region.x + Math.floor(share * region.width),
        y: region.y + Math.floor(share * region.height),
      })!;
      await life.simulation.edit.toggle(cell);
      expect(litCells(await pictureOf(region))).toEqual([ledOfCell(cell, region, setup, ONE_MODULE)]);
      await life.simulation.edit.toggle(cell);
    }
  });
});

test.each([
  ['2000x1500', 64],
  ['4x1000', 32],
])('a soup of %s lights about half of its %i LEDs', async (size, leds) => {
  await begin({ engine: 'cpu', size });
  expect(Math.abs(litCells(await pictureOf()).length - leds / 2)).toBeLessThanOrEqual(2);
});

test.each([
  ['1000x1000', { x: 0, y: 0, width: 1000, height: 1000 }],
  ['1001x700', { x: 933, y: 650, width: 555, height: 699 }],
  ['40000x8', { x: 0, y: 0, width: 40000, height: 8 }],
])(
  'in %s, the cells on both sides of each drawn edge light the LEDs that it divides',
  async (size, fromCorner) => {
    await begin({ engine: 'cpu', size, start: 'empty' });
    const { edit, read, setup } = life.simulation;
    const region = moved(fromCorner, setup.corner);
    const edges = ledEdges(region, setup, ONE_MODULE);
    for (let led = 0; led < 8; led++) {
      const corners = [
        { x: edges.x[led], y: edges.y[led] },
        { x: edges.x[led + 1] - 1, y: edges.y[led + 1] - 1 },
      ].map((cell) => resolve(setup, cell)!);
      for (const cell of corners) {
        await edit.toggle(cell);
        expect(ledOfCell(cell, region, setup, ONE_MODULE)).toEqual({ x: led, y: led });
      }
    }
    const { counts } = (await read.counts(region, ledsFor(region, ONE_MODULE)))!;
    expect(counts).toEqual(Array.from({ length: 64 }, (_, bin) => (bin % 9 === 0 ? 2 : 0)));
  },
);

test.each([
  [8, 'one cell'],
  [9, '1 to 2 cells on a side'],
  [1000, '120 to 128 cells on a side'],
  [16384, '2,048 cells on a side'],
])('in a side of %i, each LED is said to be %s', (side, words) => {
  const size = { width: side, height: side };
  expect(describeLedScale(rectOf(size), torusOf(size), ONE_MODULE)).toContain(`is ${words}.`);
});

test('the blocks of a giant pattern are described in round figures', async () => {
  await begin({ start: 'glider' });
  const region = { x: 0, y: 0, width: 3.12e14, height: 3.12e14 };
  expect(describeLedScale(region, life.simulation.setup, ONE_MODULE)).toContain(
    'is about 3.9×10¹³ cells on a side.',
  );
});

test.each([
  ['a gun', 'gosper-gun', { x: 4, y: 4 }],
  ['a plane that fills', undefined, { x: 3, y: 3 }],
])('%s lights blocks that have more cells than a number can count', async (_, start, led) => {
  await begin({ engine: 'hashlife', start: start ?? 'glider' });
  if (!start) await life.load('x = 1, y = 1, rule = B12345678/S012345678\no!');
  await life.step(2n ** 700n);
  await life.simulation.read.bounds();
  expect(litCells(await pictureOf())).toContainEqual(led);
});

test('a lone glider in a giant world lights its block', async () => {
  await begin({ engine: 'cpu', size: '16384', start: 'empty' });
  await life.setCell(-5000, 7000, 1);
  for (const [x, y] of [
    [1, 1],
    [-1, 2],
    [0, 2],
    [1, 2],
  ])
    await life.setCell(-5000 + x, 7000 + y, 1);
  await life.step(4);
  expect(litCells(await pictureOf())).toEqual([{ x: 1, y: 7 }]);
});

test('it counts only what is watched and has changed, and many changes share a count', async () => {
  await begin({ engine: 'cpu', size: '8' });
  const count = vi.spyOn(life.simulation.read, 'counts');
  await life.step();
  expect(count).not.toHaveBeenCalled();
  await pictureOf();
  feed.watch(life.simulation.extent, ONE_MODULE);
  for (let change = 0; change < 100; change++) life.pause();
  await new Promise((resolve) => feed.on('picture', resolve));
  expect(count).toHaveBeenCalledTimes(2);
});

test('the visible area is cut to the world', () => {
  const [visible, size] = [
    { x: -10, y: -30, width: 40, height: 200 },
    { width: 100, height: 80 },
  ];
  expect(regionOnScreen(visible, { size, edges: 'torus' })).toEqual({ x: 90, y: 0, width: 40, height: 80 });
  expect(regionOnScreen(visible, { size, edges: 'dead' })).toEqual({ x: 0, y: 0, width: 30, height: 80 });
});

test('a chain shows a world of its own size exactly, a smaller one in its middle, and half of a soup lit', async () => {
  const display = { width: 32, height: 16 };
  for (const [size, left, top] of [
    ['32x16', 0, 0],
    ['20x10', 6, 3],
  ] as const) {
    await begin({ engine: 'cpu', size });
    const cells = await life.simulation.read.region(life.simulation.extent);
    const expected = pictureWhere(
      display,
      (x, y) => x >= left && y >= top && cells.get(x - left, y - top) !== 0,
    );
    expect(await pictureOf(undefined, display)).toEqual(expected.rows);
    await life.dispose();
  }
  await begin({ engine: 'cpu', size: '3000x1000' });
  const picture = { ...display, rows: await pictureOf(undefined, display) };
  const lit = Array.from({ length: 512 }, (_, led) => isLit(picture, led % 32, led >> 5)).filter(Boolean);
  expect(Math.abs(lit.length - 256)).toBeLessThan(16);
});
