// Pictures of a tree. Up to a tile's size, blocks get their tones as on any engine. A larger one is shaded as if it
// were a tile, with its counts scaled to suit, so that the look is the same from any height.

import { scramble } from '../../base/bits.ts';
import { clamp, grown, intersect, type Point, type Rect } from '../../base/geometry.ts';
import { TILE_LEVEL, TILE_SIDE } from '../../cells/tiles.ts';
import { LEAF_SIDE, type Root } from '../../cells/tree/quadtree.ts';
import { boundsOfTree, occupiedRow, plainRect } from '../../cells/tree/tree-measures.ts';
import type { Rule } from '../../rules/rule.ts';
import { CpuSampler } from '../cpu-sampler.ts';
import { bandsAt, isToneState, type Sample, type SampleRequest } from '../sampling.ts';
import { BlockGrid } from './block-grid.ts';
import { cropped, leapt } from './roots.ts';
import { changesBetween, stateInBlock, typicalStateOf } from './square-facts.ts';
import type { Store } from './store.ts';

export interface TreeSampleRequest extends Omit<SampleRequest, 'window'> {
  readonly area: Rect;
  readonly level: number;
}

/** Its window is all of a grid of its own, whose corner is at `origin`. */
export interface TreeSample extends Sample {
  readonly origin: Point;
}

/** The sampler follows blocks from one picture to the next in a grid of this side, round which the plane is wrapped. */
const GRID_LEVEL = 30;
const GRID = { size: { width: 2 ** GRID_LEVEL, height: 2 ** GRID_LEVEL }, edges: 'open' } as const;
/** What a thin line of changes, such as a stream of gliders, can earn a block that is larger than a tile. */
const MOST_ACTIVITY_OF_A_LINE = 64;
/** The least tone of a block at the edge of life, from the first level above a tile's. */
const OUTLINE_TONES = { first: 50, step: 25, last: 150 };
/** Round the life, for its light and its trails. */
const SPARE_BLOCKS = 48;

function stateTonesIn(store: Store, grid: BlockGrid, squares: Int32Array): Uint8Array {
  const tones = new Uint8Array(grid.length);
  const side = 2 ** grid.level;
  const first = { x: Number(BigInt.asUintN(16, grid.first.x)), y: Number(BigInt.asUintN(16, grid.first.y)) };
  if (grid.isCoarse) {
    grid.fill(
      tones,
      squares,
      undefined,
      (index) => (tones[index] = typicalStateOf(store, squares[index], grid.level)),
    );
    return tones;
  }
  squares.forEach((square, index) => {
    if (square === 0) return;
    const rows = store.rows(square);
    const place = grid.placeOf(index);
    for (let y = 0; y < LEAF_SIDE; y += side) {
      for (let x = 0; x < LEAF_SIDE; x += side) {
        const at = place + (y / side) * grid.width + x / side;
        const dice = scramble(first.x + (at % grid.width) + ((first.y + at / grid.width) << 16));
        tones[at] = stateInBlock(rows, x, y, side, dice);
      }
    }
  });
  return tones;
}

/** A block's count, as if it were no larger than a tile. Nothing that has life comes to 0. */
function asInTile(count: number, level: number): number {
  return level <= TILE_LEVEL
    ? count
    : clamp(Math.round(count / 4 ** (level - TILE_LEVEL)) || 1, 1, TILE_SIDE ** 2);
}

/** A whole square's activity is judged from how many of its cells are changing. */
function coarseActivity(changes: number, level: number): number {
  if (changes === 0) return 0;
  const asLine = Math.min(MOST_ACTIVITY_OF_A_LINE, changes / 2 ** Math.max(0, level - TILE_LEVEL));
  const most = bandsAt(Math.min(level, TILE_LEVEL)) * 2 ** Math.min(level, TILE_LEVEL);
  // Changing cells come in clumps, and share their columns more as a block fills.
  return Math.ceil(most * (1 - Math.exp((-0.6 * Math.max(asLine, asInTile(changes, level))) / most)));
}

/** `later` are the same squares two generations on, under a rule whose changing cells are found in that way. */
function activityIn(
  store: Store,
  grid: BlockGrid,
  now: Int32Array,
  later: Int32Array | undefined,
): Uint16Array {
  const activity = new Uint16Array(grid.length);
  const bandRows = grid.isCoarse ? 0 : 2 ** grid.level / bandsAt(grid.level);
  const before = new Uint16Array(LEAF_SIDE);
  grid.fill(activity, now, later, (index) => {
    if (grid.isCoarse) {
      const changes = later
        ? changesBetween(store, now[index], later[index], grid.level)
        : store.count(now[index]);
      activity[index] = coarseActivity(changes, grid.level);
      return;
    }
    if (later) before.set(store.rows(later[index]));
    const rows = store.rows(now[index]);
    const place = grid.placeOf(index);
    for (let y = 0, band = 0; y < LEAF_SIDE; y++) {
      // Where there are dying states, they are what changes.
      band |= store.planes > 1 ? occupiedRow(rows, y) & ~rows[y] : rows[y] ^ before[y];
      if ((y + 1) % bandRows > 0) continue;
      grid.addRow(activity, place, y, band);
      band = 0;
    }
  });
  return activity;
}

/**
 * Ash is dim, and from afar a trail of it is one block wide and would be lost. So blocks that border on empty space are
 * lit, a little more with each level, which also draws the outline of a shape.
 */
function outline(tones: Uint8Array, squares: Int32Array, width: number, level: number): void {
  const least = Math.min(
    OUTLINE_TONES.last,
    OUTLINE_TONES.first + OUTLINE_TONES.step * (level - TILE_LEVEL - 1),
  );
  for (let at = width; at < squares.length - width; at++) {
    if (squares[at] === 0 || tones[at] >= least) continue;
    if (!squares[at - 1] || !squares[at + 1] || !squares[at - width] || !squares[at + width])
      tones[at] = least;
  }
}

export class TreeSampler {
  readonly #sampler = new CpuSampler();
  /** By film, the level of its last sample. */
  readonly #levels = new Map<string, number>();

  /** The box of each root's cells. */
  readonly #boxes = new WeakMap<Root, Rect | undefined>();

  sample(store: Store, root: Root, rule: Rule, { area, level, ...request }: TreeSampleRequest): TreeSample {
    const grid = new BlockGrid(store, this.#partWithLife(store, root, area, level), level);
    const { width, height, origin } = grid;
    const placing = {
      window: { level, x: 0, y: 0, width, height },
      worldSize: { width: width * 2 ** level, height: height * 2 ** level },
      origin,
    };
    const squares = grid.squaresOf(root);
    if (isToneState(rule)) return { ...placing, tones: stateTonesIn(store, grid, squares) };

    const readActivity = (): Uint16Array => {
      if (rule.kind !== 'binary' || rule.states > 2) return activityIn(store, grid, squares, undefined);
      const inSight = cropped(
        store,
        root,
        grown({ ...origin, ...placing.worldSize }, Math.max(LEAF_SIDE, 2 ** level)),
      );
      return activityIn(store, grid, squares, grid.squaresOf(leapt(store, inSight, 1, 'picture', Infinity)));
    };
    const blocks = grid.count(new Uint32Array(grid.length), squares, false, (count) =>
      asInTile(count, level),
    );
    const shaded = Math.min(level, TILE_LEVEL);
    const [x, y] = [grid.first.x, grid.first.y].map((place) =>
      Number(BigInt.asUintN(GRID_LEVEL - shaded, place)),
    );
    // Above a tile's size, the sampler cannot tell that the scale has changed.
    const before = this.#levels.get(request.sequel?.follows ?? '') ?? level;
    const sequel = before === level || Math.max(before, level) <= TILE_LEVEL ? request.sequel : undefined;
    const { tones } = this.#sampler.sample(
      { ...request, sequel, window: { level: shaded, x, y, width, height } },
      { ...GRID, rule },
      { blocks, readActivity, readTile: () => [] },
    );
    if (level > TILE_LEVEL) outline(tones as Uint8Array, squares, width, level);
    if (request.film) this.#levels.set(request.film, level);
    return { ...placing, tones };
  }

  /** Empty space costs as much to shade as life does. */
  #partWithLife(store: Store, root: Root, area: Rect, level: number): Rect {
    if (!this.#boxes.has(root)) {
      const exact = boundsOfTree(store.treeOf(root));
      this.#boxes.set(root, exact && plainRect(exact));
    }
    const life = this.#boxes.get(root);
    const margin = Math.max(TILE_SIDE, SPARE_BLOCKS * 2 ** level);
    return (life && intersect(area, grown(life, margin))) ?? { ...area, width: 1, height: 1 };
  }
}
