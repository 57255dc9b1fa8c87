// Finds where things are happening, from two counts of the same bins. Still lifes and blinkers keep their counts.

import { grown, MAX_SIDE, middleOf, type Point, type Rect } from '../../base/geometry.ts';
import { closestZoomAt } from '../../render/camera.ts';
import type { WorldReader } from '../../simulation/world-reader.ts';

const MOST_BINS = 16;
/** A bin of this side is one fire, or a few. */
const FINEST_BIN = 32;

export interface ActivitySearch {
  readonly counts: WorldReader['counts'];
  /** Lets some generations pass. */
  readonly wait: () => Promise<void>;
  /** From 0 to 1. */
  readonly random: () => number;
}

/** An index, by lot in proportion to its weight, or -1 if all are 0. */
function pickByWeight(weights: readonly number[], random: number): number {
  let left = random * weights.reduce((sum, weight) => sum + weight, 0);
  return weights.findIndex((weight) => (left -= weight) < 0);
}

/** A busy place in a rectangle, or else one with life in it, or nothing. It narrows down by 16 times at each step. */
export async function findActivity(rect: Rect, search: ActivitySearch): Promise<Point | undefined> {
  const longest = Math.max(rect.width, rect.height);
  // A giant is counted in square blocks, however thin it is, and its bins are only roughly where they seem.
  const isGiant = longest > MAX_SIDE;
  const shortestBin = isGiant ? longest / MOST_BINS : FINEST_BIN;
  const [across, down] = [rect.width, rect.height].map((side) =>
    Math.min(MOST_BINS, Math.ceil(side / shortestBin)),
  );
  const bins = { width: across, height: down };
  const before = await search.counts(rect, bins);
  await search.wait();
  const after = await search.counts(rect, bins);
  if (!before || !after) return undefined;
  const changes = after.counts.map((count, bin) => (count - before.counts[bin]) ** 2);
  const chosen = pickByWeight(changes.some(Boolean) ? changes : after.counts, search.random());
  if (chosen < 0) return undefined;
  const bin = {
    x: rect.x + Math.floor(((chosen % across) * rect.width) / across),
    y: rect.y + Math.floor((Math.floor(chosen / across) * rect.height) / down),
    width: Math.ceil(rect.width / across),
    height: Math.ceil(rect.height / down),
  };
  const around = grown(bin, isGiant ? Math.ceil(shortestBin / 8) : 0);
  const isFine = Math.max(bin.width, bin.height) <= FINEST_BIN / Math.min(1, closestZoomAt(bin));
  const finer = isFine ? undefined : await findActivity(around, search);
  return finer ?? middleOf(bin);
}
