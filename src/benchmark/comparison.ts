import { hasCode, messageOf } from '../base/errors.ts';
import { throwIfCancelled } from '../base/tasks.ts';
import type { Device, EngineName, Setup } from '../engines/engine.ts';
import { GpuDevice } from '../engines/gpu/gpu-device.ts';
import { describeShape } from '../engines/gpu/kernel-shape.ts';
import { rateOf } from '../engines/gpu/stopwatch.ts';
import { openDevice } from '../engines/open-device.ts';
import { parseRule } from '../rules/parse-rule.ts';
import { torusOf } from '../topology/topology.ts';
import { type Baselines, COPY_BYTES, openWebGl2Baselines, openWebGpuBaselines } from './baselines.ts';

export const SIDE = 4096;
/** The slowest contenders get a smaller world, so that one generation cannot trip a watchdog. */
const SLOW_SIDE = 1024;
const RUN_MS = 250;

export interface Result {
  readonly label: string;
  /** Cell updates a second. */
  readonly rate: number;
  readonly detail: string;
}

export interface Comparison {
  /** The GPU's name, and whether it is only software. */
  readonly adapter: string;
  /** The word-per-thread kernel's rate, which ratios are to. There is none without a GPU. */
  readonly baseline: number | undefined;
  /** Bytes read and written a second. */
  readonly bandwidth: number | undefined;
  readonly results: readonly Result[];
  /** What could not run, and why. */
  readonly missing: readonly string[];
}

export function squareSetup(side: number, rule = 'B3/S23'): Setup {
  return { ...torusOf({ width: side, height: side }), rule: parseRule(rule) };
}

export function openQuietly(name: EngineName): Promise<Device> {
  return openDevice(name, { onNotice: console.warn, onLost: () => undefined });
}

/** Cell updates a second on a soup, after tuning. */
export async function measureEngine(device: Device, setup: Setup): Promise<number> {
  const engine = await device.createEngine(setup);
  try {
    await engine.tune();
    await engine.seed({ seed: 1, density: 0.5 });
    const perMs = await rateOf(
      (count) => engine.step(count, 0),
      device.engineName === 'reference' ? 1 : 16,
      RUN_MS,
      2,
    );
    return perMs * 1000 * setup.size.width * setup.size.height;
  } finally {
    await engine.dispose();
  }
}

async function measureBaselines(
  baselines: Baselines,
): Promise<{ cell: number; word: number; bandwidth: number }> {
  const perSecond = async (...what: Parameters<Baselines['prepare']>): Promise<number> =>
    1000 * (await rateOf(await baselines.prepare(...what), 1, RUN_MS, 2));
  try {
    const cell = (await perSecond('cell', SLOW_SIDE)) * SLOW_SIDE ** 2;
    const word = (await perSecond('word', SIDE)) * SIDE ** 2;
    return { cell, word, bandwidth: (await perSecond('copy', 0)) * 2 * COPY_BYTES };
  } finally {
    baselines.dispose();
  }
}

/** Every engine beside the simple kernels, on this machine, in one run. It reports after each engine. */
export async function* compareEngines(signal?: AbortSignal): AsyncGenerator<Comparison> {
  let comparison: Comparison = {
    adapter: 'no GPU',
    baseline: undefined,
    bandwidth: undefined,
    results: [],
    missing: [],
  };
  for (const name of ['webgpu', 'webgl2', 'cpu', 'reference'] as const) {
    throwIfCancelled(signal);
    let device: Device | undefined;
    try {
      device = await openQuietly(name);
      const results = [...comparison.results];
      if (device instanceof GpuDevice && comparison.baseline === undefined) {
        const { cell, word, bandwidth } = await measureBaselines(
          name === 'webgpu' ? await openWebGpuBaselines() : openWebGl2Baselines(),
        );
        results.push({ label: 'a cell per thread', rate: cell, detail: `${name}, on ${SLOW_SIDE}²` });
        results.push({ label: 'a word per thread', rate: word, detail: name });
        const adapter = device.description + (device.emulated ? ' (software, not a GPU)' : '');
        comparison = { ...comparison, adapter, baseline: word, bandwidth };
      }
      const setup = squareSetup(name === 'reference' ? SLOW_SIDE : SIDE);
      const rate = await measureEngine(device, setup);
      const kernel =
        device instanceof GpuDevice
          ? describeShape(await device.shapeFor(setup, Infinity))
          : device.description;
      results.push({
        label: name,
        rate,
        detail: name === 'reference' ? `${kernel}, on ${SLOW_SIDE}²` : kernel,
      });
      comparison = { ...comparison, results };
    } catch (error) {
      if (!hasCode(error, 'engine-unavailable') && !hasCode(error, 'too-large')) throw error;
      comparison = { ...comparison, missing: [...comparison.missing, messageOf(error)] };
    } finally {
      device?.dispose();
    }
    yield comparison;
  }
}
