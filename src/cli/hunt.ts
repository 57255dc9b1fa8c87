import { resolve } from 'node:path';
import { misuse } from '../base/errors.ts';
import { checkHasHaul, haulOf } from '../lab/hunt/haul.ts';
import { type HuntRecord, readRecord, recordOf } from '../lab/hunt/record.ts';
import { huntToCsv } from '../lab/hunt/reports.ts';
import type { HuntFindings } from '../lab/hunt/types.ts';
import { type HuntPlan, planHunt } from '../lab/hunt/hunt-plan.ts';
import { censusToResume } from '../lab/hunt/resume.ts';
import { type HuntProgress, runHunt } from '../lab/hunt/run-hunt.ts';
import type { Invocation } from './arguments.ts';
import { kindNamedBy } from './endings.ts';
import { tableOf } from './hunt-table.ts';
import { runUntilInterrupted } from './interrupt.ts';
import { showProgress, tell } from './io.ts';
import { openKeptFile } from './kept-file.ts';
import { checkOutput, withOutput } from './output.ts';

function paceOf({ soupsPerSecond, objectsPerSecond, engine }: HuntProgress): string {
  const soups = soupsPerSecond.toFixed(soupsPerSecond < 100 ? 1 : 0);
  return `${soups} soups and ${Math.round(objectsPerSecond)} objects a second (${engine})`;
}

function progressLine(progress: HuntProgress): string {
  return `${progress.soups} soups, ${progress.givenUp} given up, ${progress.objects} objects; ${paceOf(progress)}`;
}

function checkFlags({ flags: { out, haul }, switches: { json, csv } }: Invocation): void {
  if (json && csv) throw misuse('Give --json or --csv, not both.');
  if (out === '-' || out?.match(/\.csv$/i))
    throw misuse(
      '--out names a JSON file that the hunt is kept in. To print the census, use --csv or --json.',
    );
  if (haul === '-' && (json || csv)) throw misuse('Give --haul a file, as the census is printed too.');
  if (haul !== undefined && out !== undefined && resolve(haul) === resolve(out))
    throw misuse('--haul and --out must name different files.');
  kindNamedBy(haul, { haul: 'haul' });
}

function tellOfStart({ settings, seeds }: HuntPlan, earlier: HuntFindings | undefined, out?: string): void {
  if ('root' in settings) {
    const soups = `${settings.rule}, ${settings.symmetry}, root ${settings.root}`;
    if (earlier) tell(`Resuming ${out} (${soups}) after ${earlier.nextSeed} soups.`);
    if (!seeds) tell(`With no --soups N, the hunt (${soups}) goes on until Ctrl+C.`);
    return;
  }
  if (earlier)
    tell(
      `Resuming ${out} (${earlier.settings.rule}, ${settings.size}) at seed ${earlier.nextSeed}. The census is of every seed from ${earlier.firstSeed} on.`,
    );
  if (!seeds)
    tell(
      `With no --seed A..B, the hunt goes on until Ctrl+C. Its soups fill ${settings.size} cells; for Catagolue's, give --symmetry C1.`,
    );
}

function tellOfFullLists({ totals, soups, givenUp }: HuntFindings, listsSoups: boolean): void {
  if (listsSoups && soups.length < totals.soups)
    tell(`All soups are counted, but only the first ${soups.length} are listed.`);
  if (givenUp.length < totals.givenUp)
    tell(`Only the first ${givenUp.length} soups that were given up are listed.`);
  if (totals.unlistedObjects > 0)
    tell(`An earlier release left ${totals.unlistedObjects} of these objects in no row.`);
}

export async function hunt(invocation: Invocation): Promise<void> {
  checkFlags(invocation);
  const { options, flags, switches } = invocation;
  const { out, haul, root, symmetry, soups, generations } = flags;
  const file = out === undefined ? undefined : await openKeptFile(out, 'hunt');
  const earlier = file?.text === undefined ? undefined : readRecord(file.text, `The file ${out}`);
  if (!earlier) kindNamedBy(out, { json: 'json' });
  // Only Catagolue's soups have a haul, so to ask for one is to ask for them.
  const isHauled = haul !== undefined && !earlier && options.size === undefined && options.seed === undefined;
  const plan = await planHunt(
    { ...options, root, symmetry: symmetry ?? (isHauled ? 'C1' : undefined), soups, generations },
    earlier,
  );
  const census = censusToResume(plan, earlier, `The file ${out}`);
  if (haul !== undefined) checkHasHaul(plan.settings);
  await checkOutput(haul);
  tellOfStart(plan, earlier, out);
  let latest: HuntProgress | undefined;
  const onProgress = (progress: HuntProgress): void => showProgress(progressLine((latest = progress)));
  const onSave = file && ((record: HuntRecord): Promise<void> => file.save(`${JSON.stringify(record)}\n`));
  await runUntilInterrupted((signal) =>
    runHunt(plan, census, { signal, onProgress, onSave, onNotice: tell }),
  );

  // All that is printed of a hunt on tori is the same for every run of it.
  const lastRun = 'root' in plan.settings ? latest : undefined;
  const pace = lastRun && { engine: lastRun.engine, soupsPerSecond: Math.round(lastRun.soupsPerSecond) };
  const record = recordOf(census.findings(), { pace });
  if (latest) tell(`${progressLine(latest)}.`);
  tellOfFullLists(record, switches.json === true && !('root' in plan.settings));
  if (haul !== undefined) {
    await withOutput(haul, (write) => write(haulOf(record)));
    const { givenUp } = record.totals;
    if (givenUp > 0) tell(`The haul leaves out the soups that were given up: ${givenUp}.`);
  }
  if (haul === '-') return;
  const describe = (): string =>
    switches.csv ? huntToCsv(record) : tableOf(record, lastRun && paceOf(lastRun));
  await withOutput('-', (write) => write(switches.json ? `${JSON.stringify(record)}\n` : describe()));
}
