// Which cells the matrix shows, and where on it they fall.

import type { Point, Rect, Size } from '../base/geometry.ts';
import { formatScientific } from '../base/large-numbers.ts';
import { inverseOf, mapCell } from '../topology/isometry.ts';
import { movedInside, withinWalls } from '../topology/regions.ts';
import { frameOf, type Topology, wrapsOf } from '../topology/topology.ts';
import { copyOver, partAsSeen } from '../topology/unrolled.ts';
import { binAt, type BinEdges, binEdges, rectWithin } from '../world/region-counts.ts';
import type { BlockCounts } from './led-view.ts';

/** The part of the world in a rectangle of the screen's cells, as it is seen there. It may hold several laps. */
export function regionOnScreen(visible: Rect, topology: Topology): Rect {
  const world = frameOf(topology);
  const shown = withinWalls(topology, visible) ?? movedInside(topology, { ...visible, width: 1, height: 1 });
  // A whole lap is shown from the corner of the copy in the middle, so that the picture holds still as the view moves.
  const along = (axis: 'x' | 'y', side: keyof Size): number => {
    if (shown[side] < world[side] || !wrapsOf(topology)[axis]) return shown[axis];
    return (
      world[axis] + world[side] * Math.floor((shown[axis] + shown[side] / 2 - world[axis]) / world[side])
    );
  };
  return partAsSeen(topology, { ...shown, x: along('x', 'width'), y: along('y', 'height') })!;
}

/** The LEDs that a region uses. A side with fewer cells than LEDs keeps one to a cell, in the middle of the display. */
export function ledsFor(region: Size, display: Size): Rect {
  const width = Math.min(region.width, display.width);
  const height = Math.min(region.height, display.height);
  return { x: (display.width - width) >> 1, y: (display.height - height) >> 1, width, height };
}

/** Spreads the counts for some LEDs over all of them. The others stand for no cells. */
export function onWholeDisplay({ counts, areas }: BlockCounts, leds: Rect, display: Size): BlockCounts {
  const spread = (values: ArrayLike<number>): number[] => {
    const all = Array<number>(display.width * display.height).fill(0);
    for (let y = 0; y < leds.height; y++) {
      for (let x = 0; x < leds.width; x++) {
        all[(leds.y + y) * display.width + leds.x + x] = values[y * leds.width + x];
      }
    }
    return all;
  };
  return { counts: spread(counts), areas: spread(areas) };
}

/** Where the LEDs' blocks begin and end, just as they are counted. The region may cross the world's seams. */
export function ledEdges(region: Rect, world: Topology, display: Size): BinEdges {
  return binEdges(world, region, ledsFor(region, display));
}

/** The LED whose block holds a cell, if any does. */
export function ledOfCell(cell: Point, region: Rect, world: Topology, display: Size): Point | undefined {
  const leds = ledsFor(region, display);
  const edges = ledEdges(region, world, display);
  const column = binAt(edges.x, cell.x, world.size.width);
  const row = binAt(edges.y, cell.y, world.size.height);
  return column < 0 || row < 0 ? undefined : { x: leds.x + column, y: leds.y + row };
}

/** The same for a cell that the region may show mirrored, turned or shifted. */
export function ledShowing(cell: Point, region: Rect, topology: Topology, display: Size): Point | undefined {
  const copy = copyOver(topology, rectWithin(ledEdges(region, topology, display)), cell);
  return copy && ledOfCell(mapCell(inverseOf(copy), cell), region, topology, display);
}

/** From this many cells on, a block's side is too long to read in full. */
const GIANT_SIDE = 1e9;

/** The sizes of the blocks between some edges: "128" if all are alike, or such as "120 to 128" or "about 3.9×10¹³". */
function describeSides(edges: readonly number[]): string {
  const sides = edges.slice(1).map((edge, index) => edge - edges[index]);
  const mean = (edges.at(-1)! - edges[0]) / sides.length;
  if (mean >= GIANT_SIDE) return `about ${formatScientific(Number(mean.toPrecision(2)))}`;
  const extremes = new Set([Math.min(...sides), Math.max(...sides)]);
  return [...extremes].map((side) => side.toLocaleString('en')).join(' to ');
}

export function describeLedScale(region: Rect, world: Topology, display: Size): string {
  const edges = ledEdges(region, world, display);
  const [across, down] = [describeSides(edges.x), describeSides(edges.y)];
  if (across === '1' && down === '1') return 'Each LED is one cell.';
  const block = across === down ? `${across} cells on a side` : `${across} cells across and ${down} down`;
  return `Each LED is ${block}. The denser blocks are lit.`;
}
