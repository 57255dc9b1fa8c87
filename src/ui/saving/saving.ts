import { messageOf } from '../../base/errors.ts';
import { formatGeneration } from '../../base/large-numbers.ts';
import { Autosave } from '../../storage/autosave.ts';
import { lastEditAhead } from '../../storage/hidden-edits.ts';
import { LINK_PREFIX } from '../../storage/snapshot.ts';
import type { WorldStore } from '../../storage/world-store.ts';
import { otherOpeners } from '../files/open-pattern.ts';
import type { App } from '../shell/app.ts';
import { isTyping } from '../shell/dom.ts';
import { isReplacement, type Offer } from '../shell/messages.ts';
import { LAST_CHANGE } from '../world/history-notices.ts';
import { type FirstWorld, readLink } from './first-world.ts';
import { takeThumbnail } from './pictures.ts';
import { dropLinkFromAddress, rememberSavedWorld, startAfresh } from './tab-memory.ts';

/** A trouble is announced once, and stays in the panel for as long as it lasts. */
function reportTroubles({ messages, panel }: App, store: WorldStore, autosave: Autosave, offer: Offer): void {
  let trouble = '';
  panel.top.note(() => trouble);
  const report = (error: unknown, remedy?: Offer): void => {
    if (messageOf(error) === trouble) return;
    trouble = messageOf(error);
    messages.error(error, { cause: 'storage', offer: remedy });
    panel.refresh();
  };
  autosave.on('failed', (error) => report(error, offer));
  autosave.on('saved', () => {
    if (!trouble || autosave.hasUnsavedDrawing) return;
    trouble = '';
    messages.notice('The world is being saved again.', { cause: 'storage' });
    panel.refresh();
  });
  store.connect().catch(report);
}

/** Opens links that are pasted into the tab, and keeps the tab's history entry true to its world. */
function followAddress({ simulation, messages }: App, autosave: Autosave): void {
  let linksInHand = 0;
  const follow = (fragment: string): void => {
    linksInHand++;
    const opening = readLink(fragment).then((link) => autosave.open(link));
    messages.attempt(() => opening.finally(() => linksInHand--));
  };
  addEventListener('hashchange', ({ newURL }) => {
    const { hash } = new URL(newURL);
    if (hash.startsWith(LINK_PREFIX)) follow(hash);
  });
  const takeLink = (event: Event, data: DataTransfer | null): void => {
    const [, fragment] =
      /^(?:https?|file):[^\s#]+(#\S+)$/.exec(data?.getData('text/plain').trim() ?? '') ?? [];
    if (isTyping(event) || !fragment?.startsWith(LINK_PREFIX)) return;
    event.preventDefault();
    follow(fragment);
  };
  // In the capture phase, to come before the listeners that take text for a pattern.
  addEventListener('paste', (event) => takeLink(event, event.clipboardData), true);
  addEventListener('drop', (event) => takeLink(event, event.dataTransfer), true);

  autosave.on('saved', ({ id, isAsLinked }) => {
    if (linksInHand > 0) return;
    rememberSavedWorld(id);
    if (!isAsLinked) dropLinkFromAddress();
  });
  // The save may be made only as the page closes, when it is too late to tell the history.
  simulation.on('cells', ({ cause }) => {
    if (linksInHand === 0 && (cause === 'edit' || (cause === 'begin' && !simulation.playing)))
      rememberSavedWorld(autosave.currentId);
  });
  simulation.on(
    'replace',
    ({ by }) => by === 'undo' && linksInHand === 0 && rememberSavedWorld(autosave.currentId),
  );
  // A save that is opened has its own id only once it has been replayed.
  autosave.on('arrived', () => linksInHand === 0 && rememberSavedWorld(autosave.currentId));
  // Back and Forward change the history entry under the world, which stays unless the entry is a link.
  addEventListener('popstate', () => {
    if (location.hash.startsWith(LINK_PREFIX)) return;
    rememberSavedWorld(autosave.currentId);
    autosave.touch();
  });
}

/** Without this a browser may clear the site's storage when the disk runs low. Firefox asks the user, so it waits for a drawing. */
function askForLastingStorage(autosave: Autosave): void {
  const stopListening = autosave.on('saved', ({ kind }) => {
    if (kind !== 'edited') return;
    stopListening();
    // Only HTTPS and localhost have it. Recent worlds says how things stand.
    navigator.storage?.persist().catch(() => undefined);
  });
}

/** Says where edits are that have left the screen without being erased. */
function tellOfHiddenEdits({ simulation, messages }: App, autosave: Autosave, recent: Offer): void {
  const tell = (text: string, offer: Offer): void =>
    messages.notice(text, { cause: 'hidden edits', offer, until: isReplacement });
  autosave.on('setAside', () =>
    tell('This change drops some of what you drew, so a copy from before it has been kept.', recent),
  );
  autosave.on('arrived', () => {
    const generation = lastEditAhead(simulation.moment)?.generation;
    if (generation === undefined) return;
    const offer = { label: 'Go there', run: () => simulation.seek(generation) };
    tell(
      `This world was left rewound. Its last edit is at generation ${formatGeneration(generation)}.`,
      offer,
    );
  });
}

function acceptSavedPages(autosave: Autosave): void {
  otherOpeners.push(async (file) => {
    const world = /\.html?$/i.test(file.name) && (await (await import('./saved-page.ts')).worldInPage(file));
    if (world) await autosave.open(world);
    return Boolean(world);
  });
}

/** Autosave, the list of recent worlds, and links and saved pages that are brought to the open tab. An opening is saved from its `takeover` on. */
export function installSaving(
  app: App,
  { store, arrival, hasAddress, failure }: FirstWorld,
  takeover?: AbortSignal,
): void {
  const { simulation, view, messages, commands } = app;
  const autosave = new Autosave(simulation, view.camera, store, () => takeThumbnail(view));
  const recent: Offer = {
    label: 'Recent worlds',
    run: async () => (await import('./recent-dialog.ts')).showRecentWorlds(app, store, autosave),
  };
  commands.add('Files', { recentWorlds: { ...recent, keys: ['Shift+O'], keywords: 'saved open' } });
  if (failure) messages.error(failure, { offer: recent });
  reportTroubles(app, store, autosave, recent);
  followAddress(app, autosave);
  acceptSavedPages(autosave);
  askForLastingStorage(autosave);
  tellOfHiddenEdits(app, autosave, recent);

  if (arrival && 'summary' in arrival) rememberSavedWorld(arrival.summary.id);
  if (arrival) void autosave.receive(arrival, simulation.idle());
  else if (takeover) autosave.holdUntil(takeover);
  else if (!hasAddress) autosave.touch();
  if (arrival && 'summary' in arrival && hasAddress) {
    const run = (): Promise<void> => autosave.flush().then(startAfresh);
    messages.notice("This tab's world is back as you left it.", {
      cause: LAST_CHANGE,
      offer: { label: 'Start afresh', run },
    });
  }
  addEventListener('beforeunload', (event) => {
    if (!autosave.isWorkAtRisk) return;
    void autosave.flush();
    event.preventDefault();
  });
  addEventListener('pagehide', () => autosave.flushOnUnload());
  document.addEventListener('visibilitychange', () => void (document.hidden && autosave.flush()));
}
