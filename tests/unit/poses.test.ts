import { expect, onTestFinished, test } from 'vitest';
import { Camera } from '../../src/render/camera.ts';
import { markOpacityFor } from '../../src/render/effects.ts';
import { firstPose, poseAfterResize } from '../../src/render/poses.ts';
import { DEFAULT_APPEARANCE } from '../../src/render/themes.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import { editOfCell } from '../../src/simulation/edits.ts';
import { Simulation } from '../../src/simulation/simulation.ts';
import { torusOf } from '../../src/topology/topology.ts';

function cameraOnGlider(side: number, width: number, height: number) {
  const setup = { ...torusOf({ width: side, height: side }), rule: parseRule('Life') };
  const camera = new Camera(setup, { width, height });
  camera.moveTo(
    firstPose(camera, { x: 0, y: 0, width, height }, 1, {
      x: side / 2 - 1,
      y: side / 2 - 1,
      width: 3,
      height: 3,
    }),
  );
  return camera;
}

test.each([
  [100, 1280, 720],
  [100, 320, 568],
  [256, 1920, 1080],
])('a glider cannot fly out of the first view of a world of side %i, at %i×%i', (side, width, height) => {
  const camera = cameraOnGlider(side, width, height);
  const [from, to] = [camera.project({ x: 0, y: 0 }), camera.project({ x: side, y: side })];
  expect(Math.min(from.x, from.y, width - to.x, height - to.y)).toBeGreaterThan(0);
});

test('on a canvas too small for the whole world, a glider is shown close up', () => {
  expect(cameraOnGlider(64, 200, 100).pose.zoom).toBe(12);
});

test('in a large world a glider is shown close up, and a pixel picks the cell that is projected to it', () => {
  const camera = cameraOnGlider(1024, 1280, 720);
  expect(camera.pose.zoom).toBe(12);
  expect(camera.pick(camera.project({ x: 500.5, y: 520.5 }))).toEqual({ x: 500, y: 520 });
});

test('the view follows life that is moved to fit a world with edges', async () => {
  const simulation = await Simulation.create({ edges: 'open', start: 'empty', engine: 'reference' });
  onTestFinished(() => simulation.dispose());
  const plane = simulation.setup;
  await simulation.edit.apply(() => editOfCell({ x: 5000, y: 3 }, 1));
  await simulation.configure({ size: 256 });
  const { x, y } = (await simulation.read.bounds())!;
  const { change } = simulation.moment.head;
  const whole = { x: 0, y: 0, zoom: 2 };
  expect(poseAfterResize({ x: 5000, y: 3, zoom: 20 }, plane, change, whole)).toEqual({ x, y, zoom: 20 });
  expect(poseAfterResize({ x: 0, y: 3, zoom: 20 }, plane, change, whole)).toBe(whole);
});

test('a mark in a repeat of a torus is dimmed only while its cell is veiled', () => {
  const camera = cameraOnGlider(20, 400, 400);
  const opacitiesAt = (zoom: number, seam = true) => {
    camera.moveTo({ x: 19, y: 0, zoom });
    const opacityOver = markOpacityFor({ ...DEFAULT_APPEARANCE, seam }, camera);
    return [19, 20].map((x) => opacityOver({ x, y: 0, width: 1, height: 1 }));
  };
  expect(opacitiesAt(12)).toEqual([1, expect.closeTo(0.28)]);
  expect(opacitiesAt(40)).toEqual([1, 1]);
  expect(opacitiesAt(12, false)).toEqual([1, 1]);
});
