import type { AtlasRow } from './lab/atlas/atlas-table.ts';
import type { AtlasOptions } from './lab/atlas/atlas-plan.ts';
import type { AtlasCallOptions } from './lab/atlas/atlas.ts';
import type { HuntRecord } from './lab/hunt/record.ts';
import { attachView, displayOn } from './api/attach-view.ts';
import { createFacade } from './api/facade.ts';
import type { HuntCallOptions } from './lab/hunt/hunt.ts';
import type { Life } from './api/life.ts';
import type { PatternSource } from './formats/read.ts';
import { textOfRuleFile } from './formats/reading/rule-file-text.ts';
import type { FileIn, Format } from './formats/write.ts';
import type { HuntOptions } from './lab/hunt/hunt-plan.ts';
import { invalid } from './base/checks.ts';
import type { LifeOptions } from './simulation/options.ts';
import { prepareView } from './render/torus-loader.ts';
import { addedRule, addRule as addTreeRule } from './rules/tree/added-rules.ts';
import { coloursWithoutRule, ruleFileNameOf, ruleFilesAmong } from './rules/tree/rule-file-parts.ts';
import { ShownSimulation } from './render/shown-simulation.ts';
import type { SweepOptions } from './lab/sweep/sweep-plan.ts';
import type { SweepCallOptions } from './lab/sweep/run-sweep.ts';
import type { SweepRow } from './lab/sweep/sweep-table.ts';

export type { AtlasCallOptions, AtlasOptions, AtlasRow };
export type { HuntCallOptions, HuntOptions, HuntRecord };
export type { Census, CensusEntry } from './analysis/census/census.ts';
export type { StopCondition } from './analysis/stop/stop-conditions.ts';
export type { Identity } from './analysis/identity/types.ts';
export type { IdentifyOptions } from './analysis/identity/identify.ts';
export type { CallOptions, Life, PutOptions, Region } from './api/life.ts';
export type { LoadResult } from './simulation/start/world-starter.ts';
export type { Status } from './simulation/status.ts';
export { LifeError, type LifeErrorCode } from './base/errors.ts';
export type { SweepCallOptions, SweepOptions, SweepRow };
export type { FileIn, Format, LifeOptions, PatternSource };

export interface CreateOptions extends LifeOptions {
  /** In a browser, where to show the world. Its `width` and `height` are left as they are. */
  readonly canvas?: HTMLCanvasElement;
}

/** Makes a world. It starts paused, unless `paused` is false. */
export async function createLife(given: CreateOptions = {}): Promise<Life> {
  if (typeof given !== 'object' || given === null) throw invalid('options', given, 'an object');
  const { canvas, ...options } = given;
  const display = canvas === undefined ? undefined : displayOn(canvas);
  const simulation = await ShownSimulation.create(options);
  // A program has no toast to show these in.
  for (const text of simulation.opening.notices) console.warn(text);
  simulation.on('error', (error) => console.error(error));
  if (display) await prepareView(simulation.appearance);
  if (display) attachView(simulation, display).on('error', (error) => console.error(error));
  return createFacade(simulation, display !== undefined || options.speed !== undefined);
}

/**
 * Makes a Golly `.rule` file known by its name, which it returns. Worlds that use an earlier file of that name keep it.
 * A `.table` or `.tree` has no name in it, and needs its `fileName`. So does a `.colors`, which is added after its rule.
 */
export function addRule(source: string | Uint8Array | ArrayBuffer, fileName?: string): string {
  const isBytes = source instanceof Uint8Array || source instanceof ArrayBuffer;
  if (!isBytes && typeof source !== 'string') throw invalid('rule file', source, 'text or bytes');
  if (fileName !== undefined && !(typeof fileName === 'string' && ruleFileNameOf(fileName)))
    throw invalid('file name', fileName, 'one that ends in .rule, .table, .tree or .colors');
  const text = textOfRuleFile(source instanceof ArrayBuffer ? new Uint8Array(source) : source);
  if (fileName === undefined) return addTreeRule(text).name;
  const [ruleFile] = ruleFilesAmong([[fileName, text]], (name) => addedRule(name)?.source).values();
  if (ruleFile === undefined) throw coloursWithoutRule(fileName);
  return addTreeRule(ruleFile).name;
}

/** Runs one soup under each of the 262,144 Life-like rules, and gives each a verdict. */
export async function atlas(options?: AtlasOptions, callOptions?: AtlasCallOptions): Promise<AtlasRow[]> {
  return (await import('./lab/atlas/atlas.ts')).atlas(options, callOptions);
}

/** Runs a soup for each rule, size, density and seed, and gives its exact lifespan, period and population. */
export async function sweep(options?: SweepOptions, callOptions?: SweepCallOptions): Promise<SweepRow[]> {
  return (await import('./lab/sweep/sweep.ts')).sweep(options, callOptions);
}

/** Settles soup after soup, and keeps one census of them all. */
export async function hunt(options?: HuntOptions, callOptions?: HuntCallOptions): Promise<HuntRecord> {
  return (await import('./lab/hunt/hunt.ts')).hunt(options, callOptions);
}

/** A hunt of Catagolue's soups, or its JSON text, as the text of a haul. Nothing is uploaded. */
export async function haul(record: HuntRecord | string): Promise<string> {
  return (await import('./lab/hunt/hunt.ts')).haul(record);
}

export interface ConvertOptions {
  /** Told of whatever had to be assumed or left out. By default that goes to the console. */
  readonly onWarning?: (warning: string) => void;
}

/** A pattern in another format: text, or bytes for `mat` and `npy`. No world is made. */
export async function convert<F extends Format>(
  source: PatternSource,
  format: F,
  options?: ConvertOptions,
): Promise<FileIn<F>> {
  return (await import('./formats/convert.ts')).convert(source, format, options?.onWarning);
}
