// The other surfaces, as someone chooses them in the panel and works across their seams.

import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import {
  choose,
  enter,
  eventually,
  messageMatching,
  press,
  statusOf,
  unfold,
  useApp,
} from '../support/app.ts';

const { open } = useApp();
/** Counted from the world's top left corner, and perhaps in a copy of it. */
type Cell = readonly [x: number, y: number];

const edgesOf = async (page: Page) => (await statusOf(page)).edges;
const lookAt = (page: Page, [x, y]: Cell) =>
  page.evaluate((x, y) => camera.moveTo({ x: x + camera.extent.x, y: y + camera.extent.y, zoom: 20 }), x, y);

async function drag(page: Page, ...cells: Cell[]) {
  for (const [index, [x, y]] of cells.entries()) {
    const pixel = await page.evaluate(
      (x, y) => camera.project({ x: x + camera.extent.x, y: y + camera.extent.y }),
      x + 0.5,
      y + 0.5,
    );
    await page.mouse.move(pixel.x, pixel.y);
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

function expectCells(page: Page, cells: string) {
  const read = async () => {
    const found: string[] = [];
    (await simulation.read.region(simulation.extent)).forEachCell((x, y) => found.push(`${x},${y}`));
    return found.join(' ');
  };
  return eventually(() => page.evaluate(read)).toBe(cells);
}

test('the panel offers each surface, and the tools work across a twist as it is seen', async () => {
  const page = await open('size=20x18&start=empty&paused=1&view=torus');
  await unfold(page, 'World');
  await choose(page, 'Edges', 'Sphere');
  await messageMatching(page, /must be square/);
  await press(page, 'Make it 20 × 20');
  await eventually(() => statusOf(page)).toMatchObject({ edges: 'sphere', width: 20, height: 20 });
  await messageMatching(page, /stays flat/);
  expect(await page.evaluate(() => camera.torus)).toBeUndefined();

  await choose(page, 'Edges', 'Shifted torus');
  await choose(page, 'Shifted pair', 'Left and right');
  await enter(page, 'Shift', '-3');
  await eventually(() => edgesOf(page)).toBe('torus-sides-3');
  await choose(page, 'Edges', 'Klein bottle');
  await eventually(() => edgesOf(page)).toBe('klein');

  await lookAt(page, [10, 0]);
  await press(page, 'Pencil');
  await page.waitForSelector('.tool-card');
  await drag(page, [4, 1], [4, -2], [6, -2]);
  const drawn = '4,0 4,1 13,18 14,18 15,18 15,19';
  await expectCells(page, drawn);

  await press(page, 'Select');
  await page.waitForSelector('.selection-place');
  await drag(page, [3, -3], [7, 2]);
  // At the bottom edge the selection is seen mirrored, and it is that copy which follows the pointer.
  await lookAt(page, [12, 19]);
  await drag(page, [15, 18], [17, 17]);
  await expectCells(page, '2,0 15,17 16,17 17,17 17,18 17,19');
  await press(page, 'Undo');
  await expectCells(page, drawn);
});

test('a pattern that outgrows its grid stops whole, and can go on with dead edges', async () => {
  const page = await open('engine=cpu&size=8&start=empty&paused=1&speed=max');
  // Two gliders that fly apart, and are nearly as far apart as a grid allows.
  await page.evaluate(() =>
    life.load('x = 0, y = 0\n3o65498bo$o65501bo$bo65498b3o!').then(() => life.play()),
  );
  await messageMatching(page, /Stopped at generation/);
  expect(await statusOf(page)).toMatchObject({ edges: 'open', population: 10, playing: false });
  await press(page, 'Go on with dead edges');
  await eventually(() => statusOf(page)).toMatchObject({
    edges: 'dead',
    width: 65536,
    height: 256,
    playing: true,
  });
});
