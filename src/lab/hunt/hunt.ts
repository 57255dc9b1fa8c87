// A hunt settles soup after soup, and keeps one census of them all. `hunt-plan.ts` checks the options, `run-hunt.ts`
// has `small/` run Catagolue's soups or `run-torus-soups.ts` any others, and a `RunningCensus` adds up what they leave.

import { checkCallOptions } from '../options.ts';
import { type HuntRecord, readRecord, recordOf } from './record.ts';
import { haulOf } from './haul.ts';
import { type HuntOptions, planHunt } from './hunt-plan.ts';
import { censusToResume } from './resume.ts';
import { type HuntControl, runHunt } from './run-hunt.ts';
import { wholeNumber } from '../../base/checks.ts';

export interface HuntCallOptions extends HuntControl {
  /** An earlier result, or what `onSave` was given, or the JSON text of either. Its settings need not be given again. */
  readonly resume?: HuntRecord | string;
}

const MOST_WORKERS = 256;
const RESUMED = 'The hunt to resume';

export function haul(record: HuntRecord | string): string {
  return haulOf(readRecord(record, 'The record'));
}

export async function hunt(options?: HuntOptions, given?: HuntCallOptions): Promise<HuntRecord> {
  checkCallOptions(given);
  const { resume, workers, ...control } = given ?? {};
  const earlier = resume === undefined ? undefined : readRecord(resume, RESUMED);
  const plan = await planHunt(options, earlier);
  const census = censusToResume(plan, earlier, RESUMED);
  await runHunt(plan, census, {
    ...control,
    workers: workers === undefined ? undefined : wholeNumber('number of workers', workers, 0, MOST_WORKERS),
  });
  return recordOf(census.findings());
}
