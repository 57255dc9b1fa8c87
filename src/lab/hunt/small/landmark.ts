import { lowestBit } from '../../../base/bits.ts';
import { BLOCK_QUADS, QUAD_ROWS } from '../../../engines/cpu/quads/quad-layout.ts';
import type { Room } from '../../../engines/soups/room.ts';

/**
 * Proves that a room which never falls asleep has come back, as one with a pulsar does. It is Brent's method: a copy is
 * compared at every look, and renewed ever more seldom.
 */
export class Landmark {
  #words = new Int32Array(1024);
  #signature = 0;
  #generation = -1;
  #length = 0;
  #looks = 0;

  /** Call it when the room has changed by anything but the rule. */
  forget(): void {
    this.#generation = -1;
  }

  /** For a new soup. */
  restart(): void {
    this.forget();
    this.#looks = 0;
  }

  /** A multiple of the room's period, or 0 if it has not come back. */
  look(room: Room, signature: number): number {
    if (this.#generation >= 0 && signature === this.#signature && this.#walk(room, false))
      return room.generation - this.#generation;
    this.#looks++;
    if (this.#looks >= 8 && (this.#looks & (this.#looks - 1)) === 0) {
      this.#walk(room, true);
      this.#signature = signature;
      this.#generation = room.generation;
    }
    return 0;
  }

  /** Copies the occupied quads, each with its place, or says whether they are as in the copy. */
  #walk(room: Room, copies: boolean): boolean {
    const most = room.used.length * BLOCK_QUADS * (1 + QUAD_ROWS);
    if (copies && this.#words.length < most) this.#words = new Int32Array(2 * most);
    const words = this.#words;
    let at = 0;
    for (let index = 0; index < room.used.length; index++) {
      const block = room.used.at(index);
      for (let left = room.occupied[block]; left !== 0; left &= left - 1) {
        const first = (block * BLOCK_QUADS + lowestBit(left)) * QUAD_ROWS;
        for (let row = -1; row < QUAD_ROWS; row++, at++) {
          const word = row < 0 ? first : room.rows[first + row];
          if (copies) words[at] = word;
          else if (words[at] !== word) return false;
        }
      }
    }
    if (copies) this.#length = at;
    return at === this.#length;
  }
}
