import { Autosave } from '../../app/storage/autosave.ts';
import { LINK_PREFIX } from '../../app/storage/snapshot.ts';
import { messageOf } from '../../core/errors.ts';
import type { App } from '../app.ts';
import { type FirstWorld, readLink } from './first-world.ts';
import { takeThumbnail } from './pictures.ts';
import { rememberSavedWorld, startAfresh } from './tab-memory.ts';

/** Autosave, the list of recent worlds, and links pasted into the open tab. */
export function installSaving(app: App, { store, arrival, hasAddress, failure }: FirstWorld): void {
  const { life, view, messages, commands, panel } = app;
  const autosave = new Autosave(life, view.camera, store, () => takeThumbnail(view));
  const showRecent = async (): Promise<void> =>
    (await import('./recent-dialog.ts')).showRecentWorlds(app, store, autosave);
  const section = panel.section('Files and sharing');
  section.buttons({ 'Recent worlds…': showRecent });
  commands.add({ label: 'Recent worlds', group: 'Files', keys: ['Shift+O'], run: showRecent });

  // A trouble is announced once, and stays in the panel for as long as it lasts.
  let trouble = '';
  section.note(() => trouble);
  function report(error: unknown, lasts = true): void {
    if (messageOf(error) === trouble) return;
    if (lasts) trouble = messageOf(error);
    panel.refresh();
    store.connect().then(
      () => messages.error(error, { label: 'Recent worlds', run: showRecent }),
      () => messages.error(error),
    );
  }
  autosave.on('failed', report);
  autosave.on('saved', (id) => {
    if (trouble) {
      messages.notice('The world is being saved again.');
      trouble = '';
      panel.refresh();
    }
    if (linksInHand === 0) rememberSavedWorld(id);
  });
  store.connect().then(
    () => failure && report(failure, false),
    (error: unknown) => {
      report(error);
      if (failure) report(failure, false);
    },
  );

  if (arrival) void autosave.receive(arrival, life.idle());
  else if (!hasAddress && !failure) autosave.touch();
  if (arrival && 'summary' in arrival && hasAddress)
    messages.notice("This tab's world is back as you left it.", {
      label: 'Start afresh',
      run: () => autosave.flush().then(startAfresh),
    });

  let linksInHand = 0;
  addEventListener('hashchange', ({ newURL }) => {
    const { hash } = new URL(newURL);
    if (!hash.startsWith(LINK_PREFIX)) return;
    linksInHand++;
    messages.attempt(() =>
      readLink(hash)
        .then((link) => autosave.open(link))
        .finally(() => linksInHand--),
    );
  });
  addEventListener('pagehide', () => void autosave.flush());
  document.addEventListener('visibilitychange', () => void (document.hidden && autosave.flush()));
}
