// Why one cell does what it is about to, in a sentence.

import { henselLetterOf } from '../binary/hensel.ts';
import { arrangementsByCount, CENTRE } from '../binary/neighbourhoods.ts';
import { phaseCount, phaseTables } from '../binary/phases.ts';
import { uncountedMiddle } from '../range/range-rule.ts';
import type { BinaryRule, RangeRule, Rule, TreeRule } from '../rule.ts';
import { isWolframRule } from '../tree/built-in-trees.ts';
import { BOUNDARY_STATE } from '../tree/marked-rule.ts';
import type { Forecast, Outcome } from './forecast.ts';
import { drawRow, isWeighted, lettersDecide } from './rule-in-words.ts';

const OUTCOMES: Partial<Record<Outcome, string>> = {
  born: 'it is born',
  dies: 'it dies',
  survives: 'it survives',
  stays: 'it stays dead',
};

function counted(count: number, noun: string): string {
  return `${count === 0 ? 'No' : count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

function binaryReason(rule: BinaryRule, table: Uint8Array, { count, arrangement }: Forecast): string {
  const arrangements = arrangementsByCount(table, rule.neighbourhood, (arrangement! & CENTRE) !== 0)[count!];
  const neighbours = counted(count!, 'neighbour');
  if (arrangements.lives.length === 0 || arrangements.fails.length === 0) return neighbours;
  const hasLetter = rule.neighbourhood === 'moore' && lettersDecide(arrangements);
  return `${neighbours} in this arrangement${hasLetter ? ` (${count}${henselLetterOf(arrangement!)})` : ''}`;
}

function rangeReason(rule: RangeRule, { count, state }: Forecast): string {
  if (isWeighted(rule)) return `The weights add up to ${count!.toLocaleString('en')}`;
  const countsItself = state === 1 && uncountedMiddle(rule.terms) === 0;
  return countsItself
    ? `${counted(count!, 'live cell')} in range, itself included`
    : counted(count!, 'neighbour');
}

function treeSentence(rule: TreeRule, forecast: Forecast): string {
  const { state, next, outcome, count, arrangement } = forecast;
  const nameOf = (named: number): string => {
    const name = rule.stateNames?.[named];
    return name ? `“${name}”` : `state ${named}`;
  };
  if (rule.base) {
    const wouldLive = rule.base.table[arrangement!] === 1;
    if (wouldLive && outcome === 'dies') return 'It touches a boundary, so it dies.';
    if (state === BOUNDARY_STATE) return 'It is a boundary, so it never changes.';
    if (wouldLive && outcome === 'stays') return 'It touches a boundary, so it is wiped.';
    return `${binaryReason(rule.base, rule.base.table, forecast)}, so ${OUTCOMES[outcome]}.`;
  }
  if (isWolframRule(rule))
    return state
      ? 'Nothing dies, so it survives.'
      : `${drawRow(arrangement! >> 6)} above it, so ${OUTCOMES[outcome]}.`;
  const result = next === state ? `stays ${nameOf(state)}` : `goes from ${nameOf(state)} to ${nameOf(next)}`;
  return count === undefined
    ? `The rule says that it ${result}.`
    : `${counted(count, 'head')} beside it, so it ${result}.`;
}

/** As in "3 neighbours, so it is born." A rule file's names for its states are users' text. */
export function forecastInWords(rule: Rule, generation: number, forecast: Forecast): string {
  if (rule.kind === 'tree') return treeSentence(rule, forecast);
  if (forecast.outcome === 'ages') {
    const left = rule.states - forecast.state;
    return `It is fading, whatever its neighbours do, and is gone in ${counted(left, 'generation')}.`;
  }
  const tables = rule.kind === 'binary' ? phaseTables(rule) : [];
  const reason =
    rule.kind === 'range'
      ? rangeReason(rule, forecast)
      : binaryReason(rule, tables[generation % tables.length], forecast);
  const phase = phaseCount(rule) > 1 ? ` in an ${generation % 2 ? 'odd' : 'even'} generation` : '';
  return `${reason}${phase}, so ${OUTCOMES[forecast.outcome]}.`;
}
