import { tooLarge } from '../../base/errors.ts';
import { byCount } from '../../analysis/census/tally.ts';
import { lifespanToBeat, longestLivedOf } from './batches.ts';
import {
  type Find,
  type GivenUpSoup,
  type HuntEntry,
  type HuntFindings,
  type HuntSettings,
  type HuntTotals,
  type LongLivedSoup,
  MOST_SAMPLES,
  type SoupBatch,
  type SoupMoment,
  type Unidentified,
} from './types.ts';

/** How long each list may get, so that a long hunt's memory grows only with its kinds. The totals count everything. */
const LIST_LIMITS = { soups: 100_000, givenUp: 1000, unidentified: 100, laterExamples: 2 };
/** A record has to fit one string. This many characters hold about 400,000 kinds, or 150,000 from Catagolue's soups. */
const ROOM_FOR_KINDS = 200_000_000;

export function noFindings(settings: HuntSettings, firstSeed: number): HuntFindings {
  return {
    settings,
    firstSeed,
    nextSeed: firstSeed,
    totals: { soups: 0, givenUp: 0, objects: 0, unlistedObjects: 0 },
    soups: [],
    givenUp: [],
    longestLived: [],
    objects: [],
    unidentified: { regions: 0, examples: [] },
  };
}

function appendUpTo<Item>(limit: number, list: Item[], more: readonly Item[]): void {
  list.push(...more.slice(0, Math.max(0, limit - list.length)));
}

/** The sum of the censuses of consecutive seeds. As they are added in order, one number says which are in it. */
export class RunningCensus {
  readonly #start: Pick<HuntFindings, 'settings' | 'firstSeed'>;
  readonly #totals: Record<keyof HuntTotals, number>;
  readonly #soups: SoupMoment[];
  readonly #givenUp: GivenUpSoup[];
  readonly #entries = new Map<string, HuntEntry>();
  readonly #mostLaterExamples: number;
  #roomForKinds: number;
  #longestLived: readonly LongLivedSoup[];
  #unidentified: Unidentified;

  constructor(earlier: HuntFindings, roomForKinds = ROOM_FOR_KINDS) {
    this.#start = { settings: earlier.settings, firstSeed: earlier.firstSeed };
    this.#mostLaterExamples = 'root' in earlier.settings ? MOST_SAMPLES - 1 : LIST_LIMITS.laterExamples;
    this.#roomForKinds = roomForKinds;
    this.#longestLived = earlier.longestLived;
    this.#totals = { ...earlier.totals };
    this.#soups = [...earlier.soups];
    this.#givenUp = [...earlier.givenUp];
    this.#unidentified = earlier.unidentified;
    for (const entry of earlier.objects) this.#addKind(entry);
  }

  get nextSeed(): number {
    return this.#start.firstSeed + this.#totals.soups + this.#totals.givenUp;
  }

  get totals(): HuntTotals {
    return { ...this.#totals };
  }

  get lifespanToBeat(): number {
    return lifespanToBeat(this.#longestLived);
  }

  /** Every kind gets a row. When the record has no room for more, nothing of the batch is added. */
  add(batch: SoupBatch): void {
    if (this.#roomForKinds < 0) {
      const reason = `The hunt has ${this.#entries.size} kinds, and its record can hold no more`;
      const way = 'root' in this.#start.settings ? 'with another root' : `from seed ${this.nextSeed}`;
      throw tooLarge(`${reason}. A new hunt can go on ${way}.`);
    }
    if (batch.firstSeed !== this.nextSeed)
      throw new Error(`Seed ${batch.firstSeed} came in the place of ${this.nextSeed}.`);
    this.#totals.soups += batch.count - batch.givenUp.length;
    this.#totals.givenUp += batch.givenUp.length;
    appendUpTo(LIST_LIMITS.soups, this.#soups, batch.soups);
    appendUpTo(LIST_LIMITS.givenUp, this.#givenUp, batch.givenUp);
    this.#longestLived = longestLivedOf([...this.#longestLived, ...batch.longestLived]);
    for (const entry of batch.objects) this.#addEntry(entry);
    const { regions, examples } = this.#unidentified;
    this.#unidentified = {
      regions: regions + batch.unidentified.regions,
      examples: [...examples, ...batch.unidentified.examples].slice(0, LIST_LIMITS.unidentified),
    };
  }

  /** A copy, which later soups leave as it is. */
  findings(): HuntFindings {
    return {
      ...this.#start,
      nextSeed: this.nextSeed,
      totals: this.totals,
      soups: [...this.#soups],
      givenUp: [...this.#givenUp],
      longestLived: this.#longestLived,
      objects: [...this.#entries.values()].sort(byCount),
      unidentified: this.#unidentified,
    };
  }

  #addEntry(entry: HuntEntry): void {
    const known = this.#entries.get(entry.apgcode);
    this.#totals.objects += entry.count;
    if (known) {
      const finds = [...known.laterExamples, entry.example, ...entry.laterExamples];
      const laterExamples = finds.slice(0, this.#mostLaterExamples);
      this.#entries.set(entry.apgcode, { ...known, count: known.count + entry.count, laterExamples });
    } else this.#addKind(entry);
  }

  #addKind(entry: HuntEntry): void {
    const laterExamples = Array<Find>(this.#mostLaterExamples).fill(entry.example);
    this.#roomForKinds -= JSON.stringify({ ...entry, laterExamples }).length;
    this.#entries.set(entry.apgcode, entry);
  }
}
