import type { Clip } from '../../cells/clip.ts';
import type { PatternCategory } from '../../patterns/built-in-pattern.ts';
import { BUILT_IN_PATTERNS, type BuiltInPattern, cellsOf } from '../../patterns/built-in.ts';
import { stateColoursOf } from '../../render/state-colours.ts';
import { parseRule } from '../../rules/parse-rule.ts';
import type { ShownSimulation } from '../../render/shown-simulation.ts';
import { formatRule } from '../editing/controls.ts';
import { search, showSearchDialog } from '../shell/search-dialog.ts';
import { CardList } from './card-list.ts';
import { buttonFor, type Card, type GalleryItem, thumbnailOf } from './cards.ts';
import { type CollectionUse, CollectionsBar } from './collections-bar.ts';
import './gallery.css';

const HEADINGS: Record<PatternCategory, string> = {
  spaceship: 'Spaceships',
  gun: 'Guns',
  grower: 'Growers',
  methuselah: 'Methuselahs',
  oscillator: 'Oscillators',
  'still life': 'Still lifes',
  'other rules': 'Other rules',
};

export function builtInKeywordsOf({
  id,
  category,
  rule,
  description,
  discoverer,
  year,
}: BuiltInPattern): string {
  return [id, HEADINGS[category], formatRule(rule), description, discoverer, year].join(' ');
}

export function patternItems(
  simulation: ShownSimulation,
  choose: (pattern: BuiltInPattern, clip: Clip) => void,
): GalleryItem[] {
  return BUILT_IN_PATTERNS.map((pattern) => {
    const { name, category, rule, description, discoverer, year } = pattern;
    const cells = cellsOf(pattern);
    const { width, height } = cells.bounds()!;
    const clip = { cells, size: { width, height } };
    return {
      heading: HEADINGS[category],
      name,
      description,
      picture: thumbnailOf(clip, stateColoursOf(simulation.appearance, parseRule(rule))),
      credit: [discoverer, year].filter(Boolean).join(', '),
      caveat: rule === simulation.setup.rule.name ? undefined : `For ${formatRule(rule)}`,
      keywords: builtInKeywordsOf(pattern),
      choose: () => choose(pattern, clip),
    };
  });
}

/**
 * Lets the user pick one of the items, or a pattern of a collection. A search lists the best match first, and
 * Enter takes that.
 */
export function showGallery(title: string, items: readonly GalleryItem[], use: CollectionUse): void {
  const builtIn = items.map((item): Card => {
    const button = buttonFor(item, () => {
      dialog.close();
      item.choose();
    });
    const keywords = [item.heading, item.description, item.credit, item.keywords].join(' ');
    return { label: item.name, heading: item.heading, keywords, button: () => button };
  });
  const list = new CardList(builtIn.length);
  const bar = new CollectionsBar(use, (collectionId) =>
    showGallery(title, items, { ...use, collectionId, query: '' }),
  );
  const searched = {
    prompt: 'Search by name, author, comment or rule',
    get items(): readonly Card[] {
      return bar.cardsWith(builtIn);
    },
    get noMatch(): string {
      return bar.noMatch;
    },
    show(found: Card[], isSearching: boolean): void {
      dialog.scrollTop = 0;
      bar.showFound(found.length, isSearching);
      list.show(found, isSearching, dialog);
    },
  };
  const { dialog, field, refresh } = showSearchDialog(title, searched, bar.element, list.element);
  dialog.classList.add('gallery');
  const loading = bar.join(dialog, refresh);
  field.value = use.query ?? '';
  refresh();
  const takeBest = (): void => {
    if (dialog.open) search(searched.items, field.value).at(0)?.button().click();
  };
  field.onkeydown = (event): void => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    // The best match may be in a collection that is still on its way.
    if (bar.isLoading) void loading.then(takeBest);
    else takeBest();
  };
}
