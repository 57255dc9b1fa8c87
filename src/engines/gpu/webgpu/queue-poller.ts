import { sleep } from '../../../base/clock.ts';

/**
 * Firefox looks for finished GPU work at each submit, and otherwise only every 100 ms. So while anything is
 * awaited, an empty submit is made every few milliseconds. In other browsers that does nothing.
 */
export class QueuePoller {
  readonly #queue: Pick<GPUQueue, 'submit'>;
  #waits = 0;
  #isPolling = false;

  constructor(queue: Pick<GPUQueue, 'submit'>) {
    this.#queue = queue;
  }

  waitFor<T>(work: Promise<T>): Promise<T> {
    this.#waits++;
    if (!this.#isPolling) void this.#poll();
    return work.finally(() => this.#waits--);
  }

  async #poll(): Promise<void> {
    this.#isPolling = true;
    // Browsers slow a chain of timers to 4 ms each, so a long wait is polled less often than a short one.
    for (await sleep(1); this.#waits > 0; await sleep(1)) this.#queue.submit([]);
    this.#isPolling = false;
  }
}
