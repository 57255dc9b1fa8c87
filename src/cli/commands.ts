import { extname } from 'node:path';
import type { Census } from '../analysis/census/census.ts';
import { checkCensusRule } from '../analysis/census/check-rule.ts';
import { parseGoal } from '../analysis/stop-conditions.ts';
import { Life } from '../app/life.ts';
import { parseOptions, wholeNumber } from '../app/options.ts';
import { hasCode } from '../core/errors.ts';
import { readPattern } from '../formats/read.ts';
import { type Format, FORMATS, parseFormat, writePattern } from '../formats/write.ts';
import type { Rule } from '../rules/rule.ts';
import { type Invocation, misuse } from './arguments.ts';
import { readInput, showProgress, tell, withOutput } from './io.ts';

/** The format asked for, or else the one that the output file's name suggests. */
function formatOf({ flags }: Invocation): Format | undefined {
  if (flags.format !== undefined) return parseFormat(flags.format);
  const extension = extname((flags.out ?? '').toLowerCase().replace(/\.gz$/, '')).slice(1);
  if (/^(png|jpe?g|gif|webp|bmp)$/.test(extension))
    throw misuse(
      `Pictures are saved from the page. Here the formats are ${Object.keys(FORMATS).join(', ')}.`,
    );
  return (Object.keys(FORMATS) as Format[]).find((format) => FORMATS[format].extension === extension);
}

function offerCellsAlone(error: unknown): never {
  if (!hasCode(error, 'unsupported-rule')) throw error;
  throw misuse(`${error.message} To load the cells alone, add --rule Life.`);
}

/** Makes the world that the command line describes, advances it, and hands it to `report`. */
async function withEvolvedWorld(
  { file, options, flags }: Invocation,
  report: (life: Life) => Promise<void>,
  checkRule?: (rule: Rule) => void,
): Promise<void> {
  const generations =
    flags.generations === undefined ? undefined : wholeNumber('number of generations', flags.generations);
  const goal = flags.until === undefined ? undefined : parseGoal(flags.until);
  parseOptions(options);
  const source = file === undefined ? undefined : await readInput(file);
  const worldOptions = { ...options, paused: true };
  const life = await Life.create(source ? { engine: options.engine, start: 'empty' } : worldOptions);
  life.on('notice', tell);
  life.on('task', (task) => showProgress(task ? `${task.label}: ${Math.floor(task.share * 100)}%` : ''));
  life.on('cells', () => life.playing && showProgress(`Generation ${life.generation.toLocaleString('en')}`));
  try {
    if (source) await life.load(source, worldOptions).catch(offerCellsAlone);
    else if (options.seed === undefined && life.origin.start === 'random' && process.stderr.isTTY)
      tell(`The seed is ${life.origin.seed}.`);
    checkRule?.(life.setup.rule);
    const limit = Math.min(life.generation + (generations ?? Infinity), goal?.generation ?? Infinity);
    if (goal) await life.runUntil({ ...goal, generation: Number.isFinite(limit) ? limit : undefined }, 'max');
    else await life.step(generations ?? 0);
    showProgress('');
    await report(life);
  } finally {
    await life.dispose();
  }
}

export async function run(invocation: Invocation): Promise<void> {
  const format = formatOf(invocation) ?? 'rle';
  const { flags, switches } = invocation;
  await withEvolvedWorld(invocation, async (life) => {
    // With both --json and --out, the world goes to the file and the status to standard output.
    if (!switches.json || flags.out !== undefined)
      await withOutput(flags.out, (write) => life.exportTo(format, write));
    if (switches.json)
      await withOutput('-', async (write) => write(`${JSON.stringify(await life.status())}\n`));
  });
}

export async function convert(invocation: Invocation): Promise<void> {
  const format = formatOf(invocation);
  if (invocation.file === undefined) throw misuse('convert needs a file, or - for standard input.');
  if (!format) throw misuse(`convert needs --format, one of ${Object.keys(FORMATS).join(', ')}.`);
  const onProgress = (share: number): void => showProgress(`Reading: ${Math.floor(share * 100)}%`);
  const pattern = await readPattern(await readInput(invocation.file), { onProgress });
  showProgress('');
  pattern.warnings.forEach(tell);
  await withOutput(invocation.flags.out, async (write) => {
    for await (const piece of writePattern(pattern, format)) await write(piece);
  });
}

function tableOf({ generation, population, objects, unsettled }: Census): string {
  const rows = objects.map(({ count, name, apgcode }) => [String(count), name ?? '', apgcode]);
  if (unsettled.regions > 0) rows.push([String(unsettled.regions), 'unsettled', `${unsettled.cells} cells`]);
  const lines = rows.map(([count, name, code]) => `${count.padStart(10)}  ${name.padEnd(26)}${code}\n`);
  return `Generation ${generation}, population ${population}\n${lines.join('')}`;
}

export async function census(invocation: Invocation): Promise<void> {
  async function report(life: Life): Promise<void> {
    const result = await life.census();
    const text = invocation.switches.json ? `${JSON.stringify(result)}\n` : tableOf(result);
    await withOutput(invocation.flags.out, (write) => write(text));
  }
  await withEvolvedWorld(invocation, report, checkCensusRule);
}
