// The lab's three commands, as a user runs them, each at one size and at ten times that.

import { spawnSync } from 'node:child_process';
import { tableText, threeDigits } from '../../src/benchmark/report.ts';
import type * as Library from '../../src/index.ts';
import { COMMAND } from '../support/serve-command.ts';
import { millisecondsOf } from './golly.ts';

/** Workers load it too, and the process's own line comes last. */
const PRINT_PEAK = `data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;
const DENSITIES = [0.2, 0.4, 0.6];

async function timeCommand(words: string) {
  let kibibytes = 0;
  const milliseconds = await millisecondsOf(() => {
    const all = ['--import', PRINT_PEAK, COMMAND, ...words.split(' '), '--engine', 'cpu'];
    const { status, stderr } = spawnSync(process.execPath, all, {
      stdio: ['ignore', 'ignore', 'pipe'],
      encoding: 'utf8',
    });
    if (status !== 0) throw new Error(`torus-life ${words} failed: ${stderr}`);
    kibibytes = Number(stderr.trim().split(/\s/).at(-1));
  });
  return { milliseconds, kibibytes };
}

export async function labTable(createLife: typeof Library.createLife) {
  /** The time for each call of `work`, on one world. */
  async function oneAtATime(
    size: number,
    calls: number,
    work: (life: Library.Life, seed: number) => Promise<unknown>,
  ) {
    const life = await createLife({ engine: 'cpu', size, seed: 1 });
    await life.step(16);
    const milliseconds = await millisecondsOf(async () => {
      for (let seed = 1; seed <= calls; seed++) await work(life, seed);
    });
    await life.dispose();
    return milliseconds / calls;
  }

  const perRun = await oneAtATime(100, 150, async (life, seed) => {
    await life.reset({ seed, density: DENSITIES[seed % DENSITIES.length] });
    await life.runUntil('repeat');
  });
  const perSoup = await oneAtATime(256, 20, async (life, seed) => {
    await life.reset({ seed });
    await life.runUntil('settled');
    await life.census();
  });
  const perSmallSoup = await oneAtATime(16, 60, async (life, seed) => {
    await life.reset({ start: `soup:C1:k_bench${seed}`, edges: 'open' });
    await life.runUntil('settled');
    await life.census();
  });
  const perCell = (await oneAtATime(4096, 1, (life) => life.step(1000))) / (1000 * 4096 ** 2);

  const jobs = (times: number): [label: string, words: string, peerMilliseconds: number][] => [
    [
      `sweep, ${900 * times} soups of 100²`,
      `sweep --size 100 --density ${DENSITIES.join()} --seed 1..${300 * times}`,
      900 * times * perRun,
    ],
    [
      `hunt, ${100 * times} soups of 256²`,
      `hunt --size 256 --seed 1..${100 * times} --json`,
      100 * times * perSoup,
    ],
    [
      `hunt, ${20_000 * times} of Catagolue's C1 soups`,
      `hunt --root k_bench --soups ${20_000 * times} --json`,
      20_000 * times * perSmallSoup,
    ],
    [
      `atlas, ${32 * times} generations of 64²`,
      `atlas --size 64 --seed 1 --generations ${32 * times}`,
      2 ** 18 * 64 ** 2 * 32 * times * perCell,
    ],
  ];
  const rows = [['command', 'time (s)', 'peak memory (MiB)', 'speed, against one world']];
  for (const [label, words, peer] of jobs(1).flatMap((job, index) => [job, jobs(10)[index]])) {
    const { milliseconds, kibibytes } = await timeCommand(words);
    rows.push([
      label,
      threeDigits(milliseconds / 1000),
      threeDigits(kibibytes / 1024),
      `${threeDigits(peer / milliseconds)}×`,
    ]);
  }
  return tableText(rows);
}
