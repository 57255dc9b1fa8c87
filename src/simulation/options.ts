// The one place where options are checked, whether they come from a URL, the command line or a program.

import { checkNames, invalid, numberOf, oneOf, textOf, wholeNumber } from '../base/checks.ts';
import { MAX_SIDE, type Size } from '../base/geometry.ts';
import { SHAPED_STARTS, startOfText, TEXT_PREFIX } from '../cells/shaped-starts.ts';
import { ENGINE_NAMES } from '../engines/engine.ts';
import { MEMORY } from '../engines/hashlife/reach.ts';
import type { EngineChoice } from '../engines/open-device.ts';
import { soupNamedBy, startOfSoup } from '../formats/catagolue/soup-name.ts';
import { BUILT_IN_PATTERNS } from '../patterns/built-in.ts';
import { parseRule } from '../rules/parse-rule.ts';
import type { Rule } from '../rules/rule.ts';
import { isRuleFile } from '../rules/tree/rule-file.ts';
import { splitGrid } from '../topology/grid-suffix.ts';
import { EDGE_NAMES, type Edges, parseEdges } from '../topology/surfaces.ts';

/** Options as people give them. Numbers may be given as text. */
export interface LifeOptions {
  /** `auto`, `webgpu`, `webgl2`, `cpu`, `hashlife` or `reference`. */
  readonly engine?: string;
  /** The MiB that HashLife may use. */
  readonly memory?: number | string;
  /** `WxH`, or one number for a square. Each side is from 1 to 65536. */
  readonly size?: number | string;
  /** A surface: `torus`, `dead`, `open`, `klein`, `cross`, `sphere`, or one of their variants such as `torus+7`. */
  readonly edges?: string;
  /** A rule string or a well-known name. */
  readonly rule?: string;
  /**
   * `random`, `empty`, a shaped soup such as `clouds` or `text:Hello`, a built-in pattern such as `acorn`, or one of
   * Catagolue's soups, as `soup:C1:k_example42` or by its address.
   */
  readonly start?: string;
  /** From 0 to 1. */
  readonly density?: number | string;
  /** A 32-bit integer. */
  readonly seed?: number | string;
  /** Generations a second, or `max`. */
  readonly speed?: number | string;
  readonly theme?: string;
  /** `flat`, or `torus` to wrap the world on a doughnut. */
  readonly view?: string;
  readonly paused?: boolean | number | string;
}

/** Only their names are known here. `render/schemes.ts` says what they are. */
const THEME_NAMES = [
  'aurora',
  'ember',
  'orchid',
  'phosphor',
  'beacon',
  'paper',
  'chalk',
  'comet',
  'thermal',
  'prism',
  'custom',
] as const;
export type ThemeName = (typeof THEME_NAMES)[number];
export const VIEWS = ['flat', 'torus'] as const;

export type Speed = number | 'max';

export interface Options {
  readonly engine: EngineChoice;
  readonly memory: number;
  readonly size: Size;
  readonly edges: Edges;
  readonly rule: Rule;
  readonly start: string;
  readonly density: number;
  readonly seed: number;
  readonly speed: Speed;
  readonly theme: ThemeName;
  readonly view: (typeof VIEWS)[number];
  readonly paused: boolean;
}

export const DEFAULTS = {
  engine: 'auto',
  size: { width: 1024, height: 1024 },
  edges: 'torus',
  rule: 'B3/S23',
  start: 'random',
  density: 0.375,
  speed: 60,
} as const;

function parseSize(value: unknown): Size {
  const [, across, down = across] = /^(\d+)(?:\s*[x×*]\s*(\d+))?$/.exec(textOf(value)) ?? [];
  const size = { width: Number(across), height: Number(down) };
  if ([size.width, size.height].every((side) => side >= 1 && side <= MAX_SIDE)) return size;
  throw invalid('size', value, `WxH or N, with each side from 1 to ${MAX_SIDE}`);
}

/** A rule may carry Golly's grid suffix, as in `B3/S23:T300,200`, and so give a size and edges too. */
function parseRuleOption(value: unknown): Partial<Options> {
  if (typeof value !== 'string') throw invalid('rule', value, 'text such as B3/S23');
  if (isRuleFile(value)) return { rule: parseRule(value) };
  const { rule, grid } = splitGrid(value);
  // A soup has the usual length along an endless side.
  const size = grid && {
    width: grid.width || DEFAULTS.size.width,
    height: grid.height || DEFAULTS.size.height,
  };
  return {
    ...(grid && { size, edges: grid.edges }),
    rule: parseRule(rule),
  };
}

export function parseSwitch(name: string, value: unknown): boolean {
  return value === '' || ['1', 'true'].includes(oneOf(`option ${name}`, value, ['1', '0', 'true', 'false']));
}

function parseStart(value: unknown): string {
  const soup = typeof value === 'string' && soupNamedBy(value);
  if (soup) return startOfSoup(soup);
  if (textOf(value).startsWith(TEXT_PREFIX))
    return startOfText(String(value).trim().slice(TEXT_PREFIX.length));
  return oneOf('start', value, [
    'random',
    'empty',
    ...[...SHAPED_STARTS, ...BUILT_IN_PATTERNS].map(({ id }) => id),
  ]);
}

const PARSERS: { [Name in keyof Options]: (value: unknown) => Options[Name] } = {
  engine: (value) => oneOf('engine', value, ['auto', ...ENGINE_NAMES, 'hashlife']),
  memory: (value) => wholeNumber('memory, in MiB,', value, MEMORY.least, MEMORY.most),
  size: parseSize,
  edges: (value) => {
    const edges = parseEdges(textOf(value));
    if (edges) return edges;
    throw invalid('edges', value, `one of ${EDGE_NAMES.join(', ')}, or shifted, as in torus+7`);
  },
  rule: (value) => parseRuleOption(value).rule!,
  start: parseStart,
  density: (value) => {
    if (numberOf(value) >= 0 && numberOf(value) <= 1) return numberOf(value);
    throw invalid('density', value, 'a number from 0 to 1');
  },
  // Signed and unsigned spellings of the same 32 bits are the same seed.
  seed: (value) => wholeNumber('seed', value, -(2 ** 31), 2 ** 32 - 1) >>> 0,
  speed: (value) => {
    if (textOf(value) === 'max') return 'max';
    if (numberOf(value) > 0 && Number.isFinite(numberOf(value))) return numberOf(value);
    throw invalid('speed', value, 'a number of generations a second above 0, or max');
  },
  theme: (value) => oneOf('theme', value, THEME_NAMES),
  view: (value) => oneOf('view', value, VIEWS),
  paused: (value) => parseSwitch('paused', value),
};

export const OPTION_NAMES = Object.keys(PARSERS) as (keyof Options)[];

/** Checks the options that are given, and fills in none that are not. */
export function parseOptions(given: LifeOptions = {}): Partial<Options> {
  checkNames('options', given, OPTION_NAMES);
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  const parsed = entries.map(([name, value]) => [name, PARSERS[name as keyof Options](value)]);
  const options = Object.fromEntries(parsed) as Partial<Options>;
  // A soup's address on Catagolue may name a rule too.
  const ruleText = given.rule === undefined ? soupNamedBy(given.start ?? '')?.rule : given.rule;
  if (ruleText === undefined) return options;
  const { rule, ...implied } = parseRuleOption(ruleText);
  return { ...implied, ...options, rule };
}

/** Other parameters are ignored: links pick up tracking ones on their travels. */
export function optionsInQuery(query: string): LifeOptions {
  // A plus stands for a space in an address, but no value ends in one: there it is that of `Wireworld++` or `N+`.
  const parameters = new URLSearchParams(query.replace(/\+(?=[+-]{0,9}(&|:|%3A|$))/gi, '%2B'));
  const known = [...parameters].filter(([name]) => Object.hasOwn(PARSERS, name));
  return Object.fromEntries(known);
}
