/** Someone is watching a `smooth` world, and wants pictures. In a `jump`, only the arrival matters. */
export type Pace = 'smooth' | 'jump';

/** A watched leap is doubled while it takes less than the first time, and halved if it takes more than the second. */
const QUICK_LEAP_MS = 60;
const SLOW_LEAP_MS = 250;

function highestBitOf(number: bigint): number {
  return number.toString(2).length - 1;
}

/**
 * Cuts generations into leaps, each 2 to some power. They begin at one and double, which costs hardly more than a single
 * leap, shows progress, and leaves something to keep after a cancel.
 */
export class LeapSizer {
  #highest = 0;
  #power = 0;
  #milliseconds = 0;

  /** A jump takes its small change first, while a growing pattern is still small. */
  powerFor(left: bigint, pace: Pace): number {
    return Math.min(this.#highest, highestBitOf(pace === 'jump' ? left & -left : left));
  }

  note(power: number, milliseconds: number, outcome: 'done' | 'late' | 'too-long', pace: Pace): void {
    const total = milliseconds + (power === this.#power ? this.#milliseconds : 0);
    this.#power = power;
    this.#milliseconds = outcome === 'late' ? total : 0;
    if (outcome === 'too-long' || (pace === 'smooth' && total > SLOW_LEAP_MS))
      this.#highest = Math.max(0, power - 1);
    else if (outcome === 'done' && (pace === 'jump' || total < QUICK_LEAP_MS))
      this.#highest = Math.max(this.#highest, power + 1);
  }
}
