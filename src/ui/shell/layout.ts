// The one owner of the screen. A feature hands its card to `showCard`, and takes it away with the card's own
// `remove()`. This decides which cards there is room for, and `styles/layout.css` where each kind goes.

import { element, part } from './dom.ts';

/**
 * - `side`: a large card, beside the world or in a phone's sheet.
 * - `board`: a side card that shrinks to a tile when it must make room, so that its display stays in view.
 * - `bar`: a strip of options above the toolbar.
 * - `corner`: a small picture.
 * - `status`: something under way, which is always shown, among the messages.
 */
export type Place = 'side' | 'board' | 'bar' | 'corner' | 'status';

interface OpenCard {
  readonly card: HTMLElement;
  readonly place: Place | 'settings';
  /** For a card that folds itself away, and does not come back unasked. */
  readonly fold?: () => void;
}

const CONTAINERS: Record<Place, string> = {
  side: 'left',
  board: 'left',
  bar: 'bars',
  corner: 'right',
  status: 'messages',
};
const COMPACT_SCREEN = '(max-width: 899px), (max-height: 560px)';
const LANDSCAPE_SCREEN = '(orientation: landscape) and (min-width: 560px)';
const TALL_SCREEN = '(min-height: 1000px)';

/** The cards that compete for room, with the one that was asked for last at the end. */
let openCards: OpenCard[] = [];

export function isCompactScreen(): boolean {
  return matchMedia(COMPACT_SCREEN).matches;
}

/** The wall shows the world alone, with no marks on it. */
export function isOnWall(): boolean {
  return 'wall' in document.documentElement.dataset;
}

function isRoomForBoth(...cards: [OpenCard, OpenCard]): boolean {
  if (isCompactScreen()) return false;
  return matchMedia(TALL_SCREEN).matches || cards.some(({ place }) => place !== 'side' && place !== 'board');
}

function arrange(): void {
  const { dataset } = document.documentElement;
  if (isCompactScreen()) dataset.compact = matchMedia(LANDSCAPE_SCREEN).matches ? 'landscape' : 'portrait';
  else delete dataset.compact;

  openCards = openCards.filter(({ card }) => card.isConnected);
  const covered = openCards.filter((open, index) =>
    openCards.slice(index + 1).some((later) => !isRoomForBoth(open, later)),
  );
  const newest = openCards.at(-1);
  for (const open of openCards) {
    open.card.toggleAttribute('data-covered', covered.includes(open) && !open.fold);
    open.card.toggleAttribute('data-sheet', isCompactScreen() && open === newest && open.place !== 'bar');
  }
  for (const { fold } of covered) fold?.();
}

function bringForward(open: OpenCard): void {
  openCards = [...openCards.filter(({ card }) => card !== open.card), open];
  arrange();
}

/** Shows a card, or brings it forward. Any that there is then no room for waits, and returns when this one goes. */
export function showCard(card: HTMLElement, place: Place): void {
  card.dataset.place = place;
  if (!card.isConnected) part(CONTAINERS[place]).append(card);
  if (place === 'board' && !card.querySelector('.show-tile')) {
    const label = `Show the ${card.ariaLabel}`;
    const onclick = (): void => showCard(card, place);
    card.append(element('button.show-tile', { ariaLabel: label, title: label, onclick }));
  }
  if (place !== 'corner' && place !== 'status') bringForward({ card, place });
}

/** Whether an open card is waiting behind another. */
export function isCovered(card: HTMLElement): boolean {
  return card.hasAttribute('data-covered');
}

/** The settings never leave the page, so they say when they unfold and fold. */
export function noteSettings(isOpen: boolean, fold: () => void): void {
  const card = part('panel');
  if (isOpen) return bringForward({ card, place: 'settings', fold });
  card.removeAttribute('data-sheet');
  openCards = openCards.filter((open) => open.card !== card);
  arrange();
}

export function startLayout(): void {
  addEventListener('resize', arrange);
  const removals = new MutationObserver(arrange);
  for (const id of ['left', 'bars']) removals.observe(part(id), { childList: true });
  arrange();
}
