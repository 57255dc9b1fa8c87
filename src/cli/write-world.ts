// The commands that write cells: `run` and `convert`.

import { textOf } from '../base/checks.ts';
import { misuse } from '../base/errors.ts';
import type { TaskControl } from '../base/tasks.ts';
import type { Setup } from '../engines/engine.ts';
import { FIGURE_TYPES, type FigureFormat } from '../figures/plan.ts';
import type { AnyPattern } from '../formats/pattern.ts';
import { readAnyPattern } from '../formats/read.ts';
import { checkHoldsStates, type Format, FORMATS, parseFormat, writePattern } from '../formats/write.ts';
import type { Simulation } from '../simulation/simulation.ts';
import type { Invocation } from './arguments.ts';
import { kindNamedBy } from './endings.ts';
import { withEvolvedWorld } from './evolved-world.ts';
import { readInput, showProgress, tell } from './io.ts';
import { checkOutput, withOutput } from './output.ts';
import { seriesOf } from './series.ts';

const FORMAT_OF_ENDING: Record<string, Format | FigureFormat> = {
  ...Object.fromEntries(
    Object.entries(FORMATS).map(([format, { extension }]) => [extension, format as Format]),
  ),
  life: 'life106',
  png: 'png',
  svg: 'svg',
  gif: 'gif',
};

function isFigure(format: string | undefined): format is FigureFormat {
  return format !== undefined && Object.hasOwn(FIGURE_TYPES, format);
}

/** A flag that would do nothing is refused, as it shows that something else was meant. */
function checkFlagsSuit(format: Format | FigureFormat, { flags, switches }: Invocation): void {
  const given: Record<string, unknown> = { ...flags, ...switches };
  const refuseUnless = (isMet: boolean, names: readonly string[], need: string): void => {
    const name = names.find((flag) => given[flag] !== undefined);
    if (name && !isMet) throw misuse(`--${name} needs ${need}.`);
  };
  refuseUnless(
    isFigure(format),
    ['cell', 'grid', 'caption', 'area'],
    'an --out that ends in .png, .svg or .gif',
  );
  refuseUnless(format === 'png' || format === 'svg', ['strip'], 'an --out that ends in .png or .svg');
  refuseUnless(format === 'gif', ['from', 'fps'], 'an --out that ends in .gif');
  refuseUnless(
    format === 'gif' || flags.series !== undefined,
    ['every'],
    '--series, or an --out that ends in .gif',
  );
  refuseUnless(flags.strip !== undefined, ['columns'], '--strip');
}

/** The format asked for, or else the one that the output file's name asks for. */
function formatOf({ flags }: Invocation): Format | FigureFormat | undefined {
  if (flags.format === undefined)
    return kindNamedBy(flags.out, FORMAT_OF_ENDING, ' Or keep the name, and give --format.');
  const name = textOf(flags.format);
  return isFigure(name) ? name : parseFormat(flags.format);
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
  checkFlagsSuit(format, invocation);
  // With both --json and --out, the world goes to the file and the status to standard output.
  const writesWorld = (!switches.json && flags.series !== '-') || flags.out !== undefined;
  const series = await seriesOf(invocation);
  const figure =
    writesWorld && isFigure(format) ? (await import('./figure.ts')).figureOf(invocation, format) : undefined;
  const patternFormat = writesWorld && !isFigure(format) ? format : undefined;
  async function report(simulation: Simulation): Promise<void> {
    await figure?.report?.(simulation);
    if (patternFormat)
      await simulation.read.withPattern('Saving', (pattern, control) =>
        writeOut(flags.out, pattern, patternFormat, control),
      );
    if (switches.json)
      await withOutput('-', async (write) => write(`${JSON.stringify(await simulation.status())}\n`));
  }
  // Until it steps, a world under a rule with many states may hold only live cells.
  function checkWorld({ rule }: Setup, willStep: boolean, simulation: Simulation): Promise<void> | void {
    if (patternFormat && willStep && rule.states > 2)
      checkHoldsStates(patternFormat, `the rule ${rule.name}`);
    return figure?.check?.(simulation);
  }
  const recordings = [figure?.recording, series].filter((recording) => recording !== undefined);
  await withEvolvedWorld(invocation, report, checkWorld, recordings);
}

export async function convert(invocation: Invocation): Promise<void> {
  const format = formatOf(invocation);
  if (invocation.file === undefined) throw misuse('convert needs a file, or - for standard input.');
  if (!format) throw misuse(`convert needs --format, one of ${Object.keys(FORMATS).join(', ')}.`);
  if (isFigure(format)) return run(invocation);
  checkFlagsSuit(format, invocation);
  await checkOutput(invocation.flags.out);
  const onProgress = (share: number): void => showProgress(`Reading: ${Math.floor(share * 100)}%`);
  const pattern = await readAnyPattern(await readInput(invocation.file), { onProgress });
  showProgress('');
  pattern.warnings.forEach(tell);
  await writeOut(invocation.flags.out, pattern, format);
}
