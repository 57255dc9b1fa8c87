// The built command and library with the `webgpu` package, on lavapipe, and with stand-ins for other cards' drivers.

import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { lavapipeDriver } from '../support/lavapipe.ts';

const folder = mkdtempSync(join(tmpdir(), 'torus-life-gpu-'));
const DAWN = pathToFileURL(resolve('node_modules/webgpu/index.js')).href;
const SOUP = 'run --size 300x70 --seed 1 --generations 100';

beforeAll(() => {
  cpSync('dist/lib', join(folder, 'lib'), { recursive: true });
  mkdirSync(join(folder, 'node_modules/webgpu'), { recursive: true });
  for (const place of ['.', 'node_modules/webgpu'])
    writeFileSync(join(folder, place, 'package.json'), '{ "type": "module" }');
});
afterAll(() => rmSync(folder, { recursive: true }));

/** Runs Node beside a `webgpu` package that is the real one, changed by `quirk`. A process that lingers is killed. */
function node(words: string[], quirk = '', driver = lavapipeDriver()) {
  const source = `import { create, globals } from '${DAWN}'; export { create, globals }; ${quirk}`;
  writeFileSync(join(folder, 'node_modules/webgpu/index.js'), source);
  const env = { ...process.env, VK_DRIVER_FILES: driver };
  return spawnSync(process.execPath, words, { cwd: folder, env, encoding: 'utf8', timeout: 100_000 });
}
const cli = (words: string, quirk?: string, driver?: string) =>
  node(['lib/cli.js', ...words.split(' ')], quirk, driver);

const AS_REAL_CARD = `
  const { requestAdapter } = globals.GPU.prototype;
  globals.GPU.prototype.requestAdapter = async function (options) {
    const info = { vendor: 'acme', architecture: 'one', description: 'Acme One', isFallbackAdapter: false };
    return Object.defineProperty(await requestAdapter.call(this, options), 'info', { value: info });
  };`;

/** Does something to the first device, once it has been given a world 70 cells high. */
const atFirstWorld = (harm: string) => `
  const { createTexture } = globals.GPUDevice.prototype;
  let isDone = false;
  globals.GPUDevice.prototype.createTexture = function (descriptor) {
    if (!isDone && descriptor.size[1] === 70) {
      isDone = true;
      const { submit } = this.queue;
      let submits = 0;
      Object.getPrototypeOf(this.queue).submit = ((device) => function (commands) {
        if (commands.length > 0 && ++submits === 3) ${harm};
        return submit.call(this, commands);
      })(this);
    }
    return createTexture.call(this, descriptor);
  };`;

test('auto takes a real card, and passes over software in silence', () => {
  expect(cli(`${SOUP} --json`)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('"cpu"'),
    stderr: '',
  });
  expect(JSON.parse(cli(`${SOUP} --json`, AS_REAL_CARD).stdout).engine).toBe('webgpu');
});

test('a file that is read during the search for a card still runs on it', () => {
  writeFileSync(join(folder, 'blinker.rle'), 'x = 3, y = 1\n3o!');
  const status = JSON.parse(cli('run blinker.rle --size 300 --generations 1 --json', AS_REAL_CARD).stdout);
  expect(status).toMatchObject({ engine: 'webgpu', population: 3 });
});

test('a brief run of a small world looks for no card', () => {
  const brief = 'run --size 8 --seed 1 --generations 1 --json';
  expect(JSON.parse(cli(brief, AS_REAL_CARD).stdout).engine).toBe('cpu');
  expect(JSON.parse(cli(`${brief} --engine webgpu`).stdout).engine).toBe('webgpu');
});

test('a program ends by itself, even with a world that it never disposed', () => {
  const program = `import { createLife } from './lib/index.js';
    const life = await createLife({ engine: 'webgpu', size: 100, start: 'glider' });
    await life.step(40);
    const { engine, population } = await life.status();
    console.log(engine, population);`;
  expect(node(['--input-type=module', '--eval', program])).toMatchObject({ status: 0, stdout: 'webgpu 5\n' });
});

test.each([
  ['no driver', '', 'missing.json', /found no graphics card/],
  ['a driver that crashes', `process.kill(process.pid, 'SIGKILL');`, undefined, /driver crashed \(SIGKILL\)/],
  [
    'a package that cannot load',
    `throw new Error('Wrong system.');`,
    undefined,
    /not start \(Wrong system\)\. It needs glibc 2\.34/,
  ],
])('with %s, webgpu is refused in one line and auto runs on the CPU', (_, quirk, driver, reason) => {
  const { status, stderr } = cli(`${SOUP} --engine webgpu`, quirk, driver);
  expect([status, ...stderr.split('\n')]).toEqual([2, expect.stringMatching(reason), '']);
  expect(cli(SOUP, quirk, driver)).toMatchObject({ status: 0, stderr: '' });
});

test.each([
  ['is lost', 'device.destroy()'],
  ['reports an error', 'device.createBuffer({ size: 4, usage: 0 })'],
])('when the device %s, the command says so and still prints the right world', (_, harm) => {
  expect(cli(`${SOUP} --engine webgpu`, atFirstWorld(harm))).toMatchObject({
    status: 0,
    stdout: cli(`${SOUP} --engine cpu`).stdout,
    stderr: expect.stringContaining('The graphics device was lost'),
  });
});

test('a hunt on WebGPU writes the haul that the CPU does', () => {
  const hunt = (engine: string) => cli(`hunt --root k_onTheCard --soups 700 --haul - --engine ${engine}`);
  const { stdout, stderr } = hunt('webgpu');
  expect(stderr).toContain('(webgpu)');
  expect(stdout).toContain('@NUM_SOUPS 700');
  expect(stdout).toBe(hunt('cpu').stdout);
});

test('benchmark measures the engines that Node has, and names each size and the software driver', () => {
  const { adapters, results, hunts, missing } = JSON.parse(cli('benchmark --json').stdout);
  expect({ adapters, hunts, missing }).toMatchObject({
    adapters: [{ engine: 'webgpu', emulated: true }],
    hunts: [
      { engine: 'webgpu', rate: expect.any(Number), emulated: true },
      { engine: 'cpu', rate: expect.any(Number), emulated: false },
    ],
    missing: [],
  });
  const labels = ['a cell per thread', 'a word per thread', 'webgpu', 'cpu', 'reference'];
  expect(results).toMatchObject(
    labels.map((label) => ({ label, side: expect.any(Number), rate: expect.any(Number) })),
  );
  expect(results[2].tried).toContainEqual({ side: results[2].side, rate: results[2].rate });
});
