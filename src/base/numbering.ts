import { scramble } from './bits.ts';
import { withRoomFor } from './growing.ts';

const KEY_LENGTH = 5;
const FIRST_SLOTS = 256;

function hashOf(a: number, b: number, c: number, d: number, e: number): number {
  const mix = (hash: number, word: number): number => Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) + word;
  return scramble(mix(mix(mix(mix(a, b) | 0, c) | 0, d) | 0, e) | 0);
}

/** Numbers keys of five 32-bit words from 0, as they are first met. A `Map` would need a string for each. */
export class Numbering {
  count = 0;
  #keys = new Int32Array(KEY_LENGTH * FIRST_SLOTS);
  /** A key's number plus one, or 0 if the slot is free. */
  #slots = new Int32Array(FIRST_SLOTS);

  numberOf(a: number, b: number, c: number, d: number, e: number): number {
    const slot = this.#slotOf(a, b, c, d, e);
    if (this.#slots[slot] !== 0) return this.#slots[slot] - 1;
    const at = KEY_LENGTH * this.count;
    const keys = (this.#keys = withRoomFor(at + KEY_LENGTH, this.#keys));
    keys[at] = a;
    keys[at + 1] = b;
    keys[at + 2] = c;
    keys[at + 3] = d;
    keys[at + 4] = e;
    this.#slots[slot] = ++this.count;
    if (2 * this.count > this.#slots.length) this.#spreadOut();
    return this.count - 1;
  }

  wordOf(number: number, index: number): number {
    return this.#keys[KEY_LENGTH * number + index];
  }

  #slotOf(a: number, b: number, c: number, d: number, e: number): number {
    const keys = this.#keys;
    const slots = this.#slots;
    for (let slot = hashOf(a, b, c, d, e) & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      const at = KEY_LENGTH * (slots[slot] - 1);
      if (at < 0) return slot;
      if (
        keys[at] === a &&
        keys[at + 1] === b &&
        keys[at + 2] === c &&
        keys[at + 3] === d &&
        keys[at + 4] === e
      )
        return slot;
    }
  }

  #spreadOut(): void {
    const keys = this.#keys;
    this.#slots = new Int32Array(2 * this.#slots.length);
    for (let number = 1, at = 0; number <= this.count; number++, at += KEY_LENGTH)
      this.#slots[this.#slotOf(keys[at], keys[at + 1], keys[at + 2], keys[at + 3], keys[at + 4])] = number;
  }
}
