import type { EngineChoice } from '../engines/open-device.ts';
import { DEFAULTS, type Options } from '../simulation/options.ts';

/** Past 16 WebGL contexts, or 8 on a phone, a browser takes away the oldest, which may be the host page's own. */
const MOST_ON_GPU = 4;
/** The CPU plays this many cells with ease, and is ready sooner: it has no shaders to fetch, compile and check. */
const MOST_CELLS_FOR_CPU = 2048 * 2048;

const worldsOnGpu = new Set<object>();

export function leaveGpu(world: object): void {
  worldsOnGpu.delete(world);
}

/** The engine for one of a page's worlds, with a notice if that is not the one that was named. */
export function rationEngine(
  world: object,
  { engine = DEFAULTS.engine, size = DEFAULTS.size }: Partial<Options>,
): { engine: EngineChoice; isOffGpu?: boolean; notice?: string } {
  leaveGpu(world);
  if (engine === 'cpu' || engine === 'reference') return { engine };
  const isFull = worldsOnGpu.size >= MOST_ON_GPU;
  if (
    engine === 'hashlife' ||
    (engine === 'auto' && (isFull || size.width * size.height <= MOST_CELLS_FOR_CPU))
  )
    return { engine, isOffGpu: true };
  if (isFull)
    return { engine: 'cpu', notice: `This world is on the CPU, as ${MOST_ON_GPU} others here have the GPU.` };
  worldsOnGpu.add(world);
  return { engine };
}
