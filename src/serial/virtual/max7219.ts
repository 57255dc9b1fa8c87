import { MODULE_SIDE, type Rows } from '../leds.ts';

// Register addresses, named as in the datasheet.
const DIGIT_0 = 0x1;
const DECODE_MODE = 0x9;
const INTENSITY = 0xa;
const SCAN_LIMIT = 0xb;
const SHUTDOWN = 0xc;
const DISPLAY_TEST = 0xf;

/** The segments of 0 to 9, -, E, H, L, P and blank, which a row shows if it is left in decode mode. */
const CODE_B = [
  0x7e, 0x30, 0x6d, 0x79, 0x33, 0x5b, 0x5f, 0x70, 0x7f, 0x7b, 0x01, 0x4f, 0x37, 0x0e, 0x67, 0x00,
];

export interface ChipPicture {
  readonly rows: Rows;
  /** 0 to 15: the LEDs are on for (2 × intensity + 1) / 32 of the time. */
  readonly intensity: number;
}

/** A MAX7219 and its LEDs. */
class Max7219 {
  readonly #registers = new Uint8Array(16);

  /** Fills every register with junk and turns test mode on, the worst that a clone does at power-up. */
  scramble(randomByte: () => number): void {
    this.#registers.set(Array.from(this.#registers, randomByte));
    this.#registers[DISPLAY_TEST] |= 1;
  }

  load(word: number): void {
    this.#registers[(word >> 8) & 0xf] = word & 0xff;
  }

  get picture(): ChipPicture {
    const isTesting = (this.#registers[DISPLAY_TEST] & 1) === 1;
    return {
      rows: Array.from({ length: MODULE_SIDE }, (_, y) => (isTesting ? 0xff : this.#row(y))),
      intensity: isTesting ? 15 : this.#registers[INTENSITY] & 0xf,
    };
  }

  #row(y: number): number {
    const registers = this.#registers;
    if ((registers[SHUTDOWN] & 1) === 0 || y > (registers[SCAN_LIMIT] & 7)) return 0;
    const value = registers[DIGIT_0 + y];
    return (registers[DECODE_MODE] >> y) & 1 ? (value & 0x80) | CODE_B[value & 0xf] : value;
  }
}

/** Chips with each one's DOUT wired to the next one's DIN, as seen from the first one's three input pins. */
export class Max7219Chain {
  readonly chips: readonly Max7219[];
  /** The chips' shift registers are one long one: a ring of bits, with the newest at `#newest`. */
  readonly #bits: Uint8Array;
  #newest = 0;
  #clk = false;
  #cs = true;

  constructor(length: number) {
    this.chips = Array.from({ length }, () => new Max7219());
    this.#bits = new Uint8Array(16 * length);
  }

  /** A MAX7219 shifts on each rising CLK, whatever CS is, and loads on a rising CS. */
  setPins(din: boolean, clk: boolean, cs: boolean): void {
    if (clk && !this.#clk) {
      this.#newest = (this.#newest || this.#bits.length) - 1;
      this.#bits[this.#newest] = Number(din);
    }
    if (cs && !this.#cs) this.chips.forEach((chip, index) => chip.load(this.#wordIn(index)));
    this.#clk = clk;
    this.#cs = cs;
  }

  #wordIn(chip: number): number {
    let word = 0;
    for (let bit = 0; bit < 16; bit++)
      word |= this.#bits[(this.#newest + 16 * chip + bit) % this.#bits.length] << bit;
    return word;
  }
}
