import { CellMap } from '../../core/cell-map.ts';
import { rectOf, type Size } from '../../core/geometry.ts';
import { tilesUnder } from '../../core/tiles.ts';
import type { Engine, Setup } from '../engine.ts';
import { ReferenceEngine } from '../reference-engine.ts';
import { createEngineWithShape, type Gpu } from './gpu.ts';
import type { KernelShape } from './kernel-shape.ts';

const SOUP = { seed: 1, density: 0.375 };

async function evolveSoup(engine: Engine, size: Size, generations: number): Promise<CellMap> {
  try {
    await engine.seed(SOUP);
    await engine.step(generations, 0);
    return new CellMap(await engine.readTiles(tilesUnder(rectOf(size))));
  } finally {
    await engine.dispose();
  }
}

/** Drivers do miscompile shaders, so a kernel has to agree with the CPU before it is trusted. */
export async function agreesWithCpu(gpu: Gpu, shape: KernelShape, world: Setup): Promise<boolean> {
  // Small, yet wider than a tile, and with the same kind of seam as the world, which gives the same shader.
  const size = { width: 384 - (world.size.width % 128 === 0 ? 0 : 91), height: 37 };
  const setup = { ...world, size };
  const generations = Math.max(2, shape.generations);
  const actual = await evolveSoup(await createEngineWithShape(gpu, setup, shape), size, generations);
  return actual.equals(await evolveSoup(new ReferenceEngine(setup), size, generations));
}

/** Generations a millisecond, from runs that double until one lasts `shortestMs` and so outweighs latency. */
export async function timeSteps(engine: Engine, stride: number, shortestMs: number): Promise<number> {
  await engine.seed(SOUP);
  await engine.step(stride, 0);
  for (let count = stride; ; count *= 2) {
    const start = performance.now();
    await engine.step(count, 0);
    const elapsed = performance.now() - start;
    if (elapsed >= shortestMs) return count / elapsed;
  }
}
