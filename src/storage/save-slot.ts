import { CellMap } from '../cells/cell-map.ts';
import { tilesToWords } from '../cells/packed-cells.ts';
import { randomSeed } from '../cells/soup.ts';
import { planesOf } from '../cells/tiles.ts';
import type { Journal } from '../simulation/history/journal.ts';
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
import {
  cellMapsOf,
  shortcutShared,
  type Snapshot,
  type StoredCells,
  unpacked,
  versionFor,
  wordsOf,
} from './snapshot.ts';
import { fitsUnloadBackup } from './unload-backup.ts';
import { hasLocks, lockWorld } from './world-locks.ts';
import { isQuotaError, type WorldStore } from './world-store.ts';

/** A default world fits in its record, and so is saved in one step even as the page closes. */
const MOST_INLINE_BYTES = 256 * 2 ** 10;
/** Half a mebibyte, which is packed in well under a frame. */
const PLANES_PER_CHUNK = 64;

function newId(): string {
  return [randomSeed(), randomSeed()].map((part) => part.toString(16).padStart(8, '0')).join('');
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
  /** Whether it was drawn on in this tab. A mere copy of a drawing does not take a drawing's place. */
  isEdited = false;
  readonly #store: WorldStore;
  #kind: SaveKind;
  #savedAt: number | undefined;
  #thumbnail = '';
  /** As it was last stored. */
  #journal: Journal | undefined;
  #stored = new WeakMap<StoredCells, CellChunk | Pack>();
  #lock: Promise<(() => void) | undefined> | undefined;
  /** Whether its lock has been granted, and the save was still the one that this tab knew. */
  #isHeld = false;

  constructor(store: WorldStore, source: SaveKind | LoadedWorld) {
    this.#store = store;
    this.#kind = typeof source === 'string' ? source : source.summary.kind;
    if (typeof source === 'string') return;
    ({ id: this.id, savedAt: this.#savedAt, thumbnail: this.#thumbnail } = source.summary);
    [this.#stored, this.#journal] = [source.packs, source.snapshot.journal];
  }

  get kind(): SaveKind {
    return this.isEdited ? 'edited' : this.#kind;
  }

  get isStored(): boolean {
    return this.#savedAt !== undefined;
  }

  /** Makes sure that the place is this tab's alone. Without Web Locks, that is looked into before every save. */
  async claim(): Promise<void> {
    if (this.#lock) return;
    if (this.isStored) {
      if (hasLocks()) this.#lock = lockWorld(this.id, false);
      const isFree = !this.#lock || (await this.#lock) !== undefined;
      const isOurs = isFree && (await this.#store.find(this.id))?.savedAt === this.#savedAt;
      this.#isHeld = isOurs && hasLocks();
      if (isOurs) return;
      await this.release();
      [this.id, this.#savedAt, this.#stored] = [newId(), undefined, new WeakMap()];
      if (this.#kind === 'edited') this.#kind = 'opened';
    }
    // Nobody else knows a new id, so there is no need to wait.
    if (hasLocks()) [this.#lock, this.#isHeld] = [lockWorld(this.id, true), true];
  }

  async release(): Promise<void> {
    this.#isHeld = false;
    (await this.#lock)?.();
    this.#lock = this.#journal = undefined;
  }

  /** Without a thumbnail, it keeps the one that it has. */
  async save(snapshot: Snapshot, thumbnail = this.#thumbnail): Promise<void> {
    this.#thumbnail = thumbnail;
    await this.claim();
    const isNew = !this.isStored;
    const safe = this.#withoutSlowShortcut(snapshot);
    if (!(await this.#writeIfRoom(safe))) {
      // Soups give way to somebody's work, but not to each other.
      if (this.kind !== 'generated') await this.#store.evict(this.id, true);
      await this.#write(safe);
    } else if (safe !== snapshot) await this.#writeIfRoom(snapshot);
    if (isNew) await this.#store.evict(this.id);
  }

  /** Whether `saveOnUnload` would keep it. */
  canSaveOnUnload(snapshot: Snapshot): boolean {
    const record = this.#recordForUnload(snapshot);
    return record !== undefined && fitsUnloadBackup(record);
  }

  /** Saves without waiting for anything, if that can be done. */
  saveOnUnload(snapshot: Snapshot, thumbnail = this.#thumbnail): void {
    const record = this.#recordForUnload(snapshot);
    if (record) this.#store.putRecordOnUnload({ ...record, thumbnail });
  }

  /** There is one only if the place is certain, and no pack is wanting. */
  #recordForUnload(snapshot: Snapshot): SaveRecord | undefined {
    const safe = this.#withoutSlowShortcut(snapshot);
    const cellMaps = cellMapsOf(safe.journal);
    if ((this.isStored && !this.#isHeld) || cellMaps.some((map) => this.#needsPack(map))) return undefined;
    return this.#recordOf(
      safe,
      cellMaps.map((map) => this.#stored.get(map) ?? chunkOf(wordsOf(map))),
    );
  }

  /** A large new shortcut takes a while to write, and may find no room, so the world is made safe without it first. */
  #withoutSlowShortcut(snapshot: Snapshot): Snapshot {
    const { journal } = snapshot;
    const contents = journal.shortcut?.contents;
    if (!(contents instanceof CellMap && this.#needsPack(contents))) return snapshot;
    return { ...snapshot, journal: { ...journal, shortcut: shortcutShared(this.#journal, journal) } };
  }

  #recordOf(snapshot: Snapshot, cells: readonly (CellChunk | Pack)[]): SaveRecord {
    const { id, kind } = this;
    const summary = {
      id,
      savedAt: Date.now(),
      kind,
      ...describe(snapshot.journal, kind),
      thumbnail: this.#thumbnail,
    };
    return { version: versionFor(snapshot), ...summary, json: snapshotToJson(snapshot), cells };
  }

  #needsPack(cells: StoredCells): boolean {
    return cells.byteLength > MOST_INLINE_BYTES && !this.#stored.has(cells);
  }

  #writeIfRoom(snapshot: Snapshot): Promise<boolean> {
    return this.#write(snapshot).then(
      () => true,
      (error: unknown) => !isQuotaError(error) && Promise.reject(error),
    );
  }

  async #write(snapshot: Snapshot, isSecondTry = false): Promise<void> {
    const cellMaps = cellMapsOf(snapshot.journal);
    const cells: (CellChunk | Pack)[] = [];
    for (const map of cellMaps) {
      const entry = this.#stored.get(map) ?? (await this.#pack(map));
      this.#stored.set(map, entry);
      cells.push(entry);
    }
    const record = this.#recordOf(snapshot, cells);
    await this.#store.putRecord(record);
    [this.#savedAt, this.#journal] = [record.savedAt, snapshot.journal];
    this.#stored = new WeakMap(cellMaps.map((map, index) => [map, cells[index]]));
    if ((await this.#store.keepPacks(this.id, packNamesIn(cells))) || isSecondTry) return;
    // The browser's storage has been cleared since they were written.
    this.#stored = new WeakMap();
    await this.#write(snapshot, true);
  }

  async #pack(cells: StoredCells): Promise<CellChunk | Pack> {
    if (cells.byteLength <= MOST_INLINE_BYTES) return chunkOf(wordsOf(cells));
    const tiles = [...unpacked(cells).tiles];
    const pack = newId();
    const length = Math.ceil(PLANES_PER_CHUNK / planesOf(tiles[0][1]));
    const pieces = Math.ceil(tiles.length / length);
    try {
      for (let index = 0; index < pieces; index++)
        await this.#store.putChunk(
          [this.id, pack, index],
          chunkOf(tilesToWords(tiles.slice(index * length, (index + 1) * length))),
        );
    } catch (error) {
      await this.#store.deletePack(this.id, pack);
      throw error;
    }
    return { pack, pieces };
  }
}
