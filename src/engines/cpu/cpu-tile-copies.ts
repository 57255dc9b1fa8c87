import type { TileCopies, TileList } from '../tiled/backend.ts';
import { wholeBox } from '../tiled/tile-boxes.ts';
import type { CellMemory } from './cell-memory.ts';
import { CHANGED, KEY, SLOT, TRUSTED } from './copy-chores.ts';
import { PIECE_WORDS } from './crew/board.ts';
import { type Helpers, Task } from './tasks.ts';

function piecesFor(tiles: TileList, firstSlot: number, trusted?: Int32Array): Int32Array {
  const pieces = new Int32Array(PIECE_WORDS * tiles.length);
  for (let index = 0, at = 0; index < tiles.length; index++, at += PIECE_WORDS) {
    pieces[at + KEY] = tiles[index];
    pieces[at + SLOT] = firstSlot + index;
    if (trusted) pieces[at + TRUSTED] = trusted[index];
  }
  return pieces;
}

/** Copies stay in the CPU's own layout, so keeping and mending each cost less than a generation. */
export class CpuTileCopies implements TileCopies {
  readonly capacity: number;
  readonly #cells: CellMemory;
  readonly #keep: Task;
  readonly #mend: Task;
  #frontAtKeep = 0;

  constructor(cells: CellMemory, helpers: Helpers | undefined) {
    this.capacity = cells.slotCount;
    this.#cells = cells;
    this.#keep = new Task(cells, { kind: 'keep' }, helpers);
    this.#mend = new Task(cells, { kind: 'mend' }, helpers);
  }

  keep(tiles: TileList, firstSlot: number): void {
    this.#frontAtKeep = this.#cells.front;
    this.#keep.run(piecesFor(tiles, firstSlot), (tiles.length * this.#cells.planes) / 2);
  }

  /** Comparing is mending with every cell of the world trusted, so that only the junk beyond its edge is put back. */
  async compare(tiles: TileList, firstSlot: number): Promise<Int32Array> {
    const trusted = Int32Array.from(tiles, (key) => wholeBox(this.#cells.size, key));
    return this.#mendInto(false, piecesFor(tiles, firstSlot, trusted));
  }

  async mend(tiles: TileList, trusted: Int32Array): Promise<Int32Array> {
    const isIntoBack = this.#cells.front !== this.#frontAtKeep;
    const boxes = this.#mendInto(isIntoBack, piecesFor(tiles, 0, trusted));
    if (isIntoBack) this.#cells.swap();
    return boxes;
  }

  #mendInto(isIntoBack: boolean, pieces: Int32Array): Int32Array {
    const boxes = new Int32Array(pieces.length / PIECE_WORDS);
    this.#mend.run(pieces, boxes.length * this.#cells.planes, Number(isIntoBack));
    for (let index = 0; index < boxes.length; index++) boxes[index] = pieces[PIECE_WORDS * index + CHANGED];
    return boxes;
  }
}
