import { batchEngineFor, runInBatches, type RunListener } from './in-batches.ts';
import { type SweepRow, type SweepTable } from './sweep-table.ts';
import { type TaskControl, throwIfCancelled } from '../../base/tasks.ts';
import { openBatchDevice } from '../../engines/batch/batch-device.ts';

export interface SweepCallOptions extends TaskControl {
  /** Told of each run as it ends, in no set order. These are what is left of a sweep that is cancelled. */
  readonly onRow?: (row: SweepRow) => void;
  /** Told if a GPU fails, and the work goes on without it. */
  readonly onNotice?: (message: string) => void;
}

/** Runs what a table lacks. If it is cancelled or fails, the table keeps the runs that had ended. */
export async function runSweep(
  table: SweepTable,
  { signal, onProgress, onRow, onNotice }: SweepCallOptions = {},
): Promise<void> {
  throwIfCancelled(signal);
  const { plan } = table;
  const groups = table.groups.filter((series) => series.some(({ rows }) => rows.length < plan.seedCount));
  const onRun: RunListener = (group, seed, fate) => {
    const row = table.add(group, seed, fate);
    if (!row) return;
    onRow?.(row);
    onProgress?.(table.rowCount / table.finalCount);
  };
  const engines = groups.map(([{ setup }]) => batchEngineFor(setup, plan.engine));
  for (const engine of new Set(engines)) {
    if (!engine) continue;
    const batched = groups.filter((_, index) => engines[index] === engine);
    const device = await openBatchDevice(engine, onNotice);
    await runInBatches(device, batched, plan, onRun, signal).finally(() => device.dispose());
  }
  for (const series of groups.filter((_, index) => !engines[index])) {
    const { runOneAtATime } = await import('./one-at-a-time.ts');
    await runOneAtATime(series, plan, onRun, { signal, onNotice });
  }
}
