import { hasCode, LifeError } from '../../base/errors.ts';
import { type TaskControl, throwIfCancelled } from '../../base/tasks.ts';
import { planesFor, TILE_PLANE_WORDS } from '../../cells/tiles.ts';
import type { Fingerprint } from '../../engines/engine.ts';
import type { World } from '../world.ts';
import { enforceBudget, HISTORY_BUDGET_BYTES } from './budget.ts';
import type { Change } from './journal.ts';
import { SliceSizer } from './slice-sizer.ts';
import { checkpointBefore, checkpointOf, type Entry, lineTo, type Moment } from './timeline.ts';

const JUMP_SLICE_MS = 150;
const MOST_UNDOS = 200;
/** Work between checkpoints, as a multiple of what one costs: taking them slows play by about 3%. */
const CHECKPOINT_SPACING = 30;
const SHORTEST_CHECKPOINT_GAP_MS = 100;
const CAUTIOUS_BYTES_PER_MS = 5e4;

/**
 * Moves a world through time. Forwards it computes, replaying any changes that were recorded there; backwards it
 * restores a checkpoint and then goes forwards. A call that fails or is cancelled leaves a true moment behind.
 */
export class History {
  readonly #world: World;
  readonly #budget: number;
  readonly #undos: Moment[] = [];
  readonly #redos: Moment[] = [];
  #undoGroup: unknown;
  /** Where an undo or a redo set out from before the device was lost. It is about to be tried again. */
  #interruptedAt: Moment | undefined;
  /** Bytes that can be added before the budget must be looked at, which means walking all of history. */
  #headroom = 0;
  #line: Entry[] = [];
  #index = 0;
  #furthest = 0;
  #sizers!: Record<'step' | 'trace', SliceSizer>;
  #msSinceCheckpoint = 0;
  #checkpointMs: number | undefined;

  constructor(world: World, budget = HISTORY_BUDGET_BYTES) {
    this.#world = world;
    this.#budget = budget;
  }

  /** The last thing done to the world as it is now. */
  get head(): Entry {
    return this.#line[this.#index];
  }

  get now(): Moment {
    const { generation } = this.#world;
    return {
      head: this.head,
      generation,
      tip: this.#line.at(-1)!,
      furthest: Math.max(generation, this.#furthest),
    };
  }

  get earliest(): number {
    return this.#line[0].change.generation;
  }

  get canUndo(): boolean {
    return this.#undos.length > 0;
  }

  get canRedo(): boolean {
    return this.#redos.length > 0;
  }

  /** Leaves this timeline for another, as one step of undo. */
  async begin(moment: Moment, control?: TaskControl): Promise<void> {
    const before = this.head && this.now;
    try {
      await this.goTo(moment, control);
    } finally {
      if (before && before.head !== this.head) {
        this.#noteUndo(before);
        this.#keepWithinBudget();
      }
    }
  }

  /** Makes a change now, in place of any recorded future. Changes of one `group` in a row are undone together. */
  async record(details: Omit<Change, 'generation'>, group?: unknown): Promise<void> {
    const before = this.now;
    const change = { ...details, generation: before.generation };
    await this.#apply(change);
    this.#line.length = ++this.#index;
    this.#line.push({ origin: before.head.origin, change, parent: before.head, checkpoints: [] });
    this.#furthest = before.generation;
    this.#noteUndo(before, group);
    this.#headroom -= details.flips?.byteLength ?? 0;
    if (this.#headroom < 0) this.#keepWithinBudget();
    await this.#checkpointIfDue();
  }

  undo(control?: TaskControl): Promise<void> {
    return this.#exchange(this.#undos, this.#redos, control);
  }

  redo(control?: TaskControl): Promise<void> {
    return this.#exchange(this.#redos, this.#undos, control);
  }

  /** Goes to a generation of this timeline, after every change made in it. */
  async seek(generation: number, control?: TaskControl): Promise<void> {
    if (generation < this.earliest) {
      throw new LifeError(
        'out-of-reach',
        `Generation ${generation} is out of reach: this timeline begins at ${this.earliest}.`,
      );
    }
    const head = this.#line.findLast(({ change }) => change.generation <= generation)!;
    await this.goTo({ ...this.now, head, generation }, control);
  }

  async goTo(target: Moment, control: TaskControl = {}): Promise<void> {
    const world = this.#world;
    const line = target.tip === this.#line.at(-1) ? this.#line : lineTo(target.tip);
    const index = line.lastIndexOf(target.head);
    await this.#unflipTowards(line, index, target.generation);

    let here = line.lastIndexOf(this.head);
    const leaveBy = here < index ? line[here + 1].change.generation : target.generation;
    const isOnTheWay = world.isIntact && here >= 0 && here <= index && world.generation <= leaveBy;
    const [saved, checkpoint] = checkpointBefore(line, index, target.generation);
    if (!isOnTheWay || saved > here || (saved === here && checkpoint.generation > world.generation)) {
      await world.restore(line[saved].change.setup, checkpoint.contents, checkpoint.generation);
      if (line !== this.#line) this.#checkpointMs = undefined;
      this.#msSinceCheckpoint = 0;
      this.forgetSpeed();
      here = saved;
    }
    [this.#line, this.#index, this.#furthest] = [line, here, target.furthest];

    const start = world.generation;
    await this.#replayDueChanges(target.head);
    while (world.generation < target.generation) {
      throwIfCancelled(control.signal);
      await this.#slice('step', target.generation - world.generation, JUMP_SLICE_MS, target.head);
      control.onProgress?.((world.generation - start) / (target.generation - start));
    }
  }

  /** Advances by at most `count` generations, in about that time. */
  async advance(count: number, milliseconds: number): Promise<void> {
    await this.#slice('step', count, milliseconds);
  }

  /** The same, with a fingerprint of each generation computed. The last is from before any change replayed there. */
  trace(count: number, milliseconds: number): Promise<Fingerprint[]> {
    return this.#slice('trace', count, milliseconds);
  }

  /** For when the world or its engine has changed so much that past timings may be far too low. */
  forgetSpeed(): void {
    this.#sizers = {
      step: new SliceSizer(this.#world.setup.size),
      trace: new SliceSizer(this.#world.setup.size),
    };
  }

  async #slice(
    kind: 'step' | 'trace',
    count: number,
    milliseconds: number,
    last?: Entry,
  ): Promise<Fingerprint[]> {
    const world = this.#world;
    await this.#replayDueChanges(last);
    const nextChange = this.head === last ? undefined : this.#line[this.#index + 1]?.change;
    const sizer = this.#sizers[kind];
    const length = Math.min(
      count,
      sizer.countFor(milliseconds),
      (nextChange?.generation ?? Infinity) - world.generation,
    );
    const start = performance.now();
    const fingerprints = (await world[kind](length)) ?? [];
    const elapsed = performance.now() - start;
    sizer.record(length, elapsed);
    this.#msSinceCheckpoint += elapsed;
    this.#furthest = Math.max(this.#furthest, world.generation);
    await this.#replayDueChanges(last);
    await this.#checkpointIfDue();
    return fingerprints;
  }

  async #replayDueChanges(last?: Entry): Promise<void> {
    while (this.head !== last && this.#line[this.#index + 1]?.change.generation === this.#world.generation) {
      await this.#apply(this.#line[this.#index + 1].change);
      this.#index++;
    }
  }

  async #apply({ flips, setup }: Change): Promise<void> {
    const start = performance.now();
    await (flips ? this.#world.flip(flips) : this.#world.reconfigure(setup));
    this.#msSinceCheckpoint += performance.now() - start;
    this.forgetSpeed();
  }

  /** Edits of this very generation are taken back in place, at the cost of what they touched. */
  async #unflipTowards(line: readonly Entry[], index: number, generation: number): Promise<void> {
    const isNow = (when: number): boolean => when === this.#world.generation;
    if (!this.#world.isIntact || !isNow(generation) || !this.#line.includes(line[index])) return;
    while (
      this.#line.lastIndexOf(line[index]) < this.#index &&
      this.head.change.flips &&
      isNow(this.head.change.generation)
    ) {
      await this.#world.flip(this.head.change.flips);
      this.#index--;
    }
  }

  async #exchange(from: Moment[], to: Moment[], control?: TaskControl): Promise<void> {
    const [target, before] = [from.at(-1), this.#interruptedAt ?? this.now];
    this.#interruptedAt = undefined;
    if (!target) return;
    const swap = (): void => {
      from.splice(from.indexOf(target) >>> 0, 1);
      to.push(before);
      this.#undoGroup = undefined;
    };
    try {
      await this.goTo(target, control);
      swap();
    } catch (error) {
      // Stopped half way, the world has still left its moment, and must be able to go back.
      if (hasCode(error, 'cancelled')) swap();
      if (hasCode(error, 'device-lost')) this.#interruptedAt = before;
      throw error;
    }
  }

  #noteUndo(before: Moment, group?: unknown): void {
    if (group === undefined || group !== this.#undoGroup) this.#undos.push(before);
    this.#undoGroup = group;
    this.#redos.length = 0;
    if (this.#undos.length > MOST_UNDOS) this.#undos.shift();
  }

  #keepWithinBudget(): void {
    this.#headroom = enforceBudget(this.now, this.#undos, this.#redos, this.#budget);
    const cut = this.#line.findLastIndex((entry) => !entry.parent);
    if (cut > 0) [this.#line, this.#index] = [this.#line.slice(cut), this.#index - cut];
  }

  async #checkpointIfDue(): Promise<void> {
    const world = this.#world;
    const { size, rule } = world.setup;
    const cost = this.#checkpointMs ?? Math.min(50, (size.width * size.height) / 8 / CAUTIOUS_BYTES_PER_MS);
    if (this.#msSinceCheckpoint < Math.max(SHORTEST_CHECKPOINT_GAP_MS, CHECKPOINT_SPACING * cost)) return;
    const start = performance.now();
    try {
      const keys = await world.occupiedTiles();
      const { checkpoints } = this.head;
      const isNew = checkpoints.every(({ generation }) => generation !== world.generation);
      if (isNew && keys.length * planesFor(rule.states) * TILE_PLANE_WORDS * 4 <= this.#budget / 2) {
        checkpoints.push(checkpointOf(world.generation, await world.readTiles(keys)));
        checkpoints.sort((a, b) => a.generation - b.generation);
      }
    } catch (error) {
      // The work that led here succeeded. The next call finds the device gone, and recovers.
      if (!hasCode(error, 'device-lost')) throw error;
    }
    this.#checkpointMs = performance.now() - start;
    this.#msSinceCheckpoint = 0;
    this.#keepWithinBudget();
  }
}
