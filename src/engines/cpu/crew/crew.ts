// The threads that help the CPU engines of this thread. They start when a large world first has work for them. Until they
// are ready, or if they fail, the engine's own thread does it all, so nothing waits for them and no cell depends on them.

import { LifeError } from '../../../base/errors.ts';
import { spawn, type Thread, type WorkerStart } from '../../../base/spawn.ts';
import { coreCount, type ThreadBudget } from '../../../base/thread-budget.ts';
import type { CellMemory } from '../cell-memory.ts';
import type { Helpers, Task } from '../tasks.ts';
import { Board, createBoardMemory, MOST_PIECES, PIECE_WORDS } from './board.ts';
import type { Hand } from './crew-worker.ts';

/** A thread is worth its place in a job for each so many tiles, counted as dear as a tile of Life. */
const TILES_FOR_A_THREAD = 4;
/** Starting the threads takes about as long as so many, so a program that does less never starts them. */
const TILES_BEFORE_STARTING = 10_000;
/** A rule's slider makes hundreds of chores. */
const MOST_CHORES = 32;
/** A waiting thread collects no garbage, so the crew is replaced when it holds this much memory of worlds that have gone. */
const MOST_STALE_BYTES = 128 << 20;
/** On a busy machine a thread may lose its core with a piece in hand. If that holds the leader up so much, it goes on alone. */
const STALLS = { windowMs: 100, mostMs: 30, restMs: 500 };

/** A world that the hands have been told of. */
interface World {
  readonly id: number;
  readonly bytes: number;
  /** The tasks that they have been sent, and whether all have learnt each. */
  readonly lessons: Map<number, boolean>;
}

interface Team {
  readonly board: Board;
  readonly hands: readonly Thread<Hand>[];
  readonly worlds: WeakMap<CellMemory, World>;
  worldCount: number;
  staleBytes: number;
}

export class Crew implements Helpers {
  readonly seats: number;
  /** How many jobs have been pinned to the board. */
  jobsShared = 0;
  readonly #budget: ThreadBudget;
  readonly #start: WorkerStart;
  /** A program need not dispose of its worlds. */
  readonly #reaper = new FinalizationRegistry(([team, world]: [Team, World]) => this.#drop(team, world));
  #team: Team | undefined;
  #hasFailed = false;
  #tilesDone = 0;
  #nextWorld = 0;
  #stalls = { since: 0, milliseconds: 0 };
  #restsUntil = 0;

  constructor(budget: ThreadBudget, seats: number, start: WorkerStart) {
    this.#start = start;
    this.#budget = budget;
    this.seats = seats;
  }

  share(task: Task, pieces: Int32Array, tiles: number, argument: number): boolean {
    const count = pieces.length / PIECE_WORDS;
    const spare = this.seats - Atomics.load(this.#budget, 0);
    const threads = Math.min(spare, count, Math.floor(tiles / TILES_FOR_A_THREAD));
    if (threads < 2 || count > MOST_PIECES || this.#hasFailed) return false;
    if ((this.#tilesDone += tiles) < TILES_BEFORE_STARTING || !this.#isLearnt(task)) return false;
    if (this.#restsUntil > 0 && performance.now() < this.#restsUntil) return false;
    const { board } = this.#team!;
    this.#restsUntil = 0;
    this.jobsShared++;
    board.pieces.set(pieces);
    const stall = board.lead(
      { chore: task.id, front: task.cells.front, argument },
      count,
      threads,
      task.chore,
    );
    if (stall > 0) this.#noteStall(stall);
    if (task.hasAnswers) pieces.set(board.pieces.subarray(0, pieces.length));
    return true;
  }

  dismiss(cells: CellMemory): void {
    const world = this.#team?.worlds.get(cells);
    if (!world) return;
    this.#team!.worlds.delete(cells);
    this.#reaper.unregister(world);
    this.#drop(this.#team!, world);
  }

  /** If the hands do not know the task yet, they are sent it. */
  #isLearnt({ id, cells, order }: Task): boolean {
    const team = (this.#team ??= this.#hire());
    let world = team.worlds.get(cells);
    if (!world) {
      world = { id: this.#nextWorld++, bytes: cells.memory.buffer.byteLength, lessons: new Map() };
      team.worlds.set(cells, world);
      team.worldCount++;
      this.#reaper.register(cells, [team, world], world);
    }
    const { lessons, id: worldId } = world;
    if (lessons.has(id)) return lessons.get(id)!;
    if (lessons.size === MOST_CHORES) {
      lessons.clear();
      void this.#tell(team, (hand) => hand.call('forget', worldId));
    }
    lessons.set(id, false);
    void this.#tell(team, (hand) => hand.call('learn', worldId, cells.shared, id, order)).then(
      () => lessons.has(id) && lessons.set(id, true),
    );
    return false;
  }

  #hire(): Team {
    const memory = createBoardMemory(this.seats);
    const hands = Array.from({ length: this.seats - 1 }, (_, index) => {
      const hand = spawn<Hand>(this.#start, { letsProcessEnd: true });
      // A failure shows in the next call too.
      hand.call('sit', memory, index + 1).catch(() => undefined);
      return hand;
    });
    return { board: new Board(memory, 0), hands, worlds: new WeakMap(), worldCount: 0, staleBytes: 0 };
  }

  /** A hand reads no message while it follows the board, so it is called away, and then sent back. */
  async #tell(team: Team, message: (hand: Thread<Hand>) => Promise<void>): Promise<void> {
    const letters = team.board.announceLetter();
    const onFailure = (): void => {
      if (team !== this.#team) return;
      this.#hasFailed = true;
      this.#disband();
    };
    const answers = team.hands.map(message);
    for (const hand of team.hands) hand.call('follow', letters).catch(onFailure);
    await Promise.all(answers).catch(onFailure);
  }

  #drop(team: Team, world: World): void {
    if (team !== this.#team) return;
    team.staleBytes += world.bytes;
    if (--team.worldCount === 0 || team.staleBytes > MOST_STALE_BYTES) this.#disband();
    else void this.#tell(team, (hand) => hand.call('forget', world.id));
  }

  #disband(): void {
    const hands = this.#team?.hands ?? [];
    this.#team = undefined;
    this.#tilesDone = 0;
    for (const hand of hands) hand.end(new LifeError('disposed', 'The crew has been dismissed.'));
  }

  #noteStall(milliseconds: number): void {
    if (milliseconds === Infinity) {
      this.#hasFailed = true;
      this.#disband();
      throw new LifeError('device-lost', "One of the CPU engine's threads has stopped.");
    }
    const now = performance.now();
    if (now - this.#stalls.since > STALLS.windowMs) this.#stalls = { since: now, milliseconds: 0 };
    if ((this.#stalls.milliseconds += milliseconds) > STALLS.mostMs) this.#restsUntil = now + STALLS.restMs;
  }
}

let crew: Crew | undefined;

/** The one that this thread's watched worlds share, if threads can share memory here. */
export function crewOf(budget: ThreadBudget | undefined): Crew | undefined {
  const start: WorkerStart = (Worker) =>
    new Worker(new URL('./crew-worker.ts', import.meta.url), { type: 'module' });
  return budget && coreCount() > 1 ? (crew ??= new Crew(budget, coreCount(), start)) : undefined;
}
