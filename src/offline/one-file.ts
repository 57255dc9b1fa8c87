// The entry of dist/torus-life.html. Its one script holds the page and every worker, and each thread runs only its own part.

import { ownPage } from './own-page.ts';

const WORKERS = import.meta.glob(['../**/*-worker.ts', '!./*']);
const script = globalThis.document?.currentScript?.textContent;
const scriptAddress = script
  ? URL.createObjectURL(new Blob([script], { type: 'text/javascript' }))
  : location.href;

/** Stands in for `src/base/worker-class.ts`, so it has that file's exports. */
export const nodeThreads = undefined;

/** The build has put the path of each worker's source in place of its address. A file may start no module as a worker. */
export function workerClass(): typeof Worker {
  return class extends globalThis.Worker {
    constructor(path: string | URL) {
      super(scriptAddress, { name: String(path) });
    }
  };
}

if (script) {
  // Nothing has touched the document yet.
  const html = document.documentElement.outerHTML;
  ownPage.read = async (): Promise<string> => html;
  void import('../main.ts');
} else void WORKERS[`../${self.name}`]();
