import { Audience } from '../../base/audience.ts';
import { systemClock } from '../../base/clock.ts';
import type { ShapedSoup } from '../../cells/shaped-soup.ts';
import { type Soup, soupKeyOf } from '../../cells/soup.ts';
import { planesFor, TILE_PLANE_WORDS, type Tile, withPlanes } from '../../cells/tiles.ts';
import type { Rule } from '../../rules/rule.ts';
import type { Edges } from '../../topology/topology.ts';
import { type BlockWindow, windowWithin } from '../block-window.ts';
import type { Engine, EngineOptions, Fingerprint, Setup } from '../engine.ts';
import type { Sample, SampleRequest } from '../sampling.ts';
import { ActiveTiles } from './active-tiles.ts';
import {
  type Backend,
  type Kernels,
  PYRAMID_LEVEL,
  type Shortcut,
  type Stepper,
  type TileList,
} from './backend.ts';
import { Pacer } from './pacer.ts';
import { Pyramid } from './pyramid.ts';
import { Sleeper } from './sleeper.ts';

/** 8 MiB of cells cross to or from the device at a time. */
const TRANSFER_PLANES = 1024;

/** The part that the fast engines share: skipping what is empty or asleep, slicing work, and keeping the pyramid fresh. */
export class TiledEngine implements Engine {
  readonly #backend: Backend;
  readonly #kernels: Kernels;
  readonly #activeTiles: ActiveTiles;
  readonly #staysAwake: boolean;
  readonly #planes: number;
  #setup: Setup;
  /** The front buffer's generation, if stepping made it. In the middle of a step it is ahead of the world's. */
  #generation: number | undefined;
  readonly #audience = new Audience(systemClock);
  readonly #pacers = new WeakMap<Stepper, Pacer>();
  readonly #pyramid: Pyramid;
  readonly #sleeper: Sleeper;

  constructor(setup: Setup, backend: Backend, kernels: Kernels, { staysAwake = false }: EngineOptions = {}) {
    this.#staysAwake = staysAwake;
    this.#setup = setup;
    this.#backend = backend;
    this.#kernels = kernels;
    this.#planes = planesFor(setup.rule.states);
    this.#activeTiles = new ActiveTiles(setup);
    this.#pyramid = new Pyramid(backend, this.#activeTiles.all, this.#createPacer());
    this.#sleeper = new Sleeper(setup, backend, this.#activeTiles, (tiles, generation) => {
      this.#generation = generation;
      this.#pyramid.noteChanged(tiles);
    });
  }

  async setRule(rule: Rule, edges: Edges): Promise<void> {
    this.#setup = { ...this.#setup, rule, edges };
    this.#activeTiles.noteSetup(this.#setup);
    this.#sleeper.wakeAll(this.#setup);
  }

  async seed(soup: Soup): Promise<void> {
    const key = soupKeyOf(soup);
    const clearing = key.threshold === 0;
    const tiles = clearing ? this.#activeTiles.covering(0) : this.#activeTiles.all;
    await this.#seedTiles(tiles, (part) => this.#backend.seed(part, key));
    this.#activeTiles.noteSeeded(!clearing);
  }

  async seedShaped(soup: ShapedSoup): Promise<void> {
    await this.#seedTiles(this.#activeTiles.all, await this.#backend.shapedSeeder(soup));
    this.#activeTiles.noteSeeded(true);
  }

  async writeTiles(tiles: ReadonlyMap<number, Tile>): Promise<void> {
    this.#generation = undefined;
    const tileWords = this.#planes * TILE_PLANE_WORDS;
    for (const keys of this.#batches([...tiles.keys()])) {
      const words = new Uint32Array(keys.length * tileWords);
      keys.forEach((key, index) => words.set(withPlanes(tiles.get(key)!, this.#planes), index * tileWords));
      this.#backend.write(keys, words);
      this.#pyramid.noteChanged(keys);
      this.#activeTiles.noteWrite(keys);
      this.#sleeper.wake(keys);
      await this.#backend.finish();
    }
  }

  async readTiles(keys: readonly number[]): Promise<Map<number, Tile>> {
    const tileWords = this.#planes * TILE_PLANE_WORDS;
    const tiles = new Map<number, Tile>();
    for (const batch of this.#batches(keys)) {
      const words = await this.#backend.read(batch);
      batch.forEach((key, index) => tiles.set(key, words.slice(index * tileWords, (index + 1) * tileWords)));
      if (batch.length < keys.length) await this.#backend.finish();
    }
    return tiles;
  }

  step(count: number, generation: number, milliseconds = Infinity): Promise<number> {
    return this.#kernels.exclusively(async () => {
      const deadline = systemClock.now() + milliseconds;
      let [done, stepper]: [number, Stepper?] = [0];
      this.#sleeper.noteGeneration(generation);
      while (done < count && (done === 0 || systemClock.now() < deadline)) {
        done += this.#sleeper.jumpWithin(count - done);
        this.#generation = generation + done;
        if (done === count) break;
        if (!stepper || stepper.generations > count - done) {
          if (stepper) await this.#pacerOf(stepper).send();
          stepper = await this.#kernels.stepperFor(this.#setup, count - done);
        }
        done += await this.#advance(stepper, generation + done, count - done);
      }
      // Out of time, the caller will be back for more, and the device is left something to do meanwhile.
      if (!stepper) await this.#backend.finish();
      else await (done < count ? this.#pacerOf(stepper).send() : this.#pacerOf(stepper).drain());
      return done;
    });
  }

  async skipPeriods(count: number, generation: number): Promise<number> {
    this.#sleeper.noteGeneration(generation);
    const skipped = this.#sleeper.jumpWithin(count);
    if (skipped > 0) this.#generation = generation + skipped;
    return skipped;
  }

  fingerprint(): Promise<Fingerprint> {
    return this.#pyramid.fingerprint();
  }

  async trace(count: number, generation: number): Promise<Fingerprint[]> {
    const stepper = await this.#kernels.stepperFor(this.#setup, 1);
    this.#sleeper.noteGeneration(generation);
    try {
      return await this.#pyramid.trace(count, (done) => this.#pass(stepper, generation + done));
    } finally {
      await this.#pacerOf(stepper).drain();
    }
  }

  async readBlocks(window: BlockWindow): Promise<Uint32Array> {
    await this.#measureFor(window);
    return this.#backend.readBlocks(window);
  }

  async sample(request: SampleRequest): Promise<Sample> {
    this.#audience.notePicture();
    const window = windowWithin(
      request.window,
      this.#setup.size,
      this.#backend.longestSampleSide ?? Infinity,
    );
    await this.#measureFor(window);
    return this.#backend.sample(
      { ...request, window },
      this.#setup,
      () => this.#generation ?? request.generation,
    );
  }

  tune(): Promise<void> {
    return this.#kernels.tune(this.#setup);
  }

  async dispose(): Promise<void> {
    this.#backend.dispose();
  }

  /** Advances by a stretch of sleep, by the back end's shortcut or by plain passes, and says how far. */
  async #advance(stepper: Stepper, generation: number, limit: number): Promise<number> {
    if (this.#staysAwake) return this.#advancePlainly(stepper, generation, limit);
    const { shortcut } = this.#backend;
    const pacer = this.#pacerOf(stepper);
    const plainLimit = shortcut?.consider(this.#setup, limit, () => this.#activeTiles.covering(0)) ?? limit;
    let done = this.#sleeper.isDue(plainLimit)
      ? await this.#sleeper.advance(stepper, pacer, generation, plainLimit)
      : 0;
    if (shortcut?.isTaken) done = await this.#takeShortcut(shortcut, pacer, generation, limit);
    done ||= await this.#advancePlainly(stepper, generation, plainLimit);
    shortcut?.notePassed(done);
    return done;
  }

  async #takeShortcut(shortcut: Shortcut, pacer: Pacer, generation: number, limit: number): Promise<number> {
    // A probe whose time is stepped over is only dropped, which costs less than leaving the shortcut.
    const undisturbed = Math.max(shortcut.stride, this.#sleeper.generationsUndisturbed);
    const { generations, tiles, cost } = shortcut.step(Math.min(limit, undisturbed), this.#activeTiles.count);
    this.#activeTiles.noteStretch(tiles, generations);
    this.#noteStepped(tiles, generation, generations);
    await pacer.runTogether(cost, 1, () => undefined);
    return generations;
  }

  async #advancePlainly(stepper: Stepper, generation: number, limit: number): Promise<number> {
    // In a small world, deciding on each pass would cost as much as running it.
    const quiet = Math.min(
      limit,
      this.#activeTiles.generationsUnchanged,
      this.#sleeper.generationsUndisturbed,
    );
    const pacer = this.#pacerOf(stepper);
    const passes = Math.min(
      Math.floor(quiet / stepper.generations),
      pacer.passesAtOnce(this.#activeTiles.count),
    );
    const generations = Math.max(1, passes) * stepper.generations;
    const tiles = await (passes > 1
      ? this.#passes(stepper, generation, passes)
      : this.#pass(stepper, generation));
    // An empty world stays empty, however far it goes.
    return tiles.length === 0 ? limit : generations;
  }

  async #passes(stepper: Stepper, generation: number, count: number): Promise<TileList> {
    const generations = count * stepper.generations;
    const tiles = this.#activeTiles.take(generations);
    await this.#pacerOf(stepper).runTogether(tiles.length, count, () => {
      for (let done = 0; done < generations; done += stepper.generations) {
        stepper.run(tiles, generation + done);
        this.#backend.swap();
      }
      this.#noteStepped(tiles, generation, generations);
    });
    return tiles;
  }

  /**
   * Returns the tiles that it ran over, in order; all others are empty. Until the swap the front buffer is
   * untouched, so frames can be drawn between the slices of a pass.
   */
  async #pass(stepper: Stepper, generation: number): Promise<TileList> {
    if (this.#activeTiles.needsCountBefore(stepper.generations))
      this.#activeTiles.expectCount((await this.#pyramid.askForOccupiedTiles()).answer);
    const tiles = this.#activeTiles.take(stepper.generations);
    await this.#pacerOf(stepper).run(tiles, (part) => stepper.run(part, generation));
    this.#backend.swap();
    this.#noteStepped(tiles, generation, stepper.generations);
    return tiles;
  }

  #noteStepped(tiles: TileList, from: number, generations: number): void {
    this.#generation = from + generations;
    this.#pyramid.noteChanged(tiles);
    this.#sleeper.notePass(generations);
  }

  async #measureFor(window: BlockWindow): Promise<void> {
    if (window.level >= PYRAMID_LEVEL) await this.#pyramid.refresh();
  }

  *#batches(keys: readonly number[]): Generator<TileList> {
    const length = Math.floor(TRANSFER_PLANES / this.#planes);
    for (let start = 0; start < keys.length; start += length) {
      yield Uint32Array.from(keys.slice(start, start + length));
    }
  }

  #pacerOf(stepper: Stepper): Pacer {
    if (!this.#pacers.has(stepper)) this.#pacers.set(stepper, this.#createPacer(stepper.tileCost));
    return this.#pacers.get(stepper)!;
  }

  async #seedTiles(tiles: TileList, seedPart: (part: TileList) => void): Promise<void> {
    this.#generation = undefined;
    this.#sleeper.wakeAll();
    const pacer = this.#createPacer();
    await pacer.run(tiles, seedPart);
    await pacer.drain();
    this.#pyramid.noteChanged(tiles);
  }

  #createPacer(tileCost?: number): Pacer {
    return new Pacer(this.#backend, systemClock, this.#audience, tileCost);
  }
}
