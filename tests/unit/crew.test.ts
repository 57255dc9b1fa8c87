// The CPU engine on several threads, against itself on one. The crews here have three seats, however few the cores.

import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { rectOf } from '../../src/base/geometry.ts';
import type { WorkerStart } from '../../src/base/spawn.ts';
import { THREAD_BUDGET } from '../../src/base/thread-budget.ts';
import { withPool } from '../../src/base/worker-pool.ts';
import { shapeSoup } from '../../src/cells/shapes/shape-soup.ts';
import { tilesUnder } from '../../src/cells/tiles.ts';
import { createCpuEngine } from '../../src/engines/cpu/cpu-engine.ts';
import { Crew } from '../../src/engines/cpu/crew/crew.ts';
import type { Engine, Setup } from '../../src/engines/engine.ts';
import { assertSame, setupOf } from '../conformance/twins.ts';
import { EVERY_SURFACE } from '../support/surfaces.ts';

let folder: string;
const start: WorkerStart = (Worker) => new Worker(pathToFileURL(join(folder, 'worker.js')));
const crew = new Crew(THREAD_BUDGET!, 3, start);
const engines: Engine[] = [];

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'torus-life-crew-'));
  const lib = { entry: { worker: 'src/engines/cpu/crew/crew-worker.ts' }, formats: ['es' as const] };
  await build({ configFile: false, logLevel: 'error', publicDir: false, build: { outDir: folder, lib } });
  await writeFile(join(folder, 'package.json'), '{ "type": "module" }');
});

afterAll(async () => {
  for (const engine of engines) await engine.dispose();
  await rm(folder, { recursive: true });
});

/** The same soup on one thread and with a crew. */
async function pairOf(setup: Setup, helpers = crew) {
  const pair = [createCpuEngine(setup), createCpuEngine(setup, {}, helpers)];
  let generation = 0;
  engines.push(pair[1]);
  const both = async <T>(call: (engine: Engine) => Promise<T>) => [await call(pair[0]), await call(pair[1])];
  async function step(count: number) {
    await both((engine) => engine.step(count, generation));
    generation += count;
    const [alone, helped] = await both((engine) => engine.fingerprint());
    expect(helped).toEqual(alone);
  }
  async function compareCells() {
    const [alone, helped] = await both((engine) => engine.readTiles(tilesUnder(rectOf(setup.size))));
    for (const [key, tile] of alone) assertSame(helped.get(key)!, tile, `tile ${key}`);
  }
  /** The crew joins in only once it has started and learnt the work, so that is done until it has. */
  async function untilShared(jobs: number, work: () => Promise<unknown>) {
    for (const goal = helpers.jobsShared + jobs; helpers.jobsShared < goal;) await work();
    await compareCells();
  }
  await both((engine) => engine.seed({ seed: 1, density: 0.4 }));
  return { both, step, compareCells, untilShared };
}

test.each(EVERY_SURFACE)('threads agree at ragged edges on the surface %s', async (edges) => {
  // The world ends just where a line of the last row of tiles begins.
  const pair = await pairOf(setupOf(edges === 'sphere' ? 800 : 1030, 800, 'B34/S34', edges));
  await pair.untilShared(150, () => pair.step(50));
});

test.each([
  ['B026/S1', 'torus'],
  ['/2/3', 'klein'],
  ['WireWorld', 'cross'],
  ['LifeHistory', 'torus'],
  ['Bugs', 'klein'],
  ['R10,C0,S90-160,B90-120,NC', 'dead'],
] as const)('threads agree under %s on the surface %s', async (rule, edges) => {
  const pair = await pairOf(setupOf(1030, 770, rule, edges));
  await pair.untilShared(20, () => pair.step(5));
});

test.each([
  ['B34/S34', 'klein', 100],
  ['B34/S34', 'torus', 288],
  ['B34/S34', 'cross', 512],
  ['WireWorld', 'klein', 64],
] as const)(
  'threads agree under %s on a low %s that is cut across, with a sliver at its end',
  async (rule, edges, height) => {
    const pair = await pairOf(setupOf(16_385, height, rule, edges));
    await pair.untilShared(300, () => pair.step(50));
  },
);

test('threads agree while a soup falls asleep', async () => {
  const pair = await pairOf(setupOf(1536, 1280));
  await pair.untilShared(10, () => pair.step(10));
  const before = crew.jobsShared;
  for (let part = 0; part < 8; part++) await pair.step(1001);
  await pair.compareCells();
  expect(crew.jobsShared).toBeGreaterThan(before);
});

test('threads make the same shaped soup', async () => {
  const setup = setupOf(8192, 4096);
  const pair = await pairOf(setup);
  const soup = await shapeSoup('pinwheel', { seed: 3, density: 0.4 }, setup.size);
  await pair.untilShared(1, () => pair.both((engine) => engine.seedShaped(soup)));
});

test('the engine leaves to the lab the cores that it has claimed', async () => {
  const pair = await pairOf(setupOf(1024, 1024, 'B34/S34'));
  await pair.untilShared(10, () => pair.step(50));
  await withPool({ work() {}, workers: 2 }, async () => {
    const before = crew.jobsShared;
    await pair.step(200);
    expect(crew.jobsShared).toBe(before);
  });
  await pair.untilShared(10, () => pair.step(50));
});

test('a small world starts no thread, and a large one goes on alone if none can start', async () => {
  const forbidden = vi.fn((): Worker => {
    throw new TypeError('This document requires TrustedScriptURL assignment.');
  });
  const lonely = new Crew(THREAD_BUDGET!, 3, forbidden);
  await (await pairOf(setupOf(512, 512, 'B34/S34'), lonely)).step(5000);
  expect(forbidden).not.toHaveBeenCalled();
  const pair = await pairOf(setupOf(2048, 2048, 'B34/S34'), lonely);
  for (let part = 0; part < 3; part++) await pair.step(300);
  expect([forbidden.mock.calls.length, lonely.jobsShared]).toEqual([2, 0]);
});
