import type { Change, Journal } from '../simulation/history/journal.ts';
import {
  describe,
  type SaveKind,
  type LoadedWorld,
  type Pack,
  type CellChunk,
  chunkOf,
  type SaveRecord,
} from './save-format.ts';
import { snapshotToJson } from './snapshot-json.ts';
import { cellMapsOf, shortcutShared, type Snapshot, NEWEST_VERSION } from './snapshot.ts';
import { bytesOfStored, piecesOf, type StoredCells, storedCellsOf, wordsOf } from './stored-cells.ts';
import { fitsUnloadBackup } from './unload-backup.ts';
import { hasLocks, lockWorld } from './world-locks.ts';
import { isQuotaError, newId, type WorldStore } from './world-store.ts';

/** A default world fits in its record, and so is saved in one step even as the page closes. */
const MOST_INLINE_BYTES = 256 * 2 ** 10;

/** A world as it was when a save was asked for. */
export interface Save {
  readonly snapshot: Snapshot;
  readonly thumbnail: string;
  /** Its record has this time, so that a save that is written late never passes for newer than one asked for after it. */
  readonly askedAt: number;
}

function lastEditOf({ changes, future }: Journal): Change | undefined {
  return [...changes, ...(future?.changes ?? [])].findLast(({ flips }) => flips);
}

function packNamesIn(cells: readonly (CellChunk | Pack)[]): Set<string> {
  return new Set(cells.flatMap((entry) => ('pack' in entry ? entry.pack : [])));
}

/**
 * One world's place in the store. If another tab has that place, or has written to it, the world moves to a new one,
 * so that neither overwrites the other. Calls that wait must not overlap.
 */
export class SaveSlot {
  id = newId();
  kind: SaveKind;
  readonly #store: WorldStore;
  #savedAt: number | undefined;
  #lastAskedAt = 0;
  /** The journal that was last stored. */
  #journal: Journal | undefined;
  /** The last edit of that journal, which is still known when the place has been released. */
  #storedEdit: Change | undefined;
  #stored = new WeakMap<StoredCells, CellChunk | Pack>();
  #lock: Promise<(() => void) | undefined> | undefined;
  /** Whether this tab has the lock, and found that no other tab had saved here. */
  #isHeld = false;
  /** Where a closing page leaves a drawing whose own place is not certain. */
  #spareId: string | undefined;

  constructor(store: WorldStore, source: SaveKind | LoadedWorld) {
    this.#store = store;
    this.kind = typeof source === 'string' ? source : source.summary.kind;
    if (typeof source === 'string') return;
    this.id = source.summary.id;
    this.#savedAt = this.#lastAskedAt = source.summary.savedAt;
    this.#stored = source.packs;
    this.#noteStored(source.snapshot.journal);
  }

  get isStored(): boolean {
    return this.#savedAt !== undefined;
  }

  /** Makes sure that the place is this tab's alone. Without Web Locks, that is checked before every save. */
  async claim(): Promise<void> {
    if (this.#lock) return;
    if (this.isStored) {
      if (hasLocks()) this.#lock = lockWorld(this.id, false);
      const isFree = !this.#lock || (await this.#lock) !== undefined;
      const isOurs = isFree && (await this.#store.find(this.id))?.savedAt === this.#savedAt;
      this.#isHeld = isOurs && hasLocks();
      if (isOurs) return;
      await this.release();
      this.id = newId();
      this.#savedAt = undefined;
      this.#stored = new WeakMap();
    }
    if (!hasLocks()) return;
    // No other tab knows a new id, so its lock need not be waited for.
    this.#lock = lockWorld(this.id, true);
    this.#isHeld = true;
  }

  async release(): Promise<void> {
    this.#isHeld = false;
    (await this.#lock)?.();
    this.#lock = this.#journal = undefined;
  }

  /** Each save is later than the one before, even if the clock has been put back. */
  prepare(snapshot: Snapshot, thumbnail: string): Save {
    this.#lastAskedAt = Math.max(Date.now(), this.#lastAskedAt + 1);
    return { snapshot, thumbnail, askedAt: this.#lastAskedAt };
  }

  async save(save: Save): Promise<void> {
    await this.claim();
    const isNew = !this.isStored;
    const quick = this.#withoutSlowShortcut(save);
    if (!(await this.#writeIfRoom(quick))) {
      // Soups give way to somebody's work, but not to each other.
      if (this.kind !== 'generated') await this.#store.evict(this.id, true);
      await this.#write(quick);
    } else if (quick !== save) await this.#writeIfRoom(save);
    if (isNew) await this.#store.evict(this.id);
  }

  /** Whether `saveOnUnload` would keep this snapshot, and under this slot's id. */
  canSaveOnUnload(snapshot: Snapshot): boolean {
    const record = this.#recordForUnload({ snapshot, thumbnail: '', askedAt: 0 });
    return record?.id === this.id && fitsUnloadBackup(record);
  }

  /** Saves without waiting for anything, if that can be done. */
  saveOnUnload(save: Save): void {
    const record = this.#recordForUnload(save);
    if (record) this.#store.putRecordOnUnload(record);
  }

  /** Gives no record if a pack would have to be written. If another tab may have the slot, a new edit goes to a copy. */
  #recordForUnload(save: Save): SaveRecord | undefined {
    const quick = this.#withoutSlowShortcut(save);
    const { journal } = quick.snapshot;
    const cellMaps = cellMapsOf(journal);
    if (cellMaps.some((map) => this.#needsPack(map))) return undefined;
    const cells = cellMaps.map((map) => this.#stored.get(map) ?? chunkOf(wordsOf(map)));
    const record = this.#recordOf(quick, cells);
    if (!this.isStored || this.#isHeld) return record;
    const canCopy = lastEditOf(journal) !== this.#storedEdit && packNamesIn(cells).size === 0;
    return canCopy ? { ...record, id: (this.#spareId ??= newId()) } : undefined;
  }

  /** A large new shortcut takes a while to write, and may find no room, so the world is made safe without it first. */
  #withoutSlowShortcut(save: Save): Save {
    const { journal } = save.snapshot;
    const cells = storedCellsOf(journal.shortcut?.contents);
    if (!cells || !this.#needsPack(cells)) return save;
    const shortcut = shortcutShared(this.#journal, journal);
    return { ...save, snapshot: { ...save.snapshot, journal: { ...journal, shortcut } } };
  }

  #recordOf({ snapshot, thumbnail, askedAt }: Save, cells: readonly (CellChunk | Pack)[]): SaveRecord {
    const { id, kind } = this;
    const summary = { id, savedAt: askedAt, kind, ...describe(snapshot.journal, kind), thumbnail };
    return { version: NEWEST_VERSION, ...summary, json: snapshotToJson(snapshot), cells };
  }

  #needsPack(cells: StoredCells): boolean {
    return bytesOfStored(cells) > MOST_INLINE_BYTES && !this.#stored.has(cells);
  }

  #noteStored(journal: Journal): void {
    this.#journal = journal;
    this.#storedEdit = lastEditOf(journal);
  }

  #writeIfRoom(save: Save): Promise<boolean> {
    return this.#write(save).then(
      () => true,
      (error: unknown) => !isQuotaError(error) && Promise.reject(error),
    );
  }

  async #write(save: Save, isSecondTry = false): Promise<void> {
    const cellMaps = cellMapsOf(save.snapshot.journal);
    const cells: (CellChunk | Pack)[] = [];
    for (const map of cellMaps) {
      const entry = this.#stored.get(map) ?? (await this.#pack(map));
      this.#stored.set(map, entry);
      cells.push(entry);
    }
    const record = this.#recordOf(save, cells);
    await this.#store.putRecord(record);
    this.#savedAt = record.savedAt;
    this.#noteStored(save.snapshot.journal);
    this.#stored = new WeakMap(cellMaps.map((map, index) => [map, cells[index]]));
    if ((await this.#store.keepPacks(this.id, packNamesIn(cells))) || isSecondTry) return;
    // The browser's storage has been cleared since the packs were written.
    this.#stored = new WeakMap();
    await this.#write(save, true);
  }

  async #pack(cells: StoredCells): Promise<CellChunk | Pack> {
    if (bytesOfStored(cells) <= MOST_INLINE_BYTES) return chunkOf(wordsOf(cells));
    const pack = newId();
    let pieces = 0;
    try {
      for (const words of piecesOf(cells))
        await this.#store.putChunk([this.id, pack, pieces++], chunkOf(words));
    } catch (error) {
      await this.#store.deletePack(this.id, pack);
      throw error;
    }
    return { pack, pieces };
  }
}
