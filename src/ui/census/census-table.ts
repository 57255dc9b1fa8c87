import type { Census, CensusEntry } from '../../analysis/census/census.ts';
import { clamp } from '../../base/geometry.ts';
import type { Rule } from '../../rules/rule.ts';
import { element } from '../shell/dom.ts';
import { countOf, formatCount } from '../shell/wording.ts';
import { behaviourOf, shareOf, titleOf } from './descriptions.ts';
import { headingOf, thumbnailOf } from './thumbnail.ts';

/** The height that the style sheet gives a row. */
const ROW_HEIGHT = 48;
/** Tab needs a row beyond the visible ones to go to. */
const SPARE_ROWS = 1;

/** A species, or (undefined) the unsettled remainder. */
export type Row = CensusEntry | undefined;

function createSpacer(): HTMLTableRowElement {
  return element('tr.spacer', { ariaHidden: 'true' }, element('td', { colSpan: 3 }));
}

/** A census as a table. Only the rows in sight exist, so its length costs nothing. */
export class CensusTable {
  readonly element = element('div.census-table');
  readonly #choose: (row: Row) => void;
  readonly #table = element('table', { ariaLabel: 'Census' });
  readonly #countHeader = element('th', { scope: 'col' });
  readonly #sortButton = element('button', { type: 'button', onclick: () => this.#flipOrder() });
  readonly #above = createSpacer();
  readonly #below = createSpacer();
  readonly #shown = new Map<number, HTMLTableRowElement>();
  #subject: { census: Census; rule: Rule; total: number } | undefined;
  #rows: Row[] = [];
  #chosen: { row: Row } | undefined;
  #isRarestFirst = false;

  constructor(choose: (row: Row) => void) {
    this.#choose = choose;
    this.#countHeader.append(this.#sortButton);
    const headers = [
      element('th', { scope: 'col' }, 'Object'),
      this.#countHeader,
      element('th', { scope: 'col' }, 'Share'),
    ];
    this.#table.append(
      element('thead', element('tr', { ariaRowIndex: '1' }, ...headers)),
      element('tbody', this.#above, this.#below),
    );
    this.element.append(this.#table);
    this.element.onscroll = (): void => this.#fill();
    new ResizeObserver(() => requestAnimationFrame(() => this.#fill())).observe(this.element);
  }

  show(census: Census, rule: Rule): void {
    this.#subject = { census, rule, total: census.objects.reduce((sum, { count }) => sum + count, 0) };
    this.#arrange();
  }

  markChosen(chosen: { row: Row } | undefined): void {
    this.#chosen = chosen;
    for (const [index, line] of this.#shown)
      line.ariaCurrent = chosen && chosen.row === this.#rows[index] ? 'true' : null;
  }

  #flipOrder(): void {
    this.#isRarestFirst = !this.#isRarestFirst;
    this.#arrange();
    this.element.scrollTop = 0;
  }

  #arrange(): void {
    const { objects, unsettled } = this.#subject!.census;
    const isRising = this.#isRarestFirst;
    this.#rows = isRising ? objects.toSorted((a, b) => a.count - b.count) : [...objects];
    if (unsettled.cells > 0) this.#rows.push(undefined);
    this.#countHeader.ariaSort = isRising ? 'ascending' : 'descending';
    this.#sortButton.textContent = isRising ? 'Count ↑' : 'Count ↓';
    this.#sortButton.ariaLabel =
      this.#sortButton.title = `Count: show the ${isRising ? 'commonest' : 'rarest'} first`;
    this.#table.ariaRowCount = String(this.#rows.length + 1);
    this.element.style.setProperty('--rows', String(this.#rows.length));
    for (const line of this.#shown.values()) line.remove();
    this.#shown.clear();
    this.#fill();
  }

  #fill(): void {
    const { scrollTop, clientHeight } = this.element;
    const { length } = this.#rows;
    const first = clamp(Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0, length);
    const end = clamp(Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS, first, length);
    this.#above.style.height = `${first * ROW_HEIGHT}px`;
    this.#below.style.height = `${(length - end) * ROW_HEIGHT}px`;
    // Rows that stay are not moved, or they would lose the focus.
    for (let index = first, previous = this.#above; index < end; previous = this.#shown.get(index++)!) {
      if (this.#shown.has(index)) continue;
      this.#shown.set(index, this.#createLine(index));
      previous.after(this.#shown.get(index)!);
    }
    // Last: removing a focused row lays the table out at once, and a short table would pull the scroll back.
    for (const [index, line] of this.#shown) {
      if (index >= first && index < end) continue;
      line.remove();
      this.#shown.delete(index);
    }
    this.markChosen(this.#chosen);
  }

  #createLine(index: number): HTMLTableRowElement {
    const { census, rule, total } = this.#subject!;
    const row = this.#rows[index];
    const { cells, still } = census.unsettled;
    const detail = row ? behaviourOf(row) : `${countOf(cells, 'cell')}, ${still ? 'not changing' : 'active'}`;
    // An object with no name goes by its code, which gets all the room that a name would take.
    const heading =
      row && !row.name ? element('span.code-only', element('code', row.apgcode)) : headingOf(row, still);
    const words = element('span.words', heading, element('span.muted', detail));
    const opener = element('button', { type: 'button' }, thumbnailOf(row, rule, still), words);
    opener.title = row ? `${titleOf(row)}, ${row.apgcode}: ${detail}` : detail;
    opener.onkeydown = (event): void => {
      if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
      event.preventDefault();
      const next = this.#shown.get(index + (event.key === 'ArrowUp' ? -1 : 1));
      next?.scrollIntoView({ block: 'nearest' });
      next?.querySelector('button')!.focus();
      this.#fill();
    };
    return element(
      'tr',
      { ariaRowIndex: String(index + 2), onclick: () => this.#choose(row) },
      element('th', { scope: 'row' }, opener),
      element('td', formatCount(row?.count ?? census.unsettled.regions)),
      element('td.muted', row ? shareOf(row.count, total) : '–'),
    );
  }
}
