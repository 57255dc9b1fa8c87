import { type Measure, spreadOf } from '../../../lab/sweep/spread.ts';
import {
  type SweepGroup,
  type SweepPlan,
  type SweepRow,
  type SweepTable,
} from '../../../lab/sweep/sweep-table.ts';
import { scramble } from '../../../base/bits.ts';
import type { Setup } from '../../../engines/engine.ts';
import type { PlotContent, Series } from '../../plot/content.ts';
import { labelOf, LEANS_SHORT, limitNoteOf, MEASURES, tallyOf } from './sweep-wording.ts';

/** A series of the plot. Points also have the runs that they stand for. */
export interface RunSeries extends Series {
  readonly runs?: { readonly setup: Setup; readonly rows: readonly SweepRow[] };
}

export interface SweepPlot extends PlotContent {
  series: readonly RunSeries[];
}

const WIDEST_STRIP = 0.03;

/** The runs of one density are spread across a strip, or they would hide each other. Strips never touch. */
function stripWidthOf({ densities }: SweepPlan): number {
  const rising = densities.toSorted((a, b) => a - b);
  return rising
    .slice(1)
    .reduce((width, density, index) => Math.min(width, (density - rising[index]) / 2), WIDEST_STRIP);
}

/** The stretches of neighbouring items that pass, so that no line is drawn across an unknown value. */
function stretchesOf<Item>(items: readonly Item[], isKnown: (item: Item) => boolean): Item[][] {
  const stretches: Item[][] = [[]];
  for (const item of items) {
    if (isKnown(item)) stretches.at(-1)!.push(item);
    else stretches.push([]);
  }
  return stretches.filter(({ length }) => length > 0);
}

/** The band between the quartiles, and the line of medians. Round a lone density they are as wide as its strip. */
function spreadSeriesOf(groups: readonly SweepGroup[], measure: Measure, stripWidth: number): Series[] {
  const label = labelOf(groups[0].setup);
  const spreads = groups
    .filter(({ rows }) => rows.length > 0)
    .map(({ density, rows }) => ({ density, ...spreadOf(rows, measure) }))
    .sort((a, b) => a.density - b.density);
  const stretchesWith = (quartile: 'median' | 'upper'): (typeof spreads)[] =>
    stretchesOf(spreads, (spread) => spread[quartile] !== undefined).map((stretch) =>
      stretch.length > 1
        ? stretch
        : [-0.5, 0.5].map((side) => ({ ...stretch[0], density: stretch[0].density + side * stripWidth })),
    );
  const column = (stretch: typeof spreads, name: keyof (typeof spreads)[0]): number[] =>
    stretch.map((spread) => spread[name]!);
  return [
    ...stretchesWith('upper').map((stretch): Series => ({
      label,
      kind: 'band',
      x: column(stretch, 'density'),
      y: column(stretch, 'lower'),
      yHigh: column(stretch, 'upper'),
    })),
    ...stretchesWith('median').map((stretch): Series => ({
      label,
      kind: 'line',
      x: column(stretch, 'density'),
      y: column(stretch, 'median'),
    })),
  ];
}

/** The points come first, and only ever grow at their ends, so a chosen point stays the same run as others arrive. */
export function plotOf(table: SweepTable, measure: Measure, isLog: boolean): SweepPlot {
  const { plan, groups } = table;
  const stripWidth = stripWidthOf(plan);
  const points = groups.flatMap((series, place) => {
    const { setup } = series[0];
    // Each series has its own share of the strip.
    const offsetOf = (seed: number): number =>
      ((place + (scramble(seed) >>> 0) / 2 ** 32) / groups.length - 0.5) * stripWidth;
    const label = labelOf(setup);
    const pointsOf = (rows: SweepRow[]): RunSeries => ({
      label,
      kind: 'points',
      x: rows.map(({ density, seed }) => density + offsetOf(seed)),
      y: rows.map((row) => row[measure] ?? row.limit),
      runs: { setup, rows },
    });
    return series.flatMap(({ rows }) => [
      pointsOf(rows.filter(({ lifespan }) => lifespan !== undefined)),
      {
        ...pointsOf(rows.filter(({ lifespan }) => lifespan === undefined && measure === 'lifespan')),
        isCrossed: true,
      },
    ]);
  });
  const { name, axis } = MEASURES[measure];
  const runs = table.isFinished ? `${tallyOf(table)}.` : `Unfinished: ${tallyOf(table)}. ${LEANS_SHORT}`;
  return {
    title: `${name} against starting density${groups.length === 1 ? `: ${labelOf(plan.setups[0])}` : ''}`,
    caption: `${runs} Line: median. Band: quartiles. ${limitNoteOf(table, measure)}`.trim(),
    x: { title: 'Starting density (share of cells alive)' },
    y: { title: axis, isLog, isWhole: measure !== 'finalDensity' },
    series: [...points, ...groups.flatMap((series) => spreadSeriesOf(series, measure, stripWidth))],
  };
}
