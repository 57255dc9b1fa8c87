import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import type { Pose } from '../../src/render/camera.ts';
import { makeLink, snapshotFromFragment } from '../../src/storage/link.ts';
import { chunkOf, readSave } from '../../src/storage/save-format.ts';
import { snapshotFromJson, snapshotToJson } from '../../src/storage/snapshot-json.ts';
import { cellMapsOf, type Snapshot } from '../../src/storage/snapshot.ts';
import { tiledSquare } from '../support/trees.ts';
import { createWorld } from '../support/world.ts';

const POSE = { x: 1, y: 2, zoom: 3 };

function fixture() {
  const text = readFileSync('tests/fixtures/storage/tree-5.json', 'utf8');
  return JSON.parse(text, (key, value) => (key === 'words' ? Uint32Array.from(value) : value));
}

async function macrocellOf({ journal }: Snapshot) {
  const life = await createWorld({}, { journal });
  return life.export('mc').finally(() => life.dispose());
}

test('version 5 opens, as a save and as a link', async () => {
  const { record, fragment, mc } = fixture();
  const { snapshot } = await readSave(record.id, record, new Map());
  const replayed = { ...snapshot, journal: { ...snapshot.journal, shortcut: undefined } };
  for (const world of [snapshot, replayed, await snapshotFromFragment(fragment)])
    expect(await macrocellOf(world)).toBe(mc);
  expect(snapshot.settings.engine).toBe('hashlife');
});

test('a tree comes back from a pack that is cut anywhere', async () => {
  const { record, mc } = fixture();
  const { words } = record.cells[0];
  record.cells[0] = { pack: 'base', pieces: 2 };
  const pieces = new Map([['base', [chunkOf(words.slice(0, 9)), chunkOf(words.slice(9))]]]);
  expect(await macrocellOf((await readSave(record.id, record, pieces)).snapshot)).toBe(mc);
});

test.each<[RegExp, (json: any, words: Uint32Array) => unknown]>([
  [/garbled/, (_, words) => words[1]++],
  [/garbled/, (_, words) => (words[words.length - 1] = words[2])],
  [/cut short/, (_, words) => (words[4] = 2 ** 31)],
  [/with edges/, (json) => (json.base.edges = 'torus')],
  [/missing/, (json) => delete json.base.tree],
])('a damaged tree is refused: %s', async (reason, spoil) => {
  const { record } = fixture();
  const json = JSON.parse(record.json);
  spoil(json, record.cells[0].words);
  const damaged = {
    ...record,
    json: JSON.stringify(json),
    cells: record.cells.map(({ words }: any) => chunkOf(words)),
  };
  await expect(readSave(record.id, damaged, new Map())).rejects.toThrow(reason);
});

test('counts past 2⁵³ are kept as they are', async () => {
  const snapshot = await snapshotFromFragment(fixture().fragment);
  const counts = [0, 7, 1e18 + 128, 3, 2 ** 53 - 1, 1e300, Infinity, 5];
  const populations = counts.map((count) => ({ generation: count, population: count }));
  const frame = { x: -1e20, y: 0, width: 2e20, height: 1, generation: 1e18 };
  const journal = { ...snapshot.journal, origin: { ...snapshot.journal.origin, frame }, populations };
  const settings = {
    ...snapshot.settings,
    engine: 'hashlife',
    goal: { generation: 2n ** 62n + 1n },
  } as const;
  const back = snapshotFromJson(snapshotToJson({ ...snapshot, journal, settings }), cellMapsOf(journal));
  expect(back.journal).toMatchObject({ populations, origin: { frame } });
  expect(back.settings.goal).toEqual(settings.goal);
});

test('a far view keeps its fraction of a cell, and no more than that', async () => {
  const snapshot = await snapshotFromFragment(fixture().fragment);
  const storedPose = (pose: Pose) =>
    snapshotFromJson(snapshotToJson({ ...snapshot, pose }), cellMapsOf(snapshot.journal)).pose;
  const far = { x: 2 ** 50, y: -(2 ** 50), fine: { x: 0.1, y: -0.03 }, zoom: 96 };
  expect(storedPose(far)).toEqual(far);
  expect(() => storedPose({ ...far, fine: { x: 1e300, y: 0 } })).toThrow('pose.fine.x');
});

test.each([
  ['a gun at generation 1e18', undefined, 1e18],
  ['a vast macrocell', tiledSquare(43, '**$**$'), 0],
])('a link holds %s', async (_, file, generation) => {
  const life = await createWorld({ start: 'gosper-gun', engine: 'hashlife' });
  onTestFinished(() => life.dispose());
  if (file) await life.load(file);
  await life.step(BigInt(generation));
  const link = (await makeLink(life.simulation, POSE))!;
  expect(link.generation).toBe(BigInt(generation));
  expect(await macrocellOf(await snapshotFromFragment(link.fragment))).toBe(await life.export('mc'));
});
