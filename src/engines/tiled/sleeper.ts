import type { Setup } from '../engine.ts';
import type { ActiveTiles } from './active-tiles.ts';
import type { Backend, PreparedRun, Stepper, TileList } from './backend.ts';
import type { Pacer } from './pacer.ts';
import { Probes, SHORTEST_PERIOD } from './probes.ts';
import { SleepMap } from './sleep-map.ts';
import { EMPTY_BOX, type TileBoxes } from './tile-boxes.ts';

/** What keeping and mending a tile cost, as a share of stepping it for a period. */
const UPKEEP = 0.2;
/** What planning a period costs, in tiles stepped for that long. */
const PLANNING = 1.5;
/** Every period that `periodFor` gives divides this. */
const LONGEST_PERIOD = 48;

/** 12 suits blinkers and pulsars. Fused passes are so quick that a longer stretch is needed to pay for the copies. */
function periodFor({ generations }: Stepper): number {
  return [SHORTEST_PERIOD, 24, LONGEST_PERIOD].find(
    (period) => period % generations === 0 && (generations === 1 || period > SHORTEST_PERIOD),
  )!;
}

/** Told that those tiles have changed, and that the front buffer is at that generation. */
type ChangeListener = (tiles: TileList, generation: number) => void;

/** What to do in one period. */
interface Stretch {
  readonly tiles: TileList;
  /** For each tile, the `Box` in which it may change. */
  readonly trusted: Int32Array<ArrayBuffer>;
  readonly passes: PreparedRun;
}

/**
 * Lets ash sleep. A cell whose surroundings are as they were a period ago will be the same again a period from now,
 * so over a whole period only the tiles near a change need stepping, with the usual kernels.
 *
 * Their sleeping neighbours stand still meanwhile, when they should be oscillating, and so wrong cells creep in from
 * the border. The stepped tiles reach far enough that those never get to where a change is possible, and everything
 * else is put back from a copy. Comparing with the same copy shows what is awake for the next period.
 */
export class Sleeper {
  readonly #activeTiles: ActiveTiles;
  readonly #backend: Backend;
  readonly #onChange: ChangeListener;
  readonly #map: SleepMap;
  readonly #probes: Probes;
  #lastTiles: TileList = new Uint32Array(0);
  /** The parity of the generation at the map's time 0. A B0 rule does something else in odd generations. */
  #parity = 0;

  constructor(setup: Setup, backend: Backend, activeTiles: ActiveTiles, onChange: ChangeListener) {
    this.#backend = backend;
    this.#activeTiles = activeTiles;
    this.#onChange = onChange;
    this.#map = new SleepMap(setup);
    this.#probes = new Probes(this.#map, backend, activeTiles);
  }

  /** How far plain passes may go before `notePass` must be told. */
  get generationsUndisturbed(): number {
    return this.#probes.generationsToNext;
  }

  /** For when every cell may have changed, or the rule or the edges have. */
  wakeAll(setup?: Setup): void {
    this.#map.forget(setup);
    this.#probes.startOver();
  }

  wake(tiles: TileList): void {
    this.#map.wake(tiles);
    this.#probes.startOver();
  }

  /** To be called before stepping, since a change of parity wakes everything. */
  noteGeneration(generation: number): void {
    const parity = ((generation % 2) + (this.#map.time % 2)) % 2;
    if (parity !== this.#parity) this.wakeAll();
    this.#parity = parity;
  }

  /** To be called after every plain pass. */
  notePass(generations: number): void {
    this.#probes.notePassing(generations);
  }

  /** The most generations, up to `limit`, after which the world is known to be just as it is now. */
  jumpWithin(limit: number): number {
    const period = this.#probes.wholeWorldPeriod;
    return period === undefined ? 0 : limit - (limit % period);
  }

  /** A quick test of whether `advance` has anything to do. */
  isDue(limit: number): boolean {
    return limit >= SHORTEST_PERIOD && this.#probes.isDue;
  }

  /** Advances by one period if enough of the world is asleep, and says by how many generations: that, or none. */
  async advance(stepper: Stepper, pacer: Pacer, generation: number, limit: number): Promise<number> {
    const probes = this.#probes;
    const period = periodFor(stepper);
    if (period !== probes.period) {
      // The last few generations of a step use a shorter kernel, whose period must not reset what is known.
      if (limit < LONGEST_PERIOD && probes.period !== undefined) return 0;
      if (probes.period !== undefined) this.wakeAll();
      probes.period = period;
    }
    if (limit < period) return 0;
    const copies = await probes.open();
    const passCount = period / stepper.generations;
    const mostTiles = Math.min(copies.capacity, pacer.longestUncut / passCount);
    // A shortcut is quicker than sleep, but only the probes can find that the whole world repeats.
    const mayPlan = probes.takeNews() && !this.#backend.shortcut?.isTaken;
    const stretch = mayPlan ? this.#plan(stepper, period, mostTiles) : undefined;
    if (!stretch) {
      probes.startIfDue(pacer.longestUncut);
      return 0;
    }
    const { tiles, trusted, passes } = stretch;
    // All in one go, so that no picture is taken while there are wrong cells.
    await pacer.runUncut(passes.cost + UPKEEP * tiles.length, passCount, () => {
      probes.freeSlots(tiles.length);
      copies.keep(tiles, 0);
      for (let done = 0; done < period; done += stepper.generations) {
        passes.run(generation + done);
        this.#backend.swap();
      }
      probes.noteStretch(tiles, copies.mend(tiles, trusted));
      this.#activeTiles.noteStretch(tiles, period);
      this.#onChange(tiles, generation + period);
    });
    return period;
  }

  /** Plans the next period, or gives nothing if plain passes would be as quick. */
  #plan(stepper: Stepper, period: number, mostTiles: number): Stretch | undefined {
    const awake = this.#map.awakeCount <= mostTiles ? this.#map.awakeIn(period) : undefined;
    if (!awake || awake.size === 0) return undefined;
    const sources = this.#map.sourcesOf(awake, period);
    if (sources.size > mostTiles) return undefined;
    // A list that the back end has seen before needs no upload.
    if (sources.size !== this.#lastTiles.length || !this.#lastTiles.every((key) => sources.has(key)))
      this.#lastTiles = Uint32Array.from(sources.keys()).sort();
    const tiles = this.#lastTiles;
    const boxesIn = (region: TileBoxes): Int32Array<ArrayBuffer> =>
      new Int32Array(tiles).map((key) => region.get(key) ?? EMPTY_BOX);
    const passes = stepper.within?.(tiles, boxesIn(sources)) ?? {
      cost: tiles.length,
      run: (generation) => stepper.run(tiles, generation),
    };
    const isQuicker = passes.cost + UPKEEP * tiles.length + PLANNING < this.#activeTiles.count;
    return isQuicker ? { tiles, trusted: boxesIn(awake), passes } : undefined;
  }
}
