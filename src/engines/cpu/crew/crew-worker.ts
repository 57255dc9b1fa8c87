// One of the threads that help a CPU engine. It has its own view of each world's memory, and compiles its own chores.

import { serve } from '../../../base/spawn.ts';
import { CellMemory, type SharedCells } from '../cell-memory.ts';
import { type ChoreOrder, createChore } from '../chores.ts';
import { Board, type Chore } from './board.ts';

const worlds = new Map<number, CellMemory>();
const chores = new Map<number, { cells: CellMemory; world: number; chore: Chore }>();
let seat = 0;
let board: Board;

const hand = {
  sit(memory: SharedArrayBuffer, ownSeat: number): void {
    board = new Board(memory, (seat = ownSeat));
  },

  learn(world: number, shared: SharedCells, id: number, order: ChoreOrder): void {
    if (!worlds.has(world))
      worlds.set(world, new CellMemory(shared.size, shared.planes, shared.seats, { ...shared, seat }));
    const cells = worlds.get(world)!;
    chores.set(id, { cells, world, chore: createChore(cells, order) });
  },

  forget(world: number): void {
    worlds.delete(world);
    for (const [id, known] of chores) if (known.world === world) chores.delete(id);
  },

  follow(letters: number): void {
    board.follow(letters, (id, front) => {
      const { cells, chore } = chores.get(id)!;
      if (cells.front !== front) cells.swap();
      return chore;
    });
  },
};

export type Hand = typeof hand;

serve(hand);
