import type { Identity } from './types.ts';
import { withPool } from '../../base/worker-pool.ts';
import { invalid, wholeNumber } from '../../base/checks.ts';
import { findIdentity } from './find-identity.ts';
import type { Subject } from './subject.ts';

/** The search keeps a fingerprint of each generation, and a `Map` holds only so many. */
const LONGEST_LIMIT = 10_000_000;

export interface IdentifyOptions {
  /** How long to watch. Without it the limit is 200,000, or what can be done in four seconds. */
  readonly generations?: number;
  readonly signal?: AbortSignal;
  /** Told now and then what share of the limit is used, and how many generations that is. */
  readonly onProgress?: (share: number, generations: number) => void;
}

/** Says what some cells are as one pattern. The work is done in a worker. */
export async function identify(
  subject: Subject,
  { generations, signal, onProgress }: IdentifyOptions,
): Promise<Identity> {
  const limit =
    generations === undefined
      ? undefined
      : wholeNumber('number of generations', generations, 1, LONGEST_LIMIT);
  if (onProgress !== undefined && typeof onProgress !== 'function')
    throw invalid('onProgress', onProgress, 'a function');
  return withPool(
    {
      start: (Worker) => new Worker(new URL('./identify-worker.ts', import.meta.url), { type: 'module' }),
      work: findIdentity,
      workers: 1,
      signal,
    },
    ([run]) => run({ ...subject, limit }, (progress) => onProgress?.(progress.share, progress.generations)),
  );
}
