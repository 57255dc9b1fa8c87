import { type Code, op } from './wasm.ts';

/** 128 bits, one for each of as many cells: the number of the local that holds them, or a constant. */
export type Bits = number;
export const NONE: Bits = -1;
export const ALL: Bits = -2;

/** Prints boolean logic as WebAssembly SIMD. It folds constants, and computes each value once. */
export class BitLogic {
  readonly #firstLocal: number;
  readonly #locals = new Map<string, Bits>();
  readonly #code: Code = [];

  constructor(firstLocal: number) {
    this.#firstLocal = firstLocal;
  }

  /** How many values have been computed, each by one instruction. */
  get size(): number {
    return this.#locals.size;
  }

  /** The code that has been printed since the last call. */
  take(): Code {
    return this.#code.splice(0);
  }

  /** Code that puts a value on the stack. */
  get(bits: Bits): Code {
    return bits < 0 ? op.vector(() => (bits === ALL ? 255 : 0)) : op.get(bits);
  }

  load(address: number, offset: number): Bits {
    return this.#value([...op.get(address), ...op.load(offset)]);
  }

  store(address: number, offset: number, bits: Bits): void {
    this.#code.push(...op.get(address), ...this.get(bits), ...op.store(offset));
  }

  or(a: Bits, b: Bits): Bits {
    return this.select(a, ALL, b);
  }

  and(a: Bits, b: Bits): Bits {
    return this.select(a, b, NONE);
  }

  xor(a: Bits, b: Bits): Bits {
    return a === NONE ? b : b === NONE ? a : this.gate(op.xor, a, b);
  }

  /** Each bit takes the value of the one above it. The top bit of a byte becomes junk. */
  shiftedDown(bits: Bits): Bits {
    return this.#value([...this.get(bits), ...op.integer(1), ...op.shiftRight16]);
  }

  select(condition: Bits, ifSet: Bits, ifClear: Bits): Bits {
    if (condition === ALL || ifSet === ifClear) return ifSet;
    if (condition === NONE) return ifClear;
    if (ifSet === ALL) return ifClear === NONE ? condition : this.gate(op.or, condition, ifClear);
    if (ifClear === NONE) return this.gate(op.and, condition, ifSet);
    if (ifSet === NONE) return this.gate(op.andNot, ifClear, condition);
    return this.gate(op.bitSelect, ifSet, ifClear, condition);
  }

  /** One instruction, with no constants folded. */
  gate(instruction: Code, ...operands: Bits[]): Bits {
    const code: Code = [];
    for (const bits of operands) code.push(...this.get(bits));
    code.push(...instruction);
    return this.#value(code);
  }

  #value(code: Code): Bits {
    const key = String.fromCharCode(...code);
    let local = this.#locals.get(key);
    if (local === undefined) {
      this.#locals.set(key, (local = this.#firstLocal + this.size));
      this.#code.push(...code, ...op.set(local));
    }
    return local;
  }
}
