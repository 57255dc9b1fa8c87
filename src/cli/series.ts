import { resolve } from 'node:path';
import { misuse, tooLarge } from '../base/errors.ts';
import { least } from '../base/generations.ts';
import { formatGeneration } from '../base/large-numbers.ts';
import { generationOfCount, type PopulationCount } from '../simulation/history/population-series.ts';
import { SERIES_HEADER, seriesRow } from '../simulation/history/series-csv.ts';
import { parseGeneration } from '../base/checks.ts';
import type { Simulation } from '../simulation/simulation.ts';
import type { Invocation } from './arguments.ts';
import { kindNamedBy } from './endings.ts';
import type { Recording } from './evolved-world.ts';
import { checkOutput, withOutput } from './output.ts';

const ROWS_AT_ONCE = 256;
/** HashLife's population cannot grow from this to 2⁵³, where such counts are rounded, in that many generations. */
const MOST_CELLS_COUNTED_IN_BULK = 2 ** 32;
/** More would fill any disk, though HashLife may go that far in a moment. */
const MOST_ROWS = 10n ** 12n;

interface SeriesFile {
  readonly path: string;
  readonly every: bigint;
}

export function everyOf({ flags }: Invocation): bigint {
  return parseGeneration('value of --every', flags.every ?? 1, 1);
}

/** Checks `--series`. */
export async function seriesOf(invocation: Invocation): Promise<Recording | undefined> {
  const { flags, switches } = invocation;
  const { series: path, out } = flags;
  if (path === undefined) return undefined;
  const every = everyOf(invocation);
  if ((out !== undefined && resolve(out) === resolve(path)) || (path === '-' && switches.json))
    throw misuse('--series needs a file of its own.');
  kindNamedBy(path, { csv: 'csv' });
  await checkOutput(path);
  return (simulation, last, signal) => stepWritingSeries(simulation, { path, every }, last, signal);
}

/**
 * Steps the world on to generation `last`, and writes its rows on the way. If a step fails or is cancelled, the file is
 * still finished, with a row for the generation that was reached, and the error is thrown after that.
 */
async function stepWritingSeries(
  simulation: Simulation,
  { path, every }: SeriesFile,
  last: bigint,
  signal: AbortSignal,
): Promise<void> {
  const rowCount = (last - simulation.generation) / every;
  if (rowCount > MOST_ROWS)
    throw tooLarge(
      `The series would have ${formatGeneration(rowCount)} rows. Thin it with a larger --every.`,
    );
  const journal = simulation.journal('beginning');
  let failure: unknown;
  await withOutput(path, async (write) => {
    let latest: PopulationCount = await simulation.status();
    const rows = [SERIES_HEADER, seriesRow(latest, journal)];
    const addRow = (count: PopulationCount): void => void rows.push(seriesRow((latest = count), journal));
    while (simulation.generation < last && !failure) {
      if (rows.length >= ROWS_AT_ONCE) await write(rows.splice(0).join(''));
      const from = simulation.generation;
      try {
        if (every === 1n && latest.population <= MOST_CELLS_COUNTED_IN_BULK)
          await simulation.countUpTo(least(from + BigInt(ROWS_AT_ONCE), last), addRow, signal);
        else {
          await simulation.step(least(every, last - from), signal);
          addRow(await simulation.status());
        }
      } catch (error) {
        failure = error;
        // An engine that has failed may have no population to give.
        const status = await simulation.status().catch(() => undefined);
        if (status && simulation.generation > generationOfCount(latest)) addRow(status);
      }
    }
    await write(rows.join(''));
  });
  if (failure) throw failure;
}
