import { compileRule } from '../../rules/circuit/compile.ts';
import type { BinaryRule } from '../../rules/rule.ts';
import type { BinarySetup } from '../engine.ts';
import type { CellMemory } from './cell-memory.ts';
import type { Chore } from './crew/board.ts';
import { TILE_LINES } from './layout-kernels.ts';
import { Margins } from './margins.ts';
import { type BandLayout, printStepKernel, type StepBand } from './step-kernel.ts';
import { instantiate, type Kernel, VECTOR_BYTES } from './wasm.ts';

/** Wider than this, a band's lines are so far apart that the CPU cannot prefetch 32 of them at once. */
const WIDEST_FOR_TALL_BANDS = 2048;

let lastCompiled: { key: string; kernels: Kernel[] } | undefined;

/** A module runs slowly until it has been optimised, so the next world of the same kind takes over the last one's. */
function kernelsFor(rule: BinaryRule, layout: BandLayout): Kernel[] {
  const key = JSON.stringify([rule.id, layout]);
  if (lastCompiled?.key !== key)
    lastCompiled = { key, kernels: compileRule(rule).map((circuit) => printStepKernel(circuit, layout)) };
  return lastCompiled.kernels;
}

/** A piece is a strip of one row of tiles, as `cpu-stepper.ts` cuts them. */
export function binaryStepChore(cells: CellMemory, setup: BinarySetup): Chore {
  const [{ rule, size }, margins] = [setup, new Margins(cells, setup)];
  const { lineBytes, planeBytes, memory } = cells;
  const lines = size.width <= WIDEST_FOR_TALL_BANDS ? TILE_LINES : TILE_LINES / 2;
  const phases = kernelsFor(rule, { lines, lineBytes, planeBytes }).map((kernel) =>
    instantiate<StepBand>(kernel, memory),
  );

  return (pieces, at, parity) => {
    const [left, right, top] = [pieces[at], pieces[at + 1], pieces[at + 2]];
    const stepBand = phases[parity % phases.length];
    const vectors = Math.ceil((right - left) / VECTOR_BYTES);
    margins.fill(left, right, top);
    for (let line = 0; line < TILE_LINES; line += lines) {
      const offset = cells.offsetOf(top + line) + left;
      stepBand(cells.front + offset - lineBytes - 1, cells.back + offset, vectors);
    }
  };
}
