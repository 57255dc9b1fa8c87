import { isBuiltin } from 'node:module';
import { defineConfig, type Plugin } from 'vite';

/** Puts our own loader in the place of Vite's, so that a failed download is explained and can be tried again. */
const retriableImports: Plugin = {
  name: 'retriable-imports',
  apply: 'build',
  enforce: 'pre',
  load: (id) =>
    id === '\0vite/preload-helper.js'
      ? `export { importWhenDownloaded as __vitePreload } from '/src/ui/shell/lazy-parts.ts';`
      : undefined,
  config: () => ({
    build: {
      modulePreload: {
        // Vite leaves a chunk out of its own list when it needs nothing else.
        resolveDependencies: (chunk, needs, { hostType }) =>
          hostType === 'js' && chunk.endsWith('.js') ? [...new Set([chunk, ...needs])] : needs,
      },
    },
  }),
};

// `vite build` makes the page; `vite build --mode library` makes the library and the command.
export default defineConfig(({ mode }) => ({
  // Relative addresses let the build run from any host and sub-path.
  base: './',
  plugins: mode === 'library' ? [] : [retriableImports],
  worker: { format: 'es' },
  build:
    mode === 'library'
      ? {
          outDir: 'dist/lib',
          target: 'es2023',
          minify: false,
          license: { fileName: 'licenses.md' },
          copyPublicDir: false,
          lib: { entry: { index: 'src/index.ts', cli: 'src/cli/main.ts' }, formats: ['es'] },
          rolldownOptions: { external: (id) => isBuiltin(id) },
        }
      : { outDir: 'dist/app', target: 'es2023', license: { fileName: 'licenses.md' } },
}));
