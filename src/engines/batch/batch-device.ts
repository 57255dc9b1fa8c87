import { hasCode, LifeError, messageOf, misuse } from '../../base/errors.ts';
import type { Rule } from '../../rules/rule.ts';
import { ruleCodeOf } from '../../rules/binary/life-like.ts';
import { hasPlainSeams, type Topology, unboundedAxesOf } from '../../topology/topology.ts';
import type { EngineName } from '../engine.ts';
import type { Gpu } from '../gpu/gpu.ts';
import { checkIsGrid, type EngineChoice, openGpu, withBestGpu } from '../open-device.ts';
import { CPU_LANES } from './cpu-lanes.ts';
import type { LaneSource } from './lanes.ts';

export function isBatchSurface(topology: Topology): boolean {
  const { x, y } = unboundedAxesOf(topology);
  return hasPlainSeams(topology) && !x && !y;
}

/** Whether such worlds can share a batch. Others must run one at a time. */
export function canBatch(rule: Rule, topology: Topology): boolean {
  return isBatchSurface(topology) && ruleCodeOf(rule) !== undefined;
}

type Notify = (message: string) => void;

interface GpuInUse {
  readonly gpu: Gpu;
  readonly source: LaneSource;
}

/** Somewhere that batches run. It has a GPU device of its own, so that it does not hold up the open world. */
export class BatchDevice {
  readonly #onNotice: Notify;
  readonly #notices = new Set<string>();
  #inUse: GpuInUse | undefined;
  #isDisposed = false;

  constructor(onNotice: Notify, inUse?: GpuInUse) {
    this.#onNotice = onNotice;
    this.#inUse = inUse;
  }

  get engineName(): EngineName {
    return this.#inUse?.gpu.engineName ?? 'cpu';
  }

  /** Runs `job`. If a GPU is lost or too small for it, that is said, and `job` is run again on the CPU. */
  async run<Result>(topology: Topology, job: (source: LaneSource) => Promise<Result>): Promise<Result> {
    if (!isBatchSurface(topology)) throw misuse('A batch of worlds needs a plain torus or dead edges.');
    try {
      if (this.#inUse) return await job(this.#inUse.source);
    } catch (error) {
      if (hasCode(error, 'device-lost')) this.#closeGpu();
      else if (!hasCode(error, 'too-large')) throw error;
      if (!this.#isDisposed) this.#sayOnce(`${error.message} The work goes on, on the CPU.`);
    }
    if (this.#isDisposed) throw new LifeError('disposed', 'The batch has been disposed of.');
    return job(CPU_LANES);
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#closeGpu();
  }

  #closeGpu(): void {
    this.#inUse?.gpu.dispose();
    this.#inUse = undefined;
  }

  #sayOnce(message: string): void {
    if (!this.#notices.has(message)) this.#onNotice(message);
    this.#notices.add(message);
  }
}

/** Takes over `gpu`. If it fails its check, that is said, and the CPU stands in. */
export async function batchDeviceOn(gpu: Gpu, onNotice: Notify): Promise<BatchDevice> {
  let fault = 'computed test worlds wrongly';
  try {
    const [{ lanesOnGpu }, { agreesWithCpu }] = await Promise.all([
      import('./gpu-lanes.ts'),
      import('./check-lanes.ts'),
    ]);
    const source = await lanesOnGpu(gpu.passes, gpu.emulated);
    if (await agreesWithCpu(source)) return new BatchDevice(onNotice, { gpu, source });
  } catch (error) {
    fault = `could not run test worlds (${messageOf(error)})`;
  }
  gpu.dispose();
  onNotice(`The graphics driver (${gpu.description}) ${fault}, so the CPU is used in its place.`);
  return new BatchDevice(onNotice);
}

/** As for a world, a named engine that is missing is an error, and `auto` takes a GPU only if it is a real one. */
export async function openBatchDevice(
  choice: EngineChoice,
  onNotice: Notify = () => {},
): Promise<BatchDevice> {
  if (choice === 'cpu' || choice === 'reference') return new BatchDevice(onNotice);
  checkIsGrid(choice);
  // The loss of a GPU needs no listener, as the work that it interrupts notices it.
  const onLost = (): void => {};
  const use = (gpu: Gpu): Promise<BatchDevice> => batchDeviceOn(gpu, onNotice);
  if (choice !== 'auto') return use(await openGpu(choice, onLost));
  return (await withBestGpu(use, onLost)) ?? new BatchDevice(onNotice);
}
