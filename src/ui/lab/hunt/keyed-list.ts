import { element, type Widget } from '../../shell/dom.ts';

/** The most rows in a list. The saved files have them all. */
export const MOST_SHOWN = 60;

/** A list whose rows last while their items are in it, so that they keep the focus and their animations. */
export function createKeyedList<Item>(
  className: string,
  keyOf: (item: Item) => string | number,
  createRow: (item: Item) => Widget<[Item]>,
): Widget<[readonly Item[]]> {
  const list = element('ul', { className });
  const rows = new Map<string | number, Widget<[Item]>>();

  function show(items: readonly Item[]): void {
    const shown = new Map(items.slice(0, MOST_SHOWN).map((item) => [keyOf(item), item]));
    for (const [key, row] of rows) {
      if (shown.has(key)) continue;
      row.element.remove();
      rows.delete(key);
    }
    [...shown].forEach(([key, item], index) => {
      const row = rows.get(key) ?? createRow(item);
      rows.set(key, row);
      row.show(item);
      const present = list.children.item(index);
      if (present !== row.element) list.insertBefore(row.element, present);
    });
  }
  return { element: list, show };
}
