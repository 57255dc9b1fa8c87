import { withoutMarks } from '../census/marks.ts';
import { hasCode, tooLarge } from '../../base/errors.ts';
import { tickOf } from '../../base/generations.ts';
import { type Rect, rectOf, relativeTo } from '../../base/geometry.ts';
import { CellMap } from '../../cells/cell-map.ts';
import { isEmptyTile, type Tile } from '../../cells/tiles.ts';
import type { Rule } from '../../rules/rule.ts';
import { type Topology, wrapsOf } from '../../topology/topology.ts';
import { liftFromWorld } from '../../topology/transfer.ts';
import { tilesThatMatter } from '../../world/reading.ts';
import type { Universe } from '../../world/universe.ts';

/** As much as a full square of 8192 cells. */
const MOST_TILES = 1024;
/** Cells this near to each other across a seam may be one pattern. */
const SEAM_REACH = 64;

/** Cells to be identified, as plain data that can cross to a worker. */
export interface Subject {
  readonly rule: Rule;
  readonly tiles: ReadonlyMap<number, Tile>;
  readonly generation: number;
}

/** Where to cut a ring of columns or rows open: at the seam, unless life lies across it and most of the ring is empty. */
function cutFor(isOccupied: Uint8Array): number {
  const seamGap = isOccupied.indexOf(1) + isOccupied.length - isOccupied.lastIndexOf(1);
  if (seamGap > SEAM_REACH) return 0;
  for (let at = 0, gap = 0; at < isOccupied.length; at++) {
    gap = isOccupied[at] ? 0 : gap + 1;
    if (gap > Math.max(seamGap, isOccupied.length / 2)) return at;
  }
  return 0;
}

function joinedAcrossSeams(topology: Topology, cells: CellMap): CellMap {
  const [{ size }, wraps] = [topology, wrapsOf(topology)];
  const [columns, rows] = [new Uint8Array(size.width), new Uint8Array(size.height)];
  cells.forEachCell((x, y) => (columns[x] = rows[y] = 1));
  const [x, y] = [wraps.x ? cutFor(columns) : 0, wraps.y ? cutFor(rows) : 0];
  return x === 0 && y === 0 ? cells : liftFromWorld(topology, cells, { x, y, ...size });
}

/** History's marks would make every spaceship a puffer. Boundary cells act on life, so with them all is kept. */
function withoutHistory(subject: Subject): Subject {
  const { rule, tiles } = subject;
  if (rule.kind !== 'tree' || !rule.base) return subject;
  try {
    return {
      ...subject,
      rule: rule.base,
      tiles: new Map([...tiles].map(([key, tile]) => [key, withoutMarks(tile)])),
    };
  } catch (error) {
    if (hasCode(error, 'unsupported-rule')) return subject;
    throw error;
  }
}

export async function subjectIn(world: Universe, place?: Rect): Promise<Subject> {
  const grid = await world.window(place && { reads: place });
  const generation = tickOf(world.generation);
  const region = place && relativeTo(grid.origin, place);
  const keys = await tilesThatMatter(grid, [region ?? rectOf(grid.size)]);
  if (keys.length > MOST_TILES)
    throw tooLarge(
      'That is too much to identify as one pattern. The limit is an area of 8192x8192 cells, not counting empty space.',
    );
  const { rule, tiles } = withoutHistory({
    rule: grid.rule,
    tiles: (await grid.readTiles(keys)).tiles,
    generation,
  });
  const cells = new CellMap(tiles);
  const lifted = region ? liftFromWorld(grid, cells, region) : joinedAcrossSeams(grid, cells);
  return { rule, tiles: new Map([...lifted.tiles].filter(([, tile]) => !isEmptyTile(tile))), generation };
}
