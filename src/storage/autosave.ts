import { Emitter } from '../base/emitter.ts';
import type { LifeError } from '../base/errors.ts';
import { JobQueue } from '../base/tasks.ts';
import type { Camera } from '../render/camera.ts';
import type { Origin } from '../simulation/history/journal.ts';
import type { Simulation } from '../simulation/simulation.ts';
import type { LoadedWorld } from './save-format.ts';
import { SaveSlot } from './save-slot.ts';
import { applySettings, isSameMoment, type Snapshot, snapshotOf } from './snapshot.ts';
import { explainStorageError, type WorldStore } from './world-store.ts';

const AFTER_CHANGE_MS = 600;
const WHILE_PLAYING_MS = 3000;
/** In play, saves are this many times further apart than the last one was long. */
const REST_PER_SAVE = 20;

/** A world from a link, or from the store. */
export type Arrival = LoadedWorld | { readonly snapshot: Snapshot };

export interface AutosaveEvents {
  /** With the id of the save that holds the world on show. */
  saved: string;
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
  readonly #camera: Camera;
  readonly #store: WorldStore;
  readonly #takeThumbnail: () => string;
  readonly #slots = new WeakMap<Origin, SaveSlot>();
  readonly #queue = new JobQueue();
  /** The last true moment. In the middle of a task or of a replay, the world is only on its way somewhere. */
  #latest: Snapshot;
  /** What there is no need to save. */
  #settled: Snapshot | undefined;
  #isInTask = false;
  #arrivals = 0;
  #timer: { readonly handle: ReturnType<typeof setTimeout>; readonly due: number } | undefined;
  /** Saves that have been asked for and are not yet over, each with its thumbnail. */
  readonly #savesInHand = new Map<Snapshot, string | undefined>();
  #lastSaveMs = 0;

  constructor(simulation: Simulation, camera: Camera, store: WorldStore, takeThumbnail: () => string) {
    super();
    [this.#simulation, this.#camera, this.#store, this.#takeThumbnail] = [
      simulation,
      camera,
      store,
      takeThumbnail,
    ];
    // Until it changes, a world is no more than the address that made it.
    this.#latest = this.#settled = snapshotOf(simulation, camera.pose);
    simulation.on('cells', ({ cause }) => {
      if (cause === 'edit') this.#slotOf(simulation.origin).isEdited = true;
      this.#schedule(cause === 'edit');
    });
    simulation.on('settings', () => this.#schedule(true));
    camera.on('move', () => this.#schedule());
    simulation.on('task', (task) => {
      if (this.#isInTask === (task !== undefined)) return;
      // Only a task can replace the world, so looking on both sides of each misses nothing.
      this.#isInTask = false;
      this.#look();
      this.#isInTask = task !== undefined;
      if (!task) this.#schedule();
    });
  }

  get currentId(): string {
    return this.#slotOf(this.#simulation.origin).id;
  }

  /** Saves the world on show even though it has not changed. */
  touch(): void {
    this.#settled = undefined;
    this.#schedule(true);
  }

  /** Saves now, if there is need. */
  async flush(): Promise<void> {
    clearTimeout(this.#timer?.handle);
    this.#timer = undefined;
    this.#look();
    await this.#save(this.#latest, this.#arrivals === 0);
  }

  /** For a page that is closing: whatever is not yet saved is made safe before this returns. */
  flushOnUnload(): void {
    void this.flush();
    for (const [snapshot, thumbnail] of this.#savesInHand)
      this.#slotOf(snapshot.journal.origin).saveOnUnload(snapshot, thumbnail);
  }

  /** Replaces the world, as one step of undo. */
  async open(arrival: Arrival): Promise<void> {
    this.#simulation.pause();
    void this.flush();
    const restoring = this.#simulation.restore(arrival.snapshot.journal);
    const isWhole = await this.receive(arrival, restoring);
    if (isWhole && 'summary' in arrival) this.touch();
    await restoring;
  }

  /**
   * Saves nothing until `replay` has ended, and then says whether it got all the way. If it was cancelled or failed,
   * the world is a new one, and its save stays as it was.
   */
  async receive(arrival: Arrival, replay: Promise<void>): Promise<boolean> {
    const simulation = this.#simulation;
    const { journal, settings, pose } = arrival.snapshot;
    const show = (): void => {
      if (simulation.origin !== journal.origin) return;
      applySettings(simulation, settings);
      this.#camera.moveTo(pose);
    };
    const isFirstWorld = simulation.origin === journal.origin;
    this.#arrivals++;
    show();
    await replay.catch(() => undefined);
    // A change of size on the way moves the camera.
    if (!isFirstWorld) show();
    else if (journal.changes.some(({ flips }) => !flips)) this.#camera.moveTo(pose);
    const isWhole = isSameMoment(simulation.journal('beginning'), journal);
    const slot = new SaveSlot(this.#store, isWhole && 'summary' in arrival ? arrival : 'opened');
    this.#slots.set(journal.origin, slot);
    this.#arrivals--;
    if (simulation.origin !== journal.origin) return false;
    this.#moveOn();
    this.#settled = this.#latest;
    // A failure here is met again, and reported, by the first save.
    this.#queue.run(() => slot.claim()).catch(() => undefined);
    return isWhole;
  }

  #slotOf(origin: Origin): SaveSlot {
    if (!this.#slots.has(origin))
      this.#slots.set(origin, new SaveSlot(this.#store, origin.loaded ? 'opened' : 'generated'));
    return this.#slots.get(origin)!;
  }

  #look(): void {
    if (!this.#isInTask && this.#arrivals === 0) this.#moveOn();
  }

  /** Brings `#latest` up to date. If the world has been replaced, the old one's last changes are saved first. */
  #moveOn(): void {
    const before = this.#latest;
    this.#latest = snapshotOf(this.#simulation, this.#camera.pose);
    if (before.journal.origin === this.#latest.journal.origin) return;
    const slot = this.#slotOf(before.journal.origin);
    // A display that reseeds many times a second leaves most of its soups unsaved. The canvas still shows the old world.
    if (slot.isStored || slot.kind !== 'generated') void this.#save(before, true);
    this.#settled = undefined;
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
    // Saves never pile up, and a long jump is slowed only for the sake of somebody's work.
    if (this.#savesInHand.size > 0) this.#schedule();
    else if (!this.#isInTask || this.#slotOf(this.#latest.journal.origin).kind !== 'generated')
      void this.flush();
  }

  async #save(snapshot: Snapshot, isOnCanvas: boolean): Promise<void> {
    if (isSame(snapshot, this.#settled)) return this.#queue.run(() => undefined);
    this.#settled = snapshot;
    const slot = this.#slotOf(snapshot.journal.origin);
    const thumbnail = isOnCanvas ? this.#takeThumbnail() : undefined;
    const start = performance.now();
    this.#savesInHand.set(snapshot, thumbnail);
    try {
      await this.#queue.run(() => slot.save(snapshot, thumbnail));
      if (snapshot.journal.origin === this.#simulation.origin) this.emit('saved', slot.id);
    } catch (error) {
      if (this.#settled === snapshot) this.#settled = undefined;
      this.emit('failed', explainStorageError(error));
    }
    this.#savesInHand.delete(snapshot);
    this.#lastSaveMs = performance.now() - start;
  }
}
