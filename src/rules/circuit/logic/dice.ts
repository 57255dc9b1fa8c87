import { scramble } from '../../../base/bits.ts';

/** Chance that is the same on every run and machine, so a rule always compiles to the same circuit. */
export class Dice {
  #rolls = 0;

  /** A number from 0 up to, but not including, 1. */
  roll(): number {
    return scramble(++this.#rolls) / 2 ** 32;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[Math.floor(this.roll() * choices.length)];
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.map(() => left.splice(Math.floor(this.roll() * left.length), 1)[0]);
  }
}
