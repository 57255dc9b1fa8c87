// Which cells the matrix shows, and where on it they fall.

import { type Point, type Rect, type Size, wrap } from '../base/geometry.ts';
import { movedInside, partInside } from '../topology/regions.ts';
import type { Topology } from '../topology/topology.ts';
import type { BlockCounts } from './led-view.ts';
import { MATRIX_SIDE } from './protocol.ts';

/** The part of the world in a rectangle of the screen's cells, which may hold several laps of a torus. */
export function regionOnScreen(visible: Rect, topology: Topology): Rect {
  const { size } = topology;
  const part = partInside(topology, visible) ?? movedInside(topology, { ...visible, width: 1, height: 1 });
  // A whole lap is shown from the world's own corner, so that the picture holds still as the view moves.
  return { ...part, x: part.width === size.width ? 0 : part.x, y: part.height === size.height ? 0 : part.y };
}

/** The LEDs that a region uses. A side of fewer than 8 cells keeps one LED to a cell, in the middle of the matrix. */
export function ledsFor(region: Size): Rect {
  const [width, height] = [Math.min(region.width, MATRIX_SIDE), Math.min(region.height, MATRIX_SIDE)];
  return { x: (MATRIX_SIDE - width) >> 1, y: (MATRIX_SIDE - height) >> 1, width, height };
}

/** Spreads the counts for some LEDs over all 64. The others stand for no cells. */
export function onWholeMatrix({ counts, areas }: BlockCounts, leds: Rect): BlockCounts {
  const spread = (values: ArrayLike<number>): number[] => {
    const all = Array<number>(MATRIX_SIDE ** 2).fill(0);
    for (let y = 0; y < leds.height; y++) {
      for (let x = 0; x < leds.width; x++) {
        all[(leds.y + y) * MATRIX_SIDE + leds.x + x] = values[y * leds.width + x];
      }
    }
    return all;
  };
  return { counts: spread(counts), areas: spread(areas) };
}

/**
 * The LED whose block holds a cell, if the region includes it. The region may cross the world's seams, and block i
 * of a side of n cells starts at floor(i × n / 8).
 */
export function ledOfCell(cell: Point, region: Rect, world: Size): Point | undefined {
  const dx = wrap(cell.x - region.x, world.width);
  const dy = wrap(cell.y - region.y, world.height);
  if (dx >= region.width || dy >= region.height) return undefined;
  const leds = ledsFor(region);
  return {
    x: leds.x + Math.ceil(((dx + 1) * leds.width) / region.width) - 1,
    y: leds.y + Math.ceil(((dy + 1) * leds.height) / region.height) - 1,
  };
}
