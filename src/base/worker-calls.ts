/** The calls in flight to one worker. A worker that has gone never answers, so its callers are told instead. */
export class WorkerCalls {
  readonly #waiting = new Set<(reason: unknown) => void>();
  #end: { readonly reason: unknown } | undefined;

  get hasEnded(): boolean {
    return this.#end !== undefined;
  }

  /** The worker's answer, or a rejection with the reason that it has gone. */
  make<T>(call: () => T | Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#end) return reject(this.#end.reason);
      this.#waiting.add(reject);
      Promise.resolve(call())
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    });
  }

  /** Rejects every call, those in flight and those to come. */
  end(reason: unknown): void {
    this.#end = { reason };
    for (const reject of this.#waiting) reject(reason);
    this.#waiting.clear();
  }
}
