// Keeps a copy of the served page, so that it needs no network once it has opened. It is built as `offline.js`.

/** The build puts these first: the page's files, and a name that changes whenever they do. */
declare const FILES: readonly string[];
declare const VERSION: string;

/** The little of a service worker's types that is needed, since TypeScript cannot have them beside the DOM's. */
interface LastingEvent {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const registration: ServiceWorkerRegistration;
declare const clients: { claim(): Promise<void> };
declare function addEventListener(type: string, listener: (event: LastingEvent) => void): void;

/** One host may have the page in several folders. */
const PREFIX = `torus-life ${registration.scope} `;

async function copiesFromNewest(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX)).toReversed();
}

/** After an update, tabs of the old page and of the new may be open together, and each finds its own files. */
async function keptCopyOf(path: string): Promise<Response | undefined> {
  for (const cacheName of await copiesFromNewest()) {
    const response = await caches.match(path, { cacheName, ignoreVary: true });
    if (response) return response;
  }
  return undefined;
}

addEventListener('install', (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: 'no-cache' }));
  event.waitUntil(caches.open(PREFIX + VERSION).then((cache) => cache.addAll(requests)));
});

// This comes when the last tab of an older page has closed.
addEventListener('activate', (event) => {
  const dropOlder = async (): Promise<void> => {
    for (const name of await copiesFromNewest()) if (name !== PREFIX + VERSION) await caches.delete(name);
  };
  event.waitUntil(dropOlder().then(() => clients.claim()));
});

addEventListener('fetch', (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (request.method !== 'GET' || !address.startsWith(registration.scope)) return;
  const path = address.slice(registration.scope.length).replace(/^(index\.html)?$/, './');
  // An asset's name holds its hash, so a copy is never stale. For the others the host has the last word.
  if (path.startsWith('assets/')) event.respondWith(keptCopyOf(path).then((copy) => copy ?? fetch(request)));
  else if (FILES.includes(path))
    event.respondWith(fetch(request).catch(async () => (await keptCopyOf(path)) ?? Response.error()));
});

export {};
