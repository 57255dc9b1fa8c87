import { TILE_SIDE } from '../../cells/tiles.ts';
import { compileRule } from '../../rules/circuit/compile.ts';
import { wrapsOf } from '../../topology/topology.ts';
import type { Setup } from '../engine.ts';
import type { Stepper, TileList } from '../tiled/backend.ts';
import { runsOf } from '../tiled/tile-runs.ts';
import type { CellMemory } from './cell-memory.ts';
import { TILE_LINES } from './layout-kernels.ts';
import { printStepKernel, type StepBand } from './step-kernel.ts';
import { instantiate, VECTOR_BYTES } from './wasm.ts';

/** Wider than this, a band's lines are so far apart that the CPU cannot prefetch 32 of them at once. */
const WIDEST_FOR_TALL_BANDS = 2048;

export function compileCpuStepper(cells: CellMemory, setup: Setup): Stepper {
  const [{ rule, size }, wraps] = [setup, wrapsOf(setup)];
  const { lineBytes, planeBytes, memory } = cells;
  const lines = size.width <= WIDEST_FOR_TALL_BANDS ? TILE_LINES : TILE_LINES / 2;
  const phases = compileRule(rule).map((circuit) =>
    instantiate<StepBand>(printStepKernel(circuit, { lines, lineBytes, planeBytes }), memory),
  );

  function run(tiles: TileList, generation: number): void {
    const stepBand = phases[generation % phases.length];
    // Neighbouring tiles are stepped together, so that memory is read in long straight runs.
    for (const { x, y, width, height } of runsOf(tiles)) {
      const left = x * TILE_SIDE;
      const right = Math.min(size.width, left + width * TILE_SIDE);
      const vectors = Math.ceil((right - left) / VECTOR_BYTES);
      for (let top = y * TILE_SIDE; top < (y + height) * TILE_SIDE; top += TILE_SIDE) {
        cells.fillMargins(left, right, top, wraps);
        for (let line = 0; line < TILE_LINES; line += lines) {
          const offset = cells.offsetOf(top + line) + left;
          stepBand(cells.front + offset - lineBytes - 1, cells.back + offset, vectors);
        }
      }
    }
  }
  return { generations: 1, run };
}
