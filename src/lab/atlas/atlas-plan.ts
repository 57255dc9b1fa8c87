import { checkNames } from '../../base/checks.ts';
import { type AtlasPlan, DEFAULT_PLAN } from './atlas-table.ts';
import { formatSize } from '../../base/geometry.ts';
import { invalid, wholeNumber } from '../../base/checks.ts';
import { type LifeOptions, parseOptions } from '../../simulation/options.ts';

export interface AtlasOptions extends Pick<LifeOptions, 'engine' | 'size' | 'seed' | 'density'> {
  /** The generation at which each rule is judged. */
  readonly generations?: number | string;
}

const LONGEST_SIDE = 512;
const MOST_GENERATIONS = 1_000_000;

export function planAtlas(given: AtlasOptions = {}): AtlasPlan {
  checkNames('options', given, Object.keys(DEFAULT_PLAN));
  const { generations = DEFAULT_PLAN.generations, ...world } = given;
  const plan: AtlasPlan = {
    ...DEFAULT_PLAN,
    ...parseOptions(world),
    generations: wholeNumber('number of generations', generations, 0, MOST_GENERATIONS),
  };
  if (Math.max(plan.size.width, plan.size.height) > LONGEST_SIDE)
    throw invalid("size of the atlas's worlds", formatSize(plan.size), `at most ${LONGEST_SIDE} a side`);
  return plan;
}
