import { type Measure, spreadOf } from '../../../lab/sweep/spread.ts';
import { runCountOf, type SweepRow, type SweepTable } from '../../../lab/sweep/sweep-table.ts';
import { formatSize } from '../../../base/geometry.ts';
import type { Setup } from '../../../engines/engine.ts';
import { namedRuleOf } from '../../../rules/named-rules.ts';
import { surfaceOf } from '../../../topology/surfaces.ts';
import { countOf, formatCount } from '../../shell/wording.ts';

export const MEASURES: Record<Measure, { name: string; axis: string; meaning: string }> = {
  lifespan: {
    name: 'Lifespan',
    axis: 'Lifespan in generations',
    meaning: 'how long a soup changes before it only repeats itself',
  },
  period: {
    name: 'Period',
    axis: 'Period in generations',
    meaning:
      'how long the finished world takes to repeat: 1 if it is still, 2 with blinkers, more with gliders',
  },
  finalDensity: {
    name: 'Final density',
    axis: 'Final density, as a share of cells',
    meaning: 'the share of cells left alive when the world begins to repeat',
  },
};

export const LEANS_SHORT = 'Short runs end first, so these lean to short lives.';

const LONGEST_RULE_LABEL = 40;

export function formatValue(value: number, measure: Measure): string {
  return measure === 'finalDensity' ? String(Number(value.toPrecision(3))) : formatCount(value);
}

/** As in "900 runs", or while some are missing "12 of 900 runs". */
export function tallyOf({ plan, rowCount, isFinished }: SweepTable): string {
  return `${isFinished ? '' : `${formatCount(rowCount)} of `}${countOf(runCountOf(plan), 'run')}`;
}

/** As in "Life, 100×100 torus". */
export function labelOf(setup: Setup): string {
  const { name } = namedRuleOf(setup.rule) ?? setup.rule;
  const edge = LONGEST_RULE_LABEL / 2;
  const rule = name.length > LONGEST_RULE_LABEL ? `${name.slice(0, edge)}…${name.slice(-edge)}` : name;
  return `${rule}, ${formatSize(setup.size).replace('x', '×')} (${surfaceOf(setup).label})`;
}

export function describeRun({ density, seed, lifespan, period, finalDensity, limit }: SweepRow): string {
  const fate =
    lifespan === undefined
      ? `it had not repeated by generation ${formatCount(limit)}`
      : `lifespan ${formatCount(lifespan)}, period ${formatCount(period!)}, final density ${formatValue(finalDensity!, 'finalDensity')}`;
  return `Density ${density}, seed ${seed}: ${fate}.`;
}

/** What was done with the runs that reached the limit, if any did. */
export function limitNoteOf({ groups, plan }: SweepTable, measure: Measure): string {
  const count = groups
    .flat()
    .reduce((sum, { rows }) => sum + rows.filter((row) => row.lifespan === undefined).length, 0);
  if (count === 0) return '';
  const treatment =
    measure === 'lifespan'
      ? 'marked ×, and ranked as the longest'
      : 'left out of the points, the median and the band';
  return `${countOf(count, 'run')} reached the limit of ${formatCount(plan.limit)} generations: ${treatment}.`;
}

/** Where each series peaks, as a first reading of the plot. Short runs end first, so a series must be finished. */
export function findingsOf({ groups, plan }: SweepTable, measure: Measure): string[] {
  return groups.flatMap((series) => {
    if (series.some(({ rows }) => rows.length < plan.seedCount)) return [];
    const medians = series.map(({ density, rows }) => ({ density, ...spreadOf(rows, measure) }));
    const subject = `${labelOf(series[0].setup)}: the median ${MEASURES[measure].name.toLowerCase()}`;
    const known = medians.flatMap(({ density, median }) => (median === undefined ? [] : { density, median }));
    const unknown = medians.length - known.length;
    if (unknown > 0)
      return `${subject} is unknown at ${unknown} of ${medians.length} densities, where too many runs reached the limit.`;
    const ranked = known.toSorted((a, b) => b.median - a.median);
    const [most, least] = [ranked[0], ranked.at(-1)!];
    const at = ({ median, density }: typeof most): string =>
      `${formatValue(median, measure)} at density ${density}`;
    if (most.median === least.median) return `${subject} is ${formatValue(most.median, measure)}.`;
    return `${subject} ranges from ${at(least)} to ${at(most)}.`;
  });
}
