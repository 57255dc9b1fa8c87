// `settled`: a proof that nothing in a world will ever meet anything again. Stop conditions and the hunt both use it.
//
// The population comes first, as it costs nothing to watch: until that looks periodic, there is nothing to prove. Then
// either of two things is a proof, under any rule and on any surface.
//
// 1. The whole world has come back, cell for cell. An ordinary soup on a torus has, before its population is believed.
// 2. In a recording of a few generations, each part either comes back by itself or is a spaceship (`recorded-parts.ts`), and no
//    spaceship's lane ever meets anything (`courses.ts`).
//
// A spaceship that only grazes something fails the second, and passes the first after a lap.

import { type PlacedCells, samePlacedCells } from '../../cells/placed-cells.ts';
import { allCellsOf } from '../../world/reading.ts';
import type { Universe } from '../../world/universe.ts';
import { lapTimeOf, mayMeet } from './courses.ts';
import { partsOf } from './recorded-parts.ts';
import { Recording, STILL_INTERVAL } from './recording.ts';
import { looksPeriodic, MOST_POPULATIONS } from './periodic-population.ts';
import { SETTLE_INTERVAL } from './check-times.ts';

export interface Settlement {
  /** The latest populations, `SETTLE_INTERVAL` apart. The last is that of the stop. */
  readonly populations: readonly number[];
  /** The generation that the proof starts from. */
  readonly provenFrom: number;
  /** The last one before it at which a proof was tried in vain. Something may have happened since. */
  readonly doubtedAt: number | undefined;
}

/** The world's cells, kept to see whether they come back after a multiple of `stride` generations. */
interface Landmark {
  readonly generation: number;
  readonly cells: PlacedCells;
  readonly stride: number;
  /** How many more times to compare them. */
  triesLeft: number;
}

/** When a recording is taken apart, which costs more than making it. Each recording that is not understood lets the next run longer. */
const RECORDING_LENGTHS = [1, 5, 10, 20, 40, 80, 160, 320].map((stills) => stills * STILL_INTERVAL);
/** Enough for the ash that a spaceship grazes to be in step with it again, a pentadecathlon too. */
const MOST_LAPS = 16;
const MOST_FINGERPRINTS = 2 ** 16;
/** A population that is not periodic costs the square of its length to test, so for so many counts a test is left out. */
const COUNTS_PER_SKIPPED_TEST = 32;

/** Watches one unbroken run of the rule. Step the world to `nextCheck`, call `check`, and so on. */
export class SettlingWatcher {
  readonly #world: Universe;
  readonly #populations: number[] = [];
  /** The last generation seen with each fingerprint. */
  readonly #seenAt = new Map<string, number>();
  #testsToSkip = 0;
  #landmarks: Landmark[] = [];
  #recording: Recording | undefined;
  /** When each recording began that proved nothing, since the population last looked unsettled. */
  #doubts: number[] = [];
  #longestRecording = SETTLE_INTERVAL;
  #provenFrom: number | undefined;

  constructor(world: Universe) {
    this.#world = world;
  }

  get #generation(): number {
    return Number(this.#world.generation);
  }

  /** The next generation that must be checked. */
  get nextCheck(): number {
    const generation = this.#generation;
    const after = (start: number, stride: number): number =>
      generation + stride - ((generation - start) % stride);
    if (this.#recording) return generation + 1;
    return Math.min(
      after(0, SETTLE_INTERVAL),
      ...this.#landmarks.map((mark) => after(mark.generation, mark.stride)),
    );
  }

  /** That of the last count. */
  get population(): number {
    return this.#populations.at(-1) ?? 0;
  }

  /** A world is only ever found settled at a multiple of `SETTLE_INTERVAL`. */
  async check(): Promise<Settlement | undefined> {
    const generation = this.#generation;
    if (this.#recording) await this.#goOnRecording(this.#recording);
    await this.#compareWithLandmarks();
    if (generation % SETTLE_INTERVAL !== 0) return undefined;
    await this.#count();
    const provenFrom = this.#provenFrom;
    if (provenFrom === undefined && this.#testsToSkip-- > 0) return undefined;
    if (!looksPeriodic(this.#populations)) {
      this.#testsToSkip = Math.floor(this.#populations.length / COUNTS_PER_SKIPPED_TEST);
      this.#recording = undefined;
      this.#doubts = [];
      this.#landmarks = this.#landmarks.filter(({ triesLeft }) => triesLeft === 1);
      return undefined;
    }
    if (provenFrom !== undefined)
      return {
        populations: this.#populations,
        provenFrom,
        doubtedAt: this.#doubts.findLast((at) => at < provenFrom),
      };
    // A spaceship may be a long time on its way, so the gaps between recordings grow with the wait.
    const [first = generation] = this.#doubts;
    const last = this.#doubts.at(-1) ?? generation;
    if (!this.#recording && generation - last >= (last - first) / 2)
      this.#recording = new Recording(await this.#world.window(), generation, await allCellsOf(this.#world));
    return undefined;
  }

  /** A fingerprint that has been seen before should come again as soon, and the cells can then be compared. */
  async #count(): Promise<void> {
    const generation = this.#generation;
    const { population, hash } = await this.#world.fingerprint();
    if (this.#populations.push(population) > MOST_POPULATIONS) this.#populations.shift();
    const key = `${population} ${hash}`;
    const earlier = this.#seenAt.get(key);
    if (this.#seenAt.size === MOST_FINGERPRINTS) this.#seenAt.clear();
    this.#seenAt.set(key, generation);
    if (earlier === undefined || this.#provenFrom !== undefined) return;
    const stride = generation - earlier;
    if (this.#landmarks.every((mark) => mark.stride > stride))
      this.#landmarks.push({ generation, cells: await allCellsOf(this.#world), stride, triesLeft: 1 });
  }

  async #compareWithLandmarks(): Promise<void> {
    const generation = this.#generation;
    for (const mark of this.#landmarks) {
      if ((generation - mark.generation) % mark.stride !== 0) continue;
      mark.triesLeft--;
      if (samePlacedCells(mark.cells, await allCellsOf(this.#world))) return this.#noteProof(mark.generation);
    }
    this.#landmarks = this.#landmarks.filter(({ triesLeft }) => triesLeft > 0);
  }

  async #goOnRecording(recording: Recording): Promise<void> {
    // The next count starts a new recording.
    if (!recording.covers(await this.#world.window())) return void (this.#recording = undefined);
    recording.add(await allCellsOf(this.#world));
    if (!RECORDING_LENGTHS.includes(recording.length)) return;
    const parts = partsOf(recording);
    if (parts && !mayMeet(parts, recording.setup)) return this.#noteProof(recording.start);
    if (!parts && recording.length < this.#longestRecording) return;
    this.#recording = undefined;
    this.#doubts.push(recording.start);
    if (!parts)
      return void (this.#longestRecording = Math.min(2 * recording.length, RECORDING_LENGTHS.at(-1)!));
    const stride = lapTimeOf(parts.ships, recording.setup);
    if (stride !== undefined && this.#landmarks.every((mark) => mark.stride !== stride))
      this.#landmarks.push({
        generation: recording.start,
        cells: { cells: recording.first, origin: recording.setup.origin },
        stride,
        triesLeft: MOST_LAPS,
      });
  }

  #noteProof(from: number): void {
    this.#provenFrom = from;
    this.#recording = undefined;
    this.#landmarks = [];
  }
}
