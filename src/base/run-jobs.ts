// The one job loop, under the census, the sweep, the hunt and the atlas. Each says what its jobs are and takes their
// results. The lab's tools keep those in a table or a census, so they can go on after a cancel.

import { throwIfCancelled } from './tasks.ts';
import { type PoolSetup, withPool } from './worker-pool.ts';

export interface JobsSetup<Job, Result, News> extends PoolSetup<Job, Result, News> {
  /** A job is asked for only when a runner is free for it, so there need be no last one. */
  readonly jobs: (runnerCount: number) => Iterator<Job | Promise<Job>>;
  /** With more than one, a runner need not wait while its next job is made. See `Runner` for when that is safe. */
  readonly jobsInHand?: number;
  /** Called as news comes, while the job runs. */
  readonly onNews?: (news: News, job: Job) => void;
  /** Called in the order of the jobs, so the outcome is the same on any number of cores and after any interruption. */
  readonly onResult?: (result: Result, job: Job) => void;
}

/** How far each runner may get ahead of a slow job. Its results wait their turn meanwhile. */
const JOBS_AHEAD = 64;

/** Keeps every runner busy until the jobs run out. No timer drives it, as those crawl in a hidden tab. */
export function runJobs<Job, Result, News = never>(setup: JobsSetup<Job, Result, News>): Promise<void> {
  return withPool(setup, async (runners) => {
    const jobs = setup.jobs(runners.length);
    const free = Array.from({ length: setup.jobsInHand ?? 1 }, () => runners).flat();
    const begun: Promise<{ job: Job; result: Result }>[] = [];

    async function run(coming: Job | Promise<Job>): Promise<{ job: Job; result: Result }> {
      const runner = free.shift()!;
      const job = await coming;
      const result = await runner(job, (news) => setup.onNews?.(news, job));
      free.push(runner);
      handOut();
      return { job, result };
    }

    function handOut(): void {
      while (free.length > 0 && begun.length < JOBS_AHEAD * runners.length) {
        const next = jobs.next();
        if (next.done) return;
        const outcome = run(next.value);
        // A failure is thrown when its turn comes, and must not count as unhandled until then.
        outcome.catch(() => undefined);
        begun.push(outcome);
      }
    }

    for (handOut(); begun.length > 0; handOut()) {
      const { job, result } = await begun.shift()!;
      setup.onResult?.(result, job);
      throwIfCancelled(setup.signal);
    }
  });
}
