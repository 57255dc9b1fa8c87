// How a crew's threads share out a pass, with no messages. A pass may last ten microseconds, and a message takes longer.
//
// The leader pins a job to the board, cut into pieces, and gives each thread a pile of them. A thread does its own pile
// first, so that it meets the same cells in its cache pass after pass, and then takes from the others'. The leader does the
// same, so it never waits for a thread to turn up, only for pieces that have been begun.

/** A piece is this many words, whose meaning is its chore's. A chore may write its answer there. */
export const PIECE_WORDS = 4;
export const MOST_PIECES = 16_384;

/** Words that different threads write are a cache line apart. */
const LINE = 32;
const [JOB_NUMBER, LETTERS, CALLS, THREADS, CHORE, FRONT, ARGUMENT, COUNT] = [0, 1, 2, 3, 4, 5, 6, 7];
const [UNDONE, SLEEPERS, FIRST_PILE] = [LINE, 2 * LINE, 3 * LINE];
/** A thread looks so many times before it sleeps, which outlasts the gaps between passes: about 0.2 ms. */
const SPINS = 100_000;
/** A piece takes milliseconds, so after this long its thread has died. */
const LONGEST_WAIT_MS = 30_000;

export interface Job {
  readonly chore: number;
  /** The address of the front buffer. */
  readonly front: number;
  readonly argument: number;
}

/** Does the piece that begins at `pieces[at]`. */
export type Chore = (pieces: Int32Array, at: number, argument: number) => void;

export function createBoardMemory(seats: number): SharedArrayBuffer {
  return new SharedArrayBuffer(4 * (FIRST_PILE + seats * LINE + MOST_PIECES * PIECE_WORDS));
}

/** One thread's view of the board. The leader has seat 0. */
export class Board {
  readonly pieces: Int32Array;
  readonly #words: Int32Array;
  readonly #seat: number;

  constructor(memory: SharedArrayBuffer, seat: number) {
    this.#words = new Int32Array(memory);
    this.pieces = this.#words.subarray(-MOST_PIECES * PIECE_WORDS);
    this.#seat = seat;
  }

  /** For the leader: does the first `count` of `pieces` with the others' help. Gives the milliseconds that it slept. */
  lead({ chore, front, argument }: Job, count: number, threads: number, own: Chore): number {
    const words = this.#words;
    const wantsMore = threads > words[THREADS];
    words[THREADS] = threads;
    words[CHORE] = chore;
    words[FRONT] = front;
    words[ARGUMENT] = argument;
    words[COUNT] = count;
    Atomics.store(words, UNDONE, count);
    for (let seat = 0; seat < threads; seat++)
      Atomics.store(words, FIRST_PILE + seat * LINE, this.#pileStart(seat + 1) - this.#pileStart(seat));
    this.#ring();
    if (wantsMore) this.#callEveryone();
    this.#takePieces(() => own);

    for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(words, UNDONE) === 0) return 0;
    const begun = performance.now();
    for (let undone = 0; (undone = Atomics.load(words, UNDONE)) !== 0;) {
      if (performance.now() - begun > LONGEST_WAIT_MS) return Infinity;
      Atomics.wait(words, UNDONE, undone, 0.1);
    }
    return performance.now() - begun;
  }

  /** For the leader: sends the others back to read their messages. Gives the number to `follow` with. */
  announceLetter(): number {
    const letters = Atomics.add(this.#words, LETTERS, 1) + 1;
    this.#ring();
    this.#callEveryone();
    return letters;
  }

  /** For the others: helps with job after job, until there is a later letter. `choreOf` must know every chore that is pinned. */
  follow(letters: number, choreOf: (chore: number, front: number) => Chore): void {
    const words = this.#words;
    for (;;) {
      const seen = Atomics.load(words, JOB_NUMBER);
      const calls = Atomics.load(words, CALLS);
      if (Atomics.load(words, LETTERS) !== letters) return;
      if (this.#seat >= Atomics.load(words, THREADS)) {
        // Otherwise it would cost the leader a call to the system at every pass.
        Atomics.wait(words, CALLS, calls);
        continue;
      }
      this.#takePieces(choreOf);
      for (let spin = 0; spin < SPINS && Atomics.load(words, JOB_NUMBER) === seen; spin++);
      if (Atomics.load(words, JOB_NUMBER) !== seen) continue;
      Atomics.add(words, SLEEPERS, 1);
      Atomics.wait(words, JOB_NUMBER, seen);
      Atomics.sub(words, SLEEPERS, 1);
    }
  }

  /** Wakes the threads that were not wanted. */
  #callEveryone(): void {
    Atomics.add(this.#words, CALLS, 1);
    Atomics.notify(this.#words, CALLS);
  }

  #ring(): void {
    Atomics.add(this.#words, JOB_NUMBER, 1);
    if (Atomics.load(this.#words, SLEEPERS) > 0) Atomics.notify(this.#words, JOB_NUMBER);
  }

  #pileStart(seat: number): number {
    return Math.floor((seat * this.#words[COUNT]) / this.#words[THREADS]);
  }

  /** A job cannot end while one of its pieces is held, so its words are read only after a piece has been taken. */
  #takePieces(choreOf: (chore: number, front: number) => Chore): void {
    const words = this.#words;
    const threads = words[THREADS];
    for (let turn = 0; turn < threads; turn++) {
      const seat = (this.#seat + turn) % threads;
      const pile = FIRST_PILE + seat * LINE;
      let done = 0;
      for (let left = 0; Atomics.load(words, pile) > 0 && (left = Atomics.sub(words, pile, 1)) > 0; done++)
        choreOf(words[CHORE], words[FRONT] >>> 0)(
          this.pieces,
          PIECE_WORDS * (this.#pileStart(seat + 1) - left),
          words[ARGUMENT],
        );
      if (done > 0) Atomics.sub(words, UNDONE, done);
    }
  }
}
