import { systemClock } from '../../base/clock.ts';
import { yieldToEventLoop } from '../../base/tasks.ts';
import type { Engine } from '../engine.ts';

/** A slice is cut into this many parts, of which only the first is run before the answer. The rest outlast a frame's drawing. */
const PARTS = 3;

/**
 * Keeps an engine in a worker busy while its answer goes to the page, and the page, which may be drawing, asks for more.
 * A step that will run out of time is answered early, and is credited with the generations that the rest of its time would
 * give, which are run next. So, as with a GPU, every later call sees them done.
 */
export class BusyEngine {
  readonly #engine: Engine;
  #owed: Promise<unknown> = Promise.resolve();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  async call(method: keyof Engine, parameters: unknown[]): Promise<unknown> {
    await (method === 'dispose' ? this.#owed.catch(() => undefined) : this.#owed);
    if (method === 'step') return this.#step(...(parameters as Parameters<Engine['step']>));
    return Reflect.apply(this.#engine[method], this.#engine, parameters);
  }

  async #step(count: number, generation: number, milliseconds: number = Infinity): Promise<number> {
    const start = systemClock.now();
    const done = await this.#engine.step(count, generation, milliseconds / PARTS);
    // Every later call waits for what is owed, so nothing is if one part has filled the slice.
    if (done === count || systemClock.now() - start > milliseconds) return done;
    const credit = Math.min((PARTS - 1) * done, count - done);
    // The answer leaves first.
    this.#owed = yieldToEventLoop().then(() => this.#engine.step(credit, generation + done));
    // A failure is reported to the next caller; this only stops it counting as unhandled meanwhile.
    this.#owed.catch(() => undefined);
    return done + credit;
  }
}
