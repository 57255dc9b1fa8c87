import { LifeError } from './errors.ts';
import { isNode } from './runtime.ts';

/** How a caller follows and cancels long work. */
export interface TaskControl {
  readonly signal?: AbortSignal;
  /** Called now and then with the share done, from 0 to 1. */
  readonly onProgress?: (share: number) => void;
}

/** The error for work that was given up, as when its signal aborted. */
export function cancellationOf({ reason }: { reason?: unknown } = {}): LifeError {
  return reason instanceof LifeError ? reason : new LifeError('cancelled', 'Cancelled.', { cause: reason });
}

export function throwIfCancelled(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw cancellationOf(signal);
}

/** In Node this is far cheaper than a message channel. It is taken now, so that fake timers cannot stall a step. */
const nodeImmediate = isNode() ? setImmediate : undefined;

/** Those who wait in `yieldToEventLoop`. They share one channel, as opening one costs several times what a message does. */
const yielded: (() => void)[] = [];
let alarm: MessagePort | undefined;

function openAlarm(): MessagePort {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = (): void => yielded.shift()!();
  return port2;
}

/** Lets input and drawing run. A message is used because timers are clamped, and crawl in a hidden tab. */
export function yieldToEventLoop(): Promise<void> {
  if (nodeImmediate) return new Promise((resolve) => nodeImmediate(resolve));
  return new Promise((resolve) => {
    yielded.push(resolve);
    (alarm ??= openAlarm()).postMessage(null);
  });
}

const LONGEST_PAUSE_MS = 12;

/** What a long loop awaits: it reports the share done, checks for cancelling, and yields when due. */
export type Yielder = (share: number) => Promise<void>;

export function createYielder(control: TaskControl = {}): Yielder {
  let lastYield = performance.now();
  return async (share) => {
    if (performance.now() - lastYield > LONGEST_PAUSE_MS) {
      control.onProgress?.(share);
      await yieldToEventLoop();
      lastYield = performance.now();
    }
    throwIfCancelled(control.signal);
  };
}

/** Fits the progress of one stage of a task into that stage's share of it. */
export function stage(yieldIfDue: Yielder, from: number, to: number): Yielder {
  return (share) => yieldIfDue(from + (to - from) * share);
}

/** Runs asynchronous jobs one at a time, in the order given. A job that fails does not stop the next. */
export class JobQueue {
  #last: Promise<unknown> = Promise.resolve();
  #unfinished = 0;

  get isBusy(): boolean {
    return this.#unfinished > 0;
  }

  run<T>(job: () => T | Promise<T>): Promise<T> {
    const result = this.#last.then(job);
    const finish = (): number => this.#unfinished--;
    this.#unfinished++;
    this.#last = result.then(finish, finish);
    return result;
  }
}
