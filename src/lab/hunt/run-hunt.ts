import { type HuntRecord, recordOf } from './record.ts';
import type { RunningCensus } from './running-census.ts';
import type { SoupEngine } from './small/engine-trial.ts';
import type { HuntTotals, SoupBatch } from './types.ts';
import { whileSaving } from '../saving.ts';
import { seedCount } from '../options.ts';
import type { HuntPlan } from './hunt-plan.ts';

export interface HuntProgress extends HuntTotals {
  /** From 0 to 1, if the hunt has a last seed. */
  readonly share: number | undefined;
  /** Since this run began. The soups include those given up. */
  readonly soupsPerSecond: number;
  readonly objectsPerSecond: number;
  /** The one that ran the latest soups. */
  readonly engine: SoupEngine;
}

export interface HuntControl {
  readonly signal?: AbortSignal;
  /** By default, one for each core. With 0 the work is done in this thread. */
  readonly workers?: number;
  /** Called whenever soups have been added. */
  readonly onProgress?: (progress: HuntProgress) => void;
  /** Given the hunt so far about once a second, and when it ends or is cancelled. If it fails, the hunt stops. */
  readonly onSave?: (record: HuntRecord) => unknown;
  /** Told when a GPU fails, and the CPU takes over. */
  readonly onNotice?: (message: string) => void;
}

/** Returns a function that tells how the run that begins now is going. */
function createMeter(census: RunningCensus, { seeds }: HuntPlan): (engine: SoupEngine) => HuntProgress {
  const before = { seed: census.nextSeed, objects: census.totals.objects, time: performance.now() };
  return (engine) => {
    const { totals, nextSeed } = census;
    const seconds = (performance.now() - before.time) / 1000;
    return {
      ...totals,
      share: seeds && (nextSeed - seeds.first) / seedCount(seeds),
      soupsPerSecond: (nextSeed - before.seed) / seconds,
      objectsPerSecond: (totals.objects - before.objects) / seconds,
      engine,
    };
  };
}

/** Adds the plan's remaining seeds to a census, in their order, and hands its record to `onSave` as it grows. */
export function runHunt(plan: HuntPlan, census: RunningCensus, control: HuntControl = {}): Promise<void> {
  const { recipe, engine, seeds } = plan;
  const { workers, onNotice } = control;
  const measure = createMeter(census, plan);
  const save = (): unknown => control.onSave?.(recordOf(census.findings()));
  return whileSaving(save, control.signal, async (signal, onChange) => {
    function onBatch(batch: SoupBatch, engineAtWork: SoupEngine = 'cpu'): void {
      census.add(batch);
      onChange();
      control.onProgress?.(measure(engineAtWork));
    }
    const lastSeed = seeds?.last ?? ('root' in recipe ? Number.MAX_SAFE_INTEGER - 1 : 2 ** 32 - 1);
    const run = { firstSeed: census.nextSeed, endSeed: lastSeed + 1, workers, signal, onBatch };
    if (!('root' in recipe)) return (await import('./run-torus-soups.ts')).runTorusSoups({ ...run, recipe });
    const { runSmallSoups } = await import('./small/run-small-soups.ts');
    return runSmallSoups({ ...run, recipe, engine, onNotice, lifespanToBeat: () => census.lifespanToBeat });
  });
}
