import { isBuiltin } from 'node:module';
import { defineConfig } from 'vite';

// `vite build` makes the page; `vite build --mode library` makes the library and the command.
export default defineConfig(({ mode }) => ({
  // Relative addresses let the build run from any host and sub-path.
  base: './',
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
