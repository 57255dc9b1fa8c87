import { TILE_ROW_WORDS, TILE_SIDE, tileColumn, tileRow } from '../../core/tiles.ts';
import { compileRule } from '../../rules/compile.ts';
import type { Setup } from '../engine.ts';
import type { Stepper, TileList } from '../tiled/backend.ts';
import type { CellMemory } from './cell-memory.ts';
import { BAND_ROWS, printStepKernel, type StepBand } from './step-kernel.ts';

const VECTOR_CELLS = 128;

export async function compileCpuStepper(cells: CellMemory, { rule, edges, size }: Setup): Promise<Stepper> {
  const phases = await Promise.all(
    compileRule(rule).map(async (circuit) => {
      const bytes = printStepKernel(circuit, cells.rowWords * 4, cells.planeWords * 4);
      const { instance } = await WebAssembly.instantiate(bytes, { host: { memory: cells.memory } });
      return instance.exports.run as StepBand;
    }),
  );

  function run(tiles: TileList, generation: number): void {
    const stepBand = phases[generation % phases.length];
    // Neighbouring tiles are stepped as one span, so that memory is read in long straight runs.
    for (let start = 0, end = 1; start < tiles.length; start = end++) {
      while (tiles[end] === tiles[end - 1] + 1 && tileColumn(tiles[end]) > 0) end++;
      const column = tileColumn(tiles[start]);
      const left = column * TILE_SIDE;
      const right = Math.min(size.width, left + (end - start) * TILE_SIDE);
      const top = tileRow(tiles[start]) * TILE_SIDE;
      const bottom = Math.min(size.height, top + TILE_SIDE);
      if (left === 0 || top === 0 || right === size.width || bottom === size.height) {
        cells.fillMargins(top, bottom, edges);
      }
      const vectors = Math.ceil((right - left) / VECTOR_CELLS);
      for (let y = top; y < bottom; y += BAND_ROWS) {
        const offset = y * cells.rowWords + column * TILE_ROW_WORDS;
        stepBand((cells.front + offset - cells.rowWords) * 4 - 1, (cells.back + offset) * 4, vectors);
      }
    }
  }
  return { generations: 1, run };
}
