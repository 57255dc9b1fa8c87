import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contains, grown, moved, type Rect } from '../../src/base/geometry.ts';
import { runsAlong } from '../../src/cells/strokes.ts';
import { Camera, closestZoomAt } from '../../src/render/camera.ts';
import { CloseUp } from '../../src/render/explain/close-up.ts';
import { offsetBetween } from '../../src/render/fine-points.ts';
import { flightTo } from '../../src/render/flight.ts';
import { LifeFramer } from '../../src/render/life-framer.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import { ONE_MODULE } from '../../src/serial/leds.ts';
import { ledsFor } from '../../src/serial/led-region.ts';
import { centred, FURTHEST } from '../../src/topology/topology.ts';
import { nearestLife } from '../../src/ui/shell/nearest-life.ts';
import { findActivity } from '../../src/ui/wall/find-activity.ts';
import { createWorld } from '../support/world.ts';

const SCREEN = { x: 0, y: 0, width: 1200, height: 800 };
const SEEDED = { seed: 22, numRuns: 200 };
const HALF = { x: 0.5, y: 0.5 };

function cameraOnPlane(rule = 'Life', side = 2 * FURTHEST) {
  const setup = centred({ size: SCREEN, edges: 'open' as const, rule: parseRule(rule) });
  return new Camera(setup, SCREEN, () => ({ x: -side / 2, y: -side / 2, width: side, height: side }));
}

const coordinate = fc.integer({ min: FURTHEST / 8, max: FURTHEST - 1e6 });
const farCell = fc
  .tuple(coordinate, coordinate, fc.constantFrom(1, -1))
  .map(([x, y, sign]) => ({ x: sign * x, y: -sign * y }));
const pixel = fc.record({ x: fc.integer({ min: 0, max: 1200 }), y: fc.integer({ min: 0, max: 800 }) });
const rules = fc.constantFrom('Life', 'B2/S34H');

test('far out, every gesture moves the view just as it does at the middle of the plane', () => {
  const gesture = fc.tuple(pixel, fc.integer({ min: -9, max: 9 }));
  const property = fc.property(farCell, rules, fc.array(gesture), (cell, rule, gestures) => {
    const [near, far] = [{ x: 0, y: 0 }, cell].map((place) => {
      const camera = cameraOnPlane(rule);
      camera.moveTo({ ...place, zoom: 96 });
      for (const [at, amount] of gestures) {
        camera.panBy(amount * 0.37, 1.01);
        camera.zoomAbout(at, 1.07 ** amount);
      }
      return camera;
    });
    const [expected, actual] = [near.project(HALF), far.project(moved(cell, HALF))];
    expect(Math.hypot(actual.x - expected.x, actual.y - expected.y)).toBeLessThan(1e-6);
    for (const [at] of gestures) expect(far.pick(at)).toEqual(moved(cell, near.pick(at)));
  });
  fc.assert(property, SEEDED);
});

test('a cell stays under its pixel through a zoom from the whole pattern down to it', () => {
  const property = fc.property(farCell, rules, (cell, rule) => {
    const camera = cameraOnPlane(rule);
    camera.moveTo(camera.poseFor(camera.extent));
    const at = camera.project(moved(cell, HALF));
    while (camera.pose.zoom < 96) camera.zoomAboutPlace(moved(cell, HALF), 1.3);
    const now = camera.project(moved(cell, HALF));
    expect(Math.hypot(now.x - at.x, now.y - at.y)).toBeLessThan(1e-6);
    expect(camera.pick(at)).toEqual(cell);
  });
  fc.assert(property, SEEDED);
});

test('the goal of a dive only ever nears the middle of the screen, and the way out is the same', () => {
  const property = fc.property(farCell, (cell) => {
    const camera = cameraOnPlane();
    const [wide, close] = [camera.poseFor(camera.extent), { ...cell, zoom: 96 }];
    const [dive, climb] = [
      [wide, close],
      [close, wide],
    ].map(([from, to]) => {
      camera.moveTo(from);
      return flightTo(camera, to);
    });
    let before = Infinity;
    for (let step = 0; step <= 100; step++) {
      const pose = dive.poseAt(step / 100);
      const pixelsFrom = (place: typeof close) =>
        Math.hypot(...Object.values(offsetBetween(pose, place))) * pose.zoom;
      expect(pixelsFrom(close)).toBeLessThan(before + 1e-3);
      expect(pixelsFrom(climb.poseAt(1 - step / 100))).toBeLessThan(1e-3);
      before = pixelsFrom(close);
    }
    expect(before).toBe(0);
  });
  fc.assert(property, { ...SEEDED, numRuns: 30 });
});

test.each([60, 200, 900])(
  'a pattern 2^%i wide is shown whole, and a zoom says where it must stop',
  (power) => {
    const camera = cameraOnPlane('Life', 2 ** power);
    camera.moveTo(camera.poseFor(camera.extent, 0.9));
    expect(contains(camera.visibleRect(), camera.extent)).toBe(true);
    let isOutOfReach = false;
    camera.on('outOfReach', () => (isOutOfReach = true));
    for (let turn = 0; turn < 70; turn++) camera.zoomAbout({ x: 800, y: 500 }, 2);
    expect(isOutOfReach).toBe(true);
    expect(camera.pose.zoom / closestZoomAt(camera.pose)).toBeCloseTo(1);
    expect(camera.visibleRect().width * camera.pose.zoom).toBeCloseTo(SCREEN.width, -1);
  },
);

test('a stroke has the same cells far out', () => {
  const property = fc.property(
    farCell,
    pixel,
    fc.constantFrom(1, 5),
    fc.boolean(),
    (cell, to, diameter, isHexagonal) => {
      const brush = { diameter, isHexagonal };
      const near = runsAlong([{ x: 0, y: 0 }, to], brush);
      expect(runsAlong([cell, moved(cell, to)], brush)).toEqual(near.map((run) => moved(run, cell)));
    },
  );
  fc.assert(property, { ...SEEDED, numRuns: 20 });
});

/** The zoom after each frame, at 60 a second. */
function zoomsFor(boxAt: (frame: number) => Rect, frames: number) {
  const camera = cameraOnPlane();
  const framer = new LifeFramer(camera, true);
  return Array.from({ length: frames }, (_, frame) => {
    camera.moveTo(framer.poseFor(boxAt(frame), SCREEN, (frame * 1000) / 60));
    expect(contains(camera.visibleRect(), boxAt(frame))).toBe(true);
    return camera.pose.zoom;
  });
}

test('life is kept in view at any speed, and the view does not breathe with an oscillator or a ship', () => {
  const square = (side: number) => ({ x: 0, y: 0, width: side, height: side });
  zoomsFor((frame) => square(100 * 2 ** frame), 200);
  const zooms = zoomsFor((frame) => square(frame % 40 < 20 ? 100 : 130), 600).slice(300);
  expect(Math.max(...zooms) / Math.min(...zooms)).toBeLessThan(1.001);
  const ship = zoomsFor((frame) => moved(square(5), { x: frame ** 3, y: 0 }), 600).slice(300);
  expect(Math.max(...ship) / Math.min(...ship)).toBeLessThan(1.001);
});

test('the view catches up with life that is already leaping', () => {
  const camera = cameraOnPlane();
  const framer = new LifeFramer(camera, true);
  const boxAt = (frame: number) => ({ x: 0, y: 0, width: 2 ** (40 + frame), height: 2 ** (40 + frame) });
  for (let frame = 0; frame <= 130; frame++) camera.moveTo(framer.poseFor(boxAt(frame), SCREEN, 16 * frame));
  expect(contains(camera.visibleRect(), boxAt(130))).toBe(true);
});

test.each([10n ** 15n, 2n ** 200n])(
  'a gun at generation %s is a diagonal on the matrix, and has life to go to',
  async (generation) => {
    const life = await createWorld({ start: 'gosper-gun', engine: 'hashlife' });
    const { read } = life.simulation;
    await life.step(generation);
    const box = (await read.bounds())!;
    const { extent } = life.simulation;
    const { counts } = (await read.counts(extent, ledsFor(extent, ONE_MODULE)))!;
    expect(counts.reduce((sum, count) => sum + count) / (await life.status()).population).toBeCloseTo(1, 9);
    expect([1, 2, 3, 4, 5, 6].every((at) => counts[9 * at] > 0)).toBe(true);
    const cell = (await nearestLife(read, box))!;
    const busy = (await findActivity(extent, {
      counts: read.counts.bind(read),
      wait: async () => {},
      random: () => 0.4,
    }))!;
    for (const place of [cell, busy])
      expect(Math.abs(place.x - place.y) * Math.min(1, closestZoomAt(place))).toBeLessThan(100);
    if (cell.x < FURTHEST) expect(await life.getCell(cell.x - 0.5, cell.y - 0.5)).toBe(1);
    await expect(life.simulation.configure({ edges: 'torus' })).rejects.toThrow(/stays as it is/);
  },
);

test('Explain reads the right cells from HashLife', async () => {
  const life = await createWorld({ start: 'empty', edges: 'open', engine: 'hashlife' });
  const middle = { x: 1e15 + 5, y: 3 - 1e15 };
  for (const right of [-1, 0, 1]) await life.setCell(middle.x + right, middle.y, 1);
  await life.simulation.read.glance(async (glance) => {
    const closeUp = await CloseUp.read(glance, 0, grown({ ...middle, width: 1, height: 1 }, 3));
    const counts = [-2, -1, 0, 1].map((down) => closeUp.forecastAt(moved(middle, { x: 0, y: down }))!.count);
    expect(counts).toEqual([0, 3, 2, 3]);
  });
});

test('a thin giant is counted at once, and a grid counts in blocks of any size', async () => {
  const life = await createWorld({ start: 'empty', edges: 'open', engine: 'auto' });
  const { read } = life.simulation;
  const total = async (rect: Rect) =>
    (await read.counts(rect, ledsFor(rect, ONE_MODULE)))!.counts.reduce((sum, count) => sum + count);
  await life.setCell(-3, 2, 1);
  await life.setCell(300, 7, 1);
  expect((await life.status()).engine).not.toBe('hashlife');
  expect(await total({ x: -1e14, y: -1e14, width: 3e14, height: 3e14 })).toBe(2);
  await life.setCell(1e14, 0, 1);
  await read.bounds();
  expect(await total(life.simulation.extent)).toBe(3);
});
