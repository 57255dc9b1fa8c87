// HashLife, which Bill Gosper described in 1984: any pattern on the open plane, at any generation.
//
// The plane is a quadtree in which equal squares are one. Nothing travels faster than light, so the cells of a square 2ⁿ
// wide decide its middle half 2ⁿ⁻² generations later. That is its result, which is worked out once, from those of thirteen
// smaller squares. Where a pattern repeats itself in space or in time, nearly every result is already known, and a leap of
// a trillion generations costs little more than one of a thousand. In chaos hardly any is, and a grid is far quicker.
//
// `recursion.ts` prints that work as WebAssembly, with `leaf-kinds.ts` at its bottom, and `store.ts` owns the memory. When
// time or memory runs out, the recursion is simply abandoned. Begun again, it finds the results that it had, and is back
// where it was at once.

import { tooLarge } from '../../base/errors.ts';
import type { Point, Rect, Size } from '../../base/geometry.ts';
import { CellMap } from '../../cells/cell-map.ts';
import { planeBitsOf, type Tile } from '../../cells/tiles.ts';
import {
  copyTree,
  isQuadtree,
  LEAF_SIDE,
  LOWEST_ROOT_LEVEL,
  type Quadtree,
  quadtreeOf,
  type Root,
  type Tree,
  treeOf,
} from '../../cells/tree/quadtree.ts';
import {
  type BigPoint,
  type BigRect,
  boundsOfTree,
  stateInLeaf,
  tileCountOf,
} from '../../cells/tree/tree-measures.ts';
import { looseTilesOf, plant, tileOfSquare, tileSquaresIn } from '../../cells/tree/tree-tiles.ts';
import type { Fingerprint } from '../engine.ts';
import { BlockGrid } from './block-grid.ts';
import { LeapSizer, type Pace } from './leap-sizer.ts';
import { type HashableRule, LONGEST_STEP } from './reach.ts';
import { flipped, leapt, trimmed } from './roots.ts';
import { exactPopulationOf, hashOfSquare } from './square-facts.ts';
import { FULL, LATE, Store } from './store.ts';
import { type TreeSample, TreeSampler, type TreeSampleRequest } from './tree-sampler.ts';

/** A cell map, as it can cross to a worker. */
export interface PlacedTiles {
  readonly origin: Point;
  readonly tiles: ReadonlyMap<number, Tile>;
}

/** A rectangle of tiles, counted from the tree's centre. */
export interface TileRange {
  readonly first: BigPoint;
  readonly size: Size;
}

export interface Progress {
  readonly generations: bigint;
  /** Those of a leap that is under way. */
  readonly pending: bigint;
}

/** The share of the memory that a collection may fill with what could be useful. */
const KEPT_SHARE = 0.5;
const EMPTY: Root = { level: LOWEST_ROOT_LEVEL, root: 0 };

function plantIn(store: Store, { origin, tiles }: PlacedTiles): Root {
  return plant(looseTilesOf({ origin, cells: new CellMap(tiles) }), store);
}

/** A leaf without the states that a rule lacks. */
function withinStates(rows: Uint16Array, states: number): Uint16Array {
  const kept = new Uint16Array(rows.length);
  for (let cell = 0; cell < LEAF_SIDE ** 2; cell++) {
    const x = cell % LEAF_SIDE;
    const state = stateInLeaf(rows, x, cell >> 4);
    for (
      let bits = state < states ? planeBitsOf(state) : 0, at = cell >> 4;
      bits !== 0;
      bits >>= 1, at += LEAF_SIDE
    )
      kept[at] |= (bits & 1) << x;
  }
  return kept;
}

/** One world. Parameters and answers are plain data, and a call that fails changes nothing. `load` comes first. */
export class HashLife {
  #rule!: HashableRule;
  #mebibytes = 0;
  #store!: Store;
  #root = EMPTY;
  #leaps = new LeapSizer();
  readonly #sampler = new TreeSampler();

  /** Under the same rule, all that has been learnt is kept. */
  load(rule: HashableRule, cells: Quadtree | PlacedTiles, mebibytes: number): void {
    this.#replace(rule, mebibytes, (store) =>
      isQuadtree(cells) ? copyTree(treeOf(cells), store) : plantIn(store, cells),
    );
  }

  setRule(rule: HashableRule): void {
    const change =
      rule.states < this.#rule.states
        ? (rows: Uint16Array): Uint16Array => withinStates(rows, rule.states)
        : undefined;
    this.#replace(rule, this.#mebibytes, (store) => copyTree(this.#tree, store, change));
  }

  flip(flips: PlacedTiles): void {
    this.#root = this.#withRoom((store) => flipped(store, this.#root, plantIn(store, flips)));
    this.#store.abandon('world');
  }

  /** Advances by at most `by`, in about that time. That may be by nothing, and the work done then counts next time. */
  advance(by: bigint, milliseconds: number, pace: Pace): Progress {
    // Nothing comes of nothing, however long it is given.
    if (this.#root.root === 0) return { generations: by, pending: 0n };
    if (by > LONGEST_STEP) throw tooLarge('HashLife goes at most 2^990 generations in one step.');
    const deadline = performance.now() + milliseconds;
    let generations = 0n;
    try {
      do {
        const power = this.#leaps.powerFor(by - generations, pace);
        const start = performance.now();
        const outcome = this.#tryLeap(power, deadline);
        this.#leaps.note(power, performance.now() - start, outcome, pace);
        if (outcome === 'late') return { generations, pending: 1n << BigInt(power) };
        if (outcome === 'done') generations += 1n << BigInt(power);
      } while (generations < by && performance.now() < deadline);
    } catch (error) {
      // The cells have moved on, which the caller must hear of. The next call meets the same limit.
      if (generations === 0n) throw error;
    }
    return { generations, pending: 0n };
  }

  trace(count: number): Fingerprint[] {
    const fingerprints: Fingerprint[] = [];
    try {
      while (fingerprints.length < count) {
        const [next, fingerprint] = this.#withRoom((store) => {
          const root = leapt(store, this.#root, 0, 'world', Infinity);
          return [root, this.#fingerprintOf(root)];
        });
        this.#root = next;
        fingerprints.push(fingerprint);
      }
    } catch (error) {
      if (fingerprints.length === 0) throw error;
    }
    return fingerprints;
  }

  fingerprint(): Fingerprint {
    return this.#withRoom(() => this.#fingerprintOf(this.#root));
  }

  population(): bigint {
    return exactPopulationOf(this.#store, this.#root);
  }

  bounds(): BigRect | undefined {
    return boundsOfTree(this.#tree);
  }

  tileCount(): number {
    return tileCountOf(this.#tree);
  }

  quadtree(): Quadtree {
    return quadtreeOf(this.#tree);
  }

  occupiedTiles({ first, size }: TileRange): number[] {
    return [...tileSquaresIn(this.#tree, first, size).keys()];
  }

  readTiles({ first, size }: TileRange, keys: readonly number[]): Map<number, Tile> {
    const tree = this.#tree;
    const squares = tileSquaresIn(tree, first, size);
    return new Map(keys.map((key) => [key, tileOfSquare(tree, squares.get(key) ?? 0)]));
  }

  /** See `Engine.readBlocks`. They cover the area, and may go a little beyond it. */
  blocks(area: Rect, level: number, oddOnly: boolean): Size & { origin: Point; values: Float64Array } {
    return this.#withRoom((store) => {
      const grid = new BlockGrid(store, area, level);
      const { origin, width, height } = grid;
      return {
        origin,
        width,
        height,
        values: grid.count(new Float64Array(grid.length), grid.squaresOf(this.#root), oddOnly),
      };
    });
  }

  sample(request: TreeSampleRequest): TreeSample {
    return this.#withRoom((store) => this.#sampler.sample(store, this.#root, this.#rule, request));
  }

  usage(): { bytes: number; collections: number } {
    return { bytes: this.#store.byteLength, collections: this.#store.collections };
  }

  get #tree(): Tree {
    return this.#store.treeOf(this.#root);
  }

  #fingerprintOf({ level, root }: Root): Fingerprint {
    return { population: this.#store.count(root), hash: hashOfSquare(this.#store, root, level) };
  }

  #replace(rule: HashableRule, mebibytes: number, make: (store: Store) => Root): void {
    const makeTrimmed = (store: Store): Root => trimmed(store, make(store));
    if (rule.id === this.#rule?.id && mebibytes === this.#mebibytes) this.#root = this.#withRoom(makeTrimmed);
    else {
      const store = new Store(rule, mebibytes * 2 ** 20);
      try {
        this.#root = makeTrimmed(store);
      } catch (error) {
        throw error === FULL ? tooLarge(lackOfMemory(mebibytes)) : error;
      }
      this.#store = store;
    }
    this.#store.abandon('world');
    this.#rule = rule;
    this.#mebibytes = mebibytes;
    this.#leaps = new LeapSizer();
  }

  #tryLeap(power: number, deadline: number): 'done' | 'late' | 'too-long' {
    for (;;) {
      try {
        this.#root = leapt(this.#store, this.#root, power, 'world', deadline);
        return 'done';
      } catch (error) {
        if (error === LATE) return 'late';
        if (error !== FULL) throw error;
      }
      if (this.#collect(KEPT_SHARE)) continue;
      // What the leap has in hand fills the memory by itself. A shorter one needs less.
      this.#store.abandon('world');
      if (power > 0 && this.#collect(0)) return 'too-long';
      throw tooLarge(lackOfMemory(this.#mebibytes));
    }
  }

  /** Does work that makes squares, again if the memory fills meanwhile. It must begin from `#root` each time. */
  #withRoom<T>(work: (store: Store) => T): T {
    for (let tries = 0; ; tries++) {
      try {
        return work(this.#store);
      } catch (error) {
        if (error !== FULL) throw error;
      }
      this.#store.abandon('picture');
      if (tries === 2) throw tooLarge(lackOfMemory(this.#mebibytes));
      if (tries === 1) this.#store.abandon('world');
      this.#collect(tries === 0 ? KEPT_SHARE : 0);
    }
  }

  #collect(share: number): boolean {
    const roots = Int32Array.of(this.#root.root);
    const hasRoom = this.#store.collect(roots, share);
    this.#root = { level: this.#root.level, root: roots[0] };
    return hasRoom;
  }
}

function lackOfMemory(mebibytes: number): string {
  return `The pattern needs more than the ${mebibytes} MiB that HashLife may use. Allow it more, with the option memory.`;
}
