// Larger than Life on the CPU. Each block of the world is read a row at a time, with a margin as wide as the range.
// Only the rows still in range are kept, with their running totals, from which `row-stepper.ts` makes the next row.

import type { Rect } from '../../base/geometry.ts';
import { TILE_SIDE } from '../../cells/tiles.ts';
import { rangePhases } from '../../rules/range/range-phases.ts';
import type { RangeRule } from '../../rules/rule.ts';
import type { Setup } from '../engine.ts';
import { bitOf, type CellMemory } from './cell-memory.ts';
import type { Chore } from './crew/board.ts';
import { TILE_LINES } from './layout-kernels.ts';
import { type AgeLine, printAgeing } from './range/ageing-kernel.ts';
import { RowReader } from './range/row-reader.ts';
import { compileRowStepper, type RowStepper } from './range/row-stepper.ts';
import {
  CELL_ROWS,
  chunksFor,
  COLUMNS,
  EMPTY_ROW,
  LINES_OUT,
  LONGEST_STRIDE,
  pitchFor,
  sharedWorkspace,
  TOTAL_ROWS,
} from './range/workspace.ts';
import { instantiate, VECTOR_BYTES } from './wasm.ts';

/** A piece is a block, as `cpu-stepper.ts` cuts them. */
export function rangeStepChore(cells: CellMemory, setup: Setup<RangeRule>): Chore {
  const { rule } = setup;
  const { range, states } = rule;
  const workspace = sharedWorkspace();
  const { bytes } = workspace;
  const phases = rangePhases(rule).map((phase) => compileRowStepper(phase, workspace));
  const ageLine = states > 2 && instantiate<AgeLine>(printAgeing(states, cells.planeBytes), cells.memory);
  const world = new Uint8Array(cells.memory.buffer);
  const leftMargin = range + LONGEST_STRIDE;

  /** Moves the finished lines of the row of tiles at `top` to the back buffer. */
  function writeLines({ x, width }: Rect, top: number, pitch: number): void {
    for (let line = 0; line < TILE_LINES; line++) {
      const [source, offset] = [LINES_OUT + line * pitch, cells.offsetOf(top + line) + x];
      world.set(bytes.subarray(source, source + width), cells.back + offset);
      if (ageLine) ageLine(cells.front + offset, cells.back + offset, Math.ceil(width / VECTOR_BYTES));
    }
  }

  function stepBlock(block: Rect, { bandRows, totalBytes, isCumulative, slide, step }: RowStepper): void {
    const seen = {
      x: block.x - leftMargin,
      y: block.y - range,
      width: leftMargin + block.width + range,
      height: block.height + 2 * range,
    };
    const reader = new RowReader(cells, setup, seen, workspace);
    const [pitch, seenChunks, chunks] = [
      pitchFor(block.width, range),
      chunksFor(seen.width),
      chunksFor(block.width),
    ];
    // Rows are counted from the top of what is seen, and the room of those out of range is used again.
    const cellsAt = (row: number): number =>
      row < 0 ? EMPTY_ROW : CELL_ROWS + (row % (2 * range + 2)) * pitch;
    const totalsAt = (row: number): number =>
      TOTAL_ROWS + (row % (2 * range + 2 - bandRows)) * pitch * totalBytes;
    let middle = 0;
    const totalsBelow = (dy: number): number => totalsAt(middle + dy) + leftMargin * totalBytes;
    bytes.fill(0, COLUMNS, COLUMNS + 2 * pitch);

    for (let row = 0; row < seen.height; row++) {
      reader.read(row, cellsAt(row));
      slide(totalsAt(row), cellsAt(row), cellsAt(row - bandRows), seenChunks, row + 1 >= bandRows);
      middle = row - range;
      if (middle < range) {
        if (isCumulative) step(LINES_OUT, totalsBelow, EMPTY_ROW, 0, chunks);
        continue;
      }

      // A rectangle's numbers may be stored as floats, whose remainders are slow.
      const y = (seen.y + middle) | 0;
      const down = y % TILE_SIDE;
      if (down === 0) bytes.fill(0, LINES_OUT, LINES_OUT + TILE_LINES * pitch);
      step(
        LINES_OUT + (y % TILE_LINES) * pitch,
        totalsBelow,
        cellsAt(middle) + leftMargin,
        1 << bitOf(y),
        chunks,
      );
      if (down === TILE_SIDE - 1 || row === seen.height - 1) writeLines(block, y - down, pitch);
    }
  }

  return (pieces, at, parity) => {
    const [x, y] = [pieces[at], pieces[at + 2]];
    stepBlock(
      { x, y, width: pieces[at + 1] - x, height: pieces[at + 3] - y },
      phases[parity % phases.length],
    );
  };
}
