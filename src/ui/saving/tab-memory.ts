// A tab remembers which save is its own in its history entry, which outlives a reload and is not part of the address.

import { LifeError } from '../../base/errors.ts';
import { withStorage } from '../../base/web-storage.ts';
import { LINK_PREFIX } from '../../storage/snapshot.ts';

const SPARE_KEY = 'torus-life-tab-world';

export function savedWorldOfTab(): string | undefined {
  const { savedWorld } = Object(history.state) as { savedWorld?: unknown };
  return typeof savedWorld === 'string' ? savedWorld : undefined;
}

export function rememberSavedWorld(id: string): void {
  if (id !== savedWorldOfTab()) history.replaceState({ savedWorld: id }, '');
}

/**
 * Chromium empties the history entry if the address changes while a reload waits for the server, as it does when a
 * save drops the link. So each page leaves a spare copy of the id, which only a reload picks up. Call it once, at start.
 */
export function carryAcrossReloads(): void {
  addEventListener('pagehide', () =>
    withStorage('session', (storage) => storage.setItem(SPARE_KEY, savedWorldOfTab() ?? '')),
  );
  withStorage('session', (storage) => {
    const spare = storage.getItem(SPARE_KEY);
    storage.removeItem(SPARE_KEY);
    const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    if (spare && navigation?.type === 'reload' && !savedWorldOfTab()) rememberSavedWorld(spare);
  });
}

/** For when the world has moved on from its link. Pasting that again must then count as a change of address. */
export function dropLinkFromAddress(): void {
  if (location.hash.startsWith(LINK_PREFIX))
    history.replaceState(history.state, '', location.pathname + location.search);
}

/** Opens what the address describes, as if for the first time. */
export function startAfresh(): void {
  const needsHost = location.protocol !== 'file:' && !navigator.serviceWorker?.controller;
  if (needsHost && !navigator.onLine)
    throw new LifeError(
      'download-failed',
      'Starting afresh loads the page again. Check your connection, and try again.',
    );
  history.replaceState(null, '');
  location.reload();
}
