import type { Clock } from '../../base/clock.ts';
import { hasCode, LifeError } from '../../base/errors.ts';
import { greatest, least, shareOf } from '../../base/generations.ts';
import { createYielder, type TaskControl } from '../../base/tasks.ts';
import type { Fingerprint } from '../../engines/engine.ts';
import type { Pace } from '../../engines/hashlife/leap-sizer.ts';
import type { Universe } from '../../world/universe.ts';
import { bytesOfChange, enforceBudget, HISTORY_BUDGET_BYTES } from './budget.ts';
import type { Change } from './journal.ts';
import { populationCountOf, PopulationSeries } from './population-series.ts';
import { SliceSizer } from './slice-sizer.ts';
import { checkpointBefore, checkpointOf, type Entry, lineTo, type Moment } from './timeline.ts';
import { type UndoNote, UndoStack } from './undo-stack.ts';

const JUMP_SLICE_MS = 150;
/** Work between checkpoints, as a multiple of what one costs: taking them slows play by about 3%. */
const CHECKPOINT_SPACING = 30;
const SHORTEST_CHECKPOINT_GAP_MS = 100;
const CAUTIOUS_BYTES_PER_MS = 5e4;

export interface HistoryOptions {
  readonly clock: Clock;
  /** Whether each population that is counted is kept, for a graph. */
  readonly keepsPopulations?: boolean;
  readonly budget?: number;
}

export interface JumpControl extends TaskControl {
  /** Whether every generation on the way is counted, which is many times slower. */
  readonly isCounted?: boolean;
}

/**
 * Moves a world through time. Forwards it computes, replaying any changes that were recorded there; backwards it
 * restores a checkpoint and then goes forwards. A call that fails or is cancelled leaves a true moment behind.
 */
export class History {
  readonly undoStack = new UndoStack();
  readonly keepsPopulations: boolean;
  readonly #world: Universe;
  readonly #budget: number;
  readonly #clock: Clock;
  /** Where the world set out from, while it is on its way somewhere. */
  #departure: Moment | undefined;
  /** Bytes that can be added before the budget must be looked at, which means walking all of history. */
  #headroom = 0;
  #line: Entry[] = [];
  #index = 0;
  #furthest = 0n;
  #traceSizer!: SliceSizer;
  #msSinceCheckpoint = 0;
  #checkpointMs: number | undefined;

  constructor(
    world: Universe,
    { clock, keepsPopulations = false, budget = HISTORY_BUDGET_BYTES }: HistoryOptions,
  ) {
    this.#clock = clock;
    this.keepsPopulations = keepsPopulations;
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
      furthest: greatest(generation, this.#furthest),
    };
  }

  get earliest(): bigint {
    return this.#line[0].change.generation;
  }

  /** The last moment that the world came to rest at. In mid-jump, `now` is only a place on the way. */
  get lastRest(): Moment {
    const departure = this.#departure;
    // The budget may have cut the timeline since.
    return departure && departure.generation >= departure.head.change.generation ? departure : this.now;
  }

  /** Runs work that takes the world through moments at which nobody asked it to be. */
  async travel<T>(work: () => Promise<T>): Promise<T> {
    const outer = this.#departure;
    this.#departure ??= this.now;
    try {
      return await work();
    } finally {
      this.#departure = outer;
    }
  }

  /** Leaves this timeline for another, as one step of undo. */
  async begin(moment: Moment, note: UndoNote, control?: TaskControl): Promise<void> {
    const before = this.now;
    try {
      await this.goTo(moment, control);
    } finally {
      if (before.head !== this.head) {
        this.undoStack.note(note, before);
        this.#keepWithinBudget();
      }
    }
  }

  /** Makes a change now, in place of any recorded future. */
  async record(details: Omit<Change, 'generation'>, note: UndoNote): Promise<void> {
    const before = this.now;
    const change = { ...details, generation: before.generation };
    await this.#apply(change);
    this.#line.length = ++this.#index;
    this.#line.push({ origin: before.head.origin, change, parent: before.head, checkpoints: [] });
    this.#furthest = before.generation;
    this.undoStack.note(note, before);
    this.#headroom -= bytesOfChange(change);
    if (this.#headroom < 0) this.#keepWithinBudget();
    await this.#checkpointIfDue();
  }

  /** Goes to a generation of this timeline, after every change made in it. */
  async seek(generation: bigint, control?: JumpControl): Promise<void> {
    if (generation < this.earliest) {
      throw new LifeError(
        'out-of-reach',
        `Generation ${generation} is out of reach: this timeline begins at ${this.earliest}.`,
      );
    }
    const head = this.#line.findLast(({ change }) => change.generation <= generation)!;
    await this.goTo({ ...this.now, head, generation }, control);
  }

  async goTo(target: Moment, control: JumpControl = {}): Promise<void> {
    const world = this.#world;
    const line = target.tip === this.#line.at(-1) ? this.#line : lineTo(target.tip);
    const index = line.lastIndexOf(target.head);
    await this.#unflipTowards(line, index, target.generation);

    let here = line.lastIndexOf(this.head);
    const leaveBy = here < index ? line[here + 1].change.generation : target.generation;
    const isOnTheWay = world.isIntact && here >= 0 && here <= index && world.generation <= leaveBy;
    const [saved, checkpoint] = checkpointBefore(line, index, target.generation);
    if (!isOnTheWay || saved > here || (saved === here && checkpoint.generation > world.generation)) {
      const isSameWorld = this.#line[0]?.origin === target.head.origin;
      await world.restore(line[saved].change.setup, checkpoint.contents, checkpoint.generation, isSameWorld);
      if (line !== this.#line) this.#checkpointMs = undefined;
      this.#msSinceCheckpoint = 0;
      this.forgetSpeed();
      here = saved;
    }
    [this.#line, this.#index, this.#furthest] = [line, here, target.furthest];

    const start = world.generation;
    await this.#replayDueChanges(target.head);
    const yieldIfDue = createYielder({ signal: control.signal });
    while (world.generation < target.generation) {
      await yieldIfDue(0);
      const kind = control.isCounted ? 'trace' : 'jump';
      await this.#slice(kind, target.generation - world.generation, JUMP_SLICE_MS, target.head);
      control.onProgress?.(shareOf(world.generation - start, target.generation - start));
    }
  }

  /** Advances by at most `count` generations, in about that time. */
  async advance(count: bigint, milliseconds: number, pace: Pace = 'jump'): Promise<void> {
    await this.#slice(pace, count, milliseconds);
  }

  /** The same, with a fingerprint of each generation computed. The last is from before any change replayed there. */
  trace(count: bigint, milliseconds: number): Promise<Fingerprint[]> {
    return this.#slice('trace', count, milliseconds);
  }

  /** For when the world or its engine has changed so much that past timings may be far too low. */
  forgetSpeed(): void {
    this.#traceSizer = new SliceSizer(this.#world.extent);
  }

  /** Records the population of the world as it is now. A graph is of plain numbers, and ends where they do. */
  notePopulation(population: number | bigint, generation = this.#world.generation): void {
    if (!this.keepsPopulations || generation > Number.MAX_VALUE || population > Number.MAX_VALUE) return;
    (this.head.populations ??= new PopulationSeries()).record(populationCountOf(generation, population));
  }

  /** For a batch that ran past a stop: the timeline ends at this generation again. */
  shortenTo(furthest: bigint): void {
    this.#furthest = greatest(furthest, this.#line.at(-1)!.change.generation);
  }

  async #slice(
    kind: Pace | 'trace',
    count: bigint,
    milliseconds: number,
    last?: Entry,
  ): Promise<Fingerprint[]> {
    const world = this.#world;
    await this.#replayDueChanges(last);
    // A world may set off before anyone has asked for its status, and its graph would then have no beginning.
    if (this.keepsPopulations && !this.head.populations) this.notePopulation(await world.population());
    const nextChange = this.head === last ? undefined : this.#line[this.#index + 1]?.change;
    const limit = nextChange ? least(count, nextChange.generation - world.generation) : count;
    const start = this.#clock.now();
    const { hashScheme } = world;
    // What a step costs depends on how much is asleep, so only the engine can tell when the time is up.
    if (kind !== 'trace') await world.advance(limit, milliseconds, kind);
    const fingerprints =
      kind === 'trace'
        ? await world.trace(Math.min(Number(limit), this.#traceSizer.countFor(milliseconds)))
        : [];
    const elapsed = this.#clock.now() - start;
    // A slice in which the universe moved its cells says nothing of the speed.
    if (kind === 'trace' && hashScheme === world.hashScheme)
      this.#traceSizer.record(fingerprints.length, elapsed);
    fingerprints.forEach(({ population }, index) =>
      this.notePopulation(population, world.generation - BigInt(fingerprints.length - index - 1)),
    );
    this.#msSinceCheckpoint += elapsed;
    this.#furthest = greatest(this.#furthest, world.generation);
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

  async #apply({ flips, origin, setup, shift }: Change): Promise<void> {
    const start = this.#clock.now();
    await (flips
      ? this.#world.flip({ cells: flips.unpack(), origin: origin! })
      : this.#world.reconfigure(setup, shift));
    this.#msSinceCheckpoint += this.#clock.now() - start;
    this.forgetSpeed();
  }

  /** Edits of this very generation are taken back in place, at the cost of what they touched. */
  async #unflipTowards(line: readonly Entry[], index: number, generation: bigint): Promise<void> {
    const isNow = (when: bigint): boolean => when === this.#world.generation;
    if (!this.#world.isIntact || !isNow(generation) || !this.#line.includes(line[index])) return;
    while (
      this.#line.lastIndexOf(line[index]) < this.#index &&
      this.head.change.flips &&
      isNow(this.head.change.generation)
    ) {
      await this.#apply(this.head.change);
      this.#index--;
    }
  }

  #keepWithinBudget(): void {
    this.#headroom = enforceBudget(this.now, this.undoStack, this.#budget);
    const cut = this.#line.findLastIndex((entry) => !entry.parent);
    if (cut > 0) [this.#line, this.#index] = [this.#line.slice(cut), this.#index - cut];
  }

  async #checkpointIfDue(): Promise<void> {
    const size = this.#world.extent;
    const cost = this.#checkpointMs ?? Math.min(50, (size.width * size.height) / 8 / CAUTIOUS_BYTES_PER_MS);
    if (this.#msSinceCheckpoint < Math.max(SHORTEST_CHECKPOINT_GAP_MS, CHECKPOINT_SPACING * cost)) return;
    await this.checkpoint();
  }

  /** Makes this moment quick to come back to, if the world is small enough. */
  async checkpoint(): Promise<void> {
    const world = this.#world;
    const { checkpoints } = this.head;
    if (checkpoints.some(({ generation }) => generation === world.generation)) return;
    const start = this.#clock.now();
    try {
      const contents = await world.contents(this.#budget / 2);
      if (contents) checkpoints.push(checkpointOf(world.generation, contents));
      checkpoints.sort((a, b) => Number(a.generation - b.generation));
    } catch (error) {
      // The work that led here succeeded. The next call finds the device gone, and recovers.
      if (!hasCode(error, 'device-lost')) throw error;
    }
    this.#checkpointMs = this.#clock.now() - start;
    this.#msSinceCheckpoint = 0;
    this.#keepWithinBudget();
  }
}
