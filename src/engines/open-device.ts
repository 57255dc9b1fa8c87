import { hasCode, LifeError, misuse, tooLarge } from '../base/errors.ts';
import { formatSize } from '../base/geometry.ts';
import { isNode } from '../base/runtime.ts';
import type { Device, DeviceListener, Engine, EngineName, Setup } from './engine.ts';
import type { Gpu } from './gpu/gpu.ts';
import { isSoftwareRenderer, webGlRenderer } from './gpu/renderer-name.ts';
import { isSoftwareAdapter, summaryOf } from './gpu/webgpu/adapter-identity.ts';

export type EngineChoice = EngineName | 'hashlife' | 'auto';

/** Work on many small worlds takes any engine but HashLife. */
export function checkIsGrid(choice: EngineChoice): asserts choice is EngineName | 'auto' {
  if (choice === 'hashlife')
    throw misuse('HashLife runs one pattern on the open plane, and cannot do this. Choose another engine.');
}

// Each engine is loaded only when it is wanted.
export async function openGpu(name: 'webgpu' | 'webgl2', onLost: () => void): Promise<Gpu> {
  if (name === 'webgpu') return (await import('./gpu/webgpu/open-webgpu.ts')).openWebGpu(onLost);
  return (await import('./gpu/webgl2/open-webgl2.ts')).openWebGl2(onLost);
}

/** What the caller asks of a GPU, beyond exact cells. */
export interface GpuDemands {
  /** Engines that `auto` is to pass over. */
  readonly givenUp?: ReadonlySet<EngineName>;
  /** Rejects if the device's samples cannot be shown. */
  readonly checkPictures?: (device: Device) => Promise<void>;
}

async function deviceOn(gpu: Gpu, listener: DeviceListener, { checkPictures }: GpuDemands): Promise<Device> {
  const { GpuDevice } = await import('./gpu/gpu-device.ts');
  const device = new GpuDevice(gpu, listener);
  try {
    await device.checkDriver();
    await checkPictures?.(device).catch((cause: unknown) => {
      const message = `The graphics driver (${gpu.description}) could not draw a test picture, so ${gpu.engineName} cannot be used.`;
      listener.onNotice(message);
      throw new LifeError('engine-unavailable', message, { cause });
    });
    return device;
  } catch (error) {
    device.dispose();
    throw error;
  }
}

/** Asking first spares a visitor the download of an engine whose GPU is missing or only emulated. */
async function isWorthTrying(name: 'webgpu' | 'webgl2'): Promise<boolean> {
  if (name === 'webgl2') {
    const renderer = webGlRenderer();
    return renderer !== '' && !isSoftwareRenderer(renderer);
  }
  if (isNode()) return (await import('./gpu/webgpu/dawn.ts')).isWebGpuWorthTryingInNode();
  const adapter = await globalThis.navigator?.gpu?.requestAdapter({ powerPreference: 'high-performance' });
  return !!adapter && !isSoftwareAdapter(summaryOf(adapter));
}

/** What `use` makes of the first real GPU that it does not reject, if there is one. */
export async function withBestGpu<Result>(
  use: (gpu: Gpu) => Promise<Result>,
  onLost: () => void,
  givenUp?: ReadonlySet<EngineName>,
): Promise<Result | undefined> {
  for (const name of ['webgpu', 'webgl2'] as const) {
    if (givenUp?.has(name)) continue;
    try {
      // Even asking about an adapter can fail: before Chrome 127 it has no `info`.
      if (!(await isWorthTrying(name))) continue;
      const gpu = await openGpu(name, onLost);
      if (!gpu.emulated) return await use(gpu);
      // SIMD on the CPU is several times faster than a GPU imitated on that same CPU.
      gpu.dispose();
    } catch (error) {
      if (!hasCode(error, 'engine-unavailable')) console.warn(`${name} could not be started:`, error);
    }
  }
  return undefined;
}

/** A named engine that is missing is an error; only `auto` falls back. */
export async function openDevice(
  choice: EngineChoice,
  listener: DeviceListener,
  demands: GpuDemands = {},
): Promise<Device> {
  checkIsGrid(choice);
  if (choice === 'cpu' || choice === 'reference')
    return (await import('./cpu/cpu-device.ts')).openCpuDevice(choice);
  const onLost = (): void => listener.onLost();
  const use = (gpu: Gpu): Promise<Device> => deviceOn(gpu, listener, demands);
  if (choice !== 'auto') return use(await openGpu(choice, onLost));
  return (await withBestGpu(use, onLost, demands.givenUp)) ?? openDevice('cpu', listener);
}

/** No API tells how much memory is free, so the answer comes from trying. */
async function largestSquareOn(device: Device, setup: Setup): Promise<number> {
  const { width, height } = setup.size;
  for (let side = 2 ** Math.floor(Math.log2(Math.max(width, height) - 1)); side >= 1; side /= 2) {
    if (side * side >= width * height) continue;
    try {
      await (await device.createEngine({ ...setup, size: { width: side, height: side } })).dispose();
      return side;
    } catch (error) {
      if (!hasCode(error, 'too-large')) throw error;
    }
  }
  return 0;
}

/** Makes an engine, or refuses with a size that does fit. */
export async function createEngineOn(device: Device, setup: Setup): Promise<Engine> {
  try {
    return await device.createEngine(setup);
  } catch (cause) {
    if (!hasCode(cause, 'too-large')) throw cause;
    const side = await largestSquareOn(device, setup);
    const refusal = `The ${device.engineName} engine cannot hold a ${formatSize(setup.size)} world here.`;
    throw tooLarge(`${refusal} ${cause.message} It can hold ${side}x${side}.`, { cause });
  }
}
