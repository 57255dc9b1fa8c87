import { runCountOf, type SweepPlan } from './sweep-table.ts';
import { misuse, tooLarge } from '../../base/errors.ts';
import { formatSize } from '../../base/geometry.ts';
import type { Setup } from '../../engines/engine.ts';
import { checkTopology } from '../../topology/check-topology.ts';
import { isUnbounded } from '../../topology/topology.ts';
import { listOf, type OneOrMany, parseSeedRange, seedCount } from '../options.ts';
import { checkNames, invalid, wholeNumber } from '../../base/checks.ts';
import { DEFAULTS, type LifeOptions, parseOptions } from '../../simulation/options.ts';

export interface SweepOptions extends Pick<LifeOptions, 'edges' | 'engine'> {
  /** Several rules need an array, since a rule may hold commas. */
  readonly rule?: string | readonly string[];
  readonly size?: OneOrMany;
  readonly density?: OneOrMany;
  /** `A..B`, or one seed. */
  readonly seed?: number | string;
  /** The limit: a run that has not repeated itself by this generation is given up. */
  readonly generations?: number | string;
}

/** The defaults: density against lifespan, under Life. */
export const CLASSIC_SWEEP = {
  rule: DEFAULTS.rule,
  size: 100,
  density: Array.from({ length: 18 }, (_, index) => (index + 1) / 20),
  seed: '1..50',
  generations: 50_000,
  edges: DEFAULTS.edges,
  engine: DEFAULTS.engine,
} as const satisfies Required<SweepOptions>;

const MOST_RUNS = 1_000_000;
const MOST_SETUPS = 1000;
const LONGEST_SQUARE_SIDE = 4096;
const MOST_GENERATIONS = 1e9;

function checkCount(things: string, count: number, most: number): void {
  if (count <= most) return;
  const [asked, allowed] = [count, most].map((number) => number.toLocaleString('en'));
  throw tooLarge(`That makes ${asked} ${things}, and a sweep can have ${allowed}.`);
}

/** As for a single world, a rule's grid suffix gives the size and the edges that are left out. */
function setupOf(options: LifeOptions): Setup {
  const {
    rule,
    size = parseOptions({ size: CLASSIC_SWEEP.size }).size!,
    edges = CLASSIC_SWEEP.edges,
  } = parseOptions(options);
  const setup = { rule: rule!, size, edges };
  if (isUnbounded(setup))
    throw misuse(
      'A world with an unbounded side has no final cycle, as its gliders fly on for ever. Sweep a surface that is closed, or has dead edges.',
    );
  if (size.width * size.height > LONGEST_SQUARE_SIDE ** 2)
    throw tooLarge(
      `A sweep's worlds can have as many cells as ${LONGEST_SQUARE_SIDE}x${LONGEST_SQUARE_SIDE}, and ${formatSize(size)} has more.`,
    );
  checkTopology(setup, setup.rule.range);
  return setup;
}

function setupsOf({ rule = CLASSIC_SWEEP.rule, size, edges }: SweepOptions): Setup[] {
  const rules = [rule].flat();
  if (rules.length === 0 || !rules.every((text) => typeof text === 'string'))
    throw invalid('rule', rule, 'text such as B3/S23, or an array of such');
  const sizes = size === undefined ? [undefined] : listOf('size', size);
  checkCount('pairs of a rule and a size', rules.length * sizes.length, MOST_SETUPS);
  const setups = rules.flatMap((text) => sizes.map((each) => setupOf({ rule: text, size: each, edges })));
  const keyOf = (setup: Setup): string =>
    `${setup.rule.id} ${setup.rule.name} ${formatSize(setup.size)} ${setup.edges}`;
  return [...new Map(setups.map((setup) => [keyOf(setup), setup])).values()];
}

/** Checks everything before anything runs. A value that is given twice counts once. */
export function planSweep(given: SweepOptions = {}, mostRuns = MOST_RUNS): SweepPlan {
  checkNames('options', given, Object.keys(CLASSIC_SWEEP));
  const {
    density = CLASSIC_SWEEP.density,
    seed = CLASSIC_SWEEP.seed,
    generations = CLASSIC_SWEEP.generations,
  } = given;
  const seeds = parseSeedRange(seed);
  const plan = {
    setups: setupsOf(given),
    densities: [
      ...new Set(listOf('density', density).map((each) => parseOptions({ density: each }).density!)),
    ],
    firstSeed: seeds.first,
    seedCount: seedCount(seeds),
    limit: wholeNumber('limit of generations', generations, 1, MOST_GENERATIONS),
    engine: parseOptions({ engine: given.engine }).engine ?? CLASSIC_SWEEP.engine,
  };
  checkCount('runs', runCountOf(plan), mostRuns);
  return plan;
}
