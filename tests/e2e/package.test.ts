// The package as someone else gets it: packed, and installed outside the checkout.

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import sirv from 'sirv';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';

const folder = mkdtempSync(join(tmpdir(), 'torus-life-user-'));
const run = (program: string, ...words: string[]) =>
  execFileSync(program, words, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
const write = (name: string, text: string) => writeFileSync(join(folder, name), text);

beforeAll(() => {
  const [{ filename }] = JSON.parse(
    execFileSync('npm', ['pack', '--json', '--ignore-scripts', '--pack-destination', folder], {
      encoding: 'utf8',
    }),
  );
  write('package.json', '{ "type": "module" }');
  run('npm', 'install', '--offline', '--no-audit', '--no-fund', `./${filename}`);
});
afterAll(() => rmSync(folder, { recursive: true }));

test('the command and the library work in Node', () => {
  expect(
    JSON.parse(
      run('node_modules/.bin/torus-life', 'run', '--start', 'diehard', '--until', 'extinct', '--json'),
    ).generation,
  ).toBe(130);
  write(
    'use.js',
    `import 'torus-life/embed';
     import { convert, createLife } from 'torus-life';
     const life = await createLife({ size: 100, start: 'blinker' });
     await life.step(1001);
     console.log((await life.census()).objects[0].apgcode, await convert(await life.export('rle'), 'cells'));`,
  );
  expect(run(process.execPath, 'use.js')).toMatch(/^xp2_7 [^]*O\nO\nO\n/);
});

test("the manual's ten lines collide gliders a hundred ways", () => {
  const [, example] = /### Building[^]*?```js\n([^]*?)\n```/.exec(readFileSync('docs/library.md', 'utf8'))!;
  expect(example.split('\n')).toHaveLength(10);
  write('collide.js', example);
  const lines = run(process.execPath, 'collide.js').trimEnd().split('\n');
  expect(lines).toHaveLength(100);
  const products = lines.map((line) => line.split(' ').slice(2).join(' '));
  const known = ['', '1 block', '1 pond', '1 eater 1', '4 beehive', '4 blinker', '2 glider'];
  expect(products).toEqual(expect.arrayContaining(known));
});

test('the webgpu package is not installed with it, and one line says how to get it', () => {
  expect(() => run('node_modules/.bin/torus-life', 'run', '--engine', 'webgpu')).toThrow(
    /\ntorus-life: WebGPU is not available.*npm install webgpu.*\n$/,
  );
});

test('its types check, and catch a mistake', () => {
  write(
    'use.ts',
    `import { createLife, type Life, type Status } from 'torus-life';
     import 'torus-life/embed';
     export const embedded: Life = await document.querySelector('torus-life')!.life;
     const life: Life = await createLife({ size: 100 });
     export const status: Status = await life.runUntil({ generation: 5 });
     // @ts-expect-error There is no such format.
     await life.export('gif');`,
  );
  expect(
    run(
      resolve('node_modules/.bin/tsc'),
      '--noEmit',
      '--strict',
      '--module',
      'nodenext',
      '--target',
      'es2023',
      'use.ts',
    ),
  ).toBe('');
});

test('in a browser it plays on a canvas, both as it is and through a bundler', async () => {
  const page = (specifier: string, embed: string) => `<canvas width="200" height="100"></canvas>
    <torus-life size="32" rule="Bugs" paused></torus-life><script type="module">
    import '${embed}';
    import { createLife } from '${specifier}';
    const canvas = document.querySelector('canvas');
    const life = await createLife({ canvas, size: 64, start: 'block', theme: 'chalk' });
    await life.step(2);
    await (await document.querySelector('torus-life').life).step();
    const { objects } = await life.census();
    window.result = () => canvas.getContext('2d').getImageData(95, 45, 1, 1).data[0] > 200 && objects[0].apgcode;
  </script>`;
  write(
    'plain.html',
    page('./node_modules/torus-life/dist/lib/index.js', './node_modules/torus-life/dist/app/embed.js'),
  );
  write('index.html', page('torus-life', 'torus-life/embed'));
  await build({ root: folder, base: './', configFile: false, logLevel: 'error' });
  const server = createServer(sirv(folder, { dev: true }));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const browser = await launchBrowser('webgl2');
  try {
    for (const path of ['plain.html', 'dist/index.html']) {
      const tab = await browser.newPage();
      await tab.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/${path}`);
      expect(await (await tab.waitForFunction('window.result?.()')).jsonValue()).toBe('xs4_33');
    }
  } finally {
    await browser.close();
    server.close();
  }
});
