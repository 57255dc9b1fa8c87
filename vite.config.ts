import { chmodSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { type BuildEnvironmentOptions, defineConfig, esmExternalRequirePlugin, type Plugin } from 'vite';
import { leanShaders } from './scripts/vite/lean-shaders.ts';
import { offlineCopy } from './scripts/vite/offline-copy.ts';
import { oneFile } from './scripts/vite/one-file.ts';
import { retriableImports } from './scripts/vite/retriable-imports.ts';

/** On a slow machine, Rolldown would print a table of its timings for every bundle. */
const QUIET = { checks: { bundlerTimings: false } };

// A test holds the page to its budget, which counts what is downloaded.
const PAGE: BuildEnvironmentOptions = {
  outDir: 'dist/app',
  license: { fileName: 'licenses.md' },
  chunkSizeWarningLimit: Infinity,
};

const OTHER_BUILDS: Partial<Record<string, BuildEnvironmentOptions>> = {
  library: {
    outDir: 'dist/lib',
    minify: false,
    license: { fileName: 'licenses.md' },
    copyPublicDir: false,
    lib: { entry: { index: 'src/index.ts', cli: 'src/cli/main.ts' }, formats: ['es'] },
    rolldownOptions: {
      // Commander asks for Node's modules with `require`, which an ES module does not have.
      plugins: [esmExternalRequirePlugin({ external: [...builtinModules, /^node:/] })],
      // Node takes a millisecond to load even a small file, so what every world needs is in few.
      output: {
        codeSplitting: {
          groups: [
            { name: 'start', test: /\/(base\/errors|formats\/limits|webgpu\/dawn)\.ts/, priority: 2 },
            { name: 'simulation', test: /\/simulation\.ts/, priority: 1 },
          ],
        },
      },
    },
  },
  'one-file': {
    outDir: 'dist/app',
    emptyOutDir: false,
    copyPublicDir: false,
    assetsInlineLimit: Infinity,
    cssCodeSplit: false,
    modulePreload: false,
    chunkSizeWarningLimit: Infinity,
    // A classic script has no `import.meta`, and with all inside it there is no address to find.
    rolldownOptions: {
      transform: { define: { 'import.meta': '{}' } },
      output: { format: 'iife', codeSplitting: false },
    },
  },
  // It shares no file with the page, so that it loads none of the page's code, and needs only its own folder.
  embed: {
    outDir: 'dist/app',
    emptyOutDir: false,
    assetsDir: 'embed',
    license: { fileName: 'embed/licenses.md' },
    copyPublicDir: false,
    lib: { entry: { embed: 'src/embed/index.ts' }, formats: ['es'] },
    rolldownOptions: {
      output: {
        // Vite would leave a library's white space in.
        minify: true,
        chunkFileNames: 'embed/[name]-[hash].js',
        // What the first frame needs is one file.
        codeSplitting: { groups: [{ name: 'core', tags: ['$initial'] }] },
      },
    },
  },
};

const OTHER_PLUGINS: Partial<Record<string, Plugin[]>> = {
  // npx marks the command as executable only once, and each build writes it anew.
  library: [{ name: 'executable-command', writeBundle: () => chmodSync('dist/lib/cli.js', 0o755) }],
  embed: [leanShaders],
  'one-file': [leanShaders, oneFile],
};

// `vite build` makes the page. After it, `--mode embed` adds <torus-life>, and `--mode one-file` the page as one file.
// `--mode library` makes the library and the command.
export default defineConfig(({ mode }) => {
  const build = OTHER_BUILDS[mode] ?? PAGE;
  return {
    // Relative addresses let the build run from any host and sub-path.
    base: './',
    plugins: OTHER_PLUGINS[mode] ?? [retriableImports, leanShaders, offlineCopy],
    worker: { format: 'es', rolldownOptions: QUIET },
    build: { target: 'es2023', ...build, rolldownOptions: { ...QUIET, ...build.rolldownOptions } },
  };
});
