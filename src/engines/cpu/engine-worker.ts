// The worker that keeps the CPU engines off the page's main thread.

import { transfer } from 'comlink';
import { serve } from '../../base/spawn.ts';
import type { ThreadBudget } from '../../base/thread-budget.ts';
import type { CpuEngineName, Engine, EngineOptions, Setup } from '../engine.ts';
import { BusyEngine } from './busy-engine.ts';
import { crewOf } from './crew/crew.ts';
import { openCpuDeviceInThisThread } from './this-thread-device.ts';

function buffersOf(result: unknown): Transferable[] {
  if (result instanceof Uint32Array) return [result.buffer as ArrayBuffer];
  if (result instanceof Object && 'tones' in result)
    return [(result.tones as Uint8Array).buffer as ArrayBuffer];
  return result instanceof Map ? [...result.values()].flatMap(buffersOf) : [];
}

const engines = new Map<number, BusyEngine>();

const host = {
  async create(
    id: number,
    name: CpuEngineName,
    setup: Setup,
    options?: EngineOptions,
    budget?: ThreadBudget,
  ): Promise<void> {
    const device = openCpuDeviceInThisThread(name, crewOf(budget));
    engines.set(id, new BusyEngine(await device.createEngine(setup, options)));
  },

  /** Disposes of those of these engines that are still here. */
  async drop(ids: readonly number[]): Promise<void> {
    for (const id of ids) if (engines.has(id)) await host.call(id, 'dispose', []);
  },

  async call(id: number, method: keyof Engine, parameters: unknown[]): Promise<unknown> {
    const engine = engines.get(id)!;
    if (method === 'dispose') engines.delete(id);
    const result = await engine.call(method, parameters);
    const buffers = buffersOf(result);
    return buffers.length > 0 ? transfer(result, buffers) : result;
  },
};

export type EngineHost = typeof host;

serve(host);
