// Looks at the page's IndexedDB from outside, and catches its downloads.

import type { Page } from 'puppeteer';
import { AFTER_CHANGE_MS } from '../../src/storage/autosave.ts';
import { eventually } from './app.ts';
import { endWaits } from './page-clock.ts';

/** The database as JSON, with arrays in place of typed arrays. */
export interface Saves {
  worlds: Record<string, any>[];
  pieces: [key: unknown[], piece: { words: number[]; checksum: number }][];
}

export function readSaves(page: Page, withWords = false): Promise<Saves> {
  return page.evaluate(async (keepWords) => {
    const done = (request: IDBRequest) =>
      new Promise<any>((resolve) => (request.onsuccess = () => resolve(request.result)));
    if ((await indexedDB.databases()).length === 0) return { worlds: [], pieces: [] };
    const database: IDBDatabase = await done(indexedDB.open('torus-life'));
    const transaction = database.transaction(['worlds', 'pieces']);
    const [worlds, keys, pieces] = await Promise.all(
      [
        transaction.objectStore('worlds').getAll(),
        transaction.objectStore('pieces').getAllKeys(),
        transaction.objectStore('pieces').getAll(),
      ].map(done),
    );
    database.close();
    worlds.sort((a: any, b: any) => b.savedAt - a.savedAt);
    const saves = { worlds, pieces: keys.map((key: unknown, index: number) => [key, pieces[index]]) };
    return JSON.parse(
      JSON.stringify(saves, (_, value) =>
        value instanceof Uint32Array ? (keepWords ? [...value] : []) : value,
      ),
    );
  }, withWords);
}

export function writeSaves(page: Page, saves: Saves, version = 1) {
  return page.evaluate(
    (json, databaseVersion) =>
      new Promise<void>((resolve) => {
        const { worlds, pieces } = JSON.parse(json, (key, value) =>
          key === 'words' ? Uint32Array.from(value) : value,
        );
        const request = indexedDB.open('torus-life', databaseVersion);
        request.onupgradeneeded = () => {
          for (const name of ['worlds', 'pieces'])
            if (!request.result.objectStoreNames.contains(name)) request.result.createObjectStore(name);
        };
        request.onsuccess = () => {
          const transaction = request.result.transaction(['worlds', 'pieces'], 'readwrite');
          for (const world of worlds) transaction.objectStore('worlds').put(world, world.id);
          for (const [key, piece] of pieces) transaction.objectStore('pieces').put(piece, key);
          transaction.oncomplete = () => resolve(request.result.close());
        };
      }),
    JSON.stringify(saves),
    version,
  );
}

/** Waits until the world on show, at its generation and with all its edits, is the tab's own save, and returns that. */
export async function saved(page: Page, matches: (world: Record<string, any>) => unknown = () => true) {
  let found: Record<string, any> | undefined;
  await eventually(async () => {
    await endWaits(page, AFTER_CHANGE_MS);
    const [id, generation, changes] = await page.evaluate(() => [
      history.state?.savedWorld,
      Number(simulation.generation),
      simulation.journal('beginning').changes.length,
    ]);
    found = (await readSaves(page)).worlds.find(
      (world) =>
        world.id === id &&
        Number(world.generation) === generation &&
        JSON.parse(world.json).changes.length === changes,
    );
    return Boolean(found && matches(found));
  }).toBe(true);
  return found!;
}

/** Returns a function that waits for the next download, which stays in the page as `downloaded`. */
export async function catchDownloads(page: Page) {
  await page.evaluate(() => {
    HTMLAnchorElement.prototype.click = async function () {
      const blob = await (await fetch(this.href)).blob();
      Object.assign(window, { downloaded: blob, downloadName: this.download });
    };
  });
  return async () => {
    const name = await (await page.waitForFunction('window.downloadName', { polling: 30 })).jsonValue();
    await page.evaluate('delete window.downloadName');
    return name as string;
  };
}
