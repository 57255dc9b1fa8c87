import { contains, MAX_SIDE, type Point, type Rect } from '../../base/geometry.ts';
import { CellMap } from '../../cells/cell-map.ts';
import { countedFrom, type PlacedCells } from '../../cells/placed-cells.ts';
import { occupiedWord, type Tile, TILE_PLANE_WORDS, TILE_SIDE } from '../../cells/tiles.ts';
import type { Setup } from '../../engines/engine.ts';
import { unboundedAxesOf } from '../../topology/topology.ts';

/** Most periods divide this, so most recordings are no longer. It is even, as a B0 rule's two phases need. */
export const STILL_INTERVAL = 12;

const EMPTY_TILE: Tile = new Uint32Array(TILE_PLANE_WORDS);

/** Sets a cell of `mask` wherever two tiles hold different states, and says whether they do anywhere. */
function markDifferences(mask: CellMap, key: number, a: Tile = EMPTY_TILE, b: Tile = EMPTY_TILE): boolean {
  const [long, short] = a.length >= b.length ? [a, b] : [b, a];
  let marks: Tile | undefined;
  for (let at = 0; at < long.length; at++) {
    const difference = long[at] ^ (at < short.length ? short[at] : 0);
    if (difference !== 0) (marks ??= mask.tileToWrite(key, 1))[at % TILE_PLANE_WORDS] |= difference;
  }
  return marks !== undefined;
}

function keysOf(a: CellMap, b: CellMap): Set<number> {
  return new Set([...a.tiles.keys(), ...b.tiles.keys()]);
}

/** A grid, and Golly's coordinates of its top left cell. */
type PlacedSetup = Setup & { readonly origin: Point };

function areaOf({ origin, size }: PlacedSetup): Rect {
  return { ...origin, ...size };
}

/** As long as it can be along an endless side. A window on such a world moves with its life, and differently in each engine. */
function widened({ origin, size, rule, edges }: PlacedSetup): PlacedSetup {
  const unbounded = unboundedAxesOf({ edges });
  const marginOf = (side: number): number => TILE_SIDE * Math.floor((MAX_SIDE - side) / 2 / TILE_SIDE);
  const across = unbounded.x ? marginOf(size.width) : 0;
  const down = unbounded.y ? marginOf(size.height) : 0;
  return {
    rule,
    edges,
    origin: { x: origin.x - across, y: origin.y - down },
    size: { width: size.width + 2 * across, height: size.height + 2 * down },
  };
}

/** What a world did over an unbroken run of generations. */
export class Recording {
  readonly setup: PlacedSetup;
  readonly start: number;
  readonly first: CellMap;
  /** The world after each `STILL_INTERVAL` generations. They share the tiles that are as in `first`. */
  readonly stills: CellMap[] = [];
  /** The cells that have been in more than one state. */
  readonly changed = new CellMap();
  /** How many generations have been added. */
  length = 0;

  constructor(cellWindow: PlacedSetup, start: number, first: PlacedCells) {
    this.setup = widened(cellWindow);
    this.start = start;
    this.first = countedFrom(this.setup.origin, first);
  }

  covers(cellWindow: PlacedSetup): boolean {
    return contains(areaOf(this.setup), areaOf(cellWindow));
  }

  /** Takes the next generation, from a window that it covers. */
  add(placed: PlacedCells): void {
    const cells = countedFrom(this.setup.origin, placed);
    const still = new CellMap(this.first.tiles);
    for (const key of keysOf(this.first, cells)) {
      const tile = cells.tiles.get(key);
      if (markDifferences(this.changed, key, this.first.tiles.get(key), tile))
        still.tiles.set(key, tile ?? EMPTY_TILE);
    }
    if (++this.length % STILL_INTERVAL === 0) this.stills.push(still);
  }

  /** The cells that the last still does not have as they were at first. */
  notBack(): CellMap {
    const mask = new CellMap();
    for (const [key, tile] of this.stills.at(-1)!.tiles) {
      const before = this.first.tiles.get(key);
      if (tile !== before) markDifferences(mask, key, before, tile);
    }
    return mask;
  }

  /** The cells that were occupied at any time. */
  envelope(): CellMap {
    const mask = new CellMap([...this.changed.tiles].map(([key, tile]) => [key, tile.slice()]));
    for (const [key, tile] of this.first.tiles) {
      const marks = mask.tileToWrite(key, 1);
      for (let index = 0; index < TILE_PLANE_WORDS; index++) marks[index] |= occupiedWord(tile, index);
    }
    return mask;
  }
}
