// The commands that write cells: `run` and `convert`.

import { misuse } from '../base/errors.ts';
import type { TaskControl } from '../base/tasks.ts';
import type { Setup } from '../engines/engine.ts';
import type { AnyPattern } from '../formats/pattern.ts';
import { readAnyPattern } from '../formats/read.ts';
import { checkHoldsStates, type Format, FORMATS, parseFormat, writePattern } from '../formats/write.ts';
import { Simulation } from '../simulation/simulation.ts';
import type { Invocation } from './arguments.ts';
import { kindNamedBy } from './endings.ts';
import { withEvolvedWorld } from './evolved-world.ts';
import { readInput, showProgress, tell } from './io.ts';
import { checkOutput, withOutput } from './output.ts';
import { seriesOf } from './series.ts';

const FORMAT_OF_ENDING: Record<string, Format> = {
  ...Object.fromEntries(
    Object.entries(FORMATS).map(([format, { extension }]) => [extension, format as Format]),
  ),
  life: 'life106',
};

/** The format asked for, or else the one that the output file's name asks for. */
function formatOf({ flags }: Invocation): Format | undefined {
  if (flags.format !== undefined) return parseFormat(flags.format);
  return kindNamedBy(
    flags.out,
    FORMAT_OF_ENDING,
    ' Or keep the name, and give --format. Pictures are saved from the page.',
  );
}

function writeOut(
  out: string | undefined,
  pattern: AnyPattern,
  format: Format,
  control?: TaskControl,
): Promise<void> {
  return withOutput(out, async (write) => {
    for await (const piece of writePattern(pattern, format, { ...control, onWarning: tell }))
      await write(piece);
  });
}

export async function run(invocation: Invocation): Promise<void> {
  const format = formatOf(invocation) ?? 'rle';
  const { flags, switches } = invocation;
  // With both --json and --out, the world goes to the file and the status to standard output.
  const writesWorld = (!switches.json && flags.series !== '-') || flags.out !== undefined;
  const series = await seriesOf(invocation);
  async function report(simulation: Simulation): Promise<void> {
    if (writesWorld)
      await simulation.read.withPattern('Saving', (pattern, control) =>
        writeOut(flags.out, pattern, format, control),
      );
    if (switches.json)
      await withOutput('-', async (write) => write(`${JSON.stringify(await simulation.status())}\n`));
  }
  // Until it steps, a world under a rule with many states may hold only live cells.
  function checkFormat({ rule }: Setup, willStep: boolean): void {
    if (writesWorld && willStep && rule.states > 2) checkHoldsStates(format, `the rule ${rule.name}`);
  }
  await withEvolvedWorld(invocation, report, checkFormat, series);
}

export async function convert(invocation: Invocation): Promise<void> {
  const format = formatOf(invocation);
  if (invocation.file === undefined) throw misuse('convert needs a file, or - for standard input.');
  if (!format) throw misuse(`convert needs --format, one of ${Object.keys(FORMATS).join(', ')}.`);
  await checkOutput(invocation.flags.out);
  const onProgress = (share: number): void => showProgress(`Reading: ${Math.floor(share * 100)}%`);
  const pattern = await readAnyPattern(await readInput(invocation.file), { onProgress });
  showProgress('');
  pattern.warnings.forEach(tell);
  await writeOut(invocation.flags.out, pattern, format);
}
