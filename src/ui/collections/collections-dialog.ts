// The list of collections: what each holds, what was left out of it, and the ways to add and remove them.

import {
  isUsable,
  type KeptCollection,
  type ListedCollection,
  removeCollection,
} from '../../storage/collection-store.ts';
import type { App } from '../shell/app.ts';
import { button, element, showDialog } from '../shell/dom.ts';
import { countOf, formatCount } from '../shell/wording.ts';
import { followCollections } from './follow.ts';
import { invitation } from './invitation.ts';
import { describeContents, describeMissingRules, lacksRuleFile } from './wording.ts';

const FAULTS = { newer: 'From a newer version', damaged: 'Damaged' };
const MOST_LISTED = 200;

function unreadableList({ unreadable }: KeptCollection): HTMLElement {
  const lines = unreadable
    .slice(0, MOST_LISTED)
    .map(({ path, reason }) => element('li', element('strong', path), ` ${reason}`));
  const rest = unreadable.length - lines.length;
  return element(
    'details.small',
    element('summary', `${countOf(unreadable.length, 'file')} could not be read`),
    element('ul.stack', ...lines, rest > 0 && element('li', `And ${formatCount(rest)} more.`)),
  );
}

function notesOn(collection: KeptCollection, all: readonly KeptCollection[]): HTMLElement[] {
  const { patterns, twins, others, unreadable, isStored } = collection;
  const lacking = patterns.filter(lacksRuleFile(all));
  const passedOver = [
    twins > 0 && `${countOf(twins, 'file')} with the same pattern in another format`,
    others > 0 && `${countOf(others, 'file')} of other kinds, such as scripts`,
  ].filter(Boolean);
  const sentences = [
    `${describeContents(collection)}.`,
    !isStored && 'It is here only until this page closes.',
    passedOver.length > 0 && `Passed over: ${passedOver.join(', and ')}.`,
    lacking.length > 0 && describeMissingRules(lacking),
  ];
  const notes = element('p.muted.small', sentences.filter(Boolean).join(' '));
  return unreadable.length > 0 ? [notes, unreadableList(collection)] : [notes];
}

/** `browse` shows a collection's patterns. It is given by a gallery, to be gone back to. */
export function showCollections(
  app: App,
  browse = async (id: string): Promise<void> =>
    (await import('../gallery/start-gallery.ts')).showStartGallery(app, { collectionId: id }),
): void {
  const { messages } = app;
  const rowOf = (listed: ListedCollection, all: readonly KeptCollection[]): HTMLElement => {
    const name = isUsable(listed) ? listed.name : FAULTS[listed.fault];
    const action = (label: string, run: () => unknown): HTMLButtonElement =>
      Object.assign(
        button(label, () => messages.attempt(run)),
        { ariaLabel: `${label} ${name}` },
      );
    // Undo cannot take a removal back, so it asks first.
    const ask = (isAsking: boolean): void => {
      question.hidden = !isAsking;
      actions.hidden = isAsking;
      (isAsking ? keep : remove).focus();
    };
    const remove = action('Remove', () => ask(true));
    const keep = action('Keep', () => ask(false));
    const hasPatterns = isUsable(listed) && listed.patterns.length > 0;
    const actions = element('div.row', hasPatterns && action('Browse', () => browse(listed.id)), remove);
    const confirm = action('Yes, remove', () => removeCollection(listed.id));
    confirm.classList.add('danger');
    const question = element('div.row', { hidden: true }, confirm, keep);
    const notes = isUsable(listed)
      ? notesOn(listed, all)
      : [element('p.muted.small', 'It cannot be read here.')];
    const heading = element('div.row', element('strong.fills.one-line', name), actions, question);
    return element('li.collection', heading, ...notes);
  };
  const list = element('ul.stack');
  const dialog = showDialog('Collections', list, invitation(app));
  dialog.classList.add('collections');
  void followCollections(dialog, (listed) => {
    const usable = listed.filter(isUsable);
    list.replaceChildren(...listed.map((collection) => rowOf(collection, usable)));
    // The button that had the focus may have gone with its row.
    if (!dialog.contains(document.activeElement)) dialog.querySelector('button')!.focus();
  });
}
