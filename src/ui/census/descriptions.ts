import { checkCensusSetup } from '../../analysis/census/check-rule.ts';
import { messageOf } from '../../base/errors.ts';
import type { Setup } from '../../engines/engine.ts';
import type { Census, Species } from '../../analysis/census/census.ts';
import { countOf, formatCount, formatPercent } from '../shell/wording.ts';

const KINDS = { 'still-life': 'still life', oscillator: 'oscillator', spaceship: 'spaceship' };
const MOST_NAMES_IN_A_SUMMARY = 4;

/** What a sentence calls an object. */
export function nounOf(species: Species | undefined): string {
  return species ? (species.name ?? KINDS[species.kind]) : 'unsettled patch';
}

export function titleOf(species: Species | undefined, isStill = false): string {
  if (!species) return isStill ? 'Still, but no object' : 'Unsettled';
  const name = species.name ?? `unnamed ${KINDS[species.kind]}`;
  return name[0].toUpperCase() + name.slice(1);
}

export function behaviourOf({ kind, period, speed }: Species): string {
  if (kind === 'still-life') return KINDS[kind];
  return kind === 'oscillator' ? `period ${period} oscillator` : `${speed} spaceship, period ${period}`;
}

/** Rare things are easier to compare as odds. */
export function shareOf(count: number, total: number): string {
  return count * 1000 >= total
    ? formatPercent(count / total)
    : `1 in ${formatCount(Number((total / count).toPrecision(2)))}`;
}

/** A census with its world's own generation, which `Census` rounds past 2⁵³. */
type DatedCensus = Omit<Census, 'generation'> & { readonly generation: number | bigint };

/** `stableSince` is the world's lifespan, if it is known to have settled. */
export function headlineOf(
  { generation, population, objects, unsettled }: DatedCensus,
  stableSince?: number,
): string {
  const when = `Generation ${formatCount(generation)}`;
  const lifespan = stableSince === undefined ? '' : ` Lifespan: ${countOf(stableSince, 'generation')}.`;
  if (population === 0) return `${when}: nothing is alive.${lifespan}`;
  const total = objects.reduce((sum, { count }) => sum + count, 0);
  const state = unsettled.still ? 'still, but in no object that can be named' : 'unsettled';
  const rest =
    unsettled.cells > 0 ? `; ${shareOf(unsettled.cells, population)} of live cells are ${state}` : '';
  return `${when}: ${countOf(total, 'object')} of ${countOf(objects.length, 'kind')}${rest}.${lifespan}`;
}

/** As in `4 × blinker, 1 × block`. */
export function summaryOf(all: readonly (Species | undefined)[]): string {
  const counts = new Map<string, number>();
  for (const species of all) {
    const name = species ? (species.name ?? species.apgcode) : 'unsettled';
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const parts = [...counts]
    .sort((a, b) => b[1] - a[1])
    .map(([name, count]) => `${formatCount(count)} × ${name}`);
  const others = parts.splice(MOST_NAMES_IN_A_SUMMARY);
  return parts.join(', ') + (others.length > 0 ? ` and ${countOf(others.length, 'other kind')}` : '');
}

/** Why a world can have no census, if it cannot. */
export function refusalOf(setup: Setup): string | undefined {
  try {
    checkCensusSetup(setup);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
