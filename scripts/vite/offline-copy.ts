import { createHash } from 'node:crypto';
import type { Plugin } from 'vite';

/** Builds src/offline/service-worker.ts, and tells it which files the page has. */
export const offlineCopy: Plugin = {
  name: 'offline-copy',
  apply: 'build',
  enforce: 'post',
  buildStart() {
    this.emitFile({ type: 'chunk', id: 'src/offline/service-worker.ts', fileName: 'offline.js' });
  },
  generateBundle(_, bundle) {
    const assets = Object.keys(bundle).filter((file) => file.startsWith('assets/'));
    const files = JSON.stringify(['./', 'icon.svg', 'torus-life.html', ...assets.toSorted()]);
    const { 'offline.js': worker, 'index.html': page } = bundle;
    if (worker.type !== 'chunk' || page.type !== 'asset')
      return this.error('The page was not built as expected.');
    const version = createHash('sha256').update(files).update(page.source).digest('hex').slice(0, 12);
    worker.code = `const FILES=${files},VERSION="${version}";${worker.code}`;
  },
};
