import { readFile } from 'node:fs/promises';
import type { Plugin } from 'vite';

/** A shader's comments are for the readers of its file, and are over a third of it. */
export const leanShaders: Plugin = {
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
