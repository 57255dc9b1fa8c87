// HashLife beside Golly's, as whole commands, on patterns from Debian's golly package. GOLLY names another copy of them.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { tableText, threeDigits } from '../../src/benchmark/report.ts';
import type * as Library from '../../src/index.ts';
import { millisecondsOf } from './golly.ts';

const GOLLY = process.env.GOLLY ?? '/usr/share/golly';
const CLI = new URL('../../dist/lib/cli.js', import.meta.url).pathname;

type Case = [file: string, generations: number, algorithm?: string];

const LEAPS: Case[] = [
  ['HashLife/hexadecimal.mc.gz', 2 ** 18],
  ['HashLife/unlimited-novelty.mc', 2 ** 16],
  ['HashLife/metapixel-p216-gun.mc.gz', 2 ** 20],
  ['HashLife/demonoid-c512-hashlife-friendly.mc.gz', 2 ** 18],
  ['HashLife/linear-propagator-p237228340.mc.gz', 2 ** 23],
  ['HashLife/metacatacryst.mc', 2 ** 31],
  ['Life/Miscellaneous/twinprimes.rle', 2 ** 19],
  ['Life/Methuselahs/ark2.rle', 2 ** 19],
  ['Life/Breeders/switch-engine-ping-pong.rle', 2 ** 24],
];
const TABLES: Case[] = [
  ['WireWorld/primes.mc', 2 ** 23, 'RuleLoader'],
  ['Loops/Evoloop.rle', 2 ** 14, 'RuleLoader'],
];
const SMALL_STEPS: [...Case, step: number][] = [
  ['Life/Signal-Circuitry/Turing-Machine-3-state.rle', 2048, 'HashLife', 1],
  ['HashLife/metapixel-galaxy.mc.gz', 4096, 'HashLife', 8],
  ['Life/Breeders/breeder.lif', 2 ** 17, 'HashLife', 8],
];

const ratio = (value: number) => `${threeDigits(value)}×`;
const seconds = (milliseconds: number) => threeDigits(milliseconds / 1000);
const nameOf = (file: string) => /([^/.]+)[^/]*$/.exec(file)![1];

/** Its time, and the population that it ended with. */
async function golly([file, generations, algorithm = 'HashLife']: Case, flags = ['-M', '2048']) {
  const words = [
    '-a',
    algorithm,
    '-s',
    `${GOLLY}/Rules/`,
    ...flags,
    '-m',
    `${generations}`,
    `${GOLLY}/Patterns/${file}`,
  ];
  let printed = '';
  const time = await millisecondsOf(
    () => (printed = execFileSync('bgolly', words, { encoding: 'utf8', stdio: 'pipe' })),
  );
  return { time, population: [...printed.matchAll(/^[\d,]+: ([\d,]+)$/gm)].at(-1)?.[1].replaceAll(',', '') };
}

async function command(words: string[]) {
  let printed = '';
  const time = await millisecondsOf(
    () => (printed = execFileSync('node', [CLI, 'run', ...words, '--json'], { encoding: 'utf8' })),
  );
  return { time, population: JSON.parse(printed).exact.population as string };
}

async function race(each: Case, mebibytes = '2048') {
  const [file, generations] = each;
  const theirs = await golly(each, ['-M', mebibytes]);
  const flags = [
    '--rules',
    `${GOLLY}/Rules`,
    '--edges',
    'open',
    '--memory',
    mebibytes,
    '--generations',
    `${generations}`,
  ];
  const ours = await command([`${GOLLY}/Patterns/${file}`, ...flags]);
  if (ours.population !== theirs.population)
    throw new Error(`${file} has ${ours.population} cells, and ${theirs.population} in Golly.`);
  const gain = theirs.time / ours.time;
  return {
    gain,
    row: [nameOf(file), `2^${Math.log2(generations)}`, seconds(ours.time), seconds(theirs.time), ratio(gain)],
  };
}

export async function hashLifeTables(createLife: typeof Library.createLife) {
  const heading = (title: string) => [title, 'generations', 'ours (s)', 'bgolly (s)', 'ratio'];
  const leaps = [heading('a leap, under auto')];
  let product = 1;
  for (const each of LEAPS) {
    const { gain, row } = await race(each);
    leaps.push(row);
    product *= gain;
  }
  leaps.push(['geometric mean', '', '', '', ratio(product ** (1 / LEAPS.length))]);
  for (const each of TABLES) leaps.push((await race(each)).row);

  const cramped = [heading('in 32 MiB')];
  for (const each of [LEAPS[1], LEAPS[6]]) cramped.push((await race(each, '32')).row);

  const played = [heading('in small steps')];
  for (const [file, generations, algorithm, step] of SMALL_STEPS) {
    const theirs = await golly([file, generations, algorithm], ['-M', '2048', '-q', '-q', '-i', `${step}`]);
    const life = await createLife({ engine: 'hashlife', start: 'glider' });
    const ours = await millisecondsOf(async () => {
      await life.load(readFileSync(`${GOLLY}/Patterns/${file}`));
      for (let done = 0; done < generations; done += step) await life.step(step);
    });
    await life.dispose();
    played.push([
      `${nameOf(file)}, by ${step}`,
      `${generations}`,
      seconds(ours),
      seconds(theirs.time),
      ratio(theirs.time / ours),
    ]);
  }

  const soup = async (engine: string) =>
    (
      await command([
        '--edges',
        'open',
        '--size',
        '4096',
        '--seed',
        '1',
        '--generations',
        '2000',
        '--engine',
        engine,
      ])
    ).time;
  const best = async (engine: string) => Math.min(await soup(engine), await soup(engine), await soup(engine));
  const chaos = `A 4096² soup on the plane, for 2000 generations: auto is ${ratio((await best('cpu')) / (await best('auto')))} the cpu engine.`;
  return [...[leaps, cramped, played].map(tableText), chaos].join('\n\n');
}
