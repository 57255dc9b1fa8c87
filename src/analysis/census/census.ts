// What lives in a world. The world is cut into plots, and each plot's live cells into clusters that cannot affect each
// other in the next generation. `classifier.ts` runs each distinct cluster alone to see what it is, `assembler.ts` tries
// the rest in groups, and an object counts only if its surroundings leave it undisturbed for a period.
// docs/lab.md says what counts as an object.

import { intersect, type Rect, rectOf } from '../../base/geometry.ts';
import { type JobsSetup, runJobs } from '../../base/run-jobs.ts';
import { createYielder, JobQueue, type TaskControl } from '../../base/tasks.ts';
import { tileRect } from '../../cells/tiles.ts';
import { checkCensusSetup } from './check-rule.ts';
import { createPlotReader, type Plot, PLOT_SIDE } from './plots.ts';
import { RegionFinder } from './loose-cells.ts';
import { createPlotCounter, type PlotReport } from './plot-counter.ts';
import { Tally } from './tally.ts';
import type { Census, CensusWorld } from './types.ts';

export { identifyObjects, surroundingsOf } from './objects-in-region.ts';
export type { Census, CensusEntry, CensusExample, FoundObject, Species } from './types.ts';

/** The plots that hold any live cell, in reading order. */
export function occupiedPlots({ size, occupiedTiles }: CensusWorld): Rect[] {
  const plots = new Map<string, Rect>();
  for (const key of occupiedTiles) {
    const tile = tileRect(key);
    const [x, y] = [tile.x - (tile.x % PLOT_SIDE), tile.y - (tile.y % PLOT_SIDE)];
    const plot = intersect({ x, y, width: PLOT_SIDE, height: PLOT_SIDE }, rectOf(size));
    if (plot) plots.set(`${x},${y}`, plot);
  }
  return [...plots.values()].sort((a, b) => a.y - b.y || a.x - b.x);
}

/** Counts every object in a world. The work is done in this thread, unless `counters` has workers. */
export async function takeCensus(
  world: CensusWorld,
  { signal, onProgress }: TaskControl = {},
  counters: Omit<JobsSetup<Plot, PlotReport, never>, 'jobs'> = { work: createPlotCounter() },
): Promise<Census> {
  checkCensusSetup(world);
  const plots = occupiedPlots(world);
  const read = createPlotReader(world);
  const reads = new JobQueue();
  const yieldIfDue = createYielder({ signal });
  const tally = new Tally();
  const regions = new RegionFinder(world);
  let counted = 0;
  let isRestStill = true;

  await runJobs({
    ...counters,
    signal,
    *jobs() {
      for (const rect of plots) yield reads.run(() => yieldIfDue(0).then(() => read(rect)));
    },
    onResult({ objects, loose, isLooseStill }) {
      for (const entry of objects) tally.addEntry(entry);
      regions.add(loose);
      isRestStill &&= isLooseStill;
      onProgress?.(++counted / plots.length);
    },
    // After a cancel, a read may still be using the world that the caller is about to change.
  }).finally(() => reads.run(() => undefined));

  const objects = tally.entries();
  const rest = await regions.finish(() => yieldIfDue(1));
  const unsettled = isRestStill && rest.cells > 0 ? { ...rest, still: true as const } : rest;
  const population = objects.reduce((sum, { cells }) => sum + cells, unsettled.cells);
  return { generation: world.generation, population, objects, unsettled };
}
