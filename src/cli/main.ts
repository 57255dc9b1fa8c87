#!/usr/bin/env node
// The commands of `torus-life`. Each loads only its own code. Bad input ends with one line on standard error.

import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LifeError } from '../base/errors.ts';
import { isWebGpuWorthTryingInNode } from '../engines/gpu/webgpu/dawn.ts';
import { type CommandSpec, type Invocation, OPTION_FLAG_NAMES, runCommandLine } from './arguments.ts';
import { isBriefRun } from './brief-run.ts';
import { BAD_INPUT, fileTrouble, tell } from './io.ts';

/** This file is built to dist/lib, beside dist/app. */
const APP_FOLDER = join(dirname(fileURLToPath(import.meta.url)), '..', 'app');

const WORLD_FLAGS = [...OPTION_FLAG_NAMES, 'rules', 'generations', 'out', 'json'] as const;
const SOUP_FLAGS = ['engine', 'size', 'density', 'seed', 'generations', 'out'] as const;
const FIGURE_FLAGS = ['cell', 'grid', 'caption', 'area'] as const;
const PATTERN_FILE = 'a pattern file';
const USUAL_WORLD = `With neither --size nor --edges, a soup gets a 1024x1024 torus, a matrix a torus of its
own size, a file the grid that it names, and any other pattern the open plane.
A soup's density is 0.375 unless given, and its seed is drawn at random.`;

const COMMANDS: Record<string, CommandSpec> = {
  serve: {
    summary: 'serve the page on loopback; the default command',
    flags: [...OPTION_FLAG_NAMES, 'ui', 'until', 'then', 'port', 'no-open'],
    ownHelp: { engine: ['<E>', 'auto (the default), webgpu, webgl2, cpu, hashlife or reference'] },
    footnote: USUAL_WORLD,
    run: async (invocation) => (await import('./serve.ts')).serve(invocation, APP_FOLDER),
  },
  run: {
    summary: 'advance a world, and write it as a pattern or a figure',
    file: PATTERN_FILE,
    flags: [
      ...WORLD_FLAGS,
      'until',
      'format',
      'series',
      'every',
      ...FIGURE_FLAGS,
      'strip',
      'columns',
      'from',
      'fps',
    ],
    ownHelp: { json: ['', "print the world's status as JSON; its cells go only to --out"] },
    footnote: USUAL_WORLD,
    run: async (invocation) => (await import('./write-world.ts')).run(invocation),
  },
  convert: {
    summary: 'write a pattern file in another format, or as a figure',
    file: PATTERN_FILE,
    flags: ['format', 'out', 'rules', ...FIGURE_FLAGS],
    run: async (invocation) => (await import('./write-world.ts')).convert(invocation),
  },
  census: {
    summary: 'advance a world, and count its objects',
    file: PATTERN_FILE,
    flags: [...WORLD_FLAGS, 'until'],
    footnote: USUAL_WORLD,
    run: async (invocation) => (await import('./census.ts')).census(invocation),
  },
  identify: {
    summary: 'oscillator, spaceship, gun or puffer, with its period',
    file: PATTERN_FILE,
    flags: WORLD_FLAGS,
    ownHelp: { generations: ['<LIMIT>', 'how long to watch the pattern'] },
    footnote: USUAL_WORLD,
    run: async (invocation) => (await import('./identify.ts')).identify(invocation),
  },
  sweep: {
    summary: "each soup's lifespan, period and population, as CSV",
    flags: [...SOUP_FLAGS, 'edges', 'rule', 'rules'],
    ownHelp: {
      size: ['<A,B>', 'the sizes, each WxH or N'],
      density: ['<A,B>', 'the densities, each from 0 to 1'],
      seed: ['<A..B>', 'the seeds'],
      rule: ['<R>', 'a rule string or a well-known name; repeat the flag for several'],
      generations: ['<LIMIT>', 'how long to wait for a soup to repeat'],
    },
    run: async (invocation) => (await import('./sweep.ts')).sweep(invocation),
  },
  hunt: {
    summary: 'one census of soup after soup',
    flags: [
      'root',
      'symmetry',
      'soups',
      'haul',
      ...SOUP_FLAGS,
      'edges',
      'start',
      'rule',
      'rules',
      'json',
      'csv',
    ],
    footnote: `With --root, --symmetry or --soups, the soups are Catagolue's, on the open plane.
Otherwise they fill a torus, and take --size, --edges, --start, --density and --seed.`,
    ownHelp: {
      engine: [
        '<E>',
        "auto (the default), cpu, or for Catagolue's soups webgpu, which needs: npm install webgpu",
      ],
      seed: ['<A..B>', 'the seeds; without them the hunt goes on until Ctrl+C'],
      start: ['<S>', 'random (the default), or a shaped soup such as pinwheel'],
      generations: ['<LIMIT>', 'how long to wait for a soup to settle'],
      out: ['<FILE>', 'the JSON file that the hunt is kept in, and goes on from'],
    },
    run: async (invocation) => (await import('./hunt.ts')).hunt(invocation),
  },
  atlas: {
    summary: 'one soup under all 262,144 Life-like rules, as CSV',
    flags: SOUP_FLAGS,
    ownHelp: { size: ['<N>', 'the side of the torus'] },
    run: async (invocation) => (await import('./atlas.ts')).atlas(invocation),
  },
  benchmark: {
    summary: 'how fast each engine is on this machine',
    flags: ['json'],
    run: async (invocation) => (await import('./benchmark.ts')).benchmark(invocation),
  },
};

async function start({ run, file, flags }: CommandSpec, invocation: Invocation): Promise<void> {
  // The search for a GPU takes as long as loading the command does, so the two go on side by side.
  const mayWantGpu = flags.includes('generations') && (invocation.options.engine ?? 'auto') === 'auto';
  if (mayWantGpu && !(file && isBriefRun(invocation))) void isWebGpuWorthTryingInNode();
  const { rules } = invocation.flags;
  if (rules !== undefined) (await import('./rule-folder.ts')).useRuleFolder(rules);
  await run(invocation);
}

// A reader such as `head` may leave early, and that is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') tell(fileTrouble('write', 'the output', error).message);
  process.exit(error.code === 'EPIPE' ? 0 : BAD_INPUT);
});

try {
  await runCommandLine(COMMANDS, process.argv.slice(2), start);
} catch (error) {
  if (!(error instanceof LifeError)) throw error;
  tell(error.message);
  process.exitCode = BAD_INPUT;
}
