import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { type Collection, fileOf } from '../../src/formats/collection/collection.ts';
import { standingOf } from '../../src/formats/collection/editions.ts';
import { readCollection } from '../../src/formats/collection/read-collection.ts';
import { readPattern } from '../../src/formats/read.ts';
import { holdsCollection } from '../../src/formats/zip/open-zip.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import { collectionIn } from '../../src/storage/collection-format.ts';
import { bytesOf, type Files, ruleFile, SAMPLE, storedCollection, zipOf } from '../support/collections.ts';

const found = (folder: string, files: Files) =>
  Object.entries(files).map(([path, file]) => ({
    path: `${folder}/${path}`,
    content: new Blob([bytesOf(file)]),
  }));
const folder = (name: string, files: Files) => readCollection(name, found(name, files), { workers: 0 });
const zip = (name: string, content: Uint8Array) =>
  readCollection(name, [{ path: `${name}.zip`, content }], { workers: 0 });
const pathsOf = (files: readonly { path: string }[]) => files.map(({ path }) => path);
const named = ({ patterns }: Collection, name: string) => patterns.find((pattern) => pattern.name === name)!;
const opened = async (collection: Collection, name: string) =>
  readPattern(await fileOf(collection, named(collection, name)));

describe('reading a collection', () => {
  test.each([
    ['a folder', () => folder('Sample', SAMPLE)],
    ['a zip', () => zip('Sample', zipOf(SAMPLE))],
    ['a zip in a folder', () => folder('Sample', { 'inner.zip': zipOf(SAMPLE) })],
    ['version 1 of the stored record', async () => collectionIn(storedCollection()) as Collection],
  ])('%s has its patterns, its rules, and a count of the rest', async (_, read) => {
    const collection = await read();
    expect(collection).toMatchObject({
      patterns: [
        { name: 'ember', rule: 'Ash', states: 3, ruleFile: 0 },
        { name: 'Flier', author: 'Zoë Example', path: 'Ships/flier.rle', width: 3, height: 3 },
        { name: 'orphan', rule: 'Soot', ruleFault: 'missing', width: 3 },
        { name: 'quoin', comments: 'A cornerstone.' },
      ],
      ruleFiles: [{ name: 'Ash' }],
      unreadable: [{ path: 'broken.mc', reason: expect.stringMatching(/^Line 2/) }],
      twins: 1,
      others: 1,
    });
    expect([...named(collection, 'Flier').thumbnail!.dots].join('')).toBe('101' + '211' + '021121221');
    expect([...named(collection, 'ember').colours!.subarray(3, 6)]).toEqual([255, 0, 0]);
    expect((await opened(collection, 'Flier')).cells.population()).toBe(5);
    expect(parseRule((await opened(collection, 'ember')).ruleFile!)).toMatchObject({
      name: 'Ash',
      states: 3,
    });
  });

  test('files of one name are both kept if their cells differ', async () => {
    const collection = await folder('c', { 'a.rle': 'x = 3, y = 1\n3o!', 'a.cells': '!Apart\nO.O\n' });
    expect(pathsOf(collection.patterns)).toEqual(['a.cells', 'a.rle']);
  });

  test('a pattern gets the nearest rule file of its name, and a rule that cannot run is marked', async () => {
    const collection = await folder('c', {
      'Ash.rule': ruleFile('Ash', 2),
      'near/Ash.rule': ruleFile('Ash', 0),
      'near/inner.rle': SAMPLE['Tables/ember.rle'],
      'outer.rle': SAMPLE['Tables/ember.rle'],
      'machine.rle': 'x = 1, y = 1, rule = JvN29\nC!',
    });
    expect((await opened(collection, 'inner')).ruleFile).toContain('1,0,0,0,0,0');
    expect((await opened(collection, 'outer')).ruleFile).toContain('1,0,0,0,0,2');
    expect(named(collection, 'machine')).toMatchObject({ rule: 'JvN29', ruleFault: 'unsupported' });
  });

  test('a damaged file in a zip, or a damaged zip in a folder, keeps out no other', async () => {
    const damaged = Buffer.from(
      zipOf({ 'a.rle': 'x = 90, y = 1\n' + 'ob'.repeat(45) + '!', 'b.rle': '3o!' }),
    );
    const start = damaged.indexOf('a.rle') + 'a.rle'.length;
    damaged.fill(0xff, start, start + 4);
    const collection = await folder('c', { 'x.zip': damaged, 'y.zip': 'PK', 'z.rle': '2o$2o!' });
    expect(pathsOf(collection.patterns)).toEqual(['x.zip/b.rle', 'z.rle']);
    expect(pathsOf(collection.unreadable)).toEqual(['x.zip/a.rle', 'y.zip']);
  });

  test('the thumbnail of a vast pattern is small, and has both its ends', async () => {
    const collection = await folder('c', { 'far.rle': 'x = 1000000, y = 1\no999998bo!' });
    const { width, thumbnail } = named(collection, 'far');
    expect(width).toBe(1_000_000);
    expect(thumbnail!.width).toBeLessThanOrEqual(68);
    expect([...thumbnail!.dots]).toEqual([0, 0, 1, thumbnail!.width - 1, 0, 1]);
  });

  test('it can be cancelled', async () => {
    const reading = readCollection('c', found('c', SAMPLE), { workers: 0, signal: AbortSignal.abort() });
    await expect(reading).rejects.toMatchObject({ code: 'cancelled' });
  });

  test('a zip of one pattern with its rules is no collection, and nor is a workbook', () => {
    expect(holdsCollection(zipOf({ 'a.rle': 'o!', 'Ash.rule': ruleFile('Ash'), 'notes.txt': 'Hi' }))).toBe(
      false,
    );
    expect(holdsCollection(zipSync({ '[Content_Types].xml': bytesOf(''), 'a.xml': bytesOf('') }))).toBe(
      false,
    );
    expect(holdsCollection(zipOf({ 'a.rle': 'o!', 'b.cells': 'O' }))).toBe(true);
  });
});

test('a stored record that cannot be used says why', () => {
  expect(collectionIn({ ...storedCollection(), version: 2 })).toBe('newer');
  expect(collectionIn({ ...storedCollection(), patterns: [{}] })).toBe('damaged');
  expect(collectionIn(undefined)).toBe('damaged');
});

describe('a newcomer', () => {
  const files = { 'a.rle': '3o!', 'b.rle': '2o$2o!', 'c.rle': '4o!' };

  test('is not needed if its files are there under another name', async () => {
    const present = await folder('Patterns', files);
    expect(standingOf(await zip('all', zipOf(files)), [present]).holder).toBe(present);
    expect(standingOf(await folder('Some', { 'b.rle': files['b.rle'] }), [present]).holder).toBe(present);
  });

  test('outdates an earlier edition, and one whose every file it has', async () => {
    const present = await folder('Patterns', files);
    const edition = await folder('Patterns (1)', { ...files, 'a.rle': '5o!' });
    expect(standingOf(edition, [present])).toEqual({ outdated: [present], name: 'Patterns' });
    const parent = await folder('Golly', { 'Patterns.zip': zipOf(files), 'Ash.rule': ruleFile('Ash') });
    expect(standingOf(parent, [present])).toEqual({ outdated: [present], name: 'Golly' });
  });

  test('stands beside one that shares only its name, or only its paths', async () => {
    const present = await folder('Patterns', files);
    const namesake = await folder('Patterns', { 'd.rle': '3o!' });
    expect(standingOf(namesake, [present])).toEqual({ outdated: [], name: 'Patterns (2)' });
    const classmate = await folder('Mine', { ...files, 'a.rle': '5o!' });
    expect(standingOf(classmate, [present])).toEqual({ outdated: [], name: 'Mine' });
  });
});
