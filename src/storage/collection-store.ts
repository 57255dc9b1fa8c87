// The collections of patterns, which every tab shares. Each is one record, so it is stored whole or not at all. A record
// never changes, as a collection that is added again gets a new id, so a tab reads it only once.

import { type IDBPDatabase, type IDBPObjectStore, openDB } from 'idb';
import { LifeError, messageOf } from '../base/errors.ts';
import { bytesIn, type Collection } from '../formats/collection/collection.ts';
import { nameBeside, standingOf } from '../formats/collection/editions.ts';
import { plainText } from '../formats/text/clean-text.ts';
import { COLLECTION_VERSION, collectionIn } from './collection-format.ts';
import { announceGalleryChange } from './gallery-changes.ts';
import { isQuotaError, newId } from './world-store.ts';

export interface KeptCollection extends Collection {
  readonly id: string;
  /** If the browser would not store it, it lasts until the page closes. */
  readonly isStored: boolean;
}

/** A record that cannot be read is left as it is, until the user removes it. */
export interface FaultyCollection {
  readonly id: string;
  readonly fault: 'newer' | 'damaged';
}

export type ListedCollection = KeptCollection | FaultyCollection;

export interface Addition {
  readonly collection: KeptCollection;
  /** If so, nothing was added, and `collection` is the one that had every file already. */
  readonly wasThere?: boolean;
  /** The names of those that it took the place of. */
  readonly replaced: readonly string[];
  /** Why it is not stored, if it is not. */
  readonly failure?: LifeError;
}

type Store = Pick<IDBPObjectStore, 'get' | 'getAllKeys'>;

const DATABASE = 'torus-life-collections';
const STORE = 'collections';

const readAlready = new Map<string, ListedCollection>();
const unstored = new Map<string, KeptCollection>();

async function withDatabase<T>(work: (database: IDBPDatabase) => Promise<T>): Promise<T> {
  const database = await openDB(DATABASE, 1, { upgrade: (fresh) => void fresh.createObjectStore(STORE) });
  return work(database).finally(() => database.close());
}

async function listedIn(store: Store): Promise<ListedCollection[]> {
  const ids = (await store.getAllKeys()).map(String);
  for (const id of readAlready.keys()) if (!ids.includes(id)) readAlready.delete(id);
  const listed: ListedCollection[] = [];
  for (const id of ids) {
    const known = readAlready.get(id) ?? listingOf(id, await store.get(id));
    readAlready.set(id, known);
    listed.push(known);
  }
  return listed;
}

function listingOf(id: string, record: unknown): ListedCollection {
  const collection = collectionIn(record);
  return typeof collection === 'string' ? { id, fault: collection } : { ...collection, id, isStored: true };
}

export function isUsable(listed: ListedCollection): listed is KeptCollection {
  return !('fault' in listed);
}

/** Oldest first. Storage that cannot be read counts as empty. */
export async function listCollections(): Promise<ListedCollection[]> {
  const stored = await withDatabase((database) => listedIn(database.transaction(STORE).store)).catch(
    () => [],
  );
  return [...stored, ...unstored.values()];
}

function explainFailure({ name }: Collection, cause: unknown): LifeError {
  const message = isQuotaError(cause)
    ? `The browser’s storage is full, so “${name}” is here only until this page closes. To keep it, remove another collection or some recent worlds, and add it again.`
    : `The browser would not store “${name}”, so it is here only until this page closes.`;
  return new LifeError('storage-failed', message, { cause });
}

/** Takes the place of those that it outdates. If it cannot be stored, they stay as they are. */
export async function addCollection(collection: Collection): Promise<Addition> {
  const id = newId();
  for (const other of standingOf(collection, [...unstored.values()]).outdated) unstored.delete(other.id);
  const write = async (database: IDBPDatabase): Promise<Addition> => {
    const { store, done } = database.transaction(STORE, 'readwrite');
    const replace = async (): Promise<Addition> => {
      const { holder, outdated, name } = standingOf(collection, (await listedIn(store)).filter(isUsable));
      if (holder) return { collection: holder, wasThere: true, replaced: [] };
      await store.put({ ...collection, name, version: COLLECTION_VERSION }, id);
      for (const other of outdated) await store.delete(other.id);
      const replaced = outdated.map((other) => other.name);
      return { collection: { ...collection, name, id, isStored: true }, replaced };
    };
    return (await Promise.all([replace(), done]))[0];
  };
  const addition = await withDatabase(write).catch(async (cause: unknown): Promise<Addition> => {
    const name = nameBeside((await listCollections()).filter(isUsable), collection);
    const kept = { ...collection, name, id, isStored: false };
    unstored.set(id, kept);
    return { collection: kept, replaced: [], failure: explainFailure(kept, cause) };
  });
  announceGalleryChange();
  return addition;
}

export async function removeCollection(id: string): Promise<void> {
  if (!unstored.delete(id))
    await withDatabase((database) => database.delete(STORE, id)).catch((cause: unknown) => {
      throw new LifeError('storage-failed', `The collection could not be removed: ${messageOf(cause)}`, {
        cause,
      });
    });
  announceGalleryChange();
}

/** The text of a rule file of that name, from the newest collection that has one. */
export async function collectedRuleFile(name: string): Promise<string | undefined> {
  for (const collection of (await listCollections()).filter(isUsable).reverse()) {
    const rule = collection.ruleFiles.find((file) => file.name === name);
    if (rule) return plainText(await bytesIn(collection, rule));
  }
  return undefined;
}
