// The page as one file, which "Save as a web page" fills with a world.

import { LifeError } from '../base/errors.ts';

/** The element of `index.html` that holds a saved page's world, as a link's fragment. */
export const SAVED_WORLD_ID = 'saved-world';

async function download(): Promise<string> {
  const response = await fetch('torus-life.html').catch(() => undefined);
  if (response?.ok) return response.text();
  const advice = response ? 'This host does not have it.' : 'Check your connection, and try again.';
  throw new LifeError('download-failed', `The page’s torus-life.html could not be downloaded. ${advice}`);
}

/** A served page has the file beside it. The file itself replaces `read`. */
export const ownPage: { read: () => Promise<string> } = { read: download };

/** Browsers allow it only on HTTPS and localhost. Where they refuse, parts are downloaded as they are wanted. */
export function keepPageForOffline(): void {
  if (ownPage.read === download && import.meta.env.PROD)
    void Promise.resolve()
      .then(() => navigator.serviceWorker.register('offline.js'))
      .catch(() => undefined);
}
