// The compiler's working form of a circuit: a graph of wires, each with its truth table. There is no NOT. Every
// gate maps zeros to zero, as does every table that is compiled, and `andNot` does all the negating needed.

import { lowBits, popCount } from '../../../base/bits.ts';
import type { GateKind, RowName, RowSignal } from '../circuit.ts';
import { combine, type Truth, truthOf } from './truth.ts';

export interface Input {
  readonly kind: 'row';
  readonly row: RowName;
  readonly signal: RowSignal;
  readonly truth: Truth;
  /** One bit for each register that holds the signal, from when its row is `below` until it is used. */
  readonly registers: number;
  visit: number;
}

/** A gate's kind and inputs, without the truth table that follows from them. */
export interface Wiring {
  kind: GateKind;
  a: Wire;
  b: Wire;
}

export interface Gate extends Wiring {
  readonly truth: Truth;
  /** The last traversal that reached this wire. The search makes too many of them to afford a Set for each. */
  visit: number;
}

export type Wire = Input | Gate;

export function gate(kind: GateKind, a: Wire, b: Wire): Gate {
  return { kind, a, b, truth: combine(kind, a.truth, b.truth), visit: 0 };
}

function rowInputs(row: RowName, rowsWaited: number): Record<RowSignal, Input> {
  const shift = 3 * rowsWaited;
  // Every signal is one binary digit of the sum of some of the row's three cells.
  const input = (signal: RowSignal, cells: number, digit: number): Input => {
    const truth = truthOf((neighbourhood) => (popCount((neighbourhood >> shift) & cells) >> digit) & 1);
    const registers = lowBits(rowsWaited) << (2 * (cells + 8 * digit));
    return { kind: 'row', row, signal, truth, registers, visit: 0 };
  };
  return {
    left: input('left', 0b100, 0),
    centre: input('centre', 0b010, 0),
    right: input('right', 0b001, 0),
    sideOnes: input('sideOnes', 0b101, 0),
    sideTwos: input('sideTwos', 0b101, 1),
    ones: input('ones', 0b111, 0),
    twos: input('twos', 0b111, 1),
  };
}

export const above = rowInputs('above', 2);
export const middle = rowInputs('middle', 1);
export const below = rowInputs('below', 0);

let visits = 0;

/** A value that no wire's `visit` has yet. */
export function newVisit(): number {
  return ++visits;
}

function collect(wire: Wire, visit: number, wires: Wire[]): void {
  if (wire.visit === visit) return;
  wire.visit = visit;
  if (wire.kind !== 'row') {
    collect(wire.a, visit, wires);
    collect(wire.b, visit, wires);
  }
  wires.push(wire);
}

/** The wires that an output depends on, each after its own inputs, and the output last. */
export function wiresOf(output: Wire): Wire[] {
  const wires: Wire[] = [];
  collect(output, newVisit(), wires);
  return wires;
}

/** The gates that an engine spends on a row signal, one bit for each: they are shared by signals and by rows. */
const ROW_GATES: Readonly<Record<RowSignal, number>> = {
  left: 0,
  centre: 0,
  right: 0,
  sideOnes: 0b00001,
  sideTwos: 0b00010,
  ones: 0b00101,
  twos: 0b11011,
};

/** A register is worth only a little of a gate, so that registers break ties. */
const REGISTER_COST = 1 / 8;

/** The work that an engine does for each word, in gates. */
export function costOf(wires: readonly Wire[]): number {
  let gates = 0;
  let rowGates = 0;
  let registers = 0;
  for (const wire of wires) {
    if (wire.kind !== 'row') gates++;
    else {
      rowGates |= ROW_GATES[wire.signal];
      registers |= wire.registers;
    }
  }
  return gates + popCount(rowGates) + popCount(registers) * REGISTER_COST;
}

/** A copy that shares no gate with the original. */
export function copyOf(output: Wire): Wire {
  const copies = new Map<Wire, Wire>();
  const twin = (wire: Wire): Wire => copies.get(wire) ?? wire;
  for (const wire of wiresOf(output)) {
    if (wire.kind !== 'row') copies.set(wire, gate(wire.kind, twin(wire.a), twin(wire.b)));
  }
  return twin(output);
}
