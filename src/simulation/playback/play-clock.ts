import type { Clock } from '../../base/clock.ts';
import { yieldToEventLoop } from '../../base/tasks.ts';
import type { Speed } from '../options.ts';
import { powerOfTwoUpTo } from './leaps.ts';

/** Faster than this, generations are batched; no display would show more. */
const SHORTEST_WAIT_MS = 4;
/** The longest wait before noticing a new speed. */
const LONGEST_WAIT_MS = 50;
/** An engine that falls behind by more than this is forgiven, so that it never has to race to catch up. */
const LARGEST_DEBT_MS = 200;
/** A leap is worth no more than this, while the engine keeps up, so that a 60 Hz display has one for each frame. */
const LONGEST_LEAP_MS = 1000 / 60;

export interface Playable {
  speed(): Speed;
  /** While this holds, play goes nowhere. Call `resume` when it may have ended. */
  isSuspended?(): boolean;
  /** Whether to ask for the same power of two again and again. Each different one costs HashLife a pass of its own. */
  wantsSteadyLeaps?(): boolean;
  /** Advances by at most `count` generations, and says by how many. */
  advance(count: number): Promise<number>;
  onError(error: unknown): void;
}

/** Plays by the clock and not by the display, so that the speed is the same on any screen and in a hidden tab. */
export class PlayClock {
  readonly #subject: Playable;
  readonly #clock: Clock;
  #playing = false;
  #looping = false;

  constructor(subject: Playable, clock: Clock) {
    this.#clock = clock;
    this.#subject = subject;
  }

  get playing(): boolean {
    return this.#playing;
  }

  set playing(playing: boolean) {
    this.#playing = playing;
    this.resume();
  }

  resume(): void {
    if (this.#playing && !this.#looping) void this.#loop();
  }

  /** Each slice is awaited before the next is asked for: that is the back-pressure. */
  async #loop(): Promise<void> {
    this.#looping = true;
    let owed = 1;
    /** A leap that is under way is asked for again, though more is owed by then. */
    let unfinished = Infinity;
    let lastTime = this.#clock.now();
    while (this.#playing && !this.#subject.isSuspended?.()) {
      const speed = this.#subject.speed();
      const perMs = speed === 'max' ? Infinity : speed / 1000;
      const now = this.#clock.now();
      owed =
        speed === 'max' ? Infinity : Math.min(owed + (now - lastTime) * perMs, 1 + LARGEST_DEBT_MS * perMs);
      lastTime = now;
      const isSteady = speed !== 'max' && this.#subject.wantsSteadyLeaps?.();
      const fewest = isSteady ? powerOfTwoUpTo(LONGEST_LEAP_MS * perMs) : 1;
      try {
        if (owed >= fewest) {
          const count = isSteady
            ? Math.max(fewest, Math.min(unfinished, powerOfTwoUpTo(owed)))
            : Math.floor(owed);
          const advanced = await this.#subject.advance(count);
          unfinished = advanced === 0 ? count : Infinity;
          owed = Math.max(0, owed - advanced);
        }
      } catch (error) {
        this.#subject.onError(error);
      }
      if (owed >= fewest) await yieldToEventLoop();
      else
        await this.#clock.sleep(
          Math.min(
            LONGEST_WAIT_MS,
            Math.max(SHORTEST_WAIT_MS, (fewest - owed) / perMs - (this.#clock.now() - now)),
          ),
        );
    }
    this.#looping = false;
  }
}
