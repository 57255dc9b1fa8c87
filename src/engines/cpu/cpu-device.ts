import { wrap } from 'comlink';
import { LifeError } from '../../base/errors.ts';
import type { Device, Engine, Setup } from '../engine.ts';
import type { EngineHost } from './engine-worker.ts';
import type { CpuEngineName } from './local-engine.ts';

type Host = Pick<Device, 'createEngine' | 'dispose'>;

async function hostOnThisThread(name: CpuEngineName): Promise<Host> {
  const { createLocalEngine } = await import('./local-engine.ts');
  return { createEngine: async (setup) => createLocalEngine(name, setup), dispose: () => undefined };
}

function hostInWorker(name: CpuEngineName): Host {
  const worker = new Worker(new URL('./engine-worker.ts', import.meta.url), { type: 'module' });
  const host = wrap<EngineHost>(worker);
  // A worker that has gone never answers, so its callers are told instead.
  const waiting = new Set<(error: LifeError) => void>();
  let failure: LifeError | undefined;
  function fail(error: LifeError): void {
    failure = error;
    for (const reject of waiting) reject(error);
  }
  worker.onerror = (): void =>
    fail(new LifeError('engine-unavailable', `The ${name} engine's worker could not run.`));

  function answer<T>(reply: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (failure) throw failure;
      waiting.add(reject);
      reply.then(resolve, reject).finally(() => waiting.delete(reject));
    });
  }

  let nextId = 0;
  async function createEngine(setup: Setup): Promise<Engine> {
    const id = nextId++;
    const refusal = await answer(host.create(id, name, setup));
    if (refusal) throw new LifeError('too-large', refusal);
    const remote = <Method extends keyof Engine>(method: Method): Engine[Method] =>
      ((...parameters: unknown[]) => answer(host.call(id, method, parameters))) as Engine[Method];
    return {
      setRule: remote('setRule'),
      seed: remote('seed'),
      writeTiles: remote('writeTiles'),
      readTiles: remote('readTiles'),
      step: remote('step'),
      fingerprint: remote('fingerprint'),
      trace: remote('trace'),
      readBlocks: remote('readBlocks'),
      paint: remote('paint'),
      tune: remote('tune'),
      dispose: remote('dispose'),
    };
  }

  function dispose(): void {
    worker.terminate();
    fail(new LifeError('disposed', `The ${name} engine has been shut down.`));
  }
  return { createEngine, dispose };
}

export async function openCpuDevice(name: CpuEngineName): Promise<Device> {
  return {
    engineName: name,
    description: name === 'cpu' ? 'WebAssembly SIMD' : 'plain JavaScript',
    emulated: false,
    ...(typeof Worker === 'undefined' ? await hostOnThisThread(name) : hostInWorker(name)),
  };
}
