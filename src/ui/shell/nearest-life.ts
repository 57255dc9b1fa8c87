import { grown, middleOf, type Point, type Rect } from '../../base/geometry.ts';
import { ENDLESS } from '../../topology/topology.ts';
import type { WorldReader } from '../../simulation/world-reader.ts';

/** The search narrows down by about this many times at each step. */
const BINS = 15;
/** Bins are counted in whole blocks, so life may be this share of a bin away from where it seems. */
const BIN_SLACK = 1 / 8;
/** Past whole numbers, the search ends at a bin that is this share of its distance from 0. */
const FINEST_SHARE = 2 ** -46;

/** The middle of a live cell in a rectangle, as near to its middle as counts of blocks can tell. */
export async function nearestLife(read: Pick<WorldReader, 'counts'>, area: Rect): Promise<Point | undefined> {
  const middle = middleOf(area);
  const distanceOf = (bin: Rect): number =>
    Math.hypot(middleOf(bin).x - middle.x, middleOf(bin).y - middle.y);
  for (let rect = area; ;) {
    const bins = { width: Math.min(BINS, rect.width), height: Math.min(BINS, rect.height) };
    const width = rect.width / bins.width;
    const height = rect.height / bins.height;
    const counts = (await read.counts(rect, bins))?.counts ?? [];
    const binAt = (index: number): Rect => ({
      x: rect.x + Math.floor((index % bins.width) * width),
      y: rect.y + Math.floor(Math.floor(index / bins.width) * height),
      width: Math.ceil(width),
      height: Math.ceil(height),
    });
    const occupied = counts.flatMap((count, index) => (count > 0 ? binAt(index) : []));
    const [nearest] = occupied.sort((a, b) => distanceOf(a) - distanceOf(b));
    // In play, the life that was found may have moved on.
    if (!nearest) return rect === area ? undefined : middleOf(rect);
    const distance = Math.max(Math.abs(nearest.x), Math.abs(nearest.y));
    const finest = distance < ENDLESS / 2 ? 1 : FINEST_SHARE * distance;
    if (Math.max(width, height) <= finest) return middleOf(nearest);
    rect = grown(nearest, Math.ceil(BIN_SLACK * Math.max(width, height)));
  }
}
