// Checks what a hunt is asked to do, before any soup is run.

import { censusRuleOf, checkCensusSetup } from '../../analysis/census/check-rule.ts';
import type { HuntFindings, HuntSettings } from './types.ts';
import { misuse } from '../../base/errors.ts';
import { isSoupStart, SHAPED_STARTS } from '../../cells/shaped-starts.ts';
import { shapeSoup } from '../../cells/shapes/shape-soup.ts';
import { parseRoot, parseSymmetry, randomRoot } from './roots.ts';
import { parseRule } from '../../rules/parse-rule.ts';
import { checkTopology } from '../../topology/check-topology.ts';
import { parseSeedRange, type SeedRange } from '../options.ts';
import { invalid, wholeNumber } from '../../base/checks.ts';
import { DEFAULTS, type LifeOptions, type Options, parseOptions } from '../../simulation/options.ts';
import type { SmallSoupRecipe } from './small/small-soup-runner.ts';
import type { SmallSoupRun } from './small/run-small-soups.ts';
import type { SoupRecipe } from './soup-runner.ts';

export interface HuntOptions extends Pick<
  LifeOptions,
  'size' | 'rule' | 'edges' | 'start' | 'density' | 'engine'
> {
  /** `A..B`, or one seed. Without it a hunt begins at random, or where it stopped, and goes on until it is cancelled. */
  readonly seed?: number | string;
  /** Asks for Catagolue's soups, whose seeds are this text and then 0, 1, 2… By default it is drawn at random. */
  readonly root?: string;
  /** Asks for Catagolue's soups too. By default, `C1`. */
  readonly symmetry?: string;
  /** How many of Catagolue's soups, with those of a hunt that is resumed. Without it a hunt goes on until it is cancelled. */
  readonly soups?: number | string;
  /** A soup that has not settled by this generation is given up. */
  readonly generations?: number | string;
}

export interface HuntPlan {
  readonly settings: HuntSettings;
  readonly recipe: SoupRecipe | SmallSoupRecipe;
  readonly engine: SmallSoupRun['engine'];
  readonly seeds: SeedRange | undefined;
}

export const DEFAULT_GENERATIONS = 100_000;
/** Even an empty world takes most of this to be seen to have settled. */
export const FEWEST_GENERATIONS = 1000;

const CATAGOLUE_OPTIONS = ['root', 'symmetry', 'soups'] as const;
const TORUS_OPTIONS = ['size', 'edges', 'start', 'density', 'seed'] as const;

/** What both kinds of hunt have, checked. */
type Basics = Pick<Options, 'rule'> & Partial<Options> & { readonly generations: number };

function planCatagolueHunt(
  { root = randomRoot(), symmetry = 'C1', soups }: HuntOptions,
  { rule, engine = 'auto', edges, generations }: Basics,
): HuntPlan {
  if (edges !== undefined)
    throw misuse("Catagolue's soups are on the open plane, so give the rule without a grid.");
  if (engine !== 'auto' && engine !== 'cpu' && engine !== 'webgpu')
    throw invalid('engine', engine, "auto, cpu or webgpu for Catagolue's soups");
  const soup = { root: parseRoot(root), symmetry: parseSymmetry(symmetry) };
  return {
    settings: { ...soup, rule: rule.source, generations },
    recipe: { ...soup, rule: censusRuleOf(rule), generations },
    engine,
    seeds: soups === undefined ? undefined : { first: 0, last: wholeNumber('number of soups', soups, 1) - 1 },
  };
}

async function planTorusHunt({ seed }: HuntOptions, basics: Basics): Promise<HuntPlan> {
  const { size, rule, edges, start, density, engine, generations } = { ...DEFAULTS, ...basics };
  if (engine !== 'auto' && engine !== 'cpu')
    throw invalid('engine', engine, 'auto or cpu, as a hunt with no root or symmetry runs on the CPU');
  if (!isSoupStart(start))
    throw invalid(
      'start of a hunt',
      start,
      `a soup: random, ${SHAPED_STARTS.map(({ id }) => id).join(', ')}`,
    );
  checkCensusSetup({ size, edges, rule });
  checkTopology({ size, edges });
  const shape = start === 'random' ? undefined : start;
  // Only making the shape shows whether a text fits.
  if (shape) await shapeSoup(shape, { seed: 0, density }, size);
  return {
    settings: { size: `${size.width}x${size.height}`, rule: rule.source, edges, start, density, generations },
    // A History rule's marks change no live cell, and its base rule is much faster.
    recipe: { setup: { size, edges, rule: censusRuleOf(rule) }, density, shape, generations },
    engine,
    seeds: seed === undefined ? undefined : parseSeedRange(seed),
  };
}

/** Whether the options ask for Catagolue's soups. Nothing, if they suit either kind of hunt. */
function asksForCatagolue(given: HuntOptions): boolean | undefined {
  const [theirs, ours] = [CATAGOLUE_OPTIONS, TORUS_OPTIONS].map((names) =>
    names.find((name) => given[name] !== undefined),
  );
  if (theirs && ours)
    throw misuse(
      `Give "${theirs}" or "${ours}", not both: Catagolue's soups take ${CATAGOLUE_OPTIONS.join(', ')}, and other soups take ${TORUS_OPTIONS.join(', ')}.`,
    );
  return theirs ? true : ours ? false : undefined;
}

function worldOptionsOf(given: HuntOptions): Partial<Options> {
  const {
    root: _root,
    symmetry: _symmetry,
    soups: _soups,
    seed: _seed,
    generations: _limit,
    ...world
  } = given;
  return parseOptions(world);
}

/** Options that are left out are those of the hunt that is resumed, if there is one and it is of the same kind. */
export async function planHunt(given: HuntOptions = {}, resumed?: HuntFindings): Promise<HuntPlan> {
  if (typeof given !== 'object' || given === null) throw invalid('options', given, 'an object');
  const wasCatagolue = resumed !== undefined && 'root' in resumed.settings;
  const isCatagolue = asksForCatagolue(given) ?? wasCatagolue;
  const usual: HuntOptions = (isCatagolue === wasCatagolue && resumed?.settings) || {};
  const {
    root = usual.root,
    symmetry = usual.symmetry,
    generations: limit = usual.generations ?? DEFAULT_GENERATIONS,
  } = given;
  const basics = {
    rule: parseRule(DEFAULTS.rule),
    ...worldOptionsOf(usual),
    ...worldOptionsOf(given),
    generations: wholeNumber('limit of generations', limit, FEWEST_GENERATIONS),
  };
  return isCatagolue ? planCatagolueHunt({ ...given, root, symmetry }, basics) : planTorusHunt(given, basics);
}
