// The gallery's patterns, as the command list finds them.

import type { Collection } from '../../formats/collection/collection.ts';
import { BUILT_IN_PATTERNS } from '../../patterns/built-in.ts';
import { isUsable } from '../../storage/collection-store.ts';
import { collectedFile } from '../collections/collected-file.ts';
import { followCollections } from '../collections/follow.ts';
import type { ListedAction } from '../command-list/entries.ts';
import { openPattern } from '../files/open-pattern.ts';
import type { App } from '../shell/app.ts';
import { search } from '../shell/search-dialog.ts';
import { keywordsOf } from './collected-cards.ts';
import { builtInKeywordsOf } from './gallery.ts';
import { beginWorld, showStartGallery } from './start-gallery.ts';

const HEADING = 'Patterns';
const MOST_LISTED = 8;

export interface ListedPatterns {
  readonly hasCollection: boolean;
  /** The best matches, which open as worlds, and then a way to see them all in the gallery. */
  readonly find: (query: string) => ListedAction[];
}

function patternsOf(app: App, collections: readonly Collection[]): ListedPatterns {
  const { messages } = app;
  const builtIn = BUILT_IN_PATTERNS.map((pattern): ListedAction => ({
    label: pattern.name,
    heading: HEADING,
    place: 'Built-in pattern',
    keywords: builtInKeywordsOf(pattern),
    run: () => beginWorld(app, pattern.id, pattern.rule),
  }));
  const collected = collections.flatMap((collection) =>
    collection.patterns.map((pattern): ListedAction => ({
      label: pattern.name,
      heading: HEADING,
      place: `Pattern in ${collection.name}`,
      keywords: keywordsOf(pattern),
      run: () => messages.attempt(async () => openPattern(app, await collectedFile(collection, pattern))),
    })),
  );
  const all = [...builtIn, ...collected];
  const find = (query: string): ListedAction[] => {
    const found = search(all, query);
    if (found.length === 0) return [];
    const showAll = {
      label: found.length > MOST_LISTED ? 'Show more in the gallery' : 'Show in the gallery',
      heading: HEADING,
      keywords: '',
      run: () => messages.attempt(() => showStartGallery(app, { query })),
    };
    return [...found.slice(0, MOST_LISTED), showAll];
  };
  return { hasCollection: collected.length > 0, find };
}

/** Calls `take` now, and whenever a collection comes or goes while the dialog is open. */
export function followPatterns(
  app: App,
  dialog: HTMLDialogElement,
  take: (patterns: ListedPatterns) => void,
): Promise<void> {
  return followCollections(dialog, (listed) => take(patternsOf(app, listed.filter(isUsable))));
}
