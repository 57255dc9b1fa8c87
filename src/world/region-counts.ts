import { intersect, MAX_SIDE, type Rect, type Size, wrap } from '../base/geometry.ts';
import { TILE_LEVEL } from '../cells/tiles.ts';
import { inverseOf, mapRect } from '../topology/isometry.ts';
import { type RectPart, splitAtSeams } from '../topology/regions.ts';
import { ENDLESS, expanseOf, frameOf, type Topology } from '../topology/topology.ts';
import type { Blocks, Glance } from './universe.ts';

/** For each bin of a grid, row by row: the cells in it that are not in state 0, and all its cells. */
export interface RegionCounts {
  readonly counts: number[];
  readonly areas: number[];
}

/** Along each axis, the cell at which each bin begins, and then the end of the last. They run on past a seam. */
export interface BinEdges {
  readonly x: readonly number[];
  readonly y: readonly number[];
}

/** Bins are made of whole blocks. With this many to a bin's side, they come out nearly equal. */
const BLOCKS_PER_BIN = 8;
const MOST_BLOCKS = 256 * 256;

/**
 * The level of the blocks to count in: as coarse as will do, but never with a block larger than a bin. A rectangle that
 * is longer than any grid goes by its bins' longer side, as blocks that suited a thin one would be past counting.
 */
function levelFor(rect: Size, bins: Size): number {
  const isGiant = Math.max(rect.width, rect.height) > MAX_SIDE;
  const binSide = (isGiant ? Math.max : Math.min)(rect.width / bins.width, rect.height / bins.height);
  const isTooFine = (side: number): boolean =>
    2 * side * BLOCKS_PER_BIN <= binSide ||
    (2 * side <= binSide && (rect.width / side) * (rect.height / side) > MOST_BLOCKS);
  let level = 0;
  while ((isGiant || level < TILE_LEVEL) && isTooFine(2 ** level)) level++;
  return level;
}

/** Divides a rectangle equally, and then moves each edge to the nearest border between the engine's blocks. */
export function binEdges(topology: Topology, rect: Rect, bins: Size): BinEdges {
  const side = 2 ** levelFor(rect, bins);
  const world = frameOf(topology);
  const along = (axis: 'x' | 'y', length: 'width' | 'height'): number[] =>
    Array.from({ length: bins[length] + 1 }, (_, bin) => {
      const edge = rect[axis] + Math.floor((bin * rect[length]) / bins[length]);
      if (side > rect[length] / bins[length]) return edge;
      if (world[length] === ENDLESS) return Math.ceil(edge / side - 0.5) * side + 0;
      const cell = wrap(edge - world[axis], world[length]);
      const back = cell % side;
      const forth = Math.min(side - back, world[length] - cell);
      return back <= forth ? edge - back : edge + forth;
    });
  return { x: along('x', 'width'), y: along('y', 'height') };
}

/** All the cells in the bins. */
export function rectWithin({ x, y }: BinEdges): Rect {
  return { x: x[0], y: y[0], width: x.at(-1)! - x[0], height: y.at(-1)! - y[0] };
}

/** The bin that holds a column or a row of the world, or a negative number if none does. */
export function binAt(edges: readonly number[], cell: number, worldLength: number): number {
  const unwrapped = worldLength === ENDLESS ? cell : edges[0] + wrap(cell - edges[0], worldLength);
  return edges.findIndex((edge) => edge > unwrapped) - 1;
}

/** A row or a column of blocks: what it adds to a bin's index, and its cells across. Outside the bins it has none. */
interface BlockStrip {
  readonly bin: number;
  readonly cells: number;
}

/** The columns or the rows of the blocks over one part. A block goes to the bin that its middle is seen in. */
function stripsOf(
  blocks: Blocks,
  side: number,
  axis: 'x' | 'y',
  { toWorld, inWorld }: RectPart,
  world: Rect,
  edges: BinEdges,
): BlockStrip[] {
  const length = axis === 'x' ? 'width' : 'height';
  // Across a sphere's seam a column is seen as a row.
  const isColumn = (axis === 'x') === (toWorld.xx !== 0);
  const [seenEdges, stride] = isColumn ? [edges.x, 1] : [edges.y, edges.x.length - 1];
  // Across a thin giant, a block is larger than a bin, and its middle may be in none.
  const limits = side > seenEdges[1] - seenEdges[0] ? inWorld : world;
  return Array.from({ length: blocks[length] }, (_, index) => {
    const strip = intersect({ ...world, [axis]: blocks.origin[axis] + index * side, [length]: side }, limits);
    if (!strip) return { bin: 0, cells: 0 };
    const seen = mapRect(inverseOf(toWorld), strip);
    const middle = isColumn ? seen.x + seen.width / 2 : seen.y + seen.height / 2;
    const bin = seenEdges.findIndex((edge) => edge > middle) - 1;
    return bin < 0 ? { bin: 0, cells: 0 } : { bin: bin * stride, cells: strip[length] };
  });
}

/** Counts a rectangle as it is seen across the seams, in the bins of `binEdges`. History's dead marks do not count. */
export async function countRegion(glance: Glance, rect: Rect, bins: Size): Promise<RegionCounts> {
  const { setup } = glance;
  const oddOnly = setup.rule.kind === 'tree' && setup.rule.base !== undefined;
  const level = levelFor(rect, bins);
  const edges = binEdges(setup, rect, bins);
  const counts = Array<number>(bins.width * bins.height).fill(0);
  const areas = [...counts];
  const countPart = async (part: RectPart): Promise<void> => {
    const blocks = await glance.blocks(part.inWorld, level, oddOnly && level > 0);
    const [columns, rows] = (['x', 'y'] as const).map((axis) =>
      stripsOf(blocks, 2 ** level, axis, part, expanseOf(setup), edges),
    );
    rows.forEach((row, y) => {
      columns.forEach((column, x) => {
        const area = row.cells * column.cells;
        const value = blocks.values[y * blocks.width + x];
        // At level 0 a block is a cell's state.
        counts[row.bin + column.bin] += Math.min(area, level === 0 && oddOnly ? value & 1 : value);
        areas[row.bin + column.bin] += area;
      });
    });
  };
  await Promise.all(splitAtSeams(setup, rectWithin(edges)).map(countPart));
  return { counts, areas };
}
