// A tab remembers which save is its own in its history entry, which outlives a reload and is not part of the address.

import { LINK_PREFIX } from '../../app/storage/snapshot.ts';

export function savedWorldOfTab(): string | undefined {
  const { savedWorld } = Object(history.state) as { savedWorld?: unknown };
  return typeof savedWorld === 'string' ? savedWorld : undefined;
}

export function rememberSavedWorld(id: string): void {
  if (id !== savedWorldOfTab()) history.replaceState({ savedWorld: id }, '');
}

/** For when the world has moved on from its link. Pasting that again must then count as a change of address. */
export function dropLinkFromAddress(): void {
  if (location.hash.startsWith(LINK_PREFIX))
    history.replaceState(history.state, '', location.pathname + location.search);
}

/** Opens what the address describes, as if for the first time. */
export function startAfresh(): void {
  history.replaceState(null, '');
  location.reload();
}
