import { hasCode, messageOf } from '../base/errors.ts';
import { throwIfCancelled } from '../base/tasks.ts';
import { coreCount } from '../base/worker-pool.ts';
import { type Device, ENGINE_NAMES, type EngineName, type Setup } from '../engines/engine.ts';
import { GpuDevice } from '../engines/gpu/gpu-device.ts';
import { describeShape } from '../engines/gpu/kernel-shape.ts';
import { rateOf } from '../engines/gpu/stopwatch.ts';
import { openDevice } from '../engines/open-device.ts';
import { parseRule } from '../rules/parse-rule.ts';
import { torusOf } from '../topology/topology.ts';
import { type BaselineKind, COPY_BYTES, openWebGl2Baselines, openWebGpuBaselines } from './baselines.ts';
import { type Growth, type GrowthPlan, growUntilFull, type Measurement } from './growth.ts';
import { LEAST_GENERATIONS, measureEngine, RUN_MS } from './soup-rate.ts';

const GPU_ENGINE_PLAN: GrowthPlan = {
  firstSide: 4096,
  largestSide: 65536,
  leastGenerations: LEAST_GENERATIONS,
};
/** A cell per thread starts small, so that one generation cannot trip a watchdog, and takes 32 times the memory. */
const CELL_PLAN: GrowthPlan = { firstSide: 1024, largestSide: 8192, leastGenerations: 1 };
const WORD_PLAN: GrowthPlan = { ...GPU_ENGINE_PLAN, leastGenerations: 1 };
/** One thread is as busy with a small world as with a large one. */
const CPU_SIDE = 4096;
const REFERENCE_SIDE = 1024;

/** Only a contender on a graphics adapter has the rest of a `Growth`. */
export interface Result extends Measurement, Partial<Omit<Growth, keyof Measurement>> {
  readonly label: string;
  readonly kernel: string;
  /** Whether it ran on a software driver in the place of a GPU. */
  readonly emulated?: boolean;
}

export interface Adapter {
  readonly engine: EngineName;
  readonly name: string;
  readonly emulated: boolean;
}

export interface HuntRate {
  readonly engine: 'cpu' | 'webgpu';
  /** Catagolue's C1 soups a second, settled and counted. Every core takes part, with either engine. */
  readonly rate: number;
  readonly cores: number;
  readonly emulated: boolean;
}

export interface Comparison {
  /** A browser may give WebGPU and WebGL2 different ones. */
  readonly adapters: readonly Adapter[];
  /** The word-per-thread kernel's rate on the first adapter, which ratios are to. There is none without one. */
  readonly baseline?: number;
  /** Bytes read and written a second, on the first adapter. */
  readonly bandwidth?: number;
  readonly results: readonly Result[];
  readonly hunts: readonly HuntRate[];
  /** What could not run, and why. */
  readonly missing: readonly string[];
}

export interface ComparisonOptions {
  readonly engines?: readonly EngineName[];
  readonly signal?: AbortSignal;
  /** Told what is about to be measured, in words. */
  readonly onMeasuring?: (subject: string) => void;
}

export function squareSetup(side: number, rule = 'B3/S23'): Setup {
  return { ...torusOf({ width: side, height: side }), rule: parseRule(rule) };
}

export function openQuietly(name: EngineName): Promise<Device> {
  return openDevice(name, { onNotice: console.warn, onLost: () => undefined });
}

async function measureBaselines(
  { engineName, emulated }: Device,
  { signal, onMeasuring }: ComparisonOptions,
): Promise<Pick<Comparison, 'baseline' | 'bandwidth' | 'results'>> {
  /** Each measurement opens a device of its own, so that closing it frees the memory. */
  async function timesPerSecond(kind: BaselineKind, side: number): Promise<number> {
    throwIfCancelled(signal);
    const baselines = engineName === 'webgpu' ? await openWebGpuBaselines() : openWebGl2Baselines();
    try {
      return 1000 * (await rateOf(await baselines.prepare(kind, side), 1, RUN_MS, 2));
    } finally {
      baselines.dispose();
    }
  }
  async function resultOf(kind: 'cell' | 'word', plan: GrowthPlan): Promise<Result> {
    const label = `a ${kind} per thread`;
    const growth = await growUntilFull(plan, async (side) => {
      onMeasuring?.(`${label} on ${side}²`);
      return (await timesPerSecond(kind, side)) * side ** 2;
    });
    return { label, ...growth, kernel: engineName, emulated };
  }
  const [cell, word] = [await resultOf('cell', CELL_PLAN), await resultOf('word', WORD_PLAN)];
  onMeasuring?.('the copy bandwidth');
  const bandwidth = (await timesPerSecond('copy', 0)) * 2 * COPY_BYTES;
  return { baseline: word.rate, bandwidth, results: [cell, word] };
}

async function measureDevice(device: Device, { signal, onMeasuring }: ComparisonOptions): Promise<Result> {
  const { engineName: label, description, emulated } = device;
  function rateAt(side: number): Promise<number> {
    onMeasuring?.(`${label} on ${side}²`);
    return measureEngine(device, squareSetup(side), signal);
  }
  if (!(device instanceof GpuDevice)) {
    const side = label === 'reference' ? REFERENCE_SIDE : CPU_SIDE;
    return { label, side, rate: await rateAt(side), kernel: description };
  }
  // Each kernel is noted at once, as a larger world may lose the device.
  const kernels = new Map<number, string>();
  const growth = await growUntilFull(GPU_ENGINE_PLAN, async (side) => {
    const rate = await rateAt(side);
    kernels.set(side, describeShape(await device.shapeFor(squareSetup(side), Infinity)));
    return rate;
  });
  return { label, ...growth, kernel: kernels.get(growth.side)!, emulated };
}

/** Every engine beside the simple kernels, on this machine, in one run. It reports after each engine. */
export async function* compareEngines(options: ComparisonOptions = {}): AsyncGenerator<Comparison> {
  let comparison: Comparison = { adapters: [], results: [], hunts: [], missing: [] };
  /** What the machine cannot do is reported, and the rest is still measured. */
  async function attempt(subject: string, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      const isFailure = hasCode(error, 'too-large') || hasCode(error, 'device-lost');
      if (!isFailure && !hasCode(error, 'engine-unavailable')) throw error;
      const reason = (isFailure ? `${subject} could not be measured. ` : '') + messageOf(error);
      comparison = { ...comparison, missing: [...comparison.missing, reason] };
    }
  }
  async function addDevice(device: Device): Promise<void> {
    if (device instanceof GpuDevice) {
      const adapter = { engine: device.engineName, name: device.description, emulated: device.emulated };
      comparison = { ...comparison, adapters: [...comparison.adapters, adapter] };
      if (comparison.adapters.length === 1) {
        await attempt('The simple kernels', async () => {
          const { results, ...figures } = await measureBaselines(device, options);
          comparison = { ...comparison, ...figures, results: [...comparison.results, ...results] };
        });
      }
    }
    const result = await measureDevice(device, options);
    comparison = { ...comparison, results: [...comparison.results, result] };
  }
  async function addHunt(engine: HuntRate['engine'], emulated: boolean): Promise<void> {
    options.onMeasuring?.(`a hunt on ${engine}`);
    const rate = await (await import('./hunt-rate.ts')).measureHunt(engine, options.signal);
    comparison = {
      ...comparison,
      hunts: [...comparison.hunts, { engine, rate, cores: coreCount(), emulated }],
    };
  }
  for (const name of options.engines ?? ENGINE_NAMES) {
    throwIfCancelled(options.signal);
    await attempt(`The ${name} engine`, async () => {
      const device = await openQuietly(name);
      await addDevice(device).finally(() => device.dispose());
      if (name === 'cpu' || name === 'webgpu')
        await attempt(`A hunt on ${name}`, () => addHunt(name, device.emulated));
    });
    yield comparison;
  }
}
