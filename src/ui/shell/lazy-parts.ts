// Downloads the parts of the page that are loaded only when they are wanted.

import { SharedEmitter } from '../../base/emitter.ts';
import { LifeError } from '../../base/errors.ts';

const ADVICE = {
  retry: 'Check your connection, and try again.',
  reload: 'The site may have been updated: reload the page.',
};

function downloadFailure(advice: keyof typeof ADVICE, cause?: unknown): LifeError {
  const message = `A part of Torus Life could not be downloaded. ${ADVICE[advice]}`;
  return new LifeError('download-failed', message, { cause });
}

/** Returns a function that loads once, unless that fails: then its next call tries again. */
export function loadOnce<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () =>
    (loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}

/** Emits `arrive` for each script that has been downloaded. */
export const downloads = new SharedEmitter<{ arrive: undefined }>();

const downloadsByUrl = new Map<string, () => Promise<void>>();

async function fetchScript(url: string): Promise<void> {
  let response: Response;
  try {
    response = await fetch(url);
    await response.arrayBuffer();
  } catch (error) {
    throw downloadFailure('retry', error);
  }
  if (!response.ok) throw downloadFailure(response.status === 404 ? 'reload' : 'retry');
  downloads.emit('arrive', undefined);
}

function download(url: string): Promise<void> {
  const fetchOnce = downloadsByUrl.get(url) ?? loadOnce(() => fetchScript(url));
  downloadsByUrl.set(url, fetchOnce);
  return fetchOnce();
}

/** Most browsers remember a failed import until a reload, so it is tried only once its scripts are in the cache. */
async function importWhenDownloaded<Module>(
  scripts: readonly string[],
  importerUrl: string,
  importModule: () => Promise<Module>,
): Promise<Module> {
  const urls = scripts.map((script) => new URL(script, importerUrl).href);
  const results = await Promise.allSettled(urls.map(download));
  for (const result of results) if (result.status === 'rejected') throw result.reason;
  try {
    return await importModule();
  } catch (error) {
    // A failed import is a TypeError with no code, so its words are all that tell it from a fault in the module.
    throw error instanceof TypeError && /import/i.test(error.message)
      ? downloadFailure('reload', error)
      : error;
  }
}

// The page's build sends every `import()` through this global: see `retriableImports` in scripts/vite.
Object.assign(globalThis, { importWhenDownloaded });
