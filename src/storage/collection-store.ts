// The collections of patterns, which every tab shares. Each is one record, so it is stored whole or not at all. A record
// never changes, as a collection that is added again gets a new id, so a tab reads it only once.

import { type IDBPDatabase, type IDBPObjectStore, openDB } from 'idb';
import { LifeError, messageOf } from '../base/errors.ts';
import { bytesIn, type Collection } from '../formats/collection/collection.ts';
import { COLLECTION_VERSION, collectionIn } from './collection-format.ts';
import { isQuotaError } from './world-store.ts';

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
  readonly isReplacement: boolean;
  /** Why it is not stored, if it is not. */
  readonly failure?: LifeError;
}

type Store = IDBPObjectStore<unknown, [string], string, IDBTransactionMode>;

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

/** Calls back when this tab or another adds or removes a collection, until the signal aborts. */
export function watchCollections(onChange: () => void, signal: AbortSignal): void {
  const channel = new BroadcastChannel(DATABASE);
  channel.onmessage = onChange;
  signal.addEventListener('abort', () => channel.close());
}

function announceChange(): void {
  const channel = new BroadcastChannel(DATABASE);
  channel.postMessage(null);
  channel.close();
}

/** Without the number that a browser gives a second download, or that `nameBeside` gives. */
function baseNameOf({ name }: Collection): string {
  return name.replace(/ ?\(\d+\)$/, '');
}

/** Many a folder is called "Patterns", so a name is not enough: most of the earlier one's files must be there too. */
function isEditionOf(collection: Collection, earlier: Collection): boolean {
  if (baseNameOf(collection) !== baseNameOf(earlier)) return false;
  const filesOf = ({ patterns, ruleFiles }: Collection): string[] => [
    ...patterns.map(({ path }) => path),
    ...ruleFiles.map(({ name }) => name),
  ];
  const files = new Set(filesOf(collection));
  const earlierFiles = filesOf(earlier);
  return earlierFiles.filter((file) => files.has(file)).length > earlierFiles.length / 2;
}

function nameBeside(others: readonly Collection[], collection: Collection): string {
  let { name } = collection;
  for (let number = 2; others.some((other) => other.name === name); number++)
    name = `${baseNameOf(collection)} (${number})`;
  return name;
}

function explainFailure({ name }: Collection, cause: unknown): LifeError {
  const message = isQuotaError(cause)
    ? `The browser’s storage is full, so “${name}” is here only until this page closes. To keep it, remove another collection or some recent worlds, and add it again.`
    : `The browser would not store “${name}”, so it is here only until this page closes.`;
  return new LifeError('storage-failed', message, { cause });
}

/** Takes the place of an earlier edition. If it cannot be stored, that edition stays as it is. */
export async function addCollection(collection: Collection): Promise<Addition> {
  // Ids sort by age.
  const id = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
  for (const other of unstored.values()) if (isEditionOf(collection, other)) unstored.delete(other.id);
  const write = async (database: IDBPDatabase): Promise<Addition> => {
    const { store, done } = database.transaction(STORE, 'readwrite');
    const replace = async (): Promise<Addition> => {
      const present = (await listedIn(store)).filter(isUsable);
      const earlier = present.find((other) => isEditionOf(collection, other));
      const name = earlier?.name ?? nameBeside([...present, ...unstored.values()], collection);
      await store.put({ ...collection, name, version: COLLECTION_VERSION }, id);
      if (earlier) await store.delete(earlier.id);
      return { collection: { ...collection, name, id, isStored: true }, isReplacement: Boolean(earlier) };
    };
    return (await Promise.all([replace(), done]))[0];
  };
  const addition = await withDatabase(write).catch(async (cause: unknown): Promise<Addition> => {
    const name = nameBeside((await listCollections()).filter(isUsable), collection);
    const kept = { ...collection, name, id, isStored: false };
    unstored.set(id, kept);
    return { collection: kept, isReplacement: false, failure: explainFailure(kept, cause) };
  });
  announceChange();
  return addition;
}

export async function removeCollection(id: string): Promise<void> {
  if (!unstored.delete(id))
    await withDatabase((database) => database.delete(STORE, id)).catch((cause: unknown) => {
      throw new LifeError('storage-failed', `The collection could not be removed: ${messageOf(cause)}`, {
        cause,
      });
    });
  announceChange();
}

/** The text of a rule file of that name, from the newest collection that has one. */
export async function collectedRuleFile(name: string): Promise<string | undefined> {
  for (const collection of (await listCollections()).filter(isUsable).reverse()) {
    const rule = collection.ruleFiles.find((file) => file.name === name);
    if (rule) return new TextDecoder().decode(await bytesIn(collection, rule));
  }
  return undefined;
}
