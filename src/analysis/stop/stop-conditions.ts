import { numberOf, parseGeneration } from '../../base/checks.ts';
import { describeValue, misuse } from '../../base/errors.ts';

/** When to stop. With several parts, the first to hold stops the world; with none, it plays for ever. */
export interface Goal {
  /** A bigint from 2⁵³ on. */
  readonly generation?: number | bigint;
  readonly populationAbove?: number;
  readonly populationBelow?: number;
  readonly extinct?: boolean;
  /** A generation equals the one before. */
  readonly still?: boolean;
  /** A generation equals any earlier one. */
  readonly repeat?: boolean;
  /** Nothing will ever meet anything again. Unlike a repeat, this does not wait for gliders to lap the world. */
  readonly settled?: boolean;
}

export type StopReason = keyof Goal;

type TypedGoal = Omit<Goal, 'generation'> & { readonly generation?: Goal['generation'] | string };

/** A goal, one part of it as text (`extinct`, `repeat`, `generation=500`, `population>100`), or a list of those. */
export type StopCondition = TypedGoal | string | readonly (TypedGoal | string)[];

const BOUNDS = {
  'generation=': 'generation',
  'population>': 'populationAbove',
  'population<': 'populationBelow',
};
const FLAGS = ['extinct', 'still', 'repeat', 'settled'];

function refuse(condition: unknown): never {
  const choices = [...FLAGS, ...Object.keys(BOUNDS).map((bound) => `${bound}N`)].join(', ');
  throw misuse(`${describeValue(condition)} is not a stop condition. Choose from ${choices}.`);
}

function entriesOf(condition: unknown): [string, unknown][] {
  if (Array.isArray(condition)) return condition.flatMap(entriesOf);
  if (typeof condition === 'object' && condition)
    return Object.entries(condition).filter(([, value]) => value !== undefined);
  if (typeof condition !== 'string') refuse(condition);
  return condition
    .replace(/\s/g, '')
    .toLowerCase()
    .split(',')
    .map((part) => {
      if (FLAGS.includes(part)) return [part, true];
      const [prefix, name] =
        Object.entries(BOUNDS).find(([bound]) => part.startsWith(bound)) ?? refuse(condition);
      const figure = part.slice(prefix.length);
      if (!/^\d/.test(figure)) refuse(condition);
      return [name, name === 'generation' ? figure : numberOf(figure)];
    });
}

function checkedPart(name: string, value: unknown, condition: StopCondition): number | bigint | boolean {
  if (name === 'generation') {
    const generation = parseGeneration('generation to stop at', value);
    return generation > Number.MAX_SAFE_INTEGER ? generation : Number(generation);
  }
  if (FLAGS.includes(name) && typeof value === 'boolean') return value;
  const isBound = Object.values(BOUNDS).includes(name) && Number.isSafeInteger(value);
  return isBound && (value as number) >= 0 ? (value as number) : refuse(condition);
}

export function parseGoal(condition: StopCondition): Goal {
  const entries = entriesOf(condition).map(
    ([name, value]) => [name, checkedPart(name, value, condition)] as const,
  );
  if (entries.every(([, value]) => value === false)) refuse(condition);
  // Of two parts of one kind, the one that would hold first is kept.
  const goal = Object.fromEntries(entries);
  for (const [name, value] of entries) {
    const holdsWhenLower = name === 'generation' || name === 'populationAbove';
    if (value < goal[name] === holdsWhenLower) goal[name] = value;
  }
  return goal;
}

/** Whether part of the goal depends on the cells, and not only on the generation. */
export function dependsOnCells(goal: Goal): boolean {
  return hasLastingCondition(goal) || hasPopulationBound(goal) || Boolean(goal.settled);
}

/** Whether part of the goal stays met once it is met, so that it can be noticed afterwards. */
export function hasLastingCondition({ extinct, still, repeat }: Goal): boolean {
  return Boolean(extinct || still || repeat);
}

/** A population can pass a bound and come back, so every generation must be counted. */
export function hasPopulationBound({ populationAbove, populationBelow }: Goal): boolean {
  return populationAbove !== undefined || populationBelow !== undefined;
}

export function reasonInPopulation(goal: Goal, population: number): StopReason | undefined {
  if (goal.extinct && population === 0) return 'extinct';
  if (population > (goal.populationAbove ?? Infinity)) return 'populationAbove';
  return population < (goal.populationBelow ?? 0) ? 'populationBelow' : undefined;
}
