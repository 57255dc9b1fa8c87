// The stored form of a hunt: a file of `torus-life hunt --out`, the page's save, and the library's result.

import { type Seal, seal, unseal } from '../record.ts';
import { type RatedEntry, ratedEntries } from './rarity.ts';
import type { HuntFindings } from './types.ts';

const HUNT = { format: 'torus-life-hunt', version: 2, noun: 'hunt' } as const;

export interface HuntRecord extends HuntFindings, Seal<typeof HUNT> {
  readonly objects: readonly RatedEntry[];
}

/** The findings may be a record already. `more` is sealed in with them, and is not read back. */
export function recordOf(findings: HuntFindings, more?: object): HuntRecord {
  const { settings, firstSeed, nextSeed, totals, soups, givenUp, longestLived, unidentified } = findings;
  const objects = ratedEntries(findings);
  return seal(HUNT, {
    settings,
    firstSeed,
    nextSeed,
    totals,
    soups,
    givenUp,
    longestLived,
    objects,
    unidentified,
    ...more,
  });
}

/** Checks a record, or its JSON text, and gives it in the latest version. `name` is what a refusal calls it. */
export function readRecord(stored: unknown, name: string): HuntRecord {
  const record = unseal(HUNT, stored, name) as HuntRecord;
  return recordOf((record.version as number) === 1 ? { ...record, longestLived: [] } : record);
}
