// The page's hunts and sweeps, which its tabs share. Each has a key of its own, so a new one never takes the place of
// an old one, and a save replaces a whole record, so what is stored is always consistent.
//
//   ID            a record's JSON text
//   TOOL/ID       its `Listing`
//   open TOOL     the ID of the one that is open

import { type IDBPDatabase, openDB } from 'idb';
import * as v from 'valibot';
import { LifeError, messageOf } from '../base/errors.ts';
import { JobQueue } from '../base/tasks.ts';

export type KeptTool = 'hunt' | 'sweep';

/** A field that is damaged gets a stand-in, so that its record can still be opened. */
const LISTING = v.object({
  id: v.string(),
  title: v.fallback(v.string(), 'Earlier work'),
  /** Such a record has no results yet, and is dropped when another is opened. */
  isEmpty: v.fallback(v.boolean(), false),
  savedAt: v.fallback(v.number(), 0),
  /** What was typed into the tool's form, by the names of its fields. */
  fields: v.fallback(v.record(v.string(), v.string()), {}),
});

/** What is known of a record without reading it. */
export type LabListing = v.InferOutput<typeof LISTING>;

export interface Kept {
  readonly listing: LabListing;
  /** Unchecked. */
  readonly text: string;
}

export interface Shelf {
  readonly open: Kept | undefined;
  /** The others, newest first. */
  readonly earlier: readonly LabListing[];
}

/** Values by key. A key with no value is to be deleted. */
type Changes = Record<string, string | LabListing | undefined>;

const DATABASE = 'torus-life-hunt';
const STORE = 'hunts';
/** The first release with a hunt kept just one, under this key and with no listing. */
const LONE_HUNT: LabListing = { id: 'current', title: 'A hunt', isEmpty: false, savedAt: 0, fields: {} };

async function withDatabase<T>(work: (database: IDBPDatabase) => Promise<T>): Promise<T> {
  const database = await openDB(DATABASE, 1, { upgrade: (fresh) => void fresh.createObjectStore(STORE) });
  return work(database).finally(() => database.close());
}

/** One tool's records. Change them only while holding its lock, and after a `load`. */
export class LabStore {
  readonly #tool: KeptTool;
  readonly #onFailure: (error: LifeError | undefined) => void;
  readonly #queue = new JobQueue();
  /** What the browser has not taken yet. It is read in preference to what is stored, and offered again at each write. */
  readonly #unwritten = new Map<string, Changes[string]>();

  /** `onFailure` is told after each write why it failed, or nothing if it did not. */
  constructor(tool: KeptTool, onFailure: (error: LifeError | undefined) => void) {
    this.#tool = tool;
    this.#onFailure = onFailure;
  }

  load(): Promise<Shelf> {
    return this.#queue.run(async () => {
      const listings = await this.#listings();
      const openId = (await this.#read(`open ${this.#tool}`)) ?? (this.#tool === 'hunt' ? LONE_HUNT.id : '');
      const listing = listings.find(({ id }) => id === openId);
      const text = listing && (await this.#read(listing.id));
      return {
        open: listing && typeof text === 'string' ? { listing, text } : undefined,
        earlier: listings.filter((other) => other !== listing).sort((a, b) => b.savedAt - a.savedAt),
      };
    });
  }

  /** Stores a record, as the open one. */
  save({ listing, text }: Kept): Promise<void> {
    const { id } = listing;
    return this.#write({ [id]: text, [`${this.#tool}/${id}`]: listing, [`open ${this.#tool}`]: id });
  }

  /** With no `id`, none is open. */
  open(id = ''): Promise<void> {
    return this.#write({ [`open ${this.#tool}`]: id });
  }

  delete(id: string): Promise<void> {
    return this.#write({ [id]: undefined, [`${this.#tool}/${id}`]: undefined });
  }

  /** Storage that cannot be read counts as empty. That harms nothing in it, as a new record gets a new key. */
  async #read(key: string): Promise<unknown> {
    if (this.#unwritten.has(key)) return this.#unwritten.get(key);
    return withDatabase((database) => database.get(STORE, key)).catch(() => undefined);
  }

  async #listings(): Promise<LabListing[]> {
    const stored = await withDatabase((database) => database.getAllKeys(STORE)).catch(() => []);
    const keys = [...new Set([...stored.map(String), ...this.#unwritten.keys()])];
    const own = keys.filter((key) => key.startsWith(`${this.#tool}/`));
    const parsed = await Promise.all(own.map(async (key) => v.safeParse(LISTING, await this.#read(key))));
    const listings = parsed.flatMap((result) => (result.success ? [result.output] : []));
    const isUnlisted =
      this.#tool === 'hunt' && keys.includes(LONE_HUNT.id) && !own.includes(`hunt/${LONE_HUNT.id}`);
    return isUnlisted ? [...listings, LONE_HUNT] : listings;
  }

  #write(changes: Changes): Promise<void> {
    return this.#queue.run(async () => {
      for (const [key, value] of Object.entries(changes)) this.#unwritten.set(key, value);
      try {
        await withDatabase((database) => {
          const { store, done } = database.transaction(STORE, 'readwrite');
          const requests = [...this.#unwritten].map(([key, value]) =>
            value === undefined ? store.delete(key) : store.put(value, key),
          );
          return Promise.all([...requests, done]);
        });
        this.#unwritten.clear();
        this.#onFailure(undefined);
      } catch (cause) {
        const message = `The browser cannot keep the ${this.#tool}, so save it as a file before you leave: ${messageOf(cause)}`;
        this.#onFailure(new LifeError('storage-failed', message, { cause }));
      }
    });
  }
}
