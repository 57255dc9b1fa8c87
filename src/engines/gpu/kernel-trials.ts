import { CellMap } from '../../core/cell-map.ts';
import { rectOf, type Size } from '../../core/geometry.ts';
import { tilesUnder } from '../../core/tiles.ts';
import type { Engine, Setup } from '../engine.ts';
import { ReferenceEngine } from '../reference-engine.ts';
import { createEngineWithShape, type Gpu } from './gpu.ts';
import type { KernelShape } from './kernel-shape.ts';
import { rateOf } from './stopwatch.ts';

const TRIAL_MS = 20;
const SOUP = { seed: 1, density: 0.375 };

async function evolveSoup(engine: Engine, size: Size, generations: number): Promise<CellMap> {
  try {
    await engine.seed(SOUP);
    // The reference goes a generation at a time, so that it does not hold up the page.
    const stride = engine instanceof ReferenceEngine ? 1 : generations;
    for (let done = 0; done < generations; done += stride) await engine.step(stride, done);
    return new CellMap(await engine.readTiles(tilesUnder(rectOf(size))));
  } finally {
    await engine.dispose();
  }
}

/** Drivers do miscompile shaders, so a kernel has to agree with the CPU before it is trusted. */
export async function agreesWithCpu(gpu: Gpu, shape: KernelShape, world: Setup): Promise<boolean> {
  // Small, yet wider than a tile, and with the same kind of seam as the world, which gives the same shader.
  // A workgroup that shares memory needs rows for all its threads, or a faulty barrier could go unseen.
  const size = {
    width: 384 - (world.size.width % 128 === 0 ? 0 : 91),
    height: shape.kind === 'shared' ? shape.rows + 5 : 37,
  };
  const setup = { ...world, size };
  const generations = Math.max(2, shape.generations);
  const actual = await evolveSoup(await createEngineWithShape(gpu, setup, shape), size, generations);
  return actual.equals(await evolveSoup(new ReferenceEngine(setup), size, generations));
}

/** Generations a millisecond. A kernel takes the same time whatever the cells are, as long as none is skipped. */
export async function timeKernel(gpu: Gpu, shape: KernelShape, setup: Setup): Promise<number> {
  const engine = await createEngineWithShape(gpu, setup, shape);
  try {
    await engine.seed(SOUP);
    return await rateOf((count) => engine.step(count, 0), shape.generations, TRIAL_MS, 0);
  } finally {
    await engine.dispose();
  }
}
