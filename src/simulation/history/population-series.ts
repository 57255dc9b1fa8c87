export const MOST_COUNTS = 16384;

/** A run that is shorter than this is always best seen on a linear scale. */
const SHORTEST_LOG_SPAN = 1e6;

/** Past 2⁵³ the numbers are rounded. */
export interface PopulationCount {
  readonly generation: number;
  readonly population: number;
  /** Only then, what is known of them in full, in decimal. */
  readonly exact?: { readonly generation: string; readonly population?: string };
}

export function populationCountOf(generation: bigint, population: number | bigint): PopulationCount {
  const rounded = { generation: Number(generation), population: Number(population) };
  if (Number.isSafeInteger(rounded.generation) && Number.isSafeInteger(rounded.population)) return rounded;
  const exactPopulation = typeof population === 'bigint' ? String(population) : undefined;
  return { ...rounded, exact: { generation: String(generation), population: exactPopulation } };
}

export function generationOfCount({ generation, exact }: PopulationCount): bigint {
  return BigInt(exact?.generation ?? generation);
}

/** Digits if the figure is exact, and otherwise as in `1.5e+17`, so that it cannot pass for exact. */
export function figureOf(count: PopulationCount, name: 'generation' | 'population'): string {
  const figure = count[name];
  return count.exact?.[name] ?? (Number.isSafeInteger(figure) ? String(figure) : figure.toExponential());
}

/** Whether a leap has left a good part of the counts in a sliver at the start, where only a log scale shows them. */
export function wantsLogTime(counts: readonly PopulationCount[]): boolean {
  if (counts.length < 3) return false;
  const ageAt = (index: number): number => counts[index].generation - counts[0].generation;
  const span = ageAt(counts.length - 1);
  return span >= SHORTEST_LOG_SPAN && ageAt(Math.ceil(counts.length / 8)) < span / 1000;
}

/** Gives each count's place in time, from 0 to 1. */
export function timeScaleOf(
  counts: readonly PopulationCount[],
  isLog: boolean,
): (count: PopulationCount) => number {
  const first = generationOfCount(counts[0]);
  const placeOf = (count: PopulationCount): number => {
    const age = count.exact
      ? Number(generationOfCount(count) - first)
      : count.generation - counts[0].generation;
    return isLog ? Math.log1p(age) : age;
  };
  const span = placeOf(counts.at(-1)!) || 1;
  return (count) => placeOf(count) / span;
}

/** The lowest and the highest count of each of `stretches` equal spans of time, and the two ends. */
export function extremesOf(
  counts: readonly PopulationCount[],
  stretches: number,
  isLog = false,
): PopulationCount[] {
  if (counts.length <= 2 * stretches) return [...counts];
  const placeOf = timeScaleOf(counts, isLog);
  const extremes = new Map<number, { low: PopulationCount; high: PopulationCount }>();
  for (const count of counts) {
    const stretch = Math.min(stretches - 1, Math.floor(placeOf(count) * stretches));
    const found = extremes.get(stretch);
    if (!found) extremes.set(stretch, { low: count, high: count });
    else if (count.population < found.low.population) found.low = count;
    else if (count.population > found.high.population) found.high = count;
  }
  const kept = new Set([
    counts[0],
    counts.at(-1),
    ...[...extremes.values()].flatMap(({ low, high }) => [low, high]),
  ]);
  return counts.filter((count) => kept.has(count));
}

export function countsToCsv(counts: readonly PopulationCount[]): string {
  const rows = counts.map((count) => `${figureOf(count, 'generation')},${figureOf(count, 'population')}\n`);
  return `generation,population\n${rows.join('')}`;
}

/** Populations by generation, in bounded memory. Every count is a true count: thinning never averages. */
export class PopulationSeries {
  readonly #capacity: number;
  #counts: PopulationCount[] = [];

  constructor(capacity = MOST_COUNTS) {
    this.#capacity = capacity;
  }

  record(count: PopulationCount): void {
    const generation = generationOfCount(count);
    const index = this.#countBefore(generation);
    const isKnown = index < this.#counts.length && generationOfCount(this.#counts[index]) === generation;
    this.#counts.splice(index, isKnown ? 1 : 0, count);
    if (this.#counts.length <= this.#capacity) return;
    // The newest quarter stays whole, and the rest keeps its peaks and troughs on either scale that may show it.
    const scales = wantsLogTime(this.#counts) ? [false, true] : [false];
    const recent = this.#counts.splice(-Math.ceil(this.#capacity / 4));
    const kept = new Set(
      scales.flatMap((isLog) => extremesOf(this.#counts, Math.ceil(this.#capacity / 8), isLog)),
    );
    this.#counts = [...this.#counts.filter((older) => kept.has(older)), ...recent];
  }

  /** From `start` up to, but not including, `end`. */
  between(start: number | bigint, end: number | bigint): PopulationCount[] {
    return this.#counts.slice(this.#countBefore(start), this.#countBefore(end));
  }

  #countBefore(generation: number | bigint): number {
    // Comparing numbers is much quicker, and only those that are equal can hide a difference.
    const rounded = Number(generation);
    const isBefore = (count: PopulationCount): boolean =>
      count.generation === rounded ? generationOfCount(count) < generation : count.generation < rounded;
    let [low, high] = [0, this.#counts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isBefore(this.#counts[middle])) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
