import { Autosave } from '../../storage/autosave.ts';
import { LINK_PREFIX } from '../../storage/snapshot.ts';
import type { WorldStore } from '../../storage/world-store.ts';
import { messageOf } from '../../base/errors.ts';
import type { App } from '../shell/app.ts';
import { isTyping } from '../shell/dom.ts';
import type { Offer } from '../shell/messages.ts';
import { type FirstWorld, readLink } from './first-world.ts';
import { takeThumbnail } from './pictures.ts';
import { dropLinkFromAddress, rememberSavedWorld, startAfresh } from './tab-memory.ts';

/** A trouble is announced once, and stays in the panel for as long as it lasts. */
function reportTroubles({ messages, panel }: App, store: WorldStore, autosave: Autosave, offer: Offer): void {
  let trouble = '';
  panel.section('Files and sharing').note(() => trouble);
  const report = (error: unknown, remedy?: Offer): void => {
    if (messageOf(error) === trouble) return;
    trouble = messageOf(error);
    messages.error(error, remedy);
    panel.refresh();
  };
  autosave.on('failed', (error) => report(error, offer));
  autosave.on('saved', () => {
    if (!trouble) return;
    trouble = '';
    messages.notice('The world is being saved again.');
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
  const onPaste = (event: ClipboardEvent): void => {
    const [, fragment] =
      /^\s*https?:[^\s#]+(#\S+)\s*$/.exec(event.clipboardData?.getData('text/plain') ?? '') ?? [];
    if (isTyping(event) || !fragment?.startsWith(LINK_PREFIX)) return;
    event.stopImmediatePropagation();
    follow(fragment);
  };
  // In the capture phase, to come before the listeners that take a paste for a pattern.
  addEventListener('paste', onPaste, true);
  autosave.on('saved', (id) => {
    if (linksInHand > 0) return;
    rememberSavedWorld(id);
    dropLinkFromAddress();
  });
  // The save may be made only as the page closes, when it is too late to tell the history.
  simulation.on('cells', ({ cause }) => {
    if (linksInHand === 0 && (cause === 'edit' || (cause === 'begin' && !simulation.playing)))
      rememberSavedWorld(autosave.currentId);
  });
}

/** Autosave, the list of recent worlds, and links pasted into the open tab. */
export function installSaving(app: App, { store, arrival, hasAddress, failure }: FirstWorld): void {
  const { simulation, view, messages, commands, panel } = app;
  const autosave = new Autosave(simulation, view.camera, store, () => takeThumbnail(view));
  const recent: Offer = {
    label: 'Recent worlds',
    run: async () => (await import('./recent-dialog.ts')).showRecentWorlds(app, store, autosave),
  };
  panel.section('Files and sharing').buttons({ 'Recent worlds…': recent.run });
  commands.add({ ...recent, group: 'Files', keys: ['Shift+O'] });
  if (failure) messages.error(failure, recent);
  reportTroubles(app, store, autosave, recent);
  followAddress(app, autosave);

  if (arrival) void autosave.receive(arrival, simulation.idle());
  else if (!hasAddress) autosave.touch();
  if (arrival && 'summary' in arrival && hasAddress) {
    const run = (): Promise<void> => autosave.flush().then(startAfresh);
    messages.notice("This tab's world is back as you left it.", { label: 'Start afresh', run });
  }
  addEventListener('pagehide', () => autosave.flushOnUnload());
  document.addEventListener('visibilitychange', () => void (document.hidden && autosave.flush()));
}
