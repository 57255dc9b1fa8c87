import { CPU_DESCRIPTIONS, type CpuEngineName, type Device } from '../engine.ts';
import { ReferenceEngine } from '../reference/reference-engine.ts';
import { createCpuEngine } from './cpu-engine.ts';
import type { Helpers } from './tasks.ts';

/** A device whose engines run on the calling thread: in Node, inside a worker, or in a page that forbids workers. */
export function openCpuDeviceInThisThread(name: CpuEngineName = 'cpu', crew?: Helpers): Device {
  return {
    engineName: name,
    description: CPU_DESCRIPTIONS[name],
    emulated: false,
    createEngine: async (setup, options) =>
      name === 'cpu' ? createCpuEngine(setup, options, crew) : new ReferenceEngine(setup),
    dispose: () => undefined,
  };
}
