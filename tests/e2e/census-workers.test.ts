import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { build, type BuildEnvironmentOptions, preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import type { tryWorkers } from '../fixtures/census/in-workers.ts';
import { summaryOf } from '../fixtures/census/worlds.ts';
import { launchBrowser } from '../support/browser.ts';

type Outcome = Awaited<ReturnType<typeof tryWorkers>>;

const ENTRY = fileURLToPath(new URL('../fixtures/census/in-workers.ts', import.meta.url));
const SETTINGS = { configFile: false, logLevel: 'error', base: './', publicDir: false } as const;

async function bundle(options: BuildEnvironmentOptions): Promise<string> {
  const outDir = await mkdtemp(join(tmpdir(), 'torus-life-census-'));
  onTestFinished(() => rm(outDir, { recursive: true }));
  await build({ ...SETTINGS, worker: { format: 'es' }, build: { ...options, outDir, target: 'es2023' } });
  return outDir;
}

function expectOneAnswer({ results, cancelled }: Outcome) {
  expect(summaryOf(results[0])).toEqual({ block: 20, blinker: 20, unsettled: 100 });
  expect(results).toEqual([results[0], results[0], results[0]]);
  expect(cancelled).toBe('cancelled');
}

test('the bundled library uses threads in Node, and lets the process end', async () => {
  const folder = await bundle({ lib: { entry: { index: ENTRY }, formats: ['es'] } });
  await writeFile(join(folder, 'package.json'), '{ "type": "module" }');
  const script = `import '${pathToFileURL(join(folder, 'index.js')).href}';
    console.log(JSON.stringify(await tryWorkers()));`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', script]);
  const outcome: Outcome = JSON.parse(stdout);
  expectOneAnswer(outcome);
  expect(outcome.failures).toEqual([]);
});

test('the page uses module workers, and does without where they are forbidden', async () => {
  const outDir = await bundle({ rolldownOptions: { input: ENTRY, output: { entryFileNames: 'main.js' } } });
  const script = '<script type="module" src="main.js"></script>';
  const policy = `<meta http-equiv="Content-Security-Policy" content="worker-src 'none'">`;
  await writeFile(join(outDir, 'index.html'), script);
  await writeFile(join(outDir, 'strict.html'), policy + script);
  const server = await preview({ ...SETTINGS, build: { outDir }, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());
  const browser = await launchBrowser('none');
  onTestFinished(() => browser.close());
  const page = await browser.newPage();

  for (const name of ['index.html', 'strict.html']) {
    await page.goto(server.resolvedUrls!.local[0] + name);
    const outcome = (await page.evaluate('tryWorkers()')) as Outcome;
    expectOneAnswer(outcome);
    expect(outcome.failures.length > 0).toBe(name === 'strict.html');
  }
});
