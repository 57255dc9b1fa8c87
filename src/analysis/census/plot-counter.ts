import { type Rect, rectOf, wrap } from '../../base/geometry.ts';
import { boxOf, isIn, xOf, yOf } from './cells.ts';
import { Classifier, type Specimen } from './classifier.ts';
import type { Plot } from './plots.ts';
import { type LooseCells, summariseLooseCells } from './loose-cells.ts';
import { PlotAnalysis } from './plot-analysis.ts';
import { Tally } from './tally.ts';
import type { CensusEntry, CensusExample, Habitat } from './types.ts';

export interface PlotReport {
  /** The objects whose first cell is in the plot, so that each is counted by exactly one. */
  readonly objects: readonly CensusEntry[];
  readonly loose: LooseCells;
  /** Whether the loose cells stay as they are in the next generation. */
  readonly isLooseStill: boolean;
}

/** A box counted from a plot's corner, as the world has it. */
export function inWorld({ x, y, width, height }: Rect, { rect, habitat: { size } }: Plot): Rect {
  return { x: wrap(rect.x + x, size.width), y: wrap(rect.y + y, size.height), width, height };
}

export function exampleOf({ cells, shift }: Specimen, plot: Plot): CensusExample {
  const { x, y, width, height } = inWorld(boxOf(cells), plot);
  const corner = plot.habitat.origin;
  const box = { x: x + corner.x, y: y + corner.y, width, height };
  return shift === 0 ? box : { ...box, dx: xOf(shift), dy: yOf(shift) };
}

export function classifierFor({ rule, generation }: Habitat): Classifier {
  return new Classifier(rule, generation);
}

/** The classifier must be for the plot's rule, and for a generation of the same parity. */
export function countPlot(plot: Plot, classifier: Classifier, describe = exampleOf): PlotReport {
  const analysis = new PlotAnalysis(plot, classifier);
  const own = rectOf(plot.rect);
  const tally = new Tally();
  const loose = analysis.grid.copy();
  for (const specimen of analysis.specimensIn(own)) {
    const { species, cells } = specimen;
    for (const cell of cells) loose.delete(cell);
    if (isIn(cells[0], own)) tally.addCopy(species, cells.length, () => describe(specimen, plot));
  }
  return {
    objects: tally.entries(),
    loose: summariseLooseCells(loose, plot.rect),
    isLooseStill: analysis.isStill(loose, own),
  };
}

/** A counter in this thread. It remembers shapes from plot to plot, so it serves one census only. */
export function createPlotCounter(): (plot: Plot) => PlotReport {
  let classifier: Classifier | undefined;
  return (plot) => countPlot(plot, (classifier ??= classifierFor(plot.habitat)));
}
