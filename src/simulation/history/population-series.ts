export const MOST_COUNTS = 16384;

export interface PopulationCount {
  readonly generation: number;
  readonly population: number;
}

/** The lowest and the highest count of each of `stretches` equal spans of generations, and the two ends. */
export function extremesOf(counts: readonly PopulationCount[], stretches: number): PopulationCount[] {
  if (counts.length <= 2 * stretches) return [...counts];
  const [first, last] = [counts[0], counts.at(-1)!];
  const span = (last.generation - first.generation + 1) / stretches;
  const extremes = new Map<number, { low: PopulationCount; high: PopulationCount }>();
  for (const count of counts) {
    const stretch = Math.floor((count.generation - first.generation) / span);
    const found = extremes.get(stretch);
    if (!found) extremes.set(stretch, { low: count, high: count });
    else if (count.population < found.low.population) found.low = count;
    else if (count.population > found.high.population) found.high = count;
  }
  const kept = new Set([first, last, ...[...extremes.values()].flatMap(({ low, high }) => [low, high])]);
  return [...kept].sort((a, b) => a.generation - b.generation);
}

export function countsToCsv(counts: readonly PopulationCount[]): string {
  const rows = counts.map(({ generation, population }) => `${generation},${population}\n`);
  return `generation,population\n${rows.join('')}`;
}

/** Populations by generation, in bounded memory. Every count is a true one: thinning never averages. */
export class PopulationSeries {
  readonly #capacity: number;
  #counts: PopulationCount[] = [];

  constructor(capacity = MOST_COUNTS) {
    this.#capacity = capacity;
  }

  record({ generation, population }: PopulationCount): void {
    const index = this.#countBefore(generation);
    const isKnown = this.#counts[index]?.generation === generation;
    this.#counts.splice(index, isKnown ? 1 : 0, { generation, population });
    if (this.#counts.length <= this.#capacity) return;
    // The newest quarter stays whole, and the rest keeps its peaks and troughs.
    const recent = this.#counts.splice(-Math.ceil(this.#capacity / 4));
    this.#counts = [...extremesOf(this.#counts, Math.ceil(this.#capacity / 8)), ...recent];
  }

  /** From `start` up to, but not including, `end`. */
  between(start: number, end: number): PopulationCount[] {
    return this.#counts.slice(this.#countBefore(start), this.#countBefore(end));
  }

  #countBefore(generation: number): number {
    let [low, high] = [0, this.#counts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#counts[middle].generation < generation) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
