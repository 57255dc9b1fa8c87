// A save is a recipe, so saving asks nothing of the engine, and a large new checkpoint is written only once the recipe
// is safe. A browser may drop the transaction that a closing page begins, so that save is also left in localStorage.
// A tab holds a Web Lock on its world, which keeps other tabs from overwriting or evicting it. Without Web Locks (plain
// HTTP), a tab moves to a copy when it finds that another has written to its save.

import { Emitter } from '../base/emitter.ts';
import type { LifeError } from '../base/errors.ts';
import { JobQueue } from '../base/tasks.ts';
import type { Camera } from '../render/camera.ts';
import type { Change, Origin } from '../simulation/history/journal.ts';
import type { ShownSimulation } from '../render/shown-simulation.ts';
import { lastEditDropped } from './hidden-edits.ts';
import type { LoadedWorld, SaveKind } from './save-format.ts';
import { type Save, SaveSlot } from './save-slot.ts';
import { isSameMoment, type Snapshot, snapshotOf, settingsOf } from './snapshot.ts';
import { jsonWithGenerations } from './snapshot-schema.ts';
import { explainStorageError, type WorldStore } from './world-store.ts';

export const AFTER_CHANGE_MS = 600;
const WHILE_PLAYING_MS = 3000;
/** In play, saves are this many times further apart than the last one was long. */
const REST_PER_SAVE = 20;

/** A world from a link, or from the store. */
export type Arrival = LoadedWorld | { readonly snapshot: Snapshot };

export interface AutosaveEvents {
  /** The save that holds the world on show, and whether that world is still just as a link brought it. */
  saved: { readonly id: string; readonly kind: SaveKind; readonly isAsLinked: boolean };
  /** A change has dropped some edits, and the world as it was with them now has a save of its own. */
  setAside: undefined;
  /** A save or a link has been replayed to its end. */
  arrived: undefined;
  failed: LifeError;
}

function isSame(a: Snapshot, b: Snapshot | undefined): boolean {
  const looks = ({ settings, pose }: Snapshot): string => jsonWithGenerations([settings, pose]);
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
  readonly #simulation: ShownSimulation;
  readonly #store: WorldStore;
  readonly #takeThumbnail: () => string;
  readonly #slots = new WeakMap<Origin, SaveSlot>();
  readonly #queue = new JobQueue();
  /** The snapshot that needs no save: it is saved or being saved, or the page's address makes it again. */
  #safe: Snapshot | undefined;
  #linked: Snapshot | undefined;
  /** Worlds whose replay has not ended. Part of the way along, one must not be saved over its own save. */
  readonly #arriving = new Set<Origin>();
  #timer: { readonly handle: ReturnType<typeof setTimeout>; readonly due: number } | undefined;
  /** Saves that have been asked for and are not yet over. */
  readonly #savesInHand = new Map<Save, SaveSlot>();
  /** Drawings whose last save failed. They are tried again with every save, though other worlds take their place. */
  readonly #unsavedDrawings = new Map<SaveSlot, Save>();
  /** How the world last looked with each change as its latest, so that a drawing ahead of a rewind can be recognised. */
  readonly #thumbnails = new WeakMap<Change, string>();
  readonly #editsSetAside = new WeakSet<Change>();
  #lastSaveMs = 0;
  #isFailing = false;
  #isHeld = false;

  constructor(simulation: ShownSimulation, camera: Camera, store: WorldStore, takeThumbnail: () => string) {
    super();
    this.#simulation = simulation;
    this.#store = store;
    this.#takeThumbnail = takeThumbnail;
    this.#safe = snapshotOf(simulation);
    simulation.on('cells', ({ cause, isPreview }) => {
      if (isPreview) return;
      // Play says `edit` of any change that it replays, such as one of rule.
      if (cause === 'edit' && simulation.moment.head.change.flips)
        this.#slotOf(simulation.origin).kind = 'edited';
      if (cause === 'edit' || cause === 'jump') this.#setAsideDroppedEdits();
      this.#schedule(cause === 'edit');
    });
    simulation.on('replace', ({ left }) => this.#leave(snapshotOf(simulation, left)));
    simulation.on('settings', () => this.#schedule(true));
    camera.on('move', () => this.#schedule());
  }

  get currentId(): string {
    return this.#slotOf(this.#simulation.origin).id;
  }

  /** Whether a drawing, on show or not, has failed to be saved. */
  get hasUnsavedDrawing(): boolean {
    return this.#unsavedDrawings.size > 0;
  }

  /** Whether closing the page now would lose somebody's work. A soup's last few generations do not count. */
  get isWorkAtRisk(): boolean {
    if (this.#simulation.edit.isBusy || this.hasUnsavedDrawing) return true;
    const isAtRisk = (snapshot: Snapshot, slot: SaveSlot): boolean =>
      slot.kind === 'edited' && (this.#isFailing || !slot.canSaveOnUnload(snapshot));
    if ([...this.#savesInHand].some(([{ snapshot }, slot]) => isAtRisk(snapshot, slot))) return true;
    const present = this.#present();
    return (
      present !== undefined &&
      !isSame(present, this.#safe) &&
      isAtRisk(present, this.#slotOf(present.journal.origin))
    );
  }

  /** Saves the world on show even though it has not changed. */
  touch(): void {
    this.#safe = undefined;
    this.#schedule(true);
  }

  /** Saves nothing until then. It is for a world that is nobody's yet. */
  holdUntil(signal: AbortSignal): void {
    this.#isHeld = true;
    signal.addEventListener('abort', () => {
      this.#isHeld = false;
      this.touch();
    });
  }

  /** Saves now, if there is need. */
  async flush(): Promise<void> {
    clearTimeout(this.#timer?.handle);
    this.#timer = undefined;
    const present = this.#present();
    const presentSlot = present && this.#slotOf(present.journal.origin);
    for (const [slot, save] of this.#unsavedDrawings) if (slot !== presentSlot) void this.#write(slot, save);
    if (present) this.#saveIfChanged(present);
    await this.#queue.run(() => undefined);
  }

  /** For a page that is closing: whatever is not yet saved is made safe before this returns. */
  flushOnUnload(): void {
    void this.flush();
    for (const [save, slot] of this.#savesInHand) slot.saveOnUnload(save);
  }

  /** Replaces the world, as one step of undo. */
  async open(arrival: Arrival): Promise<void> {
    void this.flush();
    const restoring = this.#simulation.start.restore(arrival.snapshot.journal, settingsOf(arrival.snapshot));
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
    const isSave = 'summary' in arrival;
    const slot = new SaveSlot(this.#store, !isSave ? 'opened' : isWhole ? arrival : arrival.summary.kind);
    // An edit that was waiting behind the replay may have been made already.
    const isDrawnOn = this.#slots.get(journal.origin)?.kind === 'edited';
    if (isDrawnOn) slot.kind = 'edited';
    this.#slots.set(journal.origin, slot);
    if (simulation.origin !== journal.origin) return false;
    this.#safe = isDrawnOn ? undefined : this.#present();
    this.#claimPlace();
    if (isWhole && !isSave) {
      this.#linked = this.#safe;
      this.touch();
    }
    if (isWhole) this.emit('arrived', undefined);
    return isWhole;
  }

  #slotOf(origin: Origin): SaveSlot {
    if (!this.#slots.has(origin))
      this.#slots.set(origin, new SaveSlot(this.#store, origin.loaded ? 'opened' : 'generated'));
    return this.#slots.get(origin)!;
  }

  /** A snapshot of the world on show. There is none between leaving one world and the end of the next one's replay. */
  #present(): Snapshot | undefined {
    const { moment, origin } = this.#simulation;
    const isAtRest = moment.head.origin === origin && !this.#arriving.has(origin) && !this.#isHeld;
    return isAtRest ? snapshotOf(this.#simulation) : undefined;
  }

  /** The canvas still shows the world that was left, so its thumbnail is right. */
  #leave(left: Snapshot): void {
    const slot = this.#slotOf(left.journal.origin);
    // A display that reseeds many times a second leaves most of its soups unsaved.
    if (!this.#arriving.has(left.journal.origin) && (slot.isStored || slot.kind !== 'generated'))
      this.#saveIfChanged(left);
    this.#safe = undefined;
    void this.#queue.run(() => slot.release());
    if (this.#slotOf(this.#simulation.origin).isStored) this.#claimPlace();
  }

  /** A closing page cannot wait to learn whether a slot is its own, so that is asked as soon as a world is on show. */
  #claimPlace(): void {
    const slot = this.#slotOf(this.#simulation.origin);
    // A failure here is met again, and reported, by the first save.
    this.#queue.run(() => slot.claim()).catch(() => undefined);
  }

  #setAsideDroppedEdits(): void {
    const moment = lastEditDropped(this.#simulation);
    if (!moment || this.#editsSetAside.has(moment.head.change)) return;
    this.#editsSetAside.add(moment.head.change);
    const slot = new SaveSlot(this.#store, 'edited');
    const snapshot = snapshotOf(this.#simulation, moment);
    const thumbnail = this.#thumbnails.get(moment.head.change) ?? this.#takeThumbnail();
    void this.#write(slot, slot.prepare(snapshot, thumbnail)).then(
      (isSaved) => isSaved && this.emit('setAside', undefined),
    );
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

  #thumbnailOf({ journal }: Snapshot): string {
    const editAhead = journal.future?.changes.findLast(({ flips }) => flips);
    const remembered = editAhead && this.#thumbnails.get(editAhead);
    if (remembered) return remembered;
    const thumbnail = this.#takeThumbnail();
    const lastEdit = journal.changes.findLast(({ flips }) => flips);
    if (lastEdit) this.#thumbnails.set(lastEdit, thumbnail);
    return thumbnail;
  }

  #saveIfChanged(snapshot: Snapshot): void {
    if (isSame(snapshot, this.#safe)) return;
    this.#safe = snapshot;
    const slot = this.#slotOf(snapshot.journal.origin);
    void this.#write(slot, slot.prepare(snapshot, this.#thumbnailOf(snapshot)));
  }

  /** Queues a save, and says whether it succeeded. */
  #write(slot: SaveSlot, save: Save): Promise<boolean> {
    const { snapshot } = save;
    const start = performance.now();
    this.#unsavedDrawings.delete(slot);
    this.#savesInHand.set(save, slot);
    return this.#queue.run(async () => {
      const isOnShow = (): boolean => slot === this.#slots.get(this.#simulation.origin);
      try {
        await slot.save(save);
        this.#unsavedDrawings.delete(slot);
        this.#isFailing = false;
        if (isOnShow())
          this.emit('saved', { id: slot.id, kind: slot.kind, isAsLinked: isSame(snapshot, this.#linked) });
        return true;
      } catch (error) {
        if (this.#safe === snapshot) this.#safe = undefined;
        if (slot.kind === 'edited') this.#unsavedDrawings.set(slot, save);
        this.#isFailing = true;
        this.emit('failed', explainStorageError(error));
        return false;
      } finally {
        this.#savesInHand.delete(save);
        this.#lastSaveMs = performance.now() - start;
        if (!isOnShow()) await slot.release();
      }
    });
  }
}
