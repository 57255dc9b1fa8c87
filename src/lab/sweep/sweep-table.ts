import { csvField } from '../../base/csv.ts';
import { formatSize } from '../../base/geometry.ts';
import type { Fate } from '../../engines/batch/fates.ts';
import type { Setup } from '../../engines/engine.ts';
import type { EngineChoice } from '../../engines/open-device.ts';
import type { CsvTable } from '../csv-table.ts';

/** Every setup is run at every density, from every seed. */
export interface SweepPlan {
  /** One for each rule and size. */
  readonly setups: readonly Setup[];
  readonly densities: readonly number[];
  readonly firstSeed: number;
  readonly seedCount: number;
  /** A run that has not repeated itself by this generation is given up. */
  readonly limit: number;
  readonly engine: EngineChoice;
}

/** One run. The last four members are missing if it reached the limit. */
export interface SweepRow {
  readonly rule: string;
  readonly width: number;
  readonly height: number;
  readonly edges: string;
  readonly density: number;
  readonly seed: number;
  readonly limit: number;
  /** The first generation of the whole world's final cycle. */
  readonly lifespan?: number;
  readonly period?: number;
  /** At the generation `lifespan`. */
  readonly population?: number;
  /** That population's share of the world. */
  readonly finalDensity?: number;
}

/** The runs that differ only in their seeds, in the order that they ended. */
export interface SweepGroup {
  readonly setup: Setup;
  readonly density: number;
  readonly rows: SweepRow[];
  /** For each seed from the first, 1 if it has its row. */
  readonly hasRow: Uint8Array;
}

export interface SweepRun {
  readonly group: SweepGroup;
  readonly seed: number;
}

export function runCountOf({ setups, densities, seedCount }: SweepPlan): number {
  return setups.length * densities.length * seedCount;
}

/** The runs of one setup that have no row yet. They go seed by seed, so that the whole curve fills in at once. */
export function runsLeftIn({ firstSeed, seedCount }: SweepPlan, groups: readonly SweepGroup[]): SweepRun[] {
  const runs: SweepRun[] = [];
  for (let index = 0; index < seedCount; index++)
    for (const group of groups) if (!group.hasRow[index]) runs.push({ group, seed: firstSeed + index });
  return runs;
}

/** What is run for a setup. A History rule's marks are not alive and change no live cell, so its base rule stands in. */
export function liveSetupOf(setup: Setup): Setup {
  const { rule } = setup;
  return rule.kind === 'tree' && rule.base ? { ...setup, rule: rule.base } : setup;
}

export const SWEEP = { format: 'torus-life-sweep', version: 1, noun: 'sweep' } as const;

const COLUMNS = [
  'rule',
  'width',
  'height',
  'density',
  'seed',
  'lifespan',
  'period',
  'population',
  'finalDensity',
  'edges',
  'limit',
] as const;

/** A spreadsheet turns the rule `2/13/21` into a date, so such a rule is written in its other spelling. */
function ruleField(name: string): string {
  return csvField(name).replace(/^(\d{1,2})\/(\d{1,2})\/(\d+)$/, 'B$2/S$1/C$3');
}

export function sweepToCsv(rows: readonly SweepRow[]): string {
  const lines = rows.map((row) =>
    COLUMNS.map((name) => (name === 'rule' ? ruleField(row.rule) : (row[name] ?? ''))),
  );
  return [COLUMNS, ...lines].map((fields) => `${fields.join(',')}\n`).join('');
}

/** Whatever decides a sweep's rows, as text. The engine does not. */
export function identityOf({ setups, densities, firstSeed, seedCount, limit }: SweepPlan): string {
  const worlds = setups.map(({ rule, size, edges }) => [rule.source, formatSize(size), edges]);
  return JSON.stringify([worlds, densities, firstSeed, seedCount, limit]);
}

/** Each group, by the fields that its lines share. Two rule files of one name cannot be told apart, and are run again. */
function groupsByFields({ groups }: SweepTable): Map<string, SweepGroup | undefined> {
  const found = new Map<string, SweepGroup | undefined>();
  for (const group of groups.flat()) {
    const { rule, size, edges } = group.setup;
    const fields = [ruleField(rule.name), size.width, size.height, group.density, edges].join();
    found.set(fields, found.has(fields) ? undefined : group);
  }
  return found;
}

/** The results of a sweep, which arrive in any order. */
export class SweepTable implements CsvTable {
  readonly kind = SWEEP;
  readonly unit = 'runs';
  readonly bias = 'Short runs end first and so these rows lean to short lives.';
  readonly finalCount: number;
  readonly identity: string;
  readonly plan: SweepPlan;
  /** For each setup, a group for each density. */
  readonly groups: readonly (readonly SweepGroup[])[];
  #rowCount = 0;
  #groupsByFields: Map<string, SweepGroup | undefined> | undefined;

  constructor(plan: SweepPlan) {
    this.plan = plan;
    this.finalCount = runCountOf(plan);
    this.identity = identityOf(plan);
    this.groups = plan.setups.map((setup) =>
      plan.densities.map((density) => ({ setup, density, rows: [], hasRow: new Uint8Array(plan.seedCount) })),
    );
  }

  get rowCount(): number {
    return this.#rowCount;
  }

  get isFinished(): boolean {
    return this.#rowCount === this.finalCount;
  }

  /**
   * Gives the new row. A run that reached the limit has no fate. A job whose worker was lost tells of its first runs
   * again, and they get no second row.
   */
  add(
    { setup, density, rows, hasRow }: SweepGroup,
    seed: number,
    fate: Fate | undefined,
  ): SweepRow | undefined {
    if (hasRow[seed - this.plan.firstSeed]) return undefined;
    hasRow[seed - this.plan.firstSeed] = 1;
    const { rule, size, edges } = setup;
    const row = {
      rule: rule.name,
      ...size,
      edges,
      density,
      seed,
      limit: this.plan.limit,
      ...(fate && { ...fate, finalDensity: fate.population / (size.width * size.height) }),
    };
    rows.push(row);
    this.#rowCount++;
    return row;
  }

  /** By rule, size and density as they were given, and then by seed. */
  rows(): SweepRow[] {
    return this.groups.flat().flatMap(({ rows }) => rows.toSorted((a, b) => a.seed - b.seed));
  }

  csv(): string {
    return sweepToCsv(this.rows());
  }

  takeLine(line: string): void {
    // Only the rule may hold commas, so fields are counted from the end.
    const fields = line.split(',');
    const [seed, lifespan, period, population, , edges] = fields.splice(
      COLUMNS.indexOf('seed') - COLUMNS.length,
    );
    const group = (this.#groupsByFields ??= groupsByFields(this)).get([...fields, edges].join());
    const fate = { lifespan: Number(lifespan), period: Number(period), population: Number(population) };
    if (group) this.add(group, Number(seed), lifespan === '' ? undefined : fate);
  }
}
