import { LifeError } from '../../../base/errors.ts';
import { isNode } from '../../../base/runtime.ts';
import { createBackend } from '../gpu-backend.ts';
import type { Gpu } from '../gpu.ts';
import { hashOfShaders } from '../shader-template.ts';
import { identityOf, isSoftwareAdapter, nameOf, summaryOf } from './adapter-identity.ts';
import { SHADERS, WebGpuContext } from './webgpu-context.ts';
import { WebGpuPasses } from './webgpu-passes.ts';
import { fusedShapes, singleShape } from './webgpu-shapes.ts';
import { WebGpuWorld } from './webgpu-world.ts';

export async function requestAdapter(): Promise<GPUAdapter> {
  const gpu =
    globalThis.navigator?.gpu ?? (isNode() ? await (await import('./dawn.ts')).openDawn() : undefined);
  const adapter = await gpu?.requestAdapter({ powerPreference: 'high-performance' });
  if (adapter) return adapter;
  const reason = gpu
    ? `${isNode() ? 'the driver' : 'the browser'} offers no adapter`
    : 'it needs a browser that has it, and HTTPS or localhost';
  throw new LifeError('engine-unavailable', `WebGPU is not available here: ${reason}.`);
}

export async function openWebGpu(onLost: () => void): Promise<Gpu> {
  const adapter = await requestAdapter();
  const description = nameOf(adapter) || 'an unnamed adapter';
  const emulated = isSoftwareAdapter(summaryOf(adapter));
  // A device gets modest default limits unless it asks for the adapter's own.
  const { maxTextureDimension2D, maxBufferSize } = adapter.limits;
  const device = await adapter.requestDevice({ requiredLimits: { maxTextureDimension2D, maxBufferSize } });
  const context = new WebGpuContext(device);
  const passes = new WebGpuPasses(context);
  const anyGates = summaryOf(adapter).vendor === 'nvidia';
  let disposed = false;
  void device.lost.then(() => disposed || onLost());
  return {
    engineName: 'webgpu',
    description,
    identity: identityOf(adapter),
    emulated,
    hasAnyGates: anyGates,
    shaderHash: hashOfShaders(SHADERS),
    passes,
    foldFor: ({ height }) => 2 ** Math.max(0, Math.ceil(Math.log2(height / maxTextureDimension2D))),
    createBackend: (size, planes, fold) =>
      createBackend(passes, () => new WebGpuWorld(passes, size, planes, fold)),
    singleShape: (size) => singleShape(size, emulated),
    fusedShapes: (size, planes) =>
      fusedShapes(size, emulated, planes).map((shape) => ({ ...shape, anyGates })),
    dispose: () => {
      disposed = true;
      context.close();
    },
  };
}
