import type { LabListing } from '../../storage/lab-store.ts';
import { button, element } from '../shell/dom.ts';

const WHEN = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' });

interface EarlierActions {
  open(id: string): void;
  delete(id: string): void;
}

/** The hunts or sweeps that have been put aside. Each stays until its owner deletes it. */
export class EarlierList {
  readonly #summary = element('summary');
  readonly #list = element('ul');
  readonly element = element('details.lab-earlier', { hidden: true }, this.#summary, this.#list);
  readonly #title: string;
  readonly #actions: EarlierActions;
  #shownIds = '';

  constructor(title: string, actions: EarlierActions) {
    this.#title = title;
    this.#actions = actions;
  }

  unfold(): void {
    this.element.open = true;
  }

  show(listings: readonly LabListing[], isDisabled: boolean): void {
    const ids = listings.map(({ id }) => id).join();
    // Rows last while the list does, so that they keep the focus.
    if (ids !== this.#shownIds) this.#list.replaceChildren(...listings.map((each) => this.#rowOf(each)));
    this.#shownIds = ids;
    this.element.hidden = listings.length === 0;
    this.#summary.textContent = `${this.#title} (${listings.length})`;
    for (const control of this.#list.querySelectorAll('button')) control.disabled = isDisabled;
  }

  #rowOf({ id, title, savedAt }: LabListing): HTMLElement {
    let isConfirming = false;
    const askToConfirm = (isAsking: boolean): void => {
      isConfirming = isAsking;
      remove.textContent = isAsking ? 'Delete for good?' : 'Delete';
    };
    const remove = button('Delete', () => (isConfirming ? this.#actions.delete(id) : askToConfirm(true)));
    remove.onblur = (): void => askToConfirm(false);
    return element(
      'li',
      element('span', title),
      element(
        'div.row.wraps',
        button('Open', () => this.#actions.open(id)),
        remove,
        savedAt > 0 && element('span.muted.small', WHEN.format(savedAt)),
      ),
    );
  }
}
