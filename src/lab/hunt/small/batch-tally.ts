import { boxOf, moved, pointOf } from '../../../analysis/census/cells.ts';
import type { Species } from '../../../analysis/census/types.ts';
import { type Find, type HuntEntry, MOST_SAMPLES } from '../types.ts';
import type { Sightings } from './shapes.ts';

interface Row {
  readonly species: Species;
  count: number;
  /** The first copy in each of the first soups that had any. */
  readonly finds: Find[];
}

/** Counts the objects of one job's soups. */
export class BatchTally {
  readonly #rows = new Map<string, Row>();

  addSightings({ shapes, anchors, generations, count }: Sightings, seed: string): void {
    for (let index = 0; index < count; index++) {
      for (const { species, cells } of shapes[index].specimens!) {
        const row = this.#rowOf(species);
        row.count++;
        if (row.finds.length === MOST_SAMPLES || row.finds.at(-1)?.seed === seed) continue;
        const here = moved(cells, anchors[index]);
        row.finds.push({ seed, generation: generations[index], ...pointOf(here[0]), box: boxOf(here) });
      }
    }
  }

  /** The entries of one soup that was counted by the general census. */
  addEntries(entries: readonly HuntEntry[]): void {
    for (const { count, example, laterExamples: _none, ...species } of entries) {
      const row = this.#rowOf(species);
      row.count += count;
      if (row.finds.length < MOST_SAMPLES) row.finds.push(example);
    }
  }

  entries(): HuntEntry[] {
    return [...this.#rows.values()].map(({ species, count, finds: [example, ...laterExamples] }) => ({
      ...species,
      count,
      example,
      laterExamples,
    }));
  }

  #rowOf(species: Species): Row {
    let row = this.#rows.get(species.apgcode);
    if (!row) this.#rows.set(species.apgcode, (row = { species, count: 0, finds: [] }));
    return row;
  }
}
