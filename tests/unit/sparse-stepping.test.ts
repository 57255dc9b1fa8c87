// The CPU engine's copy in quads, against the same engine with every tile awake.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CellMap } from '../../src/cells/cell-map.ts';
import { createCpuEngine, createCpuParts } from '../../src/engines/cpu/cpu-engine.ts';
import { QuadWorld } from '../../src/engines/cpu/quads/quad-world.ts';
import type { BinarySetup } from '../../src/engines/engine.ts';
import { TiledEngine } from '../../src/engines/tiled/tiled-engine.ts';
import { rectOf } from '../../src/base/geometry.ts';
import { TILE_PLANE_WORDS, tilesUnder } from '../../src/cells/tiles.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import { assertSameCells, setupOf, Twins } from '../conformance/twins.ts';
import { EVERY_SURFACE } from '../support/surfaces.ts';

test('quads wrap round a torus of any size, as their soup burns down and gliders cross the seams', async () => {
  const side = fc.oneof(fc.integer({ min: 64, max: 140 }), fc.constantFrom(120, 124, 128, 255, 257, 264));
  const property = fc.asyncProperty(
    side,
    side,
    fc.constantFrom('B3/S23', 'B3/S2-i34q', 'B2-a/S12'),
    async (width, height, rule) => {
      const setup = setupOf(width, height, rule) as BinarySetup;
      const [engine, world] = [createCpuEngine(setup, { staysAwake: true }), new QuadWorld(setup)];
      const keys = tilesUnder(rectOf(setup.size));
      await engine.seed({ seed: width, density: 0.35 });
      const start = await engine.readTiles(keys);
      world.load(keys, (key) => new Int32Array(start.get(key)!.buffer));
      expect(world.run(250)).toBe(250);
      await engine.step(1000, 0);
      const tiles = keys.map((key) => {
        const tile = new Int32Array(TILE_PLANE_WORDS);
        world.readTile(key, tile);
        return [key, new Uint32Array(tile.buffer)] as const;
      });
      assertSameCells(
        new CellMap(tiles).crop(rectOf(setup.size)),
        new CellMap(await engine.readTiles(keys)),
        rule,
      );
    },
  );
  await expect(fc.assert(property, { seed: 1, numRuns: 300 })).resolves.toBeUndefined();
});

function twinsOf(setup: BinarySetup) {
  const [backend, kernels] = createCpuParts(setup);
  const twins = new Twins(
    new TiledEngine(setup, backend, kernels),
    createCpuEngine(setup, { staysAwake: true }),
    setup,
  );
  return { twins, shortcut: backend.shortcut! };
}

test('a soup goes by quads once it has burnt down, through odd steps, edits and a change of rule', async () => {
  const { twins, shortcut } = twinsOf(setupOf(701, 515) as BinarySetup);
  await twins.both((engine) => engine.seed({ seed: 5, density: 0.4 }));
  await twins.step(400);
  expect(shortcut.isTaken).toBe(false);
  await twins.step(3600);
  expect(shortcut.isTaken).toBe(true);
  for (const count of [48, 1, 999, 4, 602]) await twins.step(count);
  const spark = new CellMap();
  for (const [x, y] of [
    [1, 0],
    [2, 0],
    [0, 1],
    [1, 1],
    [1, 2],
  ])
    spark.set(x, y, 1);
  await twins.both((engine) => engine.writeTiles(spark.tiles));
  await twins.step(1200);
  expect(shortcut.isTaken).toBe(true);
  await twins.both((engine) => engine.setRule(parseRule('B36/S23'), 'torus'));
  await twins.step(1200);
  await twins.both((engine) => engine.setRule(parseRule('B34/S34'), 'torus'));
  await twins.step(2000);
  expect(shortcut.isTaken).toBe(false);
});

test.each(EVERY_SURFACE)(
  'gliders that reach the edges of the surface %s go on as they should',
  async (edges) => {
    const { twins, shortcut } = twinsOf(setupOf(610, 610, 'B3/S23', edges) as BinarySetup);
    const acorn = new CellMap();
    for (const [x, y] of [
      [1, 0],
      [3, 1],
      [0, 2],
      [1, 2],
      [4, 2],
      [5, 2],
      [6, 2],
    ])
      acorn.set(300 + x, 280 + y, 1);
    await twins.both((engine) => engine.writeTiles(acorn.tiles));
    await twins.step(600);
    expect(shortcut.isTaken).toBe(true);
    await twins.step(6000);
  },
);

test('a world that repeats as a whole is still jumped over', async () => {
  const engine = createCpuEngine(setupOf(512, 512));
  await engine.seed({ seed: 2, density: 0.4 });
  expect(await engine.step(1e12, 0)).toBe(1e12);
});
