import type { Goal } from '../../analysis/stop/stop-conditions.ts';
import type { Emitter } from '../../base/emitter.ts';
import { GoalWatcher, type Stop } from './goal-watcher.ts';
import type { Entry } from '../history/timeline.ts';
import type { SimulationEvents } from '../events.ts';
import type { Speed } from '../options.ts';
import { PlayClock } from './play-clock.ts';
import type { Scheduler } from '../scheduler.ts';

/** An edit or a pause waits for the slice in hand, so slices are short. */
const PLAY_SLICE_MS = 30;
/** Slices of this many generations are worth finding the fastest kernel for. */
const TUNE_FROM_GENERATIONS = 8;

/** One call of `runUntil`. */
interface Run {
  readonly watcher: GoalWatcher;
  readonly speed: Speed | undefined;
  readonly finish: (error?: unknown) => void;
  /** Where its last slice left the world. Found anywhere else, the goal may have been met in between. */
  left?: { readonly head: Entry; readonly generation: number };
}

export interface PlaybackSettings {
  readonly speed: Speed;
  /** Where plain play stops. */
  readonly goal: Goal;
  /** Whether meeting the goal starts a new soup instead of stopping. */
  readonly reseed: boolean;
}

/** Playing and stopping. */
export class Playback {
  #settings: PlaybackSettings;
  readonly #scheduler: Scheduler;
  readonly #events: Emitter<SimulationEvents>;
  readonly #reseed: () => Promise<void>;
  readonly #player: PlayClock;
  #watcher: GoalWatcher;
  #orders = 0;
  #run: Run | undefined;
  /** Its reason answers the latest `runUntil` or play only; its period stays true of the world. */
  #lastStop: (Stop & { readonly head: Entry; isAnswer: boolean }) | undefined;

  constructor(
    scheduler: Scheduler,
    events: Emitter<SimulationEvents>,
    speed: Speed,
    reseed: () => Promise<void>,
  ) {
    this.#scheduler = scheduler;
    this.#events = events;
    this.#reseed = reseed;
    this.#settings = { speed, goal: {}, reseed: false };
    this.#watcher = this.#watch({});
    this.#player = new PlayClock({
      speed: () => this.#run?.speed ?? this.#settings.speed,
      advance: (count) => this.#advance(count),
      onError: (error) => {
        if (this.#run) this.#endRun(error);
        else if (this.playing) events.emit('error', error);
        this.pause();
      },
    });
  }

  get playing(): boolean {
    return this.#player.playing;
  }

  get settings(): PlaybackSettings {
    return this.#settings;
  }

  /** What the last stop found out, as far as it is true of the world now. */
  get findings(): { period?: number; stoppedBy?: Stop['reason'] } {
    const { world, history } = this.#scheduler;
    const stop = this.#lastStop;
    if (stop?.head !== history.head || world.generation < stop.generation) return {};
    return {
      ...(stop.period !== undefined && { period: stop.period }),
      ...(stop.isAnswer && world.generation === stop.generation && { stoppedBy: stop.reason }),
    };
  }

  change(settings: Partial<PlaybackSettings>): void {
    this.#settings = { ...this.#settings, ...settings };
    if (settings.goal) this.#watcher = this.#watch(settings.goal);
    this.#events.emit('settings', undefined);
  }

  /** Returns a function that plays, unless play or pause has been asked for in the meantime. */
  playLater(): () => void {
    const order = ++this.#orders;
    return () => order === this.#orders && this.play();
  }

  play(): void {
    this.#orders++;
    this.#player.playing = true;
    this.#events.emit('settings', undefined);
  }

  pause(): void {
    this.#orders++;
    this.#player.playing = false;
    this.#endRun();
    this.#events.emit('settings', undefined);
  }

  /** Resolves when play ends: at the goal, at a pause, or when another run takes over. */
  runUntil(goal: Goal, speed?: Speed): Promise<void> {
    this.#endRun();
    if (this.#lastStop) this.#lastStop.isAnswer = false;
    return new Promise((resolve, reject) => {
      const finish = (error?: unknown): void => (error ? reject(error) : resolve());
      this.#run = { watcher: this.#watch(goal), speed, finish };
      this.play();
    });
  }

  #watch(goal: Goal): GoalWatcher {
    return new GoalWatcher(goal, this.#scheduler);
  }

  #endRun(error?: unknown): void {
    this.#run?.finish(error);
    this.#run = undefined;
  }

  async #advance(count: number): Promise<number> {
    const { world, history } = this.#scheduler;
    let [advanced, shouldReseed] = [0, false];
    const run = this.#run;
    await this.#scheduler.run(async () => {
      // A run that began while this slice waited must come after whatever was asked for before it.
      if (!this.playing || run !== this.#run) return;
      const [from, head] = [world.generation, history.head];
      const watcher = run?.watcher ?? this.#watcher;
      const wasMoved = run && (run.left?.head !== head || run.left.generation !== from);
      const stop = (wasMoved && (await watcher.checkNow())) || (await watcher.advance(count, PLAY_SLICE_MS));
      if (run) run.left = { head: history.head, generation: world.generation };
      advanced = Math.max(0, world.generation - from);
      this.#events.emit('cells', { cause: history.head === head ? 'step' : 'edit' });
      // Only a better kernel is at stake, and a lost device is noticed elsewhere.
      if (advanced >= TUNE_FROM_GENERATIONS) world.tune().catch(() => undefined);
      if (!stop || run !== this.#run) return;
      this.#lastStop = { ...stop, head: history.head, isAnswer: true };
      shouldReseed = !run && this.#settings.reseed && this.playing;
      if (!shouldReseed) this.pause();
      this.#events.emit('stop', { ...stop, goal: watcher.goal });
    });
    if (shouldReseed) await this.#reseed();
    return advanced;
  }
}
