// A list of thousands of cards, of which only those near the screen exist. It is cut into blocks, and a block that is
// far away is an empty box of the height that its cards would have.

import { element } from '../shell/dom.ts';
import type { Card } from './cards.ts';

/** Whole rows, in one column, two or three. */
const CARDS_IN_BLOCK = 12;
/** These fill the tallest gallery, so that no frame shows a gap. */
const FIRST_CARDS = 24;
const NEAR = '400px';

interface Block {
  readonly cards: readonly Card[];
  isFilled: boolean;
}

function groupsOf(cards: readonly Card[]): Map<string, Card[]> {
  const groups = new Map<string, Card[]>();
  for (const card of cards) {
    if (!groups.has(card.heading)) groups.set(card.heading, []);
    groups.get(card.heading)!.push(card);
  }
  return groups;
}

export class CardList {
  readonly element = element('div');
  readonly #lasting: number;
  readonly #blocks = new Map<Element, Block>();
  #sight: IntersectionObserver | undefined;

  /** While nothing is searched for, the first `lasting` cards are always there: the built-in ones, whose heights vary. */
  constructor(lasting: number) {
    this.#lasting = lasting;
  }

  /** Under their headings, or if they are ranked in just the order given. */
  show(cards: readonly Card[], isRanked: boolean, scroller: Element): void {
    this.#sight?.disconnect();
    this.#sight = new IntersectionObserver((entries) => this.#update(entries), {
      root: scroller,
      rootMargin: NEAR,
    });
    this.#blocks.clear();
    const sections = document.createDocumentFragment();
    const filledAtOnce = isRanked ? FIRST_CARDS : Math.max(FIRST_CARDS, this.#lasting);
    let count = 0;
    for (const [heading, group] of isRanked ? [['', cards] as const] : groupsOf(cards)) {
      const section = sections.appendChild(element('section', heading !== '' && element('h3', heading)));
      for (let first = 0; first < group.length; first += CARDS_IN_BLOCK) {
        const block = { cards: group.slice(first, first + CARDS_IN_BLOCK), isFilled: false };
        const box = section.appendChild(element('div.gallery-grid.tiles'));
        box.style.setProperty('--cards', String(block.cards.length));
        this.#blocks.set(box, block);
        if (count < filledAtOnce) this.#fill(box, block);
        else this.#sight.observe(box);
        count += block.cards.length;
      }
    }
    this.element.replaceChildren(sections);
  }

  #fill(box: Element, block: Block): void {
    if (!block.isFilled) box.append(...block.cards.map(({ button }) => button()));
    block.isFilled = true;
  }

  #update(entries: readonly IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of entries) {
      const block = this.#blocks.get(target);
      if (block && isIntersecting) this.#fill(target, block);
      else if (block?.isFilled && !target.contains(document.activeElement)) {
        target.replaceChildren();
        block.isFilled = false;
      }
    }
  }
}
