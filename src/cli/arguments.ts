// The command line: every flag, and how the words given become an `Invocation`. The commands are in main.ts.

import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { misuse } from '../base/errors.ts';
import type { LifeOptions } from '../simulation/options.ts';

/** The placeholder for a flag's value, which a switch lacks, and the flag's line of help. */
type FlagHelp = readonly [value: string, meaning: string];

/** These are handed on as options, and checked where those of an address or a program are. */
const OPTION_FLAGS = {
  engine: [
    '<E>',
    'auto (the default), webgpu, cpu, hashlife or reference. The GPU needs: npm install webgpu',
  ],
  memory: ['<MiB>', 'how much HashLife may use; 2048 by default'],
  size: ['<WxH>', 'or N for a square; each side 1 to 65536. A size alone means a torus'],
  edges: ['<E>', 'torus, dead, open, klein, cross, sphere, or a variant such as torus+7'],
  rule: ['<R>', 'a rule string or a well-known name (default: B3/S23)'],
  start: [
    '<S>',
    "random (the default), empty, kaleidoscope, pinwheel, mirrored, clouds, gradient, patch, 'text:Any words', a built-in pattern such as acorn, or a Catagolue soup: soup:C1:k_example42, or its address",
  ],
  density: ['<D>', 'the share of a soup that is alive, from 0 to 1'],
  seed: ['<N>', 'a 32-bit integer, which decides the soup'],
  speed: ['<N>', 'on the page: generations a second, or max'],
  theme: ['<NAME>', 'on the page: the colours, such as aurora or paper'],
  view: ['<V>', 'on the page: flat or torus'],
  paused: ['[0|1]', 'on the page: wait for Play'],
} as const;

const VALUE_FLAGS = {
  generations: ['<N>', 'how many generations to run'],
  until: [
    '<CONDITION>',
    "extinct, still, repeat, settled, 'population>N' or 'population<N'; commas join several",
  ],
  // oxlint-disable-next-line unicorn/no-thenable -- `await` heeds only a `then` that is a function.
  then: ['<WHAT>', 'after --until: stop (the default) or reseed'],
  ui: ['<0|1>', '0 hides the controls'],
  port: ['<N>', 'the port on loopback'],
  rules: ['<FOLDER>', "where to find Golly's .rule files by name"],
  format: ['<F>', 'rle, cells, life106, mc, csv, mat or npy; for a figure, png, svg or gif'],
  out: ['<FILE>', 'write to this file, not to standard output'],
  series: ['<FILE>', 'also write the population of each generation, as CSV'],
  every: ['<N>', 'put only every Nth generation in the series or the GIF'],
  cell: ['<N>', 'in a figure: pixels to a cell; by default, what suits a page'],
  area: ['<X,Y,W,H>', "in a figure: only this rectangle, or with 'life' the box round the cells"],
  strip: ['<LIST>', 'in a PNG or SVG: these generations side by side, as in 0,1,30 or 0..4 or 0:10:50'],
  columns: ['<N>', 'how many boards a row of the strip has'],
  from: ['<N>', 'the generation at which a GIF begins'],
  fps: ['<N>', "a GIF's frames a second; 10 by default"],
  root: ['<TEXT>', "hunt in Catagolue's soups, whose seeds are this and then 0, 1, 2…; random by default"],
  symmetry: ['<S>', "hunt in Catagolue's soups of this symmetry, such as C1 (the default) or D8_1"],
  soups: ['<N>', "how many of Catagolue's soups in all; without it the hunt goes on until Ctrl+C"],
  haul: ['<FILE>', "also write the census in Catagolue's format; nothing is uploaded"],
} as const;

const SWITCHES = {
  json: ['', 'print JSON'],
  csv: ['', 'print CSV'],
  grid: ['', 'in a figure: lines between the cells'],
  caption: ['', 'in a figure: the generation and the population under each board'],
  'no-open': ['', 'do not open a browser'],
} as const;

const FLAGS = { ...OPTION_FLAGS, ...VALUE_FLAGS, ...SWITCHES };

type FlagName = keyof typeof FLAGS;

export const OPTION_FLAG_NAMES = Object.keys(OPTION_FLAGS) as FlagName[];

export interface Invocation {
  readonly file: string | undefined;
  readonly options: LifeOptions;
  readonly flags: Readonly<Partial<Record<keyof typeof VALUE_FLAGS, string>>>;
  readonly switches: Readonly<Partial<Record<keyof typeof SWITCHES, boolean>>>;
  /** Each value of a flag that may be given more than once, in order. */
  readonly everyValueOf: (flag: string) => string[];
}

export interface CommandSpec {
  readonly summary: string;
  /** What the command's file is, if it takes one. */
  readonly file?: string;
  readonly flags: readonly FlagName[];
  /** Help for the flags that mean something else in this command. */
  readonly ownHelp?: Partial<Record<FlagName, FlagHelp>>;
  readonly footnote?: string;
  readonly run: (invocation: Invocation) => Promise<void>;
}

type Launch = (command: CommandSpec, invocation: Invocation) => Promise<void>;

/** `given` has every value of each flag. Where a command wants only one, the last counts. */
function invocationOf(file: string | undefined, given: ReadonlyMap<string, string[]>): Invocation {
  if (file !== undefined && given.has('start')) throw misuse('Give a file or --start, not both.');
  const givenOf = (table: object): string[] => Object.keys(table).filter((flag) => given.has(flag));
  const lastValuesOf = (table: object): Record<string, string> =>
    Object.fromEntries(givenOf(table).map((flag) => [flag, given.get(flag)!.at(-1)!]));
  return {
    file,
    options: lastValuesOf(OPTION_FLAGS),
    flags: lastValuesOf(VALUE_FLAGS),
    switches: Object.fromEntries(givenOf(SWITCHES).map((flag) => [flag, true])),
    everyValueOf: (flag) => given.get(flag) ?? [],
  };
}

function addCommand(program: Command, name: string, spec: CommandSpec, start: Launch): void {
  const command = program.command(name).description(spec.summary);
  const given = new Map<string, string[]>();
  if (spec.file) command.argument('[file]', `${spec.file}, or - for standard input`);
  if (spec.footnote) command.addHelpText('after', `\n${spec.footnote}`);
  for (const flag of spec.flags) {
    const [placeholder, meaning] = spec.ownHelp?.[flag] ?? FLAGS[flag];
    command.option(`--${flag} ${placeholder}`.trim(), meaning, (value: string | undefined) => {
      // A value may begin with one minus, as a seed does. With two it is the next flag.
      if (value?.startsWith('--')) throw misuse(`--${flag} needs a value.`);
      given.set(flag, [...(given.get(flag) ?? []), value ?? '']);
    });
  }
  command.action(() => start(spec, invocationOf(command.args[0], given)));
}

/** Adds what may be left out: the command `serve`, and the value of `--paused`, so that a file is not taken for it. */
function spelledOut(words: readonly string[]): string[] {
  const namesCommand = words.length > 0 && /^([^-]|-h$|--help$)/.test(words[0]);
  return (namesCommand ? words : ['serve', ...words]).map((word, index, all) =>
    word === '--paused' && !/^(0|1|true|false)$/.test(all[index + 1]) ? '--paused=true' : word,
  );
}

/** Starts the command that `words` name, or prints the help that they ask for. Bad words throw a `LifeError`. */
export async function runCommandLine(
  commands: Readonly<Record<string, CommandSpec>>,
  words: readonly string[],
  start: Launch,
): Promise<void> {
  const program = new Command('torus-life')
    .description("Conway's Game of Life on a giant torus.")
    .version(version, '--version')
    .exitOverride()
    // A complaint is thrown, and told like any other. Help is never a failure.
    .configureOutput({ outputError: () => undefined, writeErr: (help) => process.stdout.write(help) });
  for (const [name, spec] of Object.entries(commands)) addCommand(program, name, spec, start);
  try {
    await program.parseAsync(spelledOut(words), { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0 || error.code === 'commander.help') return;
    throw misuse(`${error.message.replace('error: ', '').replace(/\.$/, '')}. See torus-life --help.`);
  }
}
