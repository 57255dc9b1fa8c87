// The one way to a worker, in a browser or in Node. Its script calls `serve(api)`, and its owner `spawn<Api>()`.
// Calls and answers go through Comlink. News goes one way on the same channel, so it arrives before a later answer.

import { type Endpoint, expose, type TransferHandler, transferHandlers, wrap } from 'comlink';
import { LifeError, type LifeErrorCode } from './errors.ts';
import { nodeThreads, workerClass } from './worker-class.ts';

/**
 * Bundlers find a worker's script only in this very spelling, so whichever class is in use borrows the name:
 * `(Worker) => new Worker(new URL('./x-worker.ts', import.meta.url), { type: 'module' })`.
 */
export type WorkerStart = (Worker: typeof globalThis.Worker) => Worker;

type Methods = Record<string, (...parameters: never[]) => unknown>;

export interface SpawnOptions<News> {
  /** What a message calls the worker. */
  readonly name?: string;
  /** Given what the worker hands to `sendNews`. */
  readonly onNews?: (news: News) => void;
  /** The worker has crashed or cannot start, as under a content security policy or Trusted Types. */
  readonly onDeath?: (cause: unknown) => void;
  /** In Node, a worker otherwise keeps its process alive. */
  readonly letsProcessEnd?: boolean;
}

export interface Thread<Api extends Methods> {
  readonly hasEnded: boolean;
  /** Parameters and answers must be plain data. If the worker dies, this rejects with `engine-unavailable`. */
  call<Name extends keyof Api & string>(
    method: Name,
    ...parameters: Parameters<Api[Name]>
  ): Promise<Awaited<ReturnType<Api[Name]>>>;
  /** Stops the worker at once. Calls in flight and calls to come reject with `reason`. */
  end(reason: unknown): void;
}

// Comlink would make a plain `Error` of a `LifeError`, and drop its code.
const plainThrow = transferHandlers.get('throw') as TransferHandler<{ value: unknown }, object>;
transferHandlers.set('throw', {
  ...plainThrow,
  serialize: ({ value }: { value: unknown }) =>
    value instanceof LifeError
      ? [{ code: value.code, message: value.message }, []]
      : plainThrow.serialize({ value }),
  deserialize(sent: { code?: LifeErrorCode; message: string }) {
    if (sent.code) throw new LifeError(sent.code, sent.message);
    return plainThrow.deserialize(sent);
  },
});

export function spawn<Api extends Methods, News = never>(
  start: WorkerStart,
  { name = 'A worker', onNews, onDeath, letsProcessEnd }: SpawnOptions<News> = {},
): Thread<Api> {
  /** A worker that has gone never answers, so its callers are told instead. */
  const callers = new Set<(reason: unknown) => void>();
  let ending: { readonly reason: unknown } | undefined;
  let worker: Worker | undefined;
  let remote: Record<string, (...parameters: unknown[]) => Promise<never>>;

  function call(method: string, ...parameters: unknown[]): Promise<never> {
    return new Promise((resolve, reject) => {
      if (ending) return reject(ending.reason);
      callers.add(reject);
      remote[method](...parameters)
        .then(resolve, reject)
        .finally(() => callers.delete(reject));
    });
  }

  function end(reason: unknown): void {
    ending ??= { reason };
    worker?.terminate();
    for (const reject of callers) reject(reason);
    callers.clear();
  }

  function die(cause: unknown): void {
    if (ending) return;
    end(new LifeError('engine-unavailable', `${name} could not run.`, { cause }));
    onDeath?.(cause);
  }

  try {
    worker = start(workerClass());
    worker.addEventListener('error', die);
    worker.addEventListener('message', ({ data }: MessageEvent<object>) => {
      if ('news' in data && !ending) onNews?.(data.news as News);
    });
    remote = wrap(worker) as unknown as typeof remote;
    if (letsProcessEnd) (worker as { unref?: () => void }).unref?.();
  } catch (cause) {
    die(cause);
  }
  return {
    call,
    end,
    get hasEnded(): boolean {
      return ending !== undefined;
    },
  };
}

function owner(): Endpoint {
  return (nodeThreads?.parentPort ?? globalThis) as Endpoint;
}

/** For a worker's script: answers its owner's calls. */
export function serve(api: Methods): void {
  expose(api, owner());
}

/** For a worker's script: tells its owner something unasked. */
export function sendNews(news: unknown): void {
  owner().postMessage({ news });
}
