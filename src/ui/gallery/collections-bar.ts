// The collections' part of a gallery: their cards, the choice of which to look in, and the way to add one.

import type { CollectedPattern, Collection } from '../../formats/collection/collection.ts';
import { isUsable, type KeptCollection } from '../../storage/collection-store.ts';
import { collectedFile } from '../collections/collected-file.ts';
import { showCollections } from '../collections/collections-dialog.ts';
import { followCollections } from '../collections/follow.ts';
import { invitation } from '../collections/invitation.ts';
import { lacksRuleFile } from '../collections/wording.ts';
import type { App } from '../shell/app.ts';
import { button, element } from '../shell/dom.ts';
import { formatCount } from '../shell/wording.ts';
import type { Card } from './cards.ts';
import { cardsOf } from './collected-cards.ts';

/** What a gallery shows at first. */
export interface Opening {
  /** The one collection to look in. */
  readonly collectionId?: string;
  readonly query?: string;
}

export interface CollectionUse extends Opening {
  readonly app: App;
  /** Given the chosen pattern, with its rule file if its collection has that. */
  readonly choose: (file: File) => Promise<void>;
}

const EVERYWHERE = '';

export class CollectionsBar {
  readonly element: HTMLElement;
  isLoading = true;
  readonly #use: CollectionUse;
  readonly #scope = element('select.field.gallery-scope', { ariaLabel: 'Look in', hidden: true });
  readonly #count = element('span.muted.small.fills.one-line');
  readonly #invitation: HTMLElement;
  #scopeId: string;
  #cardsById = new Map<string, Card[]>();

  /** `reopen` shows the gallery again, at a collection. */
  constructor(use: CollectionUse, reopen: (collectionId: string) => void) {
    this.#use = use;
    this.#scopeId = use.collectionId ?? EVERYWHERE;
    this.#invitation = invitation(use.app);
    const manage = button('Collections', () => showCollections(use.app, async (id) => reopen(id)));
    this.element = element('div.row.gallery-bar', this.#scope, this.#count, manage);
  }

  get noMatch(): string {
    if (this.isLoading) return '';
    if (this.#scopeId !== EVERYWHERE)
      return 'No pattern of this collection matches. Choose “Everything” to look further.';
    return `No ${this.#cardsById.size > 0 ? '' : 'built-in '}pattern matches. You can also close this and paste any RLE.`;
  }

  /** All that is to be searched. */
  cardsWith(builtIn: readonly Card[]): readonly Card[] {
    if (this.#scopeId === EVERYWHERE) return builtIn.concat(...this.#cardsById.values());
    return this.#cardsById.get(this.#scopeId) ?? [];
  }

  showFound(count: number, isSearching: boolean): void {
    const isCounted = isSearching && count > 0 && !this.isLoading;
    this.#count.textContent = isCounted ? `${formatCount(count)} found` : '';
    this.#invitation.hidden = count > 0 || this.isLoading || this.#scopeId !== EVERYWHERE;
  }

  /** Resolves when the collections have been loaded. */
  join(dialog: HTMLDialogElement, refresh: () => void): Promise<void> {
    dialog.append(this.#invitation);
    this.#scope.onchange = (): void => {
      this.#scopeId = this.#scope.value;
      refresh();
    };
    return followCollections(dialog, (listed) => {
      const isFirst = this.isLoading;
      const { scrollTop } = dialog;
      const focused = document.activeElement;
      this.isLoading = false;
      this.#take(listed.filter(isUsable), dialog);
      // A press that has begun on a built-in card must not be lost for nothing.
      if (isFirst && listed.length === 0 && dialog.querySelector('.gallery-item')) return;
      refresh();
      if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
      dialog.scrollTop = scrollTop;
    });
  }

  #take(collections: readonly KeptCollection[], dialog: HTMLDialogElement): void {
    const { app } = this.#use;
    const choose = (collection: Collection, pattern: CollectedPattern): void => {
      dialog.close();
      app.messages.attempt(async () => this.#use.choose(await collectedFile(collection, pattern)));
    };
    const setting = { app, lacksRuleFile: lacksRuleFile(collections), choose };
    const shown = collections.filter(({ patterns }) => patterns.length > 0);
    this.#cardsById = new Map(shown.map((collection) => [collection.id, cardsOf(collection, setting)]));
    if (!this.#cardsById.has(this.#scopeId)) this.#scopeId = EVERYWHERE;
    const options = shown.map(
      ({ id, name, patterns }) => new Option(`${name} · ${formatCount(patterns.length)}`, id),
    );
    this.#scope.replaceChildren(new Option('Everything', EVERYWHERE), ...options);
    this.#scope.value = this.#scopeId;
    this.#scope.hidden = shown.length === 0;
  }
}
