import { throwIfCancelled } from '../base/tasks.ts';
import { lifespanToBeat, longestLivedOf } from '../lab/hunt/batches.ts';
import type { SoupEngine } from '../lab/hunt/small/engine-trial.ts';
import { RateMeter } from '../lab/hunt/small/rate-meter.ts';
import { runSmallSoups } from '../lab/hunt/small/run-small-soups.ts';
import type { LongLivedSoup } from '../lab/hunt/types.ts';
import { CONWAYS_LIFE } from '../rules/binary/count-notation.ts';
import { LifeError } from '../base/errors.ts';

/** Catagolue's C1 soups a second, settled and counted on every core. */
export async function measureHunt(engine: SoupEngine, cancel?: AbortSignal): Promise<number> {
  const meter = new RateMeter();
  const done = new AbortController();
  let longestLived: LongLivedSoup[] = [];
  let rate: number | undefined;
  let trouble: string | undefined;
  await runSmallSoups({
    recipe: { root: 'k_benchmark000', symmetry: 'C1', rule: CONWAYS_LIFE, generations: 100_000 },
    engine,
    firstSeed: 0,
    endSeed: Number.MAX_SAFE_INTEGER,
    signal: cancel ? AbortSignal.any([cancel, done.signal]) : done.signal,
    lifespanToBeat: () => lifespanToBeat(longestLived),
    onBatch(batch) {
      longestLived = longestLivedOf([...longestLived, ...batch.longestLived]);
      rate ??= meter.note(batch.count, performance.now());
      if (rate !== undefined) done.abort();
    },
    // The CPU would stand in, and its rate is not the one that is wanted.
    onNotice(message) {
      trouble = message;
      done.abort();
    },
  }).catch((error: unknown) => done.signal.aborted || Promise.reject(error));
  throwIfCancelled(cancel);
  if (trouble) throw new LifeError('device-lost', trouble);
  return rate!;
}
