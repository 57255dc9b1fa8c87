// A population series with all that is needed to make it again.

import { csvField } from '../../base/csv.ts';
import type { Size } from '../../base/geometry.ts';
import type { Setup } from '../../engines/engine.ts';
import { isUnbounded, sameTopology, unboundedAxesOf } from '../../topology/topology.ts';
import { isSoup, type PlacedSoup } from '../../world/universe.ts';
import { type Journal, soupStartOf } from './journal.ts';
import { figureOf, generationOfCount, type PopulationCount } from './population-series.ts';

export const SERIES_HEADER =
  'generation,population,density,rule,width,height,edges,start,start_density,seed,changes\n';

/** The rule and the size may have been changed on the way. */
function stateAt({ base, changes }: Journal, count: PopulationCount): { setup: Setup; changeCount: number } {
  const generation = generationOfCount(count);
  const last = changes.findLastIndex((change) => change.generation <= generation);
  return { setup: (changes[last] ?? base).setup, changeCount: last + 1 };
}

/** A world with an unbounded side has none. */
export function densityOf(count: PopulationCount, journal: Journal): number | undefined {
  const { setup } = stateAt(journal, count);
  return isUnbounded(setup) ? undefined : count.population / (setup.size.width * setup.size.height);
}

/** The soup that the world began as. It is read from the cells' own recipe, and not from what was asked for. */
function soupOf({ origin, base: { contents } }: Journal): PlacedSoup | undefined {
  return soupStartOf(origin) && isSoup(contents) ? contents : undefined;
}

function startOf(journal: Journal): string {
  const { loaded, info, start } = journal.origin;
  if (loaded) return info.name ?? 'a file';
  return soupStartOf(journal.origin) && !soupOf(journal) ? 'saved cells' : start;
}

/** The size to ask for. On the plane a soup needs the size that it began with, and a pattern needs none. */
function sizeOf(setup: Setup, journal: Journal): Size | undefined {
  const unbounded = unboundedAxesOf(setup);
  const soup = sameTopology(journal.base.setup, setup) ? soupOf(journal) : undefined;
  if (soup || (unbounded.x && unbounded.y)) return soup?.size;
  // A tube is made with any length for its endless side.
  const { width, height } = setup.size;
  return { width: unbounded.x ? height : width, height: unbounded.y ? width : height };
}

export function seriesRow(count: PopulationCount, journal: Journal): string {
  const { setup, changeCount } = stateAt(journal, count);
  const size = sizeOf(setup, journal);
  const soup = soupOf(journal);
  const fields = [
    figureOf(count, 'generation'),
    figureOf(count, 'population'),
    densityOf(count, journal),
    csvField(setup.rule.name),
    size?.width,
    size?.height,
    csvField(setup.edges),
    csvField(startOf(journal)),
    soup?.density,
    soup?.seed,
    changeCount,
  ];
  return `${fields.join(',')}\n`;
}

/** The same facts in a few words, for a caption or a file's name. */
export function sourceOf(journal: Journal): string[] {
  // A rule, a size or edges that were chosen before the first step are those of the whole run.
  const { base, changes } = journal;
  const opening = changes.filter(({ generation }) => generation === base.generation);
  const { setup } = opening.at(-1) ?? base;
  const isChanged = changes.length > opening.length || opening.some(({ flips }) => flips);
  const size = sizeOf(setup, journal);
  const soup = soupOf(journal);
  return [
    setup.rule.name,
    size ? `${size.width}x${size.height} ${setup.edges}` : setup.edges,
    startOf(journal),
    ...(soup ? [`density ${soup.density}`, `seed ${soup.seed}`] : []),
    ...(isChanged ? ['changed on the way'] : []),
  ];
}
