// A universe that is kept by HashLife, as a tree. It is always the open plane. Places are plain numbers here, so beyond
// 2⁵³ its box and its pictures are rounded, though no cell is.

import { tooLarge } from '../../base/errors.ts';
import {
  contains,
  enclosing,
  formatSize,
  grown,
  intersect,
  MAX_SIDE,
  type Rect,
} from '../../base/geometry.ts';
import { CellMap } from '../../cells/cell-map.ts';
import type { PlacedCells } from '../../cells/placed-cells.ts';
import { planesFor, TILE_LEVEL, TILE_PLANE_WORDS, TILE_SIDE } from '../../cells/tiles.ts';
import { bytesOfQuadtree, isQuadtree, type Quadtree } from '../../cells/tree/quadtree.ts';
import { plainRect } from '../../cells/tree/tree-measures.ts';
import { cornerOfSquare, squaresOver } from '../../cells/tree/tree-tiles.ts';
import { MAX_CELL_BYTES } from '../../cells/tree/unfolded.ts';
import type { Fingerprint } from '../../engines/engine.ts';
import type { Pace } from '../../engines/hashlife/leap-sizer.ts';
import { type HashLifeHandle, openHashLife, openHashLifeHere } from '../../engines/hashlife/open-hashlife.ts';
import { type HashableRule, MEMORY } from '../../engines/hashlife/reach.ts';
import { MEBIBYTE } from '../../formats/limits.ts';
import { FURTHEST } from '../../topology/topology.ts';
import { extentOf } from '../extent.ts';
import type { CellWindow, Glance, Universe, WindowNeeds, WorldSetup } from '../universe.ts';

const ONE_CELL: Rect = { x: 0, y: 0, width: 1, height: 1 };
const WITHIN_REACH = grown(ONE_CELL, FURTHEST + MAX_SIDE);

function fitsWindow(area: Rect): boolean {
  const { width, height } = squaresOver(area, TILE_LEVEL).size;
  return Math.max(width, height) * TILE_SIDE <= MAX_SIDE;
}

export class HashedUniverse implements Universe {
  readonly hashScheme = 'tree';
  setup!: WorldSetup;
  generation = 0n;
  extent!: Rect;
  /** The generations of a leap that is under way. */
  pending = 0n;
  /** What the next `restore` allows it. */
  mebibytes: number = MEMORY.usual;
  readonly #engine: HashLifeHandle;
  #isLoaded = false;
  /** The last window on all the life. It stays while it serves, so that what is read through it can be compared. */
  #whole: Rect | undefined;

  /** Work that reads cells back at every turn wants it `here`, on its own thread. */
  static async open(where: 'here' | 'aside' = 'aside'): Promise<HashedUniverse> {
    return new HashedUniverse(await (where === 'here' ? openHashLifeHere() : openHashLife()));
  }

  private constructor(engine: HashLifeHandle) {
    this.#engine = engine;
  }

  get isIntact(): boolean {
    return this.#isLoaded && !this.hasEnded;
  }

  /** Its worker has died, and it is of no more use. */
  get hasEnded(): boolean {
    return this.#engine.hasEnded;
  }

  async restore(setup: WorldSetup, contents: PlacedCells | Quadtree, generation: bigint): Promise<void> {
    const cells = isQuadtree(contents) ? contents : { origin: contents.origin, tiles: contents.cells.tiles };
    await this.#engine.call('load', setup.rule as HashableRule, cells, this.mebibytes);
    this.setup = setup;
    this.generation = generation;
    this.#isLoaded = true;
    await this.bounds();
  }

  /** Only to another rule that it can run. */
  async reconfigure(setup: WorldSetup): Promise<void> {
    await this.#engine.call('setRule', setup.rule as HashableRule);
    this.setup = setup;
  }

  async advance(by: bigint, milliseconds: number, pace: Pace = 'jump'): Promise<void> {
    const { generations, pending } = await this.#engine.call('advance', by, milliseconds, pace);
    this.generation += generations;
    this.pending = pending;
  }

  async trace(count: number): Promise<Fingerprint[]> {
    const fingerprints = await this.#engine.call('trace', count);
    this.generation += BigInt(fingerprints.length);
    this.pending = 0n;
    return fingerprints;
  }

  flip({ origin, cells }: PlacedCells): Promise<void> {
    return this.#engine.call('flip', { origin, tiles: cells.tiles });
  }

  population(): Promise<bigint> {
    return this.#engine.call('population');
  }

  async bounds(): Promise<Rect | undefined> {
    const exact = await this.#engine.call('bounds');
    const life = exact && plainRect(exact);
    this.extent = extentOf(this.setup, life, this.extent);
    return life;
  }

  /** How many tiles its cells would take in a grid. */
  tileCount(): Promise<number> {
    return this.#engine.call('tileCount');
  }

  fingerprint(): Promise<Fingerprint> {
    return this.#engine.call('fingerprint');
  }

  async contents(mostBytes = Infinity): Promise<Quadtree | undefined> {
    const tree = await this.#engine.call('quadtree');
    return bytesOfQuadtree(tree) <= mostBytes ? tree : undefined;
  }

  async window(needs?: WindowNeeds): Promise<CellWindow> {
    const area = needs ? await this.#areaFor(needs) : await this.#wholeArea();
    if (!contains(WITHIN_REACH, area))
      throw tooLarge(
        'Those cells are too far out to be worked on one by one: the limit is 2⁵¹ from the middle.',
      );
    if (!fitsWindow(area)) {
      const limit = `Cells can be listed or changed in an area of up to ${MAX_SIDE - TILE_SIDE} a side`;
      throw tooLarge(`${limit}, and this would take ${formatSize(area)}. Select a part.`);
    }
    const range = squaresOver(area, TILE_LEVEL);
    const { rule, edges } = this.setup;
    const readTiles = async (keys: readonly number[]): Promise<CellMap> => {
      if (keys.length * planesFor(rule.states) * TILE_PLANE_WORDS * 4 > MAX_CELL_BYTES)
        throw tooLarge(`Those cells would take more than ${MAX_CELL_BYTES / MEBIBYTE} MiB. Select a part.`);
      return new CellMap(await this.#engine.call('readTiles', range, keys));
    };
    return {
      rule,
      edges,
      size: { width: range.size.width * TILE_SIDE, height: range.size.height * TILE_SIDE },
      origin: cornerOfSquare(range.first, TILE_LEVEL),
      occupiedTiles: () => this.#engine.call('occupiedTiles', range),
      readTiles,
    };
  }

  async peek<T>(use: (glance: Glance) => Promise<T>): Promise<T | undefined> {
    if (!this.isIntact) return undefined;
    return use({
      setup: this.setup,
      sample: ({ area = ONE_CELL, ...request }) => this.#engine.call('sample', { ...request, area }),
      blocks: (area, level, oddOnly = false) => this.#engine.call('blocks', area, level, oddOnly),
    });
  }

  /** Gives back its memory. */
  async forget(): Promise<void> {
    if (!this.isIntact) return;
    this.#isLoaded = false;
    await this.#engine.renew();
  }

  dispose(): void {
    this.#isLoaded = false;
    this.#engine.end();
  }

  /** Empty space need not be in the window to be read. */
  async #areaFor({ reads, draws }: WindowNeeds): Promise<Rect> {
    const around = (...rects: (Rect | undefined)[]): Rect => {
      const given = rects.filter((rect) => rect !== undefined);
      return given.length > 0 ? given.reduce(enclosing) : ONE_CELL;
    };
    if (fitsWindow(around(reads, draws))) return around(reads, draws);
    const life = await this.bounds();
    return around(reads && life && intersect(reads, life), draws);
  }

  async #wholeArea(): Promise<Rect> {
    const life = (await this.bounds()) ?? ONE_CELL;
    if (this.#whole && contains(this.#whole, grown(life, 1))) return this.#whole;
    const roomy = [TILE_SIDE, 1].map((margin) => grown(life, margin)).find(fitsWindow);
    this.#whole = roomy;
    return roomy ?? life;
  }
}
