import { planesFor } from '../../../cells/tiles.ts';
import { assemble, type Code, load, nextVector, op, repeat, type Kernel } from '../wasm.ts';

/**
 * Finishes a line of `CellMemory` under a rule with dying states. Plane 0 of `target` says who would live if nobody
 * were dying. Dying cells block those births and grow older, and a live cell that does not survive joins them.
 */
export type AgeLine = (source: number, target: number, vectors: number) => void;

const [SOURCE, TARGET, VECTORS, DYING, OLDEST, CARRY] = [0, 1, 2, 3, 4, 5];

export function printAgeing(states: number, planeBytes: number): Kernel {
  const ageBits = Array.from({ length: planesFor(states) - 1 }, (_, bit) => bit);
  const offsetOf = (bit: number): number => (bit + 1) * planeBytes;
  const age = (bit: number): Code => load(SOURCE, offsetOf(bit));
  const join = (bits: number[], gate: Code): Code => bits.map(age).reduce((a, b) => [...a, ...b, ...gate]);
  // No age is above the oldest, so only the oldest has all of its bits.
  const bitsOfOldest = ageBits.filter((bit) => ((states - 2) >> bit) & 1);
  const [alive, lives] = [SOURCE, TARGET].map((address) => load(address, 0));
  const body = [
    [join(ageBits, op.or), op.set(DYING)],
    [join(bitsOfOldest, op.and), op.set(OLDEST)],
    [alive, lives, op.andNot, op.get(DYING), op.or, op.set(CARRY)],
    [op.get(TARGET), lives, op.get(DYING), op.andNot, op.store(0)],
    ...ageBits.flatMap((bit) => [
      [op.get(TARGET), age(bit), op.get(CARRY), op.xor, op.get(OLDEST), op.andNot, op.store(offsetOf(bit))],
      [age(bit), op.get(CARRY), op.and, op.set(CARRY)],
    ]),
    [nextVector(SOURCE, TARGET)],
  ];
  return assemble(DYING, 3, repeat(VECTORS, body.flat(2)));
}
