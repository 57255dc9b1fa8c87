import { clamp } from '../../base/geometry.ts';
import { runJobs } from '../../base/run-jobs.ts';
import { type TaskControl, throwIfCancelled } from '../../base/tasks.ts';
import { coreCount } from '../../base/thread-budget.ts';
import { type BatchDevice, openBatchDevice } from '../../engines/batch/batch-device.ts';
import type { Survey } from '../../engines/batch/survey.ts';
import type { EngineName } from '../../engines/engine.ts';
import { isBlinking, LIFE_LIKE_RULES, type RuleCode, ruleCodeAt } from '../../rules/binary/life-like.ts';
import { type AtlasJob, surveyOn } from './atlas-job.ts';
import type { AtlasTable } from './atlas-table.ts';
import { MAP_SIDE, ruleAt } from './map-order.ts';
import { LONGEST_PERIOD } from './verdicts.ts';

export interface AtlasControl extends TaskControl {
  readonly onNotice?: (text: string) => void;
  /** Told where the work is done, before it starts and again if a GPU gives it up. */
  readonly onEngine?: (name: EngineName) => void;
}

/** Cell updates in one job: enough that handing it over is cheap, and few enough that the map fills smoothly. */
const JOB_UPDATES = { cpu: 2 ** 30, gpu: 2 ** 33 };
const FEWEST_JOB_RULES = { cpu: 8, gpu: 8192 };
const MOST_JOB_RULES = { cpu: 4096, gpu: 32768 };

/** Stored complemented, as Golly has it, a rule with B0 and S8 is cell for cell a rule with neither. */
function twinsByRule(): Map<RuleCode, RuleCode> {
  const twins = new Map<RuleCode, RuleCode>();
  for (let rule = 1; rule < LIFE_LIKE_RULES; rule += 2)
    if (!isBlinking(rule)) twins.set(ruleCodeAt(rule, 0), rule);
  return twins;
}

/** Column by column, leaving out the rules that get their twins' results. */
function rulesToRun(table: AtlasTable): Uint32Array {
  const rules: RuleCode[] = [];
  for (let x = 0; x < MAP_SIDE; x++)
    for (let y = 0; y < MAP_SIDE; y++) {
      const rule = ruleAt(x, y);
      if (!table.has(rule) && (rule % 2 === 0 || isBlinking(rule))) rules.push(rule);
    }
  return Uint32Array.from(rules);
}

/** Jobs of a length that suits the device. They end early if its GPU is lost. */
function* jobsFor(table: AtlasTable, device: BatchDevice): Generator<AtlasJob> {
  const { engineName } = device;
  const where = engineName === 'cpu' ? 'cpu' : 'gpu';
  const { plan, area } = table;
  const rules = rulesToRun(table);
  const wanted = JOB_UPDATES[where] / (area * (plan.generations + LONGEST_PERIOD));
  const length = clamp(2 ** Math.floor(Math.log2(wanted)), FEWEST_JOB_RULES[where], MOST_JOB_RULES[where]);
  for (let first = 0; first < rules.length && device.engineName === engineName; first += length)
    yield { plan, rules: rules.slice(first, first + length) };
}

/** Runs the rules that the table lacks, so a table that was cancelled can be finished later. */
export async function runAtlas(table: AtlasTable, control: AtlasControl = {}): Promise<void> {
  const { signal, onProgress, onNotice, onEngine } = control;
  throwIfCancelled(signal);
  const twins = twinsByRule();
  function record(survey: Survey, { rules }: AtlasJob): void {
    rules.forEach((rule, index) => {
      table.record(rule, survey, index);
      if (twins.has(rule)) table.record(twins.get(rule)!, survey, index);
    });
    onProgress?.(table.rowCount / LIFE_LIKE_RULES);
  }

  const device = await openBatchDevice(table.plan.engine, onNotice);
  try {
    while (!table.isFinished) {
      onEngine?.(device.engineName);
      await runJobs({
        start: (Worker) => new Worker(new URL('./atlas-worker.ts', import.meta.url), { type: 'module' }),
        work: (job, jobControl) => surveyOn(device, job, jobControl),
        workers: device.engineName === 'cpu' ? coreCount() : 0,
        signal,
        jobs: () => jobsFor(table, device),
        onResult: record,
      });
    }
  } finally {
    device.dispose();
  }
}
