import { LifeError } from '../../base/errors.ts';
import { isNode } from '../../base/runtime.ts';
import { spawn } from '../../base/spawn.ts';
import type { HashLifeHost } from './hashlife-worker.ts';
import type { HashLife } from './hashlife.ts';

/** A `HashLife`, wherever it is. Calls are answered in the order made. */
export interface HashLifeHandle {
  readonly hasEnded: boolean;
  call<Name extends keyof HashLife>(
    method: Name,
    ...parameters: Parameters<HashLife[Name]>
  ): Promise<ReturnType<HashLife[Name]>>;
  /** Forgets the world, and gives back the memory. */
  renew(): Promise<void>;
  end(): void;
}

export async function openHashLifeHere(): Promise<HashLifeHandle> {
  const { HashLife } = await import('./hashlife.ts');
  let engine = new HashLife();
  const renew = (): void => void (engine = new HashLife());
  return {
    hasEnded: false,
    call: async (method, ...parameters) => Reflect.apply(engine[method], engine, parameters) as never,
    renew: async () => renew(),
    end: renew,
  };
}

/** In a worker of its own. In Node, or in a page that forbids one, it is on this thread. */
export async function openHashLife(): Promise<HashLifeHandle> {
  if (isNode()) return openHashLifeHere();
  const thread = spawn<HashLifeHost>(
    (Worker) => new Worker(new URL('./hashlife-worker.ts', import.meta.url), { type: 'module' }),
    { name: "HashLife's worker" },
  );
  const handle: HashLifeHandle = {
    get hasEnded(): boolean {
      return thread.hasEnded;
    },
    call: (method, ...parameters) => thread.call('call', method, parameters) as Promise<never>,
    renew: () => thread.call('renew'),
    end: () => thread.end(new LifeError('disposed', 'HashLife has been shut down.')),
  };
  return handle.renew().then(() => handle, openHashLifeHere);
}
