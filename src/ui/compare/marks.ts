// Marks over the cells that differ. From afar one stands for a block of cells, so that a lone difference can be found.

import { DIFFERENCE_KINDS, type DifferenceKind, type Differences } from '../../analysis/differences.ts';
import { lowBits, lowestBit } from '../../base/bits.ts';
import {
  clamp,
  contains,
  grown,
  intersect,
  moved,
  type Point,
  type Rect,
  rectOf,
  relativeTo,
} from '../../base/geometry.ts';
import type { CellMap } from '../../cells/cell-map.ts';
import { TILE_LEVEL, TILE_ROW_WORDS, tileRect } from '../../cells/tiles.ts';
import type { Camera } from '../../render/camera.ts';
import { markOpacityFor } from '../../render/effects.ts';
import { type Appearance, type Colours, coloursOf, isLight } from '../../render/themes.ts';
import { mapPoint, mapRect } from '../../topology/isometry.ts';
import { rectsReached } from '../../topology/regions.ts';
import { expanseOf } from '../../topology/topology.ts';

/** In CSS pixels: the least that a block takes, and the least at which a mark has its shape. */
const SMALLEST_BLOCK = 5;
const SMALLEST_SHAPE = 9;
/** How much the world is dimmed, so that the marks stand out in every theme. */
const VEIL_OPACITY = 0.55;

/** On a dark ground and on a light one. They differ to the colour-blind too, and so do the shapes. */
const INKS: Record<DifferenceKind, readonly [string, string]> = {
  onlyHere: ['#ff9d2e', '#c2410c'],
  onlyThere: ['#5cc8ff', '#0060c0'],
  otherState: ['#ff8ad8', '#a21caf'],
};

/** A cross for a cell that the other board lacks, a ring for one that the world lacks, and a diamond. */
export function drawMarks(
  context: CanvasRenderingContext2D,
  kind: DifferenceKind,
  middles: readonly Point[],
  side: number,
  colours: Colours,
): void {
  const ink = INKS[kind][Number(isLight(colours))];
  if (side < SMALLEST_SHAPE) {
    const dot = Math.max(3, side - 1);
    context.fillStyle = ink;
    for (const { x, y } of middles) context.fillRect(x - dot / 2, y - dot / 2, dot, dot);
    return;
  }
  const reach = (kind === 'otherState' ? 0.36 : 0.28) * side;
  // One small path for each: a single path of thousands is far slower to stroke.
  const shape = new Path2D(
    {
      onlyHere: `M${-reach} ${-reach}L${reach} ${reach}M${reach} ${-reach}L${-reach} ${reach}`,
      onlyThere: `M${-reach} 0a${reach} ${reach} 0 1 0 0 -0.01z`,
      otherState: `M${-reach} 0L0 ${-reach}L${reach} 0L0 ${reach}z`,
    }[kind],
  );
  Object.assign(context, { strokeStyle: ink, lineWidth: Math.max(2, side / 7), lineCap: 'round' });
  for (const { x, y } of middles) {
    context.translate(x, y);
    context.stroke(shape);
    context.translate(-x, -y);
  }
}

/** One cell from each block of 2^level cells a side that has any, in or near some areas of the map. */
function firstCellsOfBlocks(cells: CellMap, areas: readonly Rect[], level: number): Point[] {
  const found = new Map<number, Point>();
  for (const [key, tile] of cells.tiles) {
    const corner = tileRect(key);
    for (const area of areas) {
      const part = intersect(area, corner);
      if (!part) continue;
      const { x: left, y: top, width, height } = relativeTo(corner, part);
      for (let row = top; row < top + height; row++) {
        for (let column = left >> 5; column <= (left + width - 1) >> 5; column++) {
          for (let word = tile[row * TILE_ROW_WORDS + column]; word !== 0;) {
            const bit = lowestBit(word);
            const [x, y] = [corner.x + 32 * column + bit, corner.y + row];
            const block = ((y >> level) << 16) | (x >> level);
            if (!found.has(block)) found.set(block, { x, y });
            word &= ~lowBits(((bit >> level) + 1) << level);
          }
        }
      }
    }
  }
  return [...found.values()];
}

export function drawDifferences(
  context: CanvasRenderingContext2D,
  camera: Camera,
  { origin, cells }: Differences,
  appearance: Appearance,
): void {
  const { screen, pose, setup, torus } = camera;
  const [colours, opacityOver] = [coloursOf(appearance), markOpacityFor(appearance, camera)];
  Object.assign(context, { fillStyle: colours.background, globalAlpha: VEIL_OPACITY });
  context.fillRect(0, 0, screen.width, screen.height);
  const level = clamp(Math.ceil(Math.log2(SMALLEST_BLOCK / pose.zoom)), 0, 2 * TILE_LEVEL);
  const areas = rectsReached(setup, camera.visibleRect()).map((area) => relativeTo(origin, area));
  // On the doughnut, most cells are smaller than the one that faces the viewer.
  const side = level === 0 ? pose.zoom / (torus ? 2 : 1) : SMALLEST_BLOCK;
  const shown = grown(rectOf(screen), side);
  const moves = camera.copiesOf();
  for (const kind of DIFFERENCE_KINDS) {
    const places = firstCellsOfBlocks(cells[kind], areas, level).map(({ x, y }) =>
      moved(origin, { x: x + 0.5, y: y + 0.5 }),
    );
    for (const move of moves) {
      const middles = places
        .map((place) => mapPoint(move, place))
        .filter((place) => !torus?.hides(place))
        .map((place) => camera.project(place))
        .filter(({ x, y }) => contains(shown, { x, y, width: 0, height: 0 }));
      context.globalAlpha = opacityOver(mapRect(move, expanseOf(setup)));
      drawMarks(context, kind, middles, side, colours);
    }
  }
}
