import type { App } from '../shell/app.ts';
import { button, part } from '../shell/dom.ts';
import { loadOnce } from '../shell/lazy-parts.ts';

const ABOUT = 'About this pattern';

/** A button in the readout names the pattern. Its card and its labels load when they are first wanted. */
export function installComments(app: App): void {
  const { simulation, commands, messages } = app;
  const load = loadOnce(async () => (await import('./pattern-comments.ts')).addPatternComments(app));
  const opener = button('', () => commands.runById('about'), 'pattern-info small one-line');
  opener.title = `${ABOUT} (Shift+A)`;
  part('readout').append(opener);
  commands.add('Files', {
    about: {
      label: ABOUT,
      keys: ['Shift+A'],
      keywords: 'comments author labels',
      isEnabled: () => !opener.hidden,
      run: async () => (await load()).card.toggle(),
    },
  });
  const update = (isJustOpened: boolean): void => {
    const { info, frame } = simulation.origin;
    opener.hidden = !info.author && info.comments.length === 0;
    opener.textContent = info.name ? `About ${info.name}` : ABOUT;
    // A world that comes back by undo, or from a save or a link, keeps the view that it was left with.
    if (frame) messages.attempt(() => load().then((comments) => isJustOpened && comments.goToScriptView()));
  };
  simulation.on(
    'cells',
    ({ cause, box }) => (cause === 'begin' || cause === 'jump') && update(box !== undefined),
  );
  update(false);
}
