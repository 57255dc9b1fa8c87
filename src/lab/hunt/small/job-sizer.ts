import { clamp } from '../../../base/geometry.ts';

const MOST_GROWTH = 4;

/** How many soups make a job of about so many milliseconds. One soup may take 0.1 ms under one rule, and 1 s under another. */
export class JobSizer {
  soups: number;
  readonly #milliseconds: number;
  readonly #fewest: number;
  readonly #most: number;

  constructor(milliseconds: number, fewest: number, most: number) {
    this.#milliseconds = milliseconds;
    this.soups = this.#fewest = Math.min(fewest, most);
    this.#most = most;
  }

  note(soups: number, milliseconds: number): void {
    const factor = Math.min(MOST_GROWTH, this.#milliseconds / milliseconds);
    this.soups = clamp(Math.round(soups * factor), this.#fewest, this.#most);
  }
}
