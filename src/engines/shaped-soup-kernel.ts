// 32 cells of a shaped soup at once, in WebAssembly SIMD. It repeats the last steps of `shapedSoupCells`.

import { define, i32, sequence, set, v128, type Value } from './cpu/expressions.ts';
import {
  assembleAll,
  type Code,
  instantiate,
  LANE_OPS,
  op,
  simd,
  VECTOR_BYTES,
  type WasmFunction,
} from './cpu/wasm.ts';

/**
 * The first cell's place in the box is `(y << 16) | x`, and each next one's is `step` more. `above` and `below` are the
 * addresses of the cells' thresholds on two rows of the map, and `share` is the second's, in 256ths.
 */
export type DrawWord = (
  key: number,
  place: number,
  step: number,
  above: number,
  below: number,
  share: number,
) => number;

const LANES = 4;
const SIGN_BITS = simd(0xa4);

const splat = (value: Value): Code => sequence(value, LANE_OPS[4].splat);
const add = (a: Code, b: Code): Code => sequence(a, b, LANE_OPS[4].add);
const subtract = (a: Code, b: Code): Code => sequence(a, b, LANE_OPS[4].subtract);
const multiply = (a: Code, b: Code): Code => sequence(a, b, op.multiply32);

function printKernel(): WasmFunction {
  const parameters = ['i32', 'i32', 'i32', 'i32', 'i32', 'i32'] as const;
  return define('run', parameters, 'i32', (declare, key, place, step, above, below, share) => {
    const [keys, places, stride, shares, rests, first, second, chance] = Array.from({ length: 8 }, () =>
      declare('v128'),
    );
    const word = declare('i32');
    const stirred = (shift: number): Code => v128.xor(chance, v128.shiftRight32(chance, shift));
    // `scramble` but for its last step, which leaves the upper half as it is.
    const scrambling = [
      set(chance, multiply(stirred(16), first)),
      set(chance, multiply(stirred(13), second)),
    ];
    const drawLanes = (index: number): Code[] => {
      const weighted = (row: Code, weight: Code): Code =>
        multiply(v128.load(row, index * VECTOR_BYTES), weight);
      const thresholds = v128.shiftRight32(add(weighted(above, rests), weighted(below, shares)), 8);
      const states = sequence(subtract(v128.shiftRight32(chance, 16), thresholds), SIGN_BITS);
      return [
        set(chance, places),
        ...scrambling,
        set(chance, v128.xor(stirred(16), keys)),
        ...scrambling,
        set(word, i32.or(word, i32.shiftLeft(states, LANES * index))),
        set(places, add(places, stride)),
      ];
    };
    return [
      set(keys, splat(key)),
      set(places, add(splat(place), multiply(splat(step), v128.of(0, 1, 2, 3)))),
      set(stride, v128.shiftLeft32(splat(step), Math.log2(LANES))),
      set(shares, splat(share)),
      set(rests, splat(i32.subtract(256, share))),
      set(first, splat(0x85ebca6b | 0)),
      set(second, splat(0xc2b2ae35 | 0)),
      ...Array.from({ length: 32 / LANES }, (_, index) => drawLanes(index)).flat(),
      word,
    ];
  });
}

let compiled: WebAssembly.Module | undefined;

/** The memory is not a shared one. */
export function wordDrawerOn(memory: WebAssembly.Memory): DrawWord {
  return instantiate<DrawWord>(() => (compiled ??= assembleAll([printKernel()])), memory);
}
