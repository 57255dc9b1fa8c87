import type { Point } from '../../base/geometry.ts';
import { pointOf } from '../../analysis/census/cells.ts';
import { takeCensus } from '../../analysis/census/census.ts';
import type { Classifier, Specimen } from '../../analysis/census/classifier.ts';
import { countPlot, exampleOf, inWorld, type PlotReport } from '../../analysis/census/plot-counter.ts';
import type { Plot } from '../../analysis/census/plots.ts';
import type { CensusExample, CensusWorld } from '../../analysis/census/types.ts';
import type { CountedSoup, Seed } from './types.ts';

interface ExampleWithCell extends CensusExample {
  readonly cell: Point;
}

/** An object's box may hold another object's cells too, so the cell is taken from the object itself. */
function exampleWithCell(specimen: Specimen, plot: Plot): ExampleWithCell {
  const { x, y } = inWorld({ ...pointOf(specimen.cells[0]), width: 1, height: 1 }, plot);
  const corner = plot.habitat.origin;
  return { ...exampleOf(specimen, plot), cell: { x: x + corner.x, y: y + corner.y } };
}

/** The census of a settled soup, at an even generation. */
export async function countSoup(
  world: CensusWorld,
  seed: Seed,
  classifier: Classifier,
  signal?: AbortSignal,
): Promise<CountedSoup> {
  const counter = (plot: Plot): PlotReport => countPlot(plot, classifier, exampleWithCell);
  const { generation, objects, unsettled } = await takeCensus(world, { signal }, { work: counter });
  return {
    seed,
    generation,
    objects: objects.map(({ cells: _cells, examples, ...counted }) => {
      const { cell, x, y, width, height } = examples[0] as ExampleWithCell;
      const example = { seed, generation, ...cell, box: { x, y, width, height } };
      return { ...counted, example, laterExamples: [] };
    }),
    unidentified: {
      regions: unsettled.regions,
      examples: unsettled.examples.slice(0, 1).map((box) => ({ seed, generation, box })),
    },
  };
}
