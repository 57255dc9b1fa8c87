export interface Searchable {
  readonly label: string;
  /** Other words that it is found by. */
  readonly keywords: string;
}

/** The items that have every word of the query, with those whose label fits it best first. */
export function search<Item extends Searchable>(items: readonly Item[], query: string): Item[] {
  const phrase = query.trim().toLowerCase().replace('color', 'colour');
  if (phrase === '') return [...items];
  const words = phrase.split(/\s+/);
  const hasEveryWord = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const rankOf = (item: Item): number => {
    const label = item.label.toLowerCase();
    return [label === phrase, label.startsWith(phrase), hasEveryWord(label), true].indexOf(true);
  };
  return items
    .filter(({ label, keywords }) => hasEveryWord(`${label} ${keywords}`))
    .sort((a, b) => rankOf(a) - rankOf(b));
}
