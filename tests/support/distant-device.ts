import { sleep } from '../../src/base/clock.ts';
import { createCpuParts } from '../../src/engines/cpu/cpu-engine.ts';
import type { EngineOptions, Setup } from '../../src/engines/engine.ts';
import type { Backend, Stepper, TileList } from '../../src/engines/tiled/backend.ts';
import { TiledEngine } from '../../src/engines/tiled/tiled-engine.ts';

export interface Timing {
  /** How long the news of anything takes to come back. */
  latency: number;
  msPerTile: number;
  /** How long it takes to encode a pass. */
  spend?: () => void;
}

/**
 * A mock GPU, for fake timers. The CPU's kernels compute its cells, but it begins work only when that is submitted,
 * takes time over it, and answers late.
 */
export function createDistantEngine(setup: Setup, timing: Timing, options?: EngineOptions) {
  const [cpu, kernels] = createCpuParts(setup);
  const meter = { tiles: 0, idle: 0, readbacks: 0, longestBacklog: 0 };
  let [unsent, busyUntil] = [0, undefined as number | undefined];
  function flush() {
    if (unsent === 0) return;
    const now = performance.now();
    meter.idle += Math.max(0, now - (busyUntil ?? now));
    busyUntil = Math.max(now, busyUntil ?? now) + unsent;
    meter.longestBacklog = Math.max(meter.longestBacklog, busyUntil - now);
    unsent = 0;
  }
  function finish() {
    flush();
    return sleep(Math.max(0, (busyUntil ?? 0) - performance.now()) + timing.latency);
  }
  const late = <T>(answer: Promise<T>) => (meter.readbacks++, finish().then(() => answer));
  const changes: Partial<Backend> = {
    flush,
    finish,
    readTileStats: (...rows) => late(cpu.readTileStats(...rows)),
    async createTileCopies() {
      const copies = await cpu.createTileCopies();
      return {
        capacity: copies.capacity,
        keep: (...tiles) => copies.keep(...tiles),
        compare: (...tiles) => late(copies.compare(...tiles)),
        mend: (...tiles) => late(copies.mend(...tiles)),
      };
    },
  };
  // A GPU has no shortcut.
  const backend = { ...cpu, ...changes, shortcut: undefined };
  const steppers = new Map<Stepper, Stepper>();
  async function stepperFor(current: Setup, limit: number) {
    const real = await kernels.stepperFor(current, limit);
    function run(tiles: TileList, generation: number) {
      meter.tiles += tiles.length;
      unsent += tiles.length * timing.msPerTile;
      timing.spend?.();
      real.run(tiles, generation);
    }
    if (!steppers.has(real)) steppers.set(real, { generations: 1, run });
    return steppers.get(real)!;
  }
  return { engine: new TiledEngine(setup, backend, { ...kernels, stepperFor }, options), meter };
}
