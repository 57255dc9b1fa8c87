import { Binoculars } from 'lucide';
import type { Point } from '../../base/geometry.ts';
import type { App } from '../shell/app.ts';
import { loadOnce } from '../shell/lazy-parts.ts';
import type { CensusParts } from './census-parts.ts';

/** The census's keys and buttons. The rest is loaded when one is first used. */
export function installCensus(app: App): void {
  const { commands, pointer } = app;
  let parts: CensusParts | undefined;
  const load = loadOnce(async () => (parts = (await import('./census-parts.ts')).createCensusParts(app)));
  const isTouring = (): boolean => parts?.tour.stop !== undefined;
  let pointedAt: Point | undefined;
  pointer.on('hover', (aim) => (pointedAt = aim?.pixel));

  commands.add('Census', {
    census: {
      label: 'Census',
      keys: ['N'],
      keywords: 'count objects ash field guide',
      run: async () => (await load()).card.toggle(),
      isPressed: () => parts?.card.card.isOpen ?? false,
      button: { section: 'study', icon: Binoculars },
    },
    settleAndCount: {
      label: 'Settle, then count',
      keys: ['Shift+N'],
      keywords: 'lifespan stabilise stabilize',
      run: async () => (await load()).card.settleAndCount(),
    },
    identify: {
      label: 'Identify',
      keys: ['I'],
      keywords: 'the whole pattern what name period speed apgcode gun spaceship oscillator',
      run: async (key) => (await load()).tool.identify(key && { pointedAt }),
    },
    nextExample: { label: 'Next example', keys: ['J'], isEnabled: isTouring, run: () => parts!.tour.step(1) },
    previousExample: {
      label: 'Previous example',
      keys: ['Shift+J'],
      isEnabled: isTouring,
      run: () => parts!.tour.step(-1),
    },
    follow: {
      label: 'Follow the spaceship',
      keys: ['Shift+I'],
      isEnabled: isTouring,
      run: () => parts!.tour.setFollowing(!parts!.tour.isFollowing),
    },
    letGo: {
      label: 'Let the object go',
      keys: ['Escape'],
      isEnabled: () => isTouring() || (parts?.tool.isInHand ?? false),
      run: () => (isTouring() ? parts!.tour.end() : parts!.tool.toggle()),
    },
  });
}
