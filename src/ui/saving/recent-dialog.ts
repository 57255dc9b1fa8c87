import { Trash2 } from 'lucide';
import { sleep } from '../../base/clock.ts';
import { formatGeneration } from '../../base/large-numbers.ts';
import type { Autosave } from '../../storage/autosave.ts';
import { MOST_LONG_RUNS, MOST_RECENT } from '../../storage/eviction.ts';
import { type Listing, listingWithEdgesOf } from '../../storage/save-format.ts';
import { lockedWorlds } from '../../storage/world-locks.ts';
import type { WorldStore } from '../../storage/world-store.ts';
import { surfaceOf } from '../../topology/surfaces.ts';
import type { App } from '../shell/app.ts';
import { button, element, iconButton, showDialog } from '../shell/dom.ts';
import { showSearchDialog } from '../shell/search-dialog.ts';
import './saving.css';

const TITLE = 'Recent worlds';
const FAULTS = { newer: 'From a newer version', damaged: 'Damaged' };
const WHEN = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' });

/** With more worlds than this, the list has a field to search them by. */
const MOST_UNSEARCHED = 12;

interface CardActions {
  /** Where the world is open, if it is. It cannot then be deleted. */
  readonly openIn: string | undefined;
  readonly open: () => void;
  readonly remove: () => void;
}

function createCard(listing: Listing, { openIn, open, remove }: CardActions): HTMLElement {
  const title = listing.fault ? FAULTS[listing.fault] : listing.title;
  const lines = listing.fault
    ? ['It cannot be opened here']
    : [
        `Generation ${formatGeneration(listing.generation)}`,
        `${listing.size.replace('x', '×')} · ${listing.rule}`,
      ];
  const edges = !listing.fault && listing.edges;
  const when = new Date(listing.savedAt);
  const face = element(
    'button.world-face',
    { type: 'button', onclick: open, disabled: listing.fault !== undefined },
    element(
      'span.world-picture',
      !listing.fault &&
        listing.thumbnail !== '' &&
        element('img', { loading: 'lazy', src: listing.thumbnail, alt: '' }),
    ),
    element('strong.one-line', title),
    ...lines.map((line) => element('span.muted.small.one-line', line)),
    // It may take two lines, as a shift or a twist comes last.
    edges && element('span.muted.small', `Edges: ${surfaceOf({ edges }).label}`),
    when.getTime() > 0 && element('span.muted.small.one-line', WHEN.format(when)),
  );
  const badge = openIn ?? (!listing.fault && listing.kind === 'edited' && 'Edited');
  const card = element('li', face, badge && element('span.world-badge', badge));
  if (openIn) return card;

  // Deleting is the one thing here that undo cannot take back, so it asks first.
  const ask = (isAsking: boolean): void => {
    question.hidden = !isAsking;
    face.inert = bin.inert = isAsking;
    (isAsking ? keep : bin).focus();
  };
  const bin = iconButton(Trash2, `Delete ${title}`, () => ask(true));
  const keep = button('Keep', () => ask(false));
  const question = element(
    'div.world-question.row.wraps',
    { hidden: true },
    element('p', 'Delete this world for good?'),
    button('Delete', remove, 'danger'),
    keep,
  );
  card.append(bin, question);
  return card;
}

function describeKeeping(isLasting: boolean): string {
  const { opened, generated } = MOST_RECENT;
  const risk = isLasting
    ? 'Clearing this site’s data deletes them all'
    : 'This browser has not promised to keep its storage';
  return `Worlds that you edited stay until you delete them. Of the rest, the last ${opened} that you opened are kept, and ${generated + MOST_LONG_RUNS} others. ${risk}, so save the best as files.`;
}

/** Each word must be somewhere on the card: in its title, size, rule, edges, date or badge. */
function showSearchable(cards: readonly HTMLElement[], list: HTMLElement): HTMLDialogElement {
  const items = cards.map((card) => {
    const lines = [...card.querySelectorAll('strong, .muted, .world-badge')];
    return { card, label: '', keywords: lines.map((line) => line.textContent).join(' ') };
  });
  const show = (found: typeof items): void =>
    items.forEach((item) => (item.card.hidden = !found.includes(item)));
  const prompt = 'Search by name, date, size, rule or edges';
  return showSearchDialog(TITLE, { prompt, noMatch: 'No world matches.', items, show }, list).dialog;
}

export async function showRecentWorlds(
  { messages }: App,
  store: WorldStore,
  autosave: Autosave,
): Promise<void> {
  // A giant world may take a while to save, and the list does not wait for that.
  await Promise.race([autosave.flush(), sleep(1000)]);
  const [listings, locked, isLasting] = await Promise.all([
    store.list(listingWithEdgesOf),
    lockedWorlds(),
    navigator.storage?.persisted(),
  ]);
  const cards = listings.map((listing) => {
    const isCurrent = listing.id === autosave.currentId;
    const card = createCard(listing, {
      openIn: isCurrent ? 'This tab' : locked.has(listing.id) ? 'Another tab' : undefined,
      open: () => {
        dialog.close();
        if (!isCurrent) messages.attempt(async () => autosave.open(await store.load(listing.id)));
      },
      remove: () =>
        messages.attempt(async () => {
          await store.deleteUnlessOpen(listing.id);
          // The focus stays near, so that a long list keeps its place.
          const neighbour = card.nextElementSibling ?? card.previousElementSibling ?? dialog;
          card.remove();
          neighbour.querySelector<HTMLElement>('button:enabled')?.focus();
          // A save that found no room may find some now.
          await autosave.flush();
        }),
    });
    return card;
  });
  const list = cards.length > 0 ? element('ul', ...cards) : element('p', 'Nothing has been saved yet.');
  const dialog = cards.length > MOST_UNSEARCHED ? showSearchable(cards, list) : showDialog(TITLE, list);
  dialog.append(element('p.muted', describeKeeping(isLasting)));
  dialog.classList.add('recent-worlds');
}
