import { pathToFileURL } from 'node:url';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { LifeError } from '../../src/base/errors.ts';
import { spawn, type WorkerStart } from '../../src/base/spawn.ts';
import { yieldToEventLoop } from '../../src/base/tasks.ts';
import { withPool } from '../../src/base/worker-pool.ts';
import { runJobs } from '../../src/base/run-jobs.ts';
import type { TestApi } from '../fixtures/test-worker.ts';

/** As a browser's worker behaves when its script cannot be fetched. */
function unreachableWorker() {
  const worker = Object.assign(new EventTarget(), {
    postMessage: () => queueMicrotask(() => worker.dispatchEvent(new Event('error'))),
    terminate() {},
  });
  return worker as unknown as Worker;
}

/** As a page behaves that demands Trusted Types. */
function forbiddenWorker(): Worker {
  throw new TypeError('This document requires TrustedScriptURL assignment.');
}

test.each([unreachableWorker, forbiddenWorker])(
  'when no worker can start, jobs take turns at the work that they share (%#)',
  async (start) => {
    let shared = 0;
    async function work(job: number) {
      shared = job;
      await yieldToEventLoop();
      return shared;
    }
    const jobs = [1, 2, 3, 4, 5, 6, 7, 8, 9];
    const results: number[] = [];
    const onWorkerFailure = vi.fn();
    const onResult = (result: number) => results.push(result);
    await runJobs({ start, work, workers: 4, jobs: () => jobs.values(), onResult, onWorkerFailure });
    expect(results).toEqual(jobs);
    expect(onWorkerFailure).toHaveBeenCalledTimes(4);
  },
);

describe('in a real thread', () => {
  let folder: string;
  const start: WorkerStart = (Worker) => new Worker(pathToFileURL(join(folder, 'worker.js')));

  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), 'torus-life-worker-'));
    const lib = { entry: { worker: 'tests/fixtures/test-worker.ts' }, formats: ['es' as const] };
    await build({ configFile: false, logLevel: 'error', publicDir: false, build: { outDir: folder, lib } });
    await writeFile(join(folder, 'package.json'), '{ "type": "module" }');
  });
  afterAll(() => rm(folder, { recursive: true }));

  test('a LifeError keeps its class and code, and a death fails every call', async () => {
    const onDeath = vi.fn();
    const thread = spawn<TestApi>(start, { onDeath });
    const refusal = await thread.call('refuse').catch((error) => error);
    expect(refusal).toBeInstanceOf(LifeError);
    expect(refusal).toMatchObject({ code: 'too-large', message: 'Too large.' });
    await expect(thread.call('exit')).rejects.toMatchObject({ code: 'engine-unavailable' });
    await expect(thread.call('run', 1)).rejects.toMatchObject({ code: 'engine-unavailable' });
    expect(onDeath).toHaveBeenCalledOnce();
  });

  test('all news comes before the result, and a listener that throws fails the job', async () => {
    await withPool({ start, work: () => -1, workers: 1 }, async ([run]) => {
      const news: unknown[] = [];
      expect(await run(500, (each) => news.push(each))).toBe(500);
      expect(news).toEqual([...Array(500).keys()]);
      await expect(run(1, () => expect.fail('full'))).rejects.toThrow('full');
    });
  });

  test('results come in the order of the jobs, and endless jobs wait for a slow one', async () => {
    const controller = new AbortController();
    const results: number[] = [];
    const held: ((result: number) => void)[] = [];
    let begun = 0;
    function* jobs() {
      for (;;) yield begun++;
    }
    const running = runJobs<number, number, number>({
      start,
      // This thread has the first job, and holds it until the worker is as far ahead as it may get.
      work: (job) => (job === 0 ? new Promise((resolve) => held.push(resolve)) : job),
      workers: 1,
      joinsIn: true,
      signal: controller.signal,
      jobs,
      onNews: (_, job) => job === 128 && held[0](0),
      onResult(result) {
        if (result === 0) expect(begun).toBe(129);
        if (results.push(result) === 200) controller.abort();
      },
    });
    await expect(running).rejects.toMatchObject({ code: 'cancelled' });
    expect(results).toEqual([...Array(200).keys()]);
  });
});
