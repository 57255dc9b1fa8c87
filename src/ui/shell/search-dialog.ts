import { element, showDialog } from './dom.ts';

export interface Searchable {
  readonly label: string;
  /** Other words that it is found by. */
  readonly keywords: string;
}

interface Search<Item> {
  readonly prompt: string;
  readonly items: readonly Item[];
  /** What to say when nothing is found. */
  readonly noMatch: string;
  readonly show: (found: Item[], isSearching: boolean) => void;
}

/** Evens out what people type in more than one way. */
function plain(text: string): string {
  const letters = text.normalize('NFD').replaceAll(/[\u0300-\u036f]/g, '');
  return letters.trim().toLowerCase().replaceAll('color', 'colour').replaceAll('×', 'x').replaceAll('’', "'");
}

interface PlainTexts {
  readonly label: string;
  readonly whole: string;
}

/** Made once for an item, as thousands may be searched at each keystroke. */
const plainTexts = new WeakMap<Searchable, PlainTexts>();

function plainTextsOf(item: Searchable): PlainTexts {
  let texts = plainTexts.get(item);
  if (!texts) {
    texts = { label: plain(item.label), whole: plain(`${item.label} ${item.keywords}`) };
    plainTexts.set(item, texts);
  }
  return texts;
}

/** The items that have every word of the query, with those whose label fits it best first. */
export function search<Item extends Searchable>(items: readonly Item[], query: string): Item[] {
  const phrase = plain(query);
  if (phrase === '') return [...items];
  const words = phrase.split(/\s+/);
  const hasEveryWord = (text: string): boolean => words.every((word) => text.includes(word));
  const ranks: Item[][] = [[], [], [], []];
  for (const item of items) {
    const { label, whole } = plainTextsOf(item);
    if (!hasEveryWord(whole)) continue;
    ranks[[label === phrase, label.startsWith(phrase), hasEveryWord(label), true].indexOf(true)].push(item);
  }
  return ranks.flat();
}

interface SearchDialog {
  readonly dialog: HTMLDialogElement;
  readonly field: HTMLInputElement;
  /** Where `noMatch` is shown. */
  readonly status: HTMLElement;
  /** Searches again, as is needed when `items` has changed. */
  readonly refresh: () => void;
}

/** A dialog whose search field stays at its top. */
export function showSearchDialog<Item extends Searchable>(
  title: string,
  searched: Search<Item>,
  ...content: HTMLElement[]
): SearchDialog {
  const { prompt } = searched;
  const field = element('input.field', { type: 'search', ariaLabel: prompt, placeholder: prompt });
  const status = element('p.muted', { role: 'status' });
  const dialog = showDialog(title, element('div.search-row', field), ...content, status);
  dialog.classList.add('searchable');
  const refresh = (): void => {
    const { items, noMatch, show } = searched;
    const found = search(items, field.value);
    status.textContent = found.length > 0 ? '' : noMatch;
    show(found, field.value.trim() !== '');
  };
  field.oninput = refresh;
  // On a phone, the keyboard would cover what there is to choose from.
  if (!matchMedia('(pointer: coarse)').matches) field.focus();
  return { dialog, field, status, refresh };
}
