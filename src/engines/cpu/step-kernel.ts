import type { Circuit, CircuitNode, GateKind, RowSignal } from '../../rules/circuit/circuit.ts';
import { BitLogic, type Bits, NONE } from './bit-logic.ts';
import { assemble, nextVector, op, repeat } from './wasm.ts';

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

/** The cells of a plane that lie in a row, or one place to the left or to the right of them. */
export type CellsAt = (row: number, across: -1 | 0 | 1, plane: number) => Bits;

/** Prints a circuit as WebAssembly SIMD, 128 cells an instruction. It gives each plane of what `row + 1` becomes. */
export function printNextRow(logic: BitLogic, circuit: Circuit, cellsAt: CellsAt, row: number): Bits[] {
  const gate = (kind: GateKind, a: Bits, b: Bits): Bits => logic.gate(op[kind], a, b);

  function rowSignal(at: number, signal: RowSignal): Bits {
    const of = (other: RowSignal): Bits => rowSignal(at, other);
    switch (signal) {
      case 'centre':
        return cellsAt(at, 0, 0);
      case 'left':
        return cellsAt(at, -1, 0);
      case 'right':
        return cellsAt(at, 1, 0);
      case 'sideOnes':
        return gate('xor', of('left'), of('right'));
      case 'sideTwos':
        return gate('and', of('left'), of('right'));
      case 'ones':
        return gate('xor', of('sideOnes'), of('centre'));
      case 'twos':
        return gate('or', of('sideTwos'), gate('and', of('sideOnes'), of('centre')));
    }
  }

  function nodeValue(node: CircuitNode, earlier: readonly Bits[]): Bits {
    switch (node.kind) {
      case 'row':
        return rowSignal(row + ROW_OFFSETS[node.row], node.signal);
      case 'age':
        return cellsAt(row + ROW_OFFSETS.middle, 0, node.plane);
      case 'zero':
        return NONE;
      default:
        return gate(node.kind, earlier[node.a], earlier[node.b]);
    }
  }

  const values: Bits[] = [];
  for (const node of circuit.nodes) values.push(nodeValue(node, values));
  return circuit.outputs.map((output) => values[output]);
}

export function printStepKernel(
  circuit: Circuit,
  { lines, lineBytes, planeBytes }: BandLayout,
): WebAssembly.Module {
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
