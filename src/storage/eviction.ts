import { type SaveKind, SAVE_KINDS, type Listing, type Summary } from './save-format.ts';

/** Each kind has places of its own, so no number of soups or links can push out a drawing. */
export const MOST_RECENT: Record<SaveKind, number> = { generated: 3, opened: 6, edited: 20 };
/** A soup that ran for hours is work of a sort, and outlasts a few presses of Randomize. */
export const MOST_LONG_RUNS = 2;

/** The ids of the worlds that there is no place for. Those that cannot be read are never among them. */
export function worldsToEvict(listings: readonly Listing[]): string[] {
  return SAVE_KINDS.flatMap((kind) => {
    const older = listings
      .filter((listing): listing is Summary => !listing.fault && listing.kind === kind)
      .sort((a, b) => b.savedAt - a.savedAt)
      .slice(MOST_RECENT[kind]);
    const evicted =
      kind === 'generated' ? older.sort((a, b) => b.generation - a.generation).slice(MOST_LONG_RUNS) : older;
    return evicted.map(({ id }) => id);
  });
}
