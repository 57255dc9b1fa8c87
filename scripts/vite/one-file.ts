import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { type Plugin, Visitor } from 'vite';

const ENTRY = resolve('src/offline/one-file.ts');

/** Builds the page with its script, its styles, its icon and every worker inside the HTML. */
export const oneFile: Plugin = {
  name: 'one-file',
  enforce: 'pre',

  transformIndexHtml: {
    order: 'pre',
    handler: (html) => html.replace('/src/main.ts', '/src/offline/one-file.ts'),
  },

  resolveId: { filter: { id: /\/worker-class\.ts$/ }, handler: () => ENTRY },

  // Vite would build a file for each `new URL('./x-worker.ts', import.meta.url)`.
  transform: {
    filter: { id: /\.ts$/, code: '-worker.ts' },
    handler(code, id) {
      let rendered = '';
      let copied = 0;
      new Visitor({
        NewExpression({ arguments: [first], start, end }) {
          if (first?.type !== 'Literal' || !String(first.value).endsWith('-worker.ts')) return;
          const path = relative('src', resolve(dirname(id), String(first.value))).replaceAll(sep, '/');
          rendered += code.slice(copied, start) + JSON.stringify(path);
          copied = end;
        },
      }).visit(this.parse(code, { lang: 'ts' }));
      return rendered + code.slice(copied);
    },
  },

  generateBundle: {
    order: 'post',
    handler(_, bundle) {
      const take = (ending: string): string => {
        const [name, file] = Object.entries(bundle).find(([fileName]) => fileName.endsWith(ending))!;
        delete bundle[name];
        return file.type === 'chunk' ? file.code : String(file.source);
      };
      const icon = `data:image/svg+xml;base64,${readFileSync('public/icon.svg', 'base64')}`;
      // HTML would end the script at one of these, or garble it. In JavaScript they can only be within text.
      const script = take('.js')
        .replaceAll(/<(?=\/script|!--)/gi, '\\x3C')
        .replaceAll('\0', '\\x00');
      const licences = ['LICENSE', 'dist/app/licenses.md']
        .map((file) => readFileSync(file, 'utf8'))
        .join('\n');
      const ending = `<script type="text/plain" id="licences">\n${licences}</script>\n<script>${script}</script>\n`;
      const html = take('.html')
        .replace(/<script type="module"[^>]*><\/script>/, '')
        .replace(/<link rel="stylesheet"[^>]*>/, '')
        .replaceAll('./icon.svg', icon)
        .replace('</head>', () => `<style>${take('.css')}</style>\n</head>`)
        .replace('</body>', () => `${ending}</body>`);
      if (Object.keys(bundle).length > 0)
        this.error(`Not inside the one file: ${Object.keys(bundle).join(', ')}`);
      this.emitFile({ type: 'asset', fileName: 'torus-life.html', source: html });
      writeFileSync('dist/torus-life.html', html);
    },
  },
};
