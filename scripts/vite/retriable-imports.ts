import { posix } from 'node:path';
import { isCSSRequest, type Plugin, Visitor } from 'vite';

/**
 * Hands each `import()` of the page, with the scripts that it needs, to `importWhenDownloaded` in
 * src/ui/shell/lazy-parts.ts, so that a failed download is explained and can be tried again.
 */
export const retriableImports: Plugin = {
  name: 'retriable-imports',
  // Vite must download nothing for an import, as a browser remembers a failed preload as it does a failed import.
  config: () => ({
    build: {
      modulePreload: { resolveDependencies: (_, needs, { hostType }) => (hostType === 'html' ? needs : []) },
      cssCodeSplit: false,
    },
  }),
  renderChunk(code, { fileName }, _, { chunks }) {
    const withImports = (...files: string[]): Set<string> => {
      const found = new Set(files);
      for (const file of found) chunks[file].imports.forEach((imported) => found.add(imported));
      return found;
    };
    const loaded = withImports(fileName, ...Object.keys(chunks).filter((file) => chunks[file].isEntry));
    const folder = posix.dirname(fileName);
    let rendered = '';
    let copied = 0;
    new Visitor({
      ImportExpression({ source, start, end }) {
        if (source.type !== 'Literal') return;
        const scripts = [...withImports(posix.join(folder, String(source.value)))]
          // Vite will delete a chunk that is nothing but styles.
          .filter((file) => !loaded.has(file) && !chunks[file].moduleIds.every(isCSSRequest))
          .map((file) => posix.relative(folder, file));
        rendered += code.slice(copied, start);
        rendered += `importWhenDownloaded(${JSON.stringify(scripts)}, import.meta.url, () => ${code.slice(start, end)})`;
        copied = end;
      },
    }).visit(this.parse(code));
    return rendered + code.slice(copied);
  },
};
