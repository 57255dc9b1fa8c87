import type { Size } from '../../base/geometry.ts';
import { planesFor } from '../../cells/tiles.ts';
import type { EngineName, Setup } from '../engine.ts';
import { TiledEngine } from '../tiled/tiled-engine.ts';
import type { GpuBackend } from './gpu-backend.ts';
import type { KernelShape } from './kernel-shape.ts';
import type { Passes } from './passes.ts';

/** What WebGPU and WebGL2 each offer to the code that picks kernels for them. */
export interface Gpu {
  readonly engineName: EngineName;
  readonly description: string;
  /** What verdicts on kernels are filed under. Unlike the description, it differs between GPUs with no name. */
  readonly identity: string;
  readonly emulated: boolean;
  /** Whether it is known to compute any function of three inputs in one instruction. */
  readonly hasAnyGates?: boolean;
  /** Changes with the shader files, and so voids what was found out about the old ones. */
  readonly shaderHash: number;
  /** For work that is on no one world, such as a batch of small ones. */
  readonly passes: Passes;
  /** How many texture layers a world's rows are interleaved across. It is compiled into every shader. */
  foldFor(size: Size): number;
  /** Rejects with `too-large` when the world does not fit. */
  createBackend(size: Size, planes: number, fold: number): Promise<GpuBackend>;
  /** The kernel for one generation of any rule. */
  singleShape(size: Size): KernelShape;
  /** The fused kernels worth trying for a world, with the default, which is likeliest to be fastest, first. */
  fusedShapes(size: Size, planes: number): KernelShape[];
  dispose(): void;
}

/** An engine that steps with one given kernel, and with the single-step kernel when fewer generations remain. */
export async function createEngineWithShape(
  gpu: Gpu,
  setup: Setup,
  shape: KernelShape,
  fold = gpu.foldFor(setup.size),
): Promise<TiledEngine> {
  const backend = await gpu.createBackend(setup.size, planesFor(setup.rule.states), fold);
  return new TiledEngine(
    setup,
    backend,
    {
      stepperFor: (current, limit) =>
        backend.compile(limit >= shape.generations ? shape : gpu.singleShape(setup.size), current),
      tune: () => Promise.resolve(),
      exclusively: (job) => job(),
    },
    { staysAwake: true },
  );
}
