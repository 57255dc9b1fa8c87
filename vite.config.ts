import { readFile } from 'node:fs/promises';
import { builtinModules } from 'node:module';
import { posix } from 'node:path';
import {
  type BuildEnvironmentOptions,
  defineConfig,
  esmExternalRequirePlugin,
  isCSSRequest,
  type Plugin,
  Visitor,
} from 'vite';

/**
 * Hands each `import()` of the page, with the scripts that it needs, to `importWhenDownloaded` in
 * src/ui/shell/lazy-parts.ts, so that a failed download is explained and can be tried again.
 */
const retriableImports: Plugin = {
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

/** A shader's comments are for the readers of its file, and are over a third of it. */
const leanShaders: Plugin = {
  name: 'lean-shaders',
  apply: 'build',
  enforce: 'pre',
  load: {
    filter: { id: /\.(wgsl|glsl)\?raw$/ },
    async handler(id) {
      const lines = (await readFile(id.replace('?raw', ''), 'utf8')).split('\n');
      const code = lines.map((line) => line.replace(/\/\/.*/, '').trim()).filter(Boolean);
      return `export default ${JSON.stringify(`${code.join('\n')}\n`)};`;
    },
  },
};

const PAGE: BuildEnvironmentOptions = { outDir: 'dist/app', license: { fileName: 'licenses.md' } };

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

// `vite build` makes the page. After it, `--mode embed` adds <torus-life>. `--mode library` makes the library and the command.
export default defineConfig(({ mode }) => ({
  // Relative addresses let the build run from any host and sub-path.
  base: './',
  plugins: { library: [], embed: [leanShaders] }[mode] ?? [retriableImports, leanShaders],
  worker: { format: 'es' },
  build: { target: 'es2023', ...(OTHER_BUILDS[mode] ?? PAGE) },
}));
