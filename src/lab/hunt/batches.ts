import type { CountedSoup, LongLivedSoup, SoupBatch, SoupOutcome } from './types.ts';

const MOST_LONG_LIVED = 10;

/** The few that are listed. Of equals, the one that comes first stays first. */
export function longestLivedOf<Soup extends LongLivedSoup>(soups: readonly Soup[]): Soup[] {
  return soups.toSorted((a, b) => b.lifespan - a.lifespan).slice(0, MOST_LONG_LIVED);
}

/** What a later soup must outlive to get on that list. */
export function lifespanToBeat(longestLived: readonly LongLivedSoup[]): number {
  return longestLived.at(MOST_LONG_LIVED - 1)?.lifespan ?? 0;
}

export function batchOf(firstSeed: number, outcomes: readonly SoupOutcome[]): SoupBatch {
  const counted = outcomes.filter((soup): soup is CountedSoup => !('reason' in soup));
  return {
    firstSeed,
    count: outcomes.length,
    soups: counted.map(({ seed, generation }) => ({ seed, generation })),
    givenUp: outcomes.filter((soup) => 'reason' in soup),
    objects: counted.flatMap(({ objects }) => objects),
    unidentified: {
      regions: counted.reduce((sum, { unidentified }) => sum + unidentified.regions, 0),
      examples: counted.flatMap(({ unidentified }) => unidentified.examples),
    },
    longestLived: [],
  };
}
