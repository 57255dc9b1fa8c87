// Downloads the parts of the page that are loaded only when they are wanted.

import { Emitter } from '../../base/emitter.ts';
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

async function fetchScript(url: string): Promise<void> {
  let response: Response;
  try {
    response = await fetch(url);
    await response.arrayBuffer();
  } catch (error) {
    throw downloadFailure('retry', error);
  }
  if (!response.ok) throw downloadFailure(response.status === 404 ? 'reload' : 'retry');
}

function addStyleSheet(href: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const link = Object.assign(document.createElement('link'), { rel: 'stylesheet', href });
    link.onload = (): void => resolve();
    link.onerror = (): void => {
      link.remove();
      reject(downloadFailure('retry'));
    };
    document.head.append(link);
  });
}

class Downloads extends Emitter<{ arrive: undefined }> {
  readonly #byUrl = new Map<string, () => Promise<void>>();

  get(url: string): Promise<void> {
    const download = async (): Promise<void> => {
      await (url.endsWith('.css') ? addStyleSheet(url) : fetchScript(url));
      this.emit('arrive', undefined);
    };
    if (!this.#byUrl.has(url)) this.#byUrl.set(url, loadOnce(download));
    return this.#byUrl.get(url)!();
  }

  /** The files that `index.html` names are here already. */
  isInPage(url: string): boolean {
    const tags = document.querySelectorAll<HTMLScriptElement & HTMLLinkElement>('script, link');
    return !this.#byUrl.has(url) && [...tags].some(({ src, href }) => (src ?? href) === url);
  }
}

export const downloads = new Downloads();

/**
 * The build sends every `import()` through this, with the files that it needs: see `vite.config.ts`. Most browsers
 * remember a failed import until the page is reloaded, so the import is only tried once those files are in the cache.
 */
export async function importWhenDownloaded<Module>(
  importModule: () => Promise<Module>,
  files: readonly string[] = [],
  importerUrl?: string,
): Promise<Module> {
  const urls = files.map((file) => new URL(file, importerUrl).href).filter((url) => !downloads.isInPage(url));
  const results = await Promise.allSettled(urls.map((url) => downloads.get(url)));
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
