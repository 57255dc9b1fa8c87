import type { Goal, StopReason } from '../../analysis/stop/stop-conditions.ts';
import { formatGeneration } from '../../base/large-numbers.ts';
import type { Stop } from '../../simulation/events.ts';
import type { Status } from '../../simulation/status.ts';
import { formatCount } from '../shell/wording.ts';

type GoalStop = Stop & { readonly goal: Goal };

/** What stays true however long the world plays on, if the stop found out anything of the kind. */
function findingOf({ reason, period = 0, stableSince }: Stop): string | undefined {
  const since = stableSince === undefined ? '' : ` since generation ${formatCount(stableSince)}`;
  const findings: Partial<Record<StopReason, string>> = {
    still: `nothing has changed${since}`,
    repeat: `it has repeated with period ${formatCount(period)}${since}`,
    settled: `the population has been settled${since}`,
  };
  return findings[reason];
}

function reasonOf(stop: GoalStop): string {
  const { populationAbove = 0, populationBelow = 0 } = stop.goal;
  const reasons: Partial<Record<StopReason, string>> = {
    generation: 'this is the generation that you asked for',
    extinct: 'every cell is dead',
    populationAbove: `the population is above ${formatCount(populationAbove)}`,
    populationBelow: `the population is below ${formatCount(populationBelow)}`,
  };
  return findingOf(stop) ?? reasons[stop.reason]!;
}

export function explainStop(stop: GoalStop): string {
  return `Stopped at generation ${formatGeneration(stop.generation)}: ${reasonOf(stop)}.`;
}

/** For the readout, where it stays for as long as it is true of the world in `status`. */
export function summariseStop(stop: GoalStop, { exact, playing }: Status): string {
  // The readout has the generation already.
  const isNews = stop.reason !== 'generation';
  if (isNews && BigInt(exact.generation) === stop.generation && !playing)
    return `Stopped: ${reasonOf(stop)}.`;
  const finding = findingOf(stop);
  return finding ? `${finding[0].toUpperCase()}${finding.slice(1)}.` : '';
}
