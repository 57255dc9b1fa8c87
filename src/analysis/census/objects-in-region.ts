import { misuse, tooLarge } from '../../base/errors.ts';
import {
  formatSize,
  grown,
  intersect,
  moved,
  type Rect,
  rectOf,
  wrap,
  relativeTo,
} from '../../base/geometry.ts';
import { type TaskControl, throwIfCancelled } from '../../base/tasks.ts';
import { CellMap } from '../../cells/cell-map.ts';
import { partInside } from '../../topology/regions.ts';
import { BitGrid } from './bit-grid.ts';
import { boxOf, type Cells, pointOf, sorted, without, xOf, yOf } from './cells.ts';
import { checkCensusSetup } from './check-rule.ts';
import { HALO } from './limits.ts';
import { PlotAnalysis } from './plot-analysis.ts';
import { classifierFor, inWorld } from './plot-counter.ts';
import { createPlotReader, type Plot, PLOT_SIDE } from './plots.ts';
import type { CensusWorld, FoundObject } from './types.ts';

/** A region may lie in the hollow of an object, so cells are looked for this far outside it. */
const MARGIN = 16;

/** All that can bear on what is in a region. */
export function surroundingsOf(region: Rect): Rect {
  return grown(region, MARGIN + HALO);
}

/** The part of the world that a region covers, each cell once. */
function coveredBy(region: Rect, world: CensusWorld): Rect | undefined {
  const { x, y, width, height } = region;
  if (![x, y, width, height].every(Number.isSafeInteger) || width < 1 || height < 1) {
    throw misuse('A region must be given in whole cells, and hold at least one.');
  }
  const covered = partInside(world, relativeTo(world.origin, region));
  if (covered && Math.max(covered.width, covered.height) > PLOT_SIDE) {
    throw tooLarge(
      `Objects are identified in up to ${PLOT_SIDE}x${PLOT_SIDE} cells at once, not ${formatSize(covered)}. Take a census instead.`,
    );
  }
  return covered;
}

function describe(cells: Cells, plot: Plot): Pick<FoundObject, 'box' | 'cells' | 'population'> {
  const box = boxOf(cells);
  const map = new CellMap();
  for (const cell of cells) map.set(xOf(cell) - box.x, yOf(cell) - box.y, 1);
  return { box: moved(inWorld(box, plot), plot.habitat.origin), cells: map, population: cells.length };
}

/**
 * The objects whose boxes meet a region, as a census would name them, and then whatever is unsettled there. On a
 * torus the region may run across the seams.
 */
export async function identifyObjects(
  world: CensusWorld,
  region: Rect,
  control: TaskControl = {},
): Promise<FoundObject[]> {
  checkCensusSetup(world);
  const covered = coveredBy(region, world);
  if (!covered) return [];
  const { width, height } = world.size;
  const rect = grown(covered, Math.min(MARGIN, width), Math.min(MARGIN, height));
  const plot = await createPlotReader(world)(rect);
  throwIfCancelled(control.signal);

  const analysis = new PlotAnalysis(plot, classifierFor(plot.habitat));
  const target = moved(covered, { x: 0 - rect.x, y: 0 - rect.y });
  const specimens = analysis.specimensIn(rectOf(rect)).sort((a, b) => a.cells[0] - b.cells[0]);
  const named = new Set(specimens.flatMap(({ cells }) => cells));
  const clusters = analysis.clusters.within(rectOf(rect)).map(({ cells }) => cells);

  // A small torus shows several images of everything.
  const seen = new Set<number>();
  const isWanted = (cells: Cells): boolean => {
    if (cells.length === 0 || !intersect(boxOf(cells), target)) return false;
    const home = wrap(yOf(cells[0]), height) * width + wrap(xOf(cells[0]), width);
    const isNew = !seen.has(home);
    seen.add(home);
    return isNew;
  };
  const objects = specimens
    .filter(({ cells }) => isWanted(cells))
    .map(({ species, cells, shift }) => ({
      ...species,
      ...describe(cells, plot),
      displacement: pointOf(shift),
    }));
  const unsettled = clusters.map((cells): Cells => cells.filter((cell) => !named.has(cell))).filter(isWanted);
  // What is too large to be a cluster may have no end, so only the region's share of it is given.
  const sprawl = without(analysis.grid.cellsIn(target), sorted(clusters.flat()));
  if (sprawl.length > 0) unsettled.push(sprawl);
  const isStill = (cells: Cells): boolean => {
    const grid = new BitGrid(boxOf(cells));
    for (const cell of cells) grid.add(cell);
    return analysis.isStill(grid, grid.area);
  };
  return [
    ...objects,
    ...unsettled.map((cells) => ({
      kind: 'unsettled' as const,
      isStill: isStill(cells),
      ...describe(cells, plot),
    })),
  ];
}
