import type { Goal } from '../../analysis/stop/stop-conditions.ts';
import { hasCode } from '../../base/errors.ts';
import { cancellationOf, type TaskControl } from '../../base/tasks.ts';
import type { Pace } from '../../engines/hashlife/leap-sizer.ts';
import type { Stop } from '../events.ts';
import type { Entry } from '../history/timeline.ts';
import { DEFAULTS, type Speed } from '../options.ts';
import type { KnownEngine, Parts } from '../parts.ts';
import { disposedError } from '../scheduler.ts';
import type { Findings } from '../status.ts';
import type { PlaybackSettings } from '../settings.ts';
import { isPlayCounted, isSlowPlay } from './counting.ts';
import { GoalWatcher } from './goal-watcher.ts';
import { isLeaping } from './leaps.ts';
import { PlayClock } from './play-clock.ts';

/** An edit or a pause waits for the slice in hand, so slices are short. */
const PLAY_SLICE_MS = 30;
/** A picture is taken only after a slice, so one must end in every frame of a 60 Hz display. */
const WATCHED_PLAY_SLICE_MS = 12;
/** Slices of this many generations are worth finding the fastest kernel for. */
const TUNE_FROM_GENERATIONS = 8;
/**
 * At `max`, a world that is asleep or in HashLife could go any distance in one slice. With nowhere to get to, it goes this
 * far and then rests: a multiple of every period of sleep, or a single leap.
 */
const LONGEST_AIMLESS_SLICE = { grid: 240_000, hashed: 2 ** 18 };
const REST_MS = 20;
/** In the middle of a leap there is nothing new to draw, and pictures would slow it. Only the readout needs to hear. */
const LONGEST_SILENCE_MS = 500;

type Needs = Parts<'world' | 'history' | 'scheduler' | 'announce' | 'events' | 'clock' | 'audience'> &
  KnownEngine;

export interface RunOptions {
  /** By default, the speed of plain play. */
  readonly speed?: Speed;
  readonly signal?: AbortSignal;
}

/** One call of `runUntil`. */
interface AwaitedRun {
  readonly watcher: GoalWatcher;
  readonly speed: Speed | undefined;
  readonly finish: (error?: unknown) => void;
  /** Where its last slice left the world. Found anywhere else, the goal may have been met in between. */
  left?: { readonly head: Entry; readonly generation: bigint };
}

/** Playing and stopping. */
export class Playback {
  #settings: PlaybackSettings = { speed: DEFAULTS.speed, goal: {}, reseed: false };
  readonly #parts: Needs;
  readonly #reseed: () => Promise<void>;
  readonly #onFastPlay: () => void;
  readonly #playClock: PlayClock;
  #watcher: GoalWatcher;
  /** The latest call to play or to pause. One that waits on a new world says nothing until that is made. */
  #order: { playing?: boolean } = {};
  #run: AwaitedRun | undefined;
  #isSuspended = false;
  #announcedAt = -Infinity;
  /** Its reason answers the latest `runUntil` or play only; what it found out stays true of the world. */
  #lastStop: (Stop & { readonly head: Entry; readonly goal: Goal; isAnswer: boolean }) | undefined;

  constructor(parts: Needs, reseed: () => Promise<void>, onFastPlay: () => void) {
    this.#onFastPlay = onFastPlay;
    this.#parts = parts;
    this.#reseed = reseed;
    this.#watcher = this.#watcherOf({});
    const subject = {
      speed: () => this.#speed,
      isSuspended: () => this.#isSuspended && !this.#run,
      wantsSteadyLeaps: () => this.#isHashed || !isSlowPlay(this.#speed),
      advance: (count: number) => this.#advance(count),
      onError: (error: unknown) => {
        if (this.#run) this.#endRun(error);
        else if (this.playing) parts.events.emit('error', error);
        this.pause();
      },
    };
    this.#playClock = new PlayClock(subject, parts.clock);
  }

  get playing(): boolean {
    return this.#playClock.playing;
  }

  get settings(): PlaybackSettings {
    return this.#settings;
  }

  /** The stop that the world is at or has played on from, if nothing has been done to it since. */
  get lastStop(): (Stop & { readonly goal: Goal }) | undefined {
    const [{ world, history }, stop] = [this.#parts, this.#lastStop];
    return stop?.head === history.head && world.generation >= stop.generation ? stop : undefined;
  }

  get findings(): Findings {
    if (!this.lastStop) return {};
    const { period, stableSince, reason, generation, isAnswer } = this.#lastStop!;
    return {
      ...(period !== undefined && { period }),
      ...(stableSince !== undefined && { stableSince }),
      ...(isAnswer && this.#parts.world.generation === generation && { stoppedBy: reason }),
    };
  }

  change(settings: Partial<PlaybackSettings>): void {
    this.#settings = { ...this.#settings, ...settings };
    if (settings.goal) this.#watcher = this.#watcherOf(settings.goal);
    this.#parts.events.emit('settings', 'playback');
  }

  play(): void {
    if (!this.#parts.scheduler.isDisposed) this.orderLater(true)();
  }

  pause(): void {
    this.orderLater(false)();
  }

  /** For a world that nobody can see: it stays `playing`, but only `runUntil`, which someone awaits, advances it. */
  setSuspended(isSuspended: boolean): void {
    this.#isSuspended = isSuspended;
    this.#playClock.resume();
  }

  /** Returns a function that plays or pauses, unless either has been asked for in the meantime. */
  orderLater(playing: boolean): () => void {
    const order: { playing?: boolean } = (this.#order = {});
    return () => {
      order.playing = playing;
      if (order !== this.#order) return;
      this.#playClock.playing = playing;
      if (!playing) this.#endRun();
      this.#parts.events.emit('settings', 'playing');
    };
  }

  /** Returns a function that says, once the calls made so far are done, whether they left the world playing. */
  playingAsOrdered(): () => boolean {
    const [order, playing] = [this.#order, this.playing];
    return () => order.playing ?? playing;
  }

  /** Resolves when play ends: at the goal, at a pause, or when another run takes over. */
  runUntil(goal: Goal, { speed, signal }: RunOptions = {}): Promise<void> {
    if (this.#parts.scheduler.isDisposed) return Promise.reject(disposedError());
    if (signal?.aborted) return Promise.reject(cancellationOf(signal));
    this.#endRun();
    if (this.#lastStop) this.#lastStop.isAnswer = false;
    return new Promise((resolve, reject) => {
      const abort = (): void => {
        this.#endRun(cancellationOf(signal!));
        this.pause();
      };
      const finish = (error?: unknown): void => {
        signal?.removeEventListener('abort', abort);
        if (error) reject(error);
        else resolve();
      };
      signal?.addEventListener('abort', abort);
      this.#run = { watcher: this.#watcherOf(goal, signal), speed, finish };
      this.play();
    });
  }

  /** A world too large for checkpoints is replayed from its beginning, so looking back too can be watched and cancelled. */
  #watcherOf(goal: Goal, signal?: AbortSignal): GoalWatcher {
    const { scheduler, history, world, events } = this.#parts;
    const task = { label: 'Finding the exact generation', signal, isMove: true };
    return new GoalWatcher(goal, this.#parts, <T>(work: (control: TaskControl) => Promise<T>) => {
      const target = world.generation;
      return scheduler
        .track(task, (control) => history.travel(() => work(control)))
        .catch((error: unknown) => {
          if (hasCode(error, 'cancelled'))
            events.emit('interrupted', { generation: world.generation, target });
          throw error;
        });
    });
  }

  get #speed(): Speed {
    return this.#run?.speed ?? this.#settings.speed;
  }

  get #isHashed(): boolean {
    return this.#parts.world.engine.engineName === 'hashlife';
  }

  /** A grid that is watched never jumps, as it would then stand still while HashLife is tried. */
  #paceFor(count: number): Pace {
    const isInAHurry = this.#isHashed && (count === Infinity || isLeaping(this.#speed));
    return isInAHurry || !this.#parts.audience.isWatching ? 'jump' : 'smooth';
  }

  #longestSliceFor(goal: Goal, count: number): number {
    const hasDestination = this.#parts.world.generation < (goal.generation ?? 0);
    const awaitsExtinction = this.#isHashed && this.#run !== undefined && goal.extinct;
    if (count !== Infinity || hasDestination || awaitsExtinction) return Infinity;
    return LONGEST_AIMLESS_SLICE[this.#isHashed ? 'hashed' : 'grid'];
  }

  #endRun(error?: unknown): void {
    this.#run?.finish(error);
    this.#run = undefined;
  }

  async #advance(count: number): Promise<number> {
    const { world, scheduler } = this.#parts;
    const run = this.#run;
    let advanced = 0;
    let shouldReseed = false;
    let shouldRest = false;
    await scheduler.run(async () => {
      // A run that began while this slice waited must come after whatever was asked for before it.
      if (!this.playing || run !== this.#run) return;
      const from = world.generation;
      const watcher = run?.watcher ?? this.#watcher;
      const longest = this.#longestSliceFor(watcher.goal, count);
      const stop = await this.#playSlice(watcher, Math.min(count, longest), run);
      advanced = Math.max(0, Number(world.generation - from));
      shouldRest = advanced === longest;
      if (advanced >= TUNE_FROM_GENERATIONS) this.#onFastPlay();
      if (run !== this.#run) return;
      if (stop) shouldReseed = this.#stopAt(stop, watcher.goal);
    });
    if (shouldReseed) await this.#reseed();
    if (shouldRest) await this.#parts.clock.sleep(REST_MS);
    return advanced;
  }

  async #playSlice(
    watcher: GoalWatcher,
    count: number,
    run: AwaitedRun | undefined,
  ): Promise<Stop | undefined> {
    const { world, history, announce, audience, clock } = this.#parts;
    const { head, generation } = history.now;
    const wasMoved = run && (run.left?.head !== head || run.left.generation !== world.generation);
    const milliseconds = audience.isWatching ? WATCHED_PLAY_SLICE_MS : PLAY_SLICE_MS;
    const isCounted = isPlayCounted(this.#parts, this.#speed);
    const pace = this.#paceFor(count);
    const slice = {
      count,
      milliseconds,
      isCounted,
      isSlow: isSlowPlay(this.#speed),
      pace,
      isHashed: this.#isHashed,
    } as const;
    try {
      const stop = wasMoved ? await watcher.checkNow() : !run ? await this.#stopInPlace() : undefined;
      return stop ?? (await watcher.advance(slice));
    } finally {
      if (run) run.left = { head: history.head, generation: world.generation };
      const isMidLeap = this.#isHashed && history.head === head && world.generation === generation;
      if (!isMidLeap || clock.now() - this.#announcedAt >= LONGEST_SILENCE_MS) {
        this.#announcedAt = clock.now();
        announce({ cause: 'step' });
      }
    }
  }

  /**
   * Plain play goes on from a stop, as the user has just asked it to. But a dead world has nowhere to go, and a display
   * that was stepped past its generation must still get its next soup.
   */
  async #stopInPlace(): Promise<Stop | undefined> {
    const { goal, reseed } = this.#settings;
    const { generation } = this.#parts.world;
    if (reseed)
      return generation >= (goal.generation ?? Infinity) ? { reason: 'generation', generation } : undefined;
    return this.lastStop?.reason === 'extinct' && goal.extinct
      ? { reason: 'extinct', generation }
      : undefined;
  }

  /** Returns whether a new soup should follow. */
  #stopAt(stop: Stop, goal: Goal): boolean {
    this.#lastStop = { ...stop, goal, head: this.#parts.history.head, isAnswer: true };
    const shouldReseed = !this.#run && this.#settings.reseed && this.playing;
    if (!shouldReseed) this.pause();
    this.#parts.events.emit('stop', { ...stop, goal });
    return shouldReseed;
  }
}
