import { readFileSync } from 'node:fs';
import { deflateSync, inflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LifeError } from '../../src/base/errors.ts';
import { CellMap } from '../../src/cells/cell-map.ts';
import { tilesToWords, wordsToTiles } from '../../src/cells/packed-cells.ts';
import { MOST_RECENT, worldsToEvict } from '../../src/storage/eviction.ts';
import { makeLink, snapshotFromFragment } from '../../src/storage/link.ts';
import {
  describe as describeSave,
  type SaveKind,
  type Listing,
  listingOf,
  listingWithEdgesOf,
  readSave,
} from '../../src/storage/save-format.ts';
import { snapshotFromJson, snapshotToJson } from '../../src/storage/snapshot-json.ts';
import { cellMapsOf, shortcutShared, type Snapshot, snapshotOf } from '../../src/storage/snapshot.ts';
import { createWorld } from '../support/world.ts';

const POSE = { x: 1, y: 2, zoom: 3 };

function fixture(name: string) {
  const text = readFileSync(`tests/fixtures/storage/${name}.json`, 'utf8');
  return JSON.parse(text, (key, value) => (key === 'words' ? Uint32Array.from(value) : value));
}
const LINKS: { name: string; fragment: string; rle: string }[] = fixture('links-1');

async function rleOf({ journal }: Snapshot, engine = 'cpu') {
  const life = await createWorld({ engine }, { journal });
  return life.export('rle').finally(() => life.dispose());
}

/** Written from the format's description, and not with the code under test. */
function fragmentOf(...parts: Uint8Array[]) {
  const plain = Buffer.concat(
    parts.flatMap((part) => [new Uint8Array(Uint32Array.of(part.length).buffer), part]),
  );
  return `#world=1.${deflateSync(plain).toString('base64url')}`;
}

const plainOf = (fragment: string) => inflateSync(Buffer.from(fragment.slice(9), 'base64url'));

function alteredLink(alter: (json: any) => unknown, words: number[] = []) {
  const plain = plainOf(LINKS[1].fragment);
  const json = JSON.parse(plain.subarray(4, 4 + plain.readUInt32LE(0)).toString());
  alter(json);
  return fragmentOf(Buffer.from(JSON.stringify(json)), new Uint8Array(Uint32Array.from(words).buffer));
}

test('cells come back from their words', () => {
  const run = fc.tuple(fc.nat(700), fc.nat(700), fc.nat(300), fc.nat(255));
  fc.assert(
    fc.property(fc.array(run), (runs) => {
      const cells = new CellMap();
      for (const [x, y, length, state] of runs) cells.setRun(x, y, length, state);
      return wordsToTiles(tilesToWords([...cells.tiles])).equals(cells);
    }),
    { seed: 1, numRuns: 40 },
  );
  const full = new CellMap([[65535, new Uint32Array(2048).fill(7)]]);
  expect(wordsToTiles(tilesToWords([...full.tiles])).equals(full)).toBe(true);
});

describe('saves', () => {
  const read = ({ worlds: [world], pieces }: any) =>
    readSave(world.id, world, new Map(pieces.map(([key, piece]: any) => [key[1], [piece]])));

  test('version 1 opens', async () => {
    const { snapshot } = await read(fixture('save-1'));
    expect(await rleOf(snapshot)).toBe(fixture('save-1').rle);
    expect(snapshot.settings).toMatchObject({
      speed: 12,
      goal: { generation: 5000 },
      appearance: { theme: 'ember', grid: false },
    });
  });

  test('a listing has the edges of the present, and does without them if the text is spoilt', async () => {
    const [record] = fixture('save-1').worlds;
    const { changes } = (await read(fixture('save-1'))).snapshot.journal;
    expect(listingWithEdgesOf('id', record)).toMatchObject({ edges: changes.at(-1)!.setup.edges });
    expect(listingWithEdgesOf('id', { ...record, json: '{' })).toMatchObject({
      title: 'Pattern',
      edges: undefined,
    });

    const life = await createWorld({ size: 32, seed: 1 });
    await life.simulation.configure({ edges: 'klein' });
    await life.setCell(0, 0, !(await life.getCell(0, 0)));
    await life.step(2);
    await life.simulation.configure({ edges: 'dead' });
    await life.seek(1);
    life.simulation.pose = POSE;
    const json = snapshotToJson(snapshotOf(life.simulation));
    expect(listingWithEdgesOf('id', { ...record, json })).toMatchObject({ edges: 'klein' });
  });

  test.each<[string, (saves: any) => unknown]>([
    ['a missing piece', (saves) => (saves.pieces = [])],
    ['half its text', ({ worlds }) => (worlds[0].json = worlds[0].json.slice(0, 99))],
    ['no cells', ({ worlds }) => (worlds[0].cells = [])],
    ['no version', ({ worlds }) => delete worlds[0].version],
  ])('one with %s is called damaged', async (_, spoil) => {
    const saves = fixture('save-1');
    spoil(saves);
    await expect(read(saves)).rejects.toThrow(/saved world is damaged/);
  });

  test('a shortcut spares the replay, and the timeline behind it is still there', async () => {
    const life = await createWorld({ size: 200, seed: 4 });
    await life.step(3);
    await life.setCell(0, 0, !(await life.getCell(0, 0)));
    const early = await life.export('rle');
    while (life.simulation.journal('checkpoint').base.generation <= 3) await life.step(500);
    await life.setCell(1, 1, !(await life.getCell(1, 1)));
    life.simulation.pose = POSE;
    const saved = snapshotOf(life.simulation);
    const { journal } = snapshotFromJson(snapshotToJson(saved), cellMapsOf(saved.journal));
    const revived = await createWorld({}, { journal });
    expect(await revived.export('rle')).toBe(await life.export('rle'));
    expect(revived.simulation.journal('checkpoint').base.generation).toBeGreaterThanOrEqual(
      journal.shortcut!.generation,
    );
    await revived.seek(3);
    expect(await revived.export('rle')).toBe(early);
  });

  test('an old shortcut is used again only if it is on the way', async () => {
    const { journal } = (await read(fixture('save-1'))).snapshot;
    const [first, second] = journal.changes;
    const earlier = {
      ...journal,
      changes: [first],
      shortcut: { ...journal.shortcut!, changes: 1, generation: 15n },
    };
    const later = (changes: (typeof first)[], generation = 21n) =>
      shortcutShared(earlier, { ...journal, changes, generation });
    expect(later([first, { ...second, generation: 15n }])).toBe(earlier.shortcut);
    expect(later([first, { ...second, generation: 14n }])).toBeUndefined();
    expect(later([first], 14n)).toBeUndefined();
    expect(later([second])).toBeUndefined();
    expect(later([])).toBeUndefined();
  });

  test('nothing pushes out a drawing, and soups never push out a long run or a save that cannot be read', () => {
    const listing = (id: string, kind: SaveKind, savedAt: number, generation = savedAt) =>
      ({ id, kind, savedAt, generation }) as Listing;
    const many = (kind: SaveKind, count: number) =>
      Array.from({ length: count }, (_, index) => listing(`${kind} ${index}`, kind, 10 + index));
    const old = [
      listing('drawing', 'edited', 1),
      listing('long run', 'generated', 2, 1e6),
      { id: 'newer', savedAt: 0, fault: 'newer' } as const,
    ];
    const all = [...old, ...many('generated', 100), ...many('opened', MOST_RECENT.opened + 1)];
    const evicted = worldsToEvict(all);
    const kept = all.map(({ id }) => id).filter((id) => !evicted.includes(id));
    expect(kept.slice(0, 8)).toEqual([
      'drawing',
      'long run',
      'newer',
      'generated 96',
      'generated 97',
      'generated 98',
      'generated 99',
      'opened 1',
    ]);
    expect(worldsToEvict([old[0], ...many('edited', 1000)])).toEqual([]);
  });
});

describe('links', () => {
  test.each(LINKS)('version 1 opens: $name', async ({ fragment, rle }) => {
    expect(await rleOf(await snapshotFromFragment(fragment), 'reference')).toBe(rle);
    expect(await rleOf(await snapshotFromFragment(`${fragment}).`))).toBe(rle);
  });

  test('a pattern that has grown too big for a link travels as its beginning', async () => {
    const life = await createWorld({ size: 1024, start: 'empty' });
    await life.load('x = 6, y = 4, rule = B2/S\n2o2bo$obob2o$b2o$o2b2o!');
    await life.step(1200);
    const link = (await makeLink(life.simulation, POSE))!;
    expect(link).toMatchObject({ isRecipe: true, generation: 1200n });
    expect(await rleOf(await snapshotFromFragment(link.fragment))).toBe(await life.export('rle'));
  });

  const emptyTiles = Array.from({ length: 4000 }, (_, key) => [(9 << 16) | key, (9 * 2048) << 16]).flat();
  const resize = { generation: 6, size: '9000x9000', rule: 'B3/S23', edges: 'torus' };
  test.each(
    [
      ['#world=6.abc', /newer version/],
      ['#world=', /cut short/],
      [`#world=1.${'A'.repeat(20_000)}`, /longer than a link may be/],
      [fragmentOf(new Uint8Array(9e6)), /more than a link may/],
      [fragmentOf(...Array(20_000).fill(new Uint8Array())), /more edits than/],
      [alteredLink(() => 0, emptyTiles), /more cells than/],
      [alteredLink(() => 0, [(1 << 16) | 9, 2048 << 16]), /outside its world/],
      [alteredLink(() => 0, [(1 << 16) | 1, (7 << 16) | 1, 1, 2040 << 16]), /outside its world/],
      [alteredLink(() => 0, [4 << 16, (4 * 2048) << 16]), /states that its rule lacks/],
      [alteredLink(() => 0, [1 << 16, 5]), /cut short/],
      [alteredLink((json) => (json.base.size = '99999x1')), /size must be/],
      [alteredLink((json) => (json.generation = 2)), /generations/],
      [alteredLink((json) => (json.changes = Array(17).fill(resize))), /too often/],
      [alteredLink((json) => (json.pose.zoom = 0)), /pose.zoom/],
      [alteredLink((json) => (json.settings.appearance.custom = { background: 'url(x)' })), /colour/],
    ].map(([fragment, reason]) => [reason, fragment] as [RegExp, string]),
  )('refuses with %s', async (reason, fragment) => {
    await expect(snapshotFromFragment(fragment)).rejects.toThrow(reason);
  });

  test('a mutated link is read or refused, and nothing else', async () => {
    const mutation = fc.tuple(fc.constantFrom(...LINKS), fc.nat(), fc.nat(255));
    await fc.assert(
      fc.asyncProperty(mutation, async ([{ fragment }, at, byte]) => {
        const plain = plainOf(fragment);
        plain[at % plain.length] = byte;
        const outcome = await snapshotFromFragment(
          `#world=1.${deflateSync(plain).toString('base64url')}`,
        ).catch((error) => error);
        if (!(outcome instanceof LifeError)) expect(await rleOf(outcome)).toMatch(/^#CXRLE/);
      }),
      { seed: 2, numRuns: 150 },
    );
  });
});

test('a rewound version 1 snapshot keeps its future', async () => {
  const blinker = new CellMap();
  blinker.setRun(7, 8, 3, 1);
  const { journal } = snapshotFromJson(JSON.stringify(fixture('snapshot-1-rewound')), [blinker]);
  const life = await createWorld({}, { journal });
  expect(await life.status()).toMatchObject({ generation: 1, population: 0 });
  await life.seek(life.simulation.timeline.furthest);
  expect(await life.export()).toBe('#CXRLE Pos=0,-1 Gen=5\nx = 1, y = 3, rule = B36/S23:P16,16\no$o$o!\n');
  await life.dispose();
});

test('a version 1 snapshot keeps its graph, and opens without one that is garbled', async () => {
  const read = (json: object) => snapshotFromJson(JSON.stringify(json), [new CellMap()]).journal.populations;
  const json = fixture('snapshot-1-graph');
  expect(read(json)!.map(({ generation, population }) => `${generation}:${population}`)).toEqual([
    '0:0',
    '1:0',
    '2:3',
    '5:3',
  ]);
  expect(read({ ...json, populations: [0, 'x'] })).toEqual([]);
});

test('a look with every field opens whole', () => {
  const json = fixture('snapshot-2-look');
  const snapshot = snapshotFromJson(JSON.stringify(json), []);
  expect(snapshot.settings.appearance).toEqual(json.settings.appearance);
});

test.each<any>(fixture('worlds-3'))(
  'version 3 opens, as a save and as a link: $name',
  async ({ record, fragment, rle }) => {
    const { snapshot } = await readSave(record.id, record, new Map());
    const replayed = { ...snapshot, journal: { ...snapshot.journal, shortcut: undefined } };
    for (const world of [snapshot, replayed, await snapshotFromFragment(fragment)])
      expect(await rleOf(world)).toBe(rle);
  },
);

test('version 4 keeps what the user chose apart from what the world has', async () => {
  const { json, fragment } = fixture('chosen-4');
  const chosen = { size: { width: 90, height: 70 }, edges: 'klein', density: 0.1 };
  for (const snapshot of [snapshotFromJson(JSON.stringify(json), []), await snapshotFromFragment(fragment)]) {
    expect(snapshot.settings.chosen).toEqual(chosen);
    expect(snapshot.journal.base).toMatchObject({
      setup: { size: { width: 24 }, edges: 'dead' },
      contents: { density: 0.5 },
    });
  }
});

test('version 4 keeps far places, a move off the plane, and a generation of any size', async () => {
  const { fragment, rle, earlier } = fixture('plane-4');
  const { journal, pose } = await snapshotFromFragment(fragment);
  const life = await createWorld({}, { journal });
  expect([await life.export('rle'), pose]).toEqual([rle, { x: 3, y: -4, zoom: 8 }]);
  await life.seek(1);
  expect(await life.export('rle')).toBe(earlier);
  await life.dispose();
});

test('a save past generation 2⁵³ is listed, with its exact generation', async () => {
  const { journal } = await snapshotFromFragment(fixture('plane-4').fragment);
  const generation = 10n ** 30n + 1n;
  const record = { version: 4, kind: 'opened', ...describeSave({ ...journal, generation }, 'opened') };
  expect(listingOf('id', JSON.parse(JSON.stringify(record)))).toMatchObject({ kind: 'opened', generation });
});

test("before version 4, a soup's own size was the user's, and its origin may have held another density", () => {
  const { json } = fixture('chosen-4');
  const older = {
    ...json,
    origin: { ...json.origin, density: 0.2 },
    base: { ...json.base, soup: { seed: 5, density: 0.5 } },
    settings: { ...json.settings, chosen: undefined },
  };
  const { journal, settings } = snapshotFromJson(JSON.stringify(older), []);
  expect(settings.chosen).toEqual({ size: { width: 24, height: 24 }, edges: 'dead', density: 0.2 });
  expect(journal.origin.density).toBe(0.5);
});
