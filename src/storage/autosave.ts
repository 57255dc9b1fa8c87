import { Emitter } from '../base/emitter.ts';
import type { LifeError } from '../base/errors.ts';
import { JobQueue } from '../base/tasks.ts';
import type { Camera } from '../render/camera.ts';
import type { Origin } from '../simulation/history/journal.ts';
import type { Simulation } from '../simulation/simulation.ts';
import type { Bookmark } from '../simulation/viewing.ts';
import type { LoadedWorld } from './save-format.ts';
import { SaveSlot } from './save-slot.ts';
import { isSameMoment, type Snapshot, snapshotOf, viewingOf } from './snapshot.ts';
import { explainStorageError, type WorldStore } from './world-store.ts';

const AFTER_CHANGE_MS = 600;
const WHILE_PLAYING_MS = 3000;
/** In play, saves are this many times further apart than the last one was long. */
const REST_PER_SAVE = 20;

/** A world from a link, or from the store. */
export type Arrival = LoadedWorld | { readonly snapshot: Snapshot };

export interface AutosaveEvents {
  /** The save that holds the world on show, and whether that world is still just as a link brought it. */
  saved: { readonly id: string; readonly isAsLinked: boolean };
  failed: LifeError;
}

function isSame(a: Snapshot, b: Snapshot | undefined): boolean {
  const looks = ({ settings, pose }: Snapshot): string => JSON.stringify([settings, pose]);
  const lastAhead = ({ journal }: Snapshot): unknown => journal.future?.changes.at(-1);
  return (
    b !== undefined &&
    isSameMoment(a.journal, b.journal) &&
    lastAhead(a) === lastAhead(b) &&
    looks(a) === looks(b)
  );
}

/** Keeps the store up to date with a world. Each new world has a slot of its own, so it never replaces the last. */
export class Autosave extends Emitter<AutosaveEvents> {
  readonly #simulation: Simulation;
  readonly #store: WorldStore;
  readonly #takeThumbnail: () => string;
  readonly #slots = new WeakMap<Origin, SaveSlot>();
  readonly #queue = new JobQueue();
  /** What there is no need to save: it is saved or being saved, or its address makes it again. */
  #safe: Snapshot | undefined;
  #linked: Snapshot | undefined;
  /** Worlds whose replay has not ended. Part of the way along, one must not be saved over its own save. */
  readonly #arriving = new Set<Origin>();
  #timer: { readonly handle: ReturnType<typeof setTimeout>; readonly due: number } | undefined;
  /** Saves that have been asked for and are not yet over, each with its thumbnail. */
  readonly #savesInHand = new Map<Snapshot, string>();
  #lastSaveMs = 0;
  #isFailing = false;

  constructor(simulation: Simulation, camera: Camera, store: WorldStore, takeThumbnail: () => string) {
    super();
    [this.#simulation, this.#store, this.#takeThumbnail] = [simulation, store, takeThumbnail];
    this.#safe = this.#snapshotOf(simulation.bookmark);
    simulation.on('cells', ({ cause, isPreview }) => {
      if (cause === 'edit') this.#slotOf(simulation.origin).isEdited = true;
      if (!isPreview) this.#schedule(cause === 'edit');
    });
    simulation.on('replace', ({ left }) => this.#leave(this.#snapshotOf(left)));
    simulation.on('settings', () => this.#schedule(true));
    camera.on('move', () => this.#schedule());
  }

  get currentId(): string {
    return this.#slotOf(this.#simulation.origin).id;
  }

  /** Whether closing the page now would lose somebody's work. A soup's last few generations do not count. */
  get isWorkAtRisk(): boolean {
    if (this.#simulation.edit.isBusy) return true;
    const present = this.#present();
    const unsaved = [
      ...this.#savesInHand.keys(),
      ...(present && !isSame(present, this.#safe) ? [present] : []),
    ];
    return unsaved.some((snapshot) => {
      const slot = this.#slotOf(snapshot.journal.origin);
      return slot.isEdited && (this.#isFailing || !slot.canSaveOnUnload(snapshot));
    });
  }

  /** Saves the world on show even though it has not changed. */
  touch(): void {
    this.#safe = undefined;
    this.#schedule(true);
  }

  /** Saves now, if there is need. */
  async flush(): Promise<void> {
    clearTimeout(this.#timer?.handle);
    this.#timer = undefined;
    const present = this.#present();
    await (present ? this.#save(present) : this.#queue.run(() => undefined));
  }

  /** For a page that is closing: whatever is not yet saved is made safe before this returns. */
  flushOnUnload(): void {
    void this.flush();
    for (const [snapshot, thumbnail] of this.#savesInHand)
      this.#slotOf(snapshot.journal.origin).saveOnUnload(snapshot, thumbnail);
  }

  /** Replaces the world, as one step of undo. */
  async open(arrival: Arrival): Promise<void> {
    void this.flush();
    const restoring = this.#simulation.start.restore(arrival.snapshot.journal, viewingOf(arrival.snapshot));
    if (await this.receive(arrival, restoring)) this.touch();
    await restoring;
  }

  /**
   * Saves nothing of an arrival until `replay` has ended, and then says whether it got all the way. If it was
   * cancelled or failed, the world is a new one, and its save stays as it was.
   */
  async receive(arrival: Arrival, replay: Promise<void>): Promise<boolean> {
    const [simulation, { journal }] = [this.#simulation, arrival.snapshot];
    this.#arriving.add(journal.origin);
    await replay.catch(() => undefined);
    this.#arriving.delete(journal.origin);
    const isWhole = isSameMoment(simulation.journal('beginning'), journal);
    const slot = new SaveSlot(this.#store, isWhole && 'summary' in arrival ? arrival : 'opened');
    this.#slots.set(journal.origin, slot);
    if (simulation.origin !== journal.origin) return false;
    this.#safe = this.#present();
    // A failure here is met again, and reported, by the first save.
    this.#queue.run(() => slot.claim()).catch(() => undefined);
    if (isWhole && !('summary' in arrival)) {
      this.#linked = this.#safe;
      this.touch();
    }
    return isWhole;
  }

  #slotOf(origin: Origin): SaveSlot {
    if (!this.#slots.has(origin))
      this.#slots.set(origin, new SaveSlot(this.#store, origin.loaded ? 'opened' : 'generated'));
    return this.#slots.get(origin)!;
  }

  #snapshotOf(bookmark: Bookmark): Snapshot {
    return snapshotOf(bookmark, this.#simulation.engineChoice);
  }

  /** There is none between leaving one world and coming to rest in the next. */
  #present(): Snapshot | undefined {
    const { bookmark, origin } = this.#simulation;
    const isAtRest = bookmark.moment.head.origin === origin && !this.#arriving.has(origin);
    return isAtRest ? this.#snapshotOf(bookmark) : undefined;
  }

  /** The canvas still shows the world that was left, so its thumbnail is right. */
  #leave(left: Snapshot): void {
    const slot = this.#slotOf(left.journal.origin);
    // A display that reseeds many times a second leaves most of its soups unsaved.
    if (!this.#arriving.has(left.journal.origin) && (slot.isStored || slot.kind !== 'generated'))
      void this.#save(left);
    this.#safe = undefined;
    void this.#queue.run(() => slot.release());
  }

  #schedule(isUrgent = false): void {
    const inPlay = Math.max(WHILE_PLAYING_MS, REST_PER_SAVE * this.#lastSaveMs);
    const delay = !this.#simulation.playing ? AFTER_CHANGE_MS : isUrgent ? inPlay / 5 : inPlay;
    const due = performance.now() + delay;
    if (this.#timer && this.#timer.due <= due) return;
    clearTimeout(this.#timer?.handle);
    this.#timer = { handle: setTimeout(() => this.#onDue(), delay), due };
  }

  #onDue(): void {
    this.#timer = undefined;
    // Saves never pile up.
    if (this.#savesInHand.size > 0) this.#schedule();
    else void this.flush();
  }

  async #save(snapshot: Snapshot): Promise<void> {
    if (isSame(snapshot, this.#safe)) return this.#queue.run(() => undefined);
    this.#safe = snapshot;
    const [slot, thumbnail] = [this.#slotOf(snapshot.journal.origin), this.#takeThumbnail()];
    const start = performance.now();
    this.#savesInHand.set(snapshot, thumbnail);
    try {
      await this.#queue.run(() => slot.save(snapshot, thumbnail));
      this.#isFailing = false;
      if (snapshot.journal.origin === this.#simulation.origin)
        this.emit('saved', { id: slot.id, isAsLinked: isSame(snapshot, this.#linked) });
    } catch (error) {
      if (this.#safe === snapshot) this.#safe = undefined;
      this.#isFailing = true;
      this.emit('failed', explainStorageError(error));
    }
    this.#savesInHand.delete(snapshot);
    this.#lastSaveMs = performance.now() - start;
  }
}
