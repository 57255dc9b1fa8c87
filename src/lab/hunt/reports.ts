import { csvOf } from '../../base/csv.ts';
import type { HuntFindings } from './types.ts';

/** A row for each kind, with its first find, and then one for the objects of unlisted kinds, if there are any. */
export function huntToCsv({ objects, totals }: HuntFindings): string {
  const header = ['apgcode', 'name', 'kind', 'period', 'speed', 'count', 'seed', 'generation', 'x', 'y'];
  const rows = objects.map(({ apgcode, name, kind, period, speed, count, example }) => {
    const { seed, generation, x, y } = example;
    return [apgcode, name, kind, period, speed, count, seed, generation, x, y];
  });
  if (totals.unlistedObjects > 0)
    rows.push(['', '', 'unlisted', '', '', totals.unlistedObjects, '', '', '', '']);
  return csvOf([header, ...rows]);
}
