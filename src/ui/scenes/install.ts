import { withStorage } from '../../base/web-storage.ts';
import type { App } from '../shell/app.ts';
import { loadOnce } from '../shell/lazy-parts.ts';

const ANSWERED_KEY = 'torus-life-scenes-offered';
/** The world has the newcomer's eye, and the network, first. */
const OFFER_DELAY_MS = 3000;

const isAnswered = (): boolean => Boolean(withStorage('local', (storage) => storage.getItem(ANSWERED_KEY)));
const noteAnswer = (): void => withStorage('local', (storage) => storage.setItem(ANSWERED_KEY, '1'));

/** `isNewcomer` if the page opened with no link, save or options. */
export function installScenes(app: App, isNewcomer: boolean): void {
  const load = loadOnce(async () => (await import('./scene-card.ts')).createSceneCard(app, noteAnswer));
  app.commands.add('World', {
    scenes: {
      label: 'Scenes: a first minute',
      keywords: 'help manual tutorial tour introduction examples demo',
      run: async () => (await load()).showList(true),
    },
  });
  const offer = (): void => {
    const isAtWork =
      app.simulation.nextStep('undo') ??
      document.querySelector('dialog, [data-place]:not([data-place=corner])');
    // Nobody asked for the offer, so a failure to download it is not reported.
    if (!isAtWork && !isAnswered())
      load().then(
        (card) => card.showList(false),
        () => undefined,
      );
  };
  if (isNewcomer) setTimeout(offer, OFFER_DELAY_MS);
}
