// How rare a kind is. Under Life the measure is Catagolue's census, which no hunt comes near; under other rules, the hunt's own.

import { censusRuleOf } from '../../analysis/census/check-rule.ts';
import { CONWAYS_LIFE } from '../../rules/binary/count-notation.ts';
import { parseRule } from '../../rules/parse-rule.ts';
import { CATAGOLUE_COUNTS, CATAGOLUE_OBJECTS } from './catagolue-counts.ts';
import type { HuntEntry, HuntFindings, HuntSettings } from './types.ts';

export interface RatedEntry extends HuntEntry {
  /** Of the hunt's objects, from 0 to 1. */
  readonly share: number;
  /**
   * Only under Life: one in so many objects of Catagolue's C1 census is of this kind. It is null for a kind that is not
   * among the well known, which are the commonest few hundred there.
   */
  readonly catagolueOneIn?: number | null;
  readonly rare: boolean;
}

/** A kind is rare if it is at most one in so many objects. */
const RARE_ONE_IN = { inCatagolue: 1_000_000, inHunt: 10_000 };
const ODDS = new Intl.NumberFormat('en', { maximumSignificantDigits: 2 });
const LONG_ODDS = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 2,
  notation: 'compact',
  compactDisplay: 'long',
});

export function isLife({ rule }: HuntSettings): boolean {
  return censusRuleOf(parseRule(rule)).id === CONWAYS_LIFE.id;
}

function threeDigitsOf(figure: number): number {
  return Number(figure.toPrecision(3));
}

export function ratedEntries({ settings, objects, totals }: HuntFindings): RatedEntry[] {
  const isInCatagolue = isLife(settings);
  return objects.map((entry) => {
    const share = threeDigitsOf(entry.count / totals.objects);
    if (!isInCatagolue)
      return {
        ...entry,
        share,
        rare: entry.count === 1 || entry.count * RARE_ONE_IN.inHunt <= totals.objects,
      };
    const known = CATAGOLUE_COUNTS.get(entry.apgcode);
    const catagolueOneIn = known ? threeDigitsOf(CATAGOLUE_OBJECTS / known) : null;
    return { ...entry, share, catagolueOneIn, rare: (catagolueOneIn ?? Infinity) >= RARE_ONE_IN.inCatagolue };
  });
}

/** Of equals the newest comes first, so that a list shows what has just been found. */
export function rarestFirst(entries: readonly RatedEntry[]): RatedEntry[] {
  const oddsIn = ({ catagolueOneIn }: RatedEntry): number => catagolueOneIn ?? Number.MAX_VALUE;
  // Seeds of one root are in the order of their lengths, and then of their text.
  const newer = (a: string, b: string): number => b.length - a.length || Number(b > a) - Number(b < a);
  return entries.toSorted(
    (a, b) => oddsIn(b) - oddsIn(a) || a.count - b.count || newer(`${a.example.seed}`, `${b.example.seed}`),
  );
}

/** As in `1 in 1.3 million`. */
export function oddsOf(oneIn: number): string {
  return `1 in ${(oneIn < 1e6 ? ODDS : LONG_ODDS).format(oneIn)}`;
}

/** What "rare" means in this hunt, and what its figures are of. */
export function measureOf(settings: HuntSettings): string {
  if (!isLife(settings))
    return `Rare means seen once, or at most ${oddsOf(RARE_ONE_IN.inHunt)} of this hunt's objects.`;
  const caveat =
    'root' in settings && settings.symmetry === 'C1'
      ? ''
      : " This hunt's soups differ, and may favour other kinds.";
  return `Odds are among the objects in Catagolue's census of asymmetric 16×16 soups (C1).${caveat} Rare means at most ${oddsOf(RARE_ONE_IN.inCatagolue)} there, and the well known are its ${CATAGOLUE_COUNTS.size} commonest kinds.`;
}
