// What is seen and done across the seams of every surface, held to `resolve`, a cell at a time.

import { describe, expect, onTestFinished, test } from 'vitest';
import { type Point, type Rect, wrap } from '../../src/base/geometry.ts';
import { readPattern } from '../../src/formats/read.ts';
import { Camera } from '../../src/render/camera.ts';
import { sampleAreas } from '../../src/render/sample-areas.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import { ledShowing, regionOnScreen } from '../../src/serial/led-region.ts';
import { ONE_MODULE } from '../../src/serial/leds.ts';
import { StickCursor } from '../../src/serial/stick-cursor.ts';
import { choiceOf, edgesOf, sizeToSuit } from '../../src/topology/edge-choices.ts';
import { markedEdgesOf } from '../../src/topology/edge-marks.ts';
import { centred, type Edges, resolve } from '../../src/topology/topology.ts';
import { SelectionEdits } from '../../src/ui/editing/selection-edits.ts';
import { Selection } from '../../src/ui/editing/selection.ts';
import { EVERY_SURFACE } from '../support/surfaces.ts';
import { createWorld } from '../support/world.ts';

const JOINED: Edges[] = ['torus', 'klein', 'klein-sides+1', 'cross', 'sphere', 'torus+7', 'torus-sides-3'];
const SCREEN = { width: 400, height: 300 };

const topologyOf = (edges: Edges, side: number) => ({ edges, size: { width: side, height: side } });
const cameraOn = (edges: Edges, side: number) =>
  new Camera({ ...topologyOf(edges, side), rule: parseRule('Life') }, SCREEN);
const cellsOf = ({ x, y, width, height }: Rect): Point[] =>
  Array.from({ length: width * height }, (_, at) => ({ x: x + (at % width), y: y + Math.floor(at / width) }));

async function worldOn(edges: Edges, options: object) {
  const life = await createWorld({ engine: 'reference', edges, ...options });
  onTestFinished(() => life.dispose());
  const { simulation } = life;
  return { simulation, cellsNow: () => simulation.read.region(simulation.extent) };
}

describe.each(JOINED)('on the surface %s', (edges) => {
  test('panning for many laps never makes the picture jump', () => {
    const camera = cameraOn(edges, 20);
    camera.moveTo({ x: 10, y: 10, zoom: 10 });
    for (let step = 0; step < 60; step++) {
      const pixels = [0, 1, 2].map((index) => ({ x: 35 + 10 * (index & 1), y: 55 + 10 * (index >> 1) }));
      const before = pixels.map((pixel) => resolve(camera.setup, camera.pick(pixel)));
      camera.panBy(30, -50);
      expect(pixels.map(({ x, y }) => resolve(camera.setup, camera.pick({ x: x + 30, y: y - 50 })))).toEqual(
        before,
      );
      expect(Math.max(Math.abs(camera.pose.x - 10), Math.abs(camera.pose.y - 10))).toBeLessThanOrEqual(20);
    }
  });

  test.each([40, 65536])(
    'the samples of a world of side %i hold every cell in sight, and few others',
    (side) => {
      const camera = cameraOn(edges, side);
      for (const [x, y] of [
        [0, 0],
        [0.3, 0],
        [1, 0.2],
        [0.5, 1],
        [1.4, -0.001],
      ]) {
        camera.moveTo({ x: x * side, y: y * side, zoom: 8 });
        const windows = sampleAreas(camera, camera.setup);
        const isSampled = (cell: Point) =>
          windows.some(
            (window) =>
              wrap(cell.x - window.x, side) < window.width && wrap(cell.y - window.y, side) < window.height,
          );
        expect(
          cellsOf(camera.visibleRect()).filter((cell) => !isSampled(resolve(camera.setup, cell)!)),
        ).toEqual([]);
        expect(windows.reduce((sum, { width, height }) => sum + width * height, 0)).toBeLessThanOrEqual(
          512 ** 2,
        );
      }
    },
  );

  test('a paste and a move over a seam land as they are seen, and are undone', async () => {
    const { simulation, cellsNow } = await worldOn(edges, { size: 20, start: 'empty' });
    const selection = new Selection();
    const edits = new SelectionEdits(simulation, selection, console.warn);
    const { cells } = await readPattern('b2o$2o$bo$3bo!');
    const expectAt = async (corner: Point) => {
      const [world, states] = [await cellsNow(), [] as number[]];
      cells.forEachCell((x, y) => {
        const cell = resolve(simulation.setup, { x: corner.x + x, y: corner.y + y })!;
        states.push(world.get(cell.x + 10, cell.y + 10));
      });
      expect([states, world.population()]).toEqual([[1, 1, 1, 1, 1, 1], 6]);
      expect((await edits.take('copy')).clip.cells.equals(cells)).toBe(true);
    };
    await edits.paste({ cells, size: { width: 4, height: 4 } }, { x: -5, y: -12 }, false);
    await expectAt({ x: -5, y: -12 });
    await edits.move({ x: 13, y: -7 });
    await expectAt({ x: 8, y: -19 });
    await simulation.undo();
    await expectAt({ x: -5, y: -12 });
  });

  test('the LEDs show a region over a seam as it is seen', async () => {
    const { simulation, cellsNow } = await worldOn(edges, { size: 160, start: 'random', seed: 3 });
    const [{ setup }, world] = [simulation, await cellsNow()];
    // An LED for each cell, and then for each 16×16, which the engine counts in blocks where they line up.
    for (const [seen, side] of [
      [{ x: -50, y: -83, width: 8, height: 8 }, 1],
      [{ x: 76, y: 77, width: 8, height: 8 }, 1],
      [{ x: -64, y: -144, width: 128, height: 128 }, 16],
    ] as const) {
      if (side > 1 && /[+-]\d/.test(edges)) continue;
      const expected = Array<number>(64).fill(0);
      for (const place of cellsOf(seen)) {
        const cell = resolve(setup, place)!;
        expected[8 * Math.floor((place.y - seen.y) / side) + Math.floor((place.x - seen.x) / side)] +=
          world.get(cell.x + 80, cell.y + 80);
      }
      const counted = await simulation.read.counts(regionOnScreen(seen, setup), { width: 8, height: 8 });
      expect(counted).toEqual({ counts: expected, areas: Array(64).fill(side ** 2) });
    }
    const patch = { x: -50, y: -83, width: 8, height: 8 };
    expect(ledShowing(resolve(setup, { x: -49, y: -83 })!, patch, setup, ONE_MODULE)).toEqual({ x: 1, y: 0 });
  });

  test('the joystick goes straight on through seam after seam', () => {
    const topology = topologyOf(edges, 20);
    const cursor = new StickCursor(topology, ONE_MODULE);
    const nudge = (step: number) =>
      cursor.update({ x: 512, y: 512, cell: { x: wrap(step >> 2, 8), y: wrap(-step, 8) } }, 'nudge', step);
    nudge(0);
    cursor.moveTo({ x: 3, y: 4 });
    for (let step = 1; step < 100; step++) {
      nudge(step);
      expect(cursor.cell).toEqual(resolve(topology, { x: 3 + (step >> 2), y: 4 - step }));
    }
  });
});

test('on a Klein bottle no larger than the matrix, the cursor comes back mirrored', () => {
  const cursor = new StickCursor(topologyOf('klein', 8), ONE_MODULE);
  for (const y of [0, 7]) cursor.update({ x: 512, y: 512, cell: { x: 1, y } }, 'nudge', 0);
  expect([cursor.cell, cursor.patch]).toEqual([
    { x: 6, y: 7 },
    { x: 0, y: 0, width: 8, height: 8 },
  ]);
});

test('the camera stops at a dead edge, but not along an endless side', () => {
  const camera = new Camera(centred(cameraOn('strip-x', 20).setup), SCREEN);
  camera.moveTo({ x: -5000, y: -5000, zoom: 10 });
  expect(camera.pose).toEqual({ x: -5000, y: -10, zoom: 10 });
});

test('on the open plane the LEDs show all of the screen, however little of it has life', async () => {
  const { simulation } = await worldOn('open', { size: 20, start: 'block' });
  const { setup } = simulation;
  const [middle, side] = [0, 8192];
  const seen = { x: middle - 5.5 * (side / 8), y: middle - 2.5 * (side / 8), width: side, height: side };
  expect(regionOnScreen(seen, setup)).toEqual(seen);
  const { counts } = (await simulation.read.counts(seen, { width: 8, height: 8 }))!;
  expect(counts).toEqual(
    Array(64)
      .fill(0)
      .with(8 * 2 + 5, 4),
  );
  expect(ledShowing({ x: middle, y: middle }, seen, setup, ONE_MODULE)).toEqual({ x: 5, y: 2 });
});

test('the panel can choose every surface, and knows the size that one needs', () => {
  expect(EVERY_SURFACE.map((edges) => edgesOf(choiceOf({ edges })))).toEqual(EVERY_SURFACE);
  const size = { width: 31, height: 21 };
  expect((['sphere', 'klein+1', 'klein'] as const).map((edges) => sizeToSuit({ size, edges }))).toEqual([
    { width: 31, height: 31 },
    { width: 32, height: 21 },
    size,
  ]);
});

test('only seams that are not plain get arrows', () => {
  const heads = (edges: Edges) => markedEdgesOf(topologyOf(edges, 20)).map((edge) => edge.heads);
  expect((['torus', 'dead', 'tube-x', 'klein', 'sphere'] as const).map(heads)).toEqual([
    [],
    [],
    [],
    [1, 2],
    [1, 2],
  ]);
});
