// A tab remembers which save is its own in its history entry, which outlives a reload and is not part of the address.

import { LINK_PREFIX } from '../../app/storage/snapshot.ts';

export function savedWorldOfTab(): string | undefined {
  const { savedWorld } = Object(history.state) as { savedWorld?: unknown };
  return typeof savedWorld === 'string' ? savedWorld : undefined;
}

/** A link leaves the address here: the world has moved on from it, and pasting it again must count as a change. */
export function rememberSavedWorld(id: string): void {
  const hasLink = location.hash.startsWith(LINK_PREFIX);
  if (id === savedWorldOfTab() && !hasLink) return;
  history.replaceState({ savedWorld: id }, '', hasLink ? location.pathname + location.search : location.href);
}

/** Opens what the address describes, as if for the first time. */
export function startAfresh(): void {
  history.replaceState(null, '');
  location.reload();
}
