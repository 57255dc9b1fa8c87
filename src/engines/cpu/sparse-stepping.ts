// Once a soup has burnt down, a few per cent of it is awake, scattered over every tile. A copy of the world in quads then
// steps many times faster than the tiles do, though several times slower while all is awake. So the engine tries one now and
// then, and keeps it while it pays. The front buffer is brought up to date from it only when somebody looks.

import { popCount } from '../../base/bits.ts';
import { clamp } from '../../base/geometry.ts';
import { sizeInTiles, TILE_PLANE_WORDS, TILE_SIDE } from '../../cells/tiles.ts';
import { phaseCount } from '../../rules/binary/phases.ts';
import { isIsotropic } from '../../rules/binary/properties.ts';
import { type BinarySetup, isOfKind, kernelKeyOf, type Setup } from '../engine.ts';
import type { Shortcut, ShortcutStep, TileList } from '../tiled/backend.ts';
import type { CellMemory } from './cell-memory.ts';
import { PASS, QUAD_ROWS, STRIP_WIDTH } from './quads/quad-layout.ts';
import { QuadWorld } from './quads/quad-world.ts';

const TILE_QUADS = TILE_SIDE ** 2 / (STRIP_WIDTH * QUAD_ROWS);
/** A pass over a quad that is awake, with its share of margins, takes as long as this share of a generation of a tile. */
const QUAD_COST = 11 / TILE_QUADS;
/** What a plain pass costs besides its tiles, in tiles. It makes quads pay sooner in a small world. */
const PASS_OVERHEAD = 3;
/** The work between two returns to the engine, in generations of a tile. */
const STEP_COST = 2000;
/** A smaller world gains too little, and a larger one's copy would take too much memory. */
const TILES = { fewest: 4, most: 4096 };
const SHORTEST_SIDE = 64;
/** Making the copy costs about 50 generations. So many are waited before trying one, and more while it does not pay. */
const WAITS = { afterChange: 48, afterSmallSoup: 400, afterSoup: 1050, longest: 64_000 };
/** A copy that costs less than this many times as much as plain passes is soon tried again. */
const NEARLY_PAYING = 2.5;
/** Plain passes are taken to be quicker by this power of their threads. Quads have one. */
const THREAD_GAIN = 0.7;
/** A step this long pays for a new copy by itself. */
const LONG_STEP = 480;
const SHORTEST_STEP = 24;
/** Life's ash has 3% of its cells alive. */
const SOUP_DENSITY = 0.12;
const SAMPLED_WORDS = 101;

function suitsQuads(setup: Setup): setup is BinarySetup {
  const tiles = sizeInTiles(setup.size);
  const count = tiles.width * tiles.height;
  if (
    count < TILES.fewest ||
    count > TILES.most ||
    Math.min(setup.size.width, setup.size.height) < SHORTEST_SIDE
  )
    return false;
  return (
    isOfKind(setup, 'binary') &&
    setup.rule.states === 2 &&
    phaseCount(setup.rule) === 1 &&
    isIsotropic(setup.rule)
  );
}

export class SparseStepping implements Shortcut {
  readonly stride = PASS;
  isTaken = false;
  readonly #cells: CellMemory;
  #for: { setup: Setup; suits: boolean; world?: QuadWorld } | undefined;
  /** The tiles in which the front buffer is behind the copy. */
  readonly #stale = new Set<number>();
  #wait = WAITS.afterChange;
  #generationsToWait = WAITS.afterChange;
  /** Whether the last copy was still paying when it was dropped. */
  #wasPaying = false;
  #passesMade = 0;

  constructor(cells: CellMemory) {
    this.#cells = cells;
  }

  /** Call it before the front buffer is read. */
  flush(): void {
    for (const key of this.#stale) {
      this.#for!.world!.readTile(key, this.#cells.tile);
      this.#cells.writeTile(key);
    }
    this.#stale.clear();
  }

  /** Call it before the front buffer changes in any other way. */
  drop(): void {
    if (!this.isTaken) return;
    this.flush();
    this.isTaken = false;
    this.#wasPaying = true;
    // Steps of odd lengths, or an edit at every frame, would have it made again and again.
    const wasWasted = this.#passesMade * PASS < LONG_STEP / 2;
    this.#wait = wasWasted ? Math.min(WAITS.longest, 2 * this.#wait) : WAITS.afterChange;
    this.#generationsToWait = this.#wait;
  }

  noteSoup(): void {
    const { size, seats } = this.#cells;
    const isSmall = size.width * size.height < 2 * PASS_OVERHEAD * TILE_SIDE ** 2;
    this.drop();
    this.#wasPaying = false;
    this.#generationsToWait = this.#wait = isSmall
      ? WAITS.afterSmallSoup
      : WAITS.afterSoup * seats ** (THREAD_GAIN / 2);
  }

  /** Call it before those tiles are written. Many crowded ones are most likely a soup from a file. */
  noteWriting(words: Uint32Array): void {
    this.drop();
    if (words.length < TILES.fewest * TILE_PLANE_WORDS) return;
    const stride = Math.floor(words.length / SAMPLED_WORDS);
    let alive = 0;
    for (let index = 0; index < SAMPLED_WORDS; index++) alive += popCount(words[index * stride]);
    if (alive > SOUP_DENSITY * 32 * SAMPLED_WORDS) this.noteSoup();
  }

  notePassed(generations: number): void {
    this.#generationsToWait -= generations;
  }

  consider(setup: Setup, limit: number, tilesWithLife: () => TileList): number {
    if (this.#for?.setup !== setup) {
      this.drop();
      const isAlike = this.#for && kernelKeyOf(this.#for.setup) === kernelKeyOf(setup);
      this.#for = { setup, suits: suitsQuads(setup), world: isAlike ? this.#for!.world : undefined };
    }
    const isDue = this.#generationsToWait <= 0 || (this.#wasPaying && limit >= LONG_STEP);
    if (this.isTaken || !isDue || !this.#for.suits || limit < SHORTEST_STEP) return limit;
    // Left to the end of the step, these odd generations would cost the copy.
    if (limit % PASS !== 0) return limit % PASS;
    this.#for.world ??= new QuadWorld(setup as BinarySetup);
    this.#for.world.load(tilesWithLife(), (key) => this.#cells.readTile(key));
    this.isTaken = true;
    this.#passesMade = 0;
    return limit;
  }

  step(limit: number, plainTiles: number): ShortcutStep {
    const world = this.#for!.world!;
    const passCost = QUAD_COST * world.countAwake();
    const threads = clamp(plainTiles / 4, 1, this.#cells.seats);
    // All is awake at first, so only the passes after that show what it costs, against plain ones.
    const ratio =
      this.#passesMade === 0
        ? 0
        : (passCost * threads ** THREAD_GAIN) / (PASS * (plainTiles + PASS_OVERHEAD));
    const most = this.#passesMade === 0 ? 1 : clamp(Math.floor(STEP_COST / passCost), 1, STEP_COST);
    const wanted = Math.min(most, Math.floor(limit / PASS));
    const passes = ratio < 1 ? world.run(wanted) : 0;
    const tiles = world.takeSteppedTiles();
    for (const key of tiles) this.#stale.add(key);
    this.#passesMade += passes;
    if (passes < wanted) this.#giveUp(ratio > 0 && ratio < NEARLY_PAYING);
    return { generations: passes * PASS, tiles: Uint32Array.from(tiles), cost: passes * passCost };
  }

  #giveUp(isClose: boolean): void {
    const before = this.#wait;
    this.drop();
    this.#wasPaying = false;
    this.#wait = Math.min(WAITS.longest, before * (isClose ? 1.4 : 4));
    this.#generationsToWait = Math.max(this.#wait - before, this.#wait / 4);
  }
}
