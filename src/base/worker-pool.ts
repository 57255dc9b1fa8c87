// Workers that all do one kind of job. This thread stands in for any that cannot run.

import { sendNews, serve, spawn, type Thread, type WorkerStart } from './spawn.ts';
import { cancellationOf, JobQueue, throwIfCancelled } from './tasks.ts';
import { claimCores } from './thread-budget.ts';

export interface JobControl<News> {
  /** Given only to a job that runs in the caller's own thread. A worker is simply ended. */
  readonly signal?: AbortSignal;
  /** Sends word to the caller before the job is done. */
  readonly report: (news: News) => void;
}

/** Jobs, results and news are copied between threads, so they must be plain data. */
export type Work<Job, Result, News = never> = (
  job: Job,
  control: JobControl<News>,
) => Result | Promise<Result>;

/**
 * A worker, or this thread. If the worker dies, its job begins again in this thread, and so may repeat its news.
 * Hand over a second job before the first has ended only if the work takes one at a time, and has no news.
 */
export type Runner<Job, Result, News> = (job: Job, onNews?: (news: News) => void) => Promise<Result>;

export interface PoolSetup<Job, Result, News> {
  /** Needed only if there are `workers`. */
  readonly start?: WorkerStart;
  /**
   * This thread's way to do what that script hands to `serveJobs`. It is given one job at a time, so it may keep
   * state, such as an engine, from one job to the next.
   */
  readonly work: Work<Job, Result, News>;
  /** Each starts when it gets its first job. With none, the jobs run in this thread. */
  readonly workers?: number;
  /** Whether this thread takes jobs beside the workers. */
  readonly joinsIn?: boolean;
  readonly signal?: AbortSignal;
  readonly onWorkerFailure?: (cause: unknown) => void;
}

/** The whole of a worker's script. */
export function serveJobs<Job, Result, News>(work: Work<Job, Result, News>): void {
  serve({ run: (job: Job) => work(job, { report: sendNews }) });
}

/** Lends `use` the runners. When it ends, or the signal aborts, every job is stopped and rejects with `cancelled`. */
export async function withPool<Job, Result, News, Outcome>(
  { start, work, workers = 0, joinsIn, signal: cancel, onWorkerFailure }: PoolSetup<Job, Result, News>,
  use: (runners: Runner<Job, Result, News>[]) => Promise<Outcome>,
): Promise<Outcome> {
  type JobThread = Thread<{ run: (job: Job) => Result }>;
  const closing = new AbortController();
  const { signal } = closing;
  const threads: JobThread[] = [];
  const turns = new JobQueue();

  const inThisThread: Runner<Job, Result, News> = (job, onNews) =>
    turns.run(() => {
      throwIfCancelled(signal);
      return work(job, { signal, report: (news) => signal.aborted || onNews?.(news) });
    });

  function createWorkerRunner(): Runner<Job, Result, News> {
    let thread: JobThread | undefined;
    let listener: ((news: News) => void) | undefined;
    let isDead = false;
    function onNews(news: News): void {
      try {
        listener?.(news);
      } catch (error) {
        // A worker's message has no caller of its own to fail.
        thread?.end(error);
      }
    }
    function onDeath(cause: unknown): void {
      isDead = true;
      onWorkerFailure?.(cause);
    }
    return async (job, onJobNews) => {
      throwIfCancelled(signal);
      if (!thread) threads.push((thread = spawn(start!, { onNews, onDeath })));
      listener = onJobNews;
      return thread.call('run', job).catch((error: unknown) => {
        if (isDead) return inThisThread(job, onJobNews);
        throw error;
      });
    };
  }

  function close(): void {
    cancel?.removeEventListener('abort', close);
    closing.abort(cancel?.reason);
    for (const thread of threads) thread.end(cancellationOf(signal));
  }

  throwIfCancelled(cancel);
  cancel?.addEventListener('abort', close);
  claimCores(workers);
  try {
    const runners = Array.from({ length: workers }, createWorkerRunner);
    return await use(joinsIn || workers === 0 ? [inThisThread, ...runners] : runners);
  } finally {
    claimCores(-workers);
    close();
    // This thread's job may be using something that the caller is about to dispose of.
    await turns.run(() => undefined);
  }
}
