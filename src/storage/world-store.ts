import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { LifeError, messageOf } from '../base/errors.ts';
import { randomSeed } from '../cells/soup.ts';
import { worldsToEvict } from './eviction.ts';
import {
  type Listing,
  listingOf,
  type LoadedWorld,
  type CellChunk,
  type ChunkKey,
  readSave,
  type SaveRecord,
} from './save-format.ts';
import { writeUnloadBackup, takeUnloadBackups } from './unload-backup.ts';
import { hasLocks, lockedWorlds } from './world-locks.ts';

interface Schema extends DBSchema {
  worlds: { key: string; value: unknown };
  pieces: { key: ChunkKey; value: CellChunk };
}

const DATABASE_NAME = 'torus-life';
const DATABASE_VERSION = 1;
/** Some browsers never answer, and the page must start all the same. */
const LONGEST_OPEN_MS = 10_000;

/** Every key that begins with these parts: an array sorts after any string or number. */
function keysUnder(...parts: string[]): IDBKeyRange {
  return IDBKeyRange.bound(parts, [...parts, []]);
}

/** A key that no other tab will make. Such keys sort by age. */
export function newId(): string {
  return [Date.now(), randomSeed(), randomSeed()].map((part) => part.toString(36)).join('-');
}

export function isQuotaError(error: unknown): boolean {
  return error instanceof DOMException && error.name === 'QuotaExceededError';
}

export function explainStorageError(cause: unknown): LifeError {
  if (cause instanceof LifeError) return cause;
  const message = isQuotaError(cause)
    ? "The browser's storage is full, so this world is not being saved. Delete some recent worlds, or save it as a file."
    : `This world could not be saved: ${messageOf(cause)}`;
  return new LifeError('storage-failed', message, { cause });
}

/** The saved worlds of every tab, in IndexedDB. */
export class WorldStore {
  #connection: Promise<IDBPDatabase<Schema>> | undefined;
  /** The ids of the drawings seen so far. There may be thousands, and eviction need not read one twice. */
  readonly #drawings = new Set<string>();

  /** A failure is not remembered: storage may be turned on again. */
  connect(): Promise<IDBPDatabase<Schema>> {
    return (this.#connection ??= this.#open().catch((cause: unknown) => {
      this.#connection = undefined;
      const reason =
        cause instanceof DOMException && cause.name === 'VersionError'
          ? 'The saved worlds are from a newer version of Torus Life, and are left as they are'
          : "The browser's storage is turned off or not working";
      const message = `${reason}, so nothing here is saved by itself. Files and links still work.`;
      throw new LifeError('storage-failed', message, { cause });
    }));
  }

  /** Newest first. */
  async list(read: typeof listingOf = listingOf): Promise<Listing[]> {
    return (await this.#listAllBut(new Set(), read)).sort((a, b) => b.savedAt - a.savedAt);
  }

  async find(id: string): Promise<Listing | undefined> {
    await this.#catchUp();
    const record = await (await this.connect()).get('worlds', id);
    return record === undefined ? undefined : listingOf(id, record);
  }

  /** With `instead`, it reads that record against the world's packs, in place of the stored one. */
  async load(id: string, instead?: unknown): Promise<LoadedWorld> {
    // One transaction, as the tab that has this world may be saving it.
    const transaction = (await this.connect()).transaction(['worlds', 'pieces']);
    const [stored, keys, values] = await Promise.all([
      transaction.objectStore('worlds').get(id),
      transaction.objectStore('pieces').getAllKeys(keysUnder(id)),
      transaction.objectStore('pieces').getAll(keysUnder(id)),
    ]).catch((cause: unknown) => {
      throw new LifeError('storage-failed', `The saved world is damaged: ${messageOf(cause)}`, { cause });
    });
    const record = instead ?? stored;
    if (record === undefined) throw new LifeError('storage-failed', 'That world is no longer saved.');
    const pieces = new Map(keys.map(([, pack]) => [pack, [] as CellChunk[]]));
    keys.forEach(([, pack], index) => pieces.get(pack)!.push(values[index]));
    return readSave(id, record, pieces);
  }

  async putChunk(key: ChunkKey, piece: CellChunk): Promise<void> {
    await (await this.connect()).put('pieces', piece, key);
  }

  /** This is the moment at which a save happens: until then, the one before is whole. */
  async putRecord(record: SaveRecord): Promise<void> {
    const transaction = (await this.connect()).transaction('worlds', 'readwrite');
    const writing = transaction.store.put(record, record.id);
    // Otherwise it would wait for a reply, which a closing page is not there to hear.
    transaction.commit();
    await Promise.all([writing, transaction.done]);
  }

  /** For a page that is closing, and cannot wait for `putRecord`. */
  putRecordOnUnload(record: SaveRecord): void {
    // With no database to move them into, they would only pile up.
    if (this.#connection) writeUnloadBackup(record);
  }

  /** Deletes a world's other packs, and says whether those to be kept are all there. */
  async keepPacks(id: string, wanted: ReadonlySet<string>): Promise<boolean> {
    const keys = await (await this.connect()).getAllKeys('pieces', keysUnder(id));
    const packs = new Set(keys.map(([, pack]) => pack));
    for (const pack of packs) if (!wanted.has(pack)) await this.deletePack(id, pack);
    return [...wanted].every((pack) => packs.has(pack));
  }

  async deletePack(id: string, pack: string): Promise<void> {
    await (await this.connect()).delete('pieces', keysUnder(id, pack));
  }

  /** Refuses a world that some tab has open, as that tab would go on building on cells that are gone. */
  async deleteUnlessOpen(id: string): Promise<void> {
    if ((await lockedWorlds()).has(id))
      throw new LifeError('storage-failed', 'That world is open in another tab, so it was not deleted.');
    await this.#delete(id);
  }

  async #delete(id: string, { sparesDrawing = false } = {}): Promise<void> {
    const transaction = (await this.connect()).transaction(['worlds', 'pieces'], 'readwrite');
    const worlds = transaction.objectStore('worlds');
    // Another tab may have opened it, and drawn on it, since it was listed.
    const listing = sparesDrawing ? listingOf(id, await worlds.get(id)) : undefined;
    if (listing && !listing.fault && listing.kind === 'edited') return;
    await Promise.all([
      worlds.delete(id),
      transaction.objectStore('pieces').delete(keysUnder(id)),
      transaction.done,
    ]);
  }

  /** Deletes what there is no place for; when space is short, every world that options alone could make again. */
  async evict(currentId: string, isSpaceShort = false): Promise<void> {
    // In this order, a world whose first save is under way is seen to be either locked or listed.
    const owners = hasLocks() ? (await (await this.connect()).getAllKeys('pieces')).map(([id]) => id) : [];
    const locked = await lockedWorlds();
    const listings = await this.#listAllBut(this.#drawings);
    const orphans = owners.filter(
      (owner) => !this.#drawings.has(owner) && !listings.some(({ id }) => id === owner),
    );
    const generated = listings.filter((listing) => !listing.fault && listing.kind === 'generated');
    const unwanted = isSpaceShort ? generated.map(({ id }) => id) : worldsToEvict(listings);
    for (const id of new Set([...orphans, ...unwanted]))
      if (id !== currentId && !locked.has(id)) await this.#delete(id, { sparesDrawing: true });
  }

  /** Records hold their cells, so they are read one by one, and only their summaries are kept. */
  async #listAllBut(skipped: ReadonlySet<string>, read: typeof listingOf = listingOf): Promise<Listing[]> {
    await this.#catchUp();
    const { store } = (await this.connect()).transaction('worlds');
    const ids = (await store.getAllKeys()).filter((id) => !skipped.has(id));
    const listings = await Promise.all(ids.map(async (id) => read(id, await store.get(id))));
    for (const listing of listings)
      if (!listing.fault && listing.kind === 'edited') this.#drawings.add(listing.id);
    return listings;
  }

  /** Completes the saves that closing pages began. A record must be newer, and whole, to replace the stored one. */
  async #catchUp(): Promise<void> {
    const database = await this.connect();
    await takeUnloadBackups(async (id, record) => {
      const isNewerThan = (stored: unknown): boolean =>
        listingOf(id, record).savedAt > listingOf(id, stored).savedAt;
      if (!isNewerThan(await database.get('worlds', id))) return;
      if (!(await this.load(id, record).catch(() => undefined))) return;
      // Asked again, as a tab may have saved while it was being checked.
      const { store, done } = database.transaction('worlds', 'readwrite');
      if (isNewerThan(await store.get(id))) await Promise.all([store.put(record, id), done]);
    });
  }

  async #open(): Promise<IDBPDatabase<Schema>> {
    const opening = openDB<Schema>(DATABASE_NAME, DATABASE_VERSION, {
      upgrade: (database) => {
        database.createObjectStore('worlds');
        database.createObjectStore('pieces');
      },
      // A newer version wants the database, or the user is clearing it.
      blocking: () => {
        this.#connection = undefined;
        void opening.then((database) => database.close());
      },
      terminated: () => (this.#connection = undefined),
    });
    let timer: ReturnType<typeof setTimeout>;
    const timeout = new Promise<never>((_, reject) => (timer = setTimeout(reject, LONGEST_OPEN_MS)));
    return Promise.race([opening, timeout]).finally(() => clearTimeout(timer));
  }
}
