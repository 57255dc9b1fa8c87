import { TILE_PLANE_WORDS, TILE_ROW_WORDS, TILE_SIDE, tileRect } from '../../cells/tiles.ts';
import type { BlockWindow } from '../block-window.ts';
import { type BinarySetup, isOfKind, kernelKeyOf, type Setup } from '../engine.ts';
import { bandsAt } from '../sampling.ts';
import { tilesInWindow } from '../window-tiles.ts';
import type { CellMemory } from './cell-memory.ts';
import { countBlocks, mergePlanes } from './count-blocks.ts';
import { CpuLookahead } from './cpu-lookahead.ts';
import { TILE_LINES } from './layout-kernels.ts';

/** Measures the activity of blocks, as `tones.ts` defines it. */
export class CpuActivity {
  readonly #cells: CellMemory;
  #lookahead: { key: string; value: CpuLookahead } | undefined;

  constructor(cells: CellMemory) {
    this.#cells = cells;
  }

  /** Tiles for which `mayChange` is false are not looked at. */
  read(
    window: BlockWindow,
    setup: Setup,
    generation: number,
    mayChange: (key: number) => boolean,
  ): Uint16Array {
    const activity = new Uint16Array(window.width * window.height);
    const bandRows = (1 << window.level) / bandsAt(window.level);
    const lookahead =
      setup.rule.states === 2 && isOfKind(setup, 'binary') ? this.#lookaheadFor(setup) : undefined;
    for (const place of tilesInWindow(window, setup.size)) {
      if (!mayChange(place.key)) continue;
      const rows = Math.min(TILE_SIDE, setup.size.height - tileRect(place.key).y);
      // The junk below the world's last row must not be merged with it.
      const mergedRows = lookahead && rows === TILE_SIDE ? Math.min(bandRows, TILE_LINES) : 1;
      const changing =
        lookahead?.changesIn(place.key, generation, mergedRows) ??
        changingByState(this.#cells.readTile(place.key));
      if (mergedRows < bandRows) mergeBands(changing, rows, mergedRows, bandRows);
      countBlocks(changing, place, window, activity, bandRows);
    }
    return activity;
  }

  #lookaheadFor(setup: BinarySetup): CpuLookahead {
    const key = kernelKeyOf(setup);
    if (this.#lookahead?.key !== key) this.#lookahead = { key, value: new CpuLookahead(this.#cells, setup) };
    return this.#lookahead.value;
  }
}

/** Gives the first row of each band the bits of them all. Only every `rowStep`th row is read. */
function mergeBands(plane: Int32Array, rows: number, rowStep: number, bandRows: number): void {
  for (let y = 0; y < rows; y += rowStep) {
    const [from, to] = [y * TILE_ROW_WORDS, (y & -bandRows) * TILE_ROW_WORDS];
    for (let word = 0; word < TILE_ROW_WORDS; word++) plane[to + word] |= plane[from + word];
  }
}

/** The dying cells or, if there are no such states, the live ones. It overwrites the tile. */
function changingByState(tile: Int32Array): Int32Array {
  return tile.length === TILE_PLANE_WORDS ? tile : mergePlanes(tile.subarray(TILE_PLANE_WORDS));
}
