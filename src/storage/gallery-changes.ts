// What a gallery shows rests on the collections and on the remembered rule files, and any tab may change either.

const CHANNEL = 'torus-life-collections';

/** Calls back when this tab or another adds or removes a collection or a rule file, until the signal aborts. */
export function watchGallery(onChange: () => void, signal: AbortSignal): void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = onChange;
  signal.addEventListener('abort', () => channel.close());
}

export function announceGalleryChange(): void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage(null);
  channel.close();
}
