// The lab's workers and the CPU engine's crew share the machine's cores. The lab takes what it asks for, and a crew uses
// what is left, from one pass to the next.

import { clamp } from './geometry.ts';

const MOST_CORES = 64;

export function coreCount(): number {
  const cores =
    globalThis.process?.getBuiltinModule?.('node:os').availableParallelism() ??
    globalThis.navigator?.hardwareConcurrency;
  return clamp(cores ?? 1, 1, MOST_CORES);
}

/** Its one word counts the workers of the lab. Being shared memory, it can be handed to an engine's own thread. */
export type ThreadBudget = Int32Array<SharedArrayBuffer>;

/** There is none in a page that is not cross-origin isolated, where threads cannot share memory. */
export const THREAD_BUDGET: ThreadBudget | undefined =
  globalThis.crossOriginIsolated === false || !globalThis.SharedArrayBuffer
    ? undefined
    : new Int32Array(new SharedArrayBuffer(4));

/** Call it with the opposite number to give them back. */
export function claimCores(count: number): void {
  if (THREAD_BUDGET) Atomics.add(THREAD_BUDGET, 0, count);
}
