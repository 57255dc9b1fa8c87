// The ways that a world begins: from options, or from a pattern.

import { cornerOf, intersect, moved, type Rect, sameSize } from '../../base/geometry.ts';
import type { TaskControl } from '../../base/tasks.ts';
import type { Setup } from '../../engines/engine.ts';
import { CellMap } from '../../cells/cell-map.ts';
import { findShapedStart } from '../../cells/shaped-starts.ts';
import { EMPTY_SOUP, randomSeed } from '../../cells/soup.ts';
import { highestStateOf, withAllAlive } from '../../cells/tree/tree-measures.ts';
import { soupNamedBy } from '../../formats/catagolue/soup-name.ts';
import type { AnyPattern, Pattern } from '../../formats/pattern.ts';
import type { PatternSource, ReadOptions } from '../../formats/read.ts';
import { type BuiltInPattern, cellsOf, findPattern } from '../../patterns/built-in.ts';
import { parseRule } from '../../rules/parse-rule.ts';
import type { Rule } from '../../rules/rule.ts';
import { centred, frameOf } from '../../topology/topology.ts';
import type { Journal, Origin } from '../history/journal.ts';
import { DEFAULTS, type Options } from '../options.ts';
import {
  type Choices,
  densityOfSoup,
  type Ground,
  groundOfBuiltIn,
  groundOfFile,
  groundOfSoup,
  withChoices,
} from './choices.ts';
import { type Placement, placePattern } from './placement.ts';

export interface InitialWorld {
  readonly journal: Journal;
  /** What the first view should show: a pattern's box, or all of a world that has a shape. */
  readonly box?: Rect;
  readonly warnings?: readonly string[];
}

/** How a file is to be read. */
export interface Reading extends Pick<ReadOptions, 'nameAfterFile'> {
  /** A file whose rule or grid cannot be run is taken as Life. */
  readonly cellsAlone?: boolean;
}

/** What a new world takes the place of. */
export interface Predecessor {
  readonly setup: Setup;
  readonly origin: Origin;
  readonly chosen: Choices;
}

function patternOf(builtIn: BuiltInPattern): Pattern {
  const cells = cellsOf(builtIn);
  const info = { name: builtIn.name, author: builtIn.discoverer, comments: [builtIn.description] };
  return { cells, origin: cornerOf(cells.bounds()!), positioned: false, generation: 0n, info, warnings: [] };
}

/** Nothing, for a start that fills whatever world it is given. */
async function patternOfStart(start: string): Promise<Pattern | undefined> {
  const soup = soupNamedBy(start);
  if (soup) return (await import('../../formats/catagolue/read-soup.ts')).patternOfSoup(soup);
  const builtIn = findPattern(start);
  return builtIn && patternOf(builtIn);
}

function recipeOf(
  options: Partial<Options>,
  rule: Rule,
  { origin, chosen }: Predecessor,
): Pick<Origin, 'start' | 'density' | 'seed'> {
  const kept = origin.isShowcase ? DEFAULTS.start : origin.start;
  const { start = kept, density = densityOfSoup(rule, chosen), seed = origin.seed } = options;
  return { start, density, seed };
}

/** For a pattern that has lost its rule, and with it the meaning of its states: every cell in it is alive. */
export function withTwoStates<Given extends AnyPattern>(given: Given): Given {
  const pattern: AnyPattern = given;
  if (pattern.rule !== undefined) return given;
  const warnings = [...pattern.warnings, 'Cells in every state but 0 were made alive.'];
  if ('tree' in pattern)
    return highestStateOf(pattern.tree) <= 1
      ? given
      : { ...given, tree: withAllAlive(pattern.tree), warnings };
  if (pattern.cells.highestState() <= 1) return given;
  const cells = new CellMap();
  pattern.cells.forEachCell((x, y) => cells.set(x, y, 1));
  return { ...given, cells, warnings };
}

function labelFrameOf(pattern: AnyPattern, { box }: Placement): Pick<Origin, 'frame'> {
  const { generation, info } = pattern;
  if (!box || !info.comments.some((line) => line.includes('[['))) return {};
  if ('tree' in pattern) return { frame: { ...box, generation: Number(generation) } };
  const { cells, extent } = pattern;
  const bounds = cells.bounds()!;
  const { width, height } = extent ?? bounds;
  return {
    frame: { x: box.x - bounds.x, y: box.y - bounds.y, width, height, generation: Number(generation) },
  };
}

async function worldFromPattern(
  pattern: AnyPattern,
  rule: Rule,
  ground: Ground,
  begun: Omit<Origin, 'info'>,
  signal?: AbortSignal,
): Promise<InitialWorld> {
  const placement = await placePattern(pattern, rule, ground, signal);
  const { generation, info } = pattern;
  const origin = { ...begun, info, ...labelFrameOf(pattern, placement) };
  const base = { generation, setup: placement.setup, contents: placement.contents };
  return {
    journal: { origin, base, changes: [], generation },
    box: placement.box,
    warnings: placement.warnings,
  };
}

export async function worldFromSource(
  { source, cellsAlone = false, ...reading }: Reading & { source: PatternSource },
  options: Partial<Options>,
  before: Predecessor,
  control: TaskControl,
): Promise<InitialWorld> {
  const { readAnyPattern } = await import('../../formats/read.ts');
  const read = await readAnyPattern(source, {
    ...control,
    ...reading,
    ignoreRule: cellsAlone || options.rule !== undefined,
    ignoreGrid: options.edges !== undefined,
    dropsMarks: options.rule ? options.rule.kind !== 'tree' : cellsAlone,
  });
  const pattern = cellsAlone || options.rule?.states === 2 ? withTwoStates(read) : read;
  const rule = options.rule ?? parseRule(pattern.ruleFile ?? pattern.rule ?? DEFAULTS.rule);
  const begun = { ...recipeOf(options, rule, before), loaded: true };
  return worldFromPattern(
    pattern,
    rule,
    groundOfFile(pattern, options, before.chosen),
    begun,
    control.signal,
  );
}

/** A built-in pattern of another rule than Life means nothing without it. Life's own may be tried under any. */
function ruleFor({ rule, start }: Partial<Options>, present: Rule): Rule {
  const own = start === undefined ? undefined : findPattern(start)?.rule;
  return rule ?? (own === undefined || own === DEFAULTS.rule ? present : parseRule(own));
}

/** The start, the rule and the seed keep their values if they are left out. */
export async function worldFromOptions(
  options: Partial<Options>,
  before: Predecessor,
): Promise<InitialWorld> {
  const rule = ruleFor(options, before.setup.rule);
  const chosen = withChoices(before.chosen, options);
  const begun = { ...recipeOf(options, rule, before), loaded: false };
  const pattern = await patternOfStart(begun.start);
  if (pattern) {
    const { journal, box } = await worldFromPattern(pattern, rule, groundOfBuiltIn(options, chosen), begun);
    const view = findPattern(begun.start)?.view;
    return { journal, box: box && view ? intersect(moved(view, box), frameOf(journal.base.setup)) : box };
  }
  const { start, density, seed } = begun;
  const { size, edges } = groundOfSoup(chosen);
  const setup = centred({ size, edges, rule });
  const isShaped = findShapedStart(start) !== undefined;
  const soup = { density, seed };
  const contents = isShaped ? { ...soup, shape: start } : start === 'random' ? soup : EMPTY_SOUP;
  // A shape is first seen whole. The same one with another seed leaves the view where the user has put it.
  const isNewShape =
    start !== before.origin.start || before.origin.loaded || !sameSize(setup.size, before.setup.size);
  return {
    journal: {
      origin: { ...begun, info: { comments: [] } },
      base: { generation: 0n, setup, contents: { ...contents, size } },
      changes: [],
      generation: 0n,
    },
    box: isShaped && isNewShape ? { ...cornerOf(size), ...size } : undefined,
  };
}

/** For a world that follows no other. */
export function noPredecessor(): Predecessor {
  const { size, edges, start, density } = DEFAULTS;
  return {
    setup: { size, edges, rule: parseRule(DEFAULTS.rule) },
    origin: { start, density, seed: randomSeed(), loaded: false, info: { comments: [] } },
    chosen: {},
  };
}

/** The first world of all. */
export async function firstWorld(options: Partial<Options>, isShowcase?: true): Promise<InitialWorld> {
  const { journal, box } = await worldFromOptions(options, noPredecessor());
  return { journal: { ...journal, origin: { ...journal.origin, ...(isShowcase && { isShowcase }) } }, box };
}
