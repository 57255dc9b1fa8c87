import type { Circuit, CircuitNode, RowSignal } from '../../rules/circuit/circuit.ts';
import { BitLogic, type Bits, NONE } from './bit-logic.ts';
import { assemble, nextVector, op, repeat, type Kernel } from './wasm.ts';

/**
 * Advances a band of lines, `vectors` × 16 bytes wide. `source` is the address of the line above the band, less
 * one byte, so that every load has a positive offset; `target` is the band's own address.
 */
export type StepBand = (source: number, target: number, vectors: number) => void;

export interface BandLayout {
  /** Lines computed together. Each line's sums serve three results, so a taller band repeats fewer of them. */
  readonly lines: number;
  readonly lineBytes: number;
  readonly planeBytes: number;
}

const [SOURCE, TARGET, VECTORS, FIRST_VECTOR_LOCAL] = [0, 1, 2, 3];
const ROW_OFFSETS = { above: 0, middle: 1, below: 2 };

type CircuitInput = Extract<CircuitNode, { kind: 'row' | 'age' }>;

/** The cells of a plane that lie in a row, or one place to the left or to the right of them. */
export type CellsAt = (row: number, across: -1 | 0 | 1, plane: number) => Bits;

/** One of the sums that a circuit reads, of three cells in a line. */
export function printRowSignal(
  logic: BitLogic,
  signal: RowSignal,
  cellAt: (across: -1 | 0 | 1) => Bits,
): Bits {
  const of = (other: RowSignal): Bits => printRowSignal(logic, other, cellAt);
  switch (signal) {
    case 'centre':
      return cellAt(0);
    case 'left':
      return cellAt(-1);
    case 'right':
      return cellAt(1);
    case 'sideOnes':
      return logic.gate(op.xor, of('left'), of('right'));
    case 'sideTwos':
      return logic.gate(op.and, of('left'), of('right'));
    case 'ones':
      return logic.gate(op.xor, of('sideOnes'), of('centre'));
    case 'twos':
      return logic.gate(op.or, of('sideTwos'), logic.gate(op.and, of('sideOnes'), of('centre')));
  }
}

/** Prints a circuit as WebAssembly SIMD, 128 cells an instruction. It gives each plane of the next generation. */
export function printGates(
  logic: BitLogic,
  circuit: Circuit,
  printInput: (node: CircuitInput) => Bits,
): Bits[] {
  const values: Bits[] = [];
  for (const node of circuit.nodes) {
    if (node.kind === 'row' || node.kind === 'age') values.push(printInput(node));
    else values.push(node.kind === 'zero' ? NONE : logic.gate(op[node.kind], values[node.a], values[node.b]));
  }
  return circuit.outputs.map((output) => values[output]);
}

/** Each plane of what `row + 1` becomes. */
export function printNextRow(logic: BitLogic, circuit: Circuit, cellsAt: CellsAt, row: number): Bits[] {
  return printGates(logic, circuit, (node) =>
    node.kind === 'age'
      ? cellsAt(row + ROW_OFFSETS.middle, 0, node.plane)
      : printRowSignal(logic, node.signal, (across) => cellsAt(row + ROW_OFFSETS[node.row], across, 0)),
  );
}

export function printStepKernel(circuit: Circuit, { lines, lineBytes, planeBytes }: BandLayout): Kernel {
  const logic = new BitLogic(FIRST_VECTOR_LOCAL);
  // Cells side by side are in neighbouring bytes (see `CellMemory`), so the loads do all the shifting.
  const cellsAt: CellsAt = (row, across, plane) =>
    logic.load(SOURCE, row * lineBytes + plane * planeBytes + 1 + across);
  for (let row = 0; row < lines; row++) {
    for (const [plane, bits] of printNextRow(logic, circuit, cellsAt, row).entries())
      logic.store(TARGET, row * lineBytes + plane * planeBytes, bits);
  }
  return assemble(
    FIRST_VECTOR_LOCAL,
    logic.size,
    repeat(VECTORS, logic.take().concat(nextVector(SOURCE, TARGET))),
  );
}
