import { LifeError } from '../../base/errors.ts';
import { isNode } from '../../base/runtime.ts';
import { THREAD_BUDGET } from '../../base/thread-budget.ts';
import {
  CPU_DESCRIPTIONS,
  type CpuEngineName,
  type Device,
  type Engine,
  type EngineOptions,
  type Setup,
} from '../engine.ts';
import { type EngineThread, joinThread, leaveThread } from './engine-threads.ts';

/** Unique among all devices, as they may share a worker. */
let nextId = 0;

function deviceInWorker(name: CpuEngineName, thread: EngineThread): Device {
  const ids = new Set<number>();
  let isDisposed = false;

  function checkAlive(): void {
    if (isDisposed) throw new LifeError('disposed', `The ${name} engine has been shut down.`);
  }

  /** A shared worker outlives this device, and would still answer. */
  async function whileAlive<T>(call: () => Promise<T>): Promise<T> {
    checkAlive();
    return call().finally(checkAlive);
  }

  async function createEngine(setup: Setup, options?: EngineOptions): Promise<Engine> {
    const id = nextId++;
    ids.add(id);
    await whileAlive(() => thread.call('create', id, name, setup, options, THREAD_BUDGET));
    return new Proxy({} as Engine, {
      get(_, method: keyof Engine | 'then'): unknown {
        // With a `then`, the engine would be taken for a promise.
        if (method === 'then') return undefined;
        // Play asks after every slice, and a CPU has no choice of kernels.
        if (method === 'tune') return () => Promise.resolve();
        return (...parameters: unknown[]) => whileAlive(() => thread.call('call', id, method, parameters));
      },
    });
  }

  function dispose(): void {
    if (isDisposed) return;
    isDisposed = true;
    // A shared worker lives on. Any other is ended before it can answer.
    thread.call('drop', [...ids]).catch(() => undefined);
    leaveThread(thread);
  }
  return { engineName: name, description: CPU_DESCRIPTIONS[name], emulated: false, createEngine, dispose };
}

export async function openCpuDevice(name: CpuEngineName): Promise<Device> {
  const thread = isNode() ? undefined : await joinThread();
  if (thread) return deviceInWorker(name, thread);
  const [{ openCpuDeviceInThisThread }, { crewOf }] = await Promise.all([
    import('./this-thread-device.ts'),
    import('./crew/crew.ts'),
  ]);
  // A page's own thread may not wait for others.
  return openCpuDeviceInThisThread(name, isNode() ? crewOf(THREAD_BUDGET) : undefined);
}
