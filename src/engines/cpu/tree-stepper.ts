import type { TreeRule } from '../../rules/rule.ts';
import type { Setup } from '../engine.ts';
import { type CellMemory, planeOf } from './cell-memory.ts';
import type { Chore } from './crew/board.ts';
import { TILE_LINES } from './layout-kernels.ts';
import { Margins } from './margins.ts';
import { printTreeKernel, type StepLine } from './tree-kernel.ts';
import { withTreeWalk } from './tree-walker.ts';
import { instantiate, VECTOR_BYTES } from './wasm.ts';

/** A piece is a strip of one row of tiles, as `cpu-stepper.ts` cuts them. */
export function treeStepChore(cells: CellMemory, setup: Setup<TreeRule>): Chore {
  const { module, hasGates } = printTreeKernel(setup.rule, cells);
  const kernel = instantiate<StepLine>(module, cells.memory);
  const stepLine = hasGates ? kernel : withTreeWalk(kernel, cells, setup.rule);
  const margins = Array.from(
    { length: cells.planes },
    (_, plane) => new Margins(planeOf(cells, plane), setup),
  );
  // No tile is on its way in or out during a step, so that room is free for a line's restless cells.
  const { byteOffset: restless, byteLength: longestLine } = cells.tile;

  return (pieces, at) => {
    const [left, right, top] = [pieces[at], pieces[at + 1], pieces[at + 2]];
    for (const plane of margins) plane.fill(left, right, top);
    const lines = Math.min(TILE_LINES, setup.size.height - top);
    for (let line = 0; line < lines; line++) {
      for (let x = left; x < right; x += longestLine) {
        const offset = cells.offsetOf(top + line) + x;
        const vectors = Math.ceil(Math.min(longestLine, right - x) / VECTOR_BYTES);
        stepLine(cells.front + offset - cells.lineBytes - 1, cells.back + offset, restless, vectors);
      }
    }
  };
}
