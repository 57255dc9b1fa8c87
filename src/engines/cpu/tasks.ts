import type { CellMemory } from './cell-memory.ts';
import { type ChoreOrder, createChore } from './chores.ts';
import { type Chore, PIECE_WORDS } from './crew/board.ts';
import type { TileList } from '../tiled/backend.ts';

/** Other threads, which may take part in a world's tasks. */
export interface Helpers {
  /** How many threads there may be, with the engine's own. */
  readonly seats: number;
  /** Does all the pieces, or says that it will not. `tiles` is their cost, as so many tiles of Life. */
  share(task: Task, pieces: Int32Array, tiles: number, argument: number): boolean;
  dismiss(cells: CellMemory): void;
}

let nextId = 0;

/** A chore of one world, as its engine has it done: piece by piece, on this thread or on several. */
export class Task {
  readonly id = nextId++;
  readonly cells: CellMemory;
  readonly order: ChoreOrder;
  readonly chore: Chore;
  readonly #helpers: Helpers | undefined;
  readonly #changesCells: boolean;

  constructor(cells: CellMemory, order: ChoreOrder, helpers: Helpers | undefined) {
    this.cells = cells;
    this.order = order;
    this.chore = createChore(cells, order);
    this.#helpers = helpers;
    // Mending changes cells only after steps.
    this.#changesCells = ['step', 'seed', 'shape'].includes(order.kind);
  }

  get hasAnswers(): boolean {
    return this.order.kind === 'mend';
  }

  run(pieces: Int32Array, tiles: number, argument: number = 0): void {
    if (this.#changesCells) this.cells.standIn?.drop();
    else this.cells.standIn?.flush();
    if (this.#helpers?.share(this, pieces, tiles, argument)) return;
    for (let at = 0; at < pieces.length; at += PIECE_WORDS) this.chore(pieces, at, argument);
  }
}

const piecesByList = new WeakMap<TileList, Int32Array>();

/** A piece for each tile, whose first word is its key. */
export function piecesOf(tiles: TileList): Int32Array {
  let pieces = piecesByList.get(tiles);
  if (pieces) return pieces;
  piecesByList.set(tiles, (pieces = new Int32Array(PIECE_WORDS * tiles.length)));
  for (let index = 0; index < tiles.length; index++) pieces[PIECE_WORDS * index] = tiles[index];
  return pieces;
}
