import type { Fingerprint } from '../../engines/engine.ts';
import { checkAfter, strideAt } from './check-times.ts';

/** A scan is followed by at least this many strides of plain stepping, */
const STRIDES_BETWEEN_SCANS = 16;
/** and by at least this share of the run so far. The longer of the two is how late a cycle can be noticed. */
const GROWTH_BETWEEN_SCANS = 1 / 4;

/**
 * Finds generations that look like earlier ones, though it sees few of them: baby-step giant-step. It wants a
 * check at each multiple of a stride, and now and then a scan, which is every generation of one stride. Whatever
 * the period of a cycle, one generation of a scan is exactly a period after a check. The cells have the last word.
 */
export class RepeatFinder {
  readonly firstGeneration: number;
  readonly #capacity: number;
  readonly #seen = new Map<number, number>();
  #latest: number;
  #scanEnd: number;
  #hasGaps = false;

  /** Past `capacity` fingerprints, only the checks are kept. */
  constructor(firstGeneration: number, capacity = 2 ** 18) {
    this.firstGeneration = this.#latest = firstGeneration;
    this.#capacity = capacity;
    this.#scanEnd = this.nextCheck;
  }

  /** No two neighbouring checks are further apart. */
  get stride(): number {
    return strideAt(this.#latest - this.firstGeneration);
  }

  /** The last generation added. */
  get latest(): number {
    return this.#latest;
  }

  get nextCheck(): number {
    return checkAfter(this.#latest, this.firstGeneration);
  }

  /** Whether every generation up to the next check is wanted. */
  get isScanning(): boolean {
    return this.#latest < this.#scanEnd;
  }

  /** Whether a generation was skipped or forgotten, so that a repeat may have gone unnoticed so far. */
  get hasGaps(): boolean {
    return this.#hasGaps;
  }

  startScan(): void {
    this.#scanEnd = this.nextCheck;
  }

  /** The latest generation added with the same fingerprint and the same phase of the rule, if there is one. */
  find(fingerprint: Fingerprint, phase: number): number | undefined {
    return this.#seen.get(keyOf(fingerprint, phase));
  }

  /** Generations come in order, and include every `nextCheck`. Returns what `find` would have. */
  add(generation: number, fingerprint: Fingerprint, phase: number): number | undefined {
    const earlier = this.find(fingerprint, phase);
    this.#seen.set(keyOf(fingerprint, phase), generation);
    this.#hasGaps ||= generation > this.#latest + 1;
    this.#latest = generation;
    if (generation % this.stride === 0) this.#planAfterCheck();
    return earlier;
  }

  #planAfterCheck(): void {
    const age = this.#latest - this.firstGeneration;
    const { stride } = this;
    const rest = Math.max(STRIDES_BETWEEN_SCANS * stride, GROWTH_BETWEEN_SCANS * age);
    if (this.#latest >= this.#scanEnd + rest) this.startScan();
    if (this.#seen.size <= this.#capacity) return;
    this.#hasGaps = true;
    for (const [key, generation] of this.#seen) {
      if (generation % stride !== 0 && generation !== this.firstGeneration) this.#seen.delete(key);
    }
  }
}

/** 53 bits in all. */
function keyOf({ population, hash }: Fingerprint, phase: number): number {
  return ((population % 2 ** 20) * 2 + phase) * 2 ** 32 + hash;
}
